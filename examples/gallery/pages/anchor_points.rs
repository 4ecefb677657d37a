//! One position under several anchor points.

use thumbtack::prelude::*;

use super::Page;
use crate::kit::*;

pub const PAGE: Page = Page {
    name: "anchor-points",
    title: "Anchor points",
    summary: "Every sheet has the same position: where the lines cross. The red pin is its anchor point, which it \
              turns about.",
    build,
};

const SHEET: [f64; 2] = [76.0, 52.0];

fn build(scene: &mut Scene, page: NodeId) {
    let points =
        [([0.0, 0.0], "top left"), ([0.5, 0.5], "middle"), ([1.0, 1.0], "bottom right"), ([0.5, 1.0], "bottom edge")];
    for (row, ignore) in [false, true].into_iter().enumerate() {
        for (column, (point @ [x, y], place)) in points.into_iter().enumerate() {
            let (title, text, color) = if ignore {
                (format!("({x}, {y}), ignored"), format!("Placed by its corner, turned about its {place}."), VIOLET)
            } else {
                (format!("({x}, {y})"), format!("Placed by its {place}, and turned about it."), BLUE)
            };
            let stage = card(scene, page, cell(row * 4 + column, [4, 2]), &title, &text);
            scene.add(stage, Panel::new().fill(LINE)).dock(Anchors::STRETCH_MIDDLE).set_height(1.0);
            scene.add(stage, Panel::new().fill(LINE)).dock(Anchors::STRETCH_CENTER).set_width(1.0);
            let stage = centered(scene, stage, [180.0, 180.0]);

            let dashed = Stroke::new(1.25).dashes([4.0, 3.0]);
            let outline = Shape::new(Path::rounded_rect(Rect::from_origin_size([0.0, 0.0], SHEET), 6.0));
            let sheet = scene.add(stage, swatch(color)).handle().id();
            let turned = scene.add(stage, outline.stroke(dashed, color.fade(0.7))).set_rotation(0.45).handle().id();
            for node in [sheet, turned] {
                scene
                    .node_mut(node)
                    .set_size(SHEET)
                    .set_normalized_position([0.5, 0.5])
                    .set_anchor_point(point)
                    .set_ignore_anchor_point_for_position(ignore);
            }
            scene.add(turned, pin()).set_normalized_position(point);
        }
    }
}
