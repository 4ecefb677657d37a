//! Putting the finished picture on someone else's target.

use glam::UVec2;
use rustc_hash::FxHashMap;
use thumbtack_paint::{Color, Rect};
use wgpu::TextureFormat;

use super::{
    Resources,
    pipelines::{Recipe, compile},
    plan::begin_pass,
    texture::Texture,
};

/// The attachments of a host's render pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HostPass {
    pub(crate) size: UVec2,
    formats: Formats,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Formats {
    color: TextureFormat,
    depth_stencil: Option<TextureFormat>,
    samples: u32,
}

impl HostPass {
    /// A pass with one colour attachment of this size in device pixels, one sample and no depth buffer.
    pub fn new(size: impl Into<UVec2>, format: TextureFormat) -> Self {
        Self { size: size.into(), formats: Formats { color: format, depth_stencil: None, samples: 1 } }
    }

    /// With a depth or stencil attachment of this format. It is neither read nor written.
    #[must_use]
    pub fn depth_stencil(self, format: TextureFormat) -> Self {
        Self { formats: Formats { depth_stencil: Some(format), ..self.formats }, ..self }
    }

    /// With this many samples a pixel.
    #[must_use]
    pub fn samples(self, samples: u32) -> Self {
        Self { formats: Formats { samples, ..self.formats }, ..self }
    }

    /// Its size in device pixels.
    pub fn size(&self) -> UVec2 {
        self.size
    }
}

/// All that drawing the picture into a pass takes.
pub struct Quad {
    pipeline: wgpu::RenderPipeline,
    picture: wgpu::BindGroup,
    size: UVec2,
    /// The whole pixels outside which the picture is empty.
    ink: Rect,
}

impl Quad {
    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        let [x, y, width, height] = self.ink.to_array().map(|side| side as u32);
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.picture, &[]);
        pass.set_viewport(0.0, 0.0, self.size.x as f32, self.size.y as f32, 0.0, 1.0);
        pass.set_scissor_rect(x, y, width, height);
        pass.draw(0..4, 0..1);
        pass.set_scissor_rect(0, 0, self.size.x, self.size.y);
    }
}

#[derive(Default)]
pub struct Presenter {
    /// By formats, and whether they blend.
    pipelines: FxHashMap<(Formats, bool), wgpu::RenderPipeline>,
}

impl Presenter {
    /// A quad that puts the part of the picture within `ink` on a pass: over what is there if `blends`, and else in
    /// its place.
    pub fn quad(&mut self, gpu: &Resources, picture: &Texture, pass: HostPass, ink: Rect, blends: bool) -> Quad {
        let Formats { color, depth_stencil, samples } = pass.formats;
        let pipeline = self.pipelines.entry((pass.formats, blends)).or_insert_with(|| {
            let recipe = Recipe {
                module: &compile(&gpu.device, "present", thumbtack_shaders::PRESENT),
                constants: &[("LINEAR", f64::from(takes_linear_light(color)))],
                layouts: &[Some(&gpu.pipelines.texture_layout)],
                buffers: &[],
            };
            let features = color.guaranteed_format_features(gpu.device.features()).flags;
            let blends = blends && features.contains(wgpu::TextureFormatFeatureFlags::BLENDABLE);
            let blend = blends.then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
            let untouched = depth_stencil.map(|format| wgpu::DepthStencilState {
                format,
                depth_write_enabled: format.has_depth_aspect().then_some(false),
                depth_compare: format.has_depth_aspect().then_some(wgpu::CompareFunction::Always),
                stencil: wgpu::StencilState::default(),
                bias: wgpu::DepthBiasState::default(),
            });
            recipe.build(&gpu.device, wgpu::ColorTargetState { blend, ..color.into() }, untouched, samples)
        });
        Quad { pipeline: pipeline.clone(), picture: picture.binding.clone(), size: picture.size, ink }
    }

    /// Replaces all of `target`, which is as large as the picture. Returns how many draws that took.
    pub fn replace(
        &mut self,
        gpu: &Resources,
        encoder: &mut wgpu::CommandEncoder,
        picture: &Texture,
        target: &wgpu::Texture,
    ) -> usize {
        if target.format() == gpu.format && target.usage().contains(wgpu::TextureUsages::COPY_DST) {
            encoder.copy_texture_to_texture(picture.raw.as_image_copy(), target.as_image_copy(), picture.raw.size());
            return 0;
        }
        let host = HostPass::new(picture.size, target.format()).samples(target.sample_count());
        let view = target.create_view(&wgpu::TextureViewDescriptor::default());
        let quad = self.quad(gpu, picture, host, picture.bounds(), false);
        quad.draw(&mut begin_pass(encoder, &view, Some(Color::TRANSPARENT)));
        1
    }
}

fn takes_linear_light(format: TextureFormat) -> bool {
    use TextureFormat::{Rg11b10Ufloat, Rgba16Float, Rgba32Float};
    format.has_srgb_suffix() || matches!(format, Rgba16Float | Rgba32Float | Rg11b10Ufloat)
}
