//! `ScrollView`, as an app and a user meet it.

use std::{cell::RefCell, rc::Rc, time::Duration};

use thumbtack::prelude::*;

pub const FRAME: Duration = Duration::from_micros(16_667);
const FINGER: PointerId = PointerId::Touch(0);

/// A scene and a y-down node to build in, whose space the input methods take their points in.
pub struct Stage {
    pub scene: Scene,
    pub top: NodeId,
}

impl Stage {
    /// A plain one, and one under a rotated, scaled, y-up parent.
    pub fn both() -> [Self; 2] {
        [false, true].map(|twisted| {
            let mut scene = Scene::new([800.0, 600.0]);
            let mut parent = scene.add(Scene::ROOT, Group);
            if twisted {
                parent.set_y_axis(YAxis::Up).set_position([300.0, 200.0]).set_rotation(1.9).set_scale(1.5);
            }
            let parent = parent.handle();
            let top = scene.add(parent, Group).set_y_axis(YAxis::Down).handle().id();
            Self { scene, top }
        })
    }

    /// Adds a 300 by 400 node.
    pub fn add<T: Node>(&mut self, node: T) -> Handle<T> {
        self.scene.add(self.top, node).set_size([300.0, 400.0]).handle()
    }

    fn in_window(&mut self, at: [f64; 2]) -> DVec2 {
        self.scene.node_mut(self.top).to_window().transform_point2(at.into())
    }

    pub fn down(&mut self, id: PointerId, at: [f64; 2]) {
        let at = self.in_window(at);
        self.scene.handle_input(Input::PointerDown(id, at, PointerButton::Primary));
    }

    pub fn move_to(&mut self, id: PointerId, at: [f64; 2]) {
        self.scene.advance_by(FRAME);
        let at = self.in_window(at);
        self.scene.handle_input(Input::PointerMoved(id, at));
    }

    pub fn up(&mut self, id: PointerId, at: [f64; 2]) {
        let at = self.in_window(at);
        self.scene.handle_input(Input::PointerUp(id, at, PointerButton::Primary));
    }

    pub fn click(&mut self, at: [f64; 2]) {
        self.down(PointerId::Mouse, at);
        self.up(PointerId::Mouse, at);
    }

    /// Ten equal moves, the first of which crosses the threshold, and then a release with no fling.
    pub fn drag(&mut self, id: PointerId, from: [f64; 2], by: [f64; 2]) {
        let at = |step: i32| (DVec2::from(from) + DVec2::from(by) * f64::from(step) / 10.0).to_array();
        self.down(id, from);
        (1..=10).for_each(|step| self.move_to(id, at(step)));
        self.scene.advance_by(10 * FRAME);
        self.up(id, at(10));
    }

    pub fn wheel(&mut self, at: [f64; 2], lines: [f64; 2]) {
        self.move_to(PointerId::Mouse, at);
        self.scene.handle_input(Input::Wheel(WheelDelta::Lines(lines.into())));
    }

    pub fn hold(&mut self, modifiers: Modifiers) {
        self.scene.handle_input(Input::Modifiers(modifiers));
    }

    pub fn key(&mut self, key: impl Into<Key>) {
        self.scene.handle_input(Input::KeyDown { key: key.into(), text: None, repeat: false });
    }

    /// Lets four seconds pass, by when the loop must be asleep.
    #[track_caller]
    pub fn rest(&mut self) {
        (0..240).for_each(|_| self.scene.advance_by(FRAME));
        assert_eq!((self.scene.next_wake(), self.scene.take_problems()), (None, vec![]));
    }

    /// Every event of one type that reaches a node from now on.
    pub fn record<E: Clone + 'static>(&mut self, node: impl Into<NodeId>) -> Rc<RefCell<Vec<E>>> {
        let seen = Rc::new(RefCell::new(Vec::new()));
        let log = seen.clone();
        self.scene.node_mut(node.into()).on(move |event: &E, _| log.borrow_mut().push(event.clone()));
        seen
    }

    fn viewport(&mut self, view: Handle<ScrollView>) -> Viewport {
        self.scene.node_mut(view).viewport()
    }

    #[track_caller]
    fn assert_shows(&mut self, view: Handle<ScrollView>, corner: [f64; 2]) {
        let found = self.viewport(view).visible_rect().min;
        assert!(found.abs_diff_eq(corner.into(), 1e-6), "the view is at {found}, not {corner:?}");
    }

    fn add_inside<T: Node>(&mut self, view: Handle<ScrollView>, node: T, frame: [f64; 4]) -> Handle<T> {
        self.scene.add(self.scene.node(view).content(), node).set_frame(frame).handle()
    }
}

fn tall() -> ScrollView {
    ScrollView::vertical().content_size([300.0, 2000.0])
}

fn map() -> ScrollView {
    ScrollView::new().content_size([2000.0, 2000.0]).zoom_range(0.5..=4.0)
}

#[test]
fn a_scroll_view_sizes_its_content_from_its_children_as_they_change() {
    for mut stage in Stage::both() {
        let view = stage.add(ScrollView::vertical());
        let content = stage.scene.node(view).content();
        let text = Label::new("word ".repeat(600));
        let text = stage.scene.add(content, text).dock(Anchors::STRETCH_TOP).handle();
        let size = stage.scene.node_mut(text).size();
        assert!(size.x == 300.0 && size.y > 400.0, "{size}");
        assert_eq!(stage.viewport(view).content.size(), size);

        let far = stage.add_inside(view, Panel::new(), [0.0, 9000.0, 900.0, 100.0]);
        stage.scene.node_mut(view).scroll_to([0.0, 1e9], false);
        stage.assert_shows(view, [0.0, 8700.0]);
        stage.scene.remove(far);
        stage.assert_shows(view, [0.0, size.y - 400.0]);
    }
}

#[test]
fn a_y_up_scroll_view_opens_at_the_top_and_its_wheel_and_keys_go_down() {
    for mut stage in Stage::both() {
        let view = stage.add(ScrollView::vertical());
        stage.scene.node_mut(view).set_y_axis(YAxis::Up);
        let content = stage.scene.node(view).content();
        stage.scene.add(content, Panel::new()).dock(Anchors::STRETCH_TOP).set_height(2000.0);
        stage.assert_shows(view, [0.0, 1600.0]);
        stage.wheel([100.0, 100.0], [0.0, -1.0]);
        stage.assert_shows(view, [0.0, 1552.0]);
        stage.scene.node_mut(view).set_height(300.0);
        stage.assert_shows(view, [0.0, 1652.0]);
        stage.scene.set_focus(view);
        stage.key(Key::End);
        stage.assert_shows(view, [0.0, 0.0]);
    }
}

#[test]
fn a_fling_scrolls_the_same_at_any_frame_rate() {
    // One that dies on its own, and one that bounces.
    for (start, seconds) in [(200.0, 0.5), (1400.0, 0.3)] {
        let places = [30, 60, 120].map(|hz| {
            let [_, mut stage] = Stage::both();
            let view = stage.add(tall());
            stage.scene.node_mut(view).scroll_to([0.0, start], false);
            stage.down(FINGER, [100.0, 300.0]);
            (1..=5).for_each(|step| stage.move_to(FINGER, [100.0, 300.0 - 20.0 * f64::from(step)]));
            stage.up(FINGER, [100.0, 200.0]);
            let frames = (seconds * f64::from(hz)).round() as u32;
            (0..frames).for_each(|_| stage.scene.advance_by(Duration::from_secs(1) / hz));
            stage.viewport(view).visible_rect().min.y
        });
        assert!(places.iter().all(|place| (place - places[0]).abs() < 1e-3), "{places:?}");
        if start == 200.0 {
            assert!((places[0] - 280.0 - 1200.0 * (1.0 - (-3.078 * seconds).exp()) / 3.078).abs() < 0.1, "{places:?}");
        } else {
            assert!(1600.0 < places[0] && places[0] < 1680.0, "{places:?}");
        }
    }
}

#[test]
fn a_scroll_cancels_a_press_and_what_is_scrolled_out_takes_no_click() {
    for mut stage in Stage::both() {
        let view = stage.add(tall());
        let button = stage.add_inside(view, Panel::new(), [0.0, 100.0, 200.0, 400.0]);
        let (clicks, cancels) = (stage.record::<Clicked>(button), stage.record::<PointerCancelled>(button));
        stage.click([50.0, 450.0]);
        stage.drag(FINGER, [50.0, 300.0], [0.0, -100.0]);
        stage.assert_shows(view, [0.0, 90.0]);
        assert_eq!((clicks.borrow().len(), cancels.borrow().len()), (0, 1));
        stage.click([50.0, 50.0]);
        assert_eq!(clicks.borrow().len(), 1);
    }
}

#[test]
fn a_tap_that_stops_a_scroll_is_not_a_click() {
    for mut stage in Stage::both() {
        let view = stage.add(tall());
        let button = stage.add_inside(view, Panel::new(), [0.0, 0.0, 200.0, 2000.0]);
        let clicks = stage.record::<Clicked>(button);
        stage.down(FINGER, [100.0, 300.0]);
        (1..=5).for_each(|step| stage.move_to(FINGER, [100.0, 300.0 - 20.0 * f64::from(step)]));
        stage.up(FINGER, [100.0, 200.0]);
        stage.scene.advance_by(FRAME * 5);
        let caught = stage.viewport(view);
        stage.click([100.0, 100.0]);
        stage.rest();
        assert_eq!((stage.viewport(view), clicks.borrow().len()), (caught, 0));
    }
}

#[test]
fn a_child_that_drags_keeps_its_gesture_beyond_the_scroll_view() {
    for (mut stage, pointer) in Stage::both().into_iter().zip([PointerId::Mouse, FINGER]) {
        let view = stage.add(map());
        let knob = stage.add_inside(view, Panel::new(), [100.0, 100.0, 40.0, 40.0]);
        let drags = stage.record::<Dragged>(knob);
        stage.down(pointer, [120.0, 120.0]);
        (1..=200).for_each(|step| stage.move_to(pointer, [120.0 - f64::from(step), 120.0]));
        stage.assert_shows(view, [0.0, 0.0]);
        assert!(drags.borrow().last().unwrap().offset.abs_diff_eq([-200.0, 0.0].into(), 1e-9));
    }
}

#[test]
fn the_deepest_scroll_view_that_can_move_takes_a_gesture_and_keeps_it() {
    for mut stage in Stage::both() {
        let outer = stage.add(ScrollView::vertical());
        let add_row = |row: u32| {
            let frame = [0.0, 100.0 * f64::from(row), 300.0, 100.0];
            stage.add_inside(outer, ScrollView::horizontal().content_size([1000.0, 100.0]), frame)
        };
        let rows: Vec<_> = (0..50).map(add_row).collect();
        stage.drag(FINGER, [150.0, 350.0], [-90.0, -200.0]);
        stage.assert_shows(outer, [0.0, 180.0]);
        stage.assert_shows(rows[3], [0.0, 0.0]);

        stage.down(FINGER, [150.0, 50.0]);
        [[130.0, 50.0], [100.0, 50.0], [100.0, 300.0]].into_iter().for_each(|at| stage.move_to(FINGER, at));
        stage.scene.handle_input(Input::PointerCancelled(FINGER));
        stage.assert_shows(outer, [0.0, 180.0]);
        stage.assert_shows(rows[2], [30.0, 0.0]);

        stage.wheel([150.0, 50.0], [0.0, -1.0]);
        stage.assert_shows(outer, [0.0, 228.0]);
        stage.rest();
        stage.hold(Modifiers::SHIFT);
        stage.wheel([150.0, 50.0], [0.0, -1.0]);
        stage.assert_shows(rows[2], [78.0, 0.0]);
    }
}

#[test]
fn an_inner_scroll_view_at_its_edge_hands_over_and_bounces_only_if_nothing_else_can_move() {
    for mut stage in Stage::both() {
        let outer = stage.add(tall());
        let inner = stage.add_inside(outer, tall(), [0.0, 200.0, 250.0, 200.0]);
        stage.scene.node_mut(outer).scroll_to([0.0, 90.0], false);
        stage.drag(FINGER, [100.0, 150.0], [0.0, 100.0]);
        stage.rest();
        stage.assert_shows(outer, [0.0, 0.0]);
        stage.drag(FINGER, [100.0, 250.0], [0.0, 100.0]);
        stage.assert_shows(outer, [0.0, 0.0]);
        stage.assert_shows(inner, [0.0, -10.0 - 80.0 * 0.35]);
        stage.rest();
        stage.assert_shows(inner, [0.0, 0.0]);

        stage.wheel([100.0, 300.0], [0.0, -100.0]);
        stage.wheel([100.0, 300.0], [0.0, -1.0]);
        stage.assert_shows(inner, [0.0, 1800.0]);
        stage.assert_shows(outer, [0.0, 48.0]);
    }
}

#[test]
fn a_scroll_view_zooms_about_the_pointer_within_its_limits() {
    for mut stage in Stage::both() {
        let view = stage.add(map());
        stage.scene.node_mut(view).scroll_to([800.0, 800.0], false);
        let zooms = stage.record::<Zoomed>(view);
        let under = |stage: &mut Stage| stage.viewport(view).to_content([100.0, 50.0].into());
        stage.hold(Modifiers::CONTROL);
        stage.wheel([100.0, 50.0], [0.0, 1.0]);
        stage.scene.handle_input(Input::Pinch(2.0));
        stage.scene.handle_input(Input::Pinch(1e300));
        assert!(under(&mut stage).abs_diff_eq([900.0, 850.0].into(), 1e-9));
        stage.scene.handle_input(Input::Pinch(1e-300));
        assert!(under(&mut stage).abs_diff_eq([900.0, 850.0].into(), 1e-9));
        assert_eq!(zooms.borrow().iter().map(|zoomed| zoomed.0.zoom).collect::<Vec<_>>(), [1.2, 2.4, 4.0, 0.5]);
    }
}

#[test]
fn a_scroll_view_ignores_a_third_finger_and_survives_two_on_one_spot() {
    for mut stage in Stage::both() {
        let view = stage.add(map());
        stage.scene.node_mut(view).scroll_to([800.0, 800.0], false);
        let [a, b, c] = [0, 1, 2].map(PointerId::Touch);
        [a, b, c].into_iter().for_each(|id| stage.down(id, [100.0, 100.0]));
        stage.move_to(b, [150.0, 100.0]);
        stage.move_to(c, [10.0, 300.0]);
        stage.move_to(b, [200.0, 100.0]);
        assert!((stage.viewport(view).zoom - 2.0).abs() < 1e-9);
        stage.assert_shows(view, [825.0, 850.0]);
        // The finger that stays down drags on.
        stage.up(b, [200.0, 100.0]);
        stage.move_to(a, [100.0, 80.0]);
        stage.assert_shows(view, [825.0, 860.0]);
    }
}

#[test]
fn hiding_a_scroll_view_in_mid_drag_lets_it_settle() {
    for mut stage in Stage::both() {
        let view = stage.add(tall());
        stage.down(FINGER, [100.0, 100.0]);
        [120.0, 200.0].into_iter().for_each(|y| stage.move_to(FINGER, [100.0, y]));
        stage.assert_shows(view, [0.0, -80.0]);
        stage.scene.node_mut(view).set_visible(false);
        stage.rest();
        stage.scene.node_mut(view).set_visible(true);
        stage.assert_shows(view, [0.0, 0.0]);
        stage.drag(FINGER, [100.0, 300.0], [0.0, -100.0]);
        stage.assert_shows(view, [0.0, 90.0]);
    }
}

#[test]
fn keys_and_the_scrollbar_scroll() {
    for mut stage in Stage::both() {
        let view = stage.add(tall());
        stage.click([100.0, 100.0]);
        for (key, y) in [(Key::ArrowDown, 48.0), (Key::PageDown, 408.0), (Key::End, 1600.0), (Key::Home, 0.0)] {
            stage.key(key);
            stage.assert_shows(view, [0.0, y]);
        }
        // The track is 394 long, and the thumb a fifth of that.
        stage.drag(PointerId::Mouse, [294.0, 20.0], [-500.0, 394.0 * 0.2]);
        stage.assert_shows(view, [0.0, 400.0]);
        stage.click([294.0, 200.0]);
        stage.assert_shows(view, [0.0, 800.0]);
    }
}

#[test]
fn an_animated_scroll_glides_to_its_place_unless_the_user_takes_over() {
    for mut stage in Stage::both() {
        let view = stage.add(tall());
        stage.scene.advance_by(FRAME);
        let scrolls = stage.record::<Scrolled>(view);
        stage.scene.node_mut(view).scroll_into_view([0.0, 1000.0, 10.0, 50.0], true);
        stage.rest();
        let places: Vec<_> = scrolls.borrow().iter().map(|scrolled| scrolled.0.visible_rect().min.y).collect();
        assert!(places.len() == 15 && places.is_sorted() && places[14] == 650.0, "{places:?}");

        stage.scene.node_mut(view).scroll_to([0.0, 0.0], true);
        stage.wheel([100.0, 100.0], [0.0, -1.0]);
        let taken = stage.viewport(view);
        stage.rest();
        assert!(stage.viewport(view) == taken && taken.offset.y < -400.0);
    }
}

#[test]
fn focus_scrolls_a_node_into_view_through_nested_views() {
    for mut stage in Stage::both() {
        let outer = stage.add(tall());
        let inner = stage.add_inside(outer, map(), [0.0, 1000.0, 200.0, 200.0]);
        let field = stage.add_inside(inner, Panel::new(), [500.0, 500.0, 50.0, 20.0]);
        stage.scene.node_mut(inner).zoom_to(2.0, false);
        stage.scene.node_mut(field).set_focusable(true);
        stage.scene.set_focus(field);
        stage.assert_shows(inner, [450.0, 420.0]);
        stage.assert_shows(outer, [0.0, 800.0]);
    }
}

#[test]
fn a_fitted_scroll_view_stays_fitted_until_it_is_moved_and_is_exact_far_from_the_origin() {
    for mut stage in Stage::both() {
        let world = ScrollView::new().content_rect([-2e7, -2e7, 4e7, 4e7]).zoom_range(0.0..=100.0);
        let view = stage.add(world.fitted().align([0.5, 0.5]));
        stage.assert_shows(view, [-2e7, -2e7 * 4.0 / 3.0]);
        stage.scene.node_mut(view).set_width(800.0);
        stage.assert_shows(view, [-4e7, -2e7]);
        stage.scene.node_mut(view).zoom_to(64.0, false);
        stage.scene.node_mut(view).center_on([1.9e7, -1.9e7], false);
        let before = stage.viewport(view).offset;
        stage.scene.node_mut(view).scroll_by([1.0 / 64.0, 0.0], false);
        assert_eq!(stage.viewport(view).offset - before, DVec2::NEG_X);
        assert_eq!(stage.viewport(view).visible_rect().center().y, -1.9e7);
    }
}

#[test]
fn a_scroll_to_nowhere_is_reported_and_changes_nothing() {
    let [mut stage, _] = Stage::both();
    let view = stage.add(map());
    stage.scene.node_mut(view).scroll_to([f64::NAN, 0.0], true);
    stage.scene.node_mut(view).zoom_to(f64::NAN, false);
    stage.assert_shows(view, [0.0, 0.0]);
    assert!(stage.scene.take_problems()[0].message.contains("NaN"));
    stage.rest();
}
