//! Anchored rectangles following their parent's size.

use thumbtack::prelude::*;

use super::Page;
use crate::kit::*;

pub const PAGE: Page = Page {
    name: "anchors",
    title: "Anchors",
    summary: "Anchors tie a node's corners to fractions of its parent. Resize the window: everything here follows, \
              with no layout code.",
    build,
};

const PRESETS: [[Anchors; 4]; 4] = [
    [Anchors::TOP_LEFT, Anchors::TOP, Anchors::TOP_RIGHT, Anchors::STRETCH_TOP],
    [Anchors::LEFT, Anchors::CENTER, Anchors::RIGHT, Anchors::STRETCH_MIDDLE],
    [Anchors::BOTTOM_LEFT, Anchors::BOTTOM, Anchors::BOTTOM_RIGHT, Anchors::STRETCH_BOTTOM],
    [Anchors::STRETCH_LEFT, Anchors::STRETCH_CENTER, Anchors::STRETCH_RIGHT, Anchors::STRETCH],
];

fn build(scene: &mut Scene, page: NodeId) {
    let text = "Blue keeps its size. Violet stretches along one axis, and teal along both.";
    let stage = card(scene, page, cell(0, [2, 1]), "The sixteen presets", text);
    let grid = add_in(scene, stage, Group, cell(0, [1, 1]), 12.0);
    for (index, &preset) in PRESETS.as_flattened().iter().enumerate() {
        let parent = add_in(scene, grid, frame(), cell(index, [4, 4]), 5.0);
        let inside = add_in(scene, parent, Group, cell(0, [1, 1]), 6.0);
        let color = [BLUE, VIOLET, TEAL][usize::from(index % 4 == 3) + usize::from(index / 4 == 3)];
        scene.add(inside, swatch(color)).set_size([28.0, 28.0]).dock(preset);
    }

    let text = "A toolbar, a side bar, a dialog and a button, each placed once.";
    let stage = card(scene, page, cell(1, [2, 1]), "One layout at three sizes", text);
    let grid = add_in(scene, stage, Group, cell(0, [1, 1]), 12.0);
    for area in [[0.0, 0.0, 1.0, 0.45], [0.0, 0.45, 0.42, 0.55], [0.42, 0.45, 0.58, 0.55]] {
        let window = add_in(scene, grid, frame(), area.into(), 5.0);
        let inside = add_in(scene, window, Group, cell(0, [1, 1]), 6.0);
        scene.add(inside, swatch(VIOLET)).dock(Anchors::STRETCH_TOP).set_height(24.0);
        scene.add(inside, swatch(VIOLET)).dock(Anchors::STRETCH_LEFT).set_offsets([0.0, 30.0], [36.0, 0.0]);
        let content = scene.add(inside, swatch(TEAL)).dock(Anchors::STRETCH).set_offset_min([42.0, 30.0]).handle();
        scene.add(content, swatch(BLUE)).set_size([64.0, 44.0]).dock(Anchors::CENTER);
        let mut button = scene.add(content, swatch(AMBER).radius(12.0));
        button.set_size([24.0, 24.0]).dock(Anchors::BOTTOM_RIGHT).set_position([-8.0, -8.0]);
    }
}

fn frame() -> Panel {
    Panel::new().fill(BACKDROP).border(1.0, LINE).radius(10.0)
}
