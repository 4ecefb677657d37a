//! The app as a user meets it, on a small world and on small files.

use std::{error::Error, fs, path::PathBuf, thread, time::Duration};

use thumbtack::prelude::*;

use crate::app::{Map, Origin};

/// A ring with a square in its hole, and a far island.
const ATOLL: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">
    <path id="ring" aria-label="Outer Reef" fill-rule="evenodd" d="M20 20H80V80H20Z M35 35H65V65H35Z"/>
    <path id="core" d="M47 47H53V53H47Z"><title>Lagoon Rock</title></path>
    <path id="far" aria-label="Far Key" transform="translate(-10 0)" d="M95 70h2v2h-2Z"/>
</svg>"#;

fn open(origin: Origin) -> Harness<Map> {
    let mut ui = Harness::with_app([900.0, 600.0], |scene, sender| Map::new(scene, sender, origin));
    wait(&mut ui);
    ui
}

fn wait(ui: &mut Harness<Map>) {
    while !ui.app.is_ready() {
        assert!(ui.exists(Role::ProgressIndicator));
        thread::sleep(Duration::from_millis(2));
        ui.frame();
    }
    ui.settle();
}

fn drop_file(ui: &mut Harness<Map>, path: PathBuf) {
    ui.input(Input::FilesDropped(vec![path]));
    wait(ui);
}

fn viewport(ui: &mut Harness<Map>) -> Viewport {
    let view = ui.find_as::<ScrollView>(By::name("surface"));
    ui.scene.node_mut(view).viewport()
}

fn in_window(ui: &mut Harness<Map>, point: [f64; 2]) -> [f64; 2] {
    let viewport = viewport(ui);
    (viewport.offset + DVec2::from(point) * viewport.zoom).to_array()
}

/// The text and the box in the window of each label under a node, if that shows.
fn labels(ui: &mut Harness<Map>, name: &str) -> Vec<(String, Rect)> {
    let scene = &mut ui.scene;
    let parent = scene.find(name).map(|node| scene.node(node)).filter(|node| node.is_visible());
    let children = parent.map(|parent| parent.children()).unwrap_or_default();
    let labels: Vec<Handle<Label>> = children.into_iter().filter_map(|node| scene.typed(node)).collect();
    let describe = |label: Handle<Label>| {
        let mut label = scene.node_mut(label);
        (label.text().to_owned(), label.bounds().transform(&label.to_window()))
    };
    labels.into_iter().map(describe).collect()
}

fn named_by(ui: &mut Harness<Map>, card: &str) -> Option<String> {
    labels(ui, card).into_iter().next().map(|(text, _)| text)
}

#[test]
fn names_keep_their_size_and_apart_and_a_search_flies_to_its_place() {
    let mut ui = open(Origin::World { seed: 1, districts: 3000 });
    assert!(viewport(&mut ui).content.contains([2e7, 2e7]));
    let mut seen = Vec::new();
    for _ in 0..5 {
        let names = labels(&mut ui, "labels");
        for (index, (name, room)) in names.iter().enumerate() {
            assert!((12.0..19.0).contains(&room.size().y), "{name} is {} high", room.size().y);
            assert!(names[..index].iter().all(|(_, other)| !other.overlaps(*room)), "{name} is on another name");
        }
        seen.extend(names.into_iter().map(|(name, _)| name));
        ui.click("Zoom in");
        ui.settle();
    }
    assert!(seen.len() > 20, "only {seen:?} were named");

    ui.click("Show the whole map");
    ui.settle();
    let (before, name) = (viewport(&mut ui), seen.pop());
    ui.click("Search");
    ui.type_text(&name.as_deref().unwrap_or_default().to_lowercase());
    ui.press(Key::Enter);
    ui.settle();
    assert_eq!(named_by(&mut ui, "selected"), name);
    assert!(viewport(&mut ui).zoom > 2.0 * before.zoom);
    ui.hover([450.0, 300.0]);
    assert!(named_by(&mut ui, "hovered").is_some());

    let offset = viewport(&mut ui).offset;
    ui.drag(By::name("drag me"), [60.0, 0.0]);
    assert!(viewport(&mut ui).offset.x > offset.x + 40.0);
    ui.settle();
    assert_eq!(named_by(&mut ui, "selected"), name, "a drag is no click");
    assert_eq!(ui.scene.take_problems(), []);
}

#[test]
fn a_file_is_hit_by_true_shape_and_a_bad_one_leaves_it_in_place() -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let [bare, colored, broken] = ["bare.svg", "colored.svg", "broken.svg"].map(|name| folder.path().join(name));
    fs::write(&bare, ATOLL)?;
    fs::write(&colored, ATOLL.replace("<path ", r#"<path fill="teal" "#))?;
    fs::write(&broken, &ATOLL[..200])?;

    let mut ui = open(Origin::File(folder.path().join("missing.svg")));
    assert!(ui.exists("That file could not be opened"));
    for file in [bare, colored] {
        drop_file(&mut ui, file);
        assert!(!ui.exists("That file could not be opened"));
        drop_file(&mut ui, broken.clone());
        assert!(ui.app.failure().is_some_and(|cause| cause.contains("broken.svg")));
        ui.click("Dismiss");
        for (point, name) in
            [([70.0, 50.0], Some("Outer Reef")), ([60.0, 50.0], None), ([50.0, 50.0], Some("Lagoon Rock"))]
        {
            let point = in_window(&mut ui, point);
            ui.hover(point);
            assert_eq!(named_by(&mut ui, "hovered").as_deref(), name);
            ui.click(point);
            assert_eq!(named_by(&mut ui, "selected").as_deref(), name);
        }
        ui.click("Search");
        ui.type_text("key");
        ui.click((Role::Button, "Far Key"));
        ui.settle();
        assert!(viewport(&mut ui).visible_rect().center().distance(DVec2::new(86.0, 71.0)) < 1e-6);
    }
    assert_eq!(ui.scene.next_wake().filter(|&wake| wake <= ui.scene.now()), None);
    Ok(())
}
