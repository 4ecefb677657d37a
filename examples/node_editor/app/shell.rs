//! What surrounds the board: the menu bar, the side bar and the status line.

use thumbtack::prelude::*;

use super::{
    Message,
    block::Kind,
    menus::{Action, menu_bar},
    minimap::{self, Minimap},
};

const TOP: f64 = 40.0;
const BOTTOM: f64 = 28.0;
const PADDING: f64 = 14.0;
const SIDE: f64 = minimap::SIZE.x + 2.0 * PADDING;
const HINTS: [(&str, &str); 7] = [
    ("Pan", "Wheel or middle drag"),
    ("Zoom", "Ctrl + wheel"),
    ("Select", "Drag a box; Shift adds"),
    ("Connect", "Drag from a dot"),
    ("Rename", "Double-click a title"),
    ("Cut a wire", "Click it, then Delete"),
    ("More", "Right-click anything"),
];

pub struct Shell {
    /// Where the board goes.
    pub stage: NodeId,
    pub menus: Handle<MenuBar<Action>>,
    pub document: Handle<Label>,
    pub counts: Handle<Label>,
    pub zoom: Handle<Label>,
}

/// The built-in theme, with controls small enough for a card.
pub fn theme(dark: bool) -> Theme {
    let mut theme = if dark { Theme::dark() } else { Theme::light() };
    (theme.sizes.control_height, theme.sizes.text, theme.sizes.radius) = (28.0, 13.0, 5.0);
    theme
}

impl Shell {
    pub fn add(scene: &mut Scene) -> (Self, Minimap) {
        scene.follow_system(theme(false), theme(true));
        scene.set_background(Token::Background);
        let row = || Flex::row().align(Align::Center).justify(Justify::SpaceBetween);
        let top = add_strip(scene, Anchors::STRETCH_TOP, Anchors::STRETCH_BOTTOM);
        scene.node_mut(top).set_height(TOP).set_layout(row().padding(Insets::new(6.0, 0.0, PADDING, 0.0)));
        let menus = scene.add(top, menu_bar()).set_height(TOP).handle();
        let document = scene.add(top, Label::new("").size(13.0).weight(FontWeight::SEMIBOLD).max_lines(1)).handle();

        let mut stage = scene.add(Scene::ROOT, Panel::new().fill(Token::Background));
        let stage = stage.dock(Anchors::STRETCH).set_offsets([0.0, TOP], [-SIDE, -BOTTOM]).handle().id();

        let side = add_strip(scene, Anchors::STRETCH_RIGHT, Anchors::STRETCH_LEFT);
        scene.node_mut(side).set_offsets([-SIDE, TOP], [0.0, -BOTTOM]);
        scene.node_mut(side).set_layout(Flex::column().gap(10.0).padding(PADDING));
        add_heading(scene, side, "OVERVIEW", 0.0);
        let minimap = Minimap::add(scene, side);
        add_palette(scene, side);
        add_hints(scene, side);

        let bottom = add_strip(scene, Anchors::STRETCH_BOTTOM, Anchors::STRETCH_TOP);
        scene.node_mut(bottom).set_height(BOTTOM).set_layout(row().padding([PADDING, 0.0]));
        let [counts, zoom] = [(); 2].map(|()| scene.add(bottom, small("").color(Token::MutedText)).handle());
        (Self { stage, menus, document, counts, zoom }, minimap)
    }
}

fn small(text: &str) -> Label {
    Label::new(text).size(12.0)
}

/// A bar along one side of the window, with a line along one of its own.
fn add_strip(scene: &mut Scene, side: Anchors, line: Anchors) -> NodeId {
    let strip = scene.add(Scene::ROOT, Panel::new().fill(Token::Surface)).dock(side).handle();
    let thickness = if line == Anchors::STRETCH_LEFT { DVec2::X } else { DVec2::Y };
    scene.add(strip, Panel::new().fill(Token::Divider)).dock(line).set_size_delta(thickness);
    strip.id()
}

fn add_heading(scene: &mut Scene, side: NodeId, text: &str, room_above: f64) {
    let style = TextStyle::new().size(11.0).weight(FontWeight::SEMIBOLD).letter_spacing(0.8).color(Token::MutedText);
    scene.add(side, Label::new(text).style(style)).set_margin(Insets::new(0.0, room_above, 0.0, 0.0));
}

fn add_palette(scene: &mut Scene, side: NodeId) {
    add_heading(scene, side, "ADD A NODE", 10.0);
    let palette = scene.add(side, Group).set_layout(Grid::columns([Track::Share(1.0); 2]).gap(8.0)).handle();
    for kind in Kind::ALL {
        let button = scene.add(palette, Button::new(kind.name())).handle();
        let mut swatch = scene.add(button, Panel::new().fill(kind.color()).radius(3.0));
        swatch.dock(Anchors::LEFT).set_position([10.0, 0.0]).set_size([10.0, 10.0]).set_ignores_hits(true);
        scene.node_mut(button).on(move |_: &Clicked, cx| cx.emit(Message::Do(Action::Add(kind.clone(), None))));
    }
}

fn add_hints(scene: &mut Scene, side: NodeId) {
    add_heading(scene, side, "HOW TO", 10.0);
    let hints = scene.add(side, Group).set_layout(Grid::columns([Track::Fixed(72.0), Track::Auto]).gap(8.0)).handle();
    for (what, how) in HINTS {
        scene.add(hints, small(what));
        scene.add(hints, small(how).color(Token::MutedText));
    }
}
