//! Clicks, drags and pinches, and who owns them.

use super::*;

const FINGERS: [PointerId; 2] = [PointerId::Touch(1), PointerId::Touch(2)];

/// A button within a view that claims drags.
fn button_in_view(rig: &mut Rig) -> (NodeId, NodeId) {
    let view = rig.staged([0.0, 0.0, 200.0, 200.0]);
    let button = rig.tile(view, SQUARE);
    rig.note::<DragStarted>(view, "scroll");
    rig.note::<PointerCancelled>(button, "cancelled");
    rig.note::<Clicked>(button, "clicked");
    (view, button)
}

#[test]
fn a_click_needs_a_press_and_a_release_on_the_node() {
    on_each_stage(|rig| {
        let button = rig.staged(SQUARE);
        rig.tile(button, [20.0, 20.0, 20.0, 20.0]);
        rig.note::<Clicked>(button, "clicked");
        for (from, to) in [(INSIDE, OUTSIDE), (OUTSIDE, INSIDE)] {
            rig.press(MOUSE, from);
            rig.release(MOUSE, to);
        }
        rig.expect(&[]);
        rig.press(MOUSE, INSIDE);
        rig.slide(MOUSE, OUTSIDE);
        assert!(rig.is_pressed(button) && !rig.is_hovered(button));
        rig.release(MOUSE, [80.0, 80.0]);
        rig.expect(&["clicked"]);
    });
}

#[test]
fn clicks_count_while_they_are_quick_and_close() {
    on_each_stage(|rig| {
        let node = rig.staged(SQUARE);
        let clicks = rig.record::<Clicked>(node);
        rig.note::<DoubleClicked>(node, "double");
        for (pause, at) in [(0, INSIDE), (100, INSIDE), (100, INSIDE), (600, INSIDE), (100, [80.0, 80.0])] {
            rig.advance_by(ms(pause));
            rig.tap(at);
        }
        assert_eq!(clicks.take().iter().map(|click| click.clicks).collect::<Vec<_>>(), [1, 2, 3, 1, 1]);
        rig.expect(&["double"]);
        assert_eq!(rig.next_wake(), None);
    });
}

#[test]
fn the_secondary_button_neither_clicks_nor_drags() {
    on_each_stage(|rig| {
        let (_, button) = button_in_view(rig);
        rig.note::<SecondaryClicked>(button, "menu");
        let (from, to) = (rig.window(INSIDE), rig.window([60.0, 60.0]));
        rig.handle_input(Input::PointerDown(MOUSE, from, PointerButton::Secondary));
        rig.handle_input(Input::PointerUp(MOUSE, to, PointerButton::Secondary));
        rig.expect(&["menu"]);
    });
}

#[test]
fn a_long_press_replaces_the_click_only_where_it_is_wanted() {
    on_each_stage(|rig| {
        let (_, button) = button_in_view(rig);
        let hold = |rig: &mut Rig| {
            rig.press(FINGERS[0], INSIDE);
            assert_eq!(rig.next_wake(), Some(rig.now() + ms(500)));
            rig.advance_by(ms(600));
            rig.release(FINGERS[0], INSIDE);
        };
        hold(rig);
        rig.note::<LongPressed>(button, "held");
        hold(rig);
        rig.expect(&["clicked", "held"]);
    });
}

#[test]
fn a_scroll_cancels_the_press_inside_it_but_a_tremor_does_not() {
    on_each_stage(|rig| {
        let (view, button) = button_in_view(rig);
        rig.press(MOUSE, INSIDE);
        rig.release(MOUSE, [31.0, 31.0]);
        rig.expect(&["clicked"]);
        rig.press(MOUSE, INSIDE);
        rig.slide(MOUSE, [30.0, 60.0]);
        assert_eq!(
            (rig.gesture_owner(MOUSE), rig.is_pressed(button), rig.is_hovered(button)),
            (Some(view), false, false)
        );
        rig.release(MOUSE, INSIDE);
        rig.expect(&["scroll", "cancelled"]);
    });
}

#[test]
fn a_slider_that_claimed_first_keeps_its_drag_beyond_the_clip() {
    on_each_stage(|rig| {
        let (view, _) = button_in_view(rig);
        rig.node_mut(view).set_clip(Clip::BOUNDS).on(|moved: &PointerMoved, cx| assert!(!cx.claim(moved.id)));
        let slider = rig.tile(view, SQUARE);
        rig.node_mut(slider).set_cursor(CursorIcon::Grab).on(|down: &PointerDown, cx| assert!(cx.claim(down.id)));
        let moves = rig.record::<PointerMoved>(slider);
        rig.press(MOUSE, INSIDE);
        rig.slide(MOUSE, OUTSIDE);
        assert_near(moves.take()[0].position, OUTSIDE);
        assert_eq!(rig.cursor(), CursorIcon::Grab);
        rig.expect(&[]);
    });
}

#[test]
fn the_deepest_view_that_can_move_that_way_wins_and_keeps_the_drag() {
    on_each_stage(|rig| {
        let view = |rig: &mut Rig, parent, axis: DVec2| {
            rig.reactor(parent, SQUARE, move |_, event, cx| {
                if matches!(event, Event::DragStarted(drag) if drag.offset.normalize().dot(axis).abs() > 0.5) {
                    cx.set_handled();
                }
            })
        };
        let outer = view(rig, rig.stage, DVec2::Y);
        let inner = view(rig, outer, DVec2::X);
        for (first, winner) in [([60.0, 30.0], inner), ([30.0, 60.0], outer), ([60.0, 60.0], inner)] {
            rig.press(MOUSE, INSIDE);
            for at in [first, [30.0, 90.0], [90.0, 30.0]] {
                rig.slide(MOUSE, at);
                assert_eq!(rig.gesture_owner(MOUSE), Some(winner));
            }
            rig.release(MOUSE, INSIDE);
        }
    });
}

#[test]
fn a_dragged_node_stays_under_the_pointer_and_learns_its_velocity() {
    on_each_stage(|rig| {
        let node = rig.staged(SQUARE);
        rig.node_mut(node).set_scale(2.0).on(|drag: &Dragged, cx| {
            let position = cx.node().placement().position() + drag.parent_delta;
            cx.node().set_position(position);
        });
        let ends = rig.record::<DragEnded>(node);
        for (start, pause, velocity) in [(30.0, 0, 100.0), (70.0, 200, 0.0)] {
            rig.press(MOUSE, [start, 30.0]);
            for step in 1..=20 {
                rig.advance_by(ms(10));
                rig.slide(MOUSE, [start + 2.0 * f64::from(step), 30.0]);
            }
            rig.advance_by(ms(pause));
            rig.release(MOUSE, [start + 40.0, 30.0]);
            let end = ends.take()[0].0;
            assert_near(end.velocity, [velocity, 0.0]);
            assert_near(end.offset, [20.0, 0.0]);
        }
        assert_near(rig.position(node), [80.0, 0.0]);
    });
}

#[test]
fn a_vanishing_node_loses_its_gesture_hover_and_focus() {
    for (way, vanish) in VANISHINGS.into_iter().enumerate() {
        on_each_stage(|rig| {
            let (view, button) = button_in_view(rig);
            rig.node_mut(button).set_focusable(true);
            rig.note::<PointerLeft>(button, "left");
            rig.note::<FocusLost>(button, "lost");
            rig.press(MOUSE, INSIDE);
            vanish(rig, view);
            assert!(!rig.is_pressed(button) && !rig.is_hovered(button) && rig.focused().is_none());
            rig.advance_by(ms(1));
            rig.expect(if way == 0 { &[] } else { &["cancelled", "left", "lost"] });
            if way > 0 {
                rig.scene.reparent(view, rig.stage).unwrap();
                rig.node_mut(view).set_visible(true).set_enabled(true);
            }
            assert!(rig.release(MOUSE, INSIDE));
            rig.expect(&[]);
        });
    }
}

#[test]
fn a_drag_outlives_the_row_it_began_on_and_a_change_of_parent() {
    on_each_stage(|rig| {
        let (view, button) = button_in_view(rig);
        let ends = rig.record::<DragEnded>(view);
        rig.press(MOUSE, INSIDE);
        rig.remove(button);
        rig.slide(MOUSE, [30.0, 60.0]);
        rig.reparent_keeping_pose(view, Scene::ROOT).unwrap();
        rig.release(MOUSE, [30.0, 90.0]);
        let end = ends.take()[0].0;
        assert!(!end.cancelled);
        assert_near(end.offset, [0.0, 60.0]);
    });
}

#[test]
fn losing_the_window_cancels_the_gesture_and_the_modifiers() {
    on_each_stage(|rig| {
        let (view, _) = button_in_view(rig);
        let ends = rig.record::<DragEnded>(view);
        rig.handle_input(Input::Modifiers(Modifiers::ALT));
        rig.press(MOUSE, INSIDE);
        rig.press(FINGERS[0], [150.0, 150.0]);
        rig.slide(FINGERS[0], [150.0, 190.0]);
        rig.handle_input(Input::WindowFocused(false));
        assert_eq!((rig.modifiers(), rig.next_wake()), (Modifiers::empty(), None));
        rig.release(MOUSE, INSIDE);
        rig.expect(&["scroll", "cancelled"]);
        assert!(ends.take()[0].cancelled);
    });
}

#[test]
fn a_node_scaled_to_nothing_takes_no_hits_and_sees_no_nan() {
    on_each_stage(|rig| {
        let node = rig.staged(SQUARE);
        let (cancels, moves) = (rig.record::<PointerCancelled>(node), rig.record::<PointerMoved>(node));
        rig.note::<Clicked>(node, "clicked");
        rig.press(MOUSE, INSIDE);
        rig.node_mut(node).set_scale(0.0);
        rig.slide(MOUSE, [0.0, 0.0]);
        rig.tap([0.0, 0.0]);
        assert!(cancels.take()[0].position.is_finite() && moves.take().is_empty());
        rig.node_mut(node).set_scale(1.0);
        rig.tap(INSIDE);
        rig.expect(&["clicked"]);
    });
}

#[test]
fn two_fingers_drag_two_nodes() {
    on_each_stage(|rig| {
        let nodes = [0.0, 200.0].map(|x| rig.staged([x, 0.0, 100.0, 100.0]));
        let drags = nodes.map(|node| rig.record::<Dragged>(node));
        rig.press(FINGERS[0], [50.0, 50.0]);
        rig.press(FINGERS[1], [250.0, 50.0]);
        rig.slide(FINGERS[0], [50.0, 80.0]);
        rig.slide(FINGERS[1], [250.0, 10.0]);
        assert_near(drags[0].take()[0].delta, [0.0, 30.0]);
        assert_near(drags[1].take()[0].delta, [0.0, -40.0]);
    });
}

#[test]
fn two_fingers_pinch_and_the_one_that_stays_drags_on() {
    on_each_stage(|rig| {
        let (view, _) = button_in_view(rig);
        rig.node_mut(view).on(|_: &Pinched, cx| cx.set_handled());
        let (pinches, drags) = (rig.record::<Pinched>(view), rig.record::<Dragged>(view));
        rig.press(FINGERS[0], [80.0, 50.0]);
        rig.press(FINGERS[1], [120.0, 50.0]);
        for (finger, x) in [(0, 78.0), (1, 122.0), (1, 150.0), (0, 76.0), (0, 30.0)] {
            rig.slide(FINGERS[finger], [x, 50.0]);
        }
        let pinches = pinches.take();
        assert!((pinches.iter().map(|pinch| pinch.factor).product::<f64>() - 3.0).abs() < 1e-9);
        assert_near(pinches.iter().map(|pinch| pinch.delta).sum(), [-10.0, 0.0]);
        assert_near(pinches[pinches.len() - 1].pointer.position, [90.0, 50.0]);
        rig.release(FINGERS[1], [150.0, 50.0]);
        rig.release(FINGERS[0], [30.0, 80.0]);
        assert_near(drags.take().iter().map(|drag| drag.delta).sum(), [0.0, 30.0]);
        rig.expect(&["cancelled", "scroll"]);
    });
}

#[test]
fn under_random_input_and_edits_every_start_has_one_end() {
    for seed in 0..20 {
        on_each_stage(|rig| {
            let mut rng = fastrand::Rng::with_seed(seed);
            let (mut nodes, log) = (vec![rig.stage], Log::new());
            for index in 0..10 {
                let (write, drags) = (log.writer(), rng.bool());
                let frame = [rng.f64() * 40.0, rng.f64() * 40.0, 80.0, 80.0];
                let node = rig.reactor(nodes[rng.usize(..nodes.len())], frame, move |_, event, cx| match event {
                    Event::PointerEntered(_) => write((index, 0, true)),
                    Event::PointerLeft(_) => write((index, 0, false)),
                    Event::FocusEntered(_) => write((index, 1, true)),
                    Event::FocusLeft(_) => write((index, 1, false)),
                    Event::DragStarted(drag) if drags && drag.pointer.id == MOUSE => {
                        cx.set_handled();
                        write((index, 2, true));
                    }
                    Event::DragEnded(drag) if drag.pointer.id == MOUSE => write((index, 2, false)),
                    Event::Pinched(_) if drags => cx.set_handled(),
                    _ => {}
                });
                nodes.push(rig.node_mut(node).set_focusable(rng.bool()).handle());
            }
            for _ in 0..500 {
                let (node, at) = (nodes[rng.usize(1..nodes.len())], [rng.f64() * 160.0, rng.f64() * 160.0]);
                let pointer = [MOUSE, MOUSE, FINGERS[0], FINGERS[1]][rng.usize(..4)];
                match rng.u8(..12) {
                    0 | 1 => _ = rig.press(pointer, at),
                    2 => _ = rig.release(pointer, at),
                    3 => VANISHINGS[rng.usize(1..4)](rig, node),
                    4 | 5 => {
                        rig.node_mut(node).set_visible(true).set_enabled(true);
                        _ = rig.reparent(node, nodes[rng.usize(..4)]);
                    }
                    6 => _ = rig.key(Modifiers::empty(), Key::Tab),
                    7 => rig.advance_by(ms(rng.u64(..400))),
                    _ => _ = rig.slide(pointer, at),
                }
            }
            rig.handle_input(Input::WindowFocused(false));
            let mut open = [[false; 3]; 10];
            for (index, kind, starts) in log.take() {
                assert_ne!(std::mem::replace(&mut open[index][kind], starts), starts, "seed {seed}, kind {kind}");
            }
            assert_eq!((open, rig.next_wake()), ([[false; 3]; 10], None), "seed {seed}");
        });
    }
}
