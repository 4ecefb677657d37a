//! vello_cpu, on a thread for each core. Its picture is the one that the others are checked against.

use std::time::Instant;

use anyhow::Result;
use peniko::Color;
use vello_cpu::{Pixmap, RasterizerSettings, RenderContext, RenderSettings, Resources, TargetInit};

use super::{
    Engine, Timing,
    pen::{self, Pen},
};
use crate::model::{Edit, Id, Model};

pub struct VelloCpu {
    scene: RenderContext,
    resources: Resources,
    target: Pixmap,
}

impl VelloCpu {
    pub fn new(model: &Model) -> Self {
        let [width, height] = model.pixels();
        let cores = std::thread::available_parallelism().map_or(1, |cores| cores.get().min(8) as u16);
        // It has no filters when it has worker threads.
        let num_threads = if model.nodes.iter().any(|node| node.blur > 0.0) { 0 } else { cores };
        let scene = RenderContext::new_with(width, height, RenderSettings { num_threads, ..Default::default() });
        Self { scene, resources: Resources::new(), target: Pixmap::new(width, height) }
    }
}

impl Engine for VelloCpu {
    fn frame(&mut self, model: &Model, _: &[(Id, Edit)]) -> Result<Timing> {
        let start = Instant::now();
        self.scene.reset();
        pen::draw(model, self);
        self.scene.flush();
        let settings = RasterizerSettings { target_init: TargetInit::Clear(Color::WHITE), ..Default::default() };
        self.scene.render_with(&mut self.target, &mut self.resources, settings);
        Timing::finish(start, || Ok(()))
    }

    fn picture(&mut self) -> Result<Vec<u8>> {
        Ok(self.target.data_as_u8_slice().to_vec())
    }
}

impl Pen for VelloCpu {
    pen::sparse_strip_methods!(vello_cpu_common);

    fn shadow(&mut self, rect: kurbo::Rect, radius: f64, sigma: f64, color: Color) {
        self.scene.set_paint(color);
        self.scene.fill_blurred_rounded_rect(&rect, radius as f32, sigma as f32);
    }
}
