//! What a host with winit gets besides.

use thumbtack_window::{SystemClipboard, WindowAccess, WindowInput};
use winit::{
    event::WindowEvent,
    event_loop::{ActiveEventLoop, ControlFlow},
    window::Window,
};

use super::Embedded;

#[derive(Debug, Default)]
pub(super) struct Link {
    input: WindowInput,
    access: Option<WindowAccess>,
}

impl Embedded {
    /// Connects the scene to the system's screen readers. `wake` is called, on any thread, when the event loop should
    /// take a turn.
    ///
    /// # Panics
    /// If the window is already visible. Create it hidden, and show it after this.
    pub fn connect_screen_readers(
        &mut self,
        event_loop: &ActiveEventLoop,
        window: &Window,
        wake: impl Fn() + Send + Sync + 'static,
    ) {
        self.link.access = Some(WindowAccess::new(event_loop, window, wake));
    }

    /// Call this with every event of the window. It returns whether the scene consumed the event, so that the host
    /// should not act on it too. Only input is ever consumed.
    pub fn handle_event(&mut self, window: &Window, event: &WindowEvent) -> bool {
        self.set_scale_factor(window.scale_factor());
        if !self.scene().has_clipboard() {
            self.scene.set_clipboard(SystemClipboard::new());
        }
        if let WindowEvent::Resized(_) = event {
            (self.is_stale, self.is_collapsed) = (true, false);
        }
        if let Some(access) = &mut self.link.access {
            access.handle_event(window, event);
        }
        self.link.input.handle_event(&mut self.scene, window, event)
    }

    /// Call this in `about_to_wait`. It gives the window the cursor and the input method's area, serves screen
    /// readers, and requests a redraw if one is [due](Embedded::next_wake). It returns how long the loop may sleep.
    pub fn update_window(&mut self, window: &Window) -> ControlFlow {
        let now = self.now();
        if let Some(access) = self.link.access.as_mut().filter(|access| access.is_connected()) {
            self.clock.catch_up(&mut self.scene, now);
            access.perform_requests(&mut self.scene);
        }
        self.link.input.update_window(&mut self.scene, window);
        if let Some(access) = &mut self.link.access {
            access.update(&mut self.scene, window);
        }
        match self.next_wake() {
            Some(time) if time > self.now() => ControlFlow::WaitUntil(time),
            Some(_) => {
                window.request_redraw();
                ControlFlow::Wait
            }
            None => ControlFlow::Wait,
        }
    }
}
