//! `dusklife package-files`, for the scripts in `packaging/`.

use std::path::Path;

use anyhow::Result;
use clap_complete::Shell;

use super::{completions, usage};
use crate::app::saver::Saver;
use crate::app::simulation::BoardSource;
use crate::base::geometry::Size;
use crate::hosts::install;
use crate::hosts::install::texts;
use crate::platform::process;
use crate::render::camera::Screen;
use crate::store::config::Folder;
use crate::store::still;

pub fn run(folder: &Path) -> Result<()> {
    let write = |name: &str, bytes: &[u8]| install::write(&folder.join(name), bytes);
    write("dusklife.desktop", texts::desktop_entry(&["dusklife"]).as_bytes())?;
    write("screensaver.desktop", texts::screensaver_entry().as_bytes())?;
    write("dusklife.xml", texts::XSCREENSAVER_SETTINGS.as_bytes())?;
    write("dusklife.png", install::ICON)?;
    write("Dusklife.icns", &texts::icns())?;
    write("app.plist", texts::app_plist().as_bytes())?;
    write("saver.plist", texts::saver_plist().as_bytes())?;
    write("thumbnail.png", &thumbnail(1)?)?;
    write("thumbnail@2x.png", &thumbnail(2)?)?;
    if cfg!(windows) {
        write("dusklife.scr", &texts::without_console(&std::fs::read(process::program()?)?)?)?;
    }
    for (shell, name) in
        [(Shell::Bash, "dusklife.bash"), (Shell::Fish, "dusklife.fish"), (Shell::Zsh, "_dusklife")]
    {
        write(name, completions::script(shell, None).as_bytes())?;
    }
    Ok(clap_mangen::generate_to(usage::command(), folder)?)
}

/// The picture with which macOS's System Settings lists `Dusklife.saver`: 90x58 points.
fn thumbnail(scale: u32) -> Result<Vec<u8>> {
    let size = Size::new(90 * scale, 58 * scale);
    let screen = Screen { pixels: size, density: scale.into() }.miniature();
    let setup = Folder::find(None).fall_back(&Default::default())?;
    let mut saver = Saver::new(setup, screen.into(), BoardSource::New { seed: 2 });
    saver.skip(120, || {});
    still::png(&saver.frame(0))
}
