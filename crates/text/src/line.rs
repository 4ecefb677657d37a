//! A line of text, ready to paint.

use std::sync::Arc;

use glam::{DAffine2, DVec2, Vec2};
use parley::PositionedLayoutItem;
use smallvec::SmallVec;
use thumbtack_paint::{Brush, Canvas, Color, Glyph, GlyphRun, Gradient, Image, Pattern, Rect, Source};

use crate::{
    glyphs::{Face, Picture},
    styled_text::SpanId,
};

/// Everything on a line is placed from one origin, the left end of its baseline, so it all snaps to pixels as one.
#[derive(Clone, Debug)]
pub(crate) struct Line {
    /// Where line breaking put the origin.
    pub origin: Vec2,
    /// Without the spaces that hang over its end.
    pub width: f32,
    pieces: SmallVec<[Piece; 1]>,
}

#[derive(Clone, Debug)]
enum Piece {
    Glyphs(GlyphRun, SpanId),
    /// A layer of a colour glyph. A gradient is given for a font size of 1 at the glyph's place.
    Layer(Box<(GlyphRun, Brush)>),
    Bitmap(Box<(Image, Rect)>),
    /// An underline or a strikethrough.
    Rule(Box<Rect>, SpanId),
}

/// From this font size up, rules lie on whole units, so that they stay crisp and keep their distance to the text.
const SMALLEST_CRISP_SIZE: f32 = 8.0;

impl Line {
    pub fn new(line: parley::Line<'_, SpanId>, is_rtl: bool) -> Self {
        let metrics = line.metrics();
        let left = metrics.offset + if is_rtl { metrics.hanging_advance } else { 0.0 };
        let mut this = Self { origin: Vec2::new(left, metrics.baseline), width: 0.0, pieces: SmallVec::new() };
        let runs = line.items().filter_map(|item| match item {
            PositionedLayoutItem::GlyphRun(run) => Some(run),
            PositionedLayoutItem::InlineBox(_) => None,
        });
        let runs: SmallVec<[_; 2]> = runs.collect();
        this.width = (runs.iter().map(parley::GlyphRun::advance).sum::<f32>() - metrics.hanging_advance).max(0.0);
        for run in &runs {
            let font = run.run().font_metrics();
            if run.style().underline.is_some() {
                this.add_rule(run, font.underline_offset, font.underline_size);
            }
            this.add_glyphs(run);
            if run.style().strikethrough.is_some() {
                this.add_rule(run, font.strikethrough_offset, font.strikethrough_size);
            }
        }
        this
    }

    fn add_glyphs(&mut self, run: &parley::GlyphRun<'_, SpanId>) {
        let (face, size, span) = (Face::of(run.run()), f64::from(run.run().font_size()), run.style().brush);
        let mut plain = Vec::with_capacity(run.glyphs().count());
        for glyph in run.positioned_glyphs() {
            let offset = Vec2::new(glyph.x, glyph.y) - self.origin;
            match face.picture(glyph.id) {
                Picture::Blank => {}
                Picture::Outline(outline) => plain.push(Glyph { outline, offset }),
                Picture::Layers(layers) => self.pieces.extend(layers.iter().map(|layer| {
                    let run = GlyphRun::new(size, vec![Glyph { outline: layer.outline.clone(), offset }]);
                    match layer.brush.clone() {
                        Some(brush) => Piece::Layer(Box::new((run, brush))),
                        None => Piece::Glyphs(run, span),
                    }
                })),
                Picture::Bitmap(bitmap) => {
                    let rect = bitmap.1.transform(&place(size, offset.as_dvec2()));
                    self.pieces.push(Piece::Bitmap(Box::new((bitmap.0.clone(), rect))));
                }
            }
        }
        if !plain.is_empty() {
            self.pieces.push(Piece::Glyphs(GlyphRun::new(size, plain), span));
        }
    }

    fn add_rule(&mut self, run: &parley::GlyphRun<'_, SpanId>, rise: f32, thickness: f32) {
        let crisp = run.run().font_size() >= SMALLEST_CRISP_SIZE;
        let (top, thickness) = if crisp { (-rise.round(), thickness.round().max(1.0)) } else { (-rise, thickness) };
        let start = run.offset() - self.origin.x;
        let [left, right] = [start, start + run.advance()].map(|x| x.max(0.0).min(self.width));
        let rect = Rect::from_corners([left, top].map(f64::from), [right, top + thickness].map(f64::from));
        self.pieces.push(Piece::Rule(Box::new(rect), run.style().brush));
    }

    /// The box around each stretch of ink that takes a span's brush, from the origin.
    pub fn ink(&self) -> impl Iterator<Item = (SpanId, Rect)> {
        self.pieces.iter().filter_map(|piece| match piece {
            Piece::Glyphs(run, span) => Some((*span, run.bounds())),
            Piece::Rule(rect, span) => Some((*span, **rect)),
            Piece::Layer(_) | Piece::Bitmap(_) => None,
        })
    }

    /// Paints on a y-down canvas. Colour glyphs take only `opacity`.
    pub fn paint(&self, canvas: &mut Canvas, origin: DVec2, opacity: f64, brush_of: impl Fn(SpanId) -> Brush) {
        for piece in &self.pieces {
            match piece {
                Piece::Glyphs(run, span) => canvas.glyphs(run, origin, brush_of(*span)),
                Piece::Rule(rect, span) => canvas.fill_rect(rect.translate(origin), brush_of(*span)),
                Piece::Layer(layer) => {
                    let (run, brush) = &**layer;
                    let at = place(run.size(), origin + run.glyphs()[0].offset.as_dvec2());
                    canvas.glyphs(run, origin, transformed(brush, at).fade(opacity));
                }
                Piece::Bitmap(bitmap) => {
                    let tint = Color::WHITE.fade(opacity);
                    canvas.image(Pattern::new(bitmap.0.clone()), bitmap.1.translate(origin), 0.0, tint);
                }
            }
        }
    }
}

fn place(size: f64, at: DVec2) -> DAffine2 {
    DAffine2::from_scale_angle_translation(DVec2::splat(size), 0.0, at)
}

fn transformed(brush: &Brush, transform: DAffine2) -> Brush {
    let Some(Source::Gradient(gradient)) = brush.source.as_deref() else { return brush.clone() };
    let gradient = Gradient { transform: transform * gradient.transform, ..gradient.clone() };
    Brush { source: Some(Arc::new(Source::Gradient(gradient))), ..*brush }
}
