//! The palette and the pieces that pages are made of.

use thumbtack::prelude::*;

pub const INK: Color = Color::hex(0x1b2130);
pub const MUTED: Color = Color::hex(0x5d667a);
pub const LINE: Color = Color::hex(0xdfe3eb);
pub const BACKDROP: Color = Color::hex(0xf6f7fa);
pub const SURFACE: Color = Color::WHITE;

pub const BLUE: Color = Color::hex(0x3563e9);
pub const VIOLET: Color = Color::hex(0x7c5ce0);
pub const TEAL: Color = Color::hex(0x12a594);
pub const AMBER: Color = Color::hex(0xf0a020);
pub const RED: Color = Color::hex(0xe5484d);

/// The space between cards.
pub const GAP: f64 = 16.0;

/// A pale, opaque version of a colour, to fill what it outlines.
pub fn tint(color: Color) -> Color {
    SURFACE.mix(color, 0.16)
}

/// A line that names something.
pub fn heading(text: &str) -> Label {
    Label::new(text).size(14.0).bold().color(INK)
}

/// Small, quiet text.
pub fn caption(text: &str) -> Label {
    Label::new(text).size(12.5).color(MUTED)
}

/// One cell of an even grid, counted along the rows, as fractions of the whole. Join cells with `Rect::union`.
pub fn cell(index: usize, [columns, rows]: [usize; 2]) -> Rect {
    let size = 1.0 / DVec2::new(columns as f64, rows as f64);
    Rect::from_origin_size(DVec2::new((index % columns) as f64, (index / columns) as f64) * size, size)
}

/// Adds a node that covers `area`, in fractions of its parent, less a margin all round.
pub fn add_in<T: Node>(scene: &mut Scene, parent: NodeId, node: T, area: Rect, margin: f64) -> NodeId {
    let mut node = scene.add(parent, node);
    node.set_anchors(Anchors::new(area.min, area.max)).set_offsets([margin; 2], [-margin; 2]).handle().id()
}

/// Adds a captioned card over `area` of the page, and returns the stage above the caption. The stage follows the
/// window's size and clips what is put in it.
pub fn card(scene: &mut Scene, page: NodeId, area: Rect, title: &str, text: &str) -> NodeId {
    const FOOTER: f64 = 74.0;
    let shadow = Shadow::new(INK.with_alpha(0.06), [0.0, 1.0], 4.0);
    let card =
        add_in(scene, page, Panel::new().fill(SURFACE).radius(12.0).border(1.0, LINE).shadow(shadow), area, GAP / 2.0);

    let rule = Panel::new().fill(LINE.fade(0.7));
    let footer = scene.add(card, Group).dock(Anchors::STRETCH_BOTTOM).set_height(FOOTER).handle();
    scene.add(footer, rule).dock(Anchors::STRETCH_TOP).set_size_delta([-2.0, 1.0]);
    for (label, top, height) in [(heading(title).max_lines(1), 10.0, 20.0), (caption(text).max_lines(2), 31.0, 36.0)] {
        scene.add(footer, label).dock(Anchors::STRETCH_TOP).set_offsets([16.0, top], [-16.0, top + height]);
    }

    let mut stage = scene.add(card, Group);
    stage.dock(Anchors::STRETCH).set_offsets([1.0, 1.0], [-1.0, -FOOTER]);
    stage.set_clip(Clip::rounded([11.0, 11.0, 0.0, 0.0])).handle().id()
}

/// Adds a group of a fixed size that stays in the middle of `stage`, and shrinks if the stage is too small for it.
pub fn centered(scene: &mut Scene, stage: NodeId, size: [f64; 2]) -> NodeId {
    let fitter = add_in(scene, stage, ShrinkToFit, cell(0, [1, 1]), 12.0);
    scene.add(fitter, Group).set_size(size).dock(Anchors::CENTER).handle().id()
}

struct ShrinkToFit;

impl Node for ShrinkToFit {
    fn layout(&mut self, cx: &mut LayoutContext<'_>) {
        let (id, room) = (cx.id(), cx.bounds().size());
        for child in cx.scene().node(id).children() {
            let mut child = cx.scene().node_mut(child);
            let scale = (room / child.size()).min_element();
            child.set_scale(scale.clamp(0.0, 1.0));
        }
    }
}

/// A box in a colour: pale inside, with an outline.
pub fn swatch(color: Color) -> Panel {
    Panel::new().fill(tint(color)).border(1.5, color).radius(6.0)
}

/// The head of a thumbtack, seen from above, around the origin.
pub fn pin() -> Shape {
    Shape::new(Path::circle([0.0, 0.0], 6.0)).fill(RED).stroke(2.0, SURFACE)
}
