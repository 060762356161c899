//! `dusklife doctor`

mod display;
mod starting;
mod trials;

use std::path::Path;

use anyhow::{Context as _, Result, ensure};

use super::arguments::Trial;
use super::{Context, print};
use crate::app::settings::Overrides;
use crate::base::text::printable;
use crate::store::config::Folder;

#[derive(Clone, Copy, PartialEq, Eq, strum::Display)]
enum Verdict {
    #[strum(to_string = "ok")]
    Good,
    /// A problem that does not stop the saver from starting.
    #[strum(to_string = "warn")]
    Warning,
    #[strum(to_string = "FAIL")]
    Failure,
}

/// One line of the report.
struct Finding {
    verdict: Verdict,
    text: String,
}

impl Finding {
    fn good(text: impl Into<String>) -> Self {
        Self { verdict: Verdict::Good, text: text.into() }
    }

    fn bad(verdict: Verdict, cause: impl std::fmt::Display, remedy: &str) -> Self {
        let cause = format!("{cause:#}");
        let cause = cause.lines().next().unwrap_or_default().trim_end_matches('.');
        Self { verdict, text: format!("{cause}. {remedy}") }
    }

    fn of(outcome: Result<String>, verdict: Verdict, remedy: &str) -> Self {
        outcome.map_or_else(|cause| Self::bad(verdict, cause, remedy), Self::good)
    }
}

/// Prints each finding at once, so that if a check hangs, the output shows which one.
struct Report {
    home: Option<String>,
    has_failure: bool,
}

impl Report {
    fn add(&mut self, part: &str, Finding { verdict, mut text }: Finding) {
        self.has_failure |= verdict == Verdict::Failure;
        // Hide the user's name, since the report may be pasted into a bug report.
        if let Some(home) = &self.home {
            text = text.replace(home, "~");
        }
        // Carry on if the pipe is closed, so that the exit code is still right.
        let _ = print(&format!("{verdict:4}  {part:10}  {}\n", printable(text.trim_end())));
    }
}

pub fn run(only: Option<Trial>, context: &Context) -> Result<()> {
    if let Some(trial) = only {
        return print(&trials::run_here(trial)?);
    }
    let home = std::env::home_dir().filter(|it| it.parent().is_some());
    let mut report = Report { home: home.map(|it| it.display().to_string()), has_failure: false };
    let system = std::env::consts::OS;
    let processor = std::env::consts::ARCH;
    let vectors = crate::base::simd::available()[0].0;
    report.add(
        "dusklife",
        Finding::good(format!("{} on {system} {processor}, {vectors}", env!("CARGO_PKG_VERSION"))),
    );
    display::examine(&mut report);
    let remedy = "The last good settings stand in; `dusklife config edit` opens it.";
    report.add("config", Finding::of(config(&context.folder), Verdict::Warning, remedy));
    let remedy =
        "The saver runs, but forgets its board: free some space, or make the folder writable.";
    report.add("boards", Finding::of(boards(&context.folder), Verdict::Warning, remedy));
    starting::examine(&mut report, &context.folder);
    ensure!(!report.has_failure, "the saver would not start; see the lines marked FAIL");
    Ok(())
}

fn config(folder: &Folder) -> Result<String> {
    let path = folder.config_file()?;
    let setup = folder.load(&Overrides::default())?;
    let state =
        if path.exists() { "has no mistake" } else { "is not there yet, so the defaults hold" };
    Ok(format!(
        "{} {state}; the wait is {} seconds",
        path.display(),
        setup.config.settings.idle_seconds
    ))
}

/// Checks that boards can be saved, without creating the folder or leaving a file behind.
fn boards(folder: &Folder) -> Result<String> {
    let folder = folder.require()?;
    let nearest = folder.ancestors().find(|it| it.exists()).unwrap_or(Path::new("."));
    let written = tempfile::tempfile_in(nearest).and_then(|mut file| {
        std::io::Write::write_all(&mut file, &[0; 1 << 16])?;
        file.sync_all()
    });
    written.with_context(|| format!("cannot write in {}", folder.display()))?;
    Ok(format!("{} is writable", folder.display()))
}
