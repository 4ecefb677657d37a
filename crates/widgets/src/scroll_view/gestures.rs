//! Drags and pinches, and which of several nested views gets them.

use glam::DVec2;
use thumbtack_tree::{Drag, EventContext, Pointer, PointerButton, PointerId};

use super::{
    ScrollView, Viewport,
    motion::{FLING_SPEED, Trail},
    moving::Motion,
};

/// How far a pointer goes along the view's axes before the view takes it, in the window's logical pixels.
const DRAG_THRESHOLD: f64 = 7.0;
/// The share of a finger's motion that content beyond an edge follows.
const RESISTANCE: f64 = 0.35;

/// A pointer that is pressed in the view. Positions are in the view's space.
#[derive(Clone, Copy, Debug)]
pub(super) struct Finger {
    id: PointerId,
    at: DVec2,
    /// Where it was when the latest finger came down.
    landed: DVec2,
}

/// How the user has hold of the view.
#[derive(Debug)]
pub(super) enum Grip {
    Drag {
        trail: Trail,
        /// The share of the last move that the content followed.
        followed: DVec2,
    },
    /// A point of the content stays between the fingers, and the zoom in proportion to their distance.
    Pinch { pinned: DVec2, zoom: f64, distance: f64 },
    /// The pointer is `grabbed` along the thumb, whose place on its track is `fraction`.
    Thumb { pointer: PointerId, axis: usize, grabbed: f64, fraction: f64 },
}

/// A drag that the view had no use for. It sends this to itself, and so gets it after the views around it have had
/// their chance.
pub(super) struct SpareDrag(pub PointerId);

impl ScrollView {
    pub(super) fn press(&mut self, pointer: &Pointer, cx: &mut EventContext<'_>) {
        let drags = match pointer.button {
            Some(PointerButton::Primary) => self.mouse_drags || pointer.id != PointerId::Mouse,
            button => button == Some(PointerButton::Middle),
        };
        let can_join = match self.fingers[..] {
            [] => !matches!(self.grip, Some(Grip::Thumb { .. })),
            [first] => ![first.id, pointer.id].contains(&PointerId::Mouse),
            _ => false,
        };
        if !drags || !can_join {
            return;
        }
        self.fingers.push(Finger { id: pointer.id, at: pointer.position, landed: pointer.position });
        self.fingers.iter_mut().for_each(|finger| finger.landed = finger.at);
        if let Some(Motion::Coasting(axes)) = self.motion {
            // A press that stops a fling is not for what happens to be under it.
            if DVec2::from(axes.map(|axis| axis.velocity)).length() > FLING_SPEED {
                cx.claim(pointer.id);
            }
            self.motion = None;
        }
        if self.grip.is_some() {
            self.take_hold(cx);
        }
    }

    pub(super) fn track(&mut self, pointer: &Pointer) {
        if let Some(finger) = self.fingers.iter_mut().find(|finger| finger.id == pointer.id) {
            finger.at = pointer.position;
        }
    }

    pub(super) fn has_finger(&self, id: PointerId) -> bool {
        self.fingers.iter().any(|finger| finger.id == id)
    }

    /// The deepest view that can move the way a drag mostly goes takes it.
    pub(super) fn offer_drag(&mut self, drag: &Drag, cx: &mut EventContext<'_>) {
        let (id, along) = (cx.id(), self.along_axes(drag.offset));
        if self.grip.is_some() {
            return cx.set_handled();
        }
        if cx.node().to_window().transform_vector2(along).length() < DRAG_THRESHOLD {
            return;
        }
        if along.length() >= (drag.offset - along).length() && self.can_move(along) {
            self.take_hold(cx);
        } else if self.bounces || self.can_move(along) {
            cx.scene().emit(id, SpareDrag(drag.pointer.id));
        }
    }

    /// Claims the fingers that no other node has, and starts a drag or a pinch with them.
    pub(super) fn take_hold(&mut self, cx: &mut EventContext<'_>) {
        self.fingers.retain(|finger| cx.claim(finger.id));
        self.grip = match self.fingers[..] {
            [finger] => Some(Grip::Drag { trail: Trail::new(cx.now(), finger.at), followed: DVec2::ONE }),
            [a, b] => Some(Grip::Pinch {
                pinned: self.viewport.to_content(a.landed.midpoint(b.landed)),
                zoom: self.viewport.zoom,
                distance: a.landed.distance(b.landed),
            }),
            _ => return self.let_go(DVec2::ZERO),
        };
        self.follow(cx);
    }

    /// Moves the content with the fingers.
    pub(super) fn follow(&mut self, cx: &mut EventContext<'_>) {
        if self.grip.is_none() && self.fingers.len() == 2 && self.zooms() {
            return self.take_hold(cx);
        }
        let (from, axes) = (self.viewport, self.along_axes(DVec2::ONE));
        let resists = self.clamped(from).offset.cmpne(from.offset) | from.overflow().cmplt(DVec2::ZERO);
        let to = match (&mut self.grip, &self.fingers[..]) {
            (Some(Grip::Drag { trail, followed }), [finger]) => {
                *followed = axes * DVec2::select(resists, DVec2::splat(RESISTANCE), DVec2::ONE);
                Viewport { offset: from.offset + trail.push(cx.now(), finger.at) * *followed, ..from }
            }
            (Some(Grip::Pinch { pinned, zoom, distance }), [a, b]) => {
                // Fingers that land on one spot have no distance to grow from until they part.
                if *distance < 1e-6 {
                    *distance = a.at.distance(b.at);
                }
                let growth = if *distance < 1e-6 { 1.0 } else { a.at.distance(b.at) / *distance };
                let (pinned, zoom) = (*pinned, *zoom * growth);
                from.pinning(pinned, a.at.midpoint(b.at), self.allowed_zoom(zoom))
            }
            _ => return,
        };
        self.hold_at(to);
        cx.set_handled();
    }

    /// A finger was released, or else taken away.
    pub(super) fn lift(&mut self, id: PointerId, released: bool, cx: &mut EventContext<'_>) {
        self.fingers.retain(|finger| finger.id != id);
        match &self.grip {
            Some(Grip::Pinch { .. }) => {
                let still_down = self.fingers.first().map(|finger| Trail::new(cx.now(), finger.at));
                self.grip = still_down.map(|trail| Grip::Drag { trail, followed: DVec2::ONE });
            }
            Some(Grip::Drag { trail, followed }) if released => self.let_go(trail.velocity(cx.now()) * *followed),
            _ if self.fingers.is_empty() => self.let_go(DVec2::ZERO),
            _ => {}
        }
    }

    /// Whether a press has stopped the content beyond an edge, where it was `before`.
    pub(super) fn is_caught(&self, before: Viewport) -> bool {
        !self.fingers.is_empty() && self.clamped(before) != before
    }

    pub(super) fn let_go(&mut self, velocity: DVec2) {
        self.grip = None;
        self.release(velocity);
    }
}
