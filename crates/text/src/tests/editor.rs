use unicode_segmentation::UnicodeSegmentation;

use super::*;
use crate::{CaretMotion, CaretMotion::*, Editor, SelectionUnit, TextAlign};

const ALL: std::ops::Range<f64> = 0.0..f64::INFINITY;

fn editor(value: &str, width: Option<f64>) -> Editor {
    register_script_fonts();
    let mut editor = Editor::multi_line();
    editor.set_style(TextStyle::new().size(20.0).line_height(1.5));
    editor.set_width(width);
    editor.set_text(value);
    editor.move_caret(Start);
    editor
}

/// The offsets at which repeating a motion stops.
fn stops(editor: &mut Editor, motion: CaretMotion) -> Vec<usize> {
    let step = || {
        let before = (editor.caret(), editor.caret_rect());
        editor.move_caret(motion);
        (before != (editor.caret(), editor.caret_rect())).then(|| editor.caret())
    };
    std::iter::from_fn(step).take(100).collect()
}

fn type_in(editor: &mut Editor, text: &str) {
    text.graphemes(true).for_each(|grapheme| editor.insert(grapheme));
}

fn undone(editor: &mut Editor) -> Vec<String> {
    let step = || {
        editor.can_undo().then(|| editor.undo())?;
        Some(editor.text().to_owned())
    };
    std::iter::from_fn(step).collect()
}

fn picture(editor: &Editor, visible: std::ops::Range<f64>) -> Vec<(Path, DVec2)> {
    glyphs(&record(|canvas| editor.paint(canvas, [0.0, 0.0], visible, Color::BLACK)))
}

#[test]
fn the_caret_steps_over_whole_graphemes() {
    let mut editor = editor("e\u{301}👨‍👩‍👧\n🇳🇴fi", None);
    assert_eq!(stops(&mut editor, Right), [3, 21, 22, 30, 31, 32]);
    assert_eq!(stops(&mut editor, Left), [31, 30, 22, 21, 3, 0]);
    editor.select(21, 21);
    editor.delete(Backward);
    assert_eq!(editor.text(), "e\u{301}\n🇳🇴fi");
}

#[test]
fn word_motions_stop_at_words_and_line_breaks() {
    let mut editor = editor("It's 3.14, ok? \nGo", None);
    assert_eq!(stops(&mut editor, WordRight), [4, 9, 13, 15, 16, 18]);
    assert_eq!(stops(&mut editor, WordLeft), [16, 15, 11, 5, 0]);
}

#[test]
fn arrows_move_across_the_screen_in_mixed_text() {
    let mut editor = editor("ab אבג cd", None);
    assert_eq!(stops(&mut editor, Right), [1, 2, 3, 7, 5, 3, 10, 11, 12]);
    for _ in 0..9 {
        let x = editor.caret_rect().min.x;
        editor.move_caret(Left);
        assert!(editor.caret_rect().min.x < x);
    }
    assert_eq!(editor.caret(), 0);
}

#[test]
fn a_right_to_left_paragraph_starts_at_the_right_and_goes_on_leftward() {
    let mut editor = editor("אב גד\nאב", Some(45.0));
    assert_near(editor.caret_rect().min.x, 45.0);
    assert_eq!(stops(&mut editor, Left), [2, 4, 5, 7, 9, 10, 12, 14]);
    assert_eq!(stops(&mut editor, WordRight), [10, 9, 5, 0]);
}

#[test]
fn a_selection_across_a_change_of_direction_is_two_boxes() {
    let mut editor = editor("abאבג", None);
    editor.select(1, 4);
    let [latin, hebrew] = editor.selection_rects(ALL)[..] else { panic!() };
    assert_near(latin.max.x, text("ab").measure(None).x);
    assert_near(hebrew.max.x, editor.size(ALL).x);
    assert!(hebrew.min.x > latin.max.x + 10.0);
}

#[test]
fn moving_up_and_down_keeps_the_column() {
    let mut editor = editor("HHHHH\nH\nHHHHH", None);
    editor.select(4, 4);
    assert_eq!(stops(&mut editor, Down), [7, 12, 13]);
    assert_eq!(stops(&mut editor, Up), [7, 4, 0]);
}

#[test]
fn a_page_is_as_many_lines_as_fit() {
    let mut editor = editor(&"H\n".repeat(10), None);
    assert_eq!(stops(&mut editor, PageDown(100.0)), [6, 12, 18, 20]);
    assert_eq!(stops(&mut editor, PageUp(130.0)), [12, 4, 0]);
}

#[test]
fn the_end_of_a_wrapped_line_and_the_start_of_the_next_are_two_places() {
    let mut editor = editor("HHH HHH HHH", Some(60.0));
    editor.move_caret(LineEnd);
    assert_eq!((editor.caret(), editor.caret_rect().min.y), (4, 0.0));
    editor.move_caret(Right);
    editor.move_caret(LineStart);
    assert_eq!((editor.caret(), editor.caret_rect().min), (4, DVec2::new(0.0, 30.0)));
    editor.move_caret(ParagraphEnd);
    editor.insert(&" ".repeat(40));
    assert_eq!(editor.caret_rect().min, DVec2::new(60.0, 60.0), "hanging spaces keep the caret in sight");
}

#[test]
fn a_drag_selects_by_the_unit_of_its_press() {
    let mut editor = editor("one two three\nfour five", None);
    let [one, two, three, five] = [1, 5, 10, 20].map(|offset| editor.rect_at(offset).center());
    editor.select_at(two, SelectionUnit::Grapheme);
    editor.extend_selection_to(one);
    assert_eq!(editor.selected_text(), Some("ne t"));
    editor.select_at(two, SelectionUnit::Word);
    editor.extend_selection_to(three);
    assert_eq!(editor.selected_text(), Some("two three"));
    editor.extend_selection_to(one);
    assert_eq!((editor.selected_text(), editor.caret()), (Some("one two"), 0));
    editor.select_at(two, SelectionUnit::Paragraph);
    assert_eq!(editor.selected_text(), Some("one two three\n"));
    editor.extend_selection_to(five);
    assert_eq!((editor.selection(), editor.selection_rects(ALL).len()), (0..23, 2));
    editor.move_caret(Left);
    assert_eq!(editor.selection(), 0..0);
}

#[test]
fn undo_takes_back_a_word_a_run_of_deletions_or_a_paste_at_a_time() {
    let mut editor = editor("", None);
    type_in(&mut editor, "one two");
    (0..2).for_each(|_| editor.delete(Backward));
    editor.paste("en");
    type_in(&mut editor, "s");
    editor.move_caret(End);
    type_in(&mut editor, "e");
    assert_eq!(undone(&mut editor), ["one tens", "one ten", "one t", "one two", "one ", ""]);
    editor.redo();
    type_in(&mut editor, "x");
    assert!(!editor.can_redo());
    assert_eq!(undone(&mut editor), ["one ", ""]);
}

#[test]
fn a_composition_shows_stays_out_of_the_value_and_commits_once() {
    let mut editor = editor("HxH", None);
    editor.select(1, 2);
    editor.set_preedit("", None);
    assert_eq!(editor.selected_text(), Some("x"), "an input method that is merely on changes nothing");
    editor.set_preedit("に", Some(3));
    editor.set_preedit("にほ", Some(3));
    assert_eq!((editor.text(), editor.preedit(), picture(&editor, ALL).len()), ("HH", Some("にほ"), 4));
    assert_near(editor.caret_rect().min.x, text("Hに").measure(None).x);
    assert_near(editor.rect_at(2).min.x, text("HにほH").measure(None).x);
    assert_eq!([20.0, 500.0].map(|x| editor.offset_at([x, 5.0])), [1, 2]);

    editor.set_preedit("", None);
    editor.insert("日本");
    editor.set_preedit("", None);
    editor.delete(Backward);
    assert_eq!((editor.text(), editor.preedit(), picture(&editor, ALL).len()), ("H日H", None, 3));
    assert_eq!(undone(&mut editor), ["H日本H", "HxH"]);
}

#[test]
fn a_password_shows_dots_and_gives_nothing_away() {
    let mut editor = Editor::password();
    editor.insert("e\u{301} 👍🏽x");
    editor.set_preedit("secret", Some(0));
    let dots: Vec<_> = picture(&editor, ALL).iter().map(|glyph| glyph.0.id()).collect();
    assert_eq!(dots, outlines(&text("••••"), 500.0));
    assert_eq!(stops(&mut editor, Left), [12, 4, 3, 0]);
    assert_eq!(stops(&mut editor, WordRight), [13]);
    editor.select_at([1.0, 1.0], SelectionUnit::Word);
    assert_eq!((editor.selection(), editor.cut()), (0..13, None));
    assert!(!format!("{editor:?}").contains('👍'));
    editor.set_masked(false);
    assert_eq!(editor.selected_text(), Some(editor.text()));
}

#[test]
fn line_breaks_of_every_convention_become_one() {
    let pasted = "a\r\nb\rc\u{2028}d\n";
    let (mut area, mut field) = (Editor::multi_line(), Editor::single_line());
    area.paste(pasted);
    field.paste(pasted);
    field.set_width(Some(5.0));
    assert_eq!((area.text(), field.text()), ("a\nb\nc\nd\n", "a b c d "));
    assert!(field.size(ALL).abs_diff_eq(DVec2::new(field.caret_rect().min.x, field.line_height()), 0.01));
    assert_near(area.size(ALL).y, 5.0 * area.line_height());
}

#[test]
fn an_editor_draws_what_a_layout_draws() {
    for (value, align) in
        [("one two three four\n\nfive six", TextAlign::Center), ("אבג דהו 12 זחט יכל", TextAlign::Start)]
    {
        let mut editor = editor(value, Some(100.0));
        let mut layout = TextLayout::new(value, editor.style().clone());
        editor.set_align(align);
        layout.set_align(align);
        let (edited, expected) = (picture(&editor, ALL), glyphs(&painted(&layout, 100.0)));
        assert_eq!(edited.len(), expected.len());
        assert!(edited.iter().zip(expected).all(|(a, b)| a.0 == b.0 && a.1.abs_diff_eq(b.1, 0.01)), "{value}");
    }
}

#[test]
fn a_long_text_shapes_only_what_shows_and_what_is_typed_in() {
    let line = "the quick brown fox";
    let mut editor = editor(&format!("{line}\n").repeat(10_000), Some(400.0));
    editor.select(100_000, 100_000);
    let visible = 150_000.0..150_300.0;
    assert_eq!(bytes_shaped(|| assert_eq!(picture(&editor, visible.clone()).len(), 160)), 10 * line.len());
    for (typed, shaped) in [("x", line.len() + 1), ("\n", line.len() + 1)] {
        let keystroke = || {
            editor.insert(typed);
            editor.caret_rect();
            picture(&editor, visible.clone());
        };
        assert_eq!(bytes_shaped(keystroke), shaped);
    }
    assert_eq!(editor.size(visible).y, 10_002.0 * 30.0);
}

#[test]
fn random_edits_match_a_plain_string() {
    let pieces =
        ["a", "word ", " ", "\n", "\r\n", "\u{301}", "אב", "سل", "12", "👍", "🇳", "\t", "漢", "कि", "\u{200d}", "ffi"];
    let motions =
        [Left, Right, WordLeft, WordRight, Up, Down, PageUp(70.0), PageDown(70.0), LineStart, LineEnd, ParagraphEnd];
    for seed in 0..40 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let width = rng.bool().then(|| rng.f64() * 150.0);
        let (mut editor, mut model) = (editor("", width), String::new());
        let mut values = vec![String::new()];
        for _ in 0..150 {
            let (selection, piece) = (editor.selection(), rng.choice(pieces).unwrap());
            let boundaries =
                |text: &str| text.grapheme_indices(true).map(|g| g.0).chain([text.len()]).collect::<Vec<_>>();
            let point = [rng.f64() * 200.0 - 20.0, rng.f64() * 300.0 - 20.0];
            match rng.u8(0..14) {
                0..5 => {
                    if rng.bool() {
                        editor.insert(piece)
                    } else {
                        editor.paste(piece)
                    }
                    model.replace_range(selection, &piece.replace('\r', ""));
                }
                5 => {
                    editor.delete(Backward);
                    let start = boundaries(&model).into_iter().rfind(|&at| at < selection.start).unwrap_or(0);
                    model.replace_range(if selection.is_empty() { start..selection.end } else { selection }, "");
                }
                6 => {
                    editor.delete(Forward);
                    let end = boundaries(&model).into_iter().find(|&at| at > selection.end).unwrap_or(model.len());
                    model.replace_range(if selection.is_empty() { selection.start..end } else { selection }, "");
                }
                7 => {
                    editor.set_preedit(piece, Some(rng.usize(0..8)));
                    model.replace_range(selection, "");
                }
                8 | 9 => editor.move_caret(rng.choice(motions).unwrap()),
                10 => editor.extend_selection(rng.choice(motions).unwrap()),
                11 => editor.select_at(point, rng.choice([SelectionUnit::Grapheme, SelectionUnit::Word]).unwrap()),
                12 if rng.bool() => editor.extend_selection_to(point),
                _ if editor.can_undo() => {
                    editor.undo();
                    assert!(values.iter().any(|value| value == editor.text()), "seed {seed}");
                    editor.redo();
                }
                _ => {}
            }
            assert_eq!(editor.text(), model, "seed {seed}");
            let (selection, boundaries) = (editor.selection(), boundaries(&model));
            assert!(boundaries.contains(&selection.start) && boundaries.contains(&selection.end), "seed {seed}");
            assert!(editor.caret_rect().is_finite() && editor.selection_rects(ALL).iter().all(|rect| rect.is_finite()));
            values.push(model.clone());
            if editor.preedit().is_none() && rng.u8(0..10) == 0 {
                assert_eq!(picture(&editor, ALL), picture(&self::editor(&model, width), ALL), "seed {seed}");
            }
        }
        assert_eq!(undone(&mut editor).last().map(String::as_str), Some(""), "seed {seed}");
        while editor.can_redo() {
            editor.redo();
        }
        assert_eq!(editor.text(), model, "seed {seed}");
    }
}
