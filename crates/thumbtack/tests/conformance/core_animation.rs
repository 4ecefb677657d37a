//! Geometry that the tests of other Core Animation implementations assert.

use serde::{Deserialize, de::IgnoredAny};
use serde_json::Value;
use thumbtack::prelude::*;

use crate::{BOTH_AXES, assert_near, cases, parent_of, scene_with};

const TOLERANCE: f64 = 0.001;

#[derive(Deserialize)]
struct Case {
    name: String,
    layers: Vec<Layer>,
    checks: Vec<Check>,
}

#[derive(Deserialize)]
struct Layer {
    parent: Option<usize>,
    set: Vec<Setting>,
}

#[derive(Deserialize)]
#[serde(tag = "prop", content = "value", rename_all = "snake_case")]
enum Setting {
    Anchor([f64; 2]),
    Bounds([f64; 4]),
    BoundsOrigin([f64; 2]),
    Frame([f64; 4]),
    FrameOrigin([f64; 2]),
    Hidden(bool),
    MasksToBounds(bool),
    Position([f64; 2]),
    SublayerTransform(IgnoredAny),
    Transform([f64; 6]),
    ZPosition(i32),
    /// Colours, paths and strokes, which change no geometry.
    #[serde(untagged)]
    Paint(IgnoredAny),
}

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "snake_case")]
enum Check {
    Get { layer: usize, prop: String, expect: Value },
    ConvertPoint { from: usize, to: usize, point: [f64; 2], expect: [f64; 2] },
    ConvertRect { from: usize, to: usize, rect: [f64; 4], expect: [f64; 4] },
    Contains { layer: usize, point: [f64; 2], expect: bool },
    LayerHitTest { layer: usize, point: [f64; 2], expect: Option<usize> },
    ViewHitTest,
    PaintedRect,
    PaintedCount,
    PaintedPixel,
}

impl Setting {
    /// Thumbtack has no sublayer transform (a group does that job), and keeps a negative size as Unity does.
    fn differs_by_design(&self) -> bool {
        match self {
            Self::SublayerTransform(_) => true,
            Self::Bounds([.., width, height]) => width.min(*height) < 0.0,
            _ => false,
        }
    }

    fn apply(&self, node: &mut NodeMut<'_, Panel>) {
        match *self {
            Self::Anchor(point) => node.set_anchor_point(point),
            Self::Bounds(bounds) => node.set_bounds(bounds),
            Self::BoundsOrigin(origin) => node.set_bounds_origin(origin),
            Self::Frame(frame) => node.set_frame(frame),
            Self::FrameOrigin(origin) => {
                let size = node.frame().size();
                node.set_frame(Rect::from_origin_size(origin, size))
            }
            Self::Hidden(hidden) => node.set_visible(!hidden),
            Self::MasksToBounds(clips) => node.set_clip(clips.then_some(Clip::BOUNDS)),
            Self::Position(position) => node.set_position(position),
            Self::Transform(matrix) => node.set_transform(DAffine2::from_cols_array(&matrix)),
            Self::ZPosition(z_order) => node.set_z_order(z_order),
            Self::SublayerTransform(_) | Self::Paint(_) => node,
        };
    }
}

impl Check {
    /// Returns whether this is a check of geometry, having made it.
    fn verify(&self, scene: &mut Scene, layers: &[NodeId], context: &str) -> bool {
        match *self {
            Self::Get { layer, ref prop, ref expect } => {
                let mut node = scene.node_mut(layers[layer]);
                let actual = match prop.as_str() {
                    "frame" => node.frame().to_array().to_vec(),
                    "bounds" => node.bounds().to_array().to_vec(),
                    "position" => node.placement().position().to_array().to_vec(),
                    "anchor" => node.placement().anchor_point().to_array().to_vec(),
                    _ => return false,
                };
                assert_near(&actual, &Vec::<f64>::deserialize(expect).unwrap(), TOLERANCE, context);
            }
            Self::ConvertPoint { from, to, point, expect } => {
                let point = scene.convert_point(point, layers[from], layers[to]).expect(context);
                assert_near(&point.to_array(), &expect, TOLERANCE, context);
            }
            Self::ConvertRect { from, to, rect, expect } => {
                let rect = scene.convert_rect(rect, layers[from], layers[to]).expect(context);
                assert_near(&rect.to_array(), &expect, TOLERANCE, context);
            }
            Self::Contains { layer, point, expect } => {
                assert_eq!(scene.node_mut(layers[layer]).bounds().contains(point), expect, "{context}");
            }
            Self::LayerHitTest { layer, point, expect } => {
                let hit = scene.node_mut(layers[layer]).hit_test(point);
                assert_eq!(hit, expect.map(|index| layers[index]), "{context}");
            }
            Self::ViewHitTest | Self::PaintedRect | Self::PaintedCount | Self::PaintedPixel => return false,
        }
        true
    }
}

#[test]
#[ignore = "needs THUMBTACK_CONFORMANCE"]
fn frames_conversions_and_hits_match_under_both_axes() {
    let mut checked = 0;
    for case in cases::<Case>("core_animation") {
        if case.layers.iter().flat_map(|layer| &layer.set).any(Setting::differs_by_design) {
            continue;
        }
        for y_axis in BOTH_AXES {
            let (mut scene, mut layers) = (scene_with(y_axis), Vec::new());
            for layer in &case.layers {
                let mut node = scene.add(parent_of(layer.parent, &layers), Panel::new());
                node.set_anchor_point([0.5, 0.5]);
                layer.set.iter().for_each(|setting| setting.apply(&mut node));
                layers.push(node.handle().id());
            }
            for (index, check) in case.checks.iter().enumerate() {
                let context = format!("{}, check {index}, y {y_axis:?}", case.name);
                checked += usize::from(check.verify(&mut scene, &layers, &context));
            }
        }
    }
    assert!(checked > 0, "the data has no check of geometry");
}
