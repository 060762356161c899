// Runs a .saver at full size as macOS does, and fails unless it draws, moves, stops and saves.
import AppKit
import IOSurface
import ScreenSaver

func check(_ holds: Bool, _ failure: String) {
    if !holds {
        print("The saver \(failure).")
        exit(1)
    }
}

_ = NSApplication.shared
let frame = NSRect(x: 0, y: 0, width: 1512, height: 982)
guard let kind = Bundle(path: CommandLine.arguments[1])?.principalClass as? ScreenSaverView.Type,
    let view = kind.init(frame: frame, isPreview: false)
else { fatalError("the bundle has no screensaver view") }
let window = NSWindow(contentRect: frame, styleMask: .borderless, backing: .buffered, defer: false)
window.contentView = view
window.orderFrontRegardless()

/// Waits, and returns the green channel of each pixel that the view shows.
func picture(after seconds: TimeInterval) -> [UInt8] {
    RunLoop.current.run(until: Date(timeIntervalSinceNow: seconds))
    guard let surface = view.layer?.contents as? IOSurface else { return [] }
    _ = surface.lock(options: .readOnly, seed: nil)
    defer { _ = surface.unlock(options: .readOnly, seed: nil) }
    let bytes = surface.baseAddress.assumingMemoryBound(to: UInt8.self)
    return stride(from: 1, to: surface.bytesPerRow * surface.height, by: 4).map { bytes[$0] }
}

view.startAnimation()
let first = picture(after: 4)
check(first.filter { $0 > 150 }.count > 1000, "draws no bright cells")
check(picture(after: 1) != first, "does not move")
view.stopAnimation()
check(picture(after: 1).isEmpty, "goes on after it was stopped")
let session = NSHomeDirectory() + "/Library/Application Support/dusklife/session.toml"
check(FileManager.default.fileExists(atPath: session), "has not saved its board")
print("The saver draws, moves, stops and saves.")
