//! Tests of layout and editing. Scripts that the bundled font lacks use named font files.

mod editor;
mod layout;
mod scripts;

use std::sync::Once;

use glam::DVec2;
use thumbtack_paint::{Canvas, Color, DisplayList, Item, Path, Rect};

use crate::{TextLayout, TextStyle, register_font, shape::BYTES_SHAPED};

const ARABIC: &str = "/usr/share/fonts/truetype/noto/NotoSansArabic-Regular.ttf";
const HEBREW: &str = "/usr/share/fonts/truetype/noto/NotoSansHebrew-Regular.ttf";
const DEVANAGARI: &str = "/usr/share/fonts/truetype/noto/NotoSansDevanagari-Regular.ttf";
const EMOJI: &str = "/usr/share/fonts/truetype/noto/NotoColorEmoji.ttf";
const CJK: &str = "/usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf";

fn font_file(path: &str) -> Vec<u8> {
    let fix = "install fonts-noto-core, fonts-noto-color-emoji and fonts-droid-fallback";
    std::fs::read(path).unwrap_or_else(|error| panic!("{path}: {error}; {fix}"))
}

fn register_script_fonts() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        for path in [ARABIC, HEBREW, DEVANAGARI, EMOJI, CJK] {
            register_font(font_file(path)).unwrap();
        }
    });
}

fn text(string: &str) -> TextLayout {
    TextLayout::new(string, TextStyle::new().size(20.0))
}

fn record(paint: impl FnOnce(&mut Canvas)) -> DisplayList {
    let mut canvas = Canvas::new(Rect::default());
    paint(&mut canvas);
    canvas.finish().unwrap()
}

fn painted(text: &TextLayout, width: f64) -> DisplayList {
    record(|canvas| text.paint(canvas, [0.0, 0.0, width, 200.0], Color::BLACK))
}

/// Each glyph's outline and place, line by line from the left.
fn glyphs(list: &DisplayList) -> Vec<(Path, DVec2)> {
    let mut all = Vec::new();
    for item in list.items() {
        if let Item::Glyphs { run, origin, .. } = item {
            all.extend(run.glyphs().iter().map(|glyph| (glyph.outline.clone(), origin + glyph.offset.as_dvec2())));
        }
    }
    all
}

fn outlines(text: &TextLayout, width: f64) -> Vec<u64> {
    glyphs(&painted(text, width)).iter().map(|glyph| glyph.0.id()).collect()
}

fn bytes_shaped(work: impl FnOnce()) -> usize {
    let before = BYTES_SHAPED.get();
    work();
    BYTES_SHAPED.get() - before
}

#[track_caller]
fn assert_near(a: f64, b: f64) {
    assert!((a - b).abs() < 0.01, "{a} is not {b}");
}
