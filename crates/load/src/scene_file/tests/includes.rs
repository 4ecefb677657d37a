use std::fs;

use tempfile::TempDir;
use thumbtack_tree::Scene;

use super::file;
use crate::{Document, LoadError, limits};

fn include(name: &str) -> String {
    format!("{{ type: 'include', file: '{name}' }}")
}

fn write(folder: &TempDir, name: &str, root: &str) {
    let path = folder.path().join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, file(root)).unwrap();
}

fn open(folder: &TempDir, name: &str) -> Result<Document, LoadError> {
    Document::open(folder.path().join(name))
}

#[test]
fn an_include_has_its_files_size_unless_it_is_given_another() {
    let folder = tempfile::tempdir().unwrap();
    write(&folder, "parts/fill.json5", "{ type: 'panel', name: 'it', anchor_max: [1, 1] }");
    write(&folder, "parts/outer.json5", "{ type: 'include', file: 'fill.json5', anchor_max: [1, 1] }");
    for (fields, size) in [("", [200.0, 100.0]), ("width: 30", [30.0, 100.0]), ("anchor_max: [0.5, 0]", [100.0, 100.0])]
    {
        write(&folder, "main.json5", &format!("{{ type: 'include', file: 'parts/outer.json5', {fields} }}"));
        let mut scene = Scene::new([1.0, 1.0]);
        assert_eq!(open(&folder, "main.json5").unwrap().add_to(&mut scene, Scene::ROOT).nodes.len(), 3);
        assert_eq!(scene.node_mut(scene.find("it").unwrap()).size().to_array(), size, "{fields}");
    }
}

#[test]
fn an_error_in_an_included_file_gives_both_places() {
    let folder = tempfile::tempdir().unwrap();
    write(&folder, "main.json5", &include("bad.json5"));
    write(&folder, "bad.json5", "\n{ type: 'panle' }");
    let message = open(&folder, "main.json5").unwrap_err().to_string();
    assert!(message.contains("main.json5:2:") && message.contains("bad.json5:3:"), "{message}");
}

#[test]
fn a_circle_of_includes_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    write(&folder, "a.json5", &include("b.json5"));
    write(&folder, "b.json5", &include("./a.json5"));
    let cause = open(&folder, "a.json5").unwrap_err().cause;
    assert!(cause.contains("circle: a.json5 includes b.json5 includes a.json5"), "{cause}");
}

#[test]
fn includes_that_nest_or_multiply_past_a_limit_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    for (copies, deepest, cause) in [(1, limits::INCLUDES, "includes nest deeper"), (10, 5, "limit of 1000000 nodes")] {
        write(&folder, "0.json5", "{ type: 'group' }");
        for level in 1..=deepest + 1 {
            let children = vec![include(&format!("{}.json5", level - 1)); copies].join(",");
            write(&folder, &format!("{level}.json5"), &format!("{{ type: 'group', children: [{children}] }}"));
        }
        assert!(open(&folder, &format!("{deepest}.json5")).is_ok());
        assert!(open(&folder, &format!("{}.json5", deepest + 1)).unwrap_err().cause.contains(cause));
    }
}

#[test]
fn a_file_uses_nothing_outside_its_own_folder() {
    let folder = tempfile::tempdir().unwrap();
    write(&folder, "outside.json5", "{ type: 'group' }");
    let mut roots = vec![include("../outside.json5"), "{ type: 'picture', image: '../outside.json5' }".to_owned()];
    write(&folder, "inner/main.json5", "");
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("../outside.json5", folder.path().join("inner/link.json5")).unwrap();
        roots.push(include("link.json5"));
    }
    for root in roots {
        write(&folder, "inner/main.json5", &root);
        assert!(open(&folder, "inner/main.json5").unwrap_err().cause.contains("its own folder"), "{root}");
    }
}

#[test]
fn menus_nest_only_so_deep() {
    let menus = "[{ submenu: { label: '', items: ".repeat(100) + "[]" + &"} }]".repeat(100);
    let cause = super::refusal(&file(&format!("{{ type: 'context_menu', items: {menus} }}"))).cause;
    assert!(cause.contains("nest deeper than the limit of 64"), "{cause}");
}
