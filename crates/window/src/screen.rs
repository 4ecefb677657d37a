//! A window's surface, and the renderer that draws to it.

use std::sync::Arc;

use thumbtack_render::{Frame, FrameStats, Gpu, Renderer};
use thumbtack_tree::Scene;
use wgpu::{CurrentSurfaceTexture, TextureFormat, TextureUsages};
use winit::{dpi::PhysicalSize, window::Window};

use crate::{WindowError, graphics::create_surface};

/// All of a window that belongs to one device.
pub(crate) struct Screen {
    pub renderer: Renderer,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    is_configured: bool,
}

/// What came of trying to draw.
pub(crate) enum Outcome {
    Drawn(FrameStats),
    /// The window changed under the surface. The next frame will catch up.
    Outdated,
    /// The surface has no texture to give for now.
    Unavailable,
    /// The surface is of no more use, for this reason. Only a new [`Screen`] can help.
    Lost(String),
}

impl Screen {
    pub fn new(gpu: &Gpu, window: &Arc<Window>) -> Result<Self, WindowError> {
        let surface = create_surface(&gpu.instance, window)?;
        let unsupported = || WindowError::Surface(format!("{} does not support it", gpu.adapter.get_info().name));
        let mut config = surface.get_default_config(&gpu.adapter, 1, 1).ok_or_else(unsupported)?;
        // The renderer can copy its picture to these formats, which is cheaper than drawing it.
        let capabilities = surface.get_capabilities(&gpu.adapter);
        let mut copyable = [TextureFormat::Rgba8Unorm, TextureFormat::Bgra8Unorm].into_iter();
        config.format = copyable.find(|format| capabilities.formats.contains(format)).unwrap_or(config.format);
        config.usage |= capabilities.usages & TextureUsages::COPY_DST;
        config.present_mode = wgpu::PresentMode::AutoVsync;
        Ok(Self { renderer: Renderer::new(&gpu.device, &gpu.queue), surface, config, is_configured: false })
    }

    /// `size` must be neither zero nor above the device's limit.
    pub fn draw(
        &mut self,
        gpu: &Gpu,
        window: &Window,
        size: PhysicalSize<u32>,
        scene: &mut Scene,
        frame: Frame,
    ) -> Outcome {
        if !self.is_configured || (self.config.width, self.config.height) != size.into() {
            (self.config.width, self.config.height) = size.into();
            // The window may have changed again by now, so a refusal is no reason to stop.
            let scope = gpu.device.push_error_scope(wgpu::ErrorFilter::Validation);
            self.surface.configure(&gpu.device, &self.config);
            if let Some(error) = pollster::block_on(scope.pop()) {
                return Outcome::Lost(error.to_string());
            }
        }
        let current = self.surface.get_current_texture();
        self.is_configured = !matches!(current, CurrentSurfaceTexture::Suboptimal(_) | CurrentSurfaceTexture::Outdated);
        match current {
            CurrentSurfaceTexture::Success(target) | CurrentSurfaceTexture::Suboptimal(target) => {
                let stats = self.renderer.render(scene, &target.texture, frame);
                window.pre_present_notify();
                gpu.queue.present(target);
                Outcome::Drawn(stats)
            }
            CurrentSurfaceTexture::Outdated => Outcome::Outdated,
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => Outcome::Unavailable,
            CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation => {
                Outcome::Lost("its surface keeps getting lost".into())
            }
        }
    }
}
