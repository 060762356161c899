//! Putting each kind of part in, and taking it out again. Both are harmless to repeat.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::places::Files;
use super::{Machine, xscreensaver};
use crate::base::limits;
use crate::hosts::single;
use crate::platform::{RegistryValue, read_setting, write_setting};
use crate::store::files;

/// Where the values that we replace in the registry are kept, with an empty one for none.
const BACKUP_KEY: &str = r"Software\dusklife\Replaced";
/// Signing rewrites an app's program, so this holds the checksum of what it was made from.
const APP_RECORD: &str = "Contents/Resources/installed-from";

#[derive(Debug, PartialEq)]
pub enum Part {
    File {
        path: PathBuf,
        bytes: Vec<u8>,
        executable: bool,
    },
    /// A file that an earlier install, from another place, may have left.
    Leftover(PathBuf),
    /// A folder that is all ours. With no `files` there is nothing to install.
    Bundle {
        path: PathBuf,
        files: Files,
    },
    /// The same, with an ad-hoc signature.
    App {
        path: PathBuf,
        files: Files,
    },
    /// A line in XScreenSaver's list of programs, if the user has one.
    XScreenSaver {
        path: PathBuf,
        program: String,
    },
    Setting {
        setting: RegistryValue,
        value: String,
        only_if_unset: bool,
    },
    /// The idle watcher's command, started now so that no login is needed first.
    Watcher(Vec<String>),
    /// The same for the wallpaper. With no command it is only ended, when it is removed.
    Wallpaper(Vec<String>),
    /// Either through launchd, with what it is called.
    Agent(PathBuf, &'static str),
    /// What another way of installing has left, and would be in the way.
    Unwanted(Box<Part>),
}

/// One change: what to say of it, and how to make it.
pub struct InstallStep<'a> {
    pub description: String,
    pub make: Box<dyn FnOnce() -> Result<()> + 'a>,
}

fn change<'a>(
    description: String,
    make: impl FnOnce() -> Result<()> + 'a,
) -> Option<InstallStep<'a>> {
    Some(InstallStep { description, make: Box::new(make) })
}

impl Part {
    /// What installing it takes; `None` if all is as it should be. `others_changed` says whether
    /// an earlier part needed anything.
    pub fn installing<'a>(
        &'a self,
        others_changed: bool,
        machine: &'a Machine,
    ) -> Option<InstallStep<'a>> {
        let differs = |path: &Path, bytes: &[u8]| fs::read(path).ok().is_none_or(|it| it != bytes);
        match self {
            Self::File { path, bytes, executable } if differs(path, bytes) => {
                change(format!("write {}", path.display()), move || write(path, bytes, *executable))
            }
            Self::Bundle { path, files }
                if files.iter().any(|(name, bytes)| differs(&path.join(name), bytes)) =>
            {
                change(format!("write {}", path.display()), move || write_bundle(path, files))
            }
            Self::App { path, files } => {
                let (record, checksum) = (path.join(APP_RECORD), checksum(files));
                if !differs(&record, checksum.as_bytes())
                    && files.iter().all(|it| path.join(&it.0).exists())
                {
                    return None;
                }
                change(format!("write and sign {}", path.display()), move || {
                    write_bundle(path, files)?;
                    // The signature covers the record, so that has to come first.
                    write(&record, checksum.as_bytes(), false)?;
                    machine.sign(path).inspect_err(|_| drop(fs::remove_file(&record)))
                })
            }
            Self::XScreenSaver { path, program } => {
                edit(path, "add dusklife to", |text| xscreensaver::with(text, program))
            }
            Self::Setting { setting, value, only_if_unset } => {
                let (current, backup) =
                    (read_setting(*setting), RegistryValue { key: BACKUP_KEY, ..*setting });
                if current.as_ref().is_some_and(|current| current == value || *only_if_unset) {
                    return None;
                }
                change(
                    format!(r"set HKCU\{}\{} to {value}", setting.key, setting.name),
                    move || {
                        if read_setting(backup).is_none() {
                            write_setting(backup, Some(&current.unwrap_or_default()))?;
                        }
                        write_setting(*setting, Some(value))
                    },
                )
            }
            Self::Watcher(words) if machine.lacks_watcher() => {
                change("start the idle watcher".to_owned(), move || machine.start_watcher(words))
            }
            Self::Wallpaper(words)
                if !words.is_empty()
                    && (others_changed || !single::has_wallpaper(&machine.folder)) =>
            {
                change("start the wallpaper".to_owned(), move || machine.start_wallpaper(words))
            }
            Self::Agent(plist, name) if others_changed || !machine.has_agent(plist) => {
                change(format!("start {name}"), move || machine.start_agent(plist))
            }
            Self::Unwanted(part) => part.removing(machine),
            _ => None,
        }
    }

    /// What removing it takes; `None` if it is not there.
    pub fn removing<'a>(&'a self, machine: &'a Machine) -> Option<InstallStep<'a>> {
        let cannot = |path: &Path| format!("cannot remove {}", path.display());
        match self {
            Self::File { path, .. } | Self::Leftover(path) if path.exists() => {
                change(format!("remove {}", path.display()), move || {
                    fs::remove_file(path).with_context(|| cannot(path))?;
                    // The folder that held the copy of the program, if that was all.
                    let _ = path.parent().filter(|it| it.ends_with("dusklife")).map(fs::remove_dir);
                    Ok(())
                })
            }
            Self::Bundle { path, .. } | Self::App { path, .. } if path.exists() => {
                change(format!("remove {}", path.display()), move || {
                    fs::remove_dir_all(path).with_context(|| cannot(path))
                })
            }
            Self::XScreenSaver { path, .. } => {
                edit(path, "take dusklife out of", xscreensaver::without)
            }
            Self::Setting { setting, value, only_if_unset } => {
                let backup = RegistryValue { key: BACKUP_KEY, ..*setting };
                let before = Some(read_setting(backup)?).filter(|it| !it.is_empty());
                // A choice that the user has made since is theirs.
                let ours = read_setting(*setting).as_ref() == Some(value) && !only_if_unset;
                let verb = if ours { "restore" } else { "leave" };
                change(format!(r"{verb} HKCU\{}\{}", setting.key, setting.name), move || {
                    if ours {
                        write_setting(*setting, before.as_deref())?;
                    }
                    write_setting(backup, None)
                })
            }
            Self::Agent(plist, name) if machine.has_agent(plist) => {
                change(format!("stop {name}"), move || machine.stop_agent(plist))
            }
            Self::Wallpaper(_) if single::has_wallpaper(&machine.folder) => {
                change("end the wallpaper".to_owned(), move || {
                    single::stop_wallpapers(&machine.folder)
                })
            }
            _ => None,
        }
    }
}

/// Changes another program's file, if it is there, and not a byte more than `rewrite` does.
fn edit<'a>(
    path: &'a Path,
    verb: &str,
    rewrite: impl Fn(&[u8]) -> Vec<u8>,
) -> Option<InstallStep<'a>> {
    let old = files::read_file(path, limits::SETTINGS_BYTES).ok()?;
    let new = Some(rewrite(&old)).filter(|new| *new != old)?;
    change(format!("{verb} {}", path.display()), move || files::replace_with(path, &new))
}

fn checksum(files: &Files) -> String {
    let mut sum = flate2::Crc::new();
    files.iter().for_each(|(_, bytes)| sum.update(bytes));
    format!("{:08x} {}\n", sum.sum(), sum.amount())
}

/// A file left from an earlier version would break the signature.
fn write_bundle(path: &Path, files: &Files) -> Result<()> {
    if path.exists() {
        fs::remove_dir_all(path).with_context(|| format!("cannot replace {}", path.display()))?;
    }
    files
        .iter()
        .try_for_each(|(name, bytes)| write(&path.join(name), bytes, name.ends_with("dusklife")))
}

pub fn write(path: &Path, bytes: &[u8], executable: bool) -> Result<()> {
    path.parent().map_or(Ok(()), files::create_folder)?;
    files::replace_with(path, bytes)?;
    #[cfg(unix)]
    if executable {
        fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
    }
    #[cfg(not(unix))]
    let _ = executable;
    Ok(())
}
