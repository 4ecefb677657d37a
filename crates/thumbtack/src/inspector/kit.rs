//! The colours, numbers and small pieces that the inspector's parts share.

use glam::DVec2;

use crate::{Align, Anchors, Color, Flex, FontWeight, Group, Handle, Label, NodeId, Panel, Scene, ScrollView, Token};

// Each idea has one colour, over the app and in the panel. All carry white text, and show on light and on dark.
pub const RECT: Color = Color::hex(0x2f6fed);
pub const ANCHORS: Color = Color::hex(0xd2600a);
pub const OFFSETS: Color = Color::hex(0x0e8a5f);
pub const PIN: Color = Color::hex(0xd92c78);
pub const PARENT: Color = Color::hex(0x7b8494);

pub const TEXT_SIZE: f64 = 12.0;

/// To three decimals at most.
pub fn number(value: f64) -> String {
    let text = format!("{value:.3}");
    match text.trim_end_matches('0').trim_end_matches('.') {
        "-0" => "0".into(),
        text => text.into(),
    }
}

pub fn dimensions(size: DVec2) -> String {
    format!("{} × {}", number(size.x), number(size.y))
}

/// A node's type, and its name or else its text.
pub fn title_of(scene: &Scene, id: NodeId) -> String {
    let node = scene.node(id);
    let text = || Some(scene.node(scene.typed::<Label>(id)?).contents().text());
    match (node.name(), text().or(node.accessible_label())) {
        _ if id == Scene::ROOT => "Root".into(),
        (Some(name), _) => format!("{} {name}", node.type_name()),
        (None, Some(text)) => {
            let start: String = text.chars().take_while(|&letter| letter != '\n').take(32).collect();
            format!("{} “{start}{}”", node.type_name(), if start.len() < text.len() { "…" } else { "" })
        }
        (None, None) => node.type_name().into(),
    }
}

pub fn caption(text: &str) -> Label {
    Label::new(text).size(TEXT_SIZE).color(Token::MutedText)
}

/// Spares the label a layout if it already says this.
pub fn say(scene: &mut Scene, label: Handle<Label>, text: &str) {
    if scene.node(label).text() != text {
        scene.node_mut(label).set_text(text);
    }
}

pub fn row(scene: &mut Scene, parent: NodeId) -> NodeId {
    scene.add(parent, Group).set_layout(Flex::row().gap(6.0).align(Align::Center)).handle().id()
}

/// A title after a dot of its idea's colour.
pub fn heading(scene: &mut Scene, parent: NodeId, title: &str, color: Color) {
    let row = row(scene, parent);
    scene.node_mut(row).set_margin(crate::Insets::new(0.0, 6.0, 0.0, 0.0));
    scene.add(row, Panel::new().fill(color).radius(4.0)).set_size([8.0, 8.0]);
    scene.add(row, Label::new(title).size(TEXT_SIZE).weight(FontWeight::SEMIBOLD));
}

/// A column that scrolls within all of `page`.
pub fn column(scene: &mut Scene, page: NodeId) -> NodeId {
    let mut view = scene.add(page, ScrollView::vertical().mouse_drags(false).bounces(false));
    let content = view.dock(Anchors::STRETCH).set_focusable(false).content();
    scene.node_mut(content).set_layout(Flex::column().gap(5.0).padding([14.0, 10.0]));
    content
}
