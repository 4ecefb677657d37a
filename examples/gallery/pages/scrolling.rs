//! Scroll views: nested, turned and zooming.

use thumbtack::prelude::*;

use super::Page;
use crate::kit::*;

pub const PAGE: Page = Page {
    name: "scrolling",
    title: "Scrolling",
    summary: "Drag, fling, turn the wheel, pull a scrollbar, or click a view and use the keys. A scroll view is a node \
              like any other, so it can be nested, turned and scaled.",
    build,
};

const COLORS: [Color; 5] = [BLUE, TEAL, AMBER, VIOLET, RED];

fn build(scene: &mut Scene, page: NodeId) {
    let text = "Shelves that scroll sideways in a view that scrolls down. A drag goes to the one that lies its way.";
    let stage = card(scene, page, cell(0, [2, 1]), "Nested", text);
    shelves(scene, stage);
    let stage = card(scene, page, cell(1, [2, 2]), "Turned", "The clip, the drag and the scrollbar turn with it.");
    turned(scene, stage);
    let stage = card(scene, page, cell(3, [2, 2]), "Zooming", "Pinch, or hold Control and turn the wheel.");
    tiles(scene, stage);
}

/// Adds a view that fills `parent`, and returns its content.
fn add_view(scene: &mut Scene, parent: NodeId, view: ScrollView) -> NodeId {
    scene.add(parent, view).dock(Anchors::STRETCH).content()
}

fn add_tile(scene: &mut Scene, parent: NodeId, frame: [f64; 4], color: Color, text: &str) {
    let tile = scene.add(parent, Panel::new().fill(tint(color)).radius(10.0)).set_frame(frame).handle();
    scene.node_mut(tile).on(move |_: &Clicked, cx| {
        let flash = Animation::between(Panel::FILL, color, tint(color), std::time::Duration::from_millis(400));
        cx.animate(flash);
    });
    scene.add(tile, heading(text).color(INK)).dock(Anchors::CENTER);
}

fn shelves(scene: &mut Scene, stage: NodeId) {
    let content = add_view(scene, stage, ScrollView::vertical());
    for (index, letter) in ('A'..='Z').enumerate() {
        let top = 14.0 + 128.0 * index as f64;
        scene.add(content, heading(&format!("Shelf {letter}"))).set_position([16.0, top]);
        let mut shelf = scene.add(content, ScrollView::horizontal());
        let shelf = shelf.dock(Anchors::STRETCH_TOP).set_offsets([16.0, top + 26.0], [-16.0, top + 118.0]).content();
        for place in 0..12 {
            let frame = [112.0 * f64::from(place), 0.0, 102.0, 78.0];
            add_tile(scene, shelf, frame, COLORS[index % COLORS.len()], &format!("{letter}{}", place + 1));
        }
    }
}

fn turned(scene: &mut Scene, stage: NodeId) {
    let stage = centered(scene, stage, [340.0, 230.0]);
    let sheet = Panel::new().fill(SURFACE).border(1.0, LINE).radius(10.0);
    let sheet = sheet.shadow(Shadow::new(Color::BLACK.fade(0.14), [0.0, 6.0], 18.0));
    let sheet = scene.add(stage, sheet).set_size([280.0, 170.0]).dock(Anchors::CENTER).set_rotation(-0.2).handle();
    let content = add_view(scene, sheet.id(), ScrollView::vertical());
    for index in 0..30 {
        let frame = [12.0, 12.0 + 42.0 * index as f64, 250.0, 34.0];
        add_tile(scene, content, frame, COLORS[index % COLORS.len()], &format!("Note {}", index + 1));
    }
}

fn tiles(scene: &mut Scene, stage: NodeId) {
    let view = ScrollView::new().content_size([20.0 * 72.0 + 8.0; 2]).zoom_range(0.35..=8.0).align([0.5, 0.5]);
    let content = add_view(scene, stage, view);
    for (column, letter) in ('A'..='T').enumerate() {
        for row in 0..20 {
            let frame = [8.0 + 72.0 * column as f64, 8.0 + 72.0 * row as f64, 64.0, 64.0];
            add_tile(scene, content, frame, COLORS[(column + row) / 2 % COLORS.len()], &format!("{letter}{}", row + 1));
        }
    }
}
