//! Who is told, in what order and in what space.

use thumbtack_paint::Rect;

use super::*;
use crate::drawing::{ChangeKind, Reader};

#[test]
fn events_go_down_then_up_in_each_nodes_own_space() {
    on_each_stage(|rig| {
        let outer = rig.staged([10.0, 20.0, 200.0, 200.0]);
        let inner = rig.tile(outer, [5.0, 5.0, 50.0, 50.0]);
        let seen = Log::new();
        for node in [outer, inner] {
            let (down, up) = (seen.writer(), seen.writer());
            rig.node_mut(node).intercept(move |event: &PointerDown, cx| down((cx.id(), cx.target(), event.0)));
            rig.node_mut(node).on(move |event: &PointerDown, cx| up((cx.id(), cx.target(), event.0)));
        }
        rig.press(MOUSE, [40.0, 40.0]);
        let (seen, in_window) = (seen.take(), rig.window([40.0, 40.0]));
        assert_eq!(seen.iter().map(|entry| entry.0).collect::<Vec<_>>(), [outer, inner, inner, outer]);
        for (node, target, pointer) in seen {
            assert_eq!((target, pointer.window_position), (inner, in_window));
            assert_near(pointer.position, if node == outer { [30.0, 20.0] } else { [25.0, 15.0] });
        }
    });
}

#[test]
fn a_handled_event_reaches_the_nodes_other_handlers_and_no_further() {
    on_each_stage(|rig| {
        let outer = rig.staged(SQUARE);
        let inner = rig.reactor(outer, SQUARE, |_, _, cx| cx.set_handled());
        rig.note::<Clicked>(inner, "inner");
        rig.note::<Clicked>(outer, "outer");
        rig.tap(INSIDE);
        rig.expect(&["inner"]);
        rig.node_mut(outer).intercept(|_: &Clicked, cx| cx.set_handled());
        rig.tap(INSIDE);
        rig.expect(&[]);
    });
}

#[test]
fn only_input_over_a_node_or_handled_is_consumed() {
    on_each_stage(|rig| {
        rig.staged(SQUARE);
        assert!(rig.slide(MOUSE, INSIDE) && !rig.slide(MOUSE, OUTSIDE));
        assert!(!rig.handle_input(Input::Wheel(WheelDelta::Lines(DVec2::Y))));
        assert!(rig.press(MOUSE, INSIDE) && rig.slide(MOUSE, OUTSIDE) && rig.release(MOUSE, OUTSIDE));
        assert!(!rig.press(MOUSE, OUTSIDE) && !rig.slide(MOUSE, INSIDE) && !rig.release(MOUSE, INSIDE));
        assert!(!rig.key(Modifiers::empty(), Key::Char('w')) && !rig.key(Modifiers::empty(), Key::Tab));
    });
}

#[test]
fn emitted_values_bubble_after_the_present_event() {
    struct Saved;
    on_each_stage(|rig| {
        let write = rig.log.writer();
        let outer =
            rig.reactor(rig.stage, SQUARE, move |_, event, _| event.get::<Saved>().map_or((), |_| write("node")));
        let inner = rig.reactor(outer, SQUARE, |_, event, cx| match event {
            Event::Clicked(_) => cx.emit(Saved),
            Event::Custom(_) => panic!("a node was told what it emitted"),
            _ => {}
        });
        rig.note::<Saved>(inner, "inner saved");
        rig.note::<Saved>(outer, "outer saved");
        rig.note::<Clicked>(outer, "outer clicked");
        rig.tap(INSIDE);
        rig.expect(&["outer clicked", "inner saved", "node", "outer saved"]);
    });
}

#[test]
fn a_node_may_remove_itself_and_its_parent_mid_route() {
    on_each_stage(|rig| {
        let outer = rig.staged(SQUARE);
        let inner = rig.reactor(outer, SQUARE, move |_, event, cx| {
            if let Event::PointerUp(_) = event {
                cx.scene().remove(outer);
                cx.scene().add(Scene::ROOT, Group).on(|_: &PointerUp, _| panic!("a new node took a dead one's place"));
            }
        });
        rig.note::<PointerUp>(inner, "inner");
        rig.note::<PointerUp>(outer, "outer");
        rig.note::<PointerUp>(rig.stage, "stage");
        rig.note::<Clicked>(rig.stage, "clicked");
        rig.tap(INSIDE);
        rig.expect(&["stage"]);
    });
}

#[test]
fn handlers_survive_detaching_and_are_dropped_on_removal() {
    on_each_stage(|rig| {
        let (node, stage, token) = (rig.staged(SQUARE), rig.stage, Rc::new(()));
        let held = token.clone();
        rig.node_mut(node).on(move |_: &KeyUp, _| _ = held.clone());
        rig.note::<Clicked>(node, "clicked");
        rig.detach(node);
        rig.reparent(node, stage).unwrap();
        rig.node_mut(node).on(|_: &Clicked, cx| _ = cx.node().off::<Clicked>());
        rig.tap(INSIDE);
        rig.tap(INSIDE);
        rig.expect(&["clicked"]);
        rig.remove(node);
        assert_eq!(Rc::strong_count(&token), 1);
    });
}

#[test]
fn clipped_ignoring_and_disabled_nodes_take_no_clicks() {
    on_each_stage(|rig| {
        let (back, front) = (rig.staged(SQUARE), rig.staged([0.0, 0.0, 10.0, 10.0]));
        let child = rig.tile(front, SQUARE);
        rig.note::<Clicked>(back, "back");
        rig.note::<Clicked>(child, "child");
        rig.node_mut(front).set_clip(Clip::BOUNDS);
        rig.tap(INSIDE);
        rig.node_mut(front).set_clip(None).set_ignores_hits(true);
        rig.tap(INSIDE);
        rig.expect(&["back", "back"]);

        let changes = rig.record::<EnabledChanged>(child);
        rig.note::<Clicked>(rig.stage, "stage");
        rig.node_mut(front).set_ignores_hits(false).set_enabled(false);
        rig.tap(INSIDE);
        rig.click(child);
        rig.expect(&[]);
        rig.node_mut(front).set_enabled(true);
        rig.tap(INSIDE);
        rig.expect(&["child", "stage"]);
        assert_eq!(changes.take(), [EnabledChanged(false), EnabledChanged(true)]);
    });
}

#[test]
fn hover_and_cursor_follow_things_that_move_under_a_still_mouse() {
    on_each_stage(|rig| {
        let outer = rig.staged([200.0, 0.0, 100.0, 100.0]);
        let inner = rig.tile(outer, SQUARE);
        rig.node_mut(outer).set_cursor(CursorIcon::Pointer);
        rig.note::<PointerEntered>(outer, "entered");
        rig.note::<PointerLeft>(outer, "left");
        rig.slide(MOUSE, INSIDE);
        assert_eq!((rig.cursor(), rig.next_wake()), (CursorIcon::Default, None));

        rig.node_mut(outer).set_position([0.0, 0.0]);
        Reader::default().read(rig);
        assert_eq!(rig.next_wake(), Some(rig.now()));
        rig.advance_by(ms(16));
        assert_eq!((rig.cursor(), rig.is_hovered(inner), rig.next_wake()), (CursorIcon::Pointer, true, None));
        rig.remove(inner);
        rig.advance_by(ms(16));
        rig.expect(&["entered"]);
        rig.handle_input(Input::PointerLeft);
        rig.expect(&["left"]);
    });
}

#[test]
fn a_pointer_move_paints_only_nodes_that_listen_and_draws_only_what_changed() {
    on_each_stage(|rig| {
        let plain = rig.staged(SQUARE);
        let chart = rig.reactor(plain, SQUARE, |color, event, _| {
            if matches!(event, Event::PointerMoved(moved) if moved.position.x > 50.0) {
                *color = Color::WHITE;
            }
        });
        rig.tile(chart, SQUARE);
        rig.slide(MOUSE, INSIDE);
        let mut reader = Reader::default();
        reader.read(rig);
        rig.slide(MOUSE, [40.0, 40.0]);
        assert!(!rig.has_changes());
        let work = reader.read(rig).0;
        assert_eq!((work.nodes_laid_out, work.nodes_painted), (0, 1));
        rig.slide(MOUSE, [60.0, 40.0]);
        let changes: Vec<_> = reader.read(rig).1.unwrap().iter().map(|change| (change.node, change.kind)).collect();
        assert_eq!(changes, [(chart, ChangeKind::Repainted)]);
    });
}

#[test]
fn a_node_keeps_its_size_and_paint_while_its_own_event_reads_the_scene() {
    struct Word(f64);
    impl Node for Word {
        fn measure(&mut self, _: KnownSize) -> Option<DVec2> {
            Some(DVec2::splat(self.0))
        }

        fn paint(&self, canvas: &mut Canvas) {
            Tile(Color::BLACK).paint(canvas);
        }

        fn event(&mut self, event: &Event, cx: &mut EventContext<'_>) {
            if let Event::Clicked(click) = event {
                self.0 = 80.0;
                cx.repaint();
                assert_eq!(cx.bounds(), Rect::new(0.0, 0.0, 50.0, 50.0));
                assert_eq!(cx.scene().hit_test(click.window_position), Some(cx.id()));
            }
            cx.unchanged();
        }
    }
    on_each_stage(|rig| {
        let word = rig.scene.add(rig.stage, Word(50.0)).handle();
        rig.tap(INSIDE);
        assert_near(rig.node_mut(word).size(), [80.0, 80.0]);
    });
}

#[test]
fn the_deepest_view_that_can_move_takes_the_wheel_and_keeps_it() {
    on_each_stage(|rig| {
        let view = |rig: &mut Rig, parent, name, axis: DVec2| {
            let write = rig.log.writer();
            rig.reactor(parent, SQUARE, move |_, event, cx| {
                if matches!(event, Event::Wheel(wheel) if wheel.delta.dot(axis).abs() > 1.0) {
                    write(name);
                    cx.set_handled();
                }
            })
        };
        let outer = view(rig, rig.stage, "outer", DVec2::Y);
        view(rig, outer, "inner", DVec2::X);
        rig.slide(MOUSE, INSIDE);
        let wheel = |rig: &mut Rig, pause, by| {
            rig.advance_by(ms(pause));
            let by = rig.window(by) - rig.window([0.0, 0.0]);
            rig.handle_input(Input::Wheel(WheelDelta::Pixels(by)));
        };
        wheel(rig, 0, [0.0, 20.0]);
        wheel(rig, 50, [5.0, 20.0]);
        wheel(rig, 500, [20.0, 0.0]);
        rig.expect(&["outer", "outer", "inner"]);
    });
}

#[test]
fn the_wheel_with_control_is_a_pinch() {
    on_each_stage(|rig| {
        let node = rig.staged(SQUARE);
        let pinches = rig.record::<Pinched>(node);
        rig.node_mut(node).on(|_: &Pinched, cx| cx.set_handled());
        rig.note::<Wheel>(node, "wheel");
        rig.slide(MOUSE, INSIDE);
        rig.handle_input(Input::Pinch(1.5));
        rig.handle_input(Input::Modifiers(Modifiers::CONTROL));
        rig.handle_input(Input::Wheel(WheelDelta::Lines(DVec2::Y)));
        rig.expect(&[]);
        let pinches = pinches.take();
        assert_eq!([pinches[0].factor, pinches[1].factor], [1.5, 1.2]);
        assert_near(pinches[1].pointer.position, INSIDE);
    });
}

#[test]
fn dropped_files_go_to_the_node_under_the_mouse() {
    on_each_stage(|rig| {
        let node = rig.staged(SQUARE);
        let drops = rig.record::<FilesDropped>(node);
        rig.slide(MOUSE, INSIDE);
        rig.handle_input(Input::FilesDropped(vec!["a.svg".into()]));
        assert_eq!(drops.take()[0].paths, [std::path::Path::new("a.svg")]);
    });
}

#[test]
fn input_that_is_not_finite_is_reported_and_ignored() {
    on_each_stage(|rig| {
        assert!(!rig.handle_input(Input::PointerMoved(MOUSE, DVec2::NAN)) && !rig.handle_input(Input::Pinch(0.0)));
        assert_eq!((rig.mouse_position(), rig.take_problems().len()), (None, 1));
    });
}

#[test]
fn a_click_bubbles_through_a_very_deep_tree() {
    on_each_stage(|rig| {
        let deepest = (0..20_000).fold(rig.stage, |parent, _| rig.add(parent, Group).handle().id());
        rig.tile(deepest, SQUARE);
        rig.note::<Clicked>(rig.stage, "clicked");
        rig.tap(INSIDE);
        rig.expect(&["clicked"]);
    });
}
