//! `dusklife --wallpaper`

use std::collections::HashSet;

use anyhow::Result;

use super::Context;
use crate::app::settings::Overrides;
use crate::app::simulation::BoardSource;
use crate::hosts::desktop::wallpaper;
use crate::hosts::host::{BoardStorage, HostBuilder, HostOptions};
use crate::hosts::single::{self, Role};
use crate::platform::signals;
use crate::store::files;

pub fn run(context: &Context) -> Result<()> {
    signals::listen()?;
    let Some(_claim) = single::claim(&context.folder, Role::Wallpaper, single::MOMENT) else {
        files::report("the wallpaper is running already; `dusklife uninstall --wallpaper` ends it");
        return Ok(());
    };
    single::forget_stop(&context.folder);
    let mut shown = HashSet::new();
    wallpaper::run(&context.folder, |monitor| {
        let board = monitor.board().map_or("wallpaper".into(), |it| format!("wallpaper-{it}"));
        let seed = context.seed_for(&monitor.name);
        HostBuilder::new(HostOptions {
            folder: context.folder.clone(),
            overrides: Overrides { is_wallpaper: true, ..context.overrides.clone() },
            source: BoardSource::New { seed },
            seed,
            fresh: shown.insert(board.clone()) && context.fresh,
            resume: None,
            storage: BoardStorage::Saved(Some(board)),
            is_attended: false,
        })
    })
}
