//! Checks against values that other engines computed. The data is not in the repository:
//!
//! ```sh
//! THUMBTACK_CONFORMANCE=/path/to/data cargo test -p thumbtack --test conformance -- --ignored
//! ```

mod cocos_nodes;
mod cocos_order;
mod cocos_scroll;
mod cocos_table;
mod core_animation;
mod unity_rects;

use std::{env, fmt::Display, fs, path::PathBuf};

use serde::de::DeserializeOwned;
use thumbtack::prelude::*;

const BOTH_AXES: [YAxis; 2] = [YAxis::Down, YAxis::Up];
const SCENE_SIZE: [f64; 2] = [800.0, 600.0];

/// The folder that holds the data.
fn folder() -> PathBuf {
    env::var_os("THUMBTACK_CONFORMANCE").expect("set THUMBTACK_CONFORMANCE to the folder of conformance data").into()
}

/// Every line of `NAME.jsonl`.
fn cases<T: DeserializeOwned>(name: &str) -> Vec<T> {
    let path = folder().join(name).with_extension("jsonl");
    let text = fs::read_to_string(&path).unwrap_or_else(|error| panic!("cannot read {}: {error}", path.display()));
    let cases: Result<Vec<T>, _> = serde_json::Deserializer::from_str(&text).into_iter().collect();
    let cases = cases.unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    assert!(!cases.is_empty(), "{} has no cases", path.display());
    cases
}

/// An empty scene whose root has this axis.
fn scene_with(y_axis: YAxis) -> Scene {
    let mut scene = Scene::new(SCENE_SIZE);
    scene.node_mut(Scene::ROOT).set_y_axis(y_axis);
    scene
}

/// The node that a case's parent index names.
fn parent_of(index: Option<usize>, nodes: &[NodeId]) -> NodeId {
    index.map_or(Scene::ROOT.id(), |index| nodes[index])
}

#[track_caller]
fn assert_near(actual: &[f64], expected: &[f64], tolerance: f64, context: impl Display) {
    let near = actual.len() == expected.len() && actual.iter().zip(expected).all(|(a, b)| (a - b).abs() <= tolerance);
    assert!(near, "{context}: got {actual:?}, expected {expected:?}");
}
