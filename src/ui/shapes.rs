//! Draws a [`Frame`]'s sparks, ridges, detail and balls with shaders.

use anyhow::Result;
use macroquad::miniquad::TextureFormat;
use macroquad::prelude::*;

use super::shader::{Batch, CORNERS, sides, vertex};
use super::texture::Texture;
use crate::render::frame::{Detail, Frame, Ridge};

pub struct Shapes {
    sparks: Batch,
    ridges: Batch,
    detail: Batch,
    detail_texture: Option<Texture>,
    balls: Batch,
}

fn with_alpha([red, green, blue]: [u8; 3], alpha: u8) -> [u8; 4] {
    [red, green, blue, alpha]
}

fn with_number(colour: [u8; 3], number: f32) -> Vec4 {
    (Vec3::from(colour.map(f32::from)) / 255.0).extend(number)
}

impl Shapes {
    pub fn new() -> Result<Self> {
        Ok(Self {
            sparks: Batch::new(include_str!("../../assets/shaders/spark.frag"))?,
            ridges: Batch::new(include_str!("../../assets/shaders/ridge.frag"))?,
            detail: Batch::new(include_str!("../../assets/shaders/detail.frag"))?,
            detail_texture: None,
            balls: Batch::new(include_str!("../../assets/shaders/ball.frag"))?,
        })
    }

    /// `corner` is the position of the pane's top left corner in the window.
    pub fn draw(&mut self, frame: &Frame, corner: Vec2) {
        let size = sides(frame.screen);
        // Each corner is kept within the pane, so that nothing is drawn twice where two panes meet.
        let inside = |pixel: Vec2| pixel.clamp(Vec2::ZERO, size);
        for spark in frame.sparks {
            let centre = Vec2::from(spark.centre);
            let colour = with_alpha(spark.core, spark.opacity);
            let shape = with_number(spark.rim, spark.hardness);
            self.sparks.add_quad(CORNERS.map(|side| {
                let pixel = inside(centre + side * spark.radius);
                vertex(corner + pixel, (pixel - centre) / spark.radius, colour, shape)
            }));
        }
        self.sparks.flush();
        for ridge in frame.ridges {
            for (index, ends) in ridge.points.windows(2).enumerate() {
                self.ridges.add_quad(CORNERS.map(|side| {
                    let end = usize::from(side.x > 0.0);
                    let point = ends[end];
                    let down = if side.y > 0.0 { point.depth } else { -1.0 };
                    let pixel = inside(vec2(((index + end) * Ridge::STEP) as f32, point.y + down));
                    let colour = with_alpha(point.crest, ridge.opacity);
                    let shape = with_number(point.foot, point.depth);
                    vertex(corner + pixel, vec2(0.0, pixel.y - point.y), colour, shape)
                }));
            }
        }
        self.ridges.flush();
        if let Some(detail) = frame.detail {
            let texture =
                self.detail_texture.get_or_insert_with(|| Texture::new(TextureFormat::RGBA8));
            texture.upload(detail.size, detail.texels.as_flattened(), FilterMode::Linear);
            self.detail.mesh.texture = Some(texture.texture());
            let shape = vec4(Detail::HEADROOM, detail.opacity, 0.0, 0.0);
            self.detail.add_quad(CORNERS.map(|side| {
                let pixel = inside(side * size);
                let place = Vec2::from([0, 1].map(|it| detail.mapping.position(pixel[it], it)));
                vertex(corner + pixel, place / sides(detail.size), [0; 4], shape)
            }));
            self.detail.flush();
        } else {
            self.detail_texture = None;
        }
        for ball in frame.balls {
            let reach = Vec2::splat(ball.radius + 1.0);
            let colour = with_alpha(ball.lit, ball.opacity);
            let shape = with_number(ball.shadow, ball.radius);
            self.balls.add(corner + Vec2::from(ball.centre), reach, colour, shape);
        }
        self.balls.flush();
    }
}
