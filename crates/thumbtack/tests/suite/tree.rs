//! The shape of the tree: parents, order, names, handles and conversion.

use fastrand::Rng;
use thumbtack::prelude::*;

use crate::placement::{assert_near, assert_same_corners, pair, scramble};

/// A scene of scrambled groups, each under a random earlier one.
fn random_tree(rng: &mut Rng) -> (Scene, Vec<NodeId>) {
    let (mut scene, mut nodes) = (Scene::new([800.0, 600.0]), vec![Scene::ROOT.id()]);
    for _ in 0..10 {
        let mut node = scene.add(nodes[rng.usize(..nodes.len())], Group);
        scramble(&mut node, rng);
        nodes.push(node.handle().id());
    }
    (scene, nodes)
}

fn add_groups<const N: usize>(scene: &mut Scene, parent: impl Into<NodeId> + Copy) -> [NodeId; N] {
    std::array::from_fn(|_| scene.add(parent, Group).handle().id())
}

#[test]
fn reparenting_keeps_the_placement() {
    let mut scene = Scene::new([800.0, 600.0]);
    let small = scene.add(Scene::ROOT, Group).set_frame([100.0, 50.0, 200.0, 100.0]).handle();
    let node = scene.add(Scene::ROOT, Group).dock(Anchors::STRETCH).set_offsets([10.0; 2], [-10.0; 2]).handle();
    assert_eq!(scene.node_mut(node).size(), DVec2::new(780.0, 580.0));
    scene.reparent(node, small).unwrap();
    assert_eq!(scene.node_mut(node).frame().to_array(), [10.0, 10.0, 180.0, 80.0]);
    assert_eq!(scene.node_mut(node).world_corners()[0], DVec2::new(110.0, 60.0));
    assert_eq!(scene.node(Scene::ROOT).children(), [small]);
}

#[test]
fn reparenting_can_keep_the_pose_of_a_whole_subtree() {
    let mut moves = 0;
    for seed in 0..200 {
        let rng = &mut Rng::with_seed(seed);
        let (mut scene, nodes) = random_tree(rng);
        let corners: Vec<_> = nodes.iter().map(|&node| scene.node_mut(node).world_corners()).collect();
        for _ in 0..3 {
            let [node, parent] = [(); 2].map(|()| nodes[rng.usize(..nodes.len())]);
            let is_cycle = node == Scene::ROOT || scene.node(node).subtree().any(|below| below == parent);
            let expected = if is_cycle { Err(ReparentError::Cycle) } else { Ok(()) };
            assert_eq!(scene.reparent_keeping_pose(node, parent), expected, "seed {seed}");
            moves += usize::from(!is_cycle && scene.node(node).parent() == Some(parent));
            for (&node, &corners) in nodes.iter().zip(&corners) {
                assert_same_corners(scene.node_mut(node).world_corners(), corners);
            }
        }
    }
    assert!(moves > 300);
}

#[test]
fn geometry_after_edits_equals_that_of_a_tree_built_afresh() {
    for seed in 0..100 {
        let rng = &mut Rng::with_seed(seed);
        let (mut scene, nodes) = random_tree(rng);
        let mut last_seeds = vec![None; nodes.len()];
        for step in 0..60 {
            let [index, other] = [(); 2].map(|()| rng.usize(1..nodes.len()));
            let index = if step < 10 { step + 1 } else { index };
            match rng.u8(..4) {
                0 if step >= 10 => _ = scene.reparent(nodes[index], nodes[other]),
                1 if step >= 10 => _ = scene.node_mut(nodes[other]).frame(),
                2 if step >= 10 => scene.set_size(pair(rng, 100.0, 900.0)),
                _ => scramble(
                    &mut scene.node_mut(nodes[index]),
                    &mut Rng::with_seed(*last_seeds[index].insert(rng.u64(..))),
                ),
            }
        }
        let mut fresh = Scene::new(scene.size());
        let mut copies = std::collections::HashMap::from([(Scene::ROOT.id(), Scene::ROOT.id())]);
        for node in scene.node(Scene::ROOT).subtree().skip(1).collect::<Vec<_>>() {
            let mut copy = fresh.add(copies[&scene.node(node).parent().unwrap()], Group);
            let index = nodes.iter().position(|&other| other == node).unwrap();
            scramble(&mut copy, &mut Rng::with_seed(last_seeds[index].unwrap()));
            assert_eq!(scene.node_mut(node).world_corners(), copy.world_corners(), "seed {seed}");
            copies.insert(node, copy.handle().id());
        }
    }
}

#[test]
fn conversion_between_any_two_nodes_agrees_with_going_through_the_window() {
    for seed in 0..100 {
        let rng = &mut Rng::with_seed(seed);
        let (mut scene, nodes) = random_tree(rng);
        let [from, to] = [(); 2].map(|()| nodes[rng.usize(..nodes.len())]);
        let rect = Rect::from_origin_size(pair(rng, -50.0, 50.0), pair(rng, 0.0, 50.0));
        let mut hull = Rect::NOTHING;
        for corner in rect.corners() {
            let in_window = scene.node_mut(from).to_window().transform_point2(corner);
            let expected = scene.node_mut(to).point_from_window(in_window).unwrap();
            assert_near(scene.convert_point(corner, from, to).unwrap(), expected);
            hull = hull.union(Rect::from_corners(expected, expected));
        }
        assert_same_corners(scene.convert_rect(rect, from, to).unwrap().corners(), hull.corners());
    }
}

#[test]
fn a_node_scaled_to_nothing_converts_outward_only_and_takes_no_hits() {
    let mut scene = Scene::new([100.0, 100.0]);
    let flat = scene.add(Scene::ROOT, Panel::new()).set_frame([10.0, 10.0, 50.0, 50.0]).set_scale(0.0).handle();
    let [a, b] = add_groups(&mut scene, flat);
    scene.node_mut(b).set_position([3.0, 4.0]);
    assert_eq!(scene.convert_point([5.0, 5.0], flat, Scene::ROOT), Some(DVec2::splat(10.0)));
    assert_eq!(scene.convert_point([5.0, 5.0], Scene::ROOT, flat), None);
    assert_eq!(scene.convert_point([5.0, 5.0], a, b), Some(DVec2::new(2.0, 1.0)));
    assert_eq!(scene.hit_test([10.0, 10.0]), None);

    let [outsider] = add_groups(&mut scene, Scene::ROOT);
    assert_eq!(scene.reparent_keeping_pose(outsider, flat), Err(ReparentError::Collapsed));
    assert_eq!(scene.node(outsider).parent(), Some(Scene::ROOT.id()));
    scene.reparent_keeping_pose(b, Scene::ROOT).unwrap();
    assert_eq!(scene.node_mut(b).set_size([5.0, 5.0]).world_corners(), [DVec2::splat(10.0); 4]);

    assert!(scene.node_mut(flat).set_frame([0.0, 0.0, 20.0, 20.0]).frame().is_finite());
    assert_eq!(scene.node_mut(flat).set_scale(1.0).size(), DVec2::splat(50.0));
    assert_eq!(scene.take_problems(), []);
}

#[test]
fn siblings_go_by_z_order_and_then_by_arrival() {
    let mut scene = Scene::new([100.0, 100.0]);
    let [a, b, c] = add_groups(&mut scene, Scene::ROOT);
    let order = |scene: &Scene| scene.node(Scene::ROOT).children();
    scene.node_mut(a).set_z_order(0);
    assert_eq!(order(&scene), [a, b, c]);
    scene.node_mut(a).set_z_order(1).set_z_order(0);
    assert_eq!(order(&scene), [b, c, a]);
    scene.node_mut(c).set_z_order(i32::MIN).bring_to_front();
    scene.node_mut(b).bring_to_front();
    assert_eq!(order(&scene), [c, a, b]);
    scene.node_mut(c).set_z_order(i32::MAX);
    assert_eq!(order(&scene), [a, b, c]);
}

#[test]
fn names_find_the_oldest_attached_node() {
    let mut scene = Scene::new([100.0, 100.0]);
    let [first, holder] = add_groups(&mut scene, Scene::ROOT);
    let second = scene.add(holder, Panel::new()).set_name("twin").handle();
    scene.node_mut(first).set_name("twin");
    assert_eq!(scene.find_all("twin").collect::<Vec<_>>(), [first, second.id()]);
    assert_eq!(scene.find_as::<Panel>("twin"), Some(second));
    assert_eq!(scene.node(holder).find("twin"), Some(second.id()));
    assert_eq!(scene.find("twi"), None);

    scene.node_mut(first).set_name("");
    scene.detach(holder);
    assert_eq!((scene.node(first).name(), scene.find("twin")), (None, None));
    scene.reparent(holder, first).unwrap();
    assert_eq!(scene.find("twin"), Some(second.id()));
    scene.remove(first);
    assert_eq!((scene.find("twin"), scene.node_count()), (None, 1));
}

#[test]
fn dead_and_foreign_handles_name_nothing() {
    let (mut scene, mut other) = (Scene::new([100.0, 100.0]), Scene::new([100.0, 100.0]));
    let ([dead], [foreign]) = (add_groups(&mut scene, Scene::ROOT), add_groups(&mut other, Scene::ROOT));
    let [dead_child] = add_groups(&mut scene, dead);
    scene.remove(dead);
    let live: [_; 2] = add_groups(&mut scene, Scene::ROOT);
    for stale in [dead, dead_child, foreign] {
        assert!(!scene.contains(stale) && scene.get(stale).is_none() && scene.get_mut(stale).is_none());
        assert_eq!(scene.typed::<Group>(stale), None);
        assert_eq!(scene.reparent(stale, live[0]), Err(ReparentError::Dead));
        assert_eq!(scene.reparent_keeping_pose(live[0], stale), Err(ReparentError::Dead));
        assert_eq!(scene.convert_point([0.0, 0.0], stale, live[0]), None);
        scene.detach(stale);
        scene.remove_children(stale);
        scene.remove(stale);
        assert_eq!(scene.node(Scene::ROOT).children(), live);
    }
}

#[test]
#[should_panic = "was removed or belongs to another scene"]
fn indexing_by_a_dead_handle_panics_and_says_why() {
    let mut scene = Scene::new([100.0, 100.0]);
    let [node] = add_groups(&mut scene, Scene::ROOT);
    scene.remove(node);
    scene.node_mut(node);
}

#[test]
fn removing_the_root_only_empties_it() {
    let mut scene = Scene::new([100.0, 100.0]);
    add_groups::<3>(&mut scene, Scene::ROOT);
    scene.detach(Scene::ROOT);
    scene.remove(Scene::ROOT);
    assert_eq!((scene.node_count(), scene.node_mut(Scene::ROOT).size()), (1, DVec2::splat(100.0)));
}

#[test]
fn a_chain_of_100_000_fits_a_stack_of_one_mebibyte() {
    const DEPTH: usize = 100_000;
    let walk_every_way = || {
        let mut scene = Scene::new([100.0, 100.0]);
        let [top, other] = add_groups(&mut scene, Scene::ROOT);
        scene.node_mut(top).dock(Anchors::STRETCH);
        let leaf =
            (0..DEPTH).fold(top, |parent, _| scene.add(parent, Panel::new()).dock(Anchors::STRETCH).handle().id());
        scene.node_mut(leaf).set_name("leaf");
        assert_eq!(scene.hit_test([50.0, 50.0]), Some(leaf));
        assert_eq!(scene.hits([50.0, 50.0]).count(), DEPTH);

        scene.set_size([200.0, 200.0]);
        scene.node_mut(top).set_y_axis(YAxis::Up);
        assert_eq!(scene.node_mut(leaf).world_corners()[0], DVec2::new(0.0, 200.0));
        assert_eq!(scene.convert_point([0.0, 0.0], other, leaf), Some(DVec2::new(0.0, 200.0)));
        assert_eq!(scene.reparent(top, leaf), Err(ReparentError::Cycle));
        scene.reparent_keeping_pose(top, other).unwrap();
        assert_eq!(scene.hit_test([150.0, 150.0]), Some(leaf));
        assert_eq!((scene.find("leaf"), scene.node(top).find("leaf")), (Some(leaf), Some(leaf)));

        let halfway = scene.node(leaf).ancestors().nth(DEPTH / 2).unwrap();
        scene.remove(halfway);
        assert_eq!(scene.hits([50.0, 50.0]).count(), DEPTH / 2 - 2);
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(walk_every_way).unwrap().join().unwrap();
}
