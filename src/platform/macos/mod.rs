//! macOS.

use std::ffi::c_void;
use std::process::Command;
use std::ptr::NonNull;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use objc2::rc::{Retained, autoreleasepool};
use objc2::{MainThreadMarker, Message};
use objc2_app_kit::{
    NSApplication, NSApplicationPresentationOptions, NSEvent, NSScreen, NSScreenSaverWindowLevel,
    NSView, NSWindow, NSWindowCollectionBehavior, NSWindowOcclusionState, NSWindowStyleMask,
};
use objc2_core_foundation::{
    CFDictionary, CFNumber, CFRetained, CFString, CGPoint, CGRect, CGSize,
};
use objc2_core_graphics::{
    CGDisplayBounds, CGDisplayCopyDisplayMode, CGDisplayIsAsleep, CGDisplayIsMain, CGDisplayMode,
    CGDisplayModelNumber, CGDisplaySerialNumber, CGDisplayVendorNumber, CGEventSource,
    CGEventSourceStateID, CGEventType, CGGetOnlineDisplayList, CGMainDisplayID,
};
use objc2_io_kit::{IOPMCopyAssertionsStatus, IOPSGetTimeRemainingEstimate};

use super::{TITLE, command};
use crate::app::dismissal::Input;
use crate::app::monitors;
use crate::app::monitors::{Abilities, Monitor, WindowPlacement};
use crate::base::geometry::{Point, Rect, Size};
use crate::platform::System;

pub const SYSTEM: System = System::MacOs;
pub const COMMAND_KEY: &str = "Cmd";
pub const WHEEL_NOTCH: f32 = 30.0;
pub const OPENGL_ADVICE: &str = "Run it from a session that is logged in at the screen.";

/// `kCGAnyInputEventType`
const ANY_INPUT: CGEventType = CGEventType(u32::MAX);

fn since_last(kind: CGEventType) -> Duration {
    let seconds = CGEventSource::seconds_since_last_event_type(
        CGEventSourceStateID::CombinedSessionState,
        kind,
    );
    Duration::try_from_secs_f64(seconds).unwrap_or_default()
}

/// From Core Graphics, which unlike AppKit needs no application, and so stays current in a
/// process that has no window. Its coordinates are points from the main display's top left.
pub fn monitors() -> Vec<Monitor> {
    let (mut displays, mut count) = ([0; 32], 0);
    // SAFETY: the array is as long as we say, and `count` is live.
    unsafe { CGGetOnlineDisplayList(displays.len() as u32, displays.as_mut_ptr(), &mut count) };
    let monitor = |&display: &u32| {
        let CGRect { origin, size } = CGDisplayBounds(display);
        let pixels = CGDisplayMode::pixel_width(CGDisplayCopyDisplayMode(display).as_deref());
        let (vendor, model) = (CGDisplayVendorNumber(display), CGDisplayModelNumber(display));
        Monitor {
            name: format!("{vendor:x}-{model:x}-{:x}", CGDisplaySerialNumber(display)),
            area: Rect::new(
                Point::new(origin.x as i64, origin.y as i64),
                Size::new(size.width as u32, size.height as u32),
            ),
            density: (pixels as f64 / size.width.max(1.0)).max(1.0),
            is_main: CGDisplayIsMain(display),
        }
    };
    monitors::normalised(displays.iter().take(count as usize).map(monitor).collect())
}

/// AppKit counts upward from the main display's bottom left.
pub fn for_app_kit(area: Rect) -> CGRect {
    let bottom = CGDisplayBounds(CGMainDisplayID()).size.height - area.bottom as f64;
    CGRect::new(
        CGPoint::new(area.left as f64, bottom),
        CGSize::new(area.width() as f64, area.height() as f64),
    )
}

/// See the Linux one for what each method is for.
pub struct Desktop {
    window: Option<Retained<NSWindow>>,
}

impl Desktop {
    pub fn connect() -> Result<Self> {
        Ok(Self { window: None })
    }

    pub fn is_wayland(&self) -> bool {
        false
    }

    pub fn monitors(&self) -> Vec<Monitor> {
        monitors()
    }

    /// One window cannot span displays that have separate Spaces, as they do by default.
    pub fn abilities(&self) -> Abilities {
        Abilities { covers: true, spans: false, has_fullscreen: true, chooses: true }
    }

    pub fn title(&self) -> String {
        TITLE.to_owned()
    }

    pub fn place(&mut self, placement: &WindowPlacement, view: *mut c_void) -> Result<()> {
        let main_thread =
            MainThreadMarker::new().context("the window is not on the main thread")?;
        // SAFETY: miniquad gives its NSView, which lives as long as the process.
        let view = unsafe { view.cast::<NSView>().as_ref() }.context("there is no view")?.retain();
        let window = view.window().context("the view has no window")?;
        self.window = Some(window.clone());
        let (cover, area) = match *placement {
            WindowPlacement::Cover(area) => (true, area),
            WindowPlacement::Fullscreen(Some(area)) => (false, area),
            _ => return Ok(()),
        };
        // A change of size calls back into macroquad, which is in the middle of our frame.
        dispatch2::DispatchQueue::main().exec_async({
            let parts = dispatch2::MainThreadBound::new((window, view), main_thread);
            move || {
                let Some(main_thread) = MainThreadMarker::new() else { return };
                let (window, view) = parts.into_inner(main_thread);
                if cover {
                    cover_with(&window, &view, area, main_thread)
                } else {
                    fill_with(&window, area, main_thread)
                }
            }
        });
        Ok(())
    }

    pub fn set_fullscreen(&mut self, _fullscreen: bool) -> Result<bool> {
        let Some(window) = &self.window else { return Ok(false) };
        // SAFETY: NSWindow has this method, and its argument may be nil. The call waits until our
        // frame is over, since a change of size calls back into macroquad.
        unsafe {
            let (toggle, sender) = (objc2::sel!(toggleFullScreen:), None::<&NSWindow>);
            let () = objc2::msg_send![window, performSelector: toggle, withObject: sender, afterDelay: 0.0];
        }
        Ok(true)
    }

    pub fn take_dropped(&self) -> Option<std::path::PathBuf> {
        None
    }

    pub fn keep_place(&self) {}

    pub fn is_seen(&self) -> bool {
        let shows = |window: &Retained<NSWindow>| {
            window.occlusionState().contains(NSWindowOcclusionState::Visible)
        };
        !CGDisplayIsAsleep(CGMainDisplayID())
            && autoreleasepool(|_| self.window.as_ref().is_none_or(shows))
    }

    pub fn needs_attention(&self, lately: Duration) -> bool {
        since_last(ANY_INPUT) < lately
    }

    /// A window with no frame gets no keys, and only the active program hears of the pointer.
    pub fn input_elsewhere(&self, open_for: Duration) -> Option<Input> {
        use CGEventType as Kind;
        let presses = [
            Kind::KeyDown,
            Kind::FlagsChanged,
            Kind::LeftMouseDown,
            Kind::RightMouseDown,
            Kind::OtherMouseDown,
            Kind::ScrollWheel,
        ];
        // The margin lets go the modifier of a shortcut that started us.
        if presses.into_iter().any(|kind| since_last(kind) + Duration::from_millis(700) < open_for)
        {
            return Some(Input::Press);
        }
        let CGPoint { x, y } = NSEvent::mouseLocation();
        Some(Input::Pointer([x as f32, y as f32]))
    }

    pub fn host_window(&self) -> Result<(u64, Rect)> {
        bail!("--root is for X11")
    }

    pub fn preview(self, _window: u64) -> Result<Preview> {
        bail!("--window-id is for X11 and Windows")
    }
}

fn cover_with(window: &NSWindow, view: &NSView, area: Rect, main_thread: MainThreadMarker) {
    use NSWindowCollectionBehavior as Behaviour;
    window.setStyleMask(NSWindowStyleMask::Borderless);
    window.setLevel(NSScreenSaverWindowLevel);
    window.setCollectionBehavior(
        Behaviour::CanJoinAllSpaces | Behaviour::FullScreenAuxiliary | Behaviour::Stationary,
    );
    window.setFrame_display(for_app_kit(area), false);
    window.makeFirstResponder(Some(view));
    window.orderFrontRegardless();
    let hidden =
        NSApplicationPresentationOptions::HideDock | NSApplicationPresentationOptions::HideMenuBar;
    NSApplication::sharedApplication(main_thread).setPresentationOptions(hidden);
}

/// A window goes fullscreen on the display that it lies on.
fn fill_with(window: &NSWindow, area: Rect, main_thread: MainThreadMarker) {
    let frame = for_app_kit(area);
    let screen =
        NSScreen::screens(main_thread).iter().find(|screen| screen.frame().origin == frame.origin);
    window.setFrameOrigin(screen.map_or(frame, |screen| screen.visibleFrame()).origin);
    window.toggleFullScreen(None);
}

/// System Settings previews the `.saver` by itself.
pub enum Preview {}

impl Preview {
    pub fn size(&self) -> Option<Size> {
        match *self {}
    }

    pub fn present(&self, _: Size, _: &[u8]) {
        match *self {}
    }
}

pub struct IdleSource;

impl IdleSource {
    pub fn connect() -> Result<Self> {
        Ok(Self)
    }

    pub fn wait(&mut self, after: Duration) -> Result<()> {
        crate::app::idle::poll_until_idle(
            after,
            || Ok(since_last(ANY_INPUT)),
            display_is_kept_awake,
            std::thread::sleep,
        )
    }
}

/// Whether a program such as a video player asserts that the display is being watched.
fn display_is_kept_awake() -> bool {
    let mut levels: *const CFDictionary = std::ptr::null();
    // SAFETY: the pointer is live. On success we own the dictionary, which maps the names of
    // assertions to numbers.
    let levels: Option<CFRetained<CFDictionary<CFString, CFNumber>>> = unsafe {
        IOPMCopyAssertionsStatus(&mut levels);
        NonNull::new(levels.cast_mut()).map(|levels| CFRetained::from_raw(levels.cast()))
    };
    let is_asserted = |name| levels.as_ref()?.get(&CFString::from_static_str(name))?.as_i32();
    ["PreventUserIdleDisplaySleep", "NoDisplaySleepAssertion"]
        .into_iter()
        .any(|name| is_asserted(name) > Some(0))
}

pub fn on_battery() -> bool {
    /// `kIOPSTimeRemainingUnlimited`
    const PLUGGED_IN: f64 = -2.0;
    IOPSGetTimeRemainingEstimate() != PLUGGED_IN
}

pub fn opener() -> Command {
    command("open", &["-t"])
}
