// Loads a .saver as System Settings does, and fails unless it draws bright cells.
import AppKit
import ScreenSaver

_ = NSApplication.shared
guard let kind = Bundle(path: CommandLine.arguments[1])?.principalClass as? ScreenSaverView.Type,
    let view = kind.init(frame: NSRect(x: 0, y: 0, width: 480, height: 270), isPreview: true)
else { fatalError("the bundle has no screensaver view") }

for _ in 0..<90 {
    view.animateOneFrame()
    Thread.sleep(forTimeInterval: 1.0 / 30)
}
let picture = view.bitmapImageRepForCachingDisplay(in: view.bounds)!
view.cacheDisplay(in: view.bounds, to: picture)
let bright = (0..<picture.pixelsWide * picture.pixelsHigh).filter { index in
    let colour = picture.colorAt(x: index % picture.pixelsWide, y: index / picture.pixelsWide)
    return (colour?.usingColorSpace(.sRGB)?.greenComponent ?? 0) > 0.6
}.count
print("\(bright) bright pixels")
exit(bright > 100 ? 0 : 1)
