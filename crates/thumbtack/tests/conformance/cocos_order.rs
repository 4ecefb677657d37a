//! The order in which Cocos2d-x drew nodes.

use serde::Deserialize;
use thumbtack::{
    drawing::{DrawnNode, Order, Reader},
    prelude::*,
};

use crate::{cases, parent_of, scene_with};

#[derive(Deserialize)]
struct Case {
    id: u32,
    nodes: Vec<CocosNode>,
    set_z: Vec<(usize, i32)>,
    expect: Expected,
}

#[derive(Deserialize)]
struct CocosNode {
    parent: Option<usize>,
    z: i32,
    visible: bool,
}

#[derive(Deserialize)]
struct Expected {
    draw_order: Vec<usize>,
}

/// The subtree in the order that a renderer is told to draw it.
fn draw_order(scene: &Scene, node: NodeId) -> Vec<NodeId> {
    let mut parts = vec![(Order::OWN_PAINT, vec![node])];
    let drawn = DrawnNode::get(scene, node).unwrap();
    drawn.children_in(drawn.reach(), |order, child, _| parts.push((order, draw_order(scene, child))));
    parts.sort_by_key(|part| part.0);
    parts.into_iter().flat_map(|part| part.1).collect()
}

#[test]
#[ignore = "needs THUMBTACK_CONFORMANCE"]
fn nodes_draw_in_the_same_order_and_take_hits_in_reverse() {
    for case in cases::<Case>("cocos_order") {
        let (mut scene, mut nodes) = (scene_with(YAxis::Down), Vec::new());
        for given in &case.nodes {
            let mut node = scene.add(parent_of(given.parent, &nodes), Panel::new().fill(Color::BLACK));
            nodes.push(node.set_size([10.0, 10.0]).set_z_order(given.z).set_visible(given.visible).handle().id());
        }
        for &(index, z_order) in &case.set_z {
            scene.node_mut(nodes[index]).set_z_order(z_order);
        }
        let index_of = |node: NodeId| nodes.iter().position(|&other| other == node);

        Reader::default().read(&mut scene);
        let drawn: Vec<_> = draw_order(&scene, Scene::ROOT.id()).into_iter().filter_map(index_of).collect();
        assert_eq!(drawn, case.expect.draw_order, "case {}", case.id);

        let mut hit: Vec<_> = scene.hits([5.0, 5.0]).filter_map(index_of).collect();
        hit.reverse();
        assert_eq!(hit, case.expect.draw_order, "hits of case {}", case.id);
    }
}
