//! From winit's events to a scene's input, and from the scene's wishes back to the window.

use std::path::PathBuf;

use glam::DVec2;
use thumbtack_paint::Rect;
use thumbtack_tree::{CursorIcon, Ime, Input, Modifiers, NodeId, PointerButton, PointerId, Scene, WheelDelta};
use winit::{
    dpi::{LogicalPosition, LogicalSize, PhysicalPosition},
    event::{self, ElementState, MouseButton, MouseScrollDelta, TouchPhase, WindowEvent},
    window::Window,
};

use crate::keys;

/// Connects one winit window's input to one scene. [`run`](crate::run) uses it, and so can a host that has its own
/// event loop:
///
/// ```no_run
/// # use thumbtack_tree::Scene;
/// # use thumbtack_window::WindowInput;
/// # use winit::{event::WindowEvent, window::Window};
/// # fn host(input: &mut WindowInput, scene: &mut Scene, window: &Window, event: &WindowEvent, start: std::time::Instant) {
/// // In `window_event`:
/// scene.advance_to(start.elapsed());
/// if !input.handle_event(scene, window, event) {
///     // The scene had no use for it, so it is the host's.
/// }
///
/// // In `about_to_wait`:
/// input.update_window(scene, window);
/// # }
/// ```
#[derive(Debug, Default)]
pub struct WindowInput {
    mouse: PhysicalPosition<f64>,
    modifiers: Modifiers,
    /// Winit reports a drop one file at a time.
    dropped: Vec<PathBuf>,
    cursor: CursorIcon,
    /// The node that the input method is on for, and its caret.
    ime: Option<(NodeId, Rect)>,
}

impl WindowInput {
    /// For a window that has had no input yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives the scene an event, if it is input, and returns whether the scene consumed it. The scene's size and
    /// clock are left to the caller.
    pub fn handle_event(&mut self, scene: &mut Scene, window: &Window, event: &WindowEvent) -> bool {
        self.translate(event, window.scale_factor()).is_some_and(|input| scene.handle_input(input))
    }

    /// Ends a batch of events: delivers dropped files, and gives the window the cursor and the input method that the
    /// scene wants. It touches the window only when these change.
    pub fn update_window(&mut self, scene: &mut Scene, window: &Window) {
        if !self.dropped.is_empty() {
            scene.handle_input(Input::FilesDropped(std::mem::take(&mut self.dropped)));
        }
        if std::mem::replace(&mut self.cursor, scene.cursor()) != self.cursor {
            window.set_cursor(self.cursor);
        }
        let wanted = scene.focused().zip(scene.ime_area());
        let before = std::mem::replace(&mut self.ime, wanted);
        let [was_for, is_for] = [before, wanted].map(|ime| ime.map(|(node, _)| node));
        // Turning it off between two fields keeps one's half-composed text out of the other.
        if was_for.is_some() && was_for != is_for {
            window.set_ime_allowed(false);
        }
        if is_for.is_some() && was_for != is_for {
            window.set_ime_allowed(true);
        }
        if let Some((_, area)) = wanted.filter(|_| wanted != before) {
            let [x, y, width, height] = area.to_array();
            window.set_ime_cursor_area(LogicalPosition::new(x, y), LogicalSize::new(width, height));
        }
    }

    fn translate(&mut self, event: &WindowEvent, scale_factor: f64) -> Option<Input> {
        let logical = |at: PhysicalPosition<f64>| DVec2::new(at.x, at.y) / scale_factor;
        Some(match *event {
            WindowEvent::CursorMoved { position, .. } => {
                self.mouse = position;
                Input::PointerMoved(PointerId::Mouse, logical(position))
            }
            WindowEvent::CursorLeft { .. } => Input::PointerLeft,
            WindowEvent::MouseInput { state, button, .. } => {
                let input = if state.is_pressed() { Input::PointerDown } else { Input::PointerUp };
                input(PointerId::Mouse, logical(self.mouse), pointer_button(button))
            }
            WindowEvent::MouseWheel { delta, .. } => Input::Wheel(match delta {
                MouseScrollDelta::LineDelta(x, y) => WheelDelta::Lines(DVec2::new(x.into(), y.into())),
                MouseScrollDelta::PixelDelta(pixels) => WheelDelta::Pixels(logical(pixels)),
            }),
            // Some systems start a pinch with a NaN.
            WindowEvent::PinchGesture { delta, .. } if delta > -1.0 => Input::Pinch(1.0 + delta),
            WindowEvent::Touch(touch) => {
                let (id, at) = (PointerId::Touch(touch.id), logical(touch.location));
                match touch.phase {
                    TouchPhase::Started => Input::PointerDown(id, at, PointerButton::Primary),
                    TouchPhase::Moved => Input::PointerMoved(id, at),
                    TouchPhase::Ended => Input::PointerUp(id, at, PointerButton::Primary),
                    TouchPhase::Cancelled => Input::PointerCancelled(id),
                }
            }
            WindowEvent::ModifiersChanged(held) => {
                self.modifiers = keys::modifiers(held.state());
                Input::Modifiers(self.modifiers)
            }
            // Synthetic presses are keys that were already down when the window got the focus, such as Alt+Tab's.
            WindowEvent::KeyboardInput { ref event, is_synthetic, .. } => {
                let key = keys::key(&event.logical_key, event.physical_key, self.modifiers);
                match event.state {
                    ElementState::Pressed if is_synthetic => return None,
                    ElementState::Pressed => {
                        Input::KeyDown { key, text: event.text.as_deref().map(String::from), repeat: event.repeat }
                    }
                    ElementState::Released => Input::KeyUp(key),
                }
            }
            WindowEvent::Ime(ref ime) => Input::Ime(match ime.clone() {
                event::Ime::Enabled => Ime::Enabled,
                event::Ime::Preedit(text, selection) => Ime::Preedit(text, selection.map(|(a, b)| a.min(b)..a.max(b))),
                event::Ime::Commit(text) => Ime::Commit(text),
                event::Ime::Disabled => Ime::Disabled,
            }),
            WindowEvent::Focused(focused) => Input::WindowFocused(focused),
            WindowEvent::DroppedFile(ref path) => {
                self.dropped.push(path.clone());
                return None;
            }
            _ => return None,
        })
    }
}

fn pointer_button(button: MouseButton) -> PointerButton {
    match button {
        MouseButton::Left => PointerButton::Primary,
        MouseButton::Right => PointerButton::Secondary,
        MouseButton::Middle => PointerButton::Middle,
        MouseButton::Back => PointerButton::Back,
        MouseButton::Forward => PointerButton::Forward,
        MouseButton::Other(number) => PointerButton::Other(number),
    }
}

#[cfg(test)]
mod tests {
    use winit::event::{DeviceId, Touch};

    use super::*;

    #[test]
    fn positions_and_trackpad_distances_become_logical() {
        let (mut input, device_id) = (WindowInput::new(), DeviceId::dummy());
        let mut translate = |event| input.translate(&event, 2.0);
        let (physical, logical) = (PhysicalPosition::new(30.0, -10.0), DVec2::new(15.0, -5.0));
        translate(WindowEvent::CursorMoved { device_id, position: physical });
        assert_eq!(
            translate(WindowEvent::MouseInput { device_id, state: ElementState::Pressed, button: MouseButton::Right }),
            Some(Input::PointerDown(PointerId::Mouse, logical, PointerButton::Secondary)),
        );
        let (delta, phase) = (MouseScrollDelta::PixelDelta(physical), TouchPhase::Ended);
        assert_eq!(
            translate(WindowEvent::MouseWheel { device_id, delta, phase }),
            Some(Input::Wheel(WheelDelta::Pixels(logical))),
        );
        assert_eq!(
            translate(WindowEvent::Touch(Touch { device_id, phase, location: physical, force: None, id: 7 })),
            Some(Input::PointerUp(PointerId::Touch(7), logical, PointerButton::Primary)),
        );
    }

    #[test]
    fn a_pinch_becomes_a_factor_unless_it_is_not_a_number() {
        let pinch = |delta| WindowEvent::PinchGesture { device_id: DeviceId::dummy(), delta, phase: TouchPhase::Moved };
        assert_eq!(WindowInput::new().translate(&pinch(0.25), 1.0), Some(Input::Pinch(1.25)));
        assert_eq!(WindowInput::new().translate(&pinch(f64::NAN), 1.0), None);
    }
}
