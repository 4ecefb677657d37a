//! Measuring, layout, hits, events, animation and accessibility.

use std::f64::consts::FRAC_PI_2;

use thumbtack::{
    accesskit::{Action, ActionData},
    prelude::*,
};

use crate::{
    color_wheel::{ColorWheel, HuePicked},
    dial::{Dial, Turned},
    radial::Radial,
};

/// The values that were emitted.
struct Log(Vec<f64>);

impl App for Log {
    type Message = f64;

    fn update(&mut self, _: &mut Scene, value: f64) {
        self.0.push(value);
    }
}

/// A dial at one half, 160 wide, in a scroll view that could scroll.
fn dial() -> (Harness<Log>, Handle<Dial>) {
    let mut ui = Harness::with_app([300.0, 300.0], |scene, sender| {
        let mut view = scene.add(Scene::ROOT, ScrollView::new().content_size([900.0, 900.0]));
        let view = view.dock(Anchors::STRETCH).on(move |&Turned(value), _| sender.send(value)).handle();
        let content = scene.node(view).content();
        scene.add(content, Dial::new(0.5)).set_accessible_label("Gain");
        Log(Vec::new())
    });
    let dial = ui.find_as("Gain");
    (ui, dial)
}

fn needle(ui: &Harness<Log>, dial: Handle<Dial>) -> f64 {
    ui.scene.node(dial).needle
}

#[test]
fn a_node_measures_itself_from_the_side_that_is_known() {
    let (mut ui, dial) = dial();
    assert_eq!(ui.scene.node_mut(dial).size(), DVec2::splat(160.0));
    assert_eq!(ui.scene.node_mut(dial).set_width(50.0).size(), DVec2::splat(50.0));
}

#[test]
fn a_node_has_its_own_hit_shape() {
    let (mut ui, dial) = dial();
    // The second point is in the gap at the bottom of the track, where nothing is painted.
    let is_hit = [[5.0, 5.0], [80.0, 158.0]].map(|point| ui.scene.hit_test(point) == Some(dial.id()));
    assert_eq!(is_hit, [false, true]);
}

#[test]
fn a_node_keeps_a_drag_from_its_scroll_view_and_emits_under_any_transform() {
    for (rotation, scale) in [(0.0, 1.0), (2.0, 0.7)] {
        let (mut ui, dial) = dial();
        let mut node = ui.scene.node_mut(dial);
        node.set_pivot([0.5, 0.5]).set_position([150.0, 150.0]).set_rotation(rotation).set_scale(scale);
        // A quarter turn, of the three that it has.
        ui.drag(By::node(dial).at([80.0, 20.0]), [60.0, 60.0]);
        let value = *ui.app.0.last().unwrap();
        assert!((value - (0.5 + 1.0 / 3.0)).abs() < 1e-9, "{value}");
        assert_eq!(needle(&ui, dial), value);
    }
}

#[test]
fn a_node_takes_keys_and_animates_its_own_value() {
    let (mut ui, dial) = dial();
    ui.focus(dial);
    ui.press(Key::End);
    ui.press(Key::ArrowUp);
    assert_eq!((needle(&ui, dial), &ui.app.0[..]), (0.5, &[1.0][..]));
    ui.frame();
    assert!((0.501..0.9).contains(&needle(&ui, dial)));
    ui.settle();
    assert_eq!(needle(&ui, dial), 1.0);
}

#[test]
fn a_node_describes_itself_and_obeys_a_screen_reader() {
    let (mut ui, _) = dial();
    ui.act("Gain", Action::Decrement, None);
    assert_eq!(ui.accessible((Role::Slider, "Gain")).numeric_value(), Some(0.4));
    ui.act("Gain", Action::SetValue, ActionData::NumericValue(7.0));
    assert_eq!(ui.app.0, [0.4, 1.0]);
}

#[test]
fn a_node_sizes_itself_by_its_children_and_places_them_again_as_they_come_and_go() {
    let mut ui = Harness::new([200.0, 200.0]);
    let ring = ui.scene.add(Scene::ROOT, Radial { radius: 50.0 }).handle();
    let dots = [(); 4].map(|()| ui.scene.add(ring, Panel::new()).set_size([20.0, 20.0]).handle());
    let center = |ui: &mut Harness, index: usize| ui.scene.node_mut(dots[index]).frame().center().round().to_array();
    ui.settle();
    assert_eq!(ui.scene.node_mut(ring).size(), DVec2::splat(120.0));
    assert_eq!([0, 1, 2, 3].map(|index| center(&mut ui, index)), [[60., 10.], [110., 60.], [60., 110.], [10., 60.]]);

    ui.scene.remove(dots[2]);
    ui.scene.remove(dots[3]);
    ui.scene.node_mut(dots[0]).set_size([40.0, 40.0]);
    ui.settle();
    assert_eq!([0, 1].map(|index| center(&mut ui, index)), [[70.0, 20.0], [70.0, 120.0]]);
}

#[test]
fn a_mesh_takes_clicks_where_it_is() {
    let mut ui = Harness::with_app([100.0, 100.0], |scene, sender| {
        let mut wheel = scene.add(Scene::ROOT, ColorWheel::new().unwrap());
        wheel.set_size([100.0, 100.0]).dock(Anchors::CENTER).set_rotation(FRAC_PI_2);
        wheel.on(move |&HuePicked(hue), _| sender.send((hue * 360.0).round()));
        Log(Vec::new())
    });
    ui.click([3.0, 3.0]);
    ui.click([10.0, 50.0]);
    assert_eq!(ui.app.0, [90.0]);
}
