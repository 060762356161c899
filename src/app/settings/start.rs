//! The `start` setting.

use super::keys::either;
use super::{Library, Settings};
use crate::automata::AnyRule;
use crate::base::geometry::{Rect, Size, Topology};
use crate::base::limits;
use crate::base::text::{folded, nearest};
use crate::formats::pattern_file::PatternFile;
use crate::world::policy::Start;

const STARTS: [(&str, Start); 6] = [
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

/// Checks that a pattern fits the board whole, under its own rule if the board `takes_its_rule`.
pub fn fit(settings: &mut Settings, takes_its_rule: bool) -> Result<(), String> {
    let Start::Pattern(file) = &settings.policy.start else { return Ok(()) };
    if takes_its_rule {
        settings.rule = file.rule().shown()?;
    }
    file.check_kind(&settings.rule)?;
    match (&**file, &settings.rule) {
        (PatternFile::Flat(pattern), AnyRule::Flat(rule)) => {
            match (rule.grid(), pattern.bounds.size()) {
                (Some(grid), size) if !Rect::from(grid.size).encloses(size.into()) => Err(format!(
                    "the pattern is {size}, which does not fit on a {} board",
                    grid.size
                )),
                _ if pattern.runs.is_empty() => {
                    Err("the pattern has no cells; use \"empty\"".to_owned())
                }
                (None, _) if settings.topology == Topology::Infinite => {
                    pattern.check_spread(Default::default(), rule.states().ilog2() as usize + 1, 1)
                }
                (_, size) => limits::board(size).map(drop),
            }
        }
        (PatternFile::Volume(volume, _), AnyRule::Volume(_)) => match volume.bounds() {
            Some((low, high))
                if (0..3).any(|axis| high[axis] - low[axis] >= settings.volume_size as i32) =>
            {
                Err(format!("the pattern is larger than volume_size = {}", settings.volume_size))
            }
            _ => Ok(()),
        },
        (PatternFile::Lenia(lenia), AnyRule::Lenia(rule)) => {
            limits::shown_lenia_board(lenia.pattern.bounds.size().covering(Size::new(1, 1)))?;
            let size = lenia.creature(rule.radius).size();
            match rule.grid {
                Some(grid) if grid.size.covering(size) != grid.size => Err(format!(
                    "the pattern is {size}, which does not fit on a {} board",
                    grid.size
                )),
                _ => Ok(()),
            }
        }
        _ => Ok(()),
    }
}
