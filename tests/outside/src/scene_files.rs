//! Registering node types for scene files.

use thumbtack::prelude::*;

use crate::{dial::Dial, radial::Radial};

const FILE: &str = "{
    version: 1,
    size: [400, 400],
    root: {
        type: 'radial',
        name: 'ring',
        radius: 100,
        children: [{ type: 'dial', name: 'gain', value: 0.25 }, { type: 'label', text: 'Gain' }],
    },
}";

fn types() -> NodeTypes {
    let dial = NodeType::new("dial", "A round knob.", || Dial::new(0.0));
    let radial = NodeType::new("radial", "Children round a circle.", || Radial { radius: 50.0 });
    NodeTypes::new()
        .with(dial.field("value", "From 0 to 1.", |dial| dial.value, |_, value| Dial::new(value)))
        .with(radial.field("radius", "The circle's.", |radial| radial.radius, |_, radius| Radial { radius }))
}

fn load(text: &str) -> Harness {
    let file = types().parse(text).unwrap();
    let mut ui = Harness::new(file.size());
    file.add_to(&mut ui.scene, Scene::ROOT);
    ui.settle();
    ui
}

#[test]
fn registered_types_load_work_and_save() {
    let mut ui = load(FILE);
    let ring = ui.find_as::<Radial>("ring");
    assert_eq!(ui.accessible(Role::Slider).window_bounds.to_array(), [100.0, 0.0, 160.0, 160.0]);
    ui.focus("gain");
    ui.press(Key::ArrowUp);
    let saved = types().to_json(&mut ui.scene, ring).unwrap();
    assert_eq!(load(&saved).accessible(Role::Slider).numeric_value(), Some(0.35));
}

#[test]
fn registered_types_are_checked_and_in_the_schema() {
    let error = types().parse(FILE.replace("value", "valve")).unwrap_err().to_string();
    assert!(error.contains("valve"), "{error}");
    assert!(Document::from_json5(FILE).unwrap_err().to_string().contains("radial"));
    assert!(types().schema().contains("A round knob."));
}
