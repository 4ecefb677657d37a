//! vello_gpu, with kept paths, and with or without a depth buffer.

use std::time::Instant;

use anyhow::{Result, anyhow};
use peer_wgpu as wgpu;
use peniko::Color;
use vello_gpu::{
    ClearSettings, RenderSize, RenderTargetConfig, Renderer, Resources, Scene, TargetInit, TextureBindings,
};

use super::{
    Engine, Timing,
    peer_gpu::{FORMAT, PeerGpu},
    pen::{self, Pen},
};
use crate::model::{Edit, Id, Model};

pub struct VelloGpu {
    gpu: PeerGpu,
    renderer: Renderer,
    resources: Resources,
    scene: Scene,
    depth: Option<wgpu::TextureView>,
}

impl VelloGpu {
    pub fn new(model: &Model, depth_buffer: bool) -> Result<Self> {
        let gpu = PeerGpu::new(model, wgpu::TextureUsages::RENDER_ATTACHMENT)?;
        let [width, height] = model.pixels();
        let (renderer, resources) = Renderer::new(&gpu.device, &RenderTargetConfig { format: FORMAT, width, height });
        let depth =
            depth_buffer.then(|| Renderer::create_depth_texture_view(&gpu.device, &RenderSize { width, height }));
        Ok(Self { gpu, renderer, resources, scene: Scene::new(width, height), depth })
    }
}

impl Engine for VelloGpu {
    fn frame(&mut self, model: &Model, _: &[(Id, Edit)]) -> Result<Timing> {
        let start = Instant::now();
        self.scene.reset();
        pen::draw(model, self);
        let (gpu, [width, height]) = (&self.gpu, model.pixels());
        let mut encoder = gpu.encoder();
        let drawn = self.renderer.render(
            &self.scene,
            &mut self.resources,
            &gpu.device,
            &gpu.queue,
            &mut encoder,
            &RenderSize { width, height },
            &gpu.view,
            self.depth.as_ref(),
            &TextureBindings::new(),
            TargetInit::Clear(ClearSettings::Viewport { color: Color::WHITE }),
        );
        drawn.map_err(|error| anyhow!("{error}"))?;
        gpu.queue.submit([encoder.finish()]);
        gpu.finish(start)
    }

    fn picture(&mut self) -> Result<Vec<u8>> {
        self.gpu.read()
    }
}

impl Pen for VelloGpu {
    pen::sparse_strip_methods!(vello_common);

    fn shadow(&mut self, rect: kurbo::Rect, radius: f64, sigma: f64, color: Color) {
        self.scene.set_paint(color);
        self.scene.fill_blurred_rounded_rect(&rect, radius as f32, sigma as f32, false);
    }
}
