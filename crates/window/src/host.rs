//! One window and the scene in it: its size, its clock and when it draws.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use glam::DVec2;
use thumbtack_paint::Token;
use thumbtack_render::Frame;
use thumbtack_tree::{Scene, WallClock};
use winit::{dpi::PhysicalSize, event::WindowEvent, event_loop::ActiveEventLoop, window::Window};

use crate::{
    App, SystemClipboard, WindowAccess, WindowError, WindowInput, WindowOptions,
    appearance::Appearance,
    graphics::Graphics,
    messages::Address,
    options::logical_size,
    screen::{Outcome, Screen},
};

/// The pause between turns of a window that cannot be seen or drawn to.
const UNSEEN_INTERVAL: Duration = Duration::from_millis(100);
/// After this many lost surfaces in a row, a new one is not going to help.
const LOSS_LIMIT: u32 = 20;

pub(crate) fn empty_scene(options: &WindowOptions) -> Scene {
    let mut scene = Scene::new(options.size);
    furnish(&mut scene);
    scene
}

/// Gives a scene what it lacks for a window. An app may put a new scene in the old one's place at any time.
fn furnish(scene: &mut Scene) {
    if scene.background().a == 0 {
        scene.set_background(Token::Background);
    }
    if !scene.has_clipboard() {
        scene.set_clipboard(SystemClipboard::new());
    }
}

/// A hidden window, as near `size` as fits the screen.
pub(crate) fn create_window(
    event_loop: &ActiveEventLoop,
    options: WindowOptions,
    size: DVec2,
) -> Result<Window, WindowError> {
    let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
    let room = monitor.map(|monitor| to_vector(monitor.size()) / monitor.scale_factor());
    let size = room.filter(|room| room.min_element() > 1.0).map_or(size, |room| size.min(room));
    Ok(event_loop.create_window(options.attributes.with_inner_size(logical_size(size)).with_visible(false))?)
}

fn to_vector(size: PhysicalSize<u32>) -> DVec2 {
    DVec2::new(size.width.into(), size.height.into())
}

pub(crate) struct Host {
    screen: Option<Screen>,
    access: WindowAccess,
    pub window: Arc<Window>,
    pub address: Address,
    scene: Scene,
    input: WindowInput,
    /// When the renderer's clock read zero.
    epoch: Instant,
    clock: WallClock,
    /// Nothing that can wait runs before this time, which paces frames where presenting does not.
    rest_until: Instant,
    frame_interval: Duration,
    /// The window lacks a picture, whether or not the scene has changed.
    is_stale: bool,
    is_revealed: bool,
    is_occluded: bool,
    /// It has no area, as when it is minimised on Windows.
    is_collapsed: bool,
    losses: u32,
}

impl Host {
    pub fn new(address: Address, window: Arc<Window>, access: WindowAccess, scene: Scene) -> Self {
        let now = Instant::now();
        Self {
            screen: None,
            frame_interval: frame_interval(&window),
            access,
            window,
            address,
            scene,
            input: WindowInput::new(),
            epoch: now,
            clock: WallClock::new(now),
            rest_until: now,
            is_stale: true,
            is_revealed: false,
            is_occluded: false,
            is_collapsed: false,
            losses: 0,
        }
    }

    pub fn is_revealed(&self) -> bool {
        self.is_revealed
    }

    pub fn reveal(&mut self) {
        // Animations that the set-up started begin now, when they can be seen.
        (self.is_revealed, self.clock) = (true, WallClock::new(Instant::now()));
        self.window.set_visible(true);
        self.window.request_redraw();
    }

    pub fn set_title(&mut self, title: String) {
        self.window.set_title(&title);
        self.access.set_title(title);
    }

    pub fn follow(&mut self, appearance: &Appearance) {
        self.scene.set_system_dark(appearance.is_dark(&self.window));
    }

    pub fn release_screen(&mut self) {
        (self.screen, self.is_stale) = (None, true);
    }

    /// The scene, with its clock at the present, so that what an input or a message starts begins now.
    pub fn current_scene(&mut self) -> &mut Scene {
        if self.is_revealed {
            self.clock.catch_up(&mut self.scene, Instant::now());
        }
        &mut self.scene
    }

    pub fn handle(&mut self, event: &WindowEvent) {
        self.access.handle_event(&self.window, event);
        match *event {
            WindowEvent::Resized(_) | WindowEvent::ScaleFactorChanged { .. } => {
                self.frame_interval = frame_interval(&self.window);
                self.window.request_redraw();
            }
            WindowEvent::Moved(_) => self.frame_interval = frame_interval(&self.window),
            WindowEvent::Occluded(is_occluded) => (self.is_occluded, self.is_stale) = (is_occluded, true),
            _ => {}
        }
        self.current_scene();
        self.input.handle_event(&mut self.scene, &self.window, event);
    }

    /// Runs the timers and animations that are due. Animations always are, so they go at the pace of frames.
    pub fn tick(&mut self) {
        if self.access.is_connected() {
            self.current_scene();
            self.access.perform_requests(&mut self.scene);
        }
        let now = Instant::now();
        if self.next_tick().is_some_and(|time| time <= now) {
            self.clock.advance(&mut self.scene, now);
            if !(self.is_seen() && self.scene.has_changes()) {
                self.rest_until = now + if self.is_seen() { self.frame_interval } else { UNSEEN_INTERVAL };
            }
        }
    }

    /// Asks for a frame if one is due, and returns when the loop must next wake for this window.
    pub fn schedule(&mut self) -> Option<Instant> {
        self.input.update_window(&mut self.scene, &self.window);
        self.access.update(&mut self.scene, &self.window);
        let now = Instant::now();
        let frame = self.next_frame().filter(|_| self.is_seen());
        if frame.is_some_and(|time| time <= now) {
            self.window.request_redraw();
            // Wayland holds the request back for as long as the window is hidden.
            self.rest_until = now + UNSEEN_INTERVAL;
            return self.next_tick();
        }
        frame.into_iter().chain(self.next_tick()).min()
    }

    fn is_seen(&self) -> bool {
        !(self.is_occluded || self.is_collapsed)
    }

    fn next_tick(&self) -> Option<Instant> {
        Some(self.clock.next_wake(&self.scene)?.max(self.rest_until))
    }

    fn next_frame(&self) -> Option<Instant> {
        if self.is_stale || self.scene.has_changes() {
            return Some(self.rest_until);
        }
        Some((self.epoch + self.screen.as_ref()?.renderer.next_refinement()?).max(self.rest_until))
    }

    pub fn draw(&mut self, graphics: &Graphics, app: &mut impl App) -> Result<(), WindowError> {
        let (size, limit) = (self.window.inner_size(), graphics.gpu.device.limits().max_texture_dimension_2d);
        let size = PhysicalSize::new(size.width.min(limit), size.height.min(limit));
        // The scene keeps its last size meanwhile, and so its scroll offsets.
        self.is_collapsed = size.width == 0 || size.height == 0;
        if self.is_collapsed {
            return Ok(());
        }
        let (now, scale_factor) = (Instant::now(), self.window.scale_factor());
        self.scene.set_size(to_vector(size) / scale_factor);
        self.current_scene();
        furnish(&mut self.scene);
        let screen = match &mut self.screen {
            Some(screen) => screen,
            empty => {
                let screen = empty.insert(Screen::new(&graphics.gpu, &self.window)?);
                app.renderer_created(&mut self.scene, &graphics.gpu, &mut screen.renderer);
                screen
            }
        };
        let frame = Frame::live(scale_factor, now - self.epoch);
        let outcome = screen.draw(&graphics.gpu, &self.window, size, &mut self.scene, frame);
        self.is_stale = !matches!(outcome, Outcome::Drawn(_));
        self.rest_until = now + self.frame_interval;
        match outcome {
            Outcome::Drawn(stats) => {
                self.losses = 0;
                app.frame_drawn(&mut self.scene, stats);
            }
            Outcome::Outdated => {}
            Outcome::Unavailable => self.rest_until = now + UNSEEN_INTERVAL,
            Outcome::Lost(cause) if self.losses == LOSS_LIMIT => return Err(WindowError::Surface(cause)),
            Outcome::Lost(_) => {
                self.rest_until = now + self.losses * UNSEEN_INTERVAL;
                self.losses += 1;
                self.release_screen();
                graphics.wait();
            }
        }
        Ok(())
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        self.address.close();
    }
}

/// A little less than the monitor's period, so that waiting for it never misses a refresh.
fn frame_interval(window: &Window) -> Duration {
    let millihertz = window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
    Duration::from_secs(900) / millihertz.filter(|&rate| rate > 0).unwrap_or(60_000)
}
