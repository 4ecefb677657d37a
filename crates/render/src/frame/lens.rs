//! Picks out what the damage needs of one space's quads.

use glam::{DAffine2, DVec2};
use smallvec::SmallVec;
use thumbtack_paint::Rect;

use super::{
    schedule::{Reads, Step},
    walk::Scope,
};
use crate::{
    geometry::{is_aligned, is_uniform},
    gpu::{
        instance::corners,
        pipelines::{BoxLevel, PipelineKey, Shader},
        plan::Draw,
    },
    kept::{chunk::Quads, picture::Picture},
};

pub struct Lens<'a> {
    scope: &'a Scope,
    /// How many pixels ink can reach beyond a shape's reach.
    padding: f64,
    /// The damage, in the coordinates of the space's quads.
    damaged: SmallVec<[[f32; 4]; 4]>,
    damaged_pixels: f64,
}

impl<'a> Lens<'a> {
    pub fn new(scope: &'a Scope, origin: DVec2, padding: f64, picture: &Picture) -> Self {
        let to_quads = DAffine2::from_translation(-origin) * scope.pose.to_pixels.inverse();
        let damaged = picture.damage.rects().iter().map(|rect| corners(rect.inflate(padding).transform(&to_quads)));
        Self { scope, padding, damaged: damaged.collect(), damaged_pixels: picture.damage.area() }
    }

    /// The pixels that ink within `reach` may touch.
    pub fn pixels(&self, reach: Rect) -> Rect {
        reach.transform(&self.scope.pose.to_pixels).inflate(self.padding).intersection(self.scope.clips.scissor)
    }

    /// Visits the steps that draw as much of a run as the damage needs.
    pub fn steps(&self, quads: &Quads, mut visit: impl FnMut(Step)) {
        let (Scope { pose, clips, .. }, pixels) = (self.scope, self.pixels(quads.reach));
        let suits = |level| is_aligned(&pose.to_pixels) && (level == BoxLevel::Square || is_uniform(&pose.to_pixels));
        let shader = match quads.shader {
            Shader::Box(level, brush) if !suits(level) => Shader::Box(BoxLevel::Turned, brush),
            shader => shader,
        };
        let mut draw = |instances| {
            let textures = [quads.image.as_ref().map(|image| image.binding.clone()), None, None];
            let draw = Draw {
                key: PipelineKey { shader, clipped: clips.kinds() },
                textures,
                instances,
                scissor: clips.scissor,
            };
            visit(Step { draw, pixels, unclipped: clips.clear, reads: Reads::Nothing });
        };
        // Shapes that are neighbours in paint order may lie far apart.
        if quads.shapes.is_empty() || self.damaged_pixels * 4.0 > pixels.area() {
            draw(quads.instances.clone());
        } else {
            quads.cull(&self.damaged, draw);
        }
    }
}
