//! Finds the user's running programs, such as `swayidle` and `swaybg`, which offer no other way to
//! ask about them.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::time::{Duration, Instant};

/// How long a search stays valid. One takes a few milliseconds.
const VALID_FOR: Duration = Duration::from_secs(10);

/// A search for some programs, which is repeated only when it is out of date.
pub struct Search {
    names: &'static [&'static str],
    found: Vec<Process>,
    made_at: Option<Instant>,
}

pub struct Process {
    pub name: &'static str,
    pub arguments: Vec<String>,
}

impl Search {
    pub fn new(names: &'static [&'static str]) -> Self {
        Self { names, found: Vec::new(), made_at: None }
    }

    pub fn found(&mut self) -> &[Process] {
        if self.made_at.is_none_or(|it| it.elapsed() >= VALID_FOR) {
            self.made_at = Some(Instant::now());
            self.found = find(self.names);
        }
        &self.found
    }
}

fn find(names: &[&'static str]) -> Vec<Process> {
    let owner = |path: &std::path::Path| path.metadata().map(|it| it.uid()).ok();
    let user = owner("/proc/self".as_ref());
    let own = fs::read_dir("/proc")
        .into_iter()
        .flatten()
        .flatten()
        .map(|it| it.path())
        .filter(|it| owner(it) == user);
    own.filter_map(|folder| {
        let program = fs::read_to_string(folder.join("comm")).ok()?;
        let name = names.iter().find(|it| **it == program.trim_end())?;
        let line = fs::read_to_string(folder.join("cmdline")).ok()?;
        // A process that has ended, but has not been waited for, has an empty command line.
        let (_, arguments) = line.split_once('\0')?;
        Some(Process { name, arguments: arguments.split('\0').map(String::from).collect() })
    })
    .collect()
}
