//! Reads the timers after which each Linux desktop locks, blanks or suspends. None is ever changed.

mod gsettings;
mod plasma;
mod wlroots;

use std::path::PathBuf;

use super::processes::Search;
use crate::app::idle::Timer;
use crate::platform::Environment;
use crate::platform::query::Queries;

pub struct DesktopTimers {
    environment: Environment,
    /// The folder of the user's configs, usually `~/.config`.
    config: PathBuf,
    queries: Queries,
    daemons: Search,
}

impl DesktopTimers {
    pub fn new() -> Self {
        let folders = directories::BaseDirs::new();
        Self {
            environment: Environment::current(),
            config: folders.map(|it| it.config_dir().to_owned()).unwrap_or_default(),
            queries: Queries::default(),
            daemons: Search::new(wlroots::DAEMONS),
        }
    }

    pub fn read(&mut self, is_wayland: bool, on_battery: bool) -> Vec<Timer> {
        let mut from_gsettings =
            |keys| gsettings::timers(keys, on_battery, &mut self.queries, &self.config);
        match self.environment {
            Environment::Gnome => from_gsettings(gsettings::GNOME),
            Environment::Cinnamon => from_gsettings(gsettings::CINNAMON),
            Environment::Mate => from_gsettings(gsettings::MATE),
            Environment::Plasma => plasma::timers(on_battery, &self.config),
            environment if is_wayland => {
                wlroots::timers(environment, self.daemons.found(), &self.config)
            }
            _ => Vec::new(),
        }
    }
}
