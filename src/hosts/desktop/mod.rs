//! Windows on a desktop, with OpenGL or without.

mod clipboard;
mod controls;
mod display;
mod leaving;
pub mod opengl;
mod requests;
pub mod surfaces;
pub mod wallpaper;

use std::ffi::OsString;

use anyhow::Result;

use crate::app::graphics::{Fallback, Needs};
use crate::app::monitors::WindowPlan;
use crate::app::settings::Layout;
use crate::hosts::host::HostBuilder;
use crate::platform::{Desktop, process};

/// What input does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Interactive,
    /// Any real input ends it.
    Saver,
    /// None: the host that lent us its window watches for the user.
    Hosted,
    /// The same, in a settings dialog.
    Preview,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Quit,
    /// By the user's return.
    Woken,
    /// The monitors or the layout have changed, so other windows are needed.
    Rearranged,
    /// OpenGL will not do. Nothing has been shown or saved.
    Unfit(Fallback),
}

/// Whether the plan no longer suits the monitors, under this layout or else the config's.
pub type LayoutCheck = Box<dyn Fn(&Desktop, Option<Layout>) -> bool>;

pub struct WindowOptions {
    pub desktop: Desktop,
    pub window_plan: WindowPlan,
    pub mode: Mode,
    pub needs: Needs,
    pub opens_settings: bool,
    /// `None` for a black screen.
    pub builder: Option<HostBuilder>,
    pub is_outdated: LayoutCheck,
    /// The flags that start this display again without replacing any board.
    pub restart_flags: Vec<OsString>,
}

/// The arguments that start this display anew in another way.
pub fn arguments_for(fallback: Fallback) -> Vec<OsString> {
    let flag = match fallback {
        Fallback::Surface => "--no-opengl",
        Fallback::Apart => "--no-span",
    };
    [flag.into()].into_iter().chain(process::own_arguments()).collect()
}

/// Shows the host's world with OpenGL until the user or a signal ends it, and then saves.
pub fn run(options: WindowOptions) -> Result<Ending> {
    let configuration = opengl::configuration(&options.desktop, &options.window_plan.placement);
    let may_use_surface = options.needs.may_use_surface;
    let last_resort = may_use_surface.then(|| arguments_for(Fallback::Surface));
    match opengl::open(configuration, last_resort, display::show(options)) {
        Err(error) if may_use_surface && error.is::<opengl::NoOpenGl>() => {
            Ok(Ending::Unfit(Fallback::Surface))
        }
        outcome => outcome?.unwrap_or(Ok(Ending::Quit)),
    }
}
