//! `thumbtack view`.

use std::path::{Path, PathBuf};

use thumbtack::prelude::*;

use crate::{Result, print_warnings};

/// The window opens at the file's size, scaled to lie between these.
const SMALLEST: DVec2 = DVec2::new(480.0, 480.0);
const LARGEST: DVec2 = DVec2::new(1280.0, 800.0);
/// The zoom stays between these multiples of the one that it opens at.
const ZOOM_OUT: f64 = 1.0 / 16.0;
const ZOOM_IN: f64 = 100_000.0;

pub fn run(file: &Path) -> Result {
    let live = LiveFile::open(file)?;
    let size = live.size();
    let scale = (SMALLEST / size).min_element().max(1.0).min((LARGEST / size).min_element());
    let title = file.file_name().unwrap_or_default().to_string_lossy();
    let window = WindowOptions::new(title).size((size * scale).max(SMALLEST / 4.0).round());
    Ok(thumbtack::run(window, |scene, sender| {
        scene.set_background(Color::hex(0xe4e7ec));
        let view = ScrollView::new().zoom_range(scale * ZOOM_OUT..=scale * ZOOM_IN);
        let view = view.fitted().align([0.5, 0.5]).wheel_zooms(true);
        let view = scene.add(Scene::ROOT, view).dock(Anchors::STRETCH).handle();
        scene.set_focus(view);
        Inspector::enable(scene);
        let page = Panel::new().fill(Color::WHITE);
        let page =
            scene.add(scene.node(view).content(), page).set_theme(Theme::light()).set_clip(Clip::BOUNDS).handle();
        let resize = move |scene: &mut Scene, loaded: &Loaded| {
            scene.node_mut(page).set_size(loaded.size);
            scene.node_mut(view).set_content_rect(Some(Rect::from_origin_size(DVec2::ZERO, loaded.size)));
        };
        live.on_load(resize).add_to(scene, page, sender.remote());
        Viewer { file: file.to_owned() }
    })?)
}

struct Viewer {
    file: PathBuf,
}

impl App for Viewer {
    type Message = ();

    fn update(&mut self, _: &mut Scene, (): ()) {}

    fn frame_drawn(&mut self, scene: &mut Scene, _: FrameStats) {
        print_warnings(scene, &self.file);
    }
}
