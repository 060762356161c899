//! Asks a settings tool, such as `gsettings` or `pmset`, without running it at every check.

use std::collections::HashMap;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::SystemTime;

/// Each command's last output, with the time at which its settings had then last changed.
#[derive(Default)]
pub struct Queries(HashMap<Vec<String>, (Option<SystemTime>, String)>);

impl Queries {
    /// The output of a command, or an empty string if it fails. The command is run again only
    /// after a file in `folder`, where its settings are stored, has been replaced.
    pub fn output(&mut self, words: &[&str], folder: &Path) -> &str {
        let changed_at = folder.metadata().and_then(|it| it.modified()).ok();
        let run = || {
            let mut command = Command::new(words[0]);
            let output = command.args(&words[1..]).stdin(Stdio::null()).output();
            let text = output.map(|it| String::from_utf8_lossy(&it.stdout).into_owned());
            (changed_at, text.unwrap_or_default())
        };
        let key = words.iter().map(|it| (*it).to_owned()).collect();
        let answer = self.0.entry(key).or_insert_with(run);
        if answer.0 != changed_at {
            *answer = run();
        }
        &answer.1
    }
}
