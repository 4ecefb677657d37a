//! Narrows the app to make room for the panel.

use glam::DVec2;

use super::panel::WIDTH;
use crate::{LayoutContext, Node, NodeId, Scene};

/// In a window that would leave the app less than this, the panel lies over it.
const LEAST_APP_WIDTH: f64 = 320.0;

/// It is in no tree, so it can give the room back even when the app removes the inspector with all else.
pub struct Room {
    inspector: NodeId,
    taken: f64,
}

impl Room {
    pub fn make(scene: &mut Scene, inspector: NodeId) {
        let room = scene.add_detached(Self { inspector, taken: 0.0 }).handle();
        scene.watch(room, inspector);
    }
}

impl Node for Room {
    fn layout(&mut self, cx: &mut LayoutContext<'_>) {
        let (id, scene) = (cx.id(), cx.scene());
        let is_open = scene.contains(self.inspector);
        let wanted = if is_open && scene.size().x >= WIDTH + LEAST_APP_WIDTH { WIDTH } else { 0.0 };
        let growth = DVec2::X * (std::mem::replace(&mut self.taken, wanted) - wanted);
        if growth != DVec2::ZERO {
            let mut root = scene.node_mut(Scene::ROOT);
            let old = root.placement().clone();
            let shift = if old.ignore_anchor_point_for_position() { DVec2::ZERO } else { old.anchor_point() * growth };
            root.set_size_delta(old.size_delta() + growth).set_position(old.position() + shift);
        }
        if !is_open {
            scene.remove(id);
        }
    }
}
