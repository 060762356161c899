//! `dusklife install` and `dusklife uninstall`

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result};

use super::{Context, print};
use crate::app::settings::{Overrides, Settings};
use crate::hosts::install;
use crate::hosts::install::{InstallStep, Places};
use crate::platform;
use crate::platform::{System, process};

pub fn install(dry_run: bool, context: &Context) -> Result<()> {
    let settings =
        context.folder.load(&Overrides::default()).map_or(Settings::default(), |it| it.settings);
    if !dry_run {
        context.folder.write_default()?;
    }
    let mut changed = false;
    for part in install::parts(platform::SYSTEM, &places()?, settings.idle_seconds)? {
        changed |= make(part.installing(changed), dry_run)?;
    }
    print(&match (changed, dry_run, platform::SYSTEM) {
        (false, ..) => "dusklife is already installed.\n".to_owned(),
        (_, true, _) => "Nothing was changed.\n".to_owned(),
        (.., System::Windows) => {
            "Done. Set the wait in Windows' Screen Saver Settings.\n".to_owned()
        }
        _ => format!(
            "Done. It starts after {} seconds without input; `dusklife config edit` changes that.\n\
             Let the monitor sleep later than that. dusklife is no lock screen.\n",
            settings.idle_seconds
        ),
    })
}

pub fn uninstall(dry_run: bool) -> Result<()> {
    let mut changed = false;
    // As if from elsewhere, so that an app which `install` made is found when run from inside it.
    let places = Places { program: PathBuf::new(), program_stays: false, ..places()? };
    for part in install::parts(platform::SYSTEM, &places, 0.0)?.iter().rev() {
        changed |= make(part.removing(), dry_run)?;
    }
    print(match (changed, dry_run) {
        (false, _) => "dusklife is not installed.\n",
        (_, true) => "Nothing was changed.\n",
        _ => "Done. Your config and boards are still there.\n",
    })
}

/// Returns whether there was a change to make.
fn make(change: Option<InstallStep>, dry_run: bool) -> Result<bool> {
    let Some(InstallStep { description, make }) = change else { return Ok(false) };
    if !dry_run {
        make()?;
    }
    print(&format!("{}{description}\n", if dry_run { "would " } else { "" }))?;
    Ok(true)
}

fn places() -> Result<Places> {
    let folders =
        directories::BaseDirs::new().context("there is no home folder to install into")?;
    let program = process::program()?.clone();
    let path = std::env::var_os("PATH").unwrap_or_default();
    let is_this = |link: &PathBuf| {
        link.is_absolute() && fs::canonicalize(link).ok() == fs::canonicalize(&program).ok()
    };
    let on_path = std::env::split_paths(&path).map(|folder| folder.join("dusklife")).find(is_this);
    let bundle = program.with_file_name("../Resources/Dusklife.saver");
    Ok(Places {
        home: folders.home_dir().to_owned(),
        config: folders.config_dir().to_owned(),
        data: folders.data_local_dir().to_owned(),
        code: fs::read(&program).with_context(|| format!("cannot read {}", program.display()))?,
        program_stays: on_path.is_some(),
        saver_bundle: files_under(&bundle, Path::new("")),
        program: on_path.filter(|_| platform::SYSTEM == System::Linux).unwrap_or(program),
    })
}

fn files_under(root: &Path, folder: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let entries = fs::read_dir(root.join(folder)).into_iter().flatten().flatten();
    let read = |name: PathBuf| {
        fs::read(root.join(&name))
            .map_or_else(|_| files_under(root, &name), |it| vec![(name.clone(), it)])
    };
    entries.map(|entry| folder.join(entry.file_name())).flat_map(read).collect()
}
