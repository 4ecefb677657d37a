//! The same paths under both fill rules.

use std::f64::consts::TAU;

use thumbtack::prelude::*;

use super::Page;
use crate::kit::*;

pub const PAGE: Page = Page {
    name: "fill-rules",
    title: "Fill rules",
    summary: "Where a path overlaps itself, its fill rule decides what is inside. Point at the shapes: hits follow it too.",
    build,
};

fn build(scene: &mut Scene, page: NodeId) {
    let rectangles = Path::builder().rect([30.0, 50.0, 120.0, 200.0]).rect([80.0, 100.0, 50.0, 80.0]).build();
    let shapes = [(rectangles, [-30.0, -50.0]), (star(5, 2), [305.0, 109.0]), (star(9, 4), [585.0, 100.0])];
    let rules = [
        (
            FillRule::EvenOdd,
            BLUE,
            "Even-odd",
            "Inside is where a ray crosses the outline an odd number of times, so overlaps become holes.",
        ),
        (
            FillRule::NonZero,
            TEAL,
            "Non-zero",
            "Inside is wherever the outline winds around. Both rectangles wind the same way, so there is no hole.",
        ),
    ];
    for (row, (rule, color, title, text)) in rules.into_iter().enumerate() {
        let stage = card(scene, page, cell(row, [1, 2]), title, text);
        let group = centered(scene, stage, [685.0, 200.0]);
        for (path, position) in &shapes {
            let outline = Stroke::new(2.0).join(LineJoin::Round);
            let shape = Shape::new(path.clone()).fill_rule(rule).fill(color.fade(0.35)).stroke(outline, color);
            let shape = scene.add(group, shape).set_position(*position).handle();
            scene
                .node_mut(shape)
                .on(move |_: &PointerEntered, cx| cx.scene().node_mut(shape).set_fill(color.fade(0.7)))
                .on(move |_: &PointerLeft, cx| cx.scene().node_mut(shape).set_fill(color.fade(0.35)));
        }
    }
}

/// Joins every `step`th of so many points on a circle around the origin.
fn star(points: u32, step: u32) -> Path {
    let angle = |index: u32| f64::from(index * step) / f64::from(points) * TAU;
    Path::polygon((0..points).map(|index| DVec2::from_angle(angle(index)).rotate(DVec2::new(0.0, -100.0))))
}
