//! Previews of scenes, themes and rules: thumbnails, and a full-screen preview while the user points
//! at a tile. Each preview runs on a board of its own, which is never saved.

use egui::{ColorImage, Context, TextureHandle, TextureOptions};
use rustc_hash::FxHashMap;

use crate::app::saver::Saver;
use crate::app::settings::{Assignment, Key, Layer, Overrides, Preferences};
use crate::app::simulation::BoardSource;
use crate::base::geometry::Size;
use crate::render::camera::Screen;
use crate::render::panes::Panes;
use crate::render::raster::Raster;
use crate::store::clock::Instant;
use crate::ui::interface::Facts;

const THUMBNAIL: Screen = Screen { pixels: Size::new(320, 180), density: 0.75 };
/// The number of generations that a preview runs before it is shown, if its budget allows.
const GENERATIONS: u64 = 160;
/// The limits on the work for those generations, in cell updates.
const THUMBNAIL_BUDGET: usize = 400_000_000;
const FULL_SCREEN_BUDGET: usize = 60_000_000;
/// How long the user must point at a tile before its preview fills the screen.
const REST_SECONDS: f64 = 0.6;

/// A setting, and the value to preview for it.
pub type Subject = (Key, String);

struct FullScreen {
    subject: Subject,
    /// The running preview, or `None` if the subject cannot be loaded.
    saver: Option<Saver>,
    advanced_at: Instant,
}

#[derive(Default)]
pub struct Previews {
    /// The finished thumbnails, with `None` for a subject that cannot be loaded.
    thumbnails: FxHashMap<Subject, Option<TextureHandle>>,
    /// The next thumbnail to make.
    wanted: Option<Subject>,
    /// The tile that the user is pointing at, and since when.
    pointed: Option<(Subject, Instant)>,
    /// The full-screen preview. It stays until the next is ready, so the screen does not flash.
    full_screen: Option<FullScreen>,
}

fn open((key, value): &Subject, facts: &Facts, panes: Panes, most_cells: usize) -> Option<Saver> {
    let flag = Assignment::named(key.name, *key, &[value]);
    let reduced_motion = facts.saver.player().own.setup.settings().reduced_motion;
    let overrides = Overrides { assignments: vec![flag], reduced_motion, ..Overrides::default() };
    let preferences = Preferences::new(Layer::default(), overrides, &*facts.folder.library());
    let mut saver = Saver::new(preferences.ok()?, panes, BoardSource::New { seed: 1 });
    saver.set_time(crate::store::clock::now());
    saver.skip(GENERATIONS.min((most_cells / saver.world().weight().max(1)) as u64).max(2), || {});
    Some(saver)
}

impl Previews {
    /// Returns `None` until [`Self::work`] has made the thumbnail.
    pub fn thumbnail(&mut self, subject: &Subject) -> Option<&TextureHandle> {
        if !self.thumbnails.contains_key(subject) {
            self.wanted.get_or_insert_with(|| subject.clone());
        }
        self.thumbnails.get(subject)?.as_ref()
    }

    pub fn point_at(&mut self, subject: Option<Subject>) {
        if subject.as_ref() != self.pointed.as_ref().map(|it| &it.0) {
            self.pointed = subject.map(|it| (it, Instant::now()));
        }
        if self.pointed.is_none() {
            self.full_screen = None;
        }
    }

    pub fn is_busy(&self) -> bool {
        self.wanted.is_some() || self.pointed.is_some()
    }

    /// Makes the full-screen preview if it is due, or else one thumbnail. Call this once a frame.
    pub fn work(&mut self, context: &Context, facts: &Facts) {
        if let Some((subject, since)) = &self.pointed
            && since.elapsed().as_secs_f64() > REST_SECONDS
            && self.full_screen.as_ref().is_none_or(|it| it.subject != *subject)
        {
            let saver = open(subject, facts, facts.saver.panes().clone(), FULL_SCREEN_BUDGET);
            self.full_screen =
                Some(FullScreen { subject: subject.clone(), saver, advanced_at: Instant::now() });
        } else if let Some(subject) = self.wanted.take() {
            let saver = open(&subject, facts, THUMBNAIL.into(), THUMBNAIL_BUDGET);
            let picture = saver.map(|mut saver| {
                let mut pixels = Vec::new();
                Raster::default()
                    .draw(&saver.frame(0), |row| pixels.extend_from_slice(row.as_flattened()));
                let size = [THUMBNAIL.pixels.width as usize, THUMBNAIL.pixels.height as usize];
                let image = ColorImage::from_rgba_premultiplied(size, &pixels);
                context.load_texture("thumbnail", image, TextureOptions::LINEAR)
            });
            self.thumbnails.insert(subject, picture);
        }
    }

    /// The board to draw instead of the user's, advanced to the present.
    pub fn full_screen(&mut self) -> Option<&mut Saver> {
        let FullScreen { saver, advanced_at, .. } = self.full_screen.as_mut()?;
        let saver = saver.as_mut()?;
        saver.advance(std::mem::replace(advanced_at, Instant::now()).elapsed());
        Some(saver)
    }
}
