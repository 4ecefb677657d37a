//! Explicit animations.

use super::{curves::integrate, *};
use crate::drawing::{ChangeKind, DrawnNode, Reader};

fn move_to(x: f64, milliseconds: u64) -> Animation {
    Animation::to(Property::POSITION, [x, 0.0], linear(milliseconds))
}

fn noting_end(rig: &Rig, animation: Animation) -> Animation {
    let write = rig.log.writer();
    animation.on_end(move |_, finished| write(if finished { "finished" } else { "interrupted" }))
}

#[test]
fn a_script_is_at_the_same_place_at_any_frame_rate() {
    for frame in [1, 7, 50, 350] {
        on_each_stage(|rig| {
            let (node, other, times) = (rig.staged(SQUARE), rig.staged(SQUARE), Log::new());
            let write = times.writer();
            let hop = Animation::by(Property::POSITION, [10.0, 0.0], linear(45)).then(Animation::delay(ms(15)));
            let script = (hop.repeat(3).with(Animation::to(Property::OPACITY, 0.5, linear(200)).on(other)))
                .then_call(move |scene| {
                    write(scene.now());
                    scene.animate(other, move_to(300.0, 300));
                })
                .then(move_to(130.0, 200));
            rig.animate(node, script);
            (0..350 / frame).for_each(|_| rig.advance_by(ms(frame)));
            assert_near(rig.position(node), [105.0, 0.0]);
            assert_near(rig.position(other), [150.0, 0.0]);
            assert_eq!((times.take(), rig.node(other).effects().opacity), (vec![ms(200)], 0.5));
            assert_eq!(rig.next_wake(), Some(rig.now()));
            rig.advance_by(ms(150));
            assert_eq!((rig.position(node).x, rig.next_wake(), rig.is_animating(node)), (130.0, None, false));
        });
    }
}

#[test]
fn the_loop_sleeps_through_a_delay_and_a_timer_sees_its_own_moment() {
    on_each_stage(|rig| {
        let node = rig.staged(SQUARE);
        rig.animate(node, Animation::delay(ms(500)).then(move_to(100.0, 100)));
        assert_eq!(rig.next_wake(), Some(ms(500)));
        let seen = Log::new();
        let write = seen.writer();
        rig.after(ms(550), move |scene| write(scene.node(node).placement().position().x));
        rig.advance_by(ms(1000));
        assert_eq!(seen.take(), [50.0]);
    });
}

#[test]
fn a_retargeted_spring_keeps_its_velocity() {
    let spring = Spring::physical(2.0, 200.0, 12.0);
    for implicit in [false, true] {
        on_each_stage(|rig| {
            let node = rig.staged(SQUARE);
            let (mut x, mut v) = (0.0, 0.0);
            for target in [100.0, -50.0, 20.0] {
                if implicit {
                    rig.transition(spring, |scene| _ = scene.node_mut(node).set_position([target, 0.0]));
                } else {
                    rig.animate(node, Animation::to(Property::POSITION, [target, 0.0], spring));
                }
                rig.advance_by(ms(100));
                (x, v) = integrate(200.0, 12.0, 0.1, (x - target, v));
                x += target;
                assert_near(rig.position(node), [x, 0.0]);
            }
            while rig.next_wake().is_some() {
                x = rig.position(node).x;
                rig.advance_by(ms(1));
            }
            assert!((x - 20.0).abs() < 0.02 && rig.position(node).x == 20.0 && rig.now() < ms(4000));
        });
    }
}

#[test]
fn a_spring_takes_its_velocity_from_an_easing_or_a_throw() {
    on_each_stage(|rig| {
        let (eased, thrown, spring) = (rig.staged(SQUARE), rig.staged(SQUARE), Spring::physical(2.0, 200.0, 12.0));
        rig.animate(eased, Animation::between(Property::POSITION, [-50.0, 0.0], [50.0, 0.0], linear(200)));
        rig.advance_by(ms(100));
        rig.animate(eased, Animation::to(Property::POSITION, DVec2::ZERO, spring));
        rig.animate(thrown, Animation::thrown(Property::POSITION, DVec2::ZERO, [500.0, 0.0], spring));
        rig.advance_by(ms(100));
        for node in [eased, thrown] {
            assert_near(rig.position(node), [integrate(200.0, 12.0, 0.1, (0.0, 500.0)).0, 0.0]);
        }
    });
}

#[test]
fn relative_moves_add_up_when_they_overlap() {
    on_each_stage(|rig| {
        let node = rig.staged(SQUARE);
        for _ in 0..3 {
            rig.animate(node, Animation::by(Property::POSITION, [10.0, 0.0], linear(100)));
            rig.advance_by(ms(30));
        }
        rig.advance_by(ms(100));
        assert_near(rig.position(node), [30.0, 0.0]);
    });
}

#[test]
fn a_direct_set_wins_and_leaves_other_properties_going() {
    on_each_stage(|rig| {
        let tile = rig.colored();
        let fade = Animation::to(Property::OPACITY, 0.0, linear(100));
        let tint = Animation::to(Tile::COLOR, Color::WHITE, linear(100));
        let script = noting_end(rig, Animation::parallel([move_to(100.0, 100), fade, tint]).then(move_to(9.0, 10)));
        rig.animate(tile, script);
        rig.advance_by(ms(20));
        assert_eq!(rig.node(tile).0, Color::rgb(51, 51, 51));
        // Even a set to the value that it already has.
        rig.node_mut(tile).set_position([20.0, 0.0]).0 = Color::hex(0xff0000);
        rig.advance_by(ms(200));
        let node = rig.node(tile);
        assert_eq!((node.placement().position().x, node.0, node.effects().opacity), (20.0, Color::hex(0xff0000), 0.0));
        rig.expect(&["interrupted"]);
    });
}

#[test]
fn stopping_or_removing_ends_even_an_endless_animation() {
    let ways: [fn(&mut Scene, NodeId, AnimationId); 3] = [
        |scene, _, id| scene.stop_animation(id),
        |scene, node, _| _ = scene.node_mut(node).stop_animations(),
        |scene, node, _| scene.remove(node),
    ];
    for end in ways {
        on_each_stage(|rig| {
            let node = rig.staged(SQUARE);
            let script = noting_end(rig, Animation::by(Property::POSITION, [10.0, 0.0], linear(10)).forever());
            let id = rig.animate(node, script);
            rig.advance_by(ms(95));
            end(rig, node, id);
            assert!(!rig.is_running(id) && !rig.is_animating(node));
            rig.advance_by(ms(50));
            rig.expect(&["interrupted"]);
            assert_eq!(rig.next_wake(), None);
            assert!(!rig.contains(node) || rig.position(node).x == 95.0);
        });
    }
}

#[test]
fn an_endless_repeat_of_nothing_does_not_hang() {
    on_each_stage(|rig| {
        let node = rig.staged(SQUARE);
        let id = rig.animate(node, Animation::sequence([]).forever());
        rig.advance_by(ms(16));
        assert!(rig.is_running(id));
    });
}

#[test]
fn a_node_animates_its_own_value_from_its_own_event() {
    struct Lamp(f64);
    const GLOW: Property<f64, Lamp> = Property::new("glow", |lamp| lamp.0, |lamp, glow| lamp.0 = glow);
    impl Node for Lamp {
        fn event(&mut self, _: &Event, cx: &mut EventContext<'_>) {
            cx.animate(Animation::to(GLOW, 8.0, linear(100)));
        }
    }
    on_each_stage(|rig| {
        let lamp = rig.scene.add(rig.stage, Lamp(0.0)).handle();
        rig.click(lamp);
        rig.advance_by(ms(25));
        assert_eq!(rig.node(lamp).0, 2.0);
    });
}

#[test]
fn a_wrong_type_or_a_nan_is_reported_and_changes_nothing() {
    on_each_stage(|rig| {
        let stage = rig.stage;
        rig.animate(stage, Animation::to(Tile::COLOR, Color::WHITE, ms(10)));
        rig.animate(stage, Animation::to(Property::OPACITY, f64::NAN, ms(10)));
        let problems = rig.take_problems();
        assert!(problems[0].message.contains("another node type") && problems[1].message.contains("NaN"));
        assert_eq!(rig.next_wake(), None);
    });
}

#[test]
fn snapping_is_off_from_the_first_move_to_the_last_and_the_frames_between_are_plain_moves() {
    on_each_stage(|rig| {
        let (node, mut reader) = (rig.staged(SQUARE), Reader::default());
        reader.read(rig);
        rig.animate(node, move_to(20.0, 20).then(move_to(40.0, 20)));
        let frames = [0; 4].map(|_| {
            rig.advance_by(ms(10));
            let change =
                reader.read(rig).1.unwrap().iter().find(|change| change.node == node).map(|change| change.kind);
            (change.unwrap(), DrawnNode::get(rig, node).unwrap().allows_snapping())
        });
        use ChangeKind::{Moved, Reshaped};
        assert_eq!(frames, [(Reshaped, false), (Moved, false), (Moved, false), (Reshaped, true)]);
        rig.animate(node, Animation::to(Property::OPACITY, 0.0, ms(100)));
        assert!(DrawnNode::get(rig, node).unwrap().allows_snapping());
    });
}
