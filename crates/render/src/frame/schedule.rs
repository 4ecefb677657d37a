//! Plans the passes that draw a list of steps into each damaged rectangle of a picture.

use glam::{DAffine2, DVec2};
use thumbtack_paint::{Color, Rect};

use super::blur::BlurPasses;
use crate::{
    gpu::{
        Resources,
        instance::{Instance, narrow, premultiply},
        pipelines::{Clipped, PipelineKey, Shader},
        plan::Draw,
    },
    kept::{
        picture::Picture,
        region::{around, shares_pixels},
    },
};

/// Drawing the clear middle of a clip apart repeats the vertices five times, so it must save this many pixels
/// for each quad.
const SPLIT_PIXELS: f64 = 8192.0;

/// What a step needs from the picture as drawn so far.
pub enum Reads {
    Nothing,
    /// A copy of it, in the picture's spare texture.
    Pixels,
    /// A blur of this area.
    Blurred(Rect, Box<BlurPasses>),
}

impl Reads {
    pub fn blurred_area(&self) -> Option<Rect> {
        if let Self::Blurred(area, _) = self { Some(*area) } else { None }
    }
}

pub struct Step {
    pub draw: Draw,
    /// The pixels that it may touch.
    pub pixels: Rect,
    /// Where it needs no clip but its scissor.
    pub unclipped: Rect,
    pub reads: Reads,
}

pub fn schedule(gpu: &mut Resources, picture: &Picture, steps: &[Step], background: Color) {
    let (target, is_whole) = (&picture.texture, picture.is_all_damaged());
    gpu.plan.begin(target, is_whole.then_some(background));
    for &rect in picture.damage.rects() {
        if !is_whole {
            clear(gpu, picture, rect, background);
        }
        for step in steps.iter().filter(|step| shares_pixels(step.pixels, rect)) {
            let scissor = step.draw.scissor.intersection(rect);
            let pixels = step.pixels.round_out().intersection(scissor);
            match (&step.reads, &picture.spare) {
                _ if pixels.area() == 0.0 => continue,
                (Reads::Pixels, Some(spare)) => gpu.plan.copy(target, spare, pixels, DVec2::ZERO),
                (Reads::Blurred(_, passes), _) => passes.plan(&mut gpu.plan),
                _ => {}
            }
            if !matches!(step.reads, Reads::Nothing) {
                gpu.plan.begin(target, None);
            }
            let mut draw = |scissor: Rect, clipped: Clipped| {
                if scissor.area() > 0.0 {
                    gpu.plan.draw(Draw { scissor, key: PipelineKey { clipped, ..step.draw.key }, ..step.draw.clone() });
                }
            };
            let middle = pixels.intersection(step.unclipped);
            if step.draw.key.clipped == Clipped::NO || middle == pixels {
                draw(scissor, Clipped::NO);
            } else if middle.area() > SPLIT_PIXELS * step.draw.instances.len() as f64 {
                draw(middle, Clipped::NO);
                around(pixels, middle).into_iter().for_each(|rim| draw(rim, step.draw.key.clipped));
            } else {
                draw(scissor, step.draw.key.clipped);
            }
        }
    }
}

fn clear(gpu: &mut Resources, picture: &Picture, rect: Rect, color: Color) {
    let quad = Instance {
        transform: narrow(&DAffine2::from_translation(rect.min)),
        size: rect.size().as_vec2().into(),
        color: premultiply(color, 1.0),
        slot: picture.slot(),
        ..Instance::default()
    };
    if let Some(at) = gpu.instances.store_once(&[quad]) {
        let key = PipelineKey { shader: Shader::Clear, clipped: Clipped::NO };
        gpu.plan.draw(Draw { key, textures: Default::default(), instances: at..at + 1, scissor: rect });
    }
}
