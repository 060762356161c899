//! Which board a display starts with: the everyday board, or a try-out.

use anyhow::Result;

use super::Host;
use super::awake::Awake;
use super::config::Config;
use super::notices::Notices;
use super::saving::{SaveMode, Saving};
use crate::app::board::{Choice, Kept, Reason, Saved, SettingsHistory};
use crate::app::programme::Bookmark;
use crate::app::saver::{Event, Saver};
use crate::app::settings::{Overrides, Setup};
use crate::app::simulation::BoardSource;
use crate::render::panes::Panes;
use crate::store::boards::Keeper;
use crate::store::clock::Instant;
use crate::store::config::Folder;
use crate::world::Snapshot;

/// What the user asked a display for.
pub struct HostOptions {
    pub folder: Folder,
    pub overrides: Overrides,
    /// A pattern, or the seed for a new board.
    pub source: BoardSource,
    /// For the scenes.
    pub seed: u64,
    pub fresh: bool,
    /// The try-out to carry on with, after a restart.
    pub resume: Option<String>,
    pub storage: BoardStorage,
    /// Whether it has a user who may play with it, or is a screensaver.
    pub is_attended: bool,
}

/// Where a display's boards are saved.
pub enum BoardStorage {
    /// In the config folder, as those of the main monitor or of the named one.
    Saved(Option<String>),
    /// The same in another folder, for a host that may not write to the config folder.
    #[cfg_attr(not(feature = "saver-bundle"), expect(dead_code))]
    SavedIn(Folder, Option<String>),
    /// A link's board is a try-out that is not saved until the user changes it.
    #[cfg_attr(not(any(test, target_family = "wasm")), expect(dead_code))]
    Link,
    /// A preview neither reads nor writes any.
    None,
}

/// A host that has read all that it needs, and waits to learn the size of its screen.
pub struct HostBuilder {
    setup: Setup,
    config: Config,
    notices: Notices,
    keeper: Keeper,
    mode: SaveMode,
    source: BoardSource,
    bookmark: Bookmark,
    is_first_run: bool,
    /// Of a pattern that the user asked for, and that is resumed.
    resumed_pattern: Option<Option<String>>,
    /// A saved board that `source` replaces.
    replaced: Option<Saved>,
    /// Why the everyday board cannot be saved.
    failure: Option<anyhow::Error>,
    awake: Awake,
    is_attended: bool,
}

/// Tells try-outs apart: by their pattern and its cells, or else by their flags.
fn try_out_name(source: &BoardSource, flags: &Overrides) -> String {
    let mut words = Vec::new();
    if !flags.scenes.is_empty() && !matches!(source, BoardSource::Pattern { .. }) {
        return String::new();
    }
    words.extend(flags.rule.as_ref().map(|it| format!("--rule {}", it.name())));
    words.extend(flags.topology.map(|it| format!("--edges {it}")));
    if let BoardSource::Pattern { world, caption, .. } = source {
        let name =
            caption.as_ref().and_then(|it| it.split([',', '(', '·']).next()).unwrap_or("a pattern");
        words.insert(
            0,
            format!("{} #{:08x}", crate::base::text::shortened(name.trim(), 40), checksum(world)),
        );
    } else {
        words.extend(flags.theme.as_ref().map(|it| format!("--theme {it}")));
        words.extend(flags.cell_size.map(|it| format!("--cell-size {it}")));
    }
    words.extend(flags.board_assignments().map(ToString::to_string));
    words.join(" ")
}

fn checksum(world: &Snapshot) -> u32 {
    let mut sum = flate2::Crc::new();
    sum.update(world.content().to_file().0.as_bytes());
    sum.sum()
}

impl HostBuilder {
    /// Fails only on a wrong flag: whatever is wrong with the files, the display runs.
    pub fn new(options: HostOptions) -> Result<Self> {
        let HostOptions { folder, overrides, source, seed, fresh, resume, storage, is_attended } =
            options;
        let owns_folder = matches!(storage, BoardStorage::Saved(_));
        let prepared = if owns_folder { folder.write_default() } else { Ok(()) };
        let mut notices = Notices::default();
        let (config, setup) = Config::open(folder.clone(), &overrides, owns_folder, &mut notices)?;
        for remark in setup.remarks() {
            notices.remark(remark);
        }
        let keeper = match &storage {
            BoardStorage::Saved(monitor) => Keeper::new(folder.path(), monitor.clone()),
            BoardStorage::SavedIn(folder, monitor) => Keeper::new(folder.path(), monitor.clone()),
            BoardStorage::Link => Keeper::new(folder.path(), None),
            BoardStorage::None => Keeper::new(None, None),
        };
        let mode = match storage {
            _ if !keeper.has_folder() => SaveMode::Never,
            BoardStorage::Link => SaveMode::Link,
            _ => SaveMode::Always,
        };
        let mut builder = Self {
            setup,
            config,
            notices,
            keeper,
            mode,
            source,
            bookmark: Bookmark { seed, saved: None },
            is_first_run: false,
            resumed_pattern: None,
            replaced: None,
            failure: None,
            awake: if matches!(storage, BoardStorage::None) { Awake::Never } else { Awake::Off },
            is_attended,
        };
        match storage {
            BoardStorage::None => {}
            // Each visit has a slot of its own, so that no other link's board comes back by itself.
            BoardStorage::Link => builder.keeper.slot.try_out = Some(format!("a link #{seed:x}")),
            _ => {
                builder.choose_board(fresh, resume);
                builder.keeper.recover_set_aside();
            }
        }
        // A folder that cannot be written to is one piece of news, not two.
        if let (Err(error), None) = (prepared, &builder.failure) {
            builder.notices.remark(format!("{error:#}"));
        }
        Ok(builder)
    }

    fn choose_board(&mut self, fresh: bool, resume: Option<String>) {
        let is_resumed = resume.is_some();
        let plays = !self.setup.scenes.is_empty() && matches!(self.source, BoardSource::New { .. });
        if !(self.setup.scenes.is_empty() || fresh && plays) {
            self.bookmark.saved = self.keeper.scene(!self.setup.overrides.scenes.is_empty());
        }
        // While scenes play, it is they that start afresh.
        let fresh = fresh && !plays;
        let asks_for_start = self.setup.overrides.asks_for_start();
        let name = resume.unwrap_or_else(|| try_out_name(&self.source, &self.setup.overrides));
        let mut pattern = None;
        if let BoardSource::Pattern { caption, origin, .. } = &mut self.source {
            pattern = Some(caption.clone());
            *origin = Some(name.clone());
        }
        let is_from_pattern = |saved: &Saved| saved.record.origin.as_ref() == Some(&name);
        let choice = Choice::of(&self.setup);
        let is_try_out = |everyday: &Saved| match pattern {
            Some(_) => !is_from_pattern(everyday),
            None => {
                is_resumed
                    || asks_for_start
                    || choice.is_try_out(&everyday.record.settings, everyday.world.is_pattern())
            }
        };
        // Only a try-out has a name, and it leaves the session to any other display.
        let everyday =
            if name.is_empty() { None } else { self.keeper.read_everyday().ok().flatten() };
        let everyday = everyday.filter(is_try_out);
        let mut saved = if everyday.is_some() {
            self.keeper.slot.try_out = Some(name.clone());
            self.keeper.newest(&|it| match pattern {
                Some(_) => {
                    use Reason::{Clear, Pattern, Soup, TryOut};
                    it.record.origin.as_ref() == Some(&name)
                        && (matches!(it.reason, TryOut | Clear | Soup | Pattern)
                            || it.reason.waits())
                }
                None => it.reason == Reason::TryOut,
            })
        } else {
            self.keeper.remarks.clear();
            self.open_everyday()
        };
        if pattern.is_some() {
            // A pattern is asked for by name, so no change in the config applies to it.
            if let Some(SettingsHistory { configured, .. }) =
                saved.as_mut().map(|it| &mut it.record.settings)
            {
                configured.clone_from(&choice.configured);
            }
        }
        let starts_anew =
            fresh || pattern.is_some() && !saved.as_ref().is_some_and(is_from_pattern);
        match (saved, everyday) {
            (saved, _) if starts_anew => self.replaced = saved,
            (Some(saved), _) => {
                (self.source, self.resumed_pattern) = (BoardSource::Resume(saved.into()), pattern)
            }
            (None, Some(_)) if asks_for_start => {}
            (None, Some(everyday)) => self.source = BoardSource::CopyOf(everyday.into()),
            (None, None) => self.is_first_run = true,
        }
    }

    /// A session that cannot be written is still shown, if it can be read.
    fn open_everyday(&mut self) -> Option<Saved> {
        self.keeper.open_everyday().unwrap_or_else(|error| {
            self.failure = Some(error);
            self.keeper.read_everyday().ok().flatten()
        })
    }

    pub fn start(mut self, panes: Panes) -> Host {
        // A new try-out starts from the everyday board that is nearest to its settings.
        let is_copy = matches!(self.source, BoardSource::CopyOf(_));
        let try_out = self.keeper.slot.try_out.take_if(|_| is_copy);
        let mut saver =
            Saver::open(self.setup, panes, self.source, self.bookmark, &mut self.keeper);
        self.keeper.slot.try_out = self.keeper.slot.try_out.take().or(try_out);
        if let Some(caption) = self.resumed_pattern {
            saver.show_pattern(caption);
        }
        saver.handle(if self.is_attended { Event::Attended } else { Event::Unattended });
        if self.is_first_run {
            saver.handle(Event::FirstRun);
        }
        if let Some(objection) = saver.objection() {
            self.notices.remark(objection.into());
        }
        let mut saving = Saving::new(self.keeper, self.mode, self.failure, &mut self.notices);
        saving.keep(self.replaced.map(|saved| Kept { saved, reason: Reason::Fresh }));
        Host {
            saver,
            config: self.config,
            saving,
            notices: self.notices,
            awake: self.awake,
            ticked_at: Instant::now(),
            attended_at: Instant::now(),
        }
    }
}
