//! Thumbtack, through its public API, drawing live frames on a 60 Hz clock.

mod mirror;

use std::time::{Duration, Instant};

use anyhow::Result;
pub use mirror::{Mirror, path};
use thumbtack::prelude::*;

use super::{Engine, Timing};
use crate::model::{Edit, Id, Model};

/// The time between frames.
pub const TICK: Duration = Duration::from_nanos(1_000_000_000 / 60);

/// A renderer with its target and clock.
pub struct Screen {
    pub gpu: Gpu,
    renderer: Renderer,
    target: wgpu::Texture,
    scale_factor: f64,
    now: Duration,
}

impl Screen {
    fn new(model: &Model) -> Result<Self> {
        let gpu = Gpu::headless()?;
        let renderer = Renderer::new(&gpu.device, &gpu.queue);
        let [width, height] = model.pixels().map(u32::from);
        let target = gpu.target(width, height);
        Ok(Self { gpu, renderer, target, scale_factor: model.scale_factor, now: Duration::ZERO })
    }

    /// Times one frame, from the edit on.
    pub fn frame(&mut self, scene: &mut Scene, edit: impl FnOnce(&mut Scene) -> Result<()>) -> Result<Timing> {
        self.now += TICK;
        let start = Instant::now();
        scene.advance_to(self.now);
        edit(scene)?;
        self.renderer.render(scene, &self.target, Frame::live(self.scale_factor, self.now));
        Timing::finish(start, || Ok(self.gpu.device.poll(wgpu::PollType::wait_indefinitely())?))
    }

    /// Replaces the target if the model's size has changed. That is the window system's work, so it is not timed.
    pub fn fit(&mut self, model: &Model) {
        let [width, height] = model.pixels().map(u32::from);
        if [width, height] != [self.target.width(), self.target.height()] {
            self.target = self.gpu.target(width, height);
        }
    }

    /// Times a host's frame, which clears its target and then has the scene drawn into its pass.
    pub fn host_frame(&mut self, scene: &mut Scene) -> Result<(Timing, FrameStats)> {
        let start = Instant::now();
        let host = HostPass::new([self.target.width(), self.target.height()], self.target.format());
        let stats = self.renderer.prepare(scene, host, Frame::live(self.scale_factor, self.now));
        let view = &self.target.create_view(&Default::default());
        let target =
            wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops: Default::default() };
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let pass = wgpu::RenderPassDescriptor { color_attachments: &[Some(target)], ..Default::default() };
        let draws = self.renderer.draw(&mut encoder.begin_render_pass(&pass));
        self.gpu.queue.submit([encoder.finish()]);
        let timing = Timing::finish(start, || Ok(self.gpu.device.poll(wgpu::PollType::wait_indefinitely())?))?;
        let mut whole = stats;
        whole.draws += draws;
        Ok((timing, whole))
    }

    /// Changes to a target that accepts no copy, as a host's may not.
    pub fn refuse_copies(&mut self) {
        self.target = self.gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: self.target.size(),
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: self.target.format(),
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
    }
}

pub struct Thumbtack {
    screen: Screen,
    scene: Scene,
    mirror: Mirror,
}

impl Thumbtack {
    pub fn new(model: &Model) -> Result<Self> {
        let screen = Screen::new(model)?;
        let mut scene = Scene::new([model.view.width, model.view.height]);
        let mirror = Mirror::build(&mut scene, model)?;
        Ok(Self { screen, scene, mirror })
    }

    /// An empty scene, for measurements that edit it themselves.
    pub fn empty() -> Result<(Screen, Scene)> {
        Self::new(&Model::new()).map(|it| (it.screen, it.scene))
    }
}

impl Engine for Thumbtack {
    fn frame(&mut self, model: &Model, edits: &[(Id, Edit)]) -> Result<Timing> {
        self.screen.fit(model);
        let timing = self.screen.frame(&mut self.scene, |scene| {
            edits.iter().try_for_each(|(id, edit)| self.mirror.apply(scene, *id, edit))
        });
        match self.scene.take_problems().first() {
            Some(problem) => anyhow::bail!("the scene was not drawn whole: {problem:?}"),
            None => timing,
        }
    }

    fn picture(&mut self) -> Result<Vec<u8>> {
        Ok(self.screen.gpu.read(&self.screen.target)?.pixels().to_vec())
    }

    fn is_settled(&self) -> bool {
        self.screen.renderer.next_refinement().is_none()
    }
}
