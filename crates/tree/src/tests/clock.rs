//! Timers and ticks.

use super::*;

#[test]
fn timers_run_in_order_at_their_own_times() {
    on_each_stage(|rig| {
        let times = Log::new();
        let (once, repeating) = (times.writer(), times.writer());
        rig.after(ms(250), move |scene| once(scene.now()));
        rig.every(ms(100), move |scene, timer| {
            repeating(scene.now());
            if scene.now() == ms(300) {
                scene.cancel_timer(timer);
            }
        });
        let cancelled = rig.after(ms(50), |_| panic!("a cancelled timer ran"));
        assert!(rig.cancel_timer(cancelled) && !rig.cancel_timer(cancelled));
        assert_eq!(rig.next_wake(), Some(ms(100)));
        rig.advance_to(ms(130));
        rig.advance_to(ms(20));
        assert_eq!((rig.now(), rig.next_wake()), (ms(130), Some(ms(200))));
        rig.advance_to(ms(1000));
        assert_eq!((times.take(), rig.next_wake()), ([100, 200, 250, 300].map(ms).into(), None));
    });
}

#[test]
fn a_long_gap_and_an_endless_chain_take_bounded_work() {
    fn again(scene: &mut Scene) {
        scene.after(Duration::ZERO, again);
    }
    on_each_stage(|rig| {
        let write = rig.log.writer();
        rig.every(ms(10), move |_, _| write("beat"));
        rig.advance_to(ms(100_000_000));
        assert_eq!((rig.log.take().len(), rig.next_wake()), (100, Some(ms(100_000_010))));
        again(rig);
        rig.advance_by(ms(1));
        assert_eq!(rig.next_wake(), Some(rig.now()));
    });
}

#[test]
fn a_nodes_timer_ends_with_the_node() {
    on_each_stage(|rig| {
        let node = rig.staged(SQUARE);
        let fired = rig.record::<TimerFired>(node);
        let timer = rig.start_timer(node, ms(10), Some(ms(100)));
        rig.advance_by(ms(150));
        assert_eq!(fired.take(), [TimerFired(timer), TimerFired(timer)]);
        rig.remove(node);
        assert_eq!(rig.next_wake(), None);
    });
}

#[test]
fn ticks_come_once_a_frame_for_as_long_as_they_are_asked_for() {
    on_each_stage(|rig| {
        let node = rig.reactor(rig.stage, SQUARE, |_, _, cx| {
            if cx.now() < ms(40) {
                cx.request_tick();
                cx.request_tick();
            }
        });
        let ticks = rig.record::<Tick>(node);
        rig.request_tick(node);
        for frame in [16, 8, 33] {
            assert_eq!(rig.next_wake(), Some(rig.now()));
            rig.advance_by(ms(frame));
        }
        assert_eq!(rig.next_wake(), None);
        assert_eq!(ticks.take().iter().map(|tick| tick.elapsed).collect::<Vec<_>>(), [16, 8, 33].map(ms));
    });
}

#[test]
fn the_motion_of_hidden_and_detached_nodes_lets_the_loop_sleep_and_catches_up() {
    on_each_stage(|rig| {
        let (stage, node) = (rig.stage, rig.staged([0.0, 0.0, 10.0, 10.0]));
        rig.node_mut(node).on(|_: &Tick, cx| cx.request_tick());
        rig.request_tick(node);
        rig.animate(node, Animation::by(Property::POSITION, [10.0, 0.0], linear(100)).forever());
        rig.node_mut(stage).set_visible(false);
        assert_eq!(rig.next_wake(), None);

        rig.advance_to(ms(1050));
        assert_near(rig.position(node), [105.0, 0.0]);
        assert_eq!(rig.next_wake(), None);
        rig.node_mut(stage).set_visible(true).stop_animations();
        assert_eq!(rig.next_wake(), Some(ms(1050)));
        rig.detach(node);
        assert_eq!(rig.next_wake(), None);

        // The app is waiting for its call.
        rig.animate(node, Animation::delay(ms(50)).then_call(move |scene| scene.remove(node)));
        assert_eq!(rig.next_wake(), Some(ms(1100)));
    });
}
