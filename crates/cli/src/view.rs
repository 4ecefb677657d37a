//! `thumbtack view`.

use std::path::Path;

use thumbtack::prelude::*;

use crate::Result;

/// The window opens at the file's size, scaled to lie between these.
const SMALLEST: DVec2 = DVec2::new(480.0, 480.0);
const LARGEST: DVec2 = DVec2::new(1280.0, 800.0);

pub fn run(file: &Path) -> Result {
    let document = Document::open(file)?;
    // The scene logs its problems as they arise, for as long as the window is open.
    let log = tracing_subscriber::fmt().with_writer(std::io::stderr).without_time().with_target(false);
    log.with_max_level(tracing_subscriber::filter::LevelFilter::WARN).init();

    let size = document.size();
    let scale = (SMALLEST / size).min_element().max(1.0).min((LARGEST / size).min_element());
    let title = file.file_name().unwrap_or_default().to_string_lossy();
    let window = WindowOptions::new(title).size((size * scale).max(SMALLEST / 4.0).round());
    Ok(thumbtack::run(window, |scene, _| {
        scene.set_background(Color::hex(0xe4e7ec));
        let frame = scene.add(Scene::ROOT, Fit).dock(Anchors::STRETCH).handle();
        let page = Panel::new().fill(Color::WHITE);
        let page = scene.add(frame, page).set_size(size).dock(Anchors::CENTER).set_clip(Clip::BOUNDS).handle();
        document.add_to(scene, page);
    })?)
}

/// Scales each child to be as large as fits.
struct Fit;

impl Node for Fit {
    fn layout(&mut self, cx: &mut LayoutContext<'_>) {
        let (id, room) = (cx.id(), cx.bounds().size());
        for child in cx.scene().node(id).children() {
            let mut child = cx.scene().node_mut(child);
            let scale = (room / child.size()).min_element();
            child.set_scale(scale);
        }
    }
}
