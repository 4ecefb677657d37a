//! Every placement setter gives back what it was given, and agrees with the engines whose names it has.

use std::f64::consts::{FRAC_PI_4, PI};

use fastrand::Rng;
use thumbtack::prelude::*;

const BOTH_AXES: [YAxis; 2] = [YAxis::Down, YAxis::Up];

/// A pair of numbers from `least` to `greatest`.
pub fn pair(rng: &mut Rng, least: f64, greatest: f64) -> DVec2 {
    least + DVec2::new(rng.f64(), rng.f64()) * (greatest - least)
}

#[track_caller]
pub fn assert_near(actual: DVec2, expected: impl Into<DVec2>) {
    let expected = expected.into();
    assert!(actual.abs_diff_eq(expected, 1e-6), "got {actual}, expected {expected}");
}

#[track_caller]
pub fn assert_same_corners(actual: [DVec2; 4], expected: [DVec2; 4]) {
    for (actual, expected) in actual.into_iter().zip(expected) {
        assert_near(actual, expected);
    }
}

/// Sets the fields that Unity stores.
fn scramble_rect<T: ?Sized>(node: &mut NodeMut<'_, T>, rng: &mut Rng) {
    let min = pair(rng, 0.0, 0.5);
    let anchors = [Anchors::new([0.0; 2], [0.0; 2]), Anchors::new(min, min), Anchors::new(min, pair(rng, 0.5, 1.0))];
    node.set_anchors(anchors[rng.usize(..3)])
        .set_pivot(pair(rng, -0.5, 1.5))
        .set_position(pair(rng, -100.0, 100.0))
        .set_size_delta(pair(rng, 5.0, 120.0));
}

/// Sets every field of the placement, and the y axis. The node keeps a positive size and an inverse.
pub fn scramble<T: ?Sized>(node: &mut NodeMut<'_, T>, rng: &mut Rng) {
    scramble_rect(node, rng);
    let mirror = DVec2::new([1.0, -1.0][rng.usize(..2)], [1.0, 1.0, -1.0][rng.usize(..3)]);
    let extra = DAffine2::from_scale_angle_translation(pair(rng, 0.7, 1.4), rng.f64(), pair(rng, -20.0, 20.0));
    node.set_ignore_anchor_point_for_position(rng.bool())
        .set_y_axis([None, Some(YAxis::Down), Some(YAxis::Up)][rng.usize(..3)])
        .set_rotation(if rng.bool() { rng.f64() * 2.0 * PI } else { 0.0 })
        .set_scale_xy(if rng.bool() { pair(rng, 0.5, 1.8) * mirror } else { DVec2::ONE })
        .set_skew(if rng.u8(..3) == 0 { pair(rng, -0.5, 0.5) } else { DVec2::ZERO })
        .set_transform(if rng.u8(..3) == 0 { extra } else { DAffine2::IDENTITY })
        .set_bounds_origin(if rng.u8(..3) == 0 { pair(rng, -30.0, 30.0) } else { DVec2::ZERO });
}

/// Runs `check` on many scrambled nodes, each under a scrambled parent.
fn for_any_node(check: impl Fn(&mut NodeMut<'_, Group>, &mut Rng)) {
    for seed in 0..500 {
        let (rng, mut scene) = (&mut Rng::with_seed(seed), Scene::new([800.0, 600.0]));
        let parent = scene.add(Scene::ROOT, Group).handle();
        let node = scene.add(parent, Group).handle();
        scramble(&mut scene.node_mut(parent), rng);
        scramble(&mut scene.node_mut(node), rng);
        println!("seed {seed}");
        check(&mut scene.node_mut(node), rng);
    }
}

fn pin(node: &mut NodeMut<'_, Group>) -> DVec2 {
    let pivot = node.bounds().min - node.rect().min;
    node.to_parent().transform_point2(pivot)
}

#[test]
fn size_and_bounds_round_trip() {
    for_any_node(|node, rng| {
        let (size, other) = (pair(rng, -50.0, 300.0), pair(rng, 0.0, 300.0));
        let position = node.placement().position();
        assert_near(node.set_size(size).size(), size);
        assert_near(node.set_width(other.x).size(), [other.x, size.y]);
        assert_near(node.set_height(other.y).size(), other);
        let bounds = Rect::from_origin_size(size, pair(rng, 0.0, 300.0));
        assert_same_corners(node.set_bounds(bounds).bounds().corners(), bounds.corners());
        assert_eq!(node.placement().position(), position);
    });
}

#[test]
fn any_frame_that_a_node_can_have_round_trips() {
    for_any_node(|node, rng| {
        let (size, position) = (node.size(), node.placement().position());
        let frame = node.frame();
        node.set_size(pair(rng, 0.0, 300.0)).set_position(pair(rng, -300.0, 300.0));
        assert_same_corners(node.set_frame(frame).frame().corners(), frame.corners());
        assert_near(node.size(), size);
        assert_near(node.placement().position(), position);
    });
}

#[test]
fn a_frame_that_a_turned_node_cannot_have_keeps_its_centre() {
    let mut scene = Scene::new([800.0, 600.0]);
    for angle in [0.5, FRAC_PI_4] {
        let mut node = scene.add(Scene::ROOT, Group);
        node.set_size([30.0, 10.0]).set_rotation(angle).set_frame([0.0, 0.0, 200.0, 10.0]);
        assert_near(node.frame().center(), [100.0, 5.0]);
        assert!(node.size().min_element() >= 0.0);
    }
}

#[test]
fn each_offset_round_trips_and_leaves_the_other() {
    for_any_node(|node, rng| {
        let (min, max, old_max) = (pair(rng, -80.0, 80.0), pair(rng, -80.0, 80.0), node.offset_max());
        assert_near(node.set_offset_min(min).offset_min(), min);
        assert_near(node.offset_max(), old_max);
        assert_near(node.set_offset_max(max).offset_max(), max);
        assert_near(node.offset_min(), min);
    });
}

#[test]
fn local_position_round_trips() {
    for_any_node(|node, rng| {
        let (local, size) = (pair(rng, -200.0, 200.0), node.size());
        assert_near(node.set_local_position(local).local_position(), local);
        assert_eq!(node.size(), size);
    });
}

#[test]
fn changing_pivot_or_anchors_can_keep_the_corners() {
    for_any_node(|node, rng| {
        let (corners, rotation) = (node.world_corners(), node.placement().rotation());
        let (pivot, min, max) = (pair(rng, -1.0, 2.0), pair(rng, 0.0, 0.5), pair(rng, 0.5, 1.0));
        assert_same_corners(node.set_pivot_keeping_rect(pivot).world_corners(), corners);
        assert_same_corners(node.set_anchors_keeping_rect(Anchors::new(min, max)).world_corners(), corners);
        let placement = node.placement();
        assert_eq!((placement.anchor_point(), placement.anchor_min(), placement.anchor_max()), (pivot, min, max));
        assert_eq!(placement.rotation(), rotation);
    });
}

#[test]
fn a_node_turns_and_scales_about_its_pin_whatever_the_ignore_flag() {
    for_any_node(|node, rng| {
        let before = pin(node);
        node.set_rotation(rng.f64() * 6.0).set_scale_xy(pair(rng, -2.0, 2.0)).set_skew(pair(rng, -1.0, 1.0));
        assert_near(pin(node), before);
    });
}

#[test]
fn a_normalized_position_follows_the_parent_and_keeps_the_size() {
    let mut scene = Scene::new([800.0, 600.0]);
    let mut node = scene.add(Scene::ROOT, Group);
    node.dock(Anchors::STRETCH_TOP).set_height(20.0).set_anchor_point([0.0, 0.0]);
    let node = node.set_normalized_position([0.25, 0.5]).handle();
    assert_eq!(scene.node_mut(node).frame().to_array(), [200.0, 300.0, 800.0, 20.0]);
    scene.set_size([400.0, 100.0]);
    assert_eq!(scene.node_mut(node).frame().to_array(), [100.0, 50.0, 800.0, 20.0]);
}

#[test]
fn a_layer_fills_its_parent_and_scales_about_its_middle() {
    let mut scene = Scene::new([800.0, 600.0]);
    let mut layer = scene.add(Scene::ROOT, Group);
    assert_eq!(layer.make_layer().frame().to_array(), [0.0, 0.0, 800.0, 600.0]);
    assert_eq!(layer.set_position([10.0, 20.0]).set_scale(0.5).frame().to_array(), [210.0, 170.0, 400.0, 300.0]);
}

/// Unity's stored fields and its formulas over them.
#[derive(Clone, Copy)]
struct RectTransform {
    anchor_min: DVec2,
    anchor_max: DVec2,
    pivot: DVec2,
    position: DVec2,
    delta: DVec2,
}

impl RectTransform {
    fn offset_min(self) -> DVec2 {
        self.position - self.delta * self.pivot
    }

    fn offset_max(self) -> DVec2 {
        self.position + self.delta * (1.0 - self.pivot)
    }

    fn anchor_reference(self, parent_size: DVec2, parent_pivot: DVec2) -> DVec2 {
        parent_size * (self.anchor_min + (self.anchor_max - self.anchor_min) * self.pivot - parent_pivot)
    }
}

#[test]
fn setters_store_what_unity_stores() {
    for seed in 0..100 {
        let (rng, mut scene) = (&mut Rng::with_seed(seed), Scene::new([800.0, 600.0]));
        let (parent_size, parent_pivot) = (pair(rng, 50.0, 500.0), pair(rng, 0.0, 1.0));
        let mut parent = scene.add(Scene::ROOT, Group);
        let parent = parent.set_y_axis(YAxis::Up).set_size(parent_size).handle();
        // The parent's own anchor point is read along the window's axis.
        scene.node_mut(parent).set_pivot(parent_pivot.with_y(1.0 - parent_pivot.y));
        let mut node = scene.add(parent, Group);
        scramble_rect(&mut node, rng);
        let stored = node.placement();
        let mut unity = RectTransform {
            anchor_min: stored.anchor_min(),
            anchor_max: stored.anchor_max(),
            pivot: stored.anchor_point(),
            position: stored.position(),
            delta: stored.size_delta(),
        };
        for _ in 0..30 {
            let (value, fractions) = (pair(rng, -100.0, 100.0), pair(rng, 0.0, 1.0));
            match rng.u8(..8) {
                0 => {
                    node.set_offset_min(value);
                    let change = value - unity.offset_min();
                    unity.delta -= change;
                    unity.position += change * (1.0 - unity.pivot);
                }
                1 => {
                    node.set_offset_max(value);
                    let change = value - unity.offset_max();
                    unity.delta += change;
                    unity.position += change * unity.pivot;
                }
                2 => {
                    node.set_local_position(value);
                    unity.position = value - unity.anchor_reference(parent_size, parent_pivot);
                }
                3 => {
                    node.set_size(value);
                    unity.delta = value - parent_size * (unity.anchor_max - unity.anchor_min);
                }
                4 => {
                    node.set_pivot_keeping_rect(fractions);
                    unity.position += (fractions - unity.pivot) * unity.delta;
                    unity.pivot = fractions;
                }
                5 => {
                    let (min, max) = (fractions, pair(rng, 0.0, 1.0));
                    node.set_anchors_keeping_rect(Anchors::new(min, max));
                    let (low, high) = (parent_size * (min - unity.anchor_min), parent_size * (max - unity.anchor_max));
                    unity.position -= low * (1.0 - unity.pivot) + high * unity.pivot;
                    unity.delta += low - high;
                    (unity.anchor_min, unity.anchor_max) = (min, max);
                }
                6 => {
                    let sides =
                        [(Edge::Left, 0, 0.0), (Edge::Right, 0, 1.0), (Edge::Bottom, 1, 0.0), (Edge::Top, 1, 1.0)];
                    let ((edge, axis, end), inset, size) = (sides[rng.usize(..4)], value.x, value.y);
                    node.set_inset_from_edge(edge, inset, size);
                    let pivot = unity.pivot[axis];
                    (unity.anchor_min[axis], unity.anchor_max[axis], unity.delta[axis]) = (end, end, size);
                    unity.position[axis] =
                        if end == 0.0 { inset + size * pivot } else { -inset - size * (1.0 - pivot) };
                }
                _ => unity.pivot = node.set_pivot(fractions).placement().anchor_point(),
            }
            let size = parent_size * (unity.anchor_max - unity.anchor_min) + unity.delta;
            assert_near(node.placement().position(), unity.position);
            assert_near(node.placement().size_delta(), unity.delta);
            assert_near(node.offset_min(), unity.offset_min());
            assert_near(node.offset_max(), unity.offset_max());
            assert_near(node.rect().min, -unity.pivot * size);
            assert_near(node.rect().max, (1.0 - unity.pivot) * size);
            assert_near(node.local_position(), unity.anchor_reference(parent_size, parent_pivot) + unity.position);
        }
    }
}

/// The box around a node's corners as they are on screen.
fn on_screen(node: &mut NodeMut<'_, Group>) -> [f64; 4] {
    let corners = node.world_corners();
    Rect::from_corners(corners[0], corners[2]).to_array()
}

#[test]
fn the_sixteen_presets_look_the_same_under_both_axes() {
    use Anchors as A;
    let presets = [
        [A::TOP_LEFT, A::TOP, A::TOP_RIGHT, A::STRETCH_TOP],
        [A::LEFT, A::CENTER, A::RIGHT, A::STRETCH_MIDDLE],
        [A::BOTTOM_LEFT, A::BOTTOM, A::BOTTOM_RIGHT, A::STRETCH_BOTTOM],
        [A::STRETCH_LEFT, A::STRETCH_CENTER, A::STRETCH_RIGHT, A::STRETCH],
    ];
    let columns = [(0.0, 40.0), (180.0, 40.0), (360.0, 40.0), (0.0, 400.0)];
    let rows = [(0.0, 20.0), (140.0, 20.0), (280.0, 20.0), (0.0, 300.0)];
    for y_axis in BOTH_AXES {
        for (row, (y, height)) in presets.into_iter().zip(rows) {
            for (preset, (x, width)) in row.into_iter().zip(columns) {
                let mut scene = Scene::new([100.0, 100.0]);
                scene.node_mut(Scene::ROOT).set_y_axis(y_axis);
                let node = scene.add(Scene::ROOT, Group).set_size([40.0, 20.0]).dock(preset).handle();
                scene.node_mut(node).frame();
                scene.set_size([400.0, 300.0]);
                assert_eq!(on_screen(&mut scene.node_mut(node)), [x, y, width, height], "{preset:?}, y {y_axis:?}");
            }
        }
    }
}

#[test]
fn insets_are_from_the_named_edge_whatever_the_axis_pivot_and_flag() {
    for (y_axis, ignore) in BOTH_AXES.into_iter().flat_map(|y_axis| [(y_axis, false), (y_axis, true)]) {
        let mut scene = Scene::new([400.0, 300.0]);
        scene.node_mut(Scene::ROOT).set_y_axis(y_axis);
        let mut node = scene.add(Scene::ROOT, Group);
        node.set_pivot([0.25, 0.75]).set_ignore_anchor_point_for_position(ignore);
        node.set_inset_from_edge(Edge::Left, 10.0, 40.0).set_inset_from_edge(Edge::Top, 5.0, 20.0);
        assert_eq!(on_screen(&mut node), [10.0, 5.0, 40.0, 20.0]);
        node.set_inset_from_edge(Edge::Right, 10.0, 40.0).set_inset_from_edge(Edge::Bottom, 5.0, 20.0);
        assert_eq!(on_screen(&mut node), [350.0, 275.0, 40.0, 20.0]);
    }
}

#[test]
fn docking_puts_a_node_against_its_parent_whatever_the_ignore_flag() {
    let mut scene = Scene::new([400.0, 300.0]);
    let mut node = scene.add(Scene::ROOT, Group);
    node.set_size([40.0, 20.0]).set_ignore_anchor_point_for_position(true).dock(Anchors::BOTTOM_RIGHT);
    assert_eq!(node.frame().to_array(), [360.0, 280.0, 40.0, 20.0]);
}

#[test]
fn every_setter_ignores_and_reports_a_non_finite_number() {
    type Setter = for<'a, 'b> fn(&'a mut NodeMut<'b, Group>, f64) -> &'a mut NodeMut<'b, Group>;
    let setters: [Setter; 29] = [
        |node, bad| node.set_position([1.0, bad]),
        |node, bad| node.set_anchor_point([bad, 1.0]),
        |node, bad| node.set_size_delta([bad, 1.0]),
        |node, bad| node.set_size([1.0, bad]),
        |node, bad| node.set_width(bad),
        |node, bad| node.set_height(bad),
        |node, bad| node.set_bounds([1.0, 1.0, bad, 1.0]),
        |node, bad| node.set_bounds_origin([bad, 1.0]),
        |node, bad| node.set_frame([1.0, 1.0, 1.0, bad]),
        |node, bad| node.set_anchors(Anchors::new([0.0, 0.0], [bad, 1.0])),
        |node, bad| node.dock(Anchors::new([bad, 0.0], [1.0, 1.0])),
        |node, bad| node.set_normalized_position([bad, 1.0]),
        |node, bad| node.set_inset_from_edge(Edge::Top, bad, 1.0),
        |node, bad| node.set_inset_from_edge(Edge::Left, 1.0, bad),
        |node, bad| node.set_offset_min([bad, 1.0]),
        |node, bad| node.set_offset_max([1.0, bad]),
        |node, bad| node.set_local_position([bad, 1.0]),
        |node, bad| node.set_pivot_keeping_rect([bad, 1.0]),
        |node, bad| node.set_anchors_keeping_rect(Anchors::new([bad, 0.0], [1.0, 1.0])),
        |node, bad| node.set_rotation(bad),
        |node, bad| node.set_scale(bad),
        |node, bad| node.set_scale_xy([1.0, bad]),
        |node, bad| node.set_skew([bad, 0.0]),
        |node, bad| node.set_transform(DAffine2::from_translation(DVec2::new(bad, 0.0))),
        |node, bad| node.set_opacity(bad),
        |node, bad| node.set_blur(bad),
        |node, bad| node.set_backdrop_blur(bad),
        |node, bad| node.set_drop_shadow(Shadow::new(Color::BLACK, [bad, 0.0], 1.0)),
        |node, bad| node.set_clip(Clip::Path(Path::circle([0.0, 0.0], bad), FillRule::NonZero)),
    ];
    for (index, setter) in setters.into_iter().enumerate() {
        for bad in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
            let mut scene = Scene::new([800.0, 600.0]);
            let mut node = scene.add(Scene::ROOT, Group);
            scramble(&mut node, &mut Rng::with_seed(index as u64));
            let before = node.placement().clone();
            setter(&mut node, bad);
            assert_eq!(*node.placement(), before, "setter {index} given {bad}");
            assert_eq!((node.read().effects(), node.read().clip()), (&Effects::NONE, None));
            assert_eq!(scene.take_problems().len(), 1, "setter {index} given {bad}");
        }
    }
}

#[test]
fn far_coordinates_move_by_exactly_one_pixel() {
    let mut scene = Scene::new([800.0, 600.0]);
    let content = scene.add(Scene::ROOT, Group).set_position([0.0, -2.4e9]).handle();
    let row = scene.add(content, Group).set_frame([0.0, 2.4e9 + 7.0, 100.0, 24.0]).handle();
    scene.node_mut(content).set_position([0.0, -2.4e9 - 1.0]);
    assert_eq!(scene.node_mut(row).world_corners()[0], DVec2::new(0.0, 6.0));
}
