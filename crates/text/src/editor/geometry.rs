//! Where the text, the caret and the selection are, and painting.

use std::{ops::Range, sync::Arc};

use glam::DVec2;
use thumbtack_paint::{Brush, Canvas, Rect};
use unicode_segmentation::UnicodeSegmentation;

use super::{
    Caret, Editor, Preedit,
    paragraph::{Column, Paragraph, Row},
};
use crate::{StyledText, TextStyle};

const MASK: &str = "•";
/// How wide a selected line break shows, in font sizes.
const LINE_BREAK_WIDTH: f32 = 0.3;

/// A paragraph in its place.
#[derive(Clone)]
pub(super) struct Placed {
    pub layout: Arc<Paragraph>,
    pub range: Range<usize>,
    index: usize,
    top: f64,
}

impl Placed {
    /// A caret that counts from the paragraph's start, counted from the text's.
    pub fn in_text(&self, caret: Caret) -> Caret {
        caret.moved_to(self.range.start + caret.offset)
    }

    fn rect(&self, row: &Row, left: f32, right: f32) -> Rect {
        Rect::from_corners([left, row.top].map(f64::from), [right, row.bottom].map(f64::from))
            .translate([0.0, self.top])
    }

    /// The rows that reach into a range of y.
    fn rows_in(&self, y: &Range<f64>) -> &[Row] {
        let [first, last] = [y.start, y.end].map(|y| self.layout.row_at((y - self.top) as f32));
        self.layout.rows.get(first..=last).unwrap_or_default()
    }
}

impl Editor {
    /// The height of a line.
    pub fn line_height(&self) -> f64 {
        self.view().line_height()
    }

    /// The size of the text, once what lies in the `visible` range of y is laid out.
    ///
    /// The width is that of the widest line near there. Wrapped paragraphs that have never shown count with an
    /// estimate of their height, so what lies below one moves when it first shows. To hold the view still, note
    /// [`Editor::offset_at`] its top, and afterwards scroll to [`Editor::rect_at`] that offset.
    pub fn size(&self, visible: Range<f64>) -> DVec2 {
        self.paragraphs_in(&visible);
        let view = self.view();
        DVec2::new(view.width(), view.height())
    }

    /// The caret: a line high, and of no width. While composing it is the input method's cursor, which is where
    /// its candidate box belongs.
    pub fn caret_rect(&self) -> Rect {
        let Some((preedit, _)) = self.shown_preedit(self.buffer.paragraph_at(self.caret())) else {
            return self.rect_of(self.selection.caret);
        };
        self.shown_rect_of(Caret::after(self.caret() + preedit.cursor.unwrap_or(0)), self.caret())
    }

    /// Whether to draw the caret: nothing is selected, and no input method has hidden it.
    pub fn shows_caret(&self) -> bool {
        self.selection().is_empty() && self.preedit.as_ref().is_none_or(|preedit| preedit.cursor.is_some())
    }

    /// Where a caret before the byte at `offset` would be.
    pub fn rect_at(&self, offset: usize) -> Rect {
        self.rect_of(Caret::before(self.buffer.snap(offset)))
    }

    /// The grapheme boundary nearest to a point.
    pub fn offset_at(&self, point: impl Into<DVec2>) -> usize {
        self.buffer.snap(self.caret_at(point.into()).offset)
    }

    /// The boxes that cover the selection within the `visible` range of y. A line whose direction changes may
    /// need several.
    pub fn selection_rects(&self, visible: Range<f64>) -> Vec<Rect> {
        let (selection, mut rects) = (self.selection(), Vec::new());
        if selection.is_empty() {
            return rects;
        }
        for paragraph in self.paragraphs_in(&visible) {
            let is_selected = |offset| selection.contains(&(paragraph.range.start + offset));
            for row in paragraph.rows_in(&visible) {
                let cells = row.cells.iter().filter(|cell| is_selected(cell.range.start));
                let mut spans: Vec<_> = cells.map(|cell| (cell.left, cell.right)).collect();
                if row.range.end == paragraph.range.len() && is_selected(row.range.end) {
                    let width = LINE_BREAK_WIDTH * self.column.form.font_size();
                    let (left, right) = (row.x_of(0), row.x_of(row.cells.len()));
                    if paragraph.layout.is_rtl {
                        spans.insert(0, (left - width, left));
                    } else {
                        spans.push((right, right + width));
                    }
                }
                let joined = spans.chunk_by(|a, b| a.1 == b.0);
                rects.extend(joined.map(|run| paragraph.rect(row, run[0].0, run[run.len() - 1].1)));
            }
        }
        rects
    }

    /// Paints the lines that reach into the `visible` range of y, with the text's top left corner at `origin`.
    /// `default_brush` is used if the style gives no colour. The caret and the selection are the caller's to paint.
    ///
    /// On a y-up canvas the text is upright, and `origin` counts down from the top of the bounds.
    pub fn paint(
        &self,
        canvas: &mut Canvas,
        origin: impl Into<DVec2>,
        visible: Range<f64>,
        default_brush: impl Into<Brush>,
    ) {
        let (origin, brush) = (origin.into(), self.style.brush.clone().unwrap_or_else(|| default_brush.into()));
        let (opacity, brush) = (f64::from(brush.color.a) / 255.0, brush.spanning(canvas.bounds()));
        canvas.with_y_down(canvas.bounds().center(), |canvas| {
            for paragraph in self.paragraphs_in(&visible) {
                for Row { line, .. } in paragraph.rows_in(&visible) {
                    let origin = origin + line.origin.as_dvec2() + DVec2::new(0.0, paragraph.top);
                    line.paint(canvas, origin, opacity, |_| brush.clone());
                }
            }
        });
    }

    pub(super) fn rect_of(&self, caret: Caret) -> Rect {
        let pushed = match self.shown_preedit(self.buffer.paragraph_at(caret.offset)) {
            Some((preedit, _)) if caret.offset > self.caret() => preedit.text.len(),
            _ => 0,
        };
        self.shown_rect_of(caret.moved_to(caret.offset + pushed), caret.offset)
    }

    /// For a caret whose offset counts the preedit too, in the paragraph around `offset`.
    fn shown_rect_of(&self, caret: Caret, offset: usize) -> Rect {
        let paragraph = self.paragraph(self.buffer.paragraph_at(offset));
        let (row, gap) = paragraph.layout.locate(caret.moved_to(caret.offset - paragraph.range.start));
        let row = &paragraph.layout.rows[row];
        // Spaces may hang far over the edge, and the caret must stay in sight.
        let x = self.column.wrap_width().map_or(row.x_of(gap), |width| row.x_of(gap).clamp(0.0, width));
        paragraph.rect(row, x, x)
    }

    pub(super) fn caret_at(&self, point: DVec2) -> Caret {
        let (paragraph, row) = self.row_at(point.y);
        let caret = paragraph.layout.rows[row].caret_at(point.x as f32);
        paragraph.in_text(caret.moved_to(self.without_preedit(&paragraph, caret.offset)))
    }

    /// An offset in a paragraph's layout, as one in its part of the value.
    pub(super) fn without_preedit(&self, paragraph: &Placed, offset: usize) -> usize {
        match self.shown_preedit(paragraph.index) {
            Some((preedit, at)) if offset > at => offset.saturating_sub(preedit.text.len()).max(at),
            _ => offset,
        }
    }

    /// The paragraph, row and gap of a caret, while nothing is being composed.
    pub(super) fn locate(&self, caret: Caret) -> (Placed, usize, usize) {
        let paragraph = self.paragraph(self.buffer.paragraph_at(caret.offset));
        let (row, gap) = paragraph.layout.locate(caret.moved_to(caret.offset - paragraph.range.start));
        (paragraph, row, gap)
    }

    /// The row at `y`, or the nearest.
    pub(super) fn row_at(&self, y: f64) -> (Placed, usize) {
        loop {
            let index = self.view().index_at(y);
            let paragraph = self.paragraph(index);
            // Laying it out may have shown it to be shorter than its estimate.
            if self.view().index_at(y) == index {
                let row = paragraph.layout.row_at((y - paragraph.top) as f32);
                return (paragraph, row);
            }
        }
    }

    /// The row below or above.
    pub(super) fn neighbour(&self, paragraph: &Placed, row: usize, below: bool) -> Option<(Placed, usize)> {
        let step =
            |index: usize, count| index.checked_add_signed(if below { 1 } else { -1 }).filter(|&next| next < count);
        if let Some(row) = step(row, paragraph.layout.rows.len()) {
            return Some((paragraph.clone(), row));
        }
        let next = self.paragraph(step(paragraph.index, self.buffer.paragraph_count())?);
        let row = if below { 0 } else { next.layout.rows.len() - 1 };
        Some((next, row))
    }

    fn paragraphs_in(&self, y: &Range<f64>) -> Vec<Placed> {
        let first = self.row_at(y.start).0.index;
        let rest = (first..self.buffer.paragraph_count())
            .take_while(|&index| self.view().top(index) < y.end || index == first);
        let paragraphs: Vec<_> = rest.map(|index| self.paragraph(index)).collect();
        self.view().forget_far_from(first..first + paragraphs.len());
        paragraphs
    }

    fn paragraph(&self, index: usize) -> Placed {
        let (range, mut view) = (self.buffer.paragraph(index), self.view());
        let layout = view.paragraph(index, |column| self.lay_out(index, column));
        Placed { layout, range, index, top: view.top(index) }
    }

    fn lay_out(&self, index: usize, column: &Column) -> Paragraph {
        let text = &self.text()[self.buffer.paragraph(index)];
        if self.is_masked {
            let starts: Vec<usize> = text.grapheme_indices(true).map(|(start, _)| start).collect();
            let to_value = |offset: usize| starts.get(offset / MASK.len()).copied().unwrap_or(text.len());
            return Paragraph::new(&MASK.repeat(starts.len()).into(), column, to_value);
        }
        let shown = match self.shown_preedit(index) {
            Some((preedit, at)) => {
                StyledText::from(&text[..at]).span(&preedit.text, TextStyle::new().underline()).plain(&text[at..])
            }
            None => text.into(),
        };
        Paragraph::new(&shown, column, |offset| offset)
    }

    /// The preedit and its place in a paragraph, if it shows there. It would give a password away.
    fn shown_preedit(&self, index: usize) -> Option<(&Preedit, usize)> {
        let preedit =
            self.preedit.as_ref().filter(|_| !self.is_masked && self.buffer.paragraph_at(self.caret()) == index)?;
        Some((preedit, self.caret() - self.buffer.paragraph(index).start))
    }
}
