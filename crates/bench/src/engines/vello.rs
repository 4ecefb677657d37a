//! vello, with area anti-aliasing alone. It is made of compute shaders, and so is a peer only on a real GPU.

use std::time::Instant;

use anyhow::{Result, anyhow};
use kurbo::{Affine, BezPath, Rect, Stroke};
use peer_wgpu as wgpu;
use peniko::{Color, Fill};
use vello::{AaConfig, AaSupport, RenderParams, Renderer, RendererOptions, Scene};

use super::{
    Engine, Timing,
    peer_gpu::PeerGpu,
    pen::{self, Pen},
};
use crate::model::{Edit, Id, Model};

pub struct Vello {
    gpu: PeerGpu,
    renderer: Renderer,
    scene: Scene,
    to_pixels: Affine,
}

impl Vello {
    pub fn new(model: &Model) -> Result<Self> {
        let gpu = PeerGpu::new(model, wgpu::TextureUsages::STORAGE_BINDING)?;
        let options = RendererOptions { antialiasing_support: AaSupport::area_only(), ..Default::default() };
        let renderer = Renderer::new(&gpu.device, options).map_err(|error| anyhow!("{error}"))?;
        Ok(Self { gpu, renderer, scene: Scene::new(), to_pixels: Affine::IDENTITY })
    }
}

impl Engine for Vello {
    fn frame(&mut self, model: &Model, _: &[(Id, Edit)]) -> Result<Timing> {
        let start = Instant::now();
        self.scene.reset();
        pen::draw(model, self);
        let (gpu, [width, height]) = (&self.gpu, model.pixels().map(u32::from));
        let params = RenderParams { base_color: Color::WHITE, width, height, antialiasing_method: AaConfig::Area };
        let drawn = self.renderer.render_to_texture(&gpu.device, &gpu.queue, &self.scene, &gpu.view, &params);
        drawn.map_err(|error| anyhow!("{error}"))?;
        gpu.finish(start)
    }

    fn picture(&mut self) -> Result<Vec<u8>> {
        self.gpu.read()
    }
}

impl Pen for Vello {
    fn set_transform(&mut self, to_pixels: Affine) {
        self.to_pixels = to_pixels;
    }

    fn fill(&mut self, path: &BezPath, rule: Fill, color: Color) {
        self.scene.fill(rule, self.to_pixels, color, None, path);
    }

    fn fill_rect(&mut self, rect: Rect, color: Color) {
        self.scene.fill(Fill::NonZero, self.to_pixels, color, None, &rect);
    }

    fn stroke(&mut self, path: &BezPath, stroke: Stroke, color: Color) {
        self.scene.stroke(&stroke, self.to_pixels, color, None, path);
    }

    fn shadow(&mut self, rect: Rect, radius: f64, sigma: f64, color: Color) {
        self.scene.draw_blurred_rounded_rect(self.to_pixels, rect, color, radius, sigma);
    }

    fn push_clip(&mut self, path: &BezPath) {
        self.scene.push_clip_layer(Fill::NonZero, self.to_pixels, path);
    }

    fn pop_clip(&mut self) {
        self.scene.pop_layer();
    }

    fn push_layer(&mut self, _: f32, _: f32) {
        unreachable!("vello cannot blur, so it is no peer on a workload with layers");
    }

    fn pop_layer(&mut self) {
        self.scene.pop_layer();
    }
}
