use glam::DMat2;
use thumbtack_paint::YAxis;

use super::*;
use crate::{Anchors, AspectRatio, CanvasScaler, Flex};

#[test]
fn aspect_ratios_give_the_sizes_that_unity_does() {
    let mut scene = Scene::new([200.0, 200.0]);
    for (aspect_ratio, expected) in [
        (AspectRatio::WidthControlsHeight(2.0), [-30.0, -15.0, 60.0, 30.0]),
        (AspectRatio::HeightControlsWidth(2.0), [-10.0, -5.0, 20.0, 10.0]),
        (AspectRatio::FitInParent(1.25), [0.0, 20.0, 200.0, 160.0]),
        (AspectRatio::EnvelopeParent(1.5), [-50.0, 0.0, 300.0, 200.0]),
    ] {
        let mut node = scene.add(Scene::ROOT, Group);
        node.set_size([60.0, 10.0]).set_pivot([0.5, 0.5]).set_aspect_ratio(aspect_ratio);
        assert_eq!(node.frame().to_array(), expected);
    }
}

#[test]
fn an_item_with_an_aspect_ratio_takes_the_room_that_follows() {
    let (mut scene, column) = scene_with(Flex::column(), [160.0, 500.0]);
    scene.add(column, Group).set_aspect_ratio(AspectRatio::WidthControlsHeight(16.0 / 9.0));
    let row = container(&mut scene, column, Flex::row());
    scene.node_mut(row).set_height(30.0);
    scene.add(row, Group).set_aspect_ratio(AspectRatio::HeightControlsWidth(2.0));
    scene.add(row, Words(1));
    assert_eq!(frames(&mut scene, column), [[0.0, 0.0, 160.0, 90.0], [0.0, 90.0, 160.0, 30.0]]);
    assert_eq!(frames(&mut scene, row), [[0.0, 0.0, 60.0, 30.0], [60.0, 0.0, 20.0, 30.0]]);
}

#[test]
fn a_canvas_scaler_fills_the_window_at_unitys_scale() {
    let mut scene = Scene::new([100.0, 100.0]);
    let canvas = scene.add(Scene::ROOT, Group).handle();
    let corner = scene.add(canvas, Group).set_size([10.0, 10.0]).dock(Anchors::BOTTOM_RIGHT).handle();
    let reference = [800.0, 600.0];
    for (scaler, scale) in [
        (CanvasScaler::Constant(0.5), 0.5),
        (CanvasScaler::Match(reference, 0.0), 4.0),
        (CanvasScaler::Match(reference, 0.5), 2.0),
        (CanvasScaler::Match(reference, 1.0), 1.0),
        (CanvasScaler::Expand(reference), 1.0),
        (CanvasScaler::Shrink(reference), 4.0),
    ] {
        scene.node_mut(canvas).set_canvas_scaler(scaler);
        scene.set_size([0.0, 0.0]);
        assert_eq!(scene.node_mut(canvas).size(), DVec2::ZERO);
        scene.set_size([3200.0, 600.0]);
        assert_eq!(scene.node_mut(canvas).size(), scene.size() / scale);
        assert_eq!(scene.node_mut(corner).world_corners()[0], scene.size() - 10.0 * scale);
    }
}

#[test]
fn ratios_and_references_must_be_positive() {
    let mut scene = Scene::new([100.0, 100.0]);
    let mut node = scene.add(Scene::ROOT, Group);
    node.set_size([5.0, 5.0]).set_aspect_ratio(AspectRatio::FitInParent(0.0));
    assert_eq!(node.set_canvas_scaler(CanvasScaler::Expand([0.0, 1.0])).size(), DVec2::splat(5.0));
    assert_eq!(scene.take_problems().len(), 2);
}

#[test]
fn a_label_follows_its_point_upright_and_at_its_own_size() {
    let mut scene = Scene::new([400.0, 400.0]);
    let outer = scene.add(Scene::ROOT, Group).set_y_axis(YAxis::Up).set_size([400.0, 400.0]).handle();
    let map = scene.add(outer, Group).handle();
    let mut label = scene.add(map, Words(2));
    let label = label.set_y_axis(YAxis::Down).set_pivot([0.5, 0.5]).set_position([30.0, 40.0]).handle();
    scene.node_mut(label).keep_size_in(Scene::ROOT);
    let check = |scene: &mut Scene, parent: crate::Handle<Group>| {
        let (to_window, point) = (scene.node_mut(label).to_window(), scene.node_mut(parent).to_window());
        assert!(to_window.matrix2.abs_diff_eq(DMat2::IDENTITY, 1e-9), "{to_window}");
        let middle = to_window.transform_point2(DVec2::new(20.0, 5.0));
        assert!(middle.abs_diff_eq(point.transform_point2(DVec2::new(30.0, 40.0)), 1e-6));
    };
    for (node, scale, angle) in [(map, 7.0, 0.0), (outer, 0.1, 1.0), (map, 1e6, -2.0)] {
        scene.node_mut(node).set_scale(scale).set_rotation(angle);
        check(&mut scene, map);
    }
    let other = scene.add(Scene::ROOT, Group).set_scale(3.0).handle();
    scene.reparent(map, other).unwrap();
    check(&mut scene, map);
    scene.reparent(label, other).unwrap();
    check(&mut scene, other);
    assert_eq!(scene.node_mut(label).stop_keeping_size().to_window().matrix2, DMat2::IDENTITY * 3.0);
}
