//! The sixteen blend modes.

use thumbtack::prelude::*;

use super::Page;
use crate::kit::*;

pub const PAGE: Page = Page {
    name: "blend-modes",
    title: "Blend modes",
    summary: "The sixteen modes of CSS: the same disc over the same ground.",
    build,
};

fn build(scene: &mut Scene, page: NodeId) {
    use BlendMode as B;
    let rows = [
        [B::Normal, B::Multiply, B::Screen, B::Overlay],
        [B::Darken, B::Lighten, B::ColorDodge, B::ColorBurn],
        [B::HardLight, B::SoftLight, B::Difference, B::Exclusion],
        [B::Hue, B::Saturation, B::Color, B::Luminosity],
    ];
    let ground =
        Gradient::linear([0.0, 0.0], [1.0, 0.0]).colors([Color::hex(0x1b2559), BLUE, TEAL, Color::hex(0xe8f6ee)]);
    let warm = Gradient::linear([0.0, 0.0], [0.0, 1.0]).colors([AMBER, RED]);
    for (index, mode) in rows.into_iter().flatten().enumerate() {
        let tile = add_in(scene, page, Panel::new().fill(ground.clone()).radius(12.0), cell(index, [4, 4]), GAP / 2.0);
        let disc = Panel::new().fill(warm.clone()).radius(36.0);
        scene
            .add(tile, disc)
            .set_size([104.0, 72.0])
            .dock(Anchors::CENTER)
            .set_position([8.0, -10.0])
            .set_blend_mode(mode);
        let name = heading(&format!("{mode:?}")).size(12.5).color(Color::WHITE);
        scene.add(tile, name).dock(Anchors::BOTTOM_LEFT).set_position([12.0, -8.0]);
    }
}
