//! Gaussian blurs, in two passes whose cost does not grow with the radius.

use glam::{DAffine2, DVec2};
use thumbtack_paint::{Color, Rect};

use crate::gpu::{
    Resources,
    instance::Instance,
    pipelines::{Clipped, PipelineKey, Shader},
    plan::{Draw, Plan},
    texture::Texture,
};

/// The widest blur, in pixels. It bounds how much beyond the view a layer must draw.
const SIGMA_LIMIT: f64 = 340.0;
/// The result is kept at no fewer texels than this to a sigma, which interpolates to within 1/255.
const TEXELS_PER_SIGMA: f64 = 3.0;

/// The standard deviation, along each axis of the picture, of a blur by `sigma` in a node's own space.
pub fn sigma_in_pixels(sigma: DVec2, to_pixels: &DAffine2) -> DVec2 {
    let (x, y) = (to_pixels.matrix2.x_axis * sigma.x, to_pixels.matrix2.y_axis * sigma.y);
    (x * x + y * y).map(f64::sqrt).min(DVec2::splat(SIGMA_LIMIT))
}

fn texel_size(sigma: DVec2) -> DVec2 {
    (sigma / TEXELS_PER_SIGMA + 1e-6).floor().max(DVec2::ONE)
}

/// Extends `wanted` so that the texels of its blur line up with `anchor`, however much of the source is in view.
pub fn aligned(wanted: Rect, sigma: DVec2, anchor: DVec2) -> Rect {
    let anchor = (anchor + 0.501).floor();
    Rect { min: wanted.min - (wanted.min - anchor).rem_euclid(texel_size(sigma)), ..wanted }
}

/// A texture, and the pixels of some picture that it stands for.
#[derive(Clone)]
pub struct Placed {
    pub texture: Texture,
    pub area: Rect,
}

/// The textures of one blur.
#[derive(Default)]
pub struct Blur {
    halfway: Option<Texture>,
    blurred: Option<Texture>,
}

/// The two passes of a blur, ready to plan.
pub struct BlurPasses {
    passes: [(Texture, Draw); 2],
    pub result: Placed,
}

impl BlurPasses {
    pub fn plan(&self, plan: &mut Plan) {
        for (target, draw) in &self.passes {
            plan.begin(target, Some(Color::TRANSPARENT));
            plan.draw(draw.clone());
        }
    }
}

impl Blur {
    /// Blurs `source`, over `wanted`. With a `crop`, only those pixels count, as if the picture went on like them;
    /// without one, all beyond the source is empty.
    pub fn passes(
        &mut self,
        gpu: &mut Resources,
        source: &Texture,
        crop: Option<Rect>,
        wanted: Rect,
        sigma: DVec2,
    ) -> Option<BlurPasses> {
        let step = texel_size(sigma);
        // Interpolating the coarse result blurs too.
        let sigma = (sigma * sigma - (step * step - 1.0) / 6.0).map(f64::sqrt).max(DVec2::splat(0.1));
        let border = DVec2::select(step.cmpgt(DVec2::ONE), step, DVec2::ZERO);
        let whole = ((wanted.size() + 2.0 * border) / step).ceil();
        let size = whole.min(DVec2::splat(gpu.texture_limit().into()));
        let origin = wanted.min - border + ((whole - size) / 2.0).floor() * step;
        let read = crop.unwrap_or(source.bounds());
        let halfway = gpu.resized(&mut self.halfway, size.with_y(read.size().y).as_uvec2());
        let blurred = gpu.resized(&mut self.blurred, size.as_uvec2());

        let across = ([step.x, 1.0, 1.0, 0.0, origin.x, read.min.y], [read.min.x, read.max.x], sigma.x);
        let down = ([1.0, step.y, 0.0, 1.0, 0.0, origin.y - read.min.y], [0.0, read.size().y], sigma.y);
        let first = gpu.instances.store_once(&[across, down].map(|(transform, range, sigma)| Instance {
            transform: transform.map(|entry| entry as f32),
            size: range.map(|end| end as f32),
            extra: (sigma as f32).to_bits(),
            ..Instance::default()
        }))?;
        let key = PipelineKey { shader: Shader::Blur { cropped: crop.is_some() }, clipped: Clipped::NO };
        let passes = [(first, source, &halfway), (first + 1, &halfway, &blurred)].map(|(at, from, to)| {
            let textures = [Some(from.binding.clone()), None, None];
            (to.clone(), Draw { key, textures, instances: at..at + 1, scissor: to.bounds() })
        });
        Some(BlurPasses {
            passes,
            result: Placed { texture: blurred, area: Rect::from_origin_size(origin, size * step) },
        })
    }
}
