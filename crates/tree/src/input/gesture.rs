//! Makes clicks, long presses, drags and two-finger pinches out of presses, moves and releases.

use std::time::Duration;

use glam::DVec2;

use super::{
    dispatch::shared_length,
    press::{LastClick, Press},
};
use crate::{
    Clicked, DoubleClicked, DragEnded, DragStarted, Dragged, LongPressed, Pinched, Pointer, PointerButton, PointerDown,
    PointerId, PointerMoved, PointerUp, Scene, SecondaryClicked, scene::invert,
};

const LONG_PRESS_TIME: Duration = Duration::from_millis(500);

impl Scene {
    pub(super) fn pointer_down(&mut self, id: PointerId, at: DVec2, button: PointerButton) -> bool {
        let mut pointer = Pointer { button: Some(button), clicks: 1, ..self.pointer_at(id, at) };
        match self.press(id) {
            // Its release was lost.
            Some(press) if press.pointer.button == Some(button) => drop(self.cancel_gesture(id)),
            Some(_) => return self.tell_press(id, PointerDown(pointer)),
            None => {}
        }
        self.deliver_queued();
        let (hit, now) = (self.track(id, at), self.now());
        if let Some(last) = self.input.last_click.take().filter(|last| last.is_repeated_by(&pointer, now)) {
            pointer.clicks = last.pointer.clicks.saturating_add(1);
        }
        let long_press = (button == PointerButton::Primary && !hit.over_disabled)
            .then(|| self.after(LONG_PRESS_TIME, move |scene| scene.long_press(id)));
        self.input.presses.push(Press {
            pointer,
            route: hit.route.clone(),
            claimed: false,
            consumed: hit.over_node,
            may_click: !hit.over_disabled,
            dragging: false,
            pinching: false,
            long_press,
            origin: at,
            reported: at,
            trail: [(now, at)].into(),
        });
        // A hover handler may have changed the tree since the hit test.
        self.prune_presses();
        let focus_before = self.begin_pointer_focus();
        let handled = self.dispatch(&hit.route, PointerDown(pointer)).is_some();
        // A finger may be starting a scroll, so it moves the focus only when it taps.
        if id == PointerId::Mouse && self.focused() == focus_before {
            self.focus_by_pointer(&hit.route, handled);
        }
        self.press_mut(id).map_or(hit.over_node || handled, |press| {
            press.consumed |= handled;
            press.consumed
        })
    }

    pub(super) fn pointer_moved(&mut self, id: PointerId, at: DVec2) -> bool {
        if id != PointerId::Mouse && self.press(id).is_none() {
            return false;
        }
        let hit = self.track(id, at);
        let (now, modifiers) = (self.now(), self.modifiers());
        let Some(press) = self.press_mut(id) else {
            return self.dispatch(&hit.route, PointerMoved(self.pointer_at(id, at))).is_some() || hit.over_node;
        };
        let from = press.pointer.window_position;
        press.move_to(at, now);
        press.pointer.modifiers = modifiers;
        let pointer = press.pointer;
        if let Some(timer) = press.is_past_threshold().then(|| press.long_press.take()).flatten() {
            self.cancel_timer(timer);
        }
        if self.is_collapsed(id) {
            return self.cancel_gesture(id);
        }
        self.tell_press(id, PointerMoved(pointer));
        if self.pinch_fingers(id, from).is_none() {
            self.drag(id);
        }
        self.press(id).is_none_or(|press| press.consumed)
    }

    pub(super) fn pointer_up(&mut self, id: PointerId, at: DVec2, button: PointerButton) -> bool {
        if self.press(id).is_some_and(|press| press.pointer.window_position != at) {
            self.pointer_moved(id, at);
        }
        let hit = self.track(id, at);
        let Some(index) = self.press_index(id) else { return false };
        let pointer =
            Pointer { button: Some(button), modifiers: self.modifiers(), ..self.input.presses[index].pointer };
        if self.input.presses[index].pointer.button != Some(button) {
            return self.tell_press(id, PointerUp(pointer));
        }
        let (press, now) = (self.end_press(index), self.now());
        let mut handled = self.dispatch(press.audience(), PointerUp(pointer)).is_some();
        if press.dragging {
            self.dispatch(press.audience(), DragEnded(press.drag(now)));
        }
        // The click is for the deepest node that holds both the press and the release.
        let route = &press.route[..shared_length(&press.route, &hit.route)];
        let on_target = route.len() == press.route.len() || !press.claimed && route.len() > 1;
        let is_reachable = route.last().is_some_and(|&target| self.is_reachable(target));
        if press.may_click && on_target && is_reachable && !hit.over_disabled {
            self.input.last_click = Some(LastClick { pointer, time: now });
            if id != PointerId::Mouse {
                self.focus_by_pointer(route, handled);
            }
            handled |= match button {
                PointerButton::Primary => self.dispatch(route, Clicked(pointer)).is_some(),
                PointerButton::Secondary => self.dispatch(route, SecondaryClicked(pointer)).is_some(),
                _ => false,
            };
            if button == PointerButton::Primary && pointer.clicks == 2 {
                self.deliver_queued();
                handled |= self.dispatch(route, DoubleClicked(pointer)).is_some();
            }
        }
        press.consumed || handled
    }

    /// Sends an event to the nodes in a pointer's gesture, and returns whether the scene has consumed that gesture.
    fn tell_press(&mut self, id: PointerId, event: impl std::any::Any) -> bool {
        let Some((audience, consumed)) = self.press(id).map(|press| (press.audience().to_vec(), press.consumed)) else {
            return false;
        };
        let handled = self.dispatch(&audience, event).is_some();
        self.deliver_queued();
        handled || consumed
    }

    /// Whether the pressed node is scaled to nothing, so that the pointer has no place in it.
    fn is_collapsed(&self, id: PointerId) -> bool {
        let target = self.press(id).and_then(|press| self.nodes.key(*press.route.last()?));
        target.is_some_and(|key| invert(self.window_transform(key)).is_none())
    }

    fn long_press(&mut self, id: PointerId) {
        let Some(press) = self.press(id).filter(|press| press.may_click) else { return };
        let (audience, pointer) = (press.audience().to_vec(), press.pointer);
        if self.dispatch(&audience, LongPressed(pointer)).is_some()
            && let Some(press) = self.press_mut(id)
        {
            press.may_click = false;
        }
    }

    fn drag(&mut self, id: PointerId) -> Option<()> {
        let (now, press) = (self.now(), self.press(id)?);
        let drag = press.drag(now);
        if !press.dragging {
            let audience = press.is_past_threshold().then(|| press.audience().to_vec())?;
            let taker = self.dispatch(&audience, DragStarted(drag));
            // The taker may have handed the gesture on.
            let owner = self.gesture_owner(id).or(taker)?;
            self.claim(id, owner).then_some(())?;
            let press = self.press_mut(id)?;
            (press.dragging, press.may_click) = (true, false);
            self.deliver_queued();
        }
        self.press_mut(id).filter(|press| press.dragging)?.reported = drag.pointer.window_position;
        self.tell_press(id, Dragged(drag));
        Some(())
    }

    /// Offers a pinch of this finger, which has just come `from` somewhere, and another. `None` if nothing took it.
    fn pinch_fingers(&mut self, id: PointerId, from: DVec2) -> Option<()> {
        let moved = self.press(id).filter(|_| id != PointerId::Mouse)?;
        let is_partner = |other: &&Press| other.pointer.id != id && other.pointer.id != PointerId::Mouse;
        let other = self.input.presses.iter().find(is_partner)?;
        (moved.pinching || moved.dragging || moved.is_past_threshold()).then_some(())?;
        // An owner of either finger must be over both, and is then the only node to ask.
        let mut route = moved.route[..shared_length(&moved.route, &other.route)].to_vec();
        for press in [moved, other].into_iter().filter(|press| press.claimed) {
            route.retain(|&node| Some(node) == press.owner());
        }
        // The first pinch makes up for the way to the threshold, so that content stays under the fingers.
        let from_of = |press: &Press, last| if press.pinching { last } else { press.reported };
        let before = [from_of(moved, from), from_of(other, other.pointer.window_position)];
        let after = [moved.pointer.window_position, other.pointer.window_position];
        let factor = Some(after[0].distance(after[1]) / before[0].distance(before[1])).filter(|f| f.is_normal())?;
        let (center, fingers) = (after[0].midpoint(after[1]), [id, other.pointer.id]);
        let delta = center - before[0].midpoint(before[1]);
        let owner = self.dispatch(&route, Pinched { pointer: self.pointer_at(id, center), factor, delta })?;
        for finger in fingers {
            self.claim(finger, owner);
            let Some(index) = self.press_index(finger) else { continue };
            self.cancel_for(index, Vec::new());
            // The finger that stays down starts a fresh drag from where it is.
            let press = &mut self.input.presses[index];
            (press.origin, press.reported) = (press.pointer.window_position, press.pointer.window_position);
            (press.pinching, press.may_click) = (true, false);
        }
        Some(())
    }
}
