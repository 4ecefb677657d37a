//! Local positions that Unity saved beside the anchors that they follow from.

use serde::Deserialize;
use thumbtack::prelude::*;

use crate::{BOTH_AXES, assert_near, cases, parent_of, scene_with};

const TOLERANCE: f64 = 0.001;

#[derive(Deserialize)]
struct Case {
    id: u32,
    nodes: Vec<RectTransform>,
}

#[derive(Deserialize)]
struct RectTransform {
    parent: Option<usize>,
    anchor_min: [f64; 2],
    anchor_max: [f64; 2],
    pivot: [f64; 2],
    anchored_position: [f64; 2],
    size_delta: [f64; 2],
    expect: Option<Expected>,
}

#[derive(Deserialize)]
struct Expected {
    local_position: [f64; 2],
}

#[test]
#[ignore = "needs THUMBTACK_CONFORMANCE"]
fn local_positions_match_both_ways_under_both_axes() {
    for case in cases::<Case>("unity_rects") {
        for y_axis in BOTH_AXES {
            let (mut scene, mut nodes) = (scene_with(y_axis), Vec::new());
            for (index, given) in case.nodes.iter().enumerate() {
                let mut node = scene.add(parent_of(given.parent, &nodes), Group);
                node.set_anchors(Anchors::new(given.anchor_min, given.anchor_max))
                    .set_pivot(given.pivot)
                    .set_anchored_position(given.anchored_position)
                    .set_size_delta(given.size_delta);
                nodes.push(node.handle().id());

                let Some(Expected { local_position }) = given.expect else { continue };
                let context = format!("case {}, node {index}, y {y_axis:?}", case.id);
                assert_near(&node.local_position().to_array(), &local_position, TOLERANCE, &context);
                node.set_position([0.0, 0.0]).set_local_position(local_position);
                assert_near(&node.placement().position().to_array(), &given.anchored_position, TOLERANCE, &context);
            }
        }
    }
}
