//! The patterns, built-in and the user's own, with thumbnails, categories and search.

use std::cell::OnceCell;
use std::path::Path;

use egui::{Align, Context, Key, Modifiers, Rect, Ui, vec2};

use super::action::{Action, Naming, SystemRequest};
use super::gallery::{Caption, Gallery, Grid, draw_dots};
use super::style::GAP;
use super::widgets::{Pass, Place, write_centred};
use crate::app::editor::sketch;
use crate::automata::AnyRule;
use crate::base::geometry::Point;
use crate::base::names::{composed, key, loose_key};
use crate::base::text::words;
use crate::store::clock::Instant;
use crate::store::library::{self, Entry};

/// The most dots across a thumbnail.
const THUMBNAIL: i64 = 40;
/// How long a frame may spend on reading patterns.
const READING_SECONDS: f64 = 0.01;
/// In points: the three buttons that choose a [`Use`], with their gaps.
const USES_WIDTH: f32 = 286.0;
const YOURS: &str = "Yours";
/// Each with how the descriptions of its built-in patterns start.
const CATEGORIES: [(&str, &[&str]); 8] = [
    ("All", &[""]),
    (YOURS, &[]),
    ("Still lifes", &["Still life"]),
    ("Oscillators", &["Oscillator"]),
    ("Spaceships", &["Spaceship"]),
    ("Guns, puffers", &["Gun", "Puffer", "It covers", "A computer"]),
    ("Seeds", &["Methuselah", "Seed"]),
    ("Lenia", &["Lenia"]),
];

/// What choosing a pattern does.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Use {
    #[default]
    Stamp,
    Open,
    Manage,
}

#[derive(Default)]
struct Preview {
    dots: Vec<(Point, f32)>,
    description: String,
    /// Of its title, its description and its author.
    words: Vec<String>,
}

struct Tile {
    entry: Entry,
    /// The user's files are read a few in each frame.
    preview: OnceCell<Preview>,
}

impl Tile {
    fn read(&self) -> &Preview {
        self.preview.get_or_init(|| match self.entry.preview() {
            Ok(Some(file)) => {
                let title = file.caption().unwrap_or_default();
                let description = file.description();
                Preview {
                    dots: sketch(&file, THUMBNAIL),
                    words: words(&format!("{title} {description}")),
                    description,
                }
            }
            Ok(None) => {
                Preview { description: library::TOO_LARGE_TO_PREVIEW.into(), ..Preview::default() }
            }
            Err(error) => Preview { description: format!("{error:#}"), ..Preview::default() },
        })
    }

    fn known(&self) -> Option<&Preview> {
        if self.entry.is_built_in() { Some(self.read()) } else { self.preview.get() }
    }

    /// 0 for the very name, more for worse matches, and `None` for none.
    fn rank(&self, search: &str) -> Option<usize> {
        let name = &self.entry.name;
        let wanted = words(search);
        let own = words(name);
        let has_all = |more: &[String]| {
            let has = |word: &String| own.iter().chain(more).any(|it| it.starts_with(word));
            !wanted.is_empty() && wanted.iter().all(has)
        };
        [
            *name == composed(search.trim()),
            key(name) == key(search),
            has_all(&[]) || loose_key(name).contains(&loose_key(search)),
            self.known().is_some_and(|it| has_all(&it.words)),
        ]
        .iter()
        .position(|&it| it)
    }

    fn is_in(&self, category: usize) -> bool {
        let (name, starts) = CATEGORIES[category];
        match self.entry.is_built_in() {
            true => starts.iter().any(|it| self.read().description.starts_with(it)),
            false => category == 0 || name == YOURS,
        }
    }
}

#[derive(Default)]
pub struct Library {
    tiles: Vec<Tile>,
    search: String,
    category: usize,
    pub using: Use,
    gallery: Gallery,
}

impl Library {
    /// The user's own come first.
    pub fn new(folder: Option<&Path>, using: Use) -> Self {
        let tile = |entry| Tile { entry, preview: OnceCell::new() };
        let mut tiles: Vec<Tile> = library::patterns(folder).into_iter().map(tile).collect();
        tiles.sort_by_key(|tile| tile.entry.is_built_in());
        Self { tiles, using, ..Self::default() }
    }

    /// On a Lenia board, nothing else can be stamped.
    pub fn suited_to(self, rule: &AnyRule) -> Self {
        let category = CATEGORIES.iter().position(|it| it.0 == rule.kind()).unwrap_or(0);
        Self { category, ..self }
    }

    pub fn entry(&self, index: usize) -> Option<&Entry> {
        self.tiles.get(index).map(|tile| &tile.entry)
    }

    /// Indices, the best first.
    fn matches(&self) -> Vec<usize> {
        let is_offered = |tile: &Tile| match self.using {
            Use::Manage => !tile.entry.is_built_in(),
            _ => !self.search.is_empty() || tile.is_in(self.category),
        };
        let tiles = self.tiles.iter().zip(0..).filter(|it| is_offered(it.0));
        let mut ranked: Vec<(usize, usize)> =
            tiles.filter_map(|(tile, index)| Some((tile.rank(&self.search)?, index))).collect();
        ranked.sort_unstable();
        ranked.into_iter().map(|(_, index)| index).collect()
    }

    pub fn show(&mut self, pass: &mut Pass, context: &Context, room: Rect) {
        let place = Place { room, size: vec2(900.0, 680.0), across: Align::Center };
        pass.panel(context, "Patterns", place, |pass, ui, height| {
            // On a phone held sideways, another row of buttons would leave no room for patterns.
            let is_low = height < 300.0 && ui.available_width() > 2.0 * USES_WIDTH;
            let takes_first = self.show_search(pass, ui, is_low);
            let matches = self.matches();
            let started = Instant::now();
            let has_time = || started.elapsed().as_secs_f64() < READING_SECONDS;
            let footer = match (
                self.gallery.pointed.and_then(|it| self.tiles[*matches.get(it)?].known()),
                matches.len(),
            ) {
                (Some(preview), _) => preview.description.clone(),
                (_, 0) if self.using == Use::Manage && self.search.is_empty() => {
                    "You have saved no pattern yet.".to_owned()
                }
                (_, 0) => "Nothing matches.".to_owned(),
                (_, count) => format!("{count} of {}.", self.tiles.len()),
            };
            pass.scroll(ui, height - pass.target - GAP, &footer, |pass, ui| {
                let tiles = &self.tiles;
                let caption = |index: usize| Caption {
                    name: tiles[matches[index]].entry.name.clone(),
                    ..Caption::default()
                };
                if !is_low {
                    ui.horizontal_wrapped(|ui| show_uses(pass, ui, &mut self.using));
                }
                if self.using != Use::Manage {
                    ui.horizontal_wrapped(|ui| show_categories(pass, ui, &mut self.category));
                }
                let grid = Grid {
                    name: "patterns",
                    count: matches.len(),
                    width: 104.0,
                    aspect: 0.62,
                    lines: 2,
                };
                let chosen = self.gallery.show(pass, ui, grid, caption, |pass, ui, index, area| {
                    let tile = &tiles[matches[index]];
                    match if has_time() { Some(tile.read()) } else { tile.known() } {
                        Some(Preview { dots, .. }) if dots.is_empty() => {
                            _ = write_centred(
                                ui,
                                "?",
                                area.center(),
                                area.width(),
                                1,
                                pass.colours.muted,
                            )
                        }
                        Some(preview) => {
                            draw_dots(ui, area, pass.colours.accent, preview.dots.iter().copied())
                        }
                        None => {}
                    }
                });
                let chosen =
                    chosen.or(takes_first.then_some(0)).and_then(|it| matches.get(it).copied());
                pass.actions.extend(chosen.map(|index| {
                    match (self.using, tiles[index].entry.path()) {
                        (Use::Manage, Some(path)) => {
                            Action::AskName(Naming::Rename(path.to_owned()))
                        }
                        _ => Action::Choose(index),
                    }
                }));
            });
            self.tiles.iter().take_while(|_| has_time()).for_each(|tile| _ = tile.read());
        });
    }

    /// Returns whether Enter has been pressed in it.
    fn show_search(&mut self, pass: &mut Pass, ui: &mut Ui, with_uses: bool) -> bool {
        ui.horizontal(|ui| {
            let width = ui.available_width() - 112.0 - if with_uses { USES_WIDTH } else { 0.0 };
            let search = pass.field(ui, "Search", &mut self.search, "Search", width);
            pass.offer_focus(ui, &search);
            if with_uses {
                show_uses(pass, ui, &mut self.using);
            }
            pass.action_button(ui, "Open a file", Action::System(SystemRequest::PickFile));
            if search.changed() {
                self.gallery.cursor = 0;
            }
            if search.lost_focus()
                && ui.input_mut(|it| it.consume_key(Modifiers::NONE, Key::ArrowDown))
            {
                ui.memory_mut(|memory| memory.request_focus(Gallery::id("patterns")));
            }
            search.lost_focus() && ui.input_mut(|it| it.consume_key(Modifiers::NONE, Key::Enter))
        })
        .inner
    }
}

fn show_uses(pass: &mut Pass, ui: &mut Ui, using: &mut Use) {
    for (label, choice) in
        [("Stamp", Use::Stamp), ("Open", Use::Open), ("Rename or delete", Use::Manage)]
    {
        if pass.button(ui, label, *using == choice).clicked() {
            *using = choice;
        }
    }
}

fn show_categories(pass: &mut Pass, ui: &mut Ui, category: &mut usize) {
    for (index, (name, _)) in CATEGORIES.iter().enumerate() {
        if pass.button(ui, name, *category == index).clicked() {
            *category = index;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn search_matches_words_of_names_titles_descriptions_and_authors() {
        let mut library = Library::new(None, Use::Stamp);
        for (search, first) in [
            ("Gosper glider gun", "gosper-gun"),
            ("gun gosp", "gosper-gun"),
            ("glider", "glider"),
            ("lightweight", "lwss"),
            ("corderman", "noahs-ark"),
            ("rpentomino", "r-pentomino"),
            ("unicaudatus", "orbium"),
        ] {
            library.search = search.into();
            assert_eq!(library.tiles[library.matches()[0]].entry.name, first, "{search}");
        }
    }

    #[test]
    fn every_built_in_pattern_is_in_one_category() {
        for tile in &Library::new(None, Use::Stamp).tiles {
            assert_eq!(
                (1..CATEGORIES.len()).filter(|&it| tile.is_in(it)).count(),
                1,
                "{}",
                tile.entry.name
            );
        }
    }
}
