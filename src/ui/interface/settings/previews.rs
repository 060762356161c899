//! What scenes, themes and rules look like: as thumbnails, and on the whole screen while one is
//! pointed at. Each runs on a board of its own, which is never saved.

use egui::{ColorImage, Context, TextureHandle, TextureOptions};
use rustc_hash::FxHashMap;

use crate::app::saver::Saver;
use crate::app::settings::{Overrides, Settings, Setup};
use crate::app::simulation::BoardSource;
use crate::base::geometry::Size;
use crate::render::camera::Screen;
use crate::render::panes::Panes;
use crate::render::raster::Raster;
use crate::store::clock::Instant;
use crate::ui::interface::Facts;

const THUMBNAIL: Screen = Screen { pixels: Size::new(320, 180), density: 0.75 };
/// How far a board is run before it is shown: this many generations, or as many cells.
const GENERATIONS: u64 = 160;
const CELLS: usize = 400_000_000;
const LARGEST_SCREENFUL: usize = 60_000_000;
/// How long a tile is pointed at before it fills the screen.
const REST_SECONDS: f64 = 0.6;

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Subject {
    Scene(String),
    Theme(String),
    Rule(&'static str),
}

#[derive(Default)]
pub struct Previews {
    /// `None` for what cannot be shown.
    thumbnails: FxHashMap<Subject, Option<TextureHandle>>,
    /// The first that has been asked for and is not made yet.
    wanted: Option<Subject>,
    /// What is pointed at, and since when.
    pointed: Option<(Subject, Instant)>,
    /// The board on show, and when it was last run.
    live: Option<(Saver, Instant)>,
    /// Whether that is not the board of what is pointed at.
    is_outdated: bool,
}

fn open(subject: &Subject, facts: &Facts, panes: Panes, most_cells: usize) -> Option<Saver> {
    let user = facts.saver.setup();
    let mut overrides =
        Overrides { reduced_motion: user.settings.reduced_motion, ..Overrides::default() };
    match subject {
        Subject::Scene(name) => overrides.scenes = vec![name.clone()],
        Subject::Theme(name) => overrides.theme = Some(name.clone()),
        Subject::Rule(name) => overrides.rule = name.parse().ok(),
    }
    let mut saver = Saver::new(
        Setup::new(Settings::default(), overrides, &*facts.folder.library()).ok()?,
        panes,
        BoardSource::New { seed: 1 },
    );
    saver.set_time(crate::store::clock::now());
    saver.skip(GENERATIONS.min((most_cells / saver.world().weight().max(1)) as u64).max(2), || {});
    Some(saver)
}

impl Previews {
    /// `None` until it is made.
    pub fn thumbnail(&mut self, subject: &Subject) -> Option<&TextureHandle> {
        if !self.thumbnails.contains_key(subject) {
            self.wanted.get_or_insert_with(|| subject.clone());
        }
        self.thumbnails.get(subject)?.as_ref()
    }

    pub fn point_at(&mut self, subject: Option<Subject>) {
        if subject.as_ref() != self.pointed.as_ref().map(|it| &it.0) {
            self.pointed = subject.map(|it| (it, Instant::now()));
            // The last stays on show until the next is ready, so that the screen does not flash.
            self.live = self.live.take().filter(|_| self.pointed.is_some());
            self.is_outdated = true;
        }
    }

    pub fn is_busy(&self) -> bool {
        self.wanted.is_some() || self.pointed.is_some()
    }

    /// Makes one thumbnail, or the board that is pointed at. Call it once in a frame.
    pub fn work(&mut self, context: &Context, facts: &Facts) {
        let rested = self
            .pointed
            .as_ref()
            .filter(|it| self.is_outdated && it.1.elapsed().as_secs_f64() > REST_SECONDS);
        if let Some((subject, _)) = rested {
            let saver = open(subject, facts, facts.saver.panes().clone(), LARGEST_SCREENFUL);
            self.live = saver.map(|it| (it, Instant::now()));
            self.is_outdated = false;
        } else if let Some(subject) = self.wanted.take() {
            let picture = open(&subject, facts, THUMBNAIL.into(), CELLS).map(|mut saver| {
                let mut pixels = Vec::new();
                let size = THUMBNAIL.pixels;
                Raster::default()
                    .draw(&saver.frame(0), |row| pixels.extend_from_slice(row.as_flattened()));
                let image = ColorImage::from_rgba_premultiplied(
                    [size.width as usize, size.height as usize],
                    &pixels,
                );
                context.load_texture("thumbnail", image, TextureOptions::LINEAR)
            });
            self.thumbnails.insert(subject, picture);
        }
    }

    /// The board to draw in place of the user's, brought up to now.
    pub fn live(&mut self) -> Option<&mut Saver> {
        let (saver, run_at) = self.live.as_mut()?;
        saver.advance(std::mem::replace(run_at, Instant::now()).elapsed());
        Some(saver)
    }
}
