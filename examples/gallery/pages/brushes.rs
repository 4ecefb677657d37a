//! Gradients, patterns and strokes.

use std::f64::consts::FRAC_PI_2;

use thumbtack::prelude::*;

use super::{Page, images::checks};
use crate::kit::*;

pub const PAGE: Page = Page {
    name: "brushes",
    title: "Brushes and strokes",
    summary: "Any brush paints a box, a border, a fill, a stroke or text.",
    build,
};

fn build(scene: &mut Scene, page: NodeId) {
    let warm = [AMBER, RED, VIOLET];
    let focused =
        GradientShape::Radial { from: [0.3, 0.3].into(), from_radius: 0.05, to: [0.5, 0.5].into(), to_radius: 0.6 };
    let short = Gradient::linear([0.3, 0.3], [0.5, 0.5]).colors([TEAL, BLUE]);
    let rows: [(&str, &str, [Brush; 3]); 2] = [
        (
            "Linear, radial and conic",
            "A gradient is given in fractions of its shape, so it follows a resize.",
            [
                Gradient::linear([0.0, 0.0], [1.0, 1.0]).colors(warm).into(),
                Gradient::new(focused).colors(warm).into(),
                Gradient::conic([0.5, 0.5], -FRAC_PI_2).colors([AMBER, RED, VIOLET, TEAL, AMBER]).into(),
            ],
        ),
        (
            "Pad, repeat and reflect",
            "What shows beyond the two ends.",
            [ExtendMode::Pad, ExtendMode::Repeat, ExtendMode::Reflect]
                .map(|extend| short.clone().extend(extend).into()),
        ),
    ];
    for (index, (title, text, brushes)) in rows.into_iter().enumerate() {
        let stage = card(scene, page, cell(index, [2, 2]), title, text);
        let group = centered(scene, stage, [332.0, 100.0]);
        for (x, brush) in [0.0, 116.0, 232.0].into_iter().zip(brushes) {
            scene.add(group, Panel::new().fill(brush).radius(14.0)).set_frame([x, 0.0, 100.0, 100.0]);
        }
    }

    let stage = card(scene, page, cell(2, [2, 2]), "On everything", "Text, a border, and an image tiled at an angle.");
    let group = centered(scene, stage, [332.0, 150.0]);
    let across = Gradient::linear([0.0, 0.0], [1.0, 0.0]).colors([BLUE, VIOLET, RED]);
    scene.add(group, Label::new("Thumbtack").size(56.0).bold().color(across.clone())).dock(Anchors::TOP);
    scene.add(group, Panel::new().border(5.0, across).radius(30.0)).set_frame([0.0, 86.0, 158.0, 60.0]);
    let tiles = Pattern::new(checks()).sampling(Sampling::Nearest);
    let tiles = tiles.transform(DAffine2::from_scale_angle_translation(DVec2::splat(9.0), 0.6, DVec2::ZERO));
    scene.add(group, Shape::new(Path::rounded_rect([174.0, 86.0, 158.0, 60.0], 30.0)).fill(tiles));

    let text = "Joins, caps, dashes and a trimmed end. A translucent stroke blends once where it crosses itself.";
    let stage = card(scene, page, cell(3, [2, 2]), "Strokes", text);
    let group = centered(scene, stage, [332.0, 160.0]);
    let peak = Path::polyline([[10.0, 56.0], [45.0, 14.0], [80.0, 56.0]]);
    let ends =
        [(LineJoin::Miter, LineCap::Butt), (LineJoin::Round, LineCap::Round), (LineJoin::Bevel, LineCap::Square)];
    for (x, (join, cap)) in [0.0, 121.0, 242.0].into_iter().zip(ends) {
        scene
            .add(group, Shape::new(peak.clone()).stroke(Stroke::new(16.0).join(join).cap(cap), BLUE))
            .set_position([x, 0.0]);
    }
    let round = Stroke::new(9.0).cap(LineCap::Round);
    let knot = Path::builder().move_to([248.0, 150.0]).cubic_to([390.0, 70.0], [184.0, 70.0], [326.0, 150.0]).build();
    scene.add(group, Shape::new(Path::circle([45.0, 122.0], 32.0)).stroke(round.clone().dashes([0.0, 16.755]), TEAL));
    scene.add(group, Shape::new(Path::circle([166.0, 122.0], 32.0)).stroke(round.clone().end(0.72), AMBER));
    scene.add(group, Shape::new(knot).stroke(Stroke { width: 13.0, ..round }, RED.fade(0.5)));
}
