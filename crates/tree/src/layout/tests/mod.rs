//! Tests that need no fonts. Text is stood in for by [`Words`].

mod containers;
mod cost;
mod fitters;
mod random;

use glam::DVec2;

use crate::{
    Group, KnownSize, Layout, Node, NodeId, Scene,
    drawing::{Reader, Work},
};

/// This many words of 20 by 10 pixels, which wrap.
#[derive(Clone, Copy)]
struct Words(u32);

impl Words {
    fn size_at(self, width: Option<f64>) -> DVec2 {
        let count = f64::from(self.0);
        let in_line = width.map_or(count, |width| (width / 20.0 + 1e-3).floor().clamp(1.0, count));
        DVec2::new(in_line * 20.0, (count / in_line).ceil() * 10.0)
    }
}

impl Node for Words {
    fn measure(&mut self, known: KnownSize) -> Option<DVec2> {
        Some(self.size_at(known.width))
    }

    fn min_width(&mut self) -> Option<f64> {
        Some(20.0)
    }

    fn baseline(&mut self, _: DVec2) -> Option<f64> {
        Some(8.0)
    }
}

fn container(scene: &mut Scene, parent: impl Into<NodeId>, layout: impl Into<Layout>) -> NodeId {
    scene.add(parent, Group).set_layout(layout).handle().id()
}

/// A scene with one container of this size.
fn scene_with(layout: impl Into<Layout>, size: [f64; 2]) -> (Scene, NodeId) {
    let mut scene = Scene::new([800.0, 600.0]);
    let parent = container(&mut scene, Scene::ROOT, layout);
    scene.node_mut(parent).set_size(size);
    (scene, parent)
}

fn sized(scene: &mut Scene, parent: NodeId, size: [f64; 2]) -> NodeId {
    scene.add(parent, Group).set_size(size).handle().id()
}

fn frame(scene: &mut Scene, node: impl Into<NodeId>) -> [f64; 4] {
    scene.node_mut(node.into()).frame().to_array()
}

fn frames(scene: &mut Scene, parent: NodeId) -> Vec<[f64; 4]> {
    scene.node(parent).children().into_iter().map(|child| frame(scene, child)).collect()
}

/// The work done since this was last called.
fn work(scene: &mut Scene) -> Work {
    Reader::default().read(scene).0
}
