//! Flex and grid containers, and what mixes with them.

use std::f64::consts::TAU;

use thumbtack::prelude::*;

use super::Page;
use crate::kit::*;

pub const PAGE: Page = Page {
    name: "layout",
    title: "Layout",
    summary: "Any node can arrange its children as a flexbox or a grid does. Resize the window to see them grow, \
              wrap and fit their text.",
    build,
};

type Demo = fn(&mut Scene, NodeId);

const DEMOS: [(&str, &str, Demo); 6] = [
    ("Grow and shrink", "Blue keeps its size. Violet takes one share of the rest, and teal two.", rows),
    ("Wrap, animated", "Click a tag to send it to the end.", tags),
    ("Grid", "Fixed and shared tracks, with spans.", grid),
    ("Fit to content", "The note is as tall as its text. Its badge is anchored, out of the flow.", note),
    ("A layout of your own", "The ring measures its children, and each of them is a container.", ring),
    ("Labels that keep their size", "One route at two zooms. Its names stay upright and readable.", routes),
];

fn build(scene: &mut Scene, page: NodeId) {
    for (index, (title, text, demo)) in DEMOS.into_iter().enumerate() {
        let stage = card(scene, page, cell(index, [3, 2]), title, text);
        demo(scene, stage);
    }
}

/// Adds a box that fits its text, and centres it if it is stretched.
fn chip(scene: &mut Scene, parent: NodeId, color: Color, text: &str) -> NodeId {
    let layout = Flex::row().padding([10.0, 5.0]).align(Align::Center).justify(Justify::Center);
    let chip = scene.add(parent, swatch(color)).set_layout(layout).handle().id();
    scene.add(chip, caption(text).color(INK).wrap(false));
    chip
}

fn rows(scene: &mut Scene, stage: NodeId) {
    scene.node_mut(stage).set_layout(Flex::column().gap(8.0).padding(16.0));
    for factors in [&[0, 1, 0][..], &[1, 2], &[0, 2, 1], &[1, 1, 1]] {
        let row = scene.add(stage, Group).set_layout(Flex::row().gap(8.0)).set_grow(1.0).handle().id();
        for &factor in factors {
            let item = chip(scene, row, [BLUE, VIOLET, TEAL][factor], ["fixed", "1", "2"][factor]);
            scene.node_mut(item).set_grow(factor as f64);
        }
    }
}

fn tags(scene: &mut Scene, stage: NodeId) {
    let layout = Flex::row().wrap().gap(8.0).padding(16.0).justify(Justify::Center).align_lines(Justify::Center);
    scene.node_mut(stage).set_layout(layout.animate(Spring::SNAPPY));
    let words =
        ["padding", "gap", "margin", "grow", "shrink", "basis", "wrap", "alignment", "limits", "tracks", "spans"];
    for (word, color) in words.into_iter().zip([BLUE, VIOLET, TEAL, AMBER].into_iter().cycle()) {
        let tag = chip(scene, stage, color, word);
        scene.node_mut(tag).on(move |_: &Clicked, cx| _ = cx.scene().node_mut(tag).bring_to_front());
    }
}

fn grid(scene: &mut Scene, stage: NodeId) {
    let columns = [Track::Fixed(56.0), Track::Share(1.0), Track::Share(1.0)];
    let layout = Grid::columns(columns).rows([Track::Auto]).more_rows(Track::Share(1.0));
    scene.node_mut(stage).set_layout(layout.gap(8.0).padding(16.0));
    for (color, text, span) in [
        (VIOLET, "3 columns", [3, 1]),
        (BLUE, "56", [1, 2]),
        (TEAL, "1 share", [1, 1]),
        (TEAL, "1 share", [1, 1]),
        (AMBER, "2 columns", [2, 1]),
    ] {
        let item = chip(scene, stage, color, text);
        scene.node_mut(item).set_grid_span(span);
    }
}

fn note(scene: &mut Scene, stage: NodeId) {
    scene.node_mut(stage).set_layout(Flex::column().padding(24.0).justify(Justify::Center));
    let mut note = scene.add(stage, Panel::new().fill(BACKDROP).border(1.0, LINE).radius(10.0));
    note.set_layout(Flex::column().gap(6.0).padding(14.0)).set_anchor_point([0.5, 0.5]).set_rotation(-0.04);
    let note = note.handle().id();
    scene.add(note, heading("Pinned note"));
    scene.add(note, caption("Text wraps at the width that it is given, and the boxes around it make room."));
    let buttons = scene.add(note, Group).set_layout(Flex::row().gap(6.0).justify(Justify::End)).handle().id();
    chip(scene, buttons, VIOLET, "Later");
    chip(scene, buttons, BLUE, "Done");
    let mut badge = scene.add(note, Panel::new().fill(RED).radius(8.0).border(2.0, SURFACE));
    badge.set_size([16.0, 16.0]).dock(Anchors::TOP_RIGHT).set_position([5.0, -5.0]);
}

/// Spaces its children round a circle that is just large enough for them.
struct Ring {
    radius: f64,
}

impl Node for Ring {
    fn measure_children(&mut self, _: KnownSize, cx: &mut MeasureContext<'_>) -> Option<DVec2> {
        let sizes: Vec<_> = cx.children().into_iter().map(|id| cx.preferred_size(id, KnownSize::default())).collect();
        self.radius = sizes.iter().map(|size| size.length()).sum::<f64>() / TAU * 1.1;
        Some(sizes.into_iter().fold(DVec2::ZERO, DVec2::max) + 2.0 * self.radius)
    }

    fn layout(&mut self, cx: &mut LayoutContext<'_>) {
        let (id, middle) = (cx.id(), cx.bounds().center());
        let children = cx.scene().node(id).children();
        for (index, &child) in children.iter().enumerate() {
            let way = DVec2::from_angle(TAU * (index as f64 / children.len() as f64 - 0.25));
            cx.scene().node_mut(child).set_pivot([0.5, 0.5]).set_position(middle + way * self.radius);
        }
    }
}

fn ring(scene: &mut Scene, stage: NodeId) {
    let middle = centered(scene, stage, [200.0, 180.0]);
    let ring = scene.add(middle, Ring { radius: 0.0 }).dock(Anchors::CENTER).handle().id();
    for (index, day) in ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"].into_iter().enumerate() {
        chip(scene, ring, if index < 5 { BLUE } else { AMBER }, day);
    }
}

fn routes(scene: &mut Scene, stage: NodeId) {
    let middle = centered(scene, stage, [250.0, 190.0]);
    let stops = [("Quay", [-30.0, 8.0]), ("Mill", [0.0, -8.0]), ("Fort", [30.0, 4.0])];
    for (top, scale, angle) in [(45.0, 1.6, 0.0), (140.0, 3.2, -0.25)] {
        let map = scene.add(middle, Group).set_position([125.0, top]).set_scale(scale).set_rotation(angle).handle();
        scene.add(map, Shape::new(Path::polyline(stops.map(|(_, at)| at))).stroke(2.0, TEAL));
        for (name, at) in stops {
            let stop = scene.add(map, pin()).set_position(at).keep_size_in(middle).handle();
            scene.add(stop, caption(name).color(INK)).set_pivot([0.5, 1.0]).set_position([0.0, -9.0]);
        }
    }
}
