//! A HUD and a settings panel over a winit and wgpu app's own 3D scene: `cargo run --release --example embed`.
//!
//! This file is the host. What it does for the UI is each line that mentions `ui` or `inbox`.

mod game;
mod world;

use std::{error::Error, sync::Arc};

use game::{Game, Message};
use thumbtack::{Embedded, Gpu, HostPass, Inbox, glam::UVec2, wgpu, winit};
use winit::{
    application::ApplicationHandler,
    dpi::{LogicalSize, PhysicalPosition},
    event::{KeyEvent, MouseButton, WindowEvent},
    event_loop::{ActiveEventLoop, EventLoop, EventLoopProxy},
    keyboard::NamedKey,
    window::{Window, WindowId},
};
use world::World;

fn main() -> Result<(), Box<dyn Error>> {
    let event_loop = EventLoop::new()?;
    let mut app = Launcher { proxy: event_loop.create_proxy(), host: None };
    event_loop.run_app(&mut app)?;
    app.host.transpose().map(drop)
}

struct Host {
    ui: Embedded,
    inbox: Inbox<Message>,
    game: Game,
    world: World,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    is_configured: bool,
    gpu: Gpu,
    window: Arc<Window>,
    mouse: PhysicalPosition<f64>,
    is_orbiting: bool,
}

impl Host {
    fn new(event_loop: &ActiveEventLoop, proxy: EventLoopProxy<()>) -> Result<Self, Box<dyn Error>> {
        let attributes = Window::default_attributes().with_title("Embedded").with_visible(false);
        let window = Arc::new(event_loop.create_window(attributes.with_inner_size(LogicalSize::new(1100, 680)))?);
        let display = Box::new(event_loop.owned_display_handle());
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_with_display_handle_from_env(display));
        let surface = instance.create_surface(window.clone())?;
        let gpu = Gpu::new(instance, Some(&surface))?;
        let config = surface.get_default_config(&gpu.adapter, 1, 1).ok_or("the GPU cannot draw to this window")?;
        let config = wgpu::SurfaceConfiguration { present_mode: wgpu::PresentMode::AutoVsync, ..config };
        let world = World::new(&gpu.device, &gpu.queue, config.format);

        let wake = move || _ = proxy.send_event(());
        let (mut ui, inbox) = (Embedded::new(&gpu.device, &gpu.queue), Inbox::new(wake.clone()));
        ui.connect_screen_readers(event_loop, &window, wake);
        let game = Game::new(ui.scene(), &inbox.sender());

        window.set_visible(true);
        let (mouse, is_orbiting, is_configured) = Default::default();
        Ok(Self { ui, inbox, game, world, surface, config, is_configured, gpu, window, mouse, is_orbiting })
    }

    fn handle(&mut self, event_loop: &ActiveEventLoop, event: WindowEvent) {
        if self.ui.handle_event(&self.window, &event) && !self.is_orbiting {
            return;
        }
        match event {
            WindowEvent::CloseRequested => event_loop.exit(),
            WindowEvent::RedrawRequested => self.draw(),
            WindowEvent::MouseInput { button: MouseButton::Left, state, .. } => self.is_orbiting = state.is_pressed(),
            WindowEvent::CursorMoved { position, .. } => {
                let before = std::mem::replace(&mut self.mouse, position);
                if self.is_orbiting {
                    self.game.view.orbit([position.x - before.x, position.y - before.y]);
                    self.window.request_redraw();
                }
            }
            WindowEvent::KeyboardInput { event: KeyEvent { logical_key, state, repeat: false, .. }, .. }
                if state.is_pressed() && logical_key == NamedKey::Space =>
            {
                self.inbox.sender().send(Message::Running(!self.game.is_running));
            }
            _ => {}
        }
    }

    fn draw(&mut self) {
        let size = UVec2::from_array(self.window.inner_size().into());
        self.game.step(self.ui.scene());
        let host_pass = HostPass::new(size, self.config.format).samples(world::SAMPLES).depth_stencil(world::DEPTH);
        self.game.bytes_uploaded = self.ui.prepare(host_pass).bytes_uploaded;

        let Some(frame) = self.next_texture(size) else { return };
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let target = frame.texture.create_view(&Default::default());
        let mut pass = self.world.draw(&mut encoder, &target, size, &self.game.view);
        self.ui.draw(&mut pass);
        drop(pass);
        self.gpu.queue.submit([encoder.finish()]);
        self.window.pre_present_notify();
        self.gpu.queue.present(frame);
        if self.game.is_running {
            self.window.request_redraw();
        }
    }

    fn next_texture(&mut self, size: UVec2) -> Option<wgpu::SurfaceTexture> {
        use wgpu::CurrentSurfaceTexture::{Occluded, Suboptimal, Success};
        if size.min_element() == 0 {
            return None;
        }
        if !self.is_configured || (self.config.width, self.config.height) != size.into() {
            (self.config.width, self.config.height) = size.into();
            self.surface.configure(&self.gpu.device, &self.config);
        }
        let current = self.surface.get_current_texture();
        self.is_configured = matches!(current, Success(_));
        match current {
            Success(frame) | Suboptimal(frame) => return Some(frame),
            Occluded => {}
            _ => self.window.request_redraw(),
        }
        None
    }
}

/// A window can be made only once the loop is running.
struct Launcher {
    proxy: EventLoopProxy<()>,
    host: Option<Result<Host, Box<dyn Error>>>,
}

impl ApplicationHandler for Launcher {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.host.get_or_insert_with(|| Host::new(event_loop, self.proxy.clone())).is_err() {
            event_loop.exit();
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if let Some(Ok(host)) = &mut self.host {
            host.handle(event_loop, event);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(Ok(Host { ui, inbox, game, window, .. })) = &mut self.host {
            let view = game.view;
            inbox.deliver(game, ui.scene());
            if game.view != view {
                window.request_redraw();
            }
            event_loop.set_control_flow(ui.update_window(window));
        }
    }

    /// The surface must go before the connection to the display does.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.host.take_if(|host| host.is_ok());
    }
}
