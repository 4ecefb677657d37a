//! Every basic control, in both themes.

use thumbtack::prelude::*;

use super::Page;
use crate::kit::*;

pub const PAGE: Page = Page {
    name: "controls",
    title: "Controls",
    summary: "The same controls under two subtrees with themes of their own. Press Tab to work them by keyboard.",
    build,
};

fn build(scene: &mut Scene, page: NodeId) {
    in_both_themes(scene, page, |scene, column| {
        buttons(scene, column);
        choices(scene, column);
        amounts(scene, column);
        tokens(scene, column);
    });
}

fn buttons(scene: &mut Scene, column: NodeId) {
    let plus = Path::builder().polyline([[12.0, 6.0], [12.0, 18.0]]).polyline([[6.0, 12.0], [18.0, 12.0]]).build();
    let lens = Path::builder().circle([10.5, 10.5], 6.0).polyline([[15.0, 15.0], [19.5, 19.5]]).build();
    let section = section(scene, column, "Buttons");
    for is_enabled in [true, false] {
        let row = row(scene, section);
        scene.node_mut(row).set_enabled(is_enabled);
        scene.add(row, Button::new("Save").primary());
        scene.add(row, Button::new("Cancel"));
        scene.add(row, Button::new("Add").icon(plus.clone()));
        scene.add(row, Button::new("Delete").destructive());
        scene.add(row, Button::new("").icon(lens.clone()).look(ButtonLook::Quiet)).set_accessible_label("Search");
    }
}

fn choices(scene: &mut Scene, column: NodeId) {
    let section = section(scene, column, "Choices");
    let grid =
        scene.add(section, Group).set_layout(Flex::row().justify(Justify::SpaceBetween).gap(8.0).wrap()).handle();
    let boxes = scene.add(grid, Group).set_layout(Flex::column().gap(4.0)).handle();
    scene.add(boxes, Checkbox::new("Snap to grid").checked(true));
    scene.add(boxes, Checkbox::new("Show rulers"));
    scene.add(boxes, Checkbox::new("Locked").checked(true)).set_enabled(false);

    let mut sizes = scene.add(grid, RadioGroup::new(["Small", "Medium", "Huge"]).with_chosen(1));
    if let Some(huge) = sizes.set_accessible_label("Size").option(2) {
        scene.node_mut(huge).set_enabled(false);
    }

    let switches = scene.add(grid, Group).set_layout(Flex::column().gap(4.0)).handle();
    scene.add(switches, Switch::new("Wi-Fi").on(true));
    scene.add(switches, Switch::new("Bluetooth"));
    scene.add(switches, Switch::new("Managed").on(true)).set_enabled(false);
}

fn amounts(scene: &mut Scene, column: NodeId) {
    let section = section(scene, column, "One amount, four ways");
    let [upper, lower] = [(); 2].map(|()| row(scene, section));
    let slider = scene.add(upper, Slider::new(0.0..=100.0).step(1.0)).set_grow(1.0).handle();
    let number = scene.add(upper, NumberField::new(0.0..=100.0)).set_margin(Insets::new(8.0, 0.0, 0.0, 0.0)).handle();
    let bar = scene.add(lower, Progress::bar(0.0)).set_grow(1.0).handle();
    let ring = scene.add(lower, Progress::ring(0.0)).set_margin(Insets::new(8.0, 0.0, 0.0, 0.0)).handle();
    for node in [slider.id(), number.id(), bar.id(), ring.id()] {
        scene.node_mut(node).set_accessible_label("Amount");
    }
    let show = move |scene: &mut Scene, amount: f64| {
        scene.node_mut(slider).set_value(amount);
        scene.node_mut(number).set_value(amount);
        scene.node_mut(bar).set_fraction(amount / 100.0);
        scene.node_mut(ring).set_fraction(amount / 100.0);
    };
    show(scene, 64.0);
    scene.node_mut(section).on(move |&ValueChanged(amount), cx| show(cx.scene(), amount));
    scene.add(section, Slider::new(0.0..=1.0).with_value(0.3)).set_enabled(false).set_accessible_label("Disabled");
}

fn tokens(scene: &mut Scene, column: NodeId) {
    let section = section(scene, column, "Tokens");
    let grid = scene.add(section, Group).set_layout(Grid::fill(60.0).gap(8.0)).handle();
    for token in [Token::Text, Token::Accent, Token::Danger, Token::Selection, Token::Border, Token::Track] {
        let pair = scene.add(grid, Group).set_layout(Flex::column().gap(6.0)).handle();
        scene.add(pair, Panel::new().fill(token).radius(6.0)).set_height(36.0);
        scene.add(pair, caption(&format!("{token:?}")));
    }
}
