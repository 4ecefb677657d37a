//! A layout of its own.

use std::f64::consts::TAU;

use thumbtack::prelude::*;

/// Spaces its children evenly round a circle, clockwise from the top. They glide to their places.
#[derive(Clone, Debug)]
pub struct Radial {
    /// From its middle to each child's.
    pub radius: f64,
}

impl Node for Radial {
    fn measure_children(&mut self, _: KnownSize, cx: &mut MeasureContext) -> Option<DVec2> {
        let sizes = cx.children().into_iter().map(|child| cx.preferred_size(child, KnownSize::default()));
        Some(sizes.fold(DVec2::ZERO, DVec2::max) + 2.0 * self.radius)
    }

    fn layout(&mut self, cx: &mut LayoutContext) {
        let (id, scene) = (cx.id(), cx.scene());
        let children = scene.node(id).children();
        for &child in &children {
            scene.node_mut(child).set_anchors(Anchors::CENTER).set_pivot([0.5, 0.5]);
        }
        scene.transition(Spring::SNAPPY, |scene| {
            for (index, &child) in children.iter().enumerate() {
                let turn = DVec2::from_angle(TAU * index as f64 / children.len() as f64);
                scene.node_mut(child).set_position(turn.rotate(DVec2::new(0.0, -self.radius)));
            }
        });
    }
}
