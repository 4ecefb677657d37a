//! The node that keeps the diagram over the selected node, and drags its pin, corners and anchors.

use glam::{DAffine2, DVec2};

use super::{
    Request,
    diagram::{self, Grip},
    facts::{Facts, point_at},
    pen::Pen,
    stage,
};
use crate::{
    Anchors, Canvas, CursorIcon, Event, EventContext, Handle, HitContext, LayoutContext, Modifiers, Node, NodeId,
    NodeMut, PointerButton, Rect, Scene,
};

/// How near the pointer must be to a knob, and how near a drag must come to an edge or the middle to stick to it.
const REACH: f64 = 8.0;

pub struct Gizmo {
    node: NodeId,
    facts: Option<Facts>,
    stage: Rect,
    hovered: Option<Grip>,
    /// What is held, and the way from the pointer to its point.
    held: Option<(Grip, DVec2)>,
}

impl Gizmo {
    pub fn add(scene: &mut Scene, inspector: NodeId, node: NodeId) -> Handle<Self> {
        let gizmo = Self { node, facts: None, stage: Rect::default(), hovered: None, held: None };
        let gizmo = scene.add(inspector, gizmo).set_cursor(CursorIcon::Move).handle();
        for watched in [Some(node), scene.node(node).parent()].into_iter().flatten() {
            scene.watch(gizmo, watched);
        }
        gizmo
    }

    pub fn show(&mut self, facts: Option<Facts>) {
        self.facts = facts;
    }

    fn grip_at(&self, point: DVec2) -> Option<Grip> {
        let facts = self.facts.as_ref()?;
        Grip::all(facts).find(|grip| grip.knob(facts, self.stage).distance(point) <= REACH)
    }
}

impl Node for Gizmo {
    fn layout(&mut self, cx: &mut LayoutContext<'_>) {
        let (id, scene) = (cx.id(), cx.scene());
        let facts = Facts::of(scene, self.node);
        self.stage = stage(scene);
        scene.node_mut(id).set_frame(self.stage);
        if self.facts != facts {
            self.facts = facts;
            scene.emit(id, Request::RefreshSoon);
            cx.repaint();
        }
    }

    fn paint(&self, canvas: &mut Canvas) {
        if let Some(facts) = &self.facts {
            let lit = self.held.map(|(grip, _)| grip).or(self.hovered);
            diagram::paint(&mut Pen::new(canvas, self.stage), facts, self.stage, lit);
        }
    }

    /// Only on its knobs, so that the app stays in use.
    fn hit(&self, point: DVec2, _: &HitContext<'_>) -> bool {
        self.grip_at(point).is_some()
    }

    fn event(&mut self, event: &Event, cx: &mut EventContext<'_>) {
        match event {
            Event::PointerMoved(moved) => self.hovered = self.grip_at(moved.position),
            Event::PointerLeft(_) => self.hovered = None,
            Event::PointerDown(down) if down.button == Some(PointerButton::Primary) && cx.claim(down.id) => {
                let held = self.grip_at(down.position).zip(self.facts.as_ref());
                self.held = held.map(|(grip, facts)| (grip, grip.point(facts) - down.position));
            }
            Event::PointerUp(_) | Event::PointerCancelled(_) => self.held = None,
            Event::Dragged(drag) => {
                let Some(((grip, lead), facts)) = self.held.zip(Facts::of(cx.scene(), self.node)) else { return };
                let shift = drag.pointer.modifiers.contains(Modifiers::SHIFT);
                drag_to(&mut cx.scene().node_mut(self.node), &facts, grip, drag.pointer.position + lead, shift);
                cx.emit(Request::Refresh);
            }
            _ => cx.unchanged(),
        }
    }
}

/// Changes the node so that a grip comes to a point of the window. `None` if the space to do so in is collapsed.
fn drag_to(node: &mut NodeMut<'_>, facts: &Facts, grip: Grip, to: DVec2, shift: bool) -> Option<()> {
    let point_in = |space: DAffine2| Some(space.inverse().transform_point2(to)).filter(|point| point.is_finite());
    let (own, parent, it) = (facts.to_window, facts.parent_to_window, &facts.placement);
    match grip {
        Grip::Pin if shift => {
            let mut pivot = fractions(point_in(own)? - facts.bounds.min, facts.size, own)?;
            // The anchor point is read along the parent's axis.
            if facts.y_axis != facts.parent_y_axis {
                pivot.y = 1.0 - pivot.y;
            }
            node.set_pivot_keeping_rect(pivot);
        }
        Grip::Pin => _ = node.set_position(tidy(it.position() + point_in(parent)? - facts.pin(), parent)),
        Grip::Corner(corner) => {
            let opposite =
                |node: &mut NodeMut<'_>| node.to_parent().transform_point2(point_at(node.bounds(), 1.0 - corner));
            let (before, diagonal) = (opposite(node), point_in(own)? - point_at(facts.bounds, 1.0 - corner));
            node.set_size(tidy(diagonal * (2.0 * corner - 1.0), own).max(DVec2::ZERO));
            let slip = opposite(node) - before;
            node.set_position(it.position() - slip);
        }
        Grip::Anchor(corner) => {
            let at = fractions(point_in(parent)?, facts.parent_size, parent)?;
            let (min, max, is_max) = (it.anchor_min(), it.anchor_max(), corner.cmpeq(DVec2::ONE));
            node.set_anchors_keeping_rect(if shift {
                Anchors::new(at - corner * facts.span(), at + (1.0 - corner) * facts.span())
            } else {
                Anchors::new(DVec2::select(is_max, min, at.min(max)), DVec2::select(is_max, at.max(min), max))
            });
        }
    }
    Some(())
}

/// How many of the window's pixels a unit along each axis of a space is.
fn magnification(space: DAffine2) -> DVec2 {
    DVec2::new(space.matrix2.x_axis.length(), space.matrix2.y_axis.length())
}

/// Rounds to whole units, or under a zoom to as many decimals as the pointer can tell apart.
fn tidy(value: DVec2, space: DAffine2) -> DVec2 {
    let parts = magnification(space).map(|pixels| 10f64.powf(pixels.log10().round().max(0.0)));
    (value * parts).round() / parts
}

/// A point as hundredths of a size, drawn to its edges and its middle. `None` if the size has no area.
fn fractions(point: DVec2, size: DVec2, space: DAffine2) -> Option<DVec2> {
    let exact = Some(point / size).filter(|exact| exact.is_finite())?;
    let landmark = ((exact * 2.0).round() / 2.0).clamp(DVec2::ZERO, DVec2::ONE);
    let sticks = ((exact - landmark) * size * magnification(space)).abs().cmple(DVec2::splat(REACH));
    Some(DVec2::select(sticks, landmark, (exact * 100.0).round() / 100.0))
}
