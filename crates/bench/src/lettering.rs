//! Text as plain outlines, with no shaping, for the picture that the engines' own text is checked against.

use kurbo::{BezPath, Point};
use skrifa::{
    FontRef, MetadataProvider,
    instance::{LocationRef, Size},
    outline::OutlinePen,
};

use crate::model::{BASELINE, FONT, FONT_SIZE};

/// One line, with its top left corner at the origin.
pub fn outline(text: &str) -> BezPath {
    let font = FontRef::new(FONT).expect("the bundled font is valid");
    let (size, location) = (Size::new(FONT_SIZE as f32), LocationRef::default());
    let (characters, outlines, metrics) = (font.charmap(), font.outline_glyphs(), font.glyph_metrics(size, location));
    let mut line = Line::default();
    for glyph in text.chars().filter_map(|character| characters.map(character)) {
        if let Some(outline) = outlines.get(glyph) {
            outline.draw((size, location), &mut line).expect("the bundled font is valid");
        }
        line.advance += metrics.advance_width(glyph).unwrap_or_default();
    }
    line.path
}

#[derive(Default)]
struct Line {
    path: BezPath,
    advance: f32,
}

impl Line {
    fn at(&self, x: f32, y: f32) -> Point {
        Point::new(f64::from(self.advance + x), BASELINE - f64::from(y))
    }
}

impl OutlinePen for Line {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.at(x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.at(x, y));
    }

    fn quad_to(&mut self, ax: f32, ay: f32, x: f32, y: f32) {
        self.path.quad_to(self.at(ax, ay), self.at(x, y));
    }

    fn curve_to(&mut self, ax: f32, ay: f32, bx: f32, by: f32, x: f32, y: f32) {
        self.path.curve_to(self.at(ax, ay), self.at(bx, by), self.at(x, y));
    }

    fn close(&mut self) {
        self.path.close_path();
    }
}
