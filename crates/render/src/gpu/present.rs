//! Putting the finished picture on someone else's target.

use rustc_hash::FxHashMap;
use thumbtack_paint::Color;
use wgpu::TextureFormat;

use super::{
    Resources,
    pipelines::{Recipe, compile},
    plan::begin_pass,
    texture::Texture,
};

#[derive(Default)]
pub struct Presenter {
    pipelines: FxHashMap<TextureFormat, wgpu::RenderPipeline>,
}

impl Presenter {
    /// Replaces all of `target`, which is as large as the picture. Returns how many draws that took.
    pub fn present(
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
        let format = target.format();
        let pipeline = self.pipelines.entry(format).or_insert_with(|| {
            let recipe = Recipe {
                module: &compile(&gpu.device, "present", thumbtack_shaders::PRESENT),
                constants: &[("LINEAR", f64::from(takes_linear_light(format)))],
                layouts: &[Some(&gpu.pipelines.texture_layout)],
                buffers: &[],
            };
            recipe.build(&gpu.device, format.into(), None, 1)
        });
        let view = target.create_view(&wgpu::TextureViewDescriptor::default());
        let mut pass = begin_pass(encoder, &view, Some(Color::TRANSPARENT));
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &picture.binding, &[]);
        pass.draw(0..4, 0..1);
        1
    }
}

fn takes_linear_light(format: TextureFormat) -> bool {
    use TextureFormat::{Rg11b10Ufloat, Rgba16Float, Rgba32Float};
    format.has_srgb_suffix() || matches!(format, Rgba16Float | Rgba32Float | Rg11b10Ufloat)
}
