//! Draws the cells of a 3D picture as lit balls. `assets/shaders/ball.frag` is the GPU version.

use super::Order;
use crate::render::frame::{Ball, to_byte};
use crate::render::theme::colour::mix;

/// The direction towards the light. Its length is a little over 1, which widens the highlight.
const LAMP: [f32; 3] = [-0.46, -0.6, 0.76];
/// Balls are sorted into bands of this many rows, and painted this many pixels at a time.
const BAND: usize = 4;
const LANES: usize = 8;

#[derive(Default)]
pub struct Bands(Vec<Vec<u32>>);

impl Bands {
    pub fn sort(&mut self, balls: &[Ball], height: usize) {
        self.0.resize_with(height.div_ceil(BAND), Vec::new);
        for band in &mut self.0 {
            band.clear();
        }
        for (index, ball) in (0..).zip(balls) {
            let [first, last] = [-1.0, 1.0]
                .map(|side| (ball.centre[1] + side * (ball.radius + 0.5)) as usize / BAND);
            for band in self.0.iter_mut().take(last + 1).skip(first) {
                band.push(index);
            }
        }
    }

    #[inline(always)]
    pub fn paint(&self, balls: &[Ball], y: usize, row: &mut [[u8; 4]], order: Order) {
        for mut ball in self.0[y / BAND].iter().map(|&index| balls[index as usize]) {
            let down = y as f32 + 0.5 - ball.centre[1];
            let half = ((ball.radius + 0.5).powi(2) - down * down).sqrt();
            if half.is_nan() {
                continue;
            }
            ball.lit = order.arranged(ball.lit);
            ball.shadow = order.arranged(ball.shadow);
            let mut x = (ball.centre[0] - half) as usize;
            let end = ((ball.centre[0] + half) as usize).min(row.len() - 1);
            while x <= end {
                let first = x as f32 + 0.5 - ball.centre[0];
                let rest = &mut row[x..];
                if let Some(pixels) = rest.first_chunk_mut() {
                    shade(ball, first, down, pixels);
                } else {
                    let mut pixels = [[0; 4]; LANES];
                    pixels[..rest.len()].copy_from_slice(rest);
                    shade(ball, first, down, &mut pixels);
                    rest.copy_from_slice(&pixels[..rest.len()]);
                }
                x += LANES;
            }
        }
    }
}

#[inline(always)]
fn shade(ball: Ball, first: f32, down: f32, pixels: &mut [[u8; 4]; LANES]) {
    let unit = 1.0 / ball.radius;
    let opacity = f32::from(ball.opacity) / 255.0;
    let mut packed = pixels.map(u32::from_le_bytes);
    for (lane, pixel) in packed.iter_mut().enumerate() {
        let across = first + lane as f32;
        let squared = across * across + down * down;
        let towards = (1.0 - squared * unit * unit).max(0.0).sqrt();
        let lamp = ((across * LAMP[0] + down * LAMP[1]) * unit + towards * LAMP[2]).clamp(0.0, 1.0);
        let cover = (ball.radius - squared.sqrt() + 0.5).clamp(0.0, 1.0) * opacity;
        let channel = |channel: usize| {
            let own = mix(ball.shadow[channel].into(), ball.lit[channel].into(), lamp);
            u32::from(to_byte(mix((*pixel >> (8 * channel) & 0xff) as f32, own, cover)))
        };
        *pixel = channel(0) | channel(1) << 8 | channel(2) << 16 | 0xff << 24;
    }
    *pixels = packed.map(u32::to_le_bytes);
}
