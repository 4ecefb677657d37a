use std::fs;

use thumbtack_paint::{Brush, Color};
use thumbtack_tree::{Flex, Group, Node, NodeId, Scene};
use thumbtack_widgets::{Label, Panel, RadioGroup, ScrollView, Shape, TableView, TextField};

use super::file;
use crate::{FieldValue, NodeType, NodeTypes, Spelling, TextList, limits};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Scale {
    #[default]
    Linear,
    Log,
}

impl FieldValue for Scale {
    fn spelling() -> Spelling<Self> {
        Spelling::words([("linear", Self::Linear), ("log", Self::Log)])
    }
}

#[derive(Default)]
struct Dial {
    face: Brush,
    law: Scale,
}

impl Node for Dial {
    fn added(&mut self, id: NodeId, scene: &mut Scene) {
        scene.add(id, Label::new("needle"));
        scene.node_mut(id).set_z_order(3);
    }
}

fn dial() -> NodeType<Dial> {
    NodeType::new("dial", "A knob.", Dial::default)
        .field("face", "Its fill.", |dial| dial.face.clone(), |dial, face| Dial { face, ..dial })
        .field("law", "Its scale.", |dial| dial.law, |dial, law| Dial { law, ..dial })
}

#[test]
fn a_type_of_the_apps_loads_saves_and_is_in_the_schema() {
    let (types, mut scene) = (NodeTypes::new().with(dial()), Scene::new([9.0, 9.0]));
    let loaded =
        types.parse(file("{ type: 'dial', name: 'gain', law: 'log' }")).unwrap().add_to(&mut scene, Scene::ROOT);
    let gain = loaded.find::<Dial>(&scene, "gain").unwrap();
    assert_eq!(scene.node(gain).law, Scale::Log);
    scene.node_mut(gain).face = Color::BLACK.into();
    // Neither its part nor the z-order that it gives itself is written.
    let root = r##""root": { "type": "dial", "name": "gain", "face": "#000000", "law": "log" }"##;
    assert!(types.to_json(&mut scene, gain).unwrap().contains(root));
    assert!(types.schema().contains("A knob.") && !NodeTypes::new().schema().contains("A knob."));
}

#[test]
#[should_panic(expected = "a dial already has a field `scale`")]
fn a_type_cannot_take_a_name_that_every_node_has() {
    _ = NodeTypes::new().with(dial().field("scale", "", |dial| dial.law, |dial, _| dial));
}

#[test]
fn what_cannot_be_saved_is_named_and_the_old_file_stays() {
    type Build = fn(&mut Scene, NodeId);
    let cases: [(Build, &str); 8] = [
        (|scene, top| _ = scene.add(top, Dial::default()).set_name("gain"), "the Dial \"gain\": scene files have no"),
        (
            |scene, top| _ = scene.add(top, TextField::password().with_text("x")),
            "TextField in \"top\": it holds a password",
        ),
        (|scene, top| _ = scene.node_mut(top).set_accessible_with(|_| {}), "`set_accessible_with`"),
        (
            |scene, top| _ = scene.add(top, Shape::default().stroke(f64::NAN, Color::BLACK)),
            "`stroke`: `width`: it is a NaN",
        ),
        (
            |scene, top| {
                let label = scene.add(top, Label::new("unnamed")).handle();
                scene.add(top, Group).set_labelled_by(label);
            },
            "`labelled_by`: it must refer to a saved node with a name",
        ),
        (
            |scene, top| {
                let option = scene.add(top, RadioGroup::new(["a"])).option(0).unwrap();
                scene.add(option, Panel::new());
            },
            "the Panel in \"top\": it is inside a part that a RadioGroup makes",
        ),
        (
            |scene, top| {
                scene.node_mut(top).set_layout(Flex::row());
                let [first, _] = [(); 2].map(|()| scene.add(top, Group).handle());
                scene.node_mut(first).set_z_order(1).set_z_order(0);
            },
            "draw in another order than they flow",
        ),
        (
            |scene, top| _ = (0..limits::DEPTH).fold(top, |above, _| scene.add(above, Group).handle().id()),
            "nests deeper",
        ),
    ];
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("scene.json5");
    fs::write(&path, "precious").unwrap();
    for (build, cause) in cases {
        let mut scene = Scene::new([9.0, 9.0]);
        let top = scene.add(Scene::ROOT, Group).set_name("top").handle().id();
        build(&mut scene, top);
        let error = NodeTypes::new().save(&mut scene, top, &path).unwrap_err();
        assert!(error.cause.contains(cause), "{error}");
    }
    assert_eq!(fs::read(&path).unwrap(), b"precious");
    NodeTypes::new().save(&mut Scene::new([9.0, 9.0]), Scene::ROOT, &path).unwrap();
    assert!(NodeTypes::new().open(&path).is_ok());
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn scrolling_changes_nothing_that_is_saved() {
    let mut scene = Scene::new([100.0, 100.0]);
    let list = TableView::new(TextList(vec!["row".into(); 50]));
    let list = scene.add(Scene::ROOT, list).set_size([100.0, 100.0]).handle();
    let view = scene.add(Scene::ROOT, ScrollView::new().content_size([500.0, 500.0])).set_size([9.0, 9.0]).handle();
    let before = NodeTypes::new().to_json(&mut scene, Scene::ROOT).unwrap();
    scene.node_mut(list).scroll_view_mut().scroll_to([0.0, 700.0], true);
    scene.node_mut(view).scroll_to([50.0, 50.0], false);
    (0..60).for_each(|_| scene.advance_by(std::time::Duration::from_millis(16)));
    assert!(scene.node(list).visible_rows().start > 10);
    assert_eq!(NodeTypes::new().to_json(&mut scene, Scene::ROOT).unwrap(), before);
}
