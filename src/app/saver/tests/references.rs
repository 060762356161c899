//! Compares rendered pictures with stored ones, to catch a fault that both renderers share. After an
//! intended change, redraw them with `DUSKLIFE_UPDATE=1 cargo test references`, and inspect them.

use std::fs::File;
use std::io::BufReader;

use super::{Event, Saver, at, classic, screen};
use crate::app::simulation::BoardSource;
use crate::base::geometry::Size;
use crate::formats::pattern_file::PatternFile;
use crate::render::raster::Raster;
use crate::testing::preferences;

const SIZE: Size = Size::new(240, 160);
const SEED: u64 = 1;

/// Draws the RGB picture that `dusklife render` writes after skipping `generations`.
fn draw(config: &str, source: BoardSource, generations: u64) -> Vec<[u8; 3]> {
    let mut saver = Saver::new(preferences(config), screen(SIZE.width, SIZE.height), source);
    saver.handle(Event::FrameRate(saver.settings().fps));
    saver.set_time(at("12:00"));
    saver.skip(generations, || {});
    saver.pose();
    let mut pixels = Vec::new();
    Raster::default().draw(&saver.frame(0), |row| {
        pixels.extend(row.iter().map(|&[red, green, blue, _]| [red, green, blue]));
    });
    pixels
}

fn read(path: &str) -> Vec<[u8; 3]> {
    let file = BufReader::new(File::open(path).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    assert_eq!(reader.info().size(), (SIZE.width, SIZE.height), "{path}");
    assert_eq!(reader.info().color_type, png::ColorType::Rgb, "{path}");
    let mut pixels = vec![[0; 3]; SIZE.area()];
    reader.next_frame(pixels.as_flattened_mut()).unwrap();
    pixels
}

fn write(path: &str, pixels: &[[u8; 3]]) {
    let mut encoder = png::Encoder::new(File::create(path).unwrap(), SIZE.width, SIZE.height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
    let mut writer = encoder.write_header().unwrap();
    writer.write_image_data(pixels.as_flattened()).unwrap();
    writer.finish().unwrap();
}

/// The share of pixels in which some channel differs by more than `tolerance`.
fn difference(ours: &[[u8; 3]], theirs: &[[u8; 3]], tolerance: u8) -> f64 {
    assert_eq!(ours.len(), theirs.len());
    let differs = |(ours, theirs): &(&[u8; 3], &[u8; 3])| {
        (0..3).any(|it| ours[it].abs_diff(theirs[it]) > tolerance)
    };
    ours.iter().zip(theirs).filter(differs).count() as f64 / ours.len() as f64
}

#[test]
fn each_material_kind_of_world_and_view_looks_as_it_should() {
    let soup = || BoardSource::New { seed: SEED };
    let gun = PatternFile::read(classic("gosper-gun"), None).unwrap();
    for (name, config, source, generations) in [
        ("flat", "", soup(), 60),
        ("liquid", "look.theme = 'lagoon'", soup(), 200),
        ("contour", "look.theme = 'paper'", soup(), 200),
        ("tubes", "look.theme = 'neon'", soup(), 200),
        ("hexagons", "scenes.play = 'honeycomb'", soup(), 8),
        ("curtains", "look = { theme = 'aurora', scanlines = 0.5 }", soup(), 200),
        ("lenia", "scenes.play = 'abyss'", soup(), 60),
        ("horizon", "scenes.play = 'horizon'", soup(), 200),
        ("island", "scenes.play = 'island'", soup(), 100),
        ("depths", "scenes.play = 'depths'", soup(), 100),
        ("volume", "life.rule = 'planet'", soup(), 60),
        ("tower", "look.view = 'tower'", BoardSource::of(&gun, None, SEED).unwrap(), 150),
    ] {
        let pixels = draw(config, source, generations);
        let path = format!("{}/tests/pictures/{name}.png", env!("CARGO_MANIFEST_DIR"));
        if std::env::var_os("DUSKLIFE_UPDATE").is_some() {
            write(&path, &pixels);
        }
        // Systems round their sines and powers differently.
        let differing = difference(&pixels, &read(&path), 3);
        assert!(differing < 0.001, "{name}: {differing}");
    }
}
