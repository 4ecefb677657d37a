//! A scene in someone else's app.

#[cfg(test)]
mod tests;
#[cfg(feature = "window")]
mod window;

use std::time::Instant;

use glam::{DVec2, UVec2};
use thumbtack_render::{Frame, FrameStats, HostPass, Renderer};
use thumbtack_tree::{Input, Scene, WallClock};

/// A scene and its renderer, for a host that has its own event loop, window, device and queue. The scene's size and
/// clock follow by themselves, and its background starts transparent.
///
/// ```
/// use thumbtack::prelude::*;
///
/// # let gpu = Gpu::headless()?;
/// # let (device, queue, texture) = (&gpu.device, &gpu.queue, gpu.target(200, 100));
/// let mut ui = Embedded::new(device, queue);
/// ui.scene().add(Scene::ROOT, Button::new("Pause")).dock(Anchors::CENTER);
/// ui.render(&texture);
/// assert!(ui.handle_input(Input::PointerMoved(PointerId::Mouse, DVec2::new(100.0, 50.0))));
/// assert!(!ui.handle_input(Input::PointerMoved(PointerId::Mouse, DVec2::ZERO)));
/// # Ok::<(), thumbtack::Error>(())
/// ```
#[derive(Debug)]
pub struct Embedded {
    scene: Scene,
    renderer: Renderer,
    scale_factor: f64,
    clock: WallClock,
    /// When the renderer's clock read zero.
    epoch: Instant,
    /// The present, if the host says what that is.
    host_time: Option<Instant>,
    /// The picture is out of date, whether or not the scene has changed.
    is_stale: bool,
    /// The last frame had no area, as when a window is minimised.
    is_collapsed: bool,
    #[cfg(feature = "window")]
    link: window::Link,
}

impl Embedded {
    /// An empty scene on the host's device, which needs only wgpu's downlevel limits and storage buffers in vertex
    /// shaders. It has no size until the first frame.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let now = Instant::now();
        Self {
            scene: Scene::new(DVec2::ZERO),
            renderer: Renderer::new(device, queue),
            scale_factor: 1.0,
            clock: WallClock::new(now),
            epoch: now,
            host_time: None,
            is_stale: true,
            is_collapsed: false,
            #[cfg(feature = "window")]
            link: window::Link::default(),
        }
    }

    /// The scene, with its clock at the present, to fill, change and read.
    pub fn scene(&mut self) -> &mut Scene {
        let now = self.now();
        self.clock.catch_up(&mut self.scene, now);
        &mut self.scene
    }

    /// The renderer, to register producers or to replace after a lost device. Asking for it calls for a new frame.
    pub fn renderer(&mut self) -> &mut Renderer {
        self.is_stale = true;
        &mut self.renderer
    }

    /// Device pixels in a logical one.
    pub fn scale_factor(&self) -> f64 {
        self.scale_factor
    }

    /// Sets the device pixels in a logical one, which a host with winit need not do. It starts at 1. A factor that
    /// is not a finite number above 0 is ignored, and reported to [`Scene::take_problems`].
    pub fn set_scale_factor(&mut self, scale_factor: f64) {
        if scale_factor.is_finite() && scale_factor > 0.0 {
            self.is_stale |= std::mem::replace(&mut self.scale_factor, scale_factor) != scale_factor;
        } else {
            self.scene.report(Scene::ROOT, "a scale factor that is not a finite number above 0 was ignored");
        }
    }

    /// Says what time it is, for a fixed time step, a recording or a test. From then on the system's clock is not
    /// read. The first time given is only a starting point, and the scene's clock never goes back.
    pub fn set_time(&mut self, now: Instant) {
        if self.host_time.is_none() {
            (self.clock, self.epoch) = (WallClock::new(now), now.checked_sub(self.epoch.elapsed()).unwrap_or(now));
        }
        self.host_time = self.host_time.max(Some(now));
    }

    /// Gives the scene one input, in logical pixels, and returns whether it was [consumed](Scene::handle_input).
    pub fn handle_input(&mut self, input: Input) -> bool {
        self.scene().handle_input(input)
    }

    /// Fits the scene to a render pass and brings its picture up to date. Call it before the pass, and
    /// [`Embedded::draw`] inside it. It submits its own work, and none if nothing has changed.
    pub fn prepare(&mut self, pass: HostPass) -> FrameStats {
        let frame = self.begin_frame(pass.size());
        self.renderer.prepare(&mut self.scene, pass, frame)
    }

    /// Blends the prepared picture over the pass with one draw. [`Renderer::draw`] says which state that sets.
    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        self.renderer.draw(pass);
    }

    /// Fits the scene to a texture and replaces all of the texture with its picture, as [`Renderer::render`] does.
    pub fn render(&mut self, target: &wgpu::Texture) -> FrameStats {
        let frame = self.begin_frame(UVec2::new(target.width(), target.height()));
        self.renderer.render(&mut self.scene, target, frame)
    }

    /// When to draw the next frame, for a change, an animation, a timer or to sharpen what has stopped moving. It is
    /// `None` at rest, and after a frame with no area. A host that draws all the time need not ask.
    pub fn next_wake(&self) -> Option<Instant> {
        let change = (self.is_stale || self.scene.has_changes()).then(|| self.now());
        let refinement = self.renderer.next_refinement().map(|time| self.epoch + time);
        [change, self.clock.next_wake(&self.scene), refinement]
            .into_iter()
            .flatten()
            .min()
            .filter(|_| !self.is_collapsed)
    }

    fn now(&self) -> Instant {
        self.host_time.unwrap_or_else(Instant::now)
    }

    fn begin_frame(&mut self, size: UVec2) -> Frame {
        (self.is_stale, self.is_collapsed) = (false, size.min_element() == 0);
        // With no area the scene keeps its last size, and so its scroll offsets.
        if !self.is_collapsed {
            self.scene.set_size(size.as_dvec2() / self.scale_factor);
        }
        let now = self.now();
        self.clock.advance(&mut self.scene, now);
        Frame::live(self.scale_factor, now - self.epoch)
    }
}
