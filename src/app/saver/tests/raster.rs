//! The raster's short cuts, against the shader's arithmetic done for every pixel.

use std::time::Duration;

use super::start;
use crate::base::geometry::{Point, Rect, Size};
use crate::render::frame::Frame;
use crate::render::raster::{BareSky, Order, Raster, Target};
use crate::render::theme::Sky;
use crate::render::theme::colour::{ease, mix, mix_each};

/// A sample of a grid, between its points.
fn linear<const N: usize>(place: [f32; 2], size: Size, at: impl Fn(usize) -> [f32; N]) -> [f32; N] {
    let [x, y] = [(place[0], size.width), (place[1], size.height)]
        .map(|(it, count)| it.clamp(0.0, count as f32 - 1.0));
    let at = |x: f32, y: f32| at(y as usize * size.width as usize + x as usize);
    let along = |y| mix_each(at(x.floor(), y), at(x.ceil(), y), x.fract());
    mix_each(along(y.floor()), along(y.ceil()), y.fract())
}

fn shaded(frame: &Frame, Point { x, y }: Point) -> [f32; 3] {
    let params = frame.params;
    let palette = frame.palette;
    let pixel = [x as f32 + 0.5, y as f32 + 0.5];
    let unit = |bytes: [u8; 4]| bytes.map(|it| f32::from(it) / 255.0);
    let place = [0, 1].map(|axis| params.corner[axis] + pixel[axis] / params.scale);
    let inside = place.map(|it| it - it.floor() - 0.5);
    let [unmixed, slope] = params.blending();
    let mixed = [0, 1]
        .map(|it| place[it].floor() + (inside[it] - inside[it].clamp(-unmixed, unmixed)) * slope);
    let plane = |plane: &[u8], place| linear(place, frame.dots, |it| [f32::from(plane[it])])[0];
    let light = ease(plane(frame.light, mixed) / 254.0);
    let warmth = plane(frame.warmth, mixed).min(params.warmest).round() as u8;
    let shade = frame.shade.map_or(0, |it| plane(it, place.map(f32::floor)) as u8);
    let cell = unit(palette.cell(warmth, shade));
    let trail = unit(palette.trail(warmth, shade));
    let on_bloom = [0, 1].map(|axis| frame.bloom_mapping.position(pixel[axis], axis) - 0.5);
    let bloom =
        linear(on_bloom, frame.bloom.size(), |it| unit(frame.bloom.texels()[it])).map(|it| it * it);
    let grid = Size::new(Sky::COLUMNS as u32, Sky::ROWS as u32);
    let on_sky = [(0, frame.screen.width, grid.width), (1, frame.screen.height, grid.height)]
        .map(|(axis, pixels, points)| pixel[axis] / pixels as f32 * (points - 1) as f32);
    let sky = linear(on_sky, grid, |it| palette.sky.colours[it]);

    let (flat, rim) = params.outline(palette.roundness);
    let [side, down] = inside.map(|it| (it.abs() - flat).max(0.0));
    let cover = |radius: f32| {
        ((radius - side.hypot(down)) * params.sharpness() + 0.5).clamp(params.solidity(), 1.0)
    };
    let in_trail = trail[3] * params.trail_opacity * cover(rim * 0.8);
    let in_cell = light.powf(1.5) * params.cell_opacity * cover(rim * (0.6 + 0.4 * light));
    [0, 1, 2].map(|it| {
        let colour =
            sky[it].powi(2) * (1.0 - in_trail * palette.staining) + trail[it].powi(2) * in_trail;
        let colour = mix(colour * (1.0 - bloom[3]) + bloom[it], cell[it].powi(2), in_cell);
        colour.sqrt().min(1.0) * params.brightness * 255.0
    })
}

const LOOKS: [&str; 7] = [
    "",
    "look = { theme = 'paper', material = 'dots', glow = 1 }",
    "look.theme = 'territories'",
    "look.theme = 'oled'",
    "look = { theme = 'embers', cell_size = 40 }",
    "look.cell_size = 2",
    "life.rule = 'starwars'\nlook.cell_size = 3",
];

#[test]
fn the_raster_draws_dots_as_the_shader_would() {
    for look in LOOKS {
        let mut saver = start(look, 333, 201);
        let mut pixels = Vec::new();
        saver.skip(200, || {});
        let frame = saver.frame(0);
        Raster::default().draw(&frame, |row| pixels.extend_from_slice(row));
        let error = |(at, pixel): (Point, &[u8; 4])| {
            let errors = shaded(&frame, at)
                .into_iter()
                .zip(pixel)
                .map(|(exact, &it)| (exact - f32::from(it)).abs());
            errors.fold(0.0, f32::max)
        };
        let errors: Vec<f32> = Rect::from(frame.screen).points().zip(&pixels).map(error).collect();
        let share_over =
            |limit| errors.iter().filter(|&&it| it > limit).count() as f64 / errors.len() as f64;
        assert!(share_over(2.0) < 0.01, "{look}: {} {}", share_over(2.0), share_over(8.0));
        assert!(share_over(8.0) == 0.0, "{look}: {} {}", share_over(2.0), share_over(8.0));
    }
}

#[test]
fn a_buffer_that_is_drawn_over_equals_a_new_one_and_changes_only_where_the_raster_says() {
    const STRIDE: usize = 1_100;
    let dimming = "look.dim_after_minutes = 0.01";
    for look in [
        "",
        "look.theme = 'paper'",
        dimming,
        "life.rule = '4555'",
        "look = { theme = 'neon', scanlines = 0.5 }",
        "look.theme = 'lagoon'",
    ] {
        let mut saver = start(look, 1_043, 131);
        let mut raster = Raster::default();
        let mut pixels = vec![[7; 4]; STRIDE * 131];
        let mut bare = BareSky::default();
        for round in 0..8 {
            saver.skip(300 * (round % 2), || {});
            saver.advance(Duration::from_millis(250));
            let frame = saver.frame(0);
            let before = pixels.clone();
            let mut target =
                Target { pixels: &mut pixels, stride: STRIDE, order: Order::Bgra, bare: &mut bare };
            let damage = raster.draw_into(&frame, &mut target).to_vec();
            for (at, (old, new)) in
                Rect::from(Size::new(STRIDE as u32, 131)).points().zip(before.iter().zip(&pixels))
            {
                assert!(old == new || damage.iter().any(|it| it.contains(at)), "{look}: {at:?}");
            }
            // Sky that is kept was rounded in other strips.
            let mut rows = pixels.chunks(STRIDE);
            raster.draw(&frame, |fresh| {
                for (&fresh, kept) in fresh.iter().zip(rows.next().unwrap()) {
                    assert!(
                        Order::Bgra
                            .arranged(fresh)
                            .iter()
                            .zip(kept)
                            .all(|(a, b)| a.abs_diff(*b) <= 1),
                        "{look}"
                    );
                }
            });
        }
    }
}

#[test]
fn an_empty_sky_is_drawn_once() {
    let config = "life.start = 'empty'\ngliders.enabled = false";
    let mut saver = start(config, 320, 200);
    let mut raster = Raster::default();
    saver.skip(1, || {});
    let mut pixels = vec![[0; 4]; 320 * 200];
    let mut bare = BareSky::default();
    let mut target =
        Target { pixels: &mut pixels, stride: 320, order: Order::Rgba, bare: &mut bare };
    assert!(!raster.draw_into(&saver.frame(0), &mut target).is_empty());
    saver.advance(Duration::from_millis(100));
    assert_eq!(raster.draw_into(&saver.frame(0), &mut target), []);
}
