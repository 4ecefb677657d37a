//! Opening a device, and reading pixels back from it.

use thumbtack_paint::Image;

/// A wgpu device that can run a [`Renderer`](crate::Renderer). An app that has its own device does not need one.
#[derive(Clone, Debug)]
pub struct Gpu {
    /// The instance.
    pub instance: wgpu::Instance,
    /// The adapter.
    pub adapter: wgpu::Adapter,
    /// The device.
    pub device: wgpu::Device,
    /// Its queue.
    pub queue: wgpu::Queue,
}

/// Why the GPU could not be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GpuError {
    /// No driver was found.
    #[error(
        "no graphics adapter was found ({0}). Install your GPU's Vulkan driver, or Mesa's, which also works without \
         a GPU: on Debian or Ubuntu, `apt install mesa-vulkan-drivers libvulkan1`"
    )]
    NoAdapter(#[from] wgpu::RequestAdapterError),
    /// The adapter cannot read storage buffers in vertex shaders.
    #[error("{0} is too old: Thumbtack needs Vulkan, Metal, Direct3D 12, OpenGL 4.3 or OpenGL ES 3.1")]
    TooOld(String),
    /// The adapter refused to open.
    #[error("the graphics device could not be opened: {0}")]
    NoDevice(#[from] wgpu::RequestDeviceError),
    /// Pixels could not be read back, as when the device was lost.
    #[error("the picture could not be read from the graphics device: {0}")]
    Readback(String),
}

impl Gpu {
    /// Opens a device with no display. `WGPU_BACKEND` and wgpu's other variables apply.
    pub fn headless() -> Result<Self, GpuError> {
        Self::new(wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env()), None)
    }

    /// Opens a device of this instance that can draw to `surface`, if there is one.
    pub fn new(instance: wgpu::Instance, surface: Option<&wgpu::Surface<'_>>) -> Result<Self, GpuError> {
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::from_env().unwrap_or_default(),
            compatible_surface: surface,
            ..Default::default()
        };
        let adapter = pollster::block_on(instance.request_adapter(&options))?;
        if !adapter.get_downlevel_capabilities().flags.contains(wgpu::DownlevelFlags::VERTEX_STORAGE) {
            return Err(GpuError::TooOld(adapter.get_info().name));
        }
        let descriptor = wgpu::DeviceDescriptor {
            label: Some("thumbtack"),
            required_limits: wgpu::Limits::downlevel_defaults().using_resolution(adapter.limits()),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor))?;
        Ok(Self { instance, adapter, device, queue })
    }

    /// An `Rgba8Unorm` texture to render to and then [read](Gpu::read).
    ///
    /// # Panics
    /// If a side is 0 or above the device's limit.
    pub fn target(&self, width: u32, height: u32) -> wgpu::Texture {
        super::texture::create(&self.device, wgpu::TextureFormat::Rgba8Unorm, [width, height].into())
    }

    /// Waits for the GPU and reads a texture of premultiplied 8-bit RGBA, such as a [`Gpu::target`].
    pub fn read(&self, texture: &wgpu::Texture) -> Result<Image, GpuError> {
        let failed = |cause: &dyn std::error::Error| GpuError::Readback(cause.to_string());
        let (width, height) = (texture.width(), texture.height());
        let stride = (width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let size = u64::from(stride) * u64::from(height);
        if size > self.device.limits().max_buffer_size {
            return Err(GpuError::Readback(format!("{width} by {height} pixels do not fit one buffer; draw in tiles")));
        }
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("readback"),
            size,
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
        super::submit_now(&self.device, &self.queue, |encoder| {
            let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
            encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
        });
        // A failure to map shows up below, when the range is asked for.
        buffer.map_async(wgpu::MapMode::Read, .., drop);
        self.device.poll(wgpu::PollType::wait_indefinitely()).map_err(|error| failed(&error))?;
        let mapped = buffer.get_mapped_range(..).map_err(|error| failed(&error))?;
        let mut pixels = Vec::with_capacity(width as usize * height as usize * 4);
        mapped.chunks(stride as usize).for_each(|row| pixels.extend_from_slice(&row[..width as usize * 4]));
        for [r, g, b, a] in pixels.as_chunks_mut().0.iter_mut().filter(|pixel| !matches!(pixel[3], 0 | 255)) {
            for channel in [r, g, b] {
                *channel = ((u32::from(*channel) * 255 + u32::from(*a) / 2) / u32::from(*a)).min(255) as u8;
            }
        }
        Image::from_rgba(width, height, pixels).map_err(|error| failed(&error))
    }
}
