//! Putting each kind of part in, and taking it out again. Both are harmless to repeat.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use super::xscreensaver;
use crate::base::limits;
use crate::platform::{RegistryValue, read_setting, write_setting};
use crate::store::files;

/// Where the values that we replace in the registry are kept, with an empty one for none.
const BACKUP_KEY: &str = r"Software\dusklife\Replaced";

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
        files: Vec<(PathBuf, Vec<u8>)>,
    },
    /// An app's ad-hoc signature.
    Signature(PathBuf),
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
    /// The same through launchd.
    Agent(PathBuf),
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
    pub fn installing(&self, others_changed: bool) -> Option<InstallStep<'_>> {
        let differs = |path: &Path, bytes: &[u8]| fs::read(path).ok().is_none_or(|it| it != bytes);
        match self {
            Self::File { path, bytes, executable } if differs(path, bytes) => {
                change(format!("write {}", path.display()), move || write(path, bytes, *executable))
            }
            Self::Bundle { path, files }
                if files.iter().any(|(name, bytes)| differs(&path.join(name), bytes)) =>
            {
                change(format!("write {}", path.display()), move || {
                    files.iter().try_for_each(|(name, bytes)| write(&path.join(name), bytes, true))
                })
            }
            Self::Signature(app) if others_changed => {
                change(format!("sign {}", app.display()), move || {
                    run(Command::new("codesign").args(["--force", "--sign", "-"]).arg(app))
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
            Self::Watcher(words)
                if others_changed && crate::platform::IdleSource::connect().is_ok() =>
            {
                change("start the idle watcher".to_owned(), move || detach(words))
            }
            Self::Agent(plist) if others_changed => {
                change("start the idle watcher".to_owned(), move || {
                    let _ = run(Command::new("launchctl").arg("unload").arg(plist));
                    run(Command::new("launchctl").arg("load").arg(plist))
                })
            }
            _ => None,
        }
    }

    /// What removing it takes; `None` if it is not there.
    pub fn removing(&self) -> Option<InstallStep<'_>> {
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
            Self::Bundle { path, .. } | Self::Signature(path) if path.exists() => {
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
            Self::Agent(plist) if plist.exists() => {
                change("stop the idle watcher".to_owned(), move || {
                    let _ = run(Command::new("launchctl").arg("unload").arg(plist));
                    Ok(())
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

fn run(command: &mut Command) -> Result<()> {
    let failed = format!("{} failed", command.get_program().display());
    let output = command.output().context(failed.clone())?;
    ensure!(
        output.status.success(),
        "{failed}: {}",
        String::from_utf8_lossy(&output.stderr).trim()
    );
    Ok(())
}

/// Starts a program that outlives us and our terminal.
fn detach(words: &[String]) -> Result<()> {
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    command.spawn().map(drop).context("cannot start the idle watcher")
}
