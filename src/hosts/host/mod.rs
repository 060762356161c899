//! What every display needs round its [`Saver`]: the config followed, the boards saved, the time
//! of day, and word of anything that goes wrong.

mod awake;
mod config;
mod notices;
mod saving;
mod start;
#[cfg(test)]
mod tests;

use anyhow::{Context, Error, Result, ensure};
use awake::Awake;
use config::Config;
use notices::Notices;
use saving::Saving;
pub use start::{BoardStorage, HostBuilder, HostOptions};

use crate::app::board::{BoardId, Identity, Kept, Label, Reason, SaveStatus, Saved, Shelf};
use crate::app::editor::Edit;
use crate::app::saver::{Conditions, Saver, Tick};
use crate::app::settings::keys::Key;
use crate::app::settings::{Overrides, Picked, SettingChange, Setup};
use crate::app::sightings::Sightings;
use crate::app::simulation::BoardSource;
use crate::store::clock::{self, Instant};
use crate::store::config::Folder;

pub struct Host {
    pub saver: Saver,
    config: Config,
    saving: Saving,
    notices: Notices,
    awake: Awake,
    ticked_at: Instant,
    attended_at: Instant,
}

/// Waits for the disk only when a board is looked for.
impl Shelf for Saving {
    fn newest_waiting(&mut self, suits: &dyn Fn(&Label) -> bool) -> Option<Saved> {
        self.keeper().newest_waiting(suits)
    }
}

impl Host {
    /// One turn of the frame loop.
    pub fn tick(&mut self, conditions: Conditions) -> Tick {
        self.attend();
        let keeps_awake = self.saver.setup().settings.keep_awake && conditions.is_seen;
        self.awake.follow(keeps_awake, &mut self.notices);
        let elapsed = std::mem::replace(&mut self.ticked_at, Instant::now()).elapsed();
        self.saver.tick(elapsed, conditions)
    }

    /// Attends to the config, the clock and the session. Returns whether the picture may change.
    pub fn attend(&mut self) -> bool {
        let notices = self.notices.iter().count();
        let is_reloaded = self.config.watcher.has_noticed();
        if is_reloaded {
            self.reload(&self.saver.setup().overrides.clone());
        }
        let has_turned =
            self.saver.shown_setup().settings.follows_time() && self.saver.set_time(clock::now());
        self.notices.expire();
        let elapsed = std::mem::replace(&mut self.attended_at, Instant::now()).elapsed();
        self.saving.attend(elapsed, &mut self.saver, &mut self.notices);
        is_reloaded || has_turned || notices != self.notices.iter().count()
    }

    /// Reads the config again, under these flags.
    pub fn reload(&mut self, overrides: &Overrides) {
        let loaded = self.config.load(overrides);
        self.notices.set_mistake(loaded.as_ref());
        // What we wrote ourselves is in effect already.
        if let Some(setup) = loaded.ok().filter(|it| it != self.saver.setup()) {
            self.apply(setup, None);
        }
    }

    /// Puts a change into effect, and into the config if it may. Only a wrong value is an error.
    /// While one scene plays alone, what it would hide changes that scene.
    pub fn change(&mut self, change: &SettingChange) -> Result<()> {
        let scene = self.saver.sole_scene().map(|it| it.name.clone());
        if let Some(scene) = scene.as_ref().filter(|_| change.goes_to_scene()) {
            self.config.folder.change_scene(scene, change)?;
            let mut overrides = self.saver.setup().overrides.clone();
            change.end_flag(&mut overrides);
            let setup = self.config.under(&overrides, self.saver.setup())?;
            self.apply(setup, None);
            return Ok(());
        }
        let is_hidden = change.key().is_some_and(Key::is_hidden_by_scenes);
        let mut setup = self.config.change(change, self.saver.setup(), &mut self.notices)?;
        if is_hidden && scene.is_some() {
            let no_scene = SettingChange { table: "scenes", name: "play", value: String::new() };
            setup = self.config.change(&no_scene, &setup, &mut self.notices)?;
        }
        self.apply(setup, change.picked());
        if is_hidden && !self.saver.setup().showcase() {
            self.saver.show_own_board();
        } else if change.name == "play" && self.saver.scene().is_none() {
            self.saver.go_to_scene(0);
        }
        Ok(())
    }

    /// The last text of the config that was good, with any changes that could not be written.
    pub fn config_text(&self) -> &str {
        &self.config.text
    }

    /// To the next scene, or the one before. Where none are set to play, all play for this run.
    pub fn go_to_scene(&mut self, turns: i64) -> Result<()> {
        if self.saver.has_scenes() {
            self.saver.go_to_scene(turns);
            return Ok(());
        }
        let overrides = Overrides { browses: true, ..self.saver.setup().overrides.clone() };
        let setup = self.config.under(&overrides, self.saver.setup())?;
        for it in setup.scene_mistakes.iter() {
            self.notices.remark(it.clone());
        }
        self.apply(setup, None);
        if self.saver.scene().is_none() {
            self.saver.go_to_scene(turns);
        }
        Ok(())
    }

    fn apply(&mut self, setup: Setup, picked: Option<Picked>) {
        let before = self.saver.objection();
        let old = &self.saver.setup().settings.policy;
        let new = &setup.settings.policy;
        if (&old.start, old.density) != (&new.start, new.density) && self.saver.scene().is_none() {
            self.notices
                .remark("The start is for a new board: press N, or run dusklife --fresh.".into());
        }
        let current = self.saver.setup();
        let hidden =
            setup.hidden_theme.clone().filter(|_| setup.theme().name != current.theme().name);
        if current.hidden_theme != setup.hidden_theme {
            for it in current.hidden_theme.iter() {
                self.notices.withdraw(it);
            }
        }
        for remark in
            setup.warnings.iter().filter(|it| !current.warnings.contains(it)).cloned().chain(hidden)
        {
            self.notices.remark(remark);
        }
        self.saving.keep(self.saver.take_kept());
        match self.everyday_after_try_out(&setup) {
            Some(everyday) => self.saver.take_up(
                BoardSource::Resume(everyday.into()),
                setup,
                picked,
                &mut self.saving,
            ),
            None => self.saver.set_setup(setup, picked, &mut self.saving),
        }
        if let Some(objection) = before.filter(|&it| Some(it) != self.saver.objection()) {
            self.notices.withdraw(objection);
        }
        if let Some(objection) = self.saver.objection().filter(|&it| Some(it) != before) {
            self.notices.remark(objection.into());
        }
    }

    /// A try-out of flags is over once the panel has ended the last of them.
    fn everyday_after_try_out(&mut self, setup: &Setup) -> Option<Saved> {
        let is_of_flags = self.saving.try_out().is_some_and(|name| name.starts_with("--"));
        let had_flags = !self.saver.flags_under(self.saver.setup()).is_empty();
        if !(is_of_flags && had_flags && self.saver.flags_under(setup).is_empty()) {
            return None;
        }
        self.saving.save(&mut self.saver);
        let everyday = self.saving.keeper().open_everyday().ok()??;
        self.saving.end_try_out();
        Some(everyday)
    }

    /// The everyday board as it is saved goes on the shelf, to make way for the one on show.
    fn claim_everyday(&mut self) -> Result<()> {
        let claimed = self.saving.keeper().hold_everyday(Reason::Replaced);
        claimed.map(drop).context("It cannot be your everyday board now")
    }

    /// Makes the try-out on show the everyday board.
    pub fn keep_try_out(&mut self) -> Result<()> {
        ensure!(self.saving.try_out().is_some(), "This is your everyday board already.");
        self.saving.keep(self.saver.take_kept());
        self.claim_everyday()?;
        self.saver.end_flags();
        self.saving.end_try_out();
        Ok(())
    }

    /// The newest first.
    pub fn kept_boards(&mut self) -> Vec<Label> {
        self.saving.keep(self.saver.take_kept());
        let shown = self.saver.board_identity();
        let keeper = self.saving.keeper();
        let mut labels = keeper.listed();
        labels.retain(|it| it.is_pinned || Some(it.id) != keeper.place_of(shown));
        labels
    }

    /// Makes a kept board the everyday board.
    pub fn restore(&mut self, id: BoardId) -> Result<()> {
        let saved = self.saving.keeper().load(id)?;
        let was_try_out = self.saving.try_out().is_some();
        if was_try_out {
            self.claim_everyday()?;
        }
        self.saver.edit(Edit::Restore(saved.into())).map_err(Error::msg)?;
        if was_try_out {
            self.saving.keep(self.saver.take_kept());
            self.saving.end_try_out();
        }
        Ok(())
    }

    pub fn set_pinned(&mut self, id: BoardId, is_pinned: bool) -> Result<()> {
        self.saving.keeper().set_pinned(id, is_pinned)
    }

    /// Keeps the user's board as it is now, pinned.
    pub fn pin_board(&mut self) -> Result<()> {
        let mut saved = self.saver.save();
        ensure!(saved.world.content().population() > 0, "The board is empty.");
        saved.record.identity = Identity::unique();
        self.saving.keeper().keep(Kept { saved, reason: Reason::Pinned })
    }

    pub fn sightings(&mut self) -> Result<Sightings> {
        self.saving.sightings()
    }

    /// The species that were first sighted while the user was away, in words. It tells them once.
    pub fn take_news(&mut self) -> Option<String> {
        self.saving.take_news()
    }

    pub fn folder(&self) -> &Folder {
        &self.config.folder
    }

    pub fn status(&self) -> SaveStatus<'_> {
        self.saving.status()
    }

    /// What should be on screen in words.
    pub fn notices(&self) -> impl Iterator<Item = &str> {
        self.notices.iter()
    }

    /// Saves now, without waiting for that.
    #[cfg(any(test, target_family = "wasm"))]
    pub fn save(&mut self) {
        self.saving.save(&mut self.saver);
        self.saving.take_outcomes(&self.saver, &mut self.notices);
    }

    /// Saves the user's edits if there are unsaved ones, and waits. Returns whether all are saved;
    /// if not, [`Self::status`] says why.
    pub fn save_edits(&mut self) -> bool {
        self.saving.save_edits(&mut self.saver, &mut self.notices)
    }

    /// Saves, waits for that, and lets another display take over. If it is not dropped then, it
    /// takes the session back when it can.
    pub fn finish(&mut self) -> Result<()> {
        self.awake.follow(false, &mut self.notices);
        self.saving.finish(&mut self.saver, &mut self.notices)
    }
}
