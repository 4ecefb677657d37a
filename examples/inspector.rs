//! A small screen to take apart with the inspector: `cargo run --release --example inspector`. F12 closes and opens it.

use thumbtack::prelude::*;

fn main() -> Result<(), thumbtack::Error> {
    thumbtack::run(WindowOptions::new("Inspector").size([1180.0, 780.0]), |scene, _| {
        Inspector::enable(scene);
        add_map(scene);
        let first = add_card(scene);
        Inspector::inspect(scene, first);
    })
}

fn card() -> Panel {
    Panel::new().fill(Token::Surface).border(1.0, Token::Divider).radius(12.0)
}

/// A card that stretches with the window, with a stretched, a pinned and a flex-arranged part. Returns the first.
fn add_card(scene: &mut Scene) -> NodeId {
    let mut card = scene.add(Scene::ROOT, card());
    card.set_name("card").set_anchors(Anchors::new([0.0, 0.0], [1.0, 0.55]));
    let card = card.set_offsets([56.0, 56.0], [-56.0, -20.0]).handle();
    scene
        .add(card, Label::new("Drag the pin, the corners and the anchors").size(20.0).bold())
        .set_position([28.0, 24.0]);
    let hint = Label::new("Then resize the window to see what each anchor does.").color(Token::MutedText);
    scene.add(card, hint).set_position([28.0, 54.0]);

    let mut badge = scene.add(card, Panel::new().fill(Token::Accent).radius(14.0));
    badge.set_name("badge").set_size([72.0, 28.0]).set_anchors(Anchors::TOP_RIGHT).set_pivot([0.5, 0.5]);
    let badge = badge.set_position([-64.0, 44.0]).set_rotation(0.2).handle();
    scene.add(badge, Label::new("New").color(Token::OnAccent).bold()).dock(Anchors::CENTER);

    let mut buttons = scene.add(card, Group);
    buttons.set_name("buttons").set_layout(Flex::row().gap(8.0).padding(20.0));
    let buttons = buttons.dock(Anchors::BOTTOM_RIGHT).handle();
    scene.add(buttons, Button::new("Cancel"));
    scene.add(buttons, Button::new("Save").primary());

    let mut banner = scene.add(card, Panel::new().fill(Token::Selection).radius(8.0));
    banner.set_name("banner").set_anchors(Anchors::new([0.1, 0.5], [0.75, 0.5])).set_pivot([0.5, 0.5]);
    banner.set_offsets([64.0, -20.0], [-72.0, 76.0]).handle().id()
}

/// A turned parent whose y axis points up, as in Cocos2d-x and Unity.
fn add_map(scene: &mut Scene) {
    let mut map = scene.add(Scene::ROOT, card());
    map.set_name("map").set_size([420.0, 200.0]).set_pivot([0.5, 0.5]).set_normalized_position([0.5, 0.77]);
    let map = map.set_rotation(-0.12).set_y_axis(YAxis::Up).handle();
    scene.add(map, Label::new("Here y points up").color(Token::MutedText)).set_position([16.0, 12.0]);
    let mut tile = scene.add(map, Panel::new().fill(Token::Track).radius(8.0));
    tile.set_name("tile").set_size([120.0, 64.0]).set_anchors(Anchors::CENTER).set_pivot([0.5, 0.5]);
    tile.set_position([110.0, 36.0]).set_rotation(0.3);
}
