//! Expected rectangles are worked out by hand from CSS's rules.

use std::{f64::consts::FRAC_PI_2, time::Duration};

use thumbtack_paint::YAxis;

use super::*;
use crate::{Align, Anchors, Easing, Flex, Grid, Insets, Justify, LayoutContext, Length, MeasureContext, Track};

#[test]
fn spare_room_goes_to_items_by_their_grow_factors() {
    let (mut scene, row) = scene_with(Flex::row().gap(10.0).padding([20.0, 5.0]), [400.0, 50.0]);
    scene.add(row, Group).set_width(40.0);
    scene.add(row, Group).set_grow(1.0).set_basis(Length::Fraction(0.25));
    scene.add(row, Group).set_grow(2.0).set_margin(Insets::new(30.0, 4.0, 0.0, 6.0));
    // 360 inside, less 20 of gaps, 30 of margin, 40 and 90, leaves 180.
    let expected = [[20.0, 5.0, 40.0, 40.0], [70.0, 5.0, 150.0, 40.0], [260.0, 9.0, 120.0, 30.0]];
    assert_eq!(frames(&mut scene, row), expected);
}

#[test]
fn text_shrinks_to_its_longest_word_and_a_set_size_holds() {
    let (mut scene, row) = scene_with(Flex::row().align(Align::Start), [140.0, 100.0]);
    sized(&mut scene, row, [100.0, 10.0]);
    scene.add(row, Words(6));
    assert_eq!(frames(&mut scene, row), [[0.0, 0.0, 100.0, 10.0], [100.0, 0.0, 40.0, 30.0]]);
    scene.node_mut(row).set_width(50.0);
    assert_eq!(frames(&mut scene, row), [[0.0, 0.0, 100.0, 10.0], [100.0, 0.0, 20.0, 60.0]]);
}

#[test]
fn a_container_fits_its_content_within_its_limits() {
    let mut scene = Scene::new([800.0, 600.0]);
    let column = container(&mut scene, Scene::ROOT, Flex::column().padding(10.0));
    scene.node_mut(column).dock(Anchors::CENTER);
    let text = scene.add(column, Words(9)).handle();
    assert_eq!(frame(&mut scene, column), [300.0, 285.0, 200.0, 30.0]);
    scene.node_mut(column).set_max_width(80.0);
    assert_eq!(frame(&mut scene, column), [360.0, 275.0, 80.0, 50.0]);
    scene.node_mut(text).0 = 1;
    scene.node_mut(column).set_min_height(100.0);
    assert_eq!(frame(&mut scene, column), [380.0, 250.0, 40.0, 100.0]);
}

#[test]
fn items_wrap_and_lines_are_justified() {
    let layout = Flex::row().wrap().gap_xy([10.0, 4.0]).justify(Justify::Center).align_lines(Justify::End);
    let (mut scene, row) = scene_with(layout, [100.0, 100.0]);
    (0..3).for_each(|_| _ = sized(&mut scene, row, [40.0, 20.0]));
    assert_eq!(frames(&mut scene, row), [[5.0, 56.0, 40.0, 20.0], [55.0, 56.0, 40.0, 20.0], [30.0, 80.0, 40.0, 20.0]]);
}

#[test]
fn baselines_line_up_through_a_nested_container() {
    let (mut scene, row) = scene_with(Flex::row().align(Align::Baseline), [200.0, 100.0]);
    scene.add(row, Words(1));
    let button = container(&mut scene, row, Flex::row().padding(6.0));
    scene.add(button, Words(2));
    assert_eq!(frames(&mut scene, row), [[0.0, 6.0, 20.0, 10.0], [20.0, 0.0, 52.0, 22.0]]);
}

#[test]
fn a_grid_sizes_tracks_and_honours_cells_and_spans() {
    let columns = [Track::Auto, Track::Fixed(50.0), Track::Share(1.0), Track::Share(3.0)];
    let (mut scene, grid) = scene_with(Grid::columns(columns).more_rows(Track::Fixed(30.0)).gap(10.0), [320.0, 200.0]);
    scene.add(grid, Words(2));
    scene.add(grid, Group).set_grid_span([2, 2]);
    scene.add(grid, Group).set_grid_cell([3, 1]);
    scene.add(grid, Group).set_size([20.0, 10.0]).set_justify_self(Align::End).set_align_self(Align::Center);
    let expected =
        [[0.0, 0.0, 40.0, 30.0], [50.0, 0.0, 110.0, 70.0], [170.0, 40.0, 150.0, 30.0], [300.0, 10.0, 20.0, 10.0]];
    assert_eq!(frames(&mut scene, grid), expected);
}

#[test]
fn a_filled_grid_has_as_many_columns_as_fit() {
    let (mut scene, grid) = scene_with(Grid::fill(100.0).more_rows(Track::Fixed(20.0)), [250.0, 100.0]);
    (0..3).for_each(|_| _ = scene.add(grid, Group));
    assert_eq!(frames(&mut scene, grid)[1..], [[125.0, 0.0, 125.0, 20.0], [0.0, 20.0, 125.0, 20.0]]);
    scene.node_mut(grid).set_width(300.0);
    assert_eq!(frames(&mut scene, grid)[2], [200.0, 0.0, 100.0, 20.0]);
}

#[test]
fn hidden_anchored_and_opted_out_children_take_no_room() {
    let (mut scene, column) = scene_with(Flex::column().gap(5.0), [100.0, 100.0]);
    let [hidden, docked, pinned, last] = [(); 4].map(|()| sized(&mut scene, column, [10.0, 10.0]));
    assert_eq!(frame(&mut scene, last)[1], 45.0);
    scene.node_mut(hidden).set_visible(false);
    scene.node_mut(docked).dock(Anchors::BOTTOM_RIGHT);
    scene.node_mut(pinned).set_position([7.0, 8.0]).set_in_flow(false);
    let expected = [[90.0, 90.0, 10.0, 10.0], [7.0, 8.0, 10.0, 10.0], [0.0, 0.0, 10.0, 10.0]];
    assert_eq!(frames(&mut scene, column)[1..], expected);
    scene.node_mut(pinned).set_in_flow(true);
    assert_eq!([frame(&mut scene, pinned), frame(&mut scene, last)].map(|frame| frame[1]), [0.0, 15.0]);
    scene.node_mut(column).remove_layout();
    assert_eq!([frame(&mut scene, pinned), frame(&mut scene, last)].map(|frame| frame[1]), [8.0, 0.0]);
}

#[test]
fn anchors_follow_the_item_that_they_are_in() {
    let (mut scene, row) = scene_with(Flex::row(), [300.0, 100.0]);
    let side = sized(&mut scene, row, [100.0, 100.0]);
    let rest = scene.add(row, Group).set_grow(1.0).handle().id();
    let bar = container(&mut scene, rest, Flex::row().justify(Justify::End));
    scene.node_mut(bar).dock(Anchors::STRETCH_BOTTOM);
    let text = scene.add(bar, Words(2)).handle();
    scene.node_mut(side).set_width(50.0);
    assert_eq!([frame(&mut scene, bar), frame(&mut scene, text)], [[0.0, 90.0, 250.0, 10.0], [210.0, 0.0, 40.0, 10.0]]);
}

#[test]
fn an_item_turns_about_its_anchor_point_and_moves_no_neighbour() {
    let (mut scene, row) = scene_with(Flex::row(), [300.0, 100.0]);
    let [_, turned, last] = [(); 3].map(|()| sized(&mut scene, row, [40.0, 20.0]));
    scene.node_mut(turned).set_anchor_point([0.5, 0.5]).set_rotation(FRAC_PI_2).set_scale(2.0);
    assert_eq!(frame(&mut scene, turned).map(f64::round), [40.0, -30.0, 40.0, 80.0]);
    assert_eq!(frame(&mut scene, last), [80.0, 0.0, 40.0, 20.0]);
}

#[test]
fn the_flow_has_an_order_of_its_own() {
    let (mut scene, row) = scene_with(Flex::row(), [300.0, 100.0]);
    let items = [(); 3].map(|()| sized(&mut scene, row, [10.0, 10.0]));
    let lefts = |scene: &mut Scene| items.map(|item| frame(scene, item)[0]);
    scene.node_mut(items[0]).set_z_order(5);
    assert_eq!(lefts(&mut scene), [0.0, 10.0, 20.0]);
    scene.node_mut(items[1]).bring_to_front();
    assert_eq!(lefts(&mut scene), [0.0, 20.0, 10.0]);
    scene.node_mut(items[2]).set_flow_order(-1);
    assert_eq!(lefts(&mut scene), [10.0, 20.0, 0.0]);
}

#[test]
fn a_column_runs_down_the_screen_under_either_y_axis() {
    let mut scene = Scene::new([100.0, 100.0]);
    scene.node_mut(Scene::ROOT).set_y_axis(YAxis::Up);
    let column = container(&mut scene, Scene::ROOT, Flex::column().padding(Insets::new(0.0, 4.0, 0.0, 0.0)));
    let items = [10.0, 20.0].map(|height| sized(&mut scene, column, [10.0, height]));
    assert_eq!(scene.node(column).y_axis(), YAxis::Down);
    for y_axis in [YAxis::Down, YAxis::Up] {
        scene.node_mut(column).set_y_axis(y_axis);
        let tops = items.map(|item| scene.node_mut(item).world_corners().map(|corner| corner.y).into_iter());
        assert_eq!(tops.map(|ys| ys.fold(f64::MAX, f64::min)), [70.0, 80.0]);
    }
}

#[test]
fn items_glide_to_new_places_and_new_ones_appear() {
    let (mut scene, column) =
        scene_with(Flex::column().animate((Duration::from_secs(1), Easing::Linear)), [50.0, 200.0]);
    let [first, second] = [(); 2].map(|()| sized(&mut scene, column, [50.0, 40.0]));
    work(&mut scene);
    scene.remove(first);
    let third = sized(&mut scene, column, [50.0, 40.0]);
    assert_eq!([second, third].map(|item| frame(&mut scene, item)[1]), [40.0, 40.0]);
    scene.advance_by(Duration::from_millis(250));
    assert_eq!(frame(&mut scene, second)[1], 30.0);
    // Arranging again leaves a glide to the same place alone.
    scene.remove(third);
    assert_eq!(frame(&mut scene, second)[1], 30.0);
    scene.advance_by(Duration::from_millis(750));
    assert_eq!(frame(&mut scene, second)[1], 0.0);
    assert!(!scene.is_animating(second));
}

#[test]
fn an_item_that_was_never_drawn_takes_its_place_at_once_however_often_it_is_laid_out() {
    let (mut scene, row) = scene_with(Flex::row().animate((Duration::from_secs(1), Easing::Linear)), [200.0, 50.0]);
    work(&mut scene);
    let [first, second] = [(); 2].map(|()| scene.add(row, Group).handle().id());
    assert_eq!(frame(&mut scene, second), [0.0, 0.0, 0.0, 50.0]);
    scene.advance_by(Duration::from_millis(16));
    scene.node_mut(first).set_size([60.0, 20.0]);
    scene.node_mut(second).set_size([30.0, 20.0]);
    assert_eq!(frames(&mut scene, row), [[0.0, 0.0, 60.0, 20.0], [60.0, 0.0, 30.0, 20.0]]);
    assert!(!scene.is_animating(first) && !scene.is_animating(second));

    // One that is shown again is as good as new.
    work(&mut scene);
    scene.node_mut(second).set_visible(false).set_visible(true).frame();
    scene.node_mut(second).set_width(40.0);
    scene.node_mut(first).set_width(100.0);
    assert_eq!(frames(&mut scene, row), [[0.0, 0.0, 60.0, 20.0], [100.0, 0.0, 40.0, 20.0]]);
}

#[test]
fn a_size_that_is_in_transition_pushes_its_neighbours() {
    let (mut scene, column) = scene_with(Flex::column(), [50.0, 200.0]);
    let [first, second] = [(); 2].map(|()| sized(&mut scene, column, [50.0, 40.0]));
    scene.transition((Duration::from_secs(1), Easing::Linear), |scene| _ = scene.node_mut(first).set_height(80.0));
    scene.advance_by(Duration::from_millis(500));
    assert_eq!(frame(&mut scene, second)[1], 60.0);
}

/// Its children lie along a diagonal, corner to corner.
pub(super) struct Stairs;

impl Node for Stairs {
    fn measure_children(&mut self, _: KnownSize, cx: &mut MeasureContext<'_>) -> Option<DVec2> {
        Some(cx.children().into_iter().map(|child| cx.preferred_size(child, KnownSize::default())).sum())
    }

    fn layout(&mut self, cx: &mut LayoutContext<'_>) {
        let (id, mut corner) = (cx.id(), DVec2::ZERO);
        for child in cx.scene().node(id).children() {
            let mut child = cx.scene().node_mut(child);
            if child.read().is_visible() {
                corner += child.set_position(corner).preferred_size(KnownSize::default());
            }
        }
    }
}

#[test]
fn a_custom_node_measures_its_children_and_follows_them() {
    let (mut scene, column) = scene_with(Flex::column().align(Align::Start), [500.0, 500.0]);
    let stairs = scene.add(column, Stairs).handle().id();
    let below = sized(&mut scene, column, [10.0, 10.0]);
    assert_eq!(frame(&mut scene, below)[1], 0.0);
    let row = container(&mut scene, stairs, Flex::row().padding(5.0));
    let text = scene.add(row, Words(1)).handle();
    let step = sized(&mut scene, stairs, [7.0, 7.0]);
    assert_eq!(frame(&mut scene, below)[1], 27.0);
    scene.node_mut(text).0 = 3;
    assert_eq!([frame(&mut scene, stairs), frame(&mut scene, step)], [[0.0, 0.0, 77.0, 27.0], [70.0, 20.0, 7.0, 7.0]]);
}

#[test]
fn numbers_that_are_not_finite_are_reported_and_huge_ones_stay_finite() {
    let (mut scene, row) = scene_with(Flex::row(), [100.0, 100.0]);
    let item = sized(&mut scene, row, [10.0, 10.0]);
    scene.node_mut(row).set_layout(Flex::column().gap(f64::NAN)).set_layout(Grid::columns([Track::Fixed(f64::NAN)]));
    scene.node_mut(item).set_grow(f64::NAN).set_margin(f64::INFINITY).set_min_width(f64::NAN);
    assert_eq!(frame(&mut scene, item), [0.0, 0.0, 10.0, 10.0]);
    assert_eq!(scene.take_problems().len(), 4);

    scene.node_mut(item).set_grow(1e300).set_shrink(1e300).set_margin(-1e300).set_basis(1e300);
    scene.node_mut(item).set_grid_cell([u16::MAX; 2]).set_grid_span([u16::MAX, 0]);
    for layout in [Layout::from(Flex::row().padding(1e300)), Grid::fill(0.0).gap(-1.0).into()] {
        scene.node_mut(row).set_layout(layout);
        assert!(scene.node_mut(item).frame().is_finite());
    }
}
