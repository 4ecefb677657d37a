//! The keyboard: focus, Tab, shortcuts and input methods.

use thumbtack_paint::Rect;

use super::*;

const PLAIN: Modifiers = Modifiers::empty();

fn fields<const N: usize>(rig: &mut Rig, parent: NodeId) -> [NodeId; N] {
    std::array::from_fn(|i| {
        let field = rig.tile(parent, [60.0 * i as f64, 0.0, 50.0, 50.0]);
        rig.node_mut(field).set_focusable(true).handle()
    })
}

fn tabs<const N: usize>(rig: &mut Rig, modifiers: Modifiers) -> [NodeId; N] {
    std::array::from_fn(|_| {
        assert!(rig.key(modifiers, Key::Tab));
        rig.focused().unwrap()
    })
}

#[test]
fn tab_goes_by_index_then_tree_order_and_wraps() {
    on_each_stage(|rig| {
        let [a, hidden, disabled, skipped, b, first] = fields(rig, rig.stage);
        let [child] = fields(rig, a);
        rig.node_mut(hidden).set_visible(false);
        rig.node_mut(disabled).set_enabled(false);
        rig.node_mut(skipped).set_tab_index(None);
        rig.node_mut(first).set_tab_index(-1);
        assert_eq!(tabs(rig, PLAIN), [first, a, child, b, first]);
        assert_eq!(tabs(rig, Modifiers::SHIFT), [b, child, a, first, b]);
        assert!(!rig.set_focus(hidden) && !rig.set_focus(disabled) && rig.set_focus(skipped));
        assert_eq!(tabs(rig, PLAIN), [b]);
    });
}

#[test]
fn the_ring_shows_for_the_keyboard_and_not_for_the_pointer() {
    on_each_stage(|rig| {
        let [field, _] = fields(rig, rig.stage);
        rig.tile(field, [20.0, 20.0, 20.0, 20.0]);
        let gains = rig.record::<FocusGained>(field);
        rig.tap(INSIDE);
        assert_eq!((rig.focused(), rig.is_focus_visible()), (Some(field), false));
        rig.key(PLAIN, Key::ArrowDown);
        rig.key(PLAIN, Key::ArrowDown);
        assert_eq!(gains.take().iter().map(|gain| gain.visible).collect::<Vec<_>>(), [false, true]);
        rig.tap(OUTSIDE);
        assert_eq!(rig.focused(), None);
        rig.press(PointerId::Touch(0), INSIDE);
        assert_eq!(rig.focused(), None);
        rig.release(PointerId::Touch(0), INSIDE);
        assert_eq!(rig.focused(), Some(field));
    });
}

#[test]
fn a_scope_traps_the_focus_and_gives_it_back() {
    for vanish in VANISHINGS.into_iter().chain([(|scene, node| scene.pop_focus_scope(node)) as fn(&mut Scene, NodeId)])
    {
        on_each_stage(|rig| {
            let [other, opener] = fields(rig, rig.stage);
            let dialog = rig.staged([0.0, 200.0, 200.0, 100.0]);
            let [ok, cancel] = fields(rig, dialog);
            rig.set_focus(opener);
            rig.push_focus_scope(dialog);
            rig.tap(INSIDE);
            assert_eq!((rig.set_focus(other), rig.focused()), (false, Some(ok)));
            assert_eq!(tabs(rig, PLAIN), [cancel, ok]);
            vanish(rig, dialog);
            assert_eq!(rig.focused(), Some(opener));
        });
    }
}

#[test]
fn the_focus_leaves_and_returns_with_the_window() {
    on_each_stage(|rig| {
        let [field] = fields(rig, rig.stage);
        rig.set_focus(field);
        rig.note::<FocusLost>(field, "lost");
        rig.note::<FocusGained>(field, "gained");
        rig.handle_input(Input::WindowFocused(false));
        rig.expect(&["lost"]);
        rig.handle_input(Input::WindowFocused(true));
        rig.expect(&["gained"]);
    });
}

#[test]
fn the_shortcut_nearest_the_focus_wins_and_types_nothing() {
    on_each_stage(|rig| {
        let [field] = fields(rig, rig.stage);
        let keys = rig.record::<KeyDown>(field);
        let undo = Shortcut::command('z');
        for (node, shortcut, name) in
            [(Scene::ROOT.id(), undo, "app"), (Scene::ROOT.id(), undo.shift(), "redo"), (field, undo, "field")]
        {
            let write = rig.log.writer();
            rig.node_mut(node).on_shortcut(shortcut, move |_| write(name));
        }
        assert!(rig.key(Modifiers::COMMAND, Key::Char('z')));
        rig.set_focus(field);
        rig.key(Modifiers::COMMAND, Key::Char('z'));
        rig.key(Modifiers::COMMAND | Modifiers::SHIFT, Key::Char('Z'));
        assert!(!rig.key(PLAIN, Key::Char('z')));
        rig.expect(&["app", "field", "redo"]);
        assert_eq!(keys.take().into_iter().map(|key| key.0.text).collect::<Vec<_>>(), [None, None, Some("z".into())]);
    });
}

#[test]
fn an_outer_view_reveals_the_focus_where_the_inner_one_scrolled_it() {
    on_each_stage(|rig| {
        let outer = rig.staged(SQUARE);
        let inner = rig.tile(outer, [10.0, 10.0, 80.0, 80.0]);
        let [_, _, field] = fields(rig, inner);
        let rects = Log::new();
        for view in [inner, outer] {
            let write = rects.writer();
            rig.node_mut(view).on(move |reveal: &Reveal, cx| {
                write(reveal.rect_in(cx.scene(), view).unwrap());
                cx.scene().node_mut(field).set_position([0.0, 0.0]);
            });
        }
        rig.set_focus(field);
        assert_eq!(rects.take(), [Rect::new(120.0, 0.0, 50.0, 50.0), Rect::new(10.0, 10.0, 50.0, 50.0)]);
    });
}

#[test]
fn an_input_method_reaches_the_focus_in_order_and_follows_its_caret() {
    struct Field;
    impl Node for Field {
        fn focusable(&self) -> bool {
            true
        }

        fn ime_area(&self) -> Option<Rect> {
            Some(Rect::new(10.0, 0.0, 2.0, 16.0))
        }
    }
    on_each_stage(|rig| {
        let field = rig.scene.add(rig.stage, Field).handle().id();
        let seen = rig.record::<Ime>(field);
        assert_eq!(rig.ime_area(), None);
        rig.set_focus(field);
        rig.node_mut(field).set_position([150.0, 0.0]);
        let center = rig.window([161.0, 8.0]).to_array();
        assert_near(rig.ime_area().unwrap().center(), center);
        let sent = [Ime::Enabled, Ime::Preedit("ㅎ".into(), Some(0..3)), Ime::Commit("한".into()), Ime::Disabled];
        for ime in sent.clone() {
            rig.handle_input(Input::Ime(ime));
        }
        assert_eq!(seen.take(), sent);
    });
}
