//! A spring that follows clicks, and a sequence that repeats: `cargo run --release --example animation`.

use std::time::Duration;

use thumbtack::prelude::*;

fn main() -> Result<(), thumbtack::Error> {
    thumbtack::run(WindowOptions::new("Animation").size([560.0, 380.0]), |scene, _| {
        let stage = scene.add(Scene::ROOT, Panel::new().fill(Token::Background)).dock(Anchors::STRETCH).handle();

        let hint = Label::new("Click anywhere").color(Token::MutedText);
        let fade = |opacity| Animation::to(Property::OPACITY, opacity, Duration::from_millis(700));
        scene
            .add(stage, hint)
            .dock(Anchors::TOP)
            .set_position([0.0, 20.0])
            .animate(fade(0.3).then(fade(1.0)).repeat(5));

        let mut tile = scene.add(stage, Panel::new().fill(Color::hex(0x4573f0)).radius(16.0));
        let tile = tile.set_size([72.0, 72.0]).set_anchor_point([0.5, 0.5]).set_position([280.0, 190.0]).handle();

        scene.node_mut(stage).on(move |Clicked(pointer), cx| {
            // What is set in a transition animates. A spring that is interrupted keeps its velocity.
            cx.scene().transition(Spring::BOUNCY, |scene| {
                scene.node_mut(tile).set_position(pointer.position).set_rotation(pointer.position.x / 100.0);
            });
        });
    })
}
