//! Thin wrappers over wgpu, and the GPU data that all frames share.

pub(crate) mod atlas;
mod device;
pub(crate) mod instance;
pub(crate) mod pipelines;
pub(crate) mod plan;
pub(crate) mod pool;
pub(crate) mod present;
pub(crate) mod producers;
pub(crate) mod texture;

use std::sync::{Arc, atomic::AtomicU64};

use atlas::Atlas;
pub use device::{Gpu, GpuError};
use glam::UVec2;
use instance::{Instance, Slot};
use pipelines::Pipelines;
use plan::Plan;
use pool::Pool;
use texture::Texture;
use wgpu::BufferUsages;

/// Everything on the GPU that draws refer to, and the work planned for this frame.
pub(crate) struct Resources {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    /// The format of every picture.
    pub format: wgpu::TextureFormat,
    pub pipelines: Pipelines,
    pub instances: Pool<Instance>,
    pub slots: Pool<Slot>,
    /// Brushes, clips and the like, in layouts that the shaders describe.
    pub records: Pool<u32>,
    pub atlas: Atlas,
    pub plan: Plan,
    /// Bytes written this frame, other than through the pools and the atlas.
    pub bytes_written: usize,
    /// How many pixels all live pictures have.
    pub picture_pixels: Arc<AtomicU64>,
    /// What could not be drawn this frame, and why.
    pub failures: Vec<(thumbtack_tree::NodeId, String)>,
    /// Stands in for a texture that a draw does not use.
    blank: Texture,
    bindings: Option<wgpu::BindGroup>,
}

impl Resources {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, format: wgpu::TextureFormat) -> Self {
        let pipelines = Pipelines::new(device, format);
        Self {
            device: device.clone(),
            queue: queue.clone(),
            format,
            instances: Pool::new(device, "instances", BufferUsages::VERTEX),
            slots: Pool::new(device, "slots", BufferUsages::STORAGE),
            records: Pool::new(device, "records", BufferUsages::STORAGE),
            atlas: Atlas::new(device),
            plan: Plan::default(),
            bytes_written: 0,
            picture_pixels: Arc::default(),
            failures: Vec::new(),
            blank: Texture::new(device, &pipelines.texture_layout, format, UVec2::ONE),
            bindings: None,
            pipelines,
        }
    }

    /// The longest side that a texture can have.
    pub fn texture_limit(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    /// A texture to draw into and to read.
    pub fn texture(&self, size: UVec2) -> Texture {
        Texture::new(&self.device, &self.pipelines.texture_layout, self.format, size)
    }

    /// The texture in `kept`, replaced first unless it has this size.
    pub fn resized(&self, kept: &mut Option<Texture>, size: UVec2) -> Texture {
        kept.take_if(|texture| texture.size != size);
        kept.get_or_insert_with(|| self.texture(size)).clone()
    }

    /// Uploads what was staged and encodes the plan. Returns the bytes uploaded and the draws made.
    pub fn encode(&mut self, encoder: &mut wgpu::CommandEncoder) -> (usize, usize) {
        let (device, queue) = (&self.device, &self.queue);
        self.instances.grow(device, queue);
        if self.slots.grow(device, queue) | self.records.grow(device, queue) | self.atlas.grow(device, queue) {
            self.bindings = None;
        }
        let staged = self.instances.upload(queue) + self.slots.upload(queue) + self.records.upload(queue);
        let bytes = staged + self.atlas.upload(queue) + std::mem::take(&mut self.bytes_written);
        let bindings = self
            .bindings
            .get_or_insert_with(|| self.pipelines.bind(self.slots.buffer(), self.records.buffer(), self.atlas.view()));
        let submit = |full: &mut wgpu::CommandEncoder| {
            let fresh = device.create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
            queue.submit([std::mem::replace(full, fresh).finish()]);
        };
        (bytes, self.plan.encode(encoder, submit, &mut self.pipelines, bindings, self.instances.buffer(), &self.blank))
    }
}

/// Submits commands that must run before the writes that are about to be queued.
fn submit_now(device: &wgpu::Device, queue: &wgpu::Queue, commands: impl FnOnce(&mut wgpu::CommandEncoder)) {
    let mut encoder = device.create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
    commands(&mut encoder);
    queue.submit([encoder.finish()]);
}
