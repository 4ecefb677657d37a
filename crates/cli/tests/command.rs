//! The command, run as a user runs it.

#[allow(dead_code)]
#[path = "../../thumbtack/tests/suite/desktop.rs"]
mod desktop;

use std::{
    fs,
    path::Path,
    process::{Command, Output, Stdio},
};

use serde_json::{Value, json};
use tempfile::TempDir;
use thumbtack::{Color, Document, Image, Svg};

const SCENE: &str =
    "{ version: 1, size: [200, 100], root: { type: 'group', y_axis: 'up', anchor_max: [1, 1], children: [
    { type: 'panel', name: 'box', position: [30, 20], pivot: [0.5, 0.5], size: [40, 20], fill: 'red' }], pivot: [0.5, 0.5] } }";

fn folder_with(name: &str, contents: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), contents).unwrap();
    folder
}

fn command(folder: &TempDir, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_thumbtack"));
    command.current_dir(folder).args(arguments.split(' '));
    command
}

fn run(folder: &TempDir, arguments: &str) -> (Option<i32>, String, String) {
    let Output { status, stdout, stderr } = command(folder, arguments).output().unwrap();
    (status.code(), String::from_utf8(stdout).unwrap(), String::from_utf8(stderr).unwrap())
}

fn picture(folder: &TempDir) -> Image {
    Image::decode(&fs::read(folder.path().join("out.png")).unwrap()).unwrap()
}

#[test]
fn inspect_gives_the_geometry_of_the_files_own_nodes() {
    let folder = folder_with("scène.JSON5", SCENE);
    let nodes: Value = serde_json::from_str(&run(&folder, "inspect scène.JSON5 --json").1).unwrap();
    assert_eq!((nodes.as_array().unwrap().len(), &nodes[0]["name"]), (2, &Value::Null));
    let expected = json!({
        "name": "box", "type": "panel", "size": [40.0, 20.0], "frame": [10.0, 10.0, 40.0, 20.0],
        "world_corners": [[10.0, 90.0], [50.0, 90.0], [50.0, 70.0], [10.0, 70.0]],
        "local_position": [-70.0, -30.0], "offset_min": [10.0, 10.0], "offset_max": [50.0, 30.0],
    });
    assert_eq!(nodes[1], expected);
    assert_eq!(run(&folder, "inspect scène.JSON5").1, "group  200 x 100 at 0, 0\n  panel \"box\"  40 x 20 at 10, 10\n");
}

#[test]
fn render_scales_by_width_and_scale_on_a_transparent_background() {
    let folder = folder_with("a.json5", SCENE);
    assert_eq!(run(&folder, "render a.json5 --width 100 --scale 3 -o out.png").0, Some(0));
    let image = picture(&folder);
    assert_eq!(image.size().to_array(), [300, 150]);
    assert_eq!([image.pixel(15, 105), image.pixel(14, 105)], [Color::hex(0xff0000), Color::TRANSPARENT]);
}

#[test]
fn what_is_left_out_is_a_warning_and_the_rest_draws() {
    let folder =
        folder_with("a.svg", r#"<svg width="4" height="4"><image href="gone.png"/><rect width="4" height="4"/></svg>"#);
    let (code, _, stderr) = run(&folder, "render a.svg -o out.png");
    assert!(stderr.contains("warning: a.svg") && stderr.contains("gone.png"), "{stderr}");
    assert_eq!((code, picture(&folder).pixel(1, 1)), (Some(0), Color::BLACK));
}

#[test]
fn a_failed_run_names_the_cause_and_leaves_the_output_alone() {
    let folder = folder_with("a.json5", SCENE);
    fs::write(folder.path().join("bad.json5"), SCENE.replace("fill", "fil")).unwrap();
    fs::write(folder.path().join("out.png"), "precious").unwrap();
    for (arguments, expected_code, message) in [
        ("render bad.json5 -o out.png", 1, "bad.json5:2:90: unknown field `fil`"),
        ("render gone.svg -o out.png", 1, "gone.svg: cannot open it"),
        ("render a.json5 --width 99999 -o out.png", 1, "a.json5: a picture of 99999 by 50000 pixels is over the limit"),
        ("render a.json5 -o a.json5", 1, "this is the input"),
        ("render a.json5 -o gone/out.png", 1, "gone/out.png: cannot write it"),
        ("render a.json5 --scale NaN -o out.png", 2, "above zero"),
    ] {
        let (code, _, stderr) = run(&folder, arguments);
        assert!(code == Some(expected_code) && stderr.contains(message), "{arguments}: {code:?} {stderr}");
    }
    assert_eq!(fs::read(folder.path().join("out.png")).unwrap(), b"precious");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);
}

#[test]
fn a_closed_pipe_ends_the_output_quietly() {
    let folder = folder_with("a.json5", SCENE);
    let closed = std::io::pipe().unwrap().1;
    let output = command(&folder, "inspect a.json5 --json").stdout(closed).stderr(Stdio::piped()).output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}

#[test]
fn schema_prints_json_that_describes_the_types() {
    let (code, stdout, _) = run(&tempfile::tempdir().unwrap(), "schema");
    let schema: Value = serde_json::from_str(&stdout).unwrap();
    let cases = schema["$defs"]["thumbtack.Node"]["allOf"].as_array().unwrap();
    let picture = cases.iter().find(|case| case["if"]["properties"]["type"]["const"] == "picture").unwrap();
    assert_eq!((code, &picture["then"]["required"]), (Some(0), &json!(["image"])));
}

#[test]
#[cfg(target_os = "linux")]
fn view_reloads_on_save_and_keeps_the_last_good_scene() {
    let desktop = desktop::Desktop::start();
    let main = "{ version: 1, size: [480, 480], root: { type: 'include', file: 'part.json5' } }";
    let part = |fill| {
        format!("{{ version: 1, size: [480, 480], root: {{ type: 'panel', anchor_max: [1, 1], fill: '{fill}' }} }}")
    };
    let folder = folder_with("a.json5", main);
    let file = |name: &str| folder.path().join(name);
    fs::write(file("part.json5"), part("red")).unwrap();
    let mut view = command(&folder, "view a.json5");
    view.env("DISPLAY", &desktop.display).env("XDG_RUNTIME_DIR", desktop.folder.path()).stderr(Stdio::null());
    for inherited in ["WAYLAND_DISPLAY", "WAYLAND_SOCKET", "DBUS_SESSION_BUS_ADDRESS"] {
        view.env_remove(inherited);
    }
    let _view = desktop::Process(view.spawn().unwrap());
    let (middle, top) = ([240, 240], [240, 4]);
    desktop.wait_for_pixel(middle, Color::hex(0xff0000));

    fs::write(file("draft"), part("blue")).unwrap();
    fs::rename(file("draft"), file("part.json5")).unwrap();
    desktop.wait_for_pixel(middle, Color::hex(0x0000ff));

    fs::write(file("a.json5"), main.replace("file", "fiel")).unwrap();
    desktop.wait_for_pixel(top, thumbtack::Theme::light().danger);
    assert_eq!(desktop.pixel(middle), Color::hex(0x0000ff));

    fs::write(file("a.json5"), part("lime")).unwrap();
    desktop.wait_for_pixel(top, Color::hex(0x00ff00));
}

#[test]
fn the_sample_files_load() {
    let assets = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets");
    let files = |folder| fs::read_dir(assets.join(folder)).unwrap().map(|entry| entry.unwrap().path());
    files("scenes").for_each(|file| assert_eq!(Document::open(file).err(), None));
    files("icons").for_each(|file| assert_eq!(Svg::open(file).err(), None));
}
