//! What screen readers are told, checked with the tree that AccessKit's platform adapters use.

use std::{cell::Cell, rc::Rc};

use accesskit_consumer::{NodeRef, Tree, TreeChangeHandler};
use thumbtack::{
    accesskit::{self, Action, ActionData, ActionRequest, TreeId},
    prelude::*,
};

use crate::poses::in_every_pose;

struct Unheard;

impl TreeChangeHandler for Unheard {
    fn node_added(&mut self, _: &NodeRef) {}
    fn node_updated(&mut self, _: &NodeRef, _: &NodeRef) {}
    fn focus_moved(&mut self, _: Option<&NodeRef>, _: Option<&NodeRef>) {}
    fn node_removed(&mut self, _: &NodeRef) {}
}

fn fresh(scene: &mut Scene, scale_factor: f64) -> Tree {
    Tree::new(AccessTree::new().update(scene, scale_factor).unwrap(), true)
}

fn nodes_of(tree: &Tree) -> Vec<NodeRef<'_>> {
    let (mut nodes, mut waiting) = (Vec::new(), vec![tree.state().root()]);
    while let Some(node) = waiting.pop() {
        waiting.extend(node.children().rev());
        nodes.push(node);
    }
    nodes
}

fn dump(tree: &Tree) -> Vec<(accesskit::NodeId, Option<String>, bool, accesskit::Node)> {
    nodes_of(tree).iter().map(|node| (node.locate().0, node.label(), node.is_focused(), node.data().clone())).collect()
}

/// One node that paints a row of keys, each 20 wide.
#[derive(Default)]
struct Keypad {
    keys: u32,
    active: u32,
    hides_children: bool,
    described: Rc<Cell<usize>>,
    requests: Vec<(Action, Option<u32>)>,
}

impl Node for Keypad {
    fn accessibility(&self, cx: &mut AccessContext<'_>) {
        self.described.set(self.described.get() + 1);
        cx.set_role(Role::Toolbar);
        cx.set_active_part(self.active);
        for key in 0..self.keys {
            let part = cx.add_part(key, Role::Button, [f64::from(key) * 20.0, 0.0, 20.0, 20.0]);
            part.set_label(format!("Key {key}"));
            part.add_action(Action::Click);
            part.add_action(Action::Increment);
        }
        if self.hides_children {
            cx.hide_children();
        }
    }

    fn event(&mut self, event: &Event, _: &mut EventContext<'_>) {
        match event {
            Event::AccessAction(request) => self.requests.push((request.action, request.part)),
            Event::Clicked(click) => self.active = (click.position.x / 20.0) as u32,
            _ => {}
        }
    }

    fn hit(&self, point: DVec2, cx: &HitContext<'_>) -> bool {
        cx.bounds().contains(point)
    }

    fn focusable(&self) -> bool {
        true
    }
}

fn edit_at_random(scene: &mut Scene, nodes: &mut Vec<NodeId>, random: &mut fastrand::Rng) {
    nodes.retain(|&node| scene.contains(node));
    let (node, other) = (nodes[random.usize(..nodes.len())], nodes[random.usize(..nodes.len())]);
    let (number, on) = (random.u32(..4), random.u8(..3) == 0);
    match random.u8(..26) {
        0..3 => nodes.push(scene.add(node, Group).handle().id()),
        3..5 => nodes.push(scene.add(node, Label::new("ab".repeat(number as usize))).handle().id()),
        5 => nodes.push(scene.add(node, Panel::new()).handle().id()),
        6..8 => nodes.push(scene.add(node, Keypad { keys: number, ..Keypad::default() }).handle().id()),
        8 if on && node != Scene::ROOT => scene.remove(node),
        8 => _ = scene.set_focus(node),
        9 if on => scene.detach(node),
        9..12 => _ = scene.reparent(node, other),
        12 => _ = scene.node_mut(node).set_visible(!on),
        13 => _ = scene.node_mut(node).set_enabled(!on),
        14 => _ = scene.node_mut(node).set_z_order(number as i32 - 1),
        15 => _ = scene.node_mut(node).set_frame([random.f64(), 2.0, random.f64() * 50.0, 9.0]),
        16 if on => _ = scene.node_mut(node).set_y_axis(if number < 2 { YAxis::Up } else { YAxis::Down }),
        16 => _ = scene.node_mut(node).set_rotation(random.f64()),
        17 => _ = scene.node_mut(node).set_accessible_label(if on { "Named" } else { "" }),
        18 => _ = scene.node_mut(node).set_labelled_by(other),
        19 => _ = scene.node_mut(node).set_accessible_hidden(on),
        20 => _ = scene.node_mut(node).set_accessible_role(on.then_some(Role::Tab)),
        21 if on => _ = scene.node_mut(node).set_mask(other, MaskMode::Alpha),
        21 => _ = scene.node_mut(node).set_name(number.to_string()).set_clip((number < 2).then_some(Clip::BOUNDS)),
        22 if number == 0 => _ = scene.node_mut(node).on(|_: &Clicked, _| {}),
        22 => _ = scene.node_mut(node).set_focusable(on),
        23 => _ = scene.node_mut(node).set_accessible_with(move |node| node.set_row_index(number as usize)),
        _ => {
            if let Some(label) = scene.typed::<Label>(node) {
                scene.node_mut(label).set_text("c".repeat(number as usize));
            } else if let Some(keypad) = scene.typed::<Keypad>(node) {
                let keypad = &mut *scene.node_mut(keypad);
                (keypad.keys, keypad.active, keypad.hides_children) = (number, random.u32(..4), on);
            }
        }
    }
}

#[test]
fn incremental_updates_add_up_to_a_fresh_tree() {
    let mut largest = 0;
    for seed in 0..150 {
        let (mut random, mut scene) = (fastrand::Rng::with_seed(seed), Scene::new([300.0, 200.0]));
        let (mut nodes, mut source) = (vec![Scene::ROOT.id()], AccessTree::new());
        let mut tree = Tree::new(source.update(&mut scene, 1.0).unwrap(), true);
        for step in 0..60 {
            (0..random.u8(1..12)).for_each(|_| edit_at_random(&mut scene, &mut nodes, &mut random));
            let scale_factor = if step % 20 < 15 { 1.0 } else { 1.5 };
            if let Some(update) = source.update(&mut scene, scale_factor) {
                tree.update_and_process_changes(update, &mut Unheard);
            }
            assert_eq!(dump(&tree), dump(&fresh(&mut scene, scale_factor)), "seed {seed}, step {step}");
            assert_eq!(source.update(&mut scene, scale_factor), None);
            largest = largest.max(nodes_of(&tree).len());
        }
    }
    assert!(largest > 50, "the edits only made trees of up to {largest} nodes");
}

#[test]
fn decoration_and_hidden_nodes_are_left_out() {
    let mut ui = Harness::new([200.0, 100.0]);
    let card = ui.scene.add(Scene::ROOT, Panel::new()).handle();
    ui.scene.add(card, Panel::new());
    ui.scene.add(card, Label::new("Title")).set_accessible_role(Role::Heading);
    ui.scene.add(card, Label::new("Secret")).set_visible(false);
    ui.scene.add(card, Label::new("***")).set_accessible_hidden(true);
    let pixel = Image::from_rgba(1, 1, vec![0; 4]).unwrap();
    ui.scene.add(card, Picture::new(pixel.clone()));
    ui.scene.add(card, Picture::new(pixel)).set_accessible_label("Logo");
    let caption = ui.scene.add(card, Label::new("Colour")).handle();
    ui.scene.add(card, Panel::new()).set_accessible_role(Role::ColorWell).set_labelled_by(caption).set_enabled(false);
    let expected =
        "Window\n  Heading \"Title\"\n  Image \"Logo\"\n  Label \"Colour\"\n  ColorWell \"Colour\" [disabled]\n";
    assert_eq!(ui.outline(), expected);
    // The card is there too, to carry its transform.
    assert_eq!(nodes_of(&fresh(&mut ui.scene, 1.0)).len(), 6);
}

#[test]
fn bounds_are_in_physical_pixels_under_any_transform() {
    let mut scene = Scene::new([400.0, 400.0]);
    let mut outer = scene.add(Scene::ROOT, Group);
    outer.set_frame([200.0, 100.0, 50.0, 50.0]).set_rotation(std::f64::consts::FRAC_PI_2).set_scale(2.0);
    let outer = outer.set_y_axis(YAxis::Up).handle();
    scene.add(outer, Label::new("Here")).set_frame([10.0, 0.0, 30.0, 20.0]);
    let tree = fresh(&mut scene, 1.5);
    let found = nodes_of(&tree).last().unwrap().bounding_box().unwrap();
    // Upright it spans x 10..40 and y 30..50. Doubled and turned that is x -100..-60 and y 20..80 from the pin.
    let expected = [100.0, 120.0, 140.0, 180.0].map(|edge| edge * 1.5);
    assert_eq!([found.x0, found.y0, found.x1, found.y1].map(f64::round), expected);
}

#[test]
fn a_move_or_a_scroll_describes_no_descendant_and_no_reader_describes_nothing() {
    let (mut scene, described) = (Scene::new([200.0, 200.0]), Rc::new(Cell::new(0)));
    let view = scene.add(Scene::ROOT, ScrollView::vertical().scrollbars(false)).set_size([200.0, 200.0]).handle();
    let content = scene.node(view).content();
    let add = |row| {
        let keypad = Keypad { keys: 3, described: described.clone(), ..Keypad::default() };
        scene.add(content, keypad).set_frame([0.0, f64::from(row) * 20.0, 60.0, 20.0]).handle()
    };
    let keypads: Vec<_> = (0..500).map(add).collect();
    scene.hit_test([1.0, 1.0]);
    assert_eq!(described.get(), 0);

    let mut tree = AccessTree::new();
    assert_eq!(tree.update(&mut scene, 1.0).unwrap().nodes.len(), 3 + 500 * 4);
    described.set(0);
    let mut changed = |scene: &mut Scene| {
        scene.hit_test([1.0, 1.0]);
        tree.update(scene, 1.0).unwrap().nodes.into_iter().map(|(id, _)| id).collect::<Vec<_>>()
    };
    scene.node_mut(view).set_position([5.0, 5.0]);
    assert_eq!(changed(&mut scene), [view.access_id()]);
    scene.node_mut(view).scroll_to([0.0, 900.0], false);
    assert_eq!(changed(&mut scene), [view.access_id(), content.access_id()]);
    assert_eq!(described.get(), 0);
    scene.node_mut(keypads[7]).keys = 4;
    assert_eq!(changed(&mut scene), [keypads[7].access_id(), keypads[7].access_part_id(3)]);
}

#[test]
fn a_tree_starts_again_when_it_is_given_another_scene() {
    let mut scenes = ["One", "Two"].map(|text| {
        let mut scene = Scene::new([100.0, 100.0]);
        scene.add(Scene::ROOT, Label::new(text));
        scene
    });
    let mut source = AccessTree::new();
    let mut tree = Tree::new(source.update(&mut scenes[0], 1.0).unwrap(), true);
    for index in [1, 0, 1] {
        tree.update_and_process_changes(source.update(&mut scenes[index], 1.0).unwrap(), &mut Unheard);
        assert_eq!(dump(&tree), dump(&fresh(&mut scenes[index], 1.0)));
    }
}

#[test]
fn a_very_deep_tree_is_described_without_recursion() {
    let mut scene = Scene::new([100.0, 100.0]);
    let deepest = (0..50_000).fold(Scene::ROOT, |parent, _| scene.add(parent, Group).handle());
    let mut tree = AccessTree::new();
    assert_eq!(tree.update(&mut scene, 1.0).unwrap().nodes.len(), 1);
    scene.add(deepest, Label::new("Deep"));
    assert_eq!(tree.update(&mut scene, 1.0).unwrap().nodes.len(), 50_002);
}

#[test]
fn requests_reach_the_node_and_then_have_their_usual_effect() {
    in_every_pose(|ui, parent| {
        let keypad = ui.scene.add(parent, Keypad { keys: 4, ..Keypad::default() }).set_size([80.0, 20.0]).handle();
        ui.act(keypad, Action::Focus, None);
        ui.act("Key 2", Action::Click, None);
        ui.act("Key 3", Action::Increment, None);
        let expected = [(Action::Focus, None), (Action::Click, Some(2)), (Action::Increment, Some(3))];
        assert_eq!(ui.scene.node(keypad).requests, expected);
        assert!(ui.accessible("Key 2").focused && ui.scene.is_focus_visible());

        ui.scene.node_mut(keypad).on(|_: &AccessAction, cx| cx.set_handled());
        ui.act("Key 1", Action::Click, None);
        assert_eq!(ui.scene.node(keypad).active, 2);
        ui.click("Key 1");
        assert_eq!(ui.scene.node(keypad).active, 1);
    });
}

#[test]
fn late_unknown_and_non_finite_requests_are_dropped() {
    let mut scene = Scene::new([100.0, 100.0]);
    let keypad = scene.add(Scene::ROOT, Keypad { keys: 1, ..Keypad::default() }).handle();
    let mut tree = AccessTree::new();
    tree.update(&mut scene, 1.0);
    let request = |target_node, value| {
        let data = Some(ActionData::NumericValue(value));
        ActionRequest { action: Action::SetValue, target_tree: TreeId::ROOT, target_node, data }
    };
    tree.perform(&mut scene, request(accesskit::NodeId(u64::MAX), 1.0));
    tree.perform(&mut scene, request(keypad.access_part_id(9), 1.0));
    tree.perform(&mut scene, request(keypad.access_id(), f64::NAN));
    scene.node_mut(keypad).set_enabled(false);
    tree.perform(&mut scene, request(keypad.access_id(), 1.0));
    scene.node_mut(keypad).set_enabled(true);
    tree.perform(&mut scene, request(keypad.access_id(), 1.0));
    assert_eq!(scene.node(keypad).requests, [(Action::SetValue, None)]);
    scene.remove(keypad);
    tree.perform(&mut scene, request(keypad.access_id(), 1.0));
}

#[test]
fn a_reader_scrolls_a_view_under_either_y_axis() {
    for y_axis in [YAxis::Down, YAxis::Up] {
        in_every_pose(|ui, parent| {
            let view = ScrollView::vertical().content_size([200.0, 1000.0]);
            let view = ui.scene.add(parent, view).set_size([200.0, 100.0]).set_y_axis(y_axis).handle();
            let y = if y_axis == YAxis::Down { 980.0 } else { 0.0 };
            ui.scene.add(ui.scene.node(view).content(), Label::new("End")).set_frame([0.0, y, 50.0, 20.0]);
            let scrolled = |ui: &mut Harness| {
                ui.settle();
                ui.accessible(Role::ScrollView).scroll_y().map(f64::round)
            };
            assert!(!ui.accessible(view).supports_action(Action::ScrollUp));
            ui.act(view, Action::ScrollDown, None);
            assert_eq!(scrolled(ui), Some(90.0));
            ui.act(view, Action::SetScrollOffset, ActionData::SetScrollOffset(accesskit::Point::new(0.0, 400.0)));
            assert_eq!(scrolled(ui), Some(400.0));
            ui.act("End", Action::ScrollIntoView, None);
            assert_eq!(scrolled(ui), Some(900.0));
            ui.hover("End");
        });
    }
}

struct Numbers;

impl TableSource for Numbers {
    type Cell = Handle<Label>;

    fn row_count(&self) -> usize {
        1_000_000
    }

    fn create_cell(&mut self, scene: &mut Scene, parent: NodeId, _: usize) -> Handle<Label> {
        scene.add(parent, Label::new("")).handle()
    }

    fn fill_cell(&mut self, scene: &mut Scene, label: &mut Handle<Label>, row: TableRow) {
        scene.node_mut(*label).set_text(format!("Row {}", row.index));
    }
}

#[test]
fn a_table_is_read_in_row_order_however_its_cells_are_recycled() {
    in_every_pose(|ui, parent| {
        let table = ui.scene.add(parent, TableView::new(Numbers)).set_size([200.0, 112.0]).handle();
        assert_eq!(ui.accessible(Role::ListBox).size_of_set(), Some(1_000_000));
        ui.scene.node_mut(table).scroll_to_row(2, RowAlign::Start, false);
        let rows: Vec<_> = ui.find_all(Role::ListBoxOption).into_iter().map(|row| row.label).collect();
        assert_eq!(rows, ["Row 2", "Row 3", "Row 4", "Row 5"]);
        ui.act("Row 4", Action::Click, None);
        ui.focus(table);
        assert_eq!(ui.accessible("Row 4").to_string(), "ListBoxOption \"Row 4\" [selected] [focused]");
    });
}
