//! Corners and bounding boxes that Cocos2d-x computed.

use serde::Deserialize;
use thumbtack::prelude::*;

use crate::{BOTH_AXES, SCENE_SIZE, assert_near, cases, parent_of, scene_with};

const TOLERANCE: f64 = 0.01;

#[derive(Deserialize)]
struct Case {
    id: u32,
    nodes: Vec<CocosNode>,
}

#[derive(Deserialize)]
struct CocosNode {
    parent: Option<usize>,
    position: [f64; 2],
    anchor: [f64; 2],
    size: [f64; 2],
    ignore_anchor: bool,
    scale: [f64; 2],
    rotation_deg: f64,
    skew_deg: [f64; 2],
    expect: Expected,
}

#[derive(Deserialize)]
struct Expected {
    world_corners: [[f64; 2]; 4],
    bounding_box: [f64; 4],
}

#[test]
#[ignore = "needs THUMBTACK_CONFORMANCE"]
fn corners_and_boxes_match_under_both_axes() {
    for case in cases::<Case>("cocos_nodes") {
        for y_axis in BOTH_AXES {
            let (mut scene, mut nodes) = (scene_with(y_axis), Vec::new());
            for given in &case.nodes {
                let mut node = scene.add(parent_of(given.parent, &nodes), Group);
                node.set_position(given.position)
                    .set_anchor_point(given.anchor)
                    .set_size(given.size)
                    .set_ignore_anchor_point_for_position(given.ignore_anchor)
                    .set_scale_xy(given.scale)
                    .set_rotation(-given.rotation_deg.to_radians())
                    .set_skew(given.skew_deg.map(f64::to_radians));
                nodes.push(node.handle().id());
            }
            let in_window = |[x, y]: [f64; 2]| if y_axis == YAxis::Up { [x, SCENE_SIZE[1] - y] } else { [x, y] };
            for (index, (&node, given)) in nodes.iter().zip(&case.nodes).enumerate() {
                let context = format!("case {}, node {index}, y {y_axis:?}", case.id);
                let mut node = scene.node_mut(node);
                let corners = node.world_corners().map(Into::<[f64; 2]>::into);
                let expected = given.expect.world_corners.map(in_window);
                assert_near(corners.as_flattened(), expected.as_flattened(), TOLERANCE, &context);
                assert_near(&node.frame().to_array(), &given.expect.bounding_box, TOLERANCE, &context);
            }
        }
    }
}
