//! A device and a target on the version of wgpu that the peers use.

use std::time::Instant;

use anyhow::Result;
use peer_wgpu as wgpu;

use super::Timing;
use crate::model::Model;

pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

pub struct PeerGpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub view: wgpu::TextureView,
}

impl PeerGpu {
    /// Picks the adapter and the memory hints as Thumbtack does. The target allows `usage`.
    pub fn new(model: &Model, usage: wgpu::TextureUsages) -> Result<Self> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let power_preference = wgpu::PowerPreference::from_env().unwrap_or_default();
        let options = wgpu::RequestAdapterOptions { power_preference, ..Default::default() };
        let adapter = pollster::block_on(instance.request_adapter(&options))?;
        let (device, queue) = pollster::block_on(adapter.request_device(&wgpu::DeviceDescriptor {
            required_limits: adapter.limits(),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        }))?;
        Ok(Self { view: Self::target(&device, model, usage), device, queue })
    }

    fn target(device: &wgpu::Device, model: &Model, usage: wgpu::TextureUsages) -> wgpu::TextureView {
        let [width, height] = model.pixels().map(u32::from);
        let target = device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: FORMAT,
            usage: usage | wgpu::TextureUsages::COPY_SRC,
            view_formats: &[],
        });
        target.create_view(&Default::default())
    }

    /// Replaces the target if the model's size has changed.
    pub fn fit(&mut self, model: &Model) {
        let target = self.view.texture();
        if model.pixels().map(u32::from) != [target.width(), target.height()] {
            self.view = Self::target(&self.device, model, target.usage());
        }
    }

    pub fn encoder(&self) -> wgpu::CommandEncoder {
        self.device.create_command_encoder(&Default::default())
    }

    /// Waits for a frame that began at `start` and has just been submitted.
    pub fn finish(&self, start: Instant) -> Result<Timing> {
        Timing::finish(start, || Ok(self.device.poll(wgpu::PollType::wait_indefinitely())?))
    }

    pub fn read(&self) -> Result<Vec<u8>> {
        let target = self.view.texture();
        let row = target.width() * 4;
        let stride = row.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: u64::from(stride * target.height()),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        let mut encoder = self.encoder();
        encoder.copy_texture_to_buffer(target.as_image_copy(), destination, target.size());
        self.queue.submit([encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., drop);
        self.device.poll(wgpu::PollType::wait_indefinitely())?;
        let mapped = buffer.get_mapped_range(..)?;
        Ok(mapped.chunks(stride as usize).flat_map(|line| &line[..row as usize]).copied().collect())
    }
}
