//! Properties of each reader that hold for any input. `tests/fuzz` looks for bytes that break them.

use std::path::{Path, PathBuf};

use crate::app::settings::default_theme;
use crate::automata::AnyRule;
use crate::automata::engine::Cells;
use crate::base::geometry::Topology;
use crate::base::text::decode;
use crate::formats::pattern::{Pattern, Placement, rle};
use crate::formats::pattern_file::PatternFile;
use crate::render::theme::{Moment, Palette, Shading, Style};
use crate::store::boards::format;
use crate::store::colours;

/// A pattern is refused at one of its lines, or comes back the same from the RLE that we write.
pub fn pattern(bytes: &[u8]) {
    let text = decode(bytes);
    if Pattern::is_larger(&text, 20_000) {
        return;
    }
    let file = match PatternFile::read(&text, None) {
        Ok(file) => file,
        Err(mistake) => return assert!((1..=text.lines().count().max(1)).contains(&mistake.line)),
    };
    let PatternFile::Flat(pattern) = file else { return };
    let is_small = pattern.header.rule.grid().is_some_and(|it| it.size.area() < 100_000);
    let placement = Placement { topology: (!is_small).then_some(Topology::Infinite), size: None };
    let Some(cells) = pattern.place(placement).ok().filter(|it| rle::check_reach(it).is_ok())
    else {
        return;
    };
    let written = rle::write(&cells);
    let again = Pattern::read(&written).unwrap().place(Placement::default()).unwrap();
    assert_eq!((rle::write(&again), again.population()), (written, cells.population()));
}

/// A rule's own spelling gives the same rule, alone and in a pattern's header.
pub fn rule(bytes: &[u8]) {
    let Ok(rule) = decode(bytes).parse::<AnyRule>() else { return };
    assert_eq!(rule.to_string().parse().as_ref(), Ok(&rule));
    if !rule.is_3d() {
        let file = PatternFile::read(&format!("x = 1, y = 1, rule = {rule}\no!"), None);
        assert_eq!(file.map(|it| it.rule()), Ok(rule));
    }
}

/// Any palette that is read can be painted with. Every file that it names has the same bytes.
pub fn palette(bytes: &[u8]) {
    struct OneFile<'a>(&'a [u8]);
    impl colours::Files for OneFile<'_> {
        fn read(&self, _: &Path) -> std::io::Result<Vec<u8>> {
            Ok(self.0.into())
        }

        fn matching(&self, _: &Path) -> Vec<PathBuf> {
            Vec::new()
        }
    }
    let Ok(scheme) = colours::read("colours".as_ref(), &OneFile(bytes)) else { return };
    let style = Style { scheme: Some(scheme), ..Style::default() };
    let theme = default_theme().clone().restyled(style);
    Palette::new(&theme, Shading::Plain, Moment::default());
}

/// Any session that is read can be saved, and is then read with a sound checksum.
pub fn session(bytes: &[u8]) {
    let Ok(stored) = format::read(&decode(bytes)) else { return };
    let text = format::encode(&stored.saved, None).unwrap().pieces.concat();
    let again = format::read(&decode(text.as_bytes())).unwrap();
    let population = |it: &format::Stored| it.saved.world.content().population();
    assert!(!again.is_garbled);
    assert!(population(&again) == population(&stored));
}
