//! Golly's RLE3: RLE with `/` between layers, under a line that begins with `3D`.
//!
//! Golly's grids are toroidal cubes. For any other grid we add the keywords `extent` and `edges`,
//! which Golly ignores.

use crate::automata::volume::{Volume, VolumeRule};
use crate::base::extent::{Extent, Place, difference, sum};
use crate::base::geometry::Edges;
use crate::base::limits;
use crate::base::text::{Mistake, NOT_UTF8, is_garbled, quoted};
use crate::formats::pattern::Statement;
use crate::formats::pattern::find::is_rle3_signature;
use crate::formats::pattern::rle::{self, Symbol};

/// The side of the cube, in cells, for a file that gives no size. It is Golly's default.
const USUAL_SIDE: u32 = 100;

/// A text's lines without its comments, numbered from 1.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..)
        .zip(text.lines().map(str::trim))
        .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
}

/// Whether the cells lack their closing `!`.
pub(super) fn is_cut_short(text: &str) -> bool {
    !lines(text).any(|(_, line)| line.contains('!'))
}

/// The rule in the header.
pub(super) fn stated_rule(text: &str) -> Option<Statement> {
    lines(text).take_while(|it| is_header(it.1)).find_map(|(line, header)| {
        let (_, rule) = pairs(header).into_iter().find(|it| it.0 == "rule")?;
        Some(Statement { line, rule })
    })
}

pub(super) fn parse_rule(text: &str) -> Result<VolumeRule, String> {
    // A rule's name is matched without its punctuation, which would hide the invalid bytes.
    if is_garbled(text) { Err(NOT_UTF8.into()) } else { VolumeRule::parse(text) }
}

fn is_header(line: &str) -> bool {
    is_rle3_signature(line) || line.contains('=') && !line.contains('!')
}

/// The `keyword=value` pairs of a line, however they are spaced.
fn pairs(line: &str) -> Vec<(String, String)> {
    let tight = line.split('=').map(str::trim).collect::<Vec<_>>().join("=");
    let pairs = tight.split_whitespace().filter_map(|word| word.split_once('='));
    pairs.map(|(key, value)| (key.to_lowercase(), value.trim_end_matches(',').to_owned())).collect()
}

struct Header {
    extent: Option<Extent>,
    edges: Edges,
    rule: VolumeRule,
    corner: Place,
    generation: u64,
}

impl Header {
    fn read(&mut self, line: &str, overruled: bool) -> Result<(), String> {
        for (key, value) in pairs(line) {
            let wrong = || format!("{key} cannot be {}", quoted(&value));
            let three = || {
                let numbers: Option<Vec<u16>> =
                    value.split(',').map(|it| it.parse::<u16>().ok()).collect();
                numbers.and_then(|it| <[u16; 3]>::try_from(it).ok()).ok_or_else(wrong)
            };
            match key.as_str() {
                "version" if value != "1" => {
                    return Err(format!("there is no RLE3 version {}", quoted(&value)));
                }
                "size" => {
                    self.extent =
                        self.extent.or(Some(Extent([value.parse().map_err(|_| wrong())?; 3])))
                }
                "extent" => self.extent = Some(Extent(three()?.map(u32::from))),
                "pos" => self.corner = three()?.map(i32::from),
                "edges" if value.eq_ignore_ascii_case("dead") => self.edges = Edges::Dead,
                "edges" if !value.eq_ignore_ascii_case("wrap") => return Err(wrong()),
                "gen" => {
                    let generation = value.parse().ok().filter(|&it| it <= limits::GENERATION);
                    self.generation = generation.ok_or_else(wrong)?;
                }
                "rule" if !overruled => self.rule = parse_rule(&value)?,
                _ => {}
            }
        }
        Ok(())
    }
}

/// Reads an RLE3 file. `rule` overrides the file's rule.
pub fn read(text: &str, rule: Option<VolumeRule>) -> Result<Volume, Mistake> {
    let mut lines = lines(text).skip_while(|(_, line)| !is_rle3_signature(line)).peekable();
    let mut header = Header {
        extent: None,
        edges: Edges::Wrap,
        rule: rule.unwrap_or(VolumeRule::BAYS_5766),
        corner: [0; 3],
        generation: 0,
    };
    let first = lines.peek().ok_or_else(|| Mistake::new(1, "RLE3 begins with 3D"))?.0;
    while let Some((number, line)) = lines.next_if(|it| is_header(it.1)) {
        header.read(line, rule.is_some()).map_err(|message| Mistake::new(number, message))?;
    }
    let extent = limits::volume(header.extent.unwrap_or(Extent([USUAL_SIDE; 3])));
    let extent = extent.map_err(|message| Mistake::new(first, message))?;
    let mut volume = Volume::new(extent, header.edges, header.rule);
    volume.generation = header.generation;
    let mut at: Place = [0; 3];
    let mut count: Option<i32> = None;
    let mut last = first;
    for (number, line) in lines {
        last = number;
        let wrong = |message| Err(Mistake::new(number, message));
        for symbol in line.chars().filter(|it| !it.is_whitespace()) {
            // Cap the numbers against overflow. The cap is outside any volume.
            let far = |number: i32| number.min(1 << 20);
            if let Some(digit) = symbol.to_digit(10) {
                count = Some(far(count.unwrap_or(0) * 10 + digit as i32));
                continue;
            }
            let count = count.take().unwrap_or(1).max(1);
            let [x, y, z] = at;
            at = match symbol.to_ascii_lowercase() {
                'b' | '.' => [x + count, y, z],
                'o' => {
                    for cell in (x..x + count).map(|x| sum([x, y, z], header.corner)) {
                        if !extent.contains(cell) {
                            return wrong(format!("the cells reach outside the {extent} grid"));
                        }
                        volume.set(cell, true);
                    }
                    [x + count, y, z]
                }
                '$' => [0, y + count, z],
                '/' => [0, 0, z + count],
                '!' => return Ok(volume),
                _ => {
                    let line = quoted(line);
                    return wrong(format!(
                        "{line} is not RLE3, which has counts, b, o, $ and /, and ends with !"
                    ));
                }
            }
            .map(far);
        }
    }
    if count.is_some() {
        Err(Mistake::new(last, "the pattern stops in the middle of a run; is it cut short?"))
    } else {
        Ok(volume)
    }
}

pub fn write(volume: &Volume) -> String {
    let extent = volume.extent();
    let (low, high) = volume.bounds().unwrap_or(([0; 3], [-1; 3]));
    let joined = |numbers: Place| numbers.map(|it| it.to_string()).join(",");
    let mut text = format!("3D version=1 size={} pos={}", extent.longest(), joined(low));
    if volume.generation > 0 {
        text += &format!(" gen={}", volume.generation);
    }
    if extent.0 != [extent.longest(); 3] {
        text += &format!(" extent={}", joined(extent.0.map(|side| side as i32)));
    }
    if volume.edges == Edges::Dead {
        text += " edges=dead";
    }
    let [width, height, depth] = difference(high, low).map(|span| span + 1);
    text += &format!("\nx={width} y={height} z={depth} rule={}\n", volume.rule);

    let mut cells: Vec<Place> = volume.cells().map(|cell| difference(cell, low)).collect();
    cells.sort_unstable_by_key(|&[x, y, z]| (z, y, x));
    let mut at = [0; 3];
    let mut encoder = rle::Encoder::new(text, true);
    for run in cells.chunk_by(|&left, &right| sum(left, [1, 0, 0]) == right) {
        for (axis, symbol) in [(2, Symbol::LayerEnd), (1, Symbol::RowEnd), (0, Symbol::State(0))] {
            if run[0][axis] > at[axis] {
                encoder.push(symbol, (run[0][axis] - at[axis]).into());
                at[..axis].fill(0);
            }
        }
        encoder.push(Symbol::State(1), run.len() as i64);
        at = sum(run[0], [run.len() as i32, 0, 0]);
    }
    encoder.finish()
}
