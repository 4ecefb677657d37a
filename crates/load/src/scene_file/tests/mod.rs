mod includes;
mod saving;

use glam::DVec2;
use thumbtack_paint::{Color, FillRule, LineCap, Source};
use thumbtack_tree::{BlendMode, Clip, MaskMode, Scene};
use thumbtack_widgets::{Panel, Shape};

use crate::{Document, LoadError, limits};

/// A file whose root begins on line 2.
fn file(root: &str) -> String {
    format!("{{ version: 1, size: [200, 100], root:\n{root} }}")
}

fn load(root: &str) -> Scene {
    let mut scene = Scene::new([200.0, 100.0]);
    Document::from_json5(file(root)).unwrap().add_to(&mut scene, Scene::ROOT);
    scene
}

fn refusal(text: &str) -> LoadError {
    Document::from_json5(text).unwrap_err()
}

fn frame(fields: &str) -> [f64; 4] {
    let mut scene = load(&format!("{{ type: 'group', name: 'it', {fields} }}"));
    scene.node_mut(scene.find("it").unwrap()).frame().to_array().map(|number| (number * 1e6).round() / 1e6)
}

#[test]
fn each_placement_field_moves_the_frame() {
    for (fields, expected) in [
        ("position: [50, 40], anchor_point: [0.5, 1], size: [20, 10]", [40.0, 30.0, 20.0, 10.0]),
        ("anchored_position: [50, 40], pivot: [0.5, 1], size_delta: [20, 10]", [40.0, 30.0, 20.0, 10.0]),
        (
            "position: [5, 4], pivot: [1, 1], size: [20, 10], ignore_anchor_point_for_position: true",
            [5.0, 4.0, 20.0, 10.0],
        ),
        ("size: [20, 10], anchor_max: [1, 1], pivot: [0.5, 0.5]", [90.0, 45.0, 20.0, 10.0]),
        ("size_delta: [-20, -10], anchor_max: [1, 1], pivot: [0.5, 0.5]", [10.0, 5.0, 180.0, 90.0]),
        (
            "anchor_min: [0.5, 0], anchor_max: [1, 1], offset_min: [1, 2], offset_max: [-3, -4]",
            [101.0, 2.0, 96.0, 94.0],
        ),
        ("normalized_position: [0.25, 1], size: [20, 10]", [50.0, 100.0, 20.0, 10.0]),
        ("size: [20, 10], rotation_degrees: 90", [-10.0, 0.0, 10.0, 20.0]),
        ("size: [20, 10], scale: 2", [0.0, 0.0, 40.0, 20.0]),
        ("size: [20, 10], scale: [-1, 3]", [-20.0, 0.0, 20.0, 30.0]),
        ("size: [20, 10], skew_degrees: [45, 0]", [0.0, 0.0, 30.0, 10.0]),
        ("size: [20, 10], transform: [2, 0, 0, 1, 7, 8]", [7.0, 8.0, 40.0, 10.0]),
    ] {
        assert_eq!(frame(fields), expected, "{fields}");
    }
}

#[test]
fn children_are_placed_along_their_parents_axis_and_origin() {
    let mut scene = load(
        "{ children: [{ type: 'group', name: 'it', position: [15, 20] }],
           type: 'group', y_axis: 'up', anchor_max: [1, 1], bounds_origin: [5, 0] }",
    );
    assert_eq!(scene.node_mut(scene.find("it").unwrap()).world_corners()[0], DVec2::new(10.0, 80.0));
}

#[test]
fn looks_and_own_fields_reach_the_nodes() {
    let scene = load(
        "{ type: 'panel', name: 'card', radius: [1, 2, 3, 4], border: { color: 'red', width: 2 },
           fill: { linear: { from: [0, 0], to: [1, 0], stops: ['red', [0.2, 'lime'], 'blue'] } },
           clip: true, opacity: 0.5, blend_mode: 'color_dodge', blur: [1, 2], z_order: -3, visible: false,
           mask_mode: 'luminance',
           mask: { type: 'shape', name: 'hole', path: 'M0 0h4v4z', fill: '#fff', fill_rule: 'even_odd',
                   stroke: { color: 'blue', cap: 'round', dashes: [1, 2] } } }",
    );
    let (card, hole) = (scene.find_as::<Panel>("card").unwrap(), scene.find_as::<Shape>("hole").unwrap());
    let (card, style) = (scene.node(card), scene.node(card).style());
    assert_eq!((style.radii.0, style.border_width), ([1.0, 2.0, 3.0, 4.0], 2.0));
    let Some(Source::Gradient(gradient)) = style.fill.source.as_deref() else { panic!("no gradient") };
    assert_eq!(gradient.stops, [(0.0, Color::hex(0xff0000)), (0.2, Color::hex(0x00ff00)), (1.0, Color::hex(0x0000ff))]);
    assert_eq!((card.clip(), card.z_order(), card.is_visible()), (Some(&Clip::BOUNDS), -3, false));
    let effects = card.effects();
    assert_eq!((effects.opacity, effects.blend_mode, effects.blur), (0.5, BlendMode::ColorDodge, DVec2::new(1.0, 2.0)));
    assert_eq!(effects.mask, Some((hole.id(), MaskMode::Luminance)));
    let hole = scene.node(hole);
    let (stroke, _) = hole.stroke.as_ref().unwrap();
    assert_eq!((hole.fill_rule, stroke.cap, &stroke.dashes[..]), (FillRule::EvenOdd, LineCap::Round, &[1.0, 2.0][..]));
}

#[test]
fn nodes_are_listed_in_the_files_order_whatever_their_z_order() {
    let text = file(
        "{ type: 'group', name: 'a', children: [
             { type: 'group', name: 'b', z_order: 5, children: [{ type: 'group', name: 'c' }] },
             { type: 'group', name: 'd' }] }",
    );
    let mut scene = Scene::new([1.0, 1.0]);
    let loaded = Document::from_json5(text).unwrap().add_to(&mut scene, Scene::ROOT);
    assert_eq!(loaded.nodes.iter().filter_map(|&node| scene.node(node).name()).collect::<String>(), "abcd");
}

#[test]
fn an_error_gives_its_line_and_cause() {
    for (field, cause) in [
        ("colour: 'red'", "unknown field `colour`; the known ones are fill, radius"),
        ("path: 'M0 0'", "unknown field `path`"),
        ("border: { colour: 'red' }", "`border`: unknown field `colour`; the known ones are color, width"),
        ("border: { width: 1 }", "`border`: missing field `color`"),
        ("fill: 'bleu'", "`fill`: \"bleu\" is not a colour"),
        ("fill: { linear: { from: [0, 0], to: [1, 1], stops: [] }, extend: 'pad' }", "unknown field `extend`"),
        ("size: [1, 2, 3]", "expected a list of 2, but found a list of 3"),
        ("size: [1, '2']", "`size`: expected a number, but found string \"2\""),
        ("size: [1, NaN]", "NaN is not a finite number"),
        ("z_order: 1.5", "expected a whole number, but found 1.5"),
        ("y_axis: 'left'", "unknown choice `left`; the known ones are down, up"),
        ("pivot: [0, 0], anchor_point: [0, 0]", "`anchor_point` is given twice"),
        ("clip: { path: 'M0 0 L' }", "a number is missing"),
        ("children: {}", "`children` is a list"),
        ("children: [{ type: 'lable' }]", "unknown type `lable`; the known ones are group, panel, shape"),
        ("children: [{}]", "a node needs a `type`"),
        ("children: [{ type: 'group', size: [1, 1], size_delta: [1, 1] }]", "`size` and `size_delta` contradict"),
        ("opacity: 2", "`opacity`: it is from 0 to 1, not 2"),
        ("layout: { type: 'grid', columns: [{ shares: 1 }] }", "or `{ share: ... }` or"),
        ("grid_span: [-1, 1]", "out of range"),
        ("labelled_by: 'nobody'", "no node in this file is named \"nobody\""),
        ("children: [{ type: 'picture' }]", "missing field `image`"),
        ("children: [{ type: 'picture', image: '#gone' }]", "`assets` have no \"gone\""),
        ("children: [{ type: 'include', file: 'a.json5' }]", "may read no files"),
        ("children: [{ type: 'slider', range: [2, 1] }]", "the least comes first"),
        ("children: [{ type: 'scroll_view', content: { size: [1, 1] } }]", "unknown field `size`"),
        ("children: [{ type: 'context_menu', items: [{ label: 'a', shortcut: 'Ctl+A' }] }]", "is not a shortcut"),
        ("size: [1 2]", "not valid JSON5: expected comma"),
    ] {
        let error = refusal(&file(&format!("{{ type: 'panel', // a comment\r\n  {field},\n  name: 'last' }}")));
        assert!(error.cause.contains(cause), "{field}: {error}");
        assert_eq!(error.position.map(|(line, _)| line), Some(3), "{field}: {error}");
    }
}

#[test]
fn a_file_must_be_whole_and_of_this_version() {
    let good = file("{ type: 'group' }");
    assert!(refusal("{ version: 2, theme: 'dark' }").cause.contains("only `version: 1`"));
    assert!(refusal(&good.replace("version: 1,", "")).cause.contains("missing field `version`"));
    assert!(refusal(&good.replace("200", "0")).cause.contains("above zero"));
    for extra in ["}", "null", "n", "/*"] {
        assert!(refusal(&format!("{good} {extra}")).cause.contains("more text"), "{extra}");
    }
    for length in 0..good.len() {
        assert!(Document::from_json5(&good[..length]).is_err(), "{length}");
    }
    assert!(Document::from_json5(format!("\u{feff}/* é */ {good} // end")).is_ok());
}

#[test]
fn nesting_is_limited_and_needs_no_stack_of_the_callers() {
    let chain = |depth: usize| file(&("{type:'group',children:[".repeat(depth) + &"]}".repeat(depth)));
    let small_stack = std::thread::Builder::new().stack_size(128 << 10);
    let check = move || {
        let mut scene = Scene::new([1.0, 1.0]);
        let loaded = Document::from_json5(chain(limits::DEPTH)).unwrap().add_to(&mut scene, Scene::ROOT);
        assert_eq!(loaded.nodes.len(), limits::DEPTH);
        for text in [chain(limits::DEPTH + 1), chain(100_000), "[".repeat(100_000)] {
            assert!(refusal(&text).cause.contains("nests deeper"));
        }
    };
    small_stack.spawn(check).unwrap().join().unwrap();
}
