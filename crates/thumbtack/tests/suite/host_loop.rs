//! `Embedded` in a host's own winit loop, on a real X server.
#![cfg(target_os = "linux")]

use std::time::Duration;

use thumbtack::prelude::*;
use winit::{
    application::ApplicationHandler,
    dpi::LogicalSize,
    event::WindowEvent,
    event_loop::{ActiveEventLoop, EventLoop},
    platform::x11::EventLoopBuilderExtX11,
    window::{Window, WindowId},
};

use crate::{
    desktop::Desktop,
    pictures::GPU,
    window::{IS_APP, RunningApp, report},
};

/// A host that never asks for a frame itself.
struct Host {
    ui: Embedded,
    window: Option<Window>,
}

impl ApplicationHandler for Host {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let attributes = Window::default_attributes().with_title("Probe").with_inner_size(LogicalSize::new(200, 100));
        self.window = Some(event_loop.create_window(attributes).unwrap());
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let window = self.window.as_ref().unwrap();
        match (self.ui.handle_event(window, &event), event) {
            (false, WindowEvent::RedrawRequested) => {
                let size: [u32; 2] = window.inner_size().into();
                if self.ui.prepare(HostPass::new(size, wgpu::TextureFormat::Rgba8Unorm)).damaged_area > 0 {
                    report(format_args!("drew {} nodes in {}", self.ui.scene().node_count(), self.ui.scene().size()));
                }
            }
            (false, WindowEvent::MouseInput { state, .. }) if state.is_pressed() => report("the host's press"),
            _ => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        event_loop.set_control_flow(self.ui.update_window(self.window.as_ref().unwrap()));
    }
}

#[test]
fn a_host_gets_the_events_that_are_not_consumed_and_is_woken_for_timers() {
    if std::env::var_os(IS_APP).is_some() {
        let mut ui = Embedded::new(&GPU.device, &GPU.queue);
        let mut square = ui.scene().add(Scene::ROOT, Panel::new().fill(Color::BLACK));
        square.set_size([40.0, 40.0]).dock(Anchors::BOTTOM_RIGHT).on(|_: &Clicked, cx| {
            let square = cx.id();
            cx.scene().after(Duration::from_millis(200), move |scene| scene.remove(square));
        });
        let event_loop = EventLoop::builder().with_any_thread(true).build().unwrap();
        return event_loop.run_app(&mut Host { ui, window: None }).unwrap();
    }
    let desktop = Desktop::start();
    let app = RunningApp::start(&[("DISPLAY", &desktop.display), ("WINIT_X11_SCALE_FACTOR", "2")]);
    assert_eq!(app.next_report(), "drew 2 nodes in [200, 100]");
    desktop.xdotool("mousemove 310 160 click 1");
    assert_eq!(app.next_report(), "the host's press");
    desktop.xdotool("mousemove 330 160 click 1");
    assert_eq!(app.next_report(), "drew 1 nodes in [200, 100]");
}
