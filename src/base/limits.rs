//! Size limits, and checks against them. `docs/limits.md` lists them for users. The *display* is
//! the running screensaver, a *volume* is a 3D board, and a *census* identifies a board's objects.

use std::fmt::Display;

use crate::base::extent::Extent;
use crate::base::geometry::Size;

/// The longest side of a finite board, in cells.
pub const BOARD_SIDE: u32 = 65_536;
/// The most cells on a finite board, or in a matrix or plaintext that we write.
pub const BOARD_CELLS: usize = 1 << 28;
/// A volume's limits in cells: one side, the total, and the total on the display or in `simulate`.
pub const VOLUME_SIDE: u32 = 1_024;
pub const VOLUME_CELLS: usize = 1 << 27;
pub const SHOWN_VOLUME_CELLS: usize = 1 << 21;
/// The same three limits for a Lenia board.
pub const LENIA_SIDE: u32 = 8_192;
pub const LENIA_CELLS: usize = 1 << 24;
pub const SHOWN_LENIA_CELLS: usize = 1 << 21;
/// The largest kernel radius (`R`) of a Lenia rule, and the most rings in its kernel (`b`).
pub const LENIA_RADIUS: u32 = 64;
pub const LENIA_RINGS: usize = 8;
/// The longest side of a window or a rendered picture, in pixels.
pub const PICTURE_SIDE: u32 = 16_000;
/// The most 64x64 tiles on the infinite plane. A tile takes 1.1 kB under a two-state rule.
pub const TILES: usize = 500_000;
/// The most nodes in HashLife's quadtree. A node takes about 36 bytes.
pub const NODES: usize = 1 << 24;
/// The largest distance of a cell from the centre of that quadtree, and so of a macrocell file.
pub const TREE_REACH: i64 = 1 << 60;
/// The largest pattern file, once unzipped.
pub const PATTERN_BYTES: usize = 64 << 20;
/// The most cells in a pattern, which also limits the length of one run in RLE.
pub const POPULATION: u64 = 40_000_000;
/// The largest pattern, in bytes and in cells, that gets a picture and a description in a list.
pub const PREVIEW_BYTES: usize = 256 << 10;
pub const PREVIEW_CELLS: u64 = 200_000;
/// The most cells in a pattern that the editor stamps on to the current board.
pub const STAMP_CELLS: u64 = 1_000_000;
/// The largest absolute x or y of a pattern's cell.
pub const COORDINATE: i64 = 1_000_000_000_000_000;
/// The largest absolute x or y in a saved board. It is larger, since ships keep travelling.
pub const SAVED_COORDINATE: i64 = 100 * COORDINATE;
/// The highest generation number. It fits TOML's signed 64-bit integers with room to spare.
pub const GENERATION: u64 = 1_000_000_000_000_000_000;
/// The most scenes that the display cycles through.
pub const SCENES: usize = 1_000;
/// The most scenes that one scene extends, directly or through others.
pub const EXTENDED_SCENES: usize = 8;
/// The most old boards that are kept at each level of importance, not counting pinned ones.
pub const KEPT_BOARDS: usize = 50;
/// The most characters in the clock's format and in its text, and the most lines.
pub const CLOCK_CHARACTERS: usize = 120;
pub const CLOCK_LINES: usize = 4;
/// The longest period that a census detects, and the most tiles of the plane that it examines.
pub const CENSUS_PERIOD: u32 = 256;
pub const CENSUS_TILES: usize = 100_000;
/// The largest cluster of objects that can be identified, in cells summed over its period. The
/// first limit is for the `census` command, and the second for the display.
pub const CENSUS_CELLS: usize = 2_000_000;
pub const DISPLAY_CENSUS_CELLS: usize = 6_000;
/// The largest board, in cells, on which the display identifies objects.
pub const DISPLAY_CENSUS_BOARD: usize = 1 << 24;
/// Limits on the file of species seen: its entries, the length of a species' code, and its size.
pub const SPECIES: usize = 2_000;
pub const SPECIES_CHARACTERS: usize = 200;
pub const SIGHTINGS_BYTES: usize = 2 << 20;
/// The most frames that one command renders.
pub const FRAMES: u32 = 1_000_000;
/// The largest config or theme file.
pub const SETTINGS_BYTES: usize = 1 << 20;
/// The deepest that a terminal's config may import other files, and the most files that it may name.
pub const IMPORT_DEPTH: usize = 8;
pub const IMPORTS: usize = 256;

/// Checks each side against `longest` and their product against `most`. `noun` and `size` are only
/// for the error message.
fn check_sides(
    noun: &str,
    size: impl Display,
    sides: &[u32],
    longest: u32,
    most: usize,
) -> Result<(), String> {
    let fits = sides.iter().all(|side| (1..=longest).contains(side));
    if fits && sides.iter().map(|&side| u64::from(side)).product::<u64>() <= most as u64 {
        return Ok(());
    }
    Err(format!(
        "{noun} cannot be {size}: it has 1 to {longest} cells a side, and at most {most} in all"
    ))
}

pub fn board(size: Size) -> Result<Size, String> {
    check_sides("a board", size, &[size.width, size.height], BOARD_SIDE, BOARD_CELLS)?;
    Ok(size)
}

/// Checks that dusklife could read back a pattern with this population and file size.
pub fn pattern(population: u64, bytes: usize) -> Result<(), String> {
    if population <= POPULATION && bytes <= PATTERN_BYTES {
        return Ok(());
    }
    Err(format!(
        "dusklife cannot open a pattern of over {POPULATION} cells or {} MB, and this has \
         {population} cells in {} MB",
        PATTERN_BYTES >> 20,
        bytes.div_ceil(1 << 20)
    ))
}

/// Checks the size of a window or a picture.
pub fn picture(size: Size) -> Result<Size, String> {
    if size.width.max(size.height) <= PICTURE_SIDE {
        return Ok(size);
    }
    Err(format!("{size} is too large: a side has at most {PICTURE_SIDE} pixels"))
}

pub fn lenia_board(size: Size) -> Result<Size, String> {
    check_sides("a Lenia board", size, &[size.width, size.height], LENIA_SIDE, LENIA_CELLS)?;
    Ok(size)
}

/// Checks the size of a Lenia board for the display or `simulate`.
pub fn shown_lenia_board(size: Size) -> Result<Size, String> {
    if lenia_board(size)?.area() <= SHOWN_LENIA_CELLS {
        return Ok(size);
    }
    Err(format!(
        "{size} is too large: only `step` runs a Lenia board of over {SHOWN_LENIA_CELLS} cells"
    ))
}

pub fn volume(extent: Extent) -> Result<Extent, String> {
    check_sides("a volume", extent, &extent.0, VOLUME_SIDE, VOLUME_CELLS)?;
    Ok(extent)
}

/// Checks the size of a volume for the display or `simulate`.
pub fn shown_volume(extent: Extent) -> Result<Extent, String> {
    if volume(extent)?.cells() <= SHOWN_VOLUME_CELLS {
        return Ok(extent);
    }
    Err(format!(
        "{extent} is too large: only `step` runs a volume of over {SHOWN_VOLUME_CELLS} cells"
    ))
}
