//! A window with a card that counts its clicks: `cargo run --release --example hello`.

use thumbtack::prelude::*;

fn main() -> Result<(), thumbtack::Error> {
    thumbtack::run(WindowOptions::new("Hello").size([480.0, 320.0]), |scene, _| {
        scene.set_background(Color::hex(0xf6f7fa));

        let shadow = Shadow::new(Color::BLACK.with_alpha(0.2), [0.0, 8.0], 24.0);
        let card = Panel::new().fill(Color::hex(0x3563e9)).radius(16.0).shadow(shadow);
        let card = scene.add(Scene::ROOT, card).set_size([260.0, 120.0]).dock(Anchors::CENTER).handle();

        let label = Label::new("Hello! Click me.").size(22.0).color(Color::WHITE);
        let label = scene.add(card, label).dock(Anchors::CENTER).handle();

        let mut clicks = 0;
        scene.node_mut(card).set_cursor(CursorIcon::Pointer).on(move |_: &Clicked, cx| {
            clicks += 1;
            cx.node().set_rotation(0.1 * f64::from(clicks));
            cx.scene().node_mut(label).set_text(format!("Clicks: {clicks}"));
        });
    })
}
