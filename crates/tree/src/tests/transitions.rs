//! Implicit animations.

use glam::DAffine2;
use thumbtack_paint::Shadow;

use super::*;

/// Sets everything that a transition covers, `way` of the way from the defaults to some other values.
fn pose(mut node: NodeMut<'_, Tile>, way: f64) {
    let some = DVec2::new(0.25, 0.5) * way;
    let shadow = Shadow::new(Color::rgba(0, 0, 0, (200.0 * way) as u8), some, way);
    node.set_position(some).set_size_delta(some + 50.0).set_anchor_point(some).set_anchors(Anchors::new(some, some));
    node.set_rotation(way).set_scale(1.0 + way).set_skew(some).set_bounds_origin(some);
    node.set_transform(DAffine2::from_translation(some)).set_opacity(1.0 - way / 2.0);
    node.set_blur(way).set_backdrop_blur(way).set_drop_shadow((way > 0.0).then_some(shadow));
    node.0 = Color::rgb((200.0 * way) as u8, 0, 0);
}

#[track_caller]
fn assert_posed(rig: &mut Rig, tile: Handle<Tile>, way: f64) {
    let model = rig.colored();
    pose(rig.node_mut(model), way);
    let (tile, model) = (rig.node(tile), rig.node(model));
    assert_eq!((tile.placement(), tile.effects(), tile.0), (model.placement(), model.effects(), model.0));
}

#[test]
fn a_transition_animates_all_that_its_block_sets() {
    on_each_stage(|rig| {
        let tile = rig.colored();
        let added = rig.transition(linear(400), |scene| {
            pose(scene.node_mut(tile), 1.0);
            scene.add(tile, Group).set_position([7.0, 0.0]).handle().id()
        });
        assert_eq!(rig.position(added).x, 7.0);
        for way in [0.0, 0.25, 0.5, 0.75, 1.0] {
            assert_posed(rig, tile, way);
            rig.advance_by(ms(100));
        }
        assert_eq!(rig.next_wake(), None);
    });
}

#[test]
fn every_setter_interrupts_its_own_animation() {
    on_each_stage(|rig| {
        let tile = rig.colored();
        rig.transition(linear(400), |scene| pose(scene.node_mut(tile), 1.0));
        rig.advance_by(ms(100));
        pose(rig.node_mut(tile), 0.5);
        rig.advance_by(ms(10));
        assert_posed(rig, tile, 0.5);
        assert_eq!(rig.next_wake(), None);
    });
}

#[test]
fn a_transition_that_is_undone_at_once_goes_nowhere() {
    on_each_stage(|rig| {
        let tile = rig.colored();
        for way in [1.0, 0.0] {
            rig.transition(linear(400), |scene| pose(scene.node_mut(tile), way));
        }
        rig.advance_by(ms(100));
        assert_posed(rig, tile, 0.0);
    });
}

#[test]
fn setting_the_same_target_again_does_not_restart_it() {
    on_each_stage(|rig| {
        let tile = rig.colored();
        for _ in 0..3 {
            rig.transition(linear(400), |scene| pose(scene.node_mut(tile), 1.0));
            rig.advance_by(ms(100));
        }
        assert_posed(rig, tile, 0.75);
    });
}

#[test]
fn an_inner_transition_has_its_own_timing() {
    on_each_stage(|rig| {
        let node = rig.staged(SQUARE);
        rig.transition(linear(400), |scene| {
            scene.node_mut(node).set_position([100.0, 0.0]);
            scene.transition(linear(200), |scene| _ = scene.node_mut(node).set_opacity(0.0));
        });
        rig.advance_by(ms(100));
        assert_eq!((rig.position(node).x, rig.node(node).effects().opacity), (25.0, 0.5));
    });
}

#[test]
fn a_width_goes_from_the_measured_one_and_leaves_the_height_to_measuring() {
    struct Paragraph;
    impl Node for Paragraph {
        fn measure(&mut self, known: KnownSize) -> Option<DVec2> {
            let width = known.width.unwrap_or(100.0);
            Some(DVec2::new(width, 6000.0 / width))
        }
    }
    on_each_stage(|rig| {
        let text = rig.scene.add(rig.stage, Paragraph).handle();
        rig.transition(linear(100), |scene| _ = scene.node_mut(text).set_width(300.0));
        rig.advance_by(ms(50));
        assert_near(rig.node_mut(text).size(), [200.0, 30.0]);
    });
}

#[test]
fn a_layout_can_animate_its_childrens_moves() {
    struct Row;
    impl Node for Row {
        fn layout(&mut self, cx: &mut LayoutContext<'_>) {
            let id = cx.id();
            cx.scene().transition(linear(100), |scene| {
                for (index, child) in scene.node(id).children().into_iter().enumerate() {
                    scene.node_mut(child).set_frame([100.0 * index as f64, 0.0, 100.0, 100.0]);
                }
            });
        }
    }
    on_each_stage(|rig| {
        let row = rig.scene.add(rig.stage, Row).handle().id();
        let [first, second] = [0.0, 100.0].map(|x| rig.tile(row, [x, 0.0, 100.0, 100.0]));
        rig.advance_by(ms(10));
        rig.remove(first);
        for x in [75.0, 50.0, 25.0, 0.0] {
            rig.advance_by(ms(25));
            assert_eq!(rig.node_mut(second).frame().min.x, x);
        }
        assert_eq!((rig.next_wake(), rig.take_problems()), (None, vec![]));
    });
}
