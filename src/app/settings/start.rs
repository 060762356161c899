//! The `start` setting.

use super::values::either;
use super::{Library, Settings};
use crate::base::text::{folded, nearest};
use crate::world::check_start;
use crate::world::policy::Start;

pub const STARTS: [(&str, Start); 6] = [
    ("auto", Start::Auto),
    ("soup", Start::Soup),
    ("sparks", Start::Sparks),
    ("seed", Start::Seed),
    ("kaleidoscope", Start::Kaleidoscope),
    ("empty", Start::Empty),
];

pub fn read(word: &str, library: &dyn Library) -> Result<Start, String> {
    let names = STARTS.each_ref().map(|it| it.0);
    if let Some(index) = names.iter().position(|&name| name == folded(word)) {
        return Ok(STARTS[index].1.clone());
    }
    library.pattern(word).map(|file| Start::Pattern(file.into())).map_err(|cause| {
        match nearest(word, names) {
            Some(near) if !word.contains(['.', '/', '\\']) => format!("did you mean \"{near}\"?"),
            _ => format!("{cause}\nA start is a pattern, or {}", either(&names)),
        }
    })
}

/// Checks that a start pattern fits the board whole.
pub fn check(settings: &Settings) -> Result<(), String> {
    let Start::Pattern(file) = &settings.start else { return Ok(()) };
    check_start(file, &settings.rule, settings.topology, settings.volume_size)
}
