//! `dusklife package-files`, for the scripts in `packaging/`.

use std::path::Path;

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

use crate::cli::arguments::Cli;
use crate::hosts::install;
use crate::hosts::install::texts;
use crate::platform::process;

pub fn run(folder: &Path) -> Result<()> {
    let write = |name: &str, bytes: &[u8]| install::write(&folder.join(name), bytes, false);
    write("dusklife.desktop", texts::desktop_entry("dusklife").as_bytes())?;
    write("dusklife.xml", texts::XSCREENSAVER_SETTINGS.as_bytes())?;
    write("dusklife.png", install::ICON)?;
    write("Dusklife.icns", &texts::icns())?;
    write("app.plist", texts::app_plist().as_bytes())?;
    write("saver.plist", texts::saver_plist().as_bytes())?;
    if cfg!(windows) {
        write("dusklife.scr", &texts::without_console(&std::fs::read(process::program()?)?)?)?;
    }
    for shell in [Shell::Bash, Shell::Fish, Shell::Zsh] {
        clap_complete::generate_to(shell, &mut Cli::command(), "dusklife", folder)?;
    }
    Ok(clap_mangen::generate_to(Cli::command(), folder)?)
}
