//! A whole form under a rotated, zoomed parent.

use thumbtack::prelude::*;

use super::Page;
use crate::kit::*;

pub const PAGE: Page = Page {
    name: "form",
    title: "A form, transformed",
    summary: "Nothing in this form knows that it is turned and zoomed. Carets, selections and the input method's box follow.",
    build,
};

const PLANS: [&str; 3] = ["Solo", "Team", "Studio"];
const DEGREES: f64 = -7.0;
const ZOOM: f64 = 1.1;

fn build(scene: &mut Scene, page: NodeId) {
    let stage = card(scene, page, cell(0, [1, 1]), "Sign up", "Tab moves through it, and Enter sends it.");
    let pivot = centered(scene, stage, [720.0, 520.0]);
    let sheet = Panel::new().fill(Token::Raised).radius(14.0).border(1.0, LINE);
    let mut sheet = scene.add(pivot, sheet.shadow(Shadow::new(Color::BLACK.fade(0.16), [0.0, 10.0], 30.0)));
    sheet.dock(Anchors::CENTER).set_width(480.0).set_rotation(DEGREES.to_radians()).set_scale(ZOOM);
    let sheet = sheet.set_layout(Flex::column().padding(24.0).gap(14.0)).handle().id();
    fill_form(scene, sheet);

    let knobs = Flex::row().gap(10.0).align(Align::Center);
    let knobs =
        scene.add(page, Group).dock(Anchors::BOTTOM_RIGHT).set_position([-28.0, -32.0]).set_layout(knobs).handle();
    let add_knob = |scene: &mut Scene, name: &str, slider: Slider, apply: fn(&mut NodeMut, f64)| {
        scene.add(knobs, caption(name));
        let mut slider = scene.add(knobs, slider);
        slider.set_width(130.0).set_accessible_label(name);
        slider.on(move |&ValueChanged(value), cx| apply(&mut cx.scene().node_mut(sheet), value));
    };
    let turn = Slider::new(-180.0..=180.0).step(1.0).with_value(DEGREES);
    add_knob(scene, "Turn", turn, |sheet, degrees| _ = sheet.set_rotation(degrees.to_radians()));
    add_knob(scene, "Zoom", Slider::new(0.4..=3.0).with_value(ZOOM), |sheet, zoom| _ = sheet.set_scale(zoom));
}

fn fill_form(scene: &mut Scene, sheet: NodeId) {
    scene.add(sheet, heading("Create your account").size(19.0));
    let grid = scene.add(sheet, Group).set_layout(Grid::columns([Track::Share(1.0); 2]).gap(14.0)).handle().id();
    let name = labelled(scene, grid, "Name", TextField::new().with_text("Ada Lovelace")).handle();
    let password =
        labelled(scene, grid, "Password", TextField::password().placeholder("8 or more characters")).handle();
    let plan = labelled(scene, grid, "Plan", RadioGroup::new(PLANS).with_chosen(1)).handle();
    labelled(scene, grid, "About you", TextArea::new().placeholder("What will you build?"));
    let seats = labelled(scene, grid, "Seats", NumberField::new(1.0..=50.0).with_value(5.0)).handle();
    labelled(scene, grid, "Storage", Slider::new(1.0..=10.0).step(1.0).with_value(4.0)).set_height(32.0);

    let options = scene.add(sheet, Group).set_layout(Grid::columns([Track::Share(1.0); 2]).gap(14.0)).handle();
    let terms = scene.add(options, Checkbox::new("I accept the terms").checked(true)).handle();
    scene.add(options, Switch::new("Send me news"));

    let footer = row(scene, sheet);
    let status = scene.add(footer, caption("").max_lines(1)).set_basis(0.0).set_grow(1.0).handle();
    scene.add(footer, Button::new("Clear")).on(move |_: &Clicked, cx| {
        for field in [name, password] {
            cx.scene().node_mut(field).set_text("");
        }
        cx.scene().set_focus(name);
    });
    let send = scene.add(footer, Button::new("Create account").primary()).handle();
    scene.node_mut(terms).on(move |&Toggled(accepted), cx| _ = cx.scene().node_mut(send).set_enabled(accepted));
    scene.node_mut(sheet).on_shortcut(Key::Enter, move |cx| cx.scene().click(send));
    scene.node_mut(send).on(move |_: &Clicked, cx| {
        let scene = cx.scene();
        let is_weak = scene.node(password).text().chars().count() < 8;
        let (plan, seats) = (PLANS[scene.node(plan).chosen().unwrap_or(0)], scene.node(seats).value());
        let (text, color) = match is_weak {
            true => ("That password is too short.".into(), Token::Danger),
            false => (format!("{plan} plan for {seats} is ready."), Token::Accent),
        };
        scene.node_mut(password).set_invalid(is_weak);
        scene.node_mut(status).set_text(text);
        scene.node_mut(status).set_color(color);
    });
}
