//! Turns what the user does into events for nodes and handlers.

mod context;
mod dispatch;
mod event;
mod focus;
mod gesture;
mod handlers;
mod hover;
mod keys;
mod press;
mod raw;
mod wheel;

use std::collections::VecDeque;

pub use context::EventContext;
pub use cursor_icon::CursorIcon;
pub use event::*;
use glam::DVec2;
pub(crate) use handlers::Handler;
pub use keys::{Key, Modifiers, Shortcut};
pub use raw::{Input, PointerButton, PointerId, WheelDelta};

use self::dispatch::Job;
use crate::{NodeId, Scene, arena::ROOT, slot::Flags};

#[derive(Default)]
pub(crate) struct InputState {
    queue: VecDeque<Job>,
    dispatching: bool,
    modifiers: Modifiers,
    presses: Vec<press::Press>,
    last_click: Option<press::LastClick>,
    latch: Option<wheel::Latch>,
    pub hover: hover::Hover,
    pub focus: focus::Focus,
}

impl InputState {
    pub fn has_queued(&self) -> bool {
        !self.queue.is_empty()
    }
}

impl Scene {
    /// Delivers one input, at the time [`Scene::now`]. Returns whether the scene consumed it, so that a host should
    /// not act on it too: a pointer's input is consumed if it is over a node or in a gesture that began over one, and
    /// any input is if it was handled.
    ///
    /// Called from a handler, it queues the input and returns false.
    pub fn handle_input(&mut self, input: Input) -> bool {
        if !input.is_valid() {
            self.report(Self::ROOT, "an input with a NaN, an infinity or a pinch factor not above 0 was ignored");
            return false;
        }
        if self.is_busy() {
            self.input.queue.push_back(Job::Input(input));
            return false;
        }
        self.deliver_queued();
        let consumed = self.interpret(input);
        self.settle_input();
        consumed
    }

    /// Delivers the events that edits have queued, and finds what is now under the mouse, without moving the clock.
    /// Each input and each [advance](Scene::advance_to) does this too. From a handler it does nothing.
    pub fn deliver_events(&mut self) {
        if !self.is_busy() {
            self.flush_layout();
            self.settle_input();
        }
    }

    /// The modifier keys that are held.
    pub fn modifiers(&self) -> Modifiers {
        self.input.modifiers
    }

    /// Clicks a node without a pointer, as a key or a screen reader does: it gets [`Clicked`] at its centre, with
    /// `clicks` 0. A hidden, detached or disabled node gets nothing.
    pub fn click(&mut self, node: impl Into<NodeId>) {
        let node = node.into();
        if self.is_reachable(node) {
            let mut target = self.node_mut(node);
            let center = target.to_window().transform_point2(target.bounds().center());
            self.emit(node, Clicked(self.pointer_at(PointerId::Mouse, center)));
        }
    }

    fn interpret(&mut self, input: Input) -> bool {
        match input {
            Input::PointerMoved(id, at) => return self.pointer_moved(id, at),
            Input::PointerDown(id, at, button) => return self.pointer_down(id, at, button),
            Input::PointerUp(id, at, button) => return self.pointer_up(id, at, button),
            Input::PointerCancelled(id) => return self.cancel_gesture(id),
            Input::Wheel(delta) => return self.wheel(delta),
            Input::Pinch(factor) => return self.pinch(factor),
            Input::KeyDown { key, text, repeat } => return self.key_down(key, text, repeat),
            Input::KeyUp(key) => {
                let stroke = Keystroke { key, modifiers: self.modifiers(), text: None, repeat: false };
                return self.dispatch(&self.keyboard_route(), KeyUp(stroke)).is_some();
            }
            Input::Ime(ime) => return self.dispatch(&self.keyboard_route(), ime).is_some(),
            Input::FilesDropped(paths) => {
                let (pointer, hit) = self.under_mouse();
                return self.dispatch(&hit.route, FilesDropped { pointer, paths }).is_some();
            }
            Input::Modifiers(modifiers) => self.input.modifiers = modifiers,
            Input::PointerLeft => self.mouse_left(),
            Input::WindowFocused(true) => self.resume_focus(),
            Input::WindowFocused(false) => {
                self.input.modifiers = Modifiers::empty();
                while let Some(press) = self.input.presses.last() {
                    self.cancel_gesture(press.pointer.id);
                }
                self.mouse_left();
                self.dispatch(&self.keyboard_route(), WindowBlurred);
                self.suspend_focus();
            }
        }
        false
    }

    fn key_down(&mut self, key: Key, text: Option<String>, repeat: bool) -> bool {
        let modifiers = self.modifiers();
        let chord = modifiers - Modifiers::SHIFT;
        // Control with Alt is how some systems report AltGr, which does type.
        let is_command = chord == Modifiers::CONTROL || chord.contains(Modifiers::META);
        let text = text.filter(|text| !is_command && !text.is_empty() && !text.contains(char::is_control));
        if chord.is_empty() && !matches!(key, Key::Shift | Key::Control | Key::Alt | Key::Meta) {
            self.show_focus();
        }
        let handled = self.dispatch(&self.keyboard_route(), KeyDown(Keystroke { key, modifiers, text, repeat }));
        handled.is_some() || key == Key::Tab && chord.is_empty() && self.step_focus(modifiers.is_empty())
    }

    /// Delivers what is queued and brings hover up to date. The second round sees what hover handlers moved.
    pub(crate) fn settle_input(&mut self) {
        self.deliver_queued();
        for _ in 0..2 {
            if self.hover_is_stale() {
                self.refresh_hover();
            }
        }
    }

    pub(crate) fn pointer_at(&self, id: PointerId, at: DVec2) -> Pointer {
        Pointer { id, position: at, window_position: at, button: None, clicks: 0, modifiers: self.modifiers() }
    }

    /// Whether the node is alive, under the root, shown and enabled.
    pub fn is_reachable(&self, node: NodeId) -> bool {
        let Some(key) = self.nodes.key(node) else { return false };
        let open = self.nodes.ancestry(key).take_while(|&key| !self.nodes[key].has(Flags::HIDDEN | Flags::DISABLED));
        open.last() == Some(ROOT)
    }

    /// Takes gestures, hover and focus from nodes that can no longer have them. It only queues their events, as it
    /// is called in the middle of edits.
    pub(crate) fn release_unreachable(&mut self) {
        self.prune_presses();
        self.prune_hover();
        self.prune_focus();
    }

    /// What is left of a route that edits have broken: the new way to its target, or else its intact start.
    fn surviving(&self, route: &[NodeId]) -> Option<Vec<NodeId>> {
        let &target = route.last()?;
        let mut parent = None;
        let intact = route.iter().take_while(|&&id| {
            let Some(key) = self.nodes.key(id) else { return false };
            let slot = &self.nodes[key];
            slot.parent() == parent.replace(key) && !slot.has(Flags::HIDDEN | Flags::DISABLED)
        });
        let intact = intact.count();
        if intact == route.len() {
            return None;
        }
        Some(if self.is_reachable(target) { self.route_to(target) } else { route[..intact].to_vec() })
    }
}

/// The nodes of `route` that `other` lacks, in order.
fn missing_from(route: &[NodeId], other: &[NodeId]) -> Vec<NodeId> {
    let shared = dispatch::shared_length(route, other);
    let rest: rustc_hash::FxHashSet<_> = other[shared..].iter().collect();
    route[shared..].iter().filter(|id| !rest.contains(id)).copied().collect()
}
