//! Finds the nodes under a point, front to back.

use glam::{DAffine2, DVec2};
use thumbtack_paint::Rect;

use super::hit_margin::is_near;
use crate::{
    HitContext, NodeId, Scene,
    arena::{Key, ROOT},
    drawing::Order,
    scene::invert,
    slot::Flags,
};

impl Scene {
    /// The frontmost node whose true shape is under a point of the window. Hits obey visibility and every
    /// ancestor's clip and mask, and ignore opacity.
    pub fn hit_test(&mut self, point: impl Into<DVec2>) -> Option<NodeId> {
        self.hits(point).next()
    }

    /// Every node under a point of the window, front to back.
    pub fn hits(&mut self, point: impl Into<DVec2>) -> impl Iterator<Item = NodeId> {
        self.hits_in(ROOT, point.into())
    }

    /// The nodes of one subtree under a point of its parent's space.
    pub(crate) fn hits_in(&mut self, top: Key, point: DVec2) -> Hits<'_> {
        self.flush();
        let to_window = self.nodes[top].parent().map_or(DAffine2::IDENTITY, |parent| self.window_transform(parent));
        Hits::new(self, top, Probe { point, to_window }, true)
    }
}

/// The point being tested, in some node's own space.
#[derive(Clone, Copy)]
struct Probe {
    point: DVec2,
    to_window: DAffine2,
}

pub(crate) struct Hits<'a> {
    scene: &'a Scene,
    /// What is left to try, frontmost last: a subtree with a probe in its parent's space, or a node's own
    /// paint with a probe in its own.
    waiting: Vec<(Order, Key, Probe)>,
    obeys_masks: bool,
    skipped: Flags,
}

impl<'a> Hits<'a> {
    fn new(scene: &'a Scene, top: Key, probe: Probe, obeys_masks: bool) -> Self {
        // A mask's shape counts even if it would take no hits itself.
        let skipped = if obeys_masks { Flags::HIDDEN | Flags::IGNORES_HITS } else { Flags::HIDDEN };
        Self { scene, waiting: vec![(Order::MASK, top, probe)], obeys_masks, skipped }
    }

    fn enter(&mut self, key: Key, outer: Probe) -> Option<()> {
        let slot = Some(&self.scene.nodes[key]).filter(|slot| !slot.has(self.skipped))?;
        let point = invert(slot.to_parent())?.transform_point2(outer.point);
        let probe = Probe { point, to_window: outer.to_window * slot.to_parent() };
        if slot.clip().is_some_and(|clip| !clip.contains(slot.bounds(), point, probe.to_window)) {
            return None;
        }
        // Masks within a mask are ignored, which keeps this recursion one deep.
        if let Some((mask, _)) = slot.effects().mask.filter(|_| self.obeys_masks) {
            Hits::new(self.scene, mask.index, probe, false).next()?;
        }
        let pad = Rect::default().inflate(self.scene.hairlines.reach() + self.scene.widest_hit_margin);
        let area = pad.transform(&DAffine2::from_mat2(probe.to_window.matrix2.inverse())).translate(point);
        let first = self.waiting.len();
        if slot.display_list.bounds().overlaps(area) || slot.bounds().contains(point) {
            self.waiting.push((Order::OWN_PAINT, key, probe));
        }
        slot.children.as_ref()?.overlapping(area, |child| {
            if child.order() != Order::MASK {
                self.waiting.push((child.order(), child.id.index, probe));
            }
        });
        self.waiting[first..].sort_unstable_by_key(|step| step.0);
        Some(())
    }
}

impl Iterator for Hits<'_> {
    type Item = NodeId;

    fn next(&mut self) -> Option<NodeId> {
        while let Some((order, key, probe)) = self.waiting.pop() {
            let slot = &self.scene.nodes[key];
            let cx = HitContext { display_list: &slot.display_list, bounds: slot.bounds(), to_window: probe.to_window };
            let margin = slot.extras.as_ref().map_or(0.0, |extras| extras.hit_margin);
            if order != Order::OWN_PAINT {
                self.enter(key, probe);
            } else if slot.node.hit(probe.point, &cx)
                || margin > 0.0 && is_near(&slot.display_list, probe.point, probe.to_window, margin)
            {
                return Some(self.scene.nodes.id(key));
            }
        }
        None
    }
}
