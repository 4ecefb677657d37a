//! The container that a view scrolls.

use glam::{BVec2, DVec2};
use thumbtack_tree::{HitContext, LayoutContext, Node, NodeId, Scene};

/// It takes the size of its children along some axes. The view sizes it along the others.
pub(super) struct Content {
    pub fits: BVec2,
}

impl Node for Content {
    fn layout(&mut self, cx: &mut LayoutContext<'_>) {
        if self.fits.any() {
            let (id, size) = (cx.id(), cx.bounds().size());
            let size = DVec2::select(self.fits, room_for_children(cx.scene(), id), size);
            cx.scene().node_mut(id).set_size(size);
        }
    }

    fn hit(&self, _: DVec2, _: &HitContext<'_>) -> bool {
        false
    }
}

/// The size that a node needs to hold its visible children. No term depends on its present size, so giving it this
/// size does not change the answer.
pub(crate) fn room_for_children(scene: &mut Scene, parent: NodeId) -> DVec2 {
    if let Some(room) = scene.node_mut(parent).room_for_items() {
        return room;
    }
    let size = scene.node_mut(parent).size();
    let mut room = DVec2::ZERO;
    for child in scene.node(parent).children() {
        let mut child = scene.node_mut(child);
        let (frame, min, max) = (child.frame(), child.placement().anchor_min(), child.placement().anchor_max());
        for axis in (0..2).filter(|&axis| child.read().is_visible() && min[axis] == max[axis]) {
            room[axis] = room[axis].max(match min[axis] {
                0.0 => frame.max[axis],
                1.0 => size[axis] - frame.min[axis],
                _ => frame.size()[axis],
            });
        }
    }
    // Rounding errors in the terms above would otherwise resize it for ever.
    DVec2::select((room - size).abs().cmplt(DVec2::splat(1e-6)), size, room)
}
