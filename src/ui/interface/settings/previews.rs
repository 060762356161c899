//! Previews of scenes, themes and rules: thumbnails, and a full-screen preview while the user points
//! at a tile. Each preview runs on a board of its own, which is never saved.

use egui::{
    Align2, ColorImage, Context, CornerRadius, Image, Rect, TextureHandle, TextureOptions, Ui,
};
use rustc_hash::FxHashMap;

use crate::app::saver::{Event, Saver};
use crate::app::settings::{Assignment, Key, Layer, Overrides, Preferences};
use crate::app::simulation::BoardSource;
use crate::base::geometry::Size;
use crate::render::camera::Screen;
use crate::render::panes::Panes;
use crate::render::raster::Raster;
use crate::store::clock::{self, Instant};
use crate::ui::interface::Facts;
use crate::ui::interface::style::SMALL;
use crate::ui::interface::widgets::{Pass, write};

/// The screen of a thumbnail. It has enough rows of cells for a clock that is made of them.
const THUMBNAIL: Screen = Screen { pixels: Size::new(384, 216), density: 0.6 };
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
    /// The user's colours that the thumbnails of scenes were made in.
    colours: Option<Layer>,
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
    let colours =
        if *key == Key::Theme { None } else { facts.saver.player().preferences.shared_colours() };
    let preferences =
        Preferences::new(colours.unwrap_or_default(), overrides, &*facts.folder.library());
    let mut saver = Saver::new(preferences.ok()?, panes, BoardSource::New { seed: 1 });
    saver.handle(Event::SystemLanguage(facts.saver.clock_language()));
    saver.set_time(clock::now());
    saver.skip(GENERATIONS.min((most_cells / saver.world().weight().max(1)) as u64).max(2), || {});
    Some(saver)
}

impl Previews {
    /// Draws a thumbnail, or words in its place until [`Self::work`] has made it.
    pub fn draw_thumbnail(&mut self, pass: &Pass, ui: &Ui, subject: Subject, area: Rect) {
        let words = match self.thumbnails.get(&subject) {
            Some(Some(picture)) => {
                let corners = CornerRadius { nw: 10, ne: 10, sw: 0, se: 0 };
                return Image::new(picture).corner_radius(corners).paint_at(ui, area);
            }
            Some(None) => "Its file has a mistake",
            None => {
                self.wanted.get_or_insert(subject);
                "…"
            }
        };
        write(ui, words, (Align2::CENTER_CENTER, area.center()), SMALL, pass.colours.muted);
    }

    pub fn point_at(&mut self, subject: Option<Subject>) {
        if subject.as_ref() != self.pointed.as_ref().map(|it| &it.0) {
            self.pointed = subject.map(|it| (it, Instant::now()));
        }
        if self.pointed.is_none() {
            self.full_screen = None;
        }
    }

    pub fn is_full_screen(&self) -> bool {
        self.full_screen.is_some()
    }

    pub fn is_busy(&self) -> bool {
        self.wanted.is_some() || self.pointed.is_some()
    }

    /// Makes the full-screen preview if it is due, or else one thumbnail. Call this once a frame.
    pub fn work(&mut self, context: &Context, facts: &Facts) {
        let colours = facts.saver.player().preferences.shared_colours();
        if colours != self.colours {
            self.colours = colours;
            self.thumbnails.clear();
        }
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
                saver.pose();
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
