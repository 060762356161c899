//! `Dusklife.saver`: a view that System Settings loads into its own sandboxed process.

use std::cell::RefCell;
use std::path::PathBuf;
use std::time::Duration;

use objc2::rc::{Allocated, Retained};
use objc2::{AnyThread, ClassType, DefinedClass, define_class, msg_send, sel};
use objc2_app_kit::{NSBitmapImageRep, NSDeviceRGBColorSpace, NSWindow};
use objc2_foundation::{NSDistributedNotificationCenter, NSNotification, NSRect, ns_string};
use objc2_screen_saver::ScreenSaverView;

use crate::app::saver::Picture;
use crate::app::simulation::BoardSource;
use crate::base::geometry::Size;
use crate::hosts::host::{BoardStorage, HostBuilder, HostOptions};
use crate::hosts::software::{MINIATURE, SoftwareHost};
use crate::platform::{for_app_kit, monitors};
use crate::render::camera::Screen;
use crate::store::config::Folder;
use crate::store::files;

/// The most pixels that the processor is asked to draw; a larger screen gets them stretched.
const MOST_PIXELS: f64 = 6_000_000.0;
/// No real screen is narrower than this many points, whatever `isPreview` claims.
const NARROWEST_SCREEN: f64 = 700.0;

/// Makes the class exist as the bundle is loaded, before its principal class is looked up.
#[used]
#[unsafe(link_section = "__DATA,__mod_init_func")]
static REGISTER: extern "C" fn() = {
    extern "C" fn register() {
        DusklifeView::class();
    }
    register
};

#[derive(Default)]
struct State {
    software: Option<SoftwareHost>,
    picture: Option<Retained<NSBitmapImageRep>>,
    is_dismissed: bool,
}

define_class!(
    // SAFETY: ScreenSaverView is made to be subclassed, and the methods have its signatures.
    #[unsafe(super(ScreenSaverView))]
    #[name = "DusklifeView"]
    #[ivars = RefCell<State>]
    struct DusklifeView;

    impl DusklifeView {
        #[unsafe(method_id(initWithFrame:isPreview:))]
        fn init(this: Allocated<Self>, frame: NSRect, is_preview: bool) -> Option<Retained<Self>> {
            let this = this.set_ivars(RefCell::default());
            // SAFETY: this is the superclass's designated initialiser.
            let this: Option<Retained<Self>> = unsafe { msg_send![super(this), initWithFrame: frame, isPreview: is_preview] };
            this.inspect(|this| this.listen_for_dismissal())
        }

        #[unsafe(method(animateOneFrame))]
        fn animate_one_frame(&self) {
            self.draw_next_picture();
        }

        #[unsafe(method(drawRect:))]
        fn draw_rect(&self, _dirty: NSRect) {
            if let Some(picture) = &self.ivars().borrow().picture {
                picture.drawInRect(self.bounds());
            }
        }

        #[unsafe(method(stopAnimation))]
        fn stop_animation(&self) {
            // SAFETY: an override must call the superclass's.
            unsafe { msg_send![super(self), stopAnimation] }
            self.save_and_stop();
        }

        /// Since macOS 14 no `stopAnimation` comes, and views would pile up and keep running.
        #[unsafe(method(willStop:))]
        fn will_stop(&self, _notification: &NSNotification) {
            if !self.is_miniature() {
                self.ivars().borrow_mut().is_dismissed = true;
                self.save_and_stop();
                // After the views of the other displays have saved too.
                std::thread::spawn(|| {
                    std::thread::sleep(Duration::from_secs(2));
                    std::process::exit(0);
                });
            }
        }

        #[unsafe(method(hasConfigureSheet))]
        fn has_configure_sheet(&self) -> bool {
            true
        }

        /// The settings are a window of the app's, so there is no sheet to return.
        #[unsafe(method_id(configureSheet))]
        fn configure_sheet(&self) -> Option<Retained<NSWindow>> {
            let arguments = ["-n", "-b", crate::hosts::install::APP_IDENTIFIER, "--args", "--settings"];
            let _ = std::process::Command::new("/usr/bin/open").args(arguments).status();
            None
        }
    }
);

impl DusklifeView {
    fn listen_for_dismissal(&self) {
        let (centre, name) = (
            NSDistributedNotificationCenter::defaultCenter(),
            ns_string!("com.apple.screensaver.willstop"),
        );
        // SAFETY: the selector is ours and takes a notification. The centre holds observers weakly.
        unsafe {
            centre.addObserver_selector_name_object(self, sel!(willStop:), Some(name), None);
            self.setAnimationTimeInterval(1.0 / 30.0);
        }
    }

    fn is_miniature(&self) -> bool {
        self.bounds().size.width < NARROWEST_SCREEN
    }

    /// The sandbox moves the home folder into a container. The config is read from the real
    /// one, and the board, which cannot be written there, is kept in the container.
    fn options(&self) -> HostOptions {
        let sandboxed = Folder::find(None);
        let home = sandboxed.path().and_then(|it| it.to_str()?.split_once("/Library/Containers/"));
        let real =
            home.map(|(home, _)| PathBuf::from(home).join("Library/Application Support/dusklife"));
        let place = self.window().map(|window| window.frame().origin);
        let monitor = monitors().into_iter().find(|it| Some(for_app_kit(it.area).origin) == place);
        // SAFETY: a plain getter.
        let storage = match unsafe { self.isPreview() } || self.is_miniature() {
            true => BoardStorage::None,
            false => BoardStorage::SavedIn(sandboxed, monitor.and_then(|it| it.board())),
        };
        let source = BoardSource::New { seed: rand::random() };
        HostOptions {
            folder: Folder::find(real),
            overrides: Default::default(),
            source,
            fresh: false,
            resume: None,
            storage,
            is_attended: false,
        }
    }

    fn draw_next_picture(&self) {
        let (points, mut state) = (self.bounds().size, self.ivars().borrow_mut());
        if state.is_dismissed || points.width < 1.0 || points.height < 1.0 {
            return;
        }
        let scale = self.window().map_or(1.0, |window| window.backingScaleFactor());
        let scale =
            if points.width * points.height * scale * scale > MOST_PIXELS { 1.0 } else { scale };
        let pixels = Size::new((points.width * scale) as u32, (points.height * scale) as u32);
        let screen =
            Screen { pixels, density: scale * if self.is_miniature() { MINIATURE } else { 1.0 } };
        if state.software.is_none() {
            state.software =
                HostBuilder::new(self.options()).ok().map(|it| SoftwareHost::new(it, screen));
        }
        let Some(software) = &mut state.software else { return };
        let tick = software.tick(screen);
        // SAFETY: a plain setter.
        unsafe { self.setAnimationTimeInterval(tick.wait.as_secs_f64()) };
        if tick.picture != Picture::New {
            return;
        }
        let [width, height] = [pixels.width, pixels.height].map(|it| it as isize);
        let bytes = software.pixels.as_flattened();
        // SAFETY: with no planes given, the bitmap allocates `height` rows of the stated length,
        // which is as many bytes as we copy.
        state.picture = unsafe {
            NSBitmapImageRep::initWithBitmapDataPlanes_pixelsWide_pixelsHigh_bitsPerSample_samplesPerPixel_hasAlpha_isPlanar_colorSpaceName_bytesPerRow_bitsPerPixel(
                NSBitmapImageRep::alloc(), std::ptr::null_mut(), width, height, 8, 4, true, false, NSDeviceRGBColorSpace, width * 4, 32,
            )
            .inspect(|picture| picture.bitmapData().copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()))
        };
        self.setNeedsDisplay(true);
    }

    fn save_and_stop(&self) {
        let software = self.ivars().borrow_mut().software.take();
        if let Some(Err(error)) = software.map(|mut it| it.host.finish()) {
            files::report(format_args!("{error:#}"));
        }
    }
}
