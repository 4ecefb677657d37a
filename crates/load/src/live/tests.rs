use std::{
    fs,
    sync::mpsc::{self, RecvTimeoutError},
    time::Duration,
};

use thumbtack_tree::Scene;

use super::{LiveFile, LiveView};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

fn file(root: &str) -> String {
    format!("{{ version: 1, size: [20, 10], root: {root} }}")
}

#[test]
fn a_file_that_was_missing_is_loaded_when_it_comes_and_the_watch_ends_with_the_node() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("main.json5");
    fs::write(&path, file("{ type: 'group', name: 'old' }")).unwrap();
    let ((remote, edits), (loaded, loads)) = (mpsc::channel(), mpsc::channel());
    let mut scene = Scene::new([100.0, 100.0]);
    let live = LiveFile::open(&path).unwrap().on_load(move |_, it| loaded.send(it.nodes.len()).unwrap());
    let view = live.add_to(&mut scene, Scene::ROOT, move |edit| _ = remote.send(edit)).handle();
    let wait_until = |scene: &mut Scene, is_done: fn(&LiveView) -> bool| {
        while !is_done(&scene.node(view)) {
            edits.recv_timeout(PATIENCE).unwrap()(scene);
        }
    };

    fs::write(&path, file("{ type: 'include', file: 'later/part.json5' }")).unwrap();
    wait_until(&mut scene, |view| view.error().is_some_and(|error| error.cause.contains("later/part.json5")));
    assert!(scene.find("old").is_some());

    fs::create_dir(folder.path().join("later")).unwrap();
    fs::write(folder.path().join("later/part.json5"), file("{ type: 'group', name: 'new' }")).unwrap();
    wait_until(&mut scene, |view| view.error().is_none());
    assert_eq!((scene.find("old").is_some(), scene.find("new").is_some()), (false, true));
    assert_eq!(loads.try_iter().collect::<Vec<_>>(), [1, 2]);

    fs::remove_file(&path).unwrap();
    wait_until(&mut scene, |view| view.error().is_some());
    scene.remove(view);
    scene.node_mut(Scene::ROOT).size();
    assert_eq!(scene.node_count(), 1, "the message goes with the view");
    let end = std::iter::repeat_with(|| edits.recv_timeout(PATIENCE)).find_map(Result::err);
    assert_eq!(end, Some(RecvTimeoutError::Disconnected));
}
