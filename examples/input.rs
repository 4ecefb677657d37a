//! Hover, drag, click and a shortcut, under a turned parent: `cargo run --release --example input`.

use thumbtack::prelude::*;

fn main() -> Result<(), thumbtack::Error> {
    thumbtack::run(WindowOptions::new("Input").size([560.0, 400.0]), |scene, sender| {
        let hint = Label::new("Drag a card. Double-click to remove it. Escape quits.").color(Token::MutedText);
        scene.add(Scene::ROOT, hint).dock(Anchors::TOP).set_position([0.0, 20.0]);
        scene.node_mut(Scene::ROOT).on_shortcut(Key::Escape, move |_| sender.quit());

        let table = scene.add(Scene::ROOT, Group).dock(Anchors::CENTER).set_rotation(-0.2).handle();
        for (x, color) in [(-130.0, 0x4573f0), (0.0, 0x12a594), (130.0, 0xf0a020)] {
            scene
                .add(table, Panel::new().fill(Color::hex(color)).radius(12.0))
                .set_size([110.0, 150.0])
                .set_anchor_point([0.5, 0.5])
                .set_position([x, 0.0])
                .set_cursor(CursorIcon::Grab)
                .on(|_: &PointerEntered, cx| {
                    cx.node().set_scale(1.06).bring_to_front();
                })
                .on(|_: &PointerLeft, cx| {
                    cx.node().set_scale(1.0);
                })
                .on(|drag: &Dragged, cx| {
                    // A position is in the parent's space, so the card follows the pointer at any angle.
                    let position = cx.node().placement().position() + drag.parent_delta;
                    cx.node().set_position(position);
                })
                .on(|_: &DoubleClicked, cx| {
                    let card = cx.id();
                    cx.scene().remove(card);
                });
        }
    })
}
