//! The device that all windows share.

use std::sync::{
    Arc, OnceLock,
    atomic::{AtomicBool, Ordering},
};

use thumbtack_render::Gpu;
use winit::{event_loop::ActiveEventLoop, window::Window};

use crate::WindowError;

/// A device, and what has gone wrong with it.
pub(crate) struct Graphics {
    pub gpu: Gpu,
    lost: Arc<AtomicBool>,
    first_error: Arc<OnceLock<String>>,
}

impl Graphics {
    /// Opens a device that can draw to `window`.
    pub fn new(event_loop: &ActiveEventLoop, window: &Arc<Window>) -> Result<Self, WindowError> {
        // The GL backend must know the display before it can make a surface.
        let display = Box::new(event_loop.owned_display_handle());
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_with_display_handle_from_env(display));
        let surface = create_surface(&instance, window)?;
        let gpu = Gpu::new(instance, Some(&surface))?;

        let (lost, first_error) = (Arc::new(AtomicBool::new(false)), Arc::new(OnceLock::new()));
        let (set_lost, set_error) = (lost.clone(), first_error.clone());
        gpu.device.set_device_lost_callback(move |_, _| set_lost.store(true, Ordering::Relaxed));
        gpu.device.on_uncaptured_error(Arc::new(move |error| _ = set_error.set(error.to_string())));
        Ok(Self { gpu, lost, first_error })
    }

    /// Whether the device must be replaced. An error that a lost device does not explain is the app's end.
    pub fn is_lost(&self) -> Result<bool, WindowError> {
        let error = self.first_error.get();
        if error.is_some() {
            self.wait();
        }
        match (self.lost.load(Ordering::Relaxed), error) {
            (false, Some(error)) => Err(WindowError::Drawing(error.clone())),
            (lost, _) => Ok(lost),
        }
    }

    /// Lets the device finish its work, which is when it reports a loss.
    pub fn wait(&self) {
        // This fails only for a lost device, and the callback hears of that.
        _ = self.gpu.device.poll(wgpu::PollType::wait_indefinitely());
    }
}

pub(crate) fn create_surface(
    instance: &wgpu::Instance,
    window: &Arc<Window>,
) -> Result<wgpu::Surface<'static>, WindowError> {
    instance.create_surface(window.clone()).map_err(|error| WindowError::Surface(error.to_string()))
}
