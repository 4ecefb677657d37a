//! The text being edited, and its paragraphs, words and graphemes.

use std::ops::Range;

use unicode_segmentation::{GraphemeCursor, UnicodeSegmentation};

use super::sums::Sums;

/// Text whose only line break is `\n`.
#[derive(Clone)]
pub(super) struct Buffer {
    text: String,
    /// Each paragraph's length with its line break, which the last counts although it has none.
    lengths: Sums,
}

impl Buffer {
    pub fn new() -> Self {
        let mut lengths = Sums::default();
        lengths.splice(0..0, [1]);
        Self { text: String::new(), lengths }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn paragraph_count(&self) -> usize {
        self.lengths.len()
    }

    pub fn paragraph_at(&self, offset: usize) -> usize {
        self.lengths.index_at(offset as u64)
    }

    /// A paragraph's bytes, without its line break.
    pub fn paragraph(&self, index: usize) -> Range<usize> {
        let start = self.lengths.start(index) as usize;
        start..start + self.lengths.extent(index) as usize - 1
    }

    pub fn paragraph_around(&self, offset: usize) -> Range<usize> {
        self.paragraph(self.paragraph_at(offset))
    }

    /// Returns which paragraphs went, and which took their place.
    pub fn replace(&mut self, range: Range<usize>, with: &str) -> (Range<usize>, Range<usize>) {
        let (first, last) = (self.paragraph_at(range.start), self.paragraph_at(range.end));
        let touched = self.paragraph(first).start..self.paragraph(last).end + with.len() - range.len();
        self.text.replace_range(range, with);
        let untouched = self.lengths.len() - (last + 1 - first);
        self.lengths.splice(first..last + 1, self.text[touched].split('\n').map(|line| line.len() as u64 + 1));
        (first..last + 1, first..first + self.lengths.len() - untouched)
    }

    /// The grapheme boundary at or after any number.
    pub fn snap(&self, offset: usize) -> usize {
        let offset = self.text.ceil_char_boundary(offset);
        if self.cursor(offset).is_boundary(&self.text, 0) == Ok(true) { offset } else { self.next_grapheme(offset) }
    }

    pub fn next_grapheme(&self, offset: usize) -> usize {
        self.cursor(offset).next_boundary(&self.text, 0).ok().flatten().unwrap_or(self.text.len())
    }

    pub fn previous_grapheme(&self, offset: usize) -> usize {
        self.cursor(offset).prev_boundary(&self.text, 0).ok().flatten().unwrap_or(0)
    }

    /// The end of the next word, stopping at both sides of a line break.
    pub fn next_word(&self, offset: usize) -> usize {
        let end = self.words(offset).map(|word| word.end).find(|&end| end > offset);
        self.snap(end.unwrap_or_else(|| self.paragraph_around(offset).end.max(offset + 1)))
    }

    /// The start of the previous word, stopping at both sides of a line break.
    pub fn previous_word(&self, offset: usize) -> usize {
        let start = self.words(offset).rev().map(|word| self.snap(word.start)).find(|&start| start < offset);
        start.unwrap_or_else(|| self.paragraph_around(offset).start.min(offset.saturating_sub(1)))
    }

    /// The word, the mark or the run of spaces that has the byte at `offset`.
    pub fn word_around(&self, offset: usize) -> Range<usize> {
        let word = self.segments(offset).rev().find(|segment| segment.start <= offset).unwrap_or(offset..offset);
        self.snap(word.start)..self.snap(word.end)
    }

    fn words(&self, offset: usize) -> impl DoubleEndedIterator<Item = Range<usize>> {
        let separates = |character: char| character.is_whitespace() || character.is_ascii_punctuation();
        self.segments(offset).filter(move |segment| !self.text[segment.clone()].chars().all(separates))
    }

    /// The stretches between word boundaries in the paragraph around `offset`.
    fn segments(&self, offset: usize) -> impl DoubleEndedIterator<Item = Range<usize>> {
        let Range { start, end } = self.paragraph_around(offset);
        let segments = self.text[start..end].split_word_bound_indices();
        segments.map(|(at, text)| start + at..start + at + text.len()).collect::<Vec<_>>().into_iter()
    }

    fn cursor(&self, offset: usize) -> GraphemeCursor {
        GraphemeCursor::new(offset, self.text.len(), true)
    }
}

/// `text` with each line break of any convention written as `with`.
pub(super) fn with_line_breaks(text: &str, with: &str) -> String {
    text.replace("\r\n", "\n").replace(['\n', '\r', '\u{b}', '\u{c}', '\u{85}', '\u{2028}', '\u{2029}'], with)
}
