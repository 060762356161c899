//! `dusklife config`

use anyhow::{Context as _, Result, ensure};

use super::{Context, print};
use crate::cli::arguments::ConfigAction;
use crate::platform;
use crate::store::library;

pub fn run(action: ConfigAction, context: &Context) -> Result<()> {
    let path = context.folder.config_file()?;
    match action {
        ConfigAction::Path => print(&format!("{}\n", path.display())),
        ConfigAction::Check => {
            check(context)?;
            let verdict =
                if path.exists() { "is fine" } else { "does not exist, so the defaults apply" };
            print(&format!("{} {verdict}\n", path.display()))
        }
        ConfigAction::Edit => {
            context.folder.write_default()?;
            let advice = || format!("cannot edit {}; set EDITOR to your editor", path.display());
            ensure!(platform::editor(&path).status().with_context(advice)?.success(), advice());
            check(context)
        }
    }
}

/// Themes that are not in use are checked too, since one is a word in the config away.
fn check(Context { folder, overrides, .. }: &Context) -> Result<()> {
    let themes = library::themes(folder.path());
    let errors = folder
        .load(overrides)
        .err()
        .into_iter()
        .chain(themes.iter().filter_map(|it| it.style().err()));
    let mut messages: Vec<String> = Vec::new();
    for message in errors.map(|error| format!("{error:#}")) {
        if !messages.contains(&message) {
            messages.push(message);
        }
    }
    ensure!(messages.is_empty(), messages.join("\n"));
    Ok(())
}
