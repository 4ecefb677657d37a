//! Frames, pins and anchors. Resize the window: `cargo run --release --example placement`.

use thumbtack::prelude::*;

fn tile(color: u32) -> Panel {
    Panel::new().fill(Color::hex(color)).radius(8.0)
}

fn main() -> Result<(), thumbtack::Error> {
    thumbtack::run(WindowOptions::new("Placement").size([560.0, 380.0]), |scene, _| {
        // Anchors that are apart stretch a node, and offsets inset it from them.
        let desk = Panel::new().fill(Token::Surface).border(1.0, Token::Divider).radius(12.0);
        let desk = scene.add(Scene::ROOT, desk).dock(Anchors::STRETCH).set_offsets([24.0; 2], [-24.0; 2]).handle();
        scene.add(desk, tile(0x8a6be8)).dock(Anchors::STRETCH_BOTTOM).set_offsets([16.0, -56.0], [-16.0, -16.0]);

        // A frame stays where it is: x, y, width, height.
        scene.add(desk, tile(0x12a594)).set_frame([16.0, 16.0, 96.0, 64.0]);

        // A pin goes through the sheet at its anchor point, and the sheet turns about it.
        let pin = [0.5, 0.15];
        let mut sheet = scene.add(desk, tile(0xf0a020));
        sheet.set_size([150.0, 150.0]).set_anchor_point(pin).set_normalized_position([0.5, 0.25]).set_rotation(0.2);
        let sheet = sheet.handle();

        // Children are placed in their parent's own space, so they turn with it.
        let head = Shape::new(Path::circle([0.0, 0.0], 7.0)).fill(Color::hex(0xe5484d));
        scene.add(sheet, head).set_normalized_position(pin);
        scene.add(sheet, Label::new("Pinned").size(20.0).color(Color::BLACK)).dock(Anchors::CENTER);
    })
}
