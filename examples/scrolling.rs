//! A canvas to pan, fling and zoom: `cargo run --release --example scrolling`.

use thumbtack::prelude::*;

const TILES_A_SIDE: u32 = 100;
const PITCH: f64 = 100.0;

fn main() -> Result<(), thumbtack::Error> {
    thumbtack::run(WindowOptions::new("Scrolling").size([640.0, 440.0]), |scene, sender| {
        let side = f64::from(TILES_A_SIDE) * PITCH;
        let view = ScrollView::new().content_size([side, side]).zoom_range(0.1..=20.0).wheel_zooms(true);
        let mut view = scene.add(Scene::ROOT, view);
        view.dock(Anchors::STRETCH).on(move |Zoomed(viewport), _| {
            sender.set_title(format!("Scrolling, at {:.0}%", viewport.zoom * 100.0));
        });

        let content = view.content();
        for (column, row) in (0..TILES_A_SIDE).flat_map(|row| (0..TILES_A_SIDE).map(move |column| (column, row))) {
            let corner = DVec2::new(column.into(), row.into()) * PITCH;
            let tile = Panel::new().fill(Token::Accent.fade(0.15)).radius(10.0);
            let tile = scene.add(content, tile).set_position(corner + 5.0).set_size([PITCH - 10.0; 2]).handle();
            scene.add(tile, Label::new(format!("{column}, {row}"))).dock(Anchors::CENTER);
        }
    })
}
