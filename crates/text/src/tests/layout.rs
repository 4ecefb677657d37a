use skrifa::{
    FontRef, MetadataProvider,
    instance::{LocationRef, Size},
};
use thumbtack_paint::{Brush, Gradient, Source};

use super::*;
use crate::{StyledText, TextAlign, VerticalAlign};

const PROSE: &str = "A sheet of paper pinned to a desk turns about its pin, wherever on the paper that is.";

#[test]
fn text_measures_as_its_font_says() {
    let font = FontRef::new(damascene_fonts_inter::INTER_VARIABLE).unwrap();
    let (size, location) = (Size::new(20.0), LocationRef::default());
    let advance = font.glyph_metrics(size, location).advance_width(font.charmap().map('H').unwrap()).unwrap();
    let metrics = font.metrics(size, location);
    let height = f64::from(metrics.ascent - metrics.descent + metrics.leading);
    assert_near(text("HHH").measure(None).x, 3.0 * f64::from(advance));
    assert_near(text("HHH").baseline(None), metrics.ascent.into());
    for (string, lines) in [("", 1.0), ("H", 1.0), ("H\nH", 2.0), ("H\r\nH", 2.0), ("H\n", 2.0)] {
        assert_near(text(string).measure(None).y, lines * height);
    }
}

#[test]
fn layout_scales_with_the_font_size() {
    let at = |size| TextLayout::new(PROSE, TextStyle::new().size(size)).measure(None) / size;
    for size in [0.05, 96.0, 4000.0] {
        assert!(at(size).abs_diff_eq(at(12.0), 1e-3), "{size}");
    }
}

#[test]
fn wrapped_text_fits_and_loses_no_glyph() {
    let prose = text(PROSE);
    let count = outlines(&prose, 1e4).len();
    for width in (20..900).step_by(7).map(f64::from) {
        let size = prose.measure(Some(width));
        assert!(size.x <= width + 0.01, "{size} in {width}");
        assert_eq!(outlines(&prose, width).len(), count);
        assert_eq!(prose.measure(Some(size.x)), size, "text fits its own width");
        assert_eq!(text(PROSE).measure(Some(width)), size, "earlier widths leave no trace");
    }
    assert_eq!(prose.line_count(None), 1);
}

#[test]
fn text_that_does_not_wrap_runs_over() {
    let mut prose = text(PROSE);
    prose.set_wrap(false);
    assert_eq!(prose.measure(Some(100.0)), prose.measure(None));
}

#[test]
fn lines_align_in_their_box() {
    let mut word = text("Pin");
    let size = word.measure(None);
    let home = glyphs(&painted(&word, 300.0))[0].1;
    word.set_align(TextAlign::Center);
    word.set_vertical_align(VerticalAlign::Bottom);
    let moved = glyphs(&painted(&word, 300.0))[0].1 - home;
    assert!(moved.abs_diff_eq(DVec2::new((300.0 - size.x) / 2.0, 200.0 - size.y), 1e-3));

    let mut prose = text(PROSE);
    assert!(prose.measure(Some(300.0)).x < 299.0);
    prose.set_align(TextAlign::Justify);
    assert_near(prose.measure(Some(300.0)).x, 300.0);
    assert!(painted(&prose, 300.0).bounds().max.x > 297.0);
}

#[test]
fn only_a_change_of_form_shapes_again() {
    let spans = |color| StyledText::from(PROSE).styled(2..7, TextStyle::new().color(color));
    let mut prose = TextLayout::new(spans(Color::BLACK), TextStyle::new());
    prose.measure(None);
    let cost = bytes_shaped(|| {
        prose.set_text(spans(Color::WHITE));
        prose.set_style(TextStyle::new().color(Color::WHITE));
        prose.set_align(TextAlign::Justify);
        for width in [100.0, 2000.0, 150.0] {
            painted(&prose, width);
        }
    });
    assert_eq!(cost, 0);
    prose.set_style(TextStyle::new().bold());
    assert_eq!(bytes_shaped(|| _ = painted(&prose, 100.0)), PROSE.len());
}

#[test]
fn short_text_is_shaped_once_more_when_it_first_wraps() {
    let short = text("one two three");
    assert_eq!(bytes_shaped(|| _ = [500.0, 400.0].map(|width| painted(&short, width))), 13);
    assert_eq!(bytes_shaped(|| _ = [60.0, 500.0, 50.0].map(|width| painted(&short, width))), 13);
}

#[test]
fn an_ellipsis_follows_the_longest_start_that_fits() {
    let mut prose = text(PROSE);
    prose.set_max_lines(Some(1));
    for width in (20..700).step_by(13).map(f64::from) {
        let candidates = (0..PROSE.len()).rev().map(|end| text(&format!("{}…", PROSE[..end].trim_end())));
        let expected = candidates.into_iter().find(|cut| cut.measure(None).x <= width).unwrap();
        assert_eq!(outlines(&prose, width), outlines(&expected, width), "{width}");
        assert!(prose.is_truncated(Some(width)));
    }
    assert!(!prose.is_truncated(None));
}

#[test]
fn the_last_line_that_shows_takes_the_ellipsis() {
    let mut list = text("one\ntwo\nthree");
    list.set_max_lines(Some(2));
    let expected = text("one\ntwo…");
    assert_eq!(glyphs(&painted(&list, 500.0)), glyphs(&painted(&expected, 500.0)));
    assert_eq!(list.measure(None), expected.measure(None));
}

#[test]
fn spans_share_their_line_origin_and_keep_their_own_styles() {
    let red = Color::rgb(255, 0, 0);
    let spans =
        StyledText::from("a").span("a", TextStyle::new().bold().color(red)).span("a", TextStyle::new().size(40.0));
    let list = painted(&TextLayout::new(spans, TextStyle::new().size(20.0)), 500.0);
    let runs: Vec<_> = (list.items().iter())
        .map(|item| match item {
            Item::Glyphs { run, origin, brush } => (run.size(), brush.color, *origin, run.glyphs()[0].outline.id()),
            other => panic!("{other:?}"),
        })
        .collect();
    let looks: Vec<_> = runs.iter().map(|run| (run.0, run.1)).collect();
    assert_eq!(looks, [(20.0, Color::BLACK), (20.0, red), (40.0, Color::BLACK)]);
    assert!(runs.iter().all(|run| run.2 == runs[0].2));
    assert!(runs[0].3 == runs[2].3 && runs[0].3 != runs[1].3, "sizes share an outline, and weights do not");
}

#[test]
fn overlapping_styles_match_styling_each_byte() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        let mut styled = StyledText::from("0123456789");
        let mut expected = vec![TextStyle::new(); 10];
        for _ in 0..4 {
            let range = rng.usize(0..12)..rng.usize(0..12);
            let style =
                if rng.bool() { TextStyle::new().size(rng.f64()) } else { TextStyle::new().weight(rng.u16(1..999)) };
            for byte in range.clone().filter(|&byte| byte < 10) {
                expected[byte] = style.or(&expected[byte]);
            }
            styled = styled.styled(range, style);
        }
        let styles = styled.spans_in(0..10).flat_map(|(range, id)| range.map(move |_| id));
        assert_eq!(styles.map(|id| styled.style_of(id).cloned().unwrap_or_default()).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn rules_lie_under_and_through_their_span() {
    let lined = TextLayout::new("HH", TextStyle::new().size(20.0).underline().strikethrough());
    let list = painted(&lined, 500.0);
    let [Item::Box(under), Item::Glyphs { origin, run, .. }, Item::Box(through)] = list.items() else {
        panic!("{list:?}")
    };
    assert!(under.rect.min.y > origin.y);
    assert!(through.rect.max.y < origin.y && through.rect.min.y > origin.y + run.bounds().min.y);
    assert_near(under.rect.size().x, lined.measure(None).x);
}

#[test]
fn spacing_and_line_height_add_what_they_say() {
    let spaced = TextLayout::new("HHHH\nH", TextStyle::new().size(20.0).letter_spacing(3.0).line_height(2.0));
    assert!(spaced.measure(None).abs_diff_eq(DVec2::new(text("HHHH").measure(None).x + 12.0, 80.0), 0.01));
    let tabular = |digits| TextLayout::new(digits, TextStyle::new().tabular_numbers()).measure(None).x;
    assert_near(tabular("111"), tabular("808"));
    assert_near(text("H\tH").measure(None).x, text("H H").measure(None).x + 30.0);
}

#[test]
fn one_gradient_spans_every_line() {
    let brush = Brush::from(Gradient::linear([0.0, 0.0], [0.0, 1.0]).colors([Color::BLACK, Color::WHITE]));
    let list = painted(&TextLayout::new(PROSE, TextStyle::new().color(brush)), 100.0);
    assert!(list.items().len() > 3);
    for item in list.items() {
        let Item::Glyphs { brush, .. } = item else { panic!("{item:?}") };
        let Some(Source::Gradient(gradient)) = brush.source.as_deref() else { panic!("{brush:?}") };
        assert!(gradient.transform.transform_point2(DVec2::ONE).abs_diff_eq(list.bounds().max, 1e-6));
    }
}

#[test]
fn odd_numbers_and_texts_lay_out_to_finite_sizes() {
    register_script_fonts();
    let numbers = [f64::NAN, f64::INFINITY, -1.0, 0.0, 1e-30, 1e300];
    for string in ["", " ", "\n\n", "a\0b\u{200b}\t\r", "\u{301}\u{202e}ab cd", "a\u{fffc}\u{fe0f}"] {
        for (a, b) in numbers.into_iter().flat_map(|a| numbers.map(|b| (a, b))) {
            for style in [TextStyle::new().size(a), TextStyle::new().letter_spacing(a).line_height(a).underline()] {
                let mut odd = TextLayout::new(string, style);
                assert!(odd.measure(Some(b)).is_finite(), "{odd:?}");
                odd.set_max_lines(Some(0));
                assert!(odd.measure(Some(b)).is_finite(), "{odd:?}");
                painted(&odd, 10.0);
            }
        }
    }
}

#[test]
fn text_after_the_last_styled_span_is_plain() {
    let big = TextStyle::new().size(30.0);
    let spans = (0..StyledText::MAX_SPANS + 1).fold(StyledText::new(), |text, _| text.span("a ", big.clone()));
    let list = painted(&TextLayout::new(spans, TextStyle::new()), 500.0);
    let sizes: Vec<_> = (list.items().iter().rev().take(2))
        .map(|item| if let Item::Glyphs { run, .. } = item { run.size() } else { 0.0 })
        .collect();
    assert_eq!(sizes, [TextStyle::DEFAULT_SIZE, 30.0]);
}
