use super::*;
use crate::{Align, Anchors, Flex, Grid, Handle, Track};

/// A column of rows, each a text and three fields that hold one.
fn form(rows: usize) -> (Scene, Vec<Handle<Words>>) {
    let mut scene = Scene::new([800.0, 600.0]);
    let column = container(&mut scene, Scene::ROOT, Flex::column().gap(4.0));
    scene.node_mut(column).dock(Anchors::STRETCH_TOP);
    let mut texts = Vec::new();
    for _ in 0..rows {
        let row = container(&mut scene, column, Flex::row().gap(4.0));
        scene.add(row, Words(3));
        for _ in 0..3 {
            let field = container(&mut scene, row, Flex::row().padding(4.0));
            scene.node_mut(field).set_basis(0.0).set_grow(1.0);
            texts.push(scene.add(field, Words(2)).handle());
        }
    }
    work(&mut scene);
    (scene, texts)
}

fn total(work: Work) -> usize {
    work.nodes_laid_out + work.nodes_measured + work.items_arranged
}

#[test]
fn a_change_in_a_large_form_costs_what_it_does_in_a_small_one() {
    let costs = [5, 500].map(|rows| {
        let (mut scene, texts) = form(rows);
        scene.node_mut(texts[7]).0 = 2;
        let same_size = work(&mut scene);
        scene.node_mut(texts[7]).0 = 3;
        (same_size, work(&mut scene))
    });
    assert_eq!(costs[0], costs[1]);
    let (same_size, wider) = costs[1];
    assert_eq!((same_size.nodes_laid_out, same_size.items_arranged), (1, 0));
    assert!(wider.nodes_laid_out <= 5, "{wider:?}");
}

#[test]
fn a_resize_is_linear_and_leaves_later_changes_cheap() {
    let costs = [50, 500].map(|rows| {
        let (mut scene, texts) = form(rows);
        let resizes = [700.0, 710.0, 720.0].map(|width| {
            scene.set_size([width, 600.0]);
            total(work(&mut scene))
        });
        let touches = [4, 40, 140].map(|index| {
            scene.node_mut(texts[index]).0 = 2;
            total(work(&mut scene))
        });
        (resizes[2], touches)
    });
    assert!(costs[1].0 <= costs[0].0 * 10, "{costs:?}");
    assert_eq!(costs[0].1, costs[1].1);
}

fn nest(depth: usize, layout: impl Fn(usize) -> Layout) -> (Scene, NodeId) {
    let mut scene = Scene::new([800.0, 600.0]);
    let top = container(&mut scene, Scene::ROOT, layout(0));
    let bottom = (1..depth).fold(top, |parent, level| container(&mut scene, parent, layout(level)));
    scene.add(bottom, Words(50));
    (scene, top)
}

fn mixed(level: usize) -> Layout {
    match level % 4 {
        0 => Flex::row().padding(1.0).align(Align::Baseline).into(),
        1 => Flex::column().padding(1.0).align(Align::Center).into(),
        2 => Grid::columns([Track::Auto]).padding(1.0).into(),
        _ => Flex::row().wrap().padding(1.0).into(),
    }
}

#[test]
fn nesting_is_far_from_exponential() {
    let costs = [30, 60].map(|depth| {
        let (mut scene, top) = nest(depth, mixed);
        scene.node_mut(top).set_width(500.0);
        total(work(&mut scene))
    });
    assert!(costs[0] < 30 * 40 && costs[1] < costs[0] * 4, "{costs:?}");
}

#[test]
fn containers_nest_to_the_limit_and_beyond_it_are_reported_on_a_small_stack() {
    let test = || {
        let grids = |_| Grid::columns([Track::Auto]).padding(1.0).into();
        for layout in [mixed, grids, |_| Flex::column().padding(1.0).into()] {
            let (mut scene, top) = nest(256, layout);
            assert_eq!(frame(&mut scene, top), [0.0, 0.0, 1512.0, 522.0]);
            assert_eq!(scene.take_problems(), []);
            for depth in [257, 3000] {
                let (mut scene, _) = nest(depth, layout);
                work(&mut scene);
                assert!(scene.take_problems()[0].message.contains("more than 256 deep"));
            }
        }
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(test).unwrap().join().unwrap();
}

#[test]
fn a_tree_without_containers_keeps_nothing_for_them() {
    let mut scene = Scene::new([800.0, 600.0]);
    let group = scene.add(Scene::ROOT, Group).dock(Anchors::STRETCH).handle().id();
    let text = scene.add(group, Words(2)).set_z_order(1).set_visible(false).handle().id();
    let work = work(&mut scene);
    assert_eq!((work.nodes_measured, work.items_arranged), (0, 0));
    assert!([group, text].iter().all(|node| scene.nodes[node.index].extras.is_none()));
}

#[test]
fn labels_on_a_map_cost_nothing_to_pan_and_no_paint_to_zoom() {
    let mut scene = Scene::new([800.0, 600.0]);
    let [map, spinner] = [(); 2].map(|()| scene.add(Scene::ROOT, Group).handle());
    for index in 0..2000 {
        scene.add(map, Words(1)).set_position([f64::from(index), 0.0]).keep_size_in(Scene::ROOT);
    }
    work(&mut scene);
    scene.node_mut(map).set_position([5.0, 5.0]);
    scene.node_mut(spinner).set_rotation(1.0);
    assert_eq!(work(&mut scene).nodes_laid_out, 2);
    scene.node_mut(map).set_scale(2.0);
    let zoom = work(&mut scene);
    assert_eq!((zoom.nodes_laid_out, zoom.nodes_painted), (2001, 0));
}
