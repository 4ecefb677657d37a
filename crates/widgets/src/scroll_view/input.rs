//! What each event does to a view.

use glam::DVec2;
use thumbtack_paint::YAxis;
use thumbtack_tree::{Event, EventContext, Key, Keystroke, Modifiers, PointerId, Wheel, WheelDelta};

use super::{
    ScrollView,
    gestures::{Grip, SpareDrag},
    moving::Request,
};

/// The growth for one press of a key or one notch of a wheel.
const ZOOM_STEP: f64 = 1.25;
/// The share of the view that a page key moves, which leaves some of the old page to read on from.
pub(super) const PAGE: f64 = 0.9;

impl ScrollView {
    /// The capture phase, which sees every press whatever the children do. Returns whether anything may have changed.
    pub(super) fn watch(&mut self, event: &Event, cx: &mut EventContext<'_>) -> bool {
        match event {
            Event::PointerDown(pointer) => {
                if !self.press_bar(pointer, cx) {
                    self.press(pointer, cx);
                }
            }
            Event::PointerMoved(pointer) => {
                self.track(pointer);
                return self.move_over_bars(pointer, cx);
            }
            // A second button of the mouse comes and goes within the gesture of the first.
            Event::PointerUp(pointer) if !is_down(pointer.id, cx) => self.end_pointer(pointer.id, true, cx),
            _ => return false,
        }
        true
    }

    /// The bubble phase, in which the deepest view is asked first. Returns whether anything may have changed.
    pub(super) fn respond(&mut self, event: &Event, cx: &mut EventContext<'_>) -> bool {
        match event {
            Event::PointerMoved(pointer) if self.has_finger(pointer.id) => self.follow(cx),
            Event::DragStarted(drag) if self.has_finger(drag.pointer.id) => self.offer_drag(drag, cx),
            Event::PointerCancelled(pointer) => self.end_pointer(pointer.id, false, cx),
            Event::PointerLeft(_) => self.bars.hovered = None,
            Event::Pinched(pinch) if pinch.pointer.id != PointerId::Mouse => self.follow(cx),
            Event::Pinched(pinch) if self.zooms() => {
                self.zoom_about(pinch.pointer.position, pinch.factor);
                cx.set_handled();
            }
            Event::Wheel(wheel) if self.turn_wheel(wheel) => cx.set_handled(),
            Event::KeyDown(stroke) if self.press_key(stroke) => cx.set_handled(),
            Event::AccessAction(request) if self.scroll_for_reader(request) => cx.set_handled(),
            Event::Reveal(reveal) => {
                let (content, scene) = (self.content(), cx.scene());
                let is_inside = scene.get(reveal.node).is_some_and(|node| node.ancestors().any(|id| id == content));
                if let Some(rect) = reveal.rect_in(scene, content).filter(|_| is_inside || reveal.node == content) {
                    self.carry_out(Request::Reveal(rect), false);
                }
            }
            Event::FocusGained(focus) => self.bars.shows_ring = focus.visible,
            Event::FocusLost(_) => self.bars.shows_ring = false,
            Event::Tick(tick) => self.advance(tick.elapsed.as_secs_f64()),
            _ => match event.get::<SpareDrag>() {
                Some(&SpareDrag(id)) if self.grip.is_none() && self.has_finger(id) => self.take_hold(cx),
                _ => return false,
            },
        }
        true
    }

    fn end_pointer(&mut self, id: PointerId, released: bool, cx: &mut EventContext<'_>) {
        if matches!(self.grip, Some(Grip::Thumb { pointer, .. }) if pointer == id) {
            self.let_go(DVec2::ZERO);
        } else if self.has_finger(id) {
            self.lift(id, released, cx);
        }
    }

    /// A vector that points right and down, in the view's space.
    pub(super) fn upright(&self, vector: DVec2) -> DVec2 {
        if self.y_axis == YAxis::Up { vector.with_y(-vector.y) } else { vector }
    }

    fn turn_wheel(&mut self, wheel: &Wheel) -> bool {
        let WheelDelta::Lines(lines) = wheel.raw else {
            // Content follows fingers on a trackpad across the screen, and only a view that lies their way takes them.
            let along = self.along_axes(wheel.delta);
            return along.length() >= 0.5 * wheel.delta.length() && self.nudge(along);
        };
        let sideways = wheel.pointer.modifiers.contains(Modifiers::SHIFT) && lines.x == 0.0;
        if self.wheel_zooms && self.zooms() && lines.y != 0.0 && !sideways {
            self.zoom_about(wheel.pointer.position, ZOOM_STEP.powf(lines.y));
            return true;
        }
        // A notch means on or back through the content, however the view is turned.
        let lines = if sideways { DVec2::new(lines.y, 0.0) } else { lines };
        self.nudge(self.upright(lines * WheelDelta::LINE))
    }

    fn press_key(&mut self, stroke: &Keystroke) -> bool {
        let overflow = self.along_axes(self.viewport.overflow());
        let onward = if overflow.y > 0.0 { DVec2::Y } else { DVec2::X };
        let (line, page) = (WheelDelta::LINE, onward * self.viewport.size * PAGE);
        let distance = match stroke.key {
            _ if stroke.modifiers.contains(Modifiers::ALT) => return false,
            Key::Char(key) => return self.zooms() && self.press_zoom_key(key),
            Key::ArrowLeft => DVec2::NEG_X * line,
            Key::ArrowRight => DVec2::X * line,
            Key::ArrowUp => DVec2::NEG_Y * line,
            Key::ArrowDown => DVec2::Y * line,
            Key::PageUp => -page,
            Key::PageDown => page,
            Key::Home => -onward * overflow,
            Key::End => onward * overflow,
            _ => return false,
        };
        self.nudge(self.upright(-distance));
        // A held key stops at the edge. It does not go on to mean something else further out.
        (distance.cmpne(DVec2::ZERO) & overflow.cmpgt(DVec2::ZERO)).any()
    }

    fn press_zoom_key(&mut self, key: char) -> bool {
        let zoom = self.destination().zoom;
        let request = match key {
            '+' | '=' => Request::Zoom(zoom * ZOOM_STEP),
            '-' => Request::Zoom(zoom / ZOOM_STEP),
            '0' if self.opens_fitted => Request::Fit(None),
            '0' | '1' => Request::Zoom(1.0),
            _ => return false,
        };
        self.carry_out(request, true).is_some()
    }
}

/// Whether the node that is being told is still in a pointer's gesture.
fn is_down(pointer: PointerId, cx: &mut EventContext<'_>) -> bool {
    let id = cx.id();
    pointer == PointerId::Mouse && cx.scene().is_pressed(id)
}
