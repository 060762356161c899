//! The wallpaper's frame loop: one world behind the windows of each monitor, until logout.

use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};

use super::Ending;
use super::surfaces::{Window, save};
use crate::app::monitors::{Monitor, WindowPlacement};
use crate::hosts::host::HostBuilder;
use crate::hosts::single::{self, Role};
use crate::platform::{Desktop, Screens, Surfaces, signals};
use crate::store::config::Folder;
use crate::store::files;

/// How often to check for changed monitors, and whether the wallpaper is visible.
const POLL_INTERVAL: Duration = Duration::from_secs(1);

/// Connects to the desktop, and fails if it cannot show a live wallpaper. The string is a warning
/// that the wallpaper may not be visible there.
pub fn connect() -> Result<(Desktop, Option<String>)> {
    const ALTERNATIVE: &str = "Give the desktop's own settings a picture from `dusklife render \
        sky.png`, or a video wallpaper program a film from `dusklife render sky.mp4 --loop`.";
    let mut desktop = Desktop::connect()?;
    let doubt = desktop.become_wallpaper().map_err(|cause| {
        anyhow!("there can be no live wallpaper here: {cause:#}.\n{ALTERNATIVE}")
    })?;
    Ok((desktop, doubt.map(|it| format!("{it}.\nIf it does not show: {ALTERNATIVE}"))))
}

/// Runs until a signal or `uninstall` ends it. `prepare` is called again when the monitors change.
pub fn run(
    folder: &Folder,
    mut prepare: impl FnMut(&Monitor) -> Result<HostBuilder>,
) -> Result<()> {
    let (mut desktop, doubt) = connect()?;
    files::report_all(doubt);
    loop {
        let monitors = desktop.monitors();
        let mut windows = Vec::new();
        for monitor in &monitors {
            let placement = WindowPlacement::Behind(monitor.area);
            windows.push(Window::new(placement.clone().into(), Some(prepare(monitor)?)));
            desktop.open_surface(&placement)?;
        }
        let ending = show(&mut desktop, &mut windows, &monitors, folder);
        drop(desktop);
        let saved = save(&mut windows);
        if ending? == Ending::Quit {
            return saved;
        }
        // Wait, since monitors change in several steps and a crashed desktop restarts slowly.
        std::thread::sleep(POLL_INTERVAL);
        (desktop, _) = connect()?;
    }
}

fn show(
    desktop: &mut Desktop,
    windows: &mut [Window],
    monitors: &[Monitor],
    folder: &Folder,
) -> Result<Ending> {
    let mut poll_due = Instant::now();
    let mut hidden = Vec::new();
    while !signals::stop_requested() {
        desktop.serve_surfaces()?;
        let now = Instant::now();
        if now >= poll_due {
            poll_due = now + POLL_INTERVAL;
            if single::is_wallpaper_to_stop(folder) {
                break;
            }
            if desktop.monitors() != monitors {
                return Ok(Ending::Rearranged);
            }
            let has_saver = single::is_taken(folder, Role::Saver(None));
            hidden = (0..windows.len()).map(|it| has_saver || desktop.is_hidden(it)).collect();
        }
        for (index, window) in windows.iter_mut().enumerate().filter(|it| it.1.due <= now) {
            let Some(mut state) = desktop.surface_state(index) else {
                return Ok(Ending::Rearranged);
            };
            state.is_seen &= !hidden[index];
            window.tick(desktop, index, state, false)?;
            if !state.is_seen {
                // Update a hidden window at the next poll, which saves a separate wake-up.
                window.due = poll_due;
            }
        }
        let due = windows.iter().map(|it| it.due).fold(poll_due, Instant::min);
        desktop.await_news(due.saturating_duration_since(Instant::now()));
    }
    Ok(Ending::Quit)
}
