//! What every display needs round its [`Saver`]: the config followed, the board saved, the
//! time of day, and word of anything that goes wrong.

use std::time::Duration;

use anyhow::Result;

use crate::app::saver::{Event, Saver};
use crate::app::settings::{Overrides, SettingChange, Setup};
use crate::app::simulation::{BoardSource, Picked, Saved};
use crate::render::panes::Panes;
use crate::store::clock::{Instant, local_hour};
use crate::store::config::{Folder, Watcher};
use crate::store::files::report;
use crate::store::session::{Found, Session, Worker, Writer};

const AUTOSAVE: Duration = Duration::from_secs(30);
const CLOCK: Duration = Duration::from_secs(60);
/// How long a remark stays on screen. A mistake in the config stays until it is mended.
const REMARK: Duration = Duration::from_secs(15);

/// What the user asked a display for.
pub struct HostOptions {
    pub folder: Folder,
    pub overrides: Overrides,
    /// What to show if there is no saved board, or if `fresh`.
    pub source: BoardSource,
    pub fresh: bool,
    pub board: BoardStorage,
}

/// Which saved board a display shows.
pub enum BoardStorage {
    /// The one in the config folder, or that of the named monitor.
    Saved(Option<String>),
    /// The same in another folder, for a host that may not write to the config folder.
    #[cfg_attr(not(feature = "saver-bundle"), expect(dead_code))]
    SavedIn(Folder, Option<String>),
    /// A preview neither reads nor writes one.
    None,
}

/// A host that has read all that it needs, and waits to learn the size of its screen.
pub struct HostBuilder {
    setup: Setup,
    source: BoardSource,
    config: Config,
    writer: Option<Writer>,
    /// A saved board that `source` replaces.
    replaced: Option<Saved>,
    notices: Notices,
}

pub struct Host {
    pub saver: Saver,
    config: Config,
    worker: Option<Worker>,
    notices: Notices,
    saved_at: Instant,
    clock_read_at: Option<Instant>,
    saving_fails: bool,
}

struct Config {
    folder: Folder,
    watcher: Watcher,
    /// The last text that was good, with any changes that could not be written.
    text: String,
}

impl Config {
    fn load(&mut self, overrides: &Overrides) -> Result<Setup> {
        let text = self.folder.config_text()?;
        self.folder.interpret(&text, overrides).inspect(|_| self.text = text)
    }
}

#[derive(Default)]
struct Notices {
    mistake: Option<String>,
    remarks: Vec<(String, Instant)>,
}

impl Notices {
    fn remark(&mut self, message: String) {
        report(&message);
        self.remarks.retain(|(earlier, _)| *earlier != message);
        self.remarks.push((message, Instant::now()));
    }

    fn mistake(&mut self, error: &anyhow::Error) {
        report(self.mistake.insert(format!("{error:#}")));
    }
}

impl HostBuilder {
    /// Fails only on a wrong flag: whatever is wrong with the files, the display runs.
    pub fn new(
        HostOptions { folder, overrides, source, fresh, board }: HostOptions,
    ) -> Result<Self> {
        let mut notices = Notices::default();
        let prepared =
            if let BoardStorage::Saved(_) = board { folder.write_default() } else { Ok(()) };
        let watcher = Watcher::start(folder.clone());
        let mut config = Config { folder: folder.clone(), watcher, text: String::new() };
        let setup = config
            .load(&overrides)
            .or_else(|error| folder.fall_back(&overrides).inspect(|_| notices.mistake(&error)))?;
        let (Found { saved, remark }, writer) = match &board {
            BoardStorage::Saved(name) => open_session(&folder, name.as_deref()),
            BoardStorage::SavedIn(folder, name) => open_session(folder, name.as_deref()),
            BoardStorage::None => Default::default(),
        };
        // A folder that cannot be written to is one piece of news, not two.
        let unprepared =
            prepared.err().filter(|_| writer.is_some()).map(|error| format!("{error:#}"));
        unprepared.into_iter().chain(remark).for_each(|remark| notices.remark(remark));
        let (source, replaced) = source.or_resume(saved, fresh);
        Ok(Self { setup, source, config, writer, replaced, notices })
    }

    pub fn start(self, panes: Panes) -> Host {
        let worker = self.writer.map(Worker::start);
        if let (Some(worker), Some(replaced)) = (&worker, self.replaced) {
            worker.keep_previous(replaced);
        }
        let (saver, mut notices) = (Saver::new(self.setup, panes, self.source), self.notices);
        saver.objection().into_iter().for_each(|it| notices.remark(it.into()));
        Host {
            saver,
            config: self.config,
            worker,
            notices,
            saved_at: Instant::now(),
            clock_read_at: None,
            saving_fails: false,
        }
    }
}

/// A session that cannot be written is still shown, if it can be read.
fn open_session(folder: &Folder, name: Option<&str>) -> (Found, Option<Writer>) {
    let session = || folder.require().map(|folder| Session::new(folder, name));
    match session().and_then(|it| it.lock()).and_then(|writer| Ok((writer.load()?, writer))) {
        Ok((found, writer)) => (found, Some(writer)),
        Err(error) => {
            let saved = session().and_then(|it| it.load()).unwrap_or_default().saved;
            let remark = Some(format!("{error:#}\nThis run's board will not be saved."));
            (Found { saved, remark }, None)
        }
    }
}

impl Host {
    /// Attends to the config, the clock and the session. Returns whether the picture may change.
    pub fn attend(&mut self) -> bool {
        let mut changed = self.config.watcher.has_noticed();
        if changed {
            self.reload(&self.saver.setup().overrides.clone());
        }
        if self.saver.setup().settings.sky_follows_time
            && self.clock_read_at.is_none_or(|then| then.elapsed() > CLOCK)
        {
            self.clock_read_at = Some(Instant::now());
            self.saver.handle(Event::Hour(local_hour()));
        }
        let remarks = self.notices.remarks.len();
        self.notices.remarks.retain(|(_, made_at)| made_at.elapsed() < REMARK);
        self.save(self.saved_at.elapsed() >= AUTOSAVE);
        changed |= remarks != self.notices.remarks.len();
        changed
    }

    /// Reads the config again, under these flags.
    pub fn reload(&mut self, overrides: &Overrides) {
        match self.config.load(overrides) {
            Ok(setup) => {
                self.notices.mistake = None;
                // What we wrote ourselves is in effect already.
                if setup != *self.saver.setup() {
                    self.reconfigure(setup, None);
                }
            }
            Err(error) => self.notices.mistake(&error),
        }
    }

    fn reconfigure(&mut self, setup: Setup, picked: Option<Picked>) {
        let before = self.saver.objection();
        self.saver.handle(Event::Reconfigured(setup.into(), picked));
        if let Some(objection) = self.saver.objection().filter(|&it| Some(it) != before) {
            self.notices.remark(objection.into());
        }
        self.clock_read_at = None;
    }

    /// Puts a change into effect, and into the config if it may. Only a wrong value is an error.
    pub fn change(&mut self, change: &SettingChange) -> Result<()> {
        let Config { folder, text, .. } = &mut self.config;
        let mut overrides = self.saver.setup().overrides.clone();
        change.outrank(&mut overrides);
        let has_grid = self.saver.setup().settings.physics.rule.grid().is_some();
        anyhow::ensure!(!has_grid || change.name != "edges", "The rule's suffix sets the edges.");
        let changed = folder.rehearse(change, text)?;
        let mut setup = folder.interpret(&changed, &overrides)?;
        *text = changed;
        if let Err(error) = folder.write(change) {
            self.notices.remark(format!(
                "{error:#}\nIt is left as it is, so the change is not saved there."
            ));
        }
        // The defaults that stand in for a broken config still must not change the board.
        setup.provisional = self.saver.setup().provisional;
        if setup.provisional && change.name == "cell_size" {
            setup.overrides.cell_size = Some(setup.theme().cell_size);
        }
        let picked = [("rule", Picked::Rule), ("edges", Picked::Edges)];
        self.reconfigure(setup, picked.into_iter().find(|it| it.0 == change.name).map(|it| it.1));
        Ok(())
    }

    pub fn folder(&self) -> &Folder {
        &self.config.folder
    }

    /// Keeps any replaced board and, if that `is_due`, saves the one that runs.
    pub fn save(&mut self, is_due: bool) {
        let replaced = self.saver.take_replaced();
        let Some(worker) = &mut self.worker else { return };
        replaced.into_iter().for_each(|replaced| worker.keep_previous(replaced));
        if is_due && !worker.is_busy() {
            self.saved_at = Instant::now();
            worker.save(self.saver.save());
        }
        if let Some(outcome) = worker.outcome() {
            let failed_before = std::mem::replace(&mut self.saving_fails, outcome.is_err());
            if let (Err(error), false) = (outcome, failed_before) {
                self.notices.remark(format!("{error:#}\nThe last saved board is unharmed."));
            }
        }
    }

    /// What should be on screen in words.
    pub fn notices(&self) -> impl Iterator<Item = &str> {
        let remarks = self.notices.remarks.iter().map(|(remark, _)| remark.as_str());
        self.notices.mistake.as_deref().into_iter().chain(remarks)
    }

    /// Saves, and waits for that.
    pub fn finish(mut self) -> Result<()> {
        self.save(false);
        match self.worker.map_or(Ok(()), |worker| worker.finish(self.saver.save())) {
            // The cause has been told already.
            Err(_) if self.saving_fails => anyhow::bail!("the board could not be saved"),
            outcome => outcome,
        }
    }
}
