use skrifa::{FontRef, MetadataProvider, instance::Size};
use thumbtack_paint::{Brush, GradientShape, Source};

use super::*;
use crate::FontError;

fn script(string: &str) -> TextLayout {
    register_script_fonts();
    text(string)
}

fn shapes(string: &str) -> Vec<u64> {
    outlines(&script(string), 1e4)
}

#[test]
fn bytes_that_are_no_font_are_refused() {
    assert_eq!(register_font(b"not a font"), Err(FontError));
}

#[test]
fn a_registered_font_is_found_by_name_on_every_thread() {
    register_script_fonts();
    let file = font_file(DEVANAGARI);
    let font = FontRef::new(&file).unwrap();
    let advance = font.glyph_metrics(Size::new(20.0), &[][..]).advance_width(font.charmap().map('0').unwrap()).unwrap();
    let zero = || TextLayout::new("0", TextStyle::new().size(20.0).family("Noto Sans Devanagari")).measure(None).x;
    assert_near(std::thread::spawn(zero).join().unwrap(), advance.into());
    assert_ne!(zero(), text("0").measure(None).x);
}

#[test]
fn a_family_that_does_not_exist_falls_back_to_the_bundled_font() {
    let lost = TextLayout::new("Pin", TextStyle::new().size(20.0).family("No Such Family, sans-serif"));
    assert_eq!(outlines(&lost, 500.0), outlines(&text("Pin"), 500.0));
}

#[test]
fn right_to_left_text_is_reordered_and_starts_at_the_right() {
    let each = |letters: &str| letters.chars().flat_map(|letter| shapes(&letter.to_string())).collect::<Vec<_>>();
    assert_eq!(shapes("ab אבג 12 c"), each("ab12גבאc"));
    assert!(painted(&script("אבג"), 300.0).bounds().min.x > 250.0);
    let wrapped = painted(&script("אבג דהו אבג דהו אבג"), 90.0).bounds();
    assert!(wrapped.min.x >= 0.0 && (87.0..90.5).contains(&wrapped.max.x), "{wrapped:?}");
}

#[test]
fn arabic_letters_join() {
    // Seen in its final, medial and initial presentation forms, from the left.
    assert_eq!(shapes("سسس"), [shapes("\u{feb2}"), shapes("\u{feb4}"), shapes("\u{feb3}")].concat());
}

#[test]
fn devanagari_forms_conjuncts_and_moves_a_vowel_sign_before_its_consonant() {
    assert_eq!(shapes("क्ष").len(), 1);
    assert_eq!(shapes("कि")[1..], shapes("क"));
}

#[test]
fn chinese_wraps_between_characters_but_not_before_a_full_stop() {
    let baselines: Vec<f64> = glyphs(&painted(&script("天地玄黄。宇宙"), 85.0)).iter().map(|glyph| glyph.1.y).collect();
    assert_eq!(baselines.chunk_by(|a, b| a == b).map(<[f64]>::len).collect::<Vec<_>>(), [3, 4]);
}

#[test]
fn an_ellipsis_ends_right_to_left_text_at_its_left() {
    let mut hebrew = script("אבג דהו זחט יכל מנס");
    hebrew.set_max_lines(Some(1));
    let cut = outlines(&hebrew, 100.0);
    assert_eq!((cut[0], cut[cut.len() - 1]), (shapes("…")[0], shapes("א")[0]));
    assert!(hebrew.measure(Some(100.0)).x <= 100.0);
}

#[test]
fn an_ellipsis_never_splits_a_grapheme() {
    let images = |text: &TextLayout, width| {
        let list = painted(text, width);
        let sources =
            list.items().iter().filter_map(|item| if let Item::Box(item) = item { item.source.clone() } else { None });
        sources
            .map(|source| if let Source::Pattern(pattern) = &*source { pattern.image.id() } else { 0 })
            .collect::<Vec<_>>()
    };
    let family = "👨‍👩‍👧";
    let [whole] = images(&script(family), 500.0)[..] else { panic!("a family is one picture") };
    let mut row = script(&family.repeat(6));
    row.set_max_lines(Some(1));
    for width in (45..140).step_by(3).map(f64::from) {
        let shown = images(&row, width);
        assert!(!shown.is_empty() && shown.len() < 6 && shown.iter().all(|&image| image == whole), "{width}");
    }
}

#[test]
fn emoji_are_pictures_that_sit_in_their_line() {
    for emoji in ["😀", "❤\u{fe0f}", "1\u{fe0f}\u{20e3}", "🇳🇴", "👍🏽"] {
        let layout = script(emoji);
        let list = painted(&layout, 500.0);
        let [Item::Box(picture)] = list.items() else { panic!("{emoji}: {list:?}") };
        assert!(
            Rect::from_origin_size([0.0, 0.0], layout.measure(None)).inflate(0.5).encloses(picture.rect),
            "{emoji}"
        );
        assert!(picture.rect.size().min_element() > 20.0);
    }
    assert_eq!(shapes("1#").len(), 2, "digits are emoji only when asked");
}

#[test]
fn bold_and_italic_are_faked_where_a_family_lacks_them() {
    register_script_fonts();
    let outline = |style| glyphs(&painted(&TextLayout::new("ל", style), 500.0))[0].0.clone();
    let regular = outline(TextStyle::new());
    assert_near(100.0 * (outline(TextStyle::new().bold()).bounds().size().x - regular.bounds().size().x), 3.6);
    // CSS slants by 14 degrees.
    let slant = glam::DAffine2::from_cols_array(&[1.0, 0.0, -14f64.to_radians().tan(), 1.0, 0.0, 0.0]);
    let (italic, expected) = (outline(TextStyle::new().italic()).bounds(), regular.transform(&slant).bounds());
    assert!(italic.min.abs_diff_eq(expected.min, 1e-9) && italic.max.abs_diff_eq(expected.max, 1e-9));
}

/// The box and the brush of each layer of a glyph in the COLR test font, at a size of 100.
fn layers(character: char) -> Vec<(Rect, Brush)> {
    static FAMILY: std::sync::OnceLock<String> = std::sync::OnceLock::new();
    let family = FAMILY.get_or_init(|| register_font(font_test_data::COLRV0V1).unwrap());
    let layout = TextLayout::new(character.to_string(), TextStyle::new().size(100.0).family(family.as_str()));
    let layer = |item: &Item| match item {
        Item::Glyphs { run, origin, brush } => (run.bounds().translate(*origin), brush.clone()),
        other => panic!("{other:?}"),
    };
    painted(&layout, 500.0).items().iter().map(layer).collect()
}

#[test]
fn both_versions_of_colr_give_the_same_layers() {
    // The font draws the same seven rings in each version, and over them the version's digit.
    let rings = layers('\u{f0e00}');
    assert_eq!(rings[..7], layers('\u{f0e01}')[..7]);
    assert_eq!((rings.len(), rings[0].1.color), (8, Color::rgb(255, 0, 0)));
    assert!(rings[..7].windows(2).all(|pair| pair[0].0.encloses(pair[1].0)));
}

#[test]
fn a_colr_gradient_lies_on_its_glyph() {
    // A disc with a sweep about its centre.
    let [(disc, brush)] = &layers('\u{f0200}')[..] else { panic!("one layer") };
    let Some(Source::Gradient(gradient)) = brush.source.as_deref() else { panic!("{brush:?}") };
    let GradientShape::Conic { center, .. } = gradient.shape else { panic!("{gradient:?}") };
    assert!(gradient.transform.transform_point2(center).abs_diff_eq(disc.center(), 0.01));
}

#[test]
fn system_fonts_draw_what_no_registered_font_has() {
    let missing = shapes("\u{10fffd}");
    // Thai is found by its script. The chess piece has none, so it takes a search.
    for character in ["ก", "🨀"] {
        let found = shapes(character);
        assert!(found.len() == 1 && found != missing, "{character}");
    }
}
