//! The paragraphs that are laid out, and how high all of them are.

use std::{collections::BTreeMap, ops::Range, sync::Arc};

use super::{
    buffer::Buffer,
    paragraph::{Column, Paragraph},
    sums::Sums,
};
use crate::StyledText;

/// Heights are whole numbers of these, so that their sums never drift.
const STEPS_PER_UNIT: f64 = 4096.0;
/// How many paragraphs stay laid out on each side of those that show.
const MARGIN: usize = 100;
/// A guess at the width of a byte of text, in font sizes.
const BYTE_WIDTH: f32 = 0.5;

#[derive(Clone)]
pub(super) struct View {
    column: Column,
    line_height: f32,
    /// Estimates, for paragraphs that were never laid out.
    heights: Sums,
    laid_out: BTreeMap<usize, Arc<Paragraph>>,
}

fn steps(length: f64) -> u64 {
    (length.min(u32::MAX.into()) * STEPS_PER_UNIT).round() as u64
}

impl View {
    pub fn new(column: Column, buffer: &Buffer) -> Self {
        let line_height = Paragraph::new(&StyledText::new(), &column, |offset| offset).height;
        let mut view = Self { column, line_height, heights: Sums::default(), laid_out: BTreeMap::new() };
        view.replace(0..0, 0..buffer.paragraph_count(), buffer);
        view
    }

    pub fn line_height(&self) -> f64 {
        self.line_height.into()
    }

    pub fn width(&self) -> f64 {
        self.laid_out.values().map(|paragraph| paragraph.width).fold(0.0, f32::max).into()
    }

    pub fn height(&self) -> f64 {
        self.heights.total() as f64 / STEPS_PER_UNIT
    }

    pub fn top(&self, index: usize) -> f64 {
        self.heights.start(index) as f64 / STEPS_PER_UNIT
    }

    pub fn index_at(&self, y: f64) -> usize {
        self.heights.index_at(steps(y))
    }

    /// The paragraph, which `lay_out` makes unless it is kept.
    pub fn paragraph(&mut self, index: usize, lay_out: impl FnOnce(&Column) -> Paragraph) -> Arc<Paragraph> {
        let paragraph = self.laid_out.entry(index).or_insert_with(|| Arc::new(lay_out(&self.column)));
        let height = steps(paragraph.height.into());
        if height != self.heights.extent(index) {
            self.heights.splice(index..index + 1, [height]);
        }
        paragraph.clone()
    }

    pub fn forget(&mut self, index: usize) {
        self.laid_out.remove(&index);
    }

    pub fn forget_far_from(&mut self, shown: Range<usize>) {
        let near = shown.start.saturating_sub(MARGIN)..shown.end + MARGIN;
        self.laid_out.retain(|index, _| near.contains(index));
    }

    /// Follows an edit in which the paragraphs `new` took the place of `old`.
    pub fn replace(&mut self, old: Range<usize>, new: Range<usize>, buffer: &Buffer) {
        if old.len() == 1 && new.len() == 1 {
            // The height that it had is a better guess than any other.
            return self.forget(old.start);
        }
        let kept = std::mem::take(&mut self.laid_out).into_iter().filter(|(index, _)| !old.contains(index));
        let moved = |index| if index < old.start { index } else { index - old.end + new.end };
        self.laid_out = kept.map(|(index, paragraph)| (moved(index), paragraph)).collect();

        let byte_width = BYTE_WIDTH * self.column.form.font_size();
        let estimate = |index| {
            let bytes = buffer.paragraph(index).len() as f32;
            let rows = self.column.wrap_width().map_or(1.0, |width| (bytes * byte_width / width).ceil().min(bytes));
            steps((rows.max(1.0) * self.line_height).into())
        };
        self.heights.splice(old, new.map(estimate));
    }
}
