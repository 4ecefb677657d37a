//! The palette and the pieces that pages are made of.

use thumbtack::prelude::*;

// These follow the theme. A token goes wherever a brush does.
pub const INK: Token = Token::Text;
pub const MUTED: Token = Token::MutedText;
pub const LINE: Token = Token::Divider;
pub const BACKDROP: Token = Token::Background;
pub const SURFACE: Token = Token::Surface;

// These show on both themes.
pub const BLUE: Color = Color::hex(0x4573f0);
pub const VIOLET: Color = Color::hex(0x8a6be8);
pub const TEAL: Color = Color::hex(0x12a594);
pub const AMBER: Color = Color::hex(0xf0a020);
pub const RED: Color = Color::hex(0xe5484d);

/// The space between cards.
pub const GAP: f64 = 16.0;

/// A faint, translucent version of a colour, to fill what it outlines.
pub fn tint(color: Color) -> Color {
    color.fade(0.16)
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
    let shadow = Shadow::new(Color::BLACK.fade(0.05), [0.0, 1.0], 4.0);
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

/// Fills the page with a light card and a dark one, and calls `fill` with a column in each, which scrolls if it must.
pub fn in_both_themes(scene: &mut Scene, page: NodeId, fill: impl Fn(&mut Scene, NodeId)) {
    for (index, (name, theme)) in [("Light", Theme::light()), ("Dark", Theme::dark())].into_iter().enumerate() {
        let card = Panel::new().fill(SURFACE).radius(12.0).border(1.0, LINE);
        let card = add_in(scene, page, card, cell(index, [2, 1]), GAP / 2.0);
        scene.node_mut(card).set_theme(theme).set_accessible_label(name);
        let mut view = scene.add(card, ScrollView::vertical().mouse_drags(false));
        let content = view.dock(Anchors::STRETCH).set_offsets([1.0; 2], [-1.0; 2]).set_focusable(false).content();
        let mut column = scene.add(content, Group);
        let column = column.dock(Anchors::STRETCH_TOP).set_layout(Flex::column().padding(22.0).gap(26.0)).handle();
        fill(scene, column.id());
    }
}

/// Adds a column under a heading, to a flex or grid container.
pub fn section(scene: &mut Scene, parent: NodeId, title: &str) -> NodeId {
    let section = scene.add(parent, Group).set_layout(Flex::column().gap(12.0)).handle().id();
    scene.add(section, heading(title));
    section
}

/// Adds a row of controls to a flex or grid container.
pub fn row(scene: &mut Scene, parent: NodeId) -> NodeId {
    scene.add(parent, Group).set_layout(Flex::row().gap(8.0).align(Align::Center).wrap()).handle().id()
}

/// Adds a control under the caption that names it, to a flex or grid container.
pub fn labelled<'a, T: Node>(scene: &'a mut Scene, parent: NodeId, name: &str, control: T) -> NodeMut<'a, T> {
    let pair = scene.add(parent, Group).set_layout(Flex::column().gap(6.0)).handle();
    let label = scene.add(pair, caption(name).weight(500)).handle();
    let mut control = scene.add(pair, control);
    control.set_labelled_by(label);
    control
}
