//! A string with styled spans.

use std::ops::Range;

use crate::{TextStyle, style::Form};

/// A string in which spans have styles of their own. A string converts into one.
///
/// The first [`StyledText::MAX_SPANS`] spans are styled, and the text after them is plain.
///
/// ```
/// # use thumbtack_text::{StyledText, TextStyle};
/// let text = StyledText::from("Saved ").span("3 files", TextStyle::new().bold()).plain(" just now");
/// assert_eq!(text.as_str(), "Saved 3 files just now");
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct StyledText {
    string: String,
    /// They follow one another from the start of the string, which may go on after the last.
    spans: Vec<Span>,
}

#[derive(Clone, Debug, PartialEq)]
struct Span {
    end: usize,
    style: TextStyle,
}

/// Which of a text's spans a glyph belongs to. Text outside every span has the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct SpanId(Option<u16>);

impl StyledText {
    /// How many spans are styled. The plain text between two spans counts as one.
    pub const MAX_SPANS: usize = 16_000;

    /// No text.
    pub fn new() -> Self {
        Self::default()
    }

    /// With more text at the end, in no style of its own.
    #[must_use]
    pub fn plain(mut self, text: &str) -> Self {
        self.string.push_str(text);
        self
    }

    /// With more text at the end, in this style.
    #[must_use]
    pub fn span(self, text: &str, style: TextStyle) -> Self {
        let start = self.string.len();
        self.plain(text).styled(start..start + text.len(), style)
    }

    /// With `style` laid over a range of bytes. The range is cut to the text and widened to whole characters.
    #[must_use]
    pub fn styled(mut self, range: Range<usize>, style: TextStyle) -> Self {
        if !range.is_empty() {
            let first = self.split(self.string.floor_char_boundary(range.start));
            let last = self.split(self.string.ceil_char_boundary(range.end));
            for span in &mut self.spans[first..last] {
                span.style = style.or(&span.style);
            }
        }
        self
    }

    /// The text without its styles.
    pub fn as_str(&self) -> &str {
        &self.string
    }

    /// Whether it has no spans.
    pub fn is_plain(&self) -> bool {
        self.spans.is_empty()
    }

    /// The text in order, each piece with the style of its span.
    pub fn pieces(&self) -> impl Iterator<Item = (&str, Option<&TextStyle>)> {
        let ends = self.spans.iter().map(|span| (span.end, Some(&span.style))).chain([(self.string.len(), None)]);
        let pieces =
            ends.scan(0, |start, (end, style)| Some((&self.string[std::mem::replace(start, end)..end], style)));
        pieces.filter(|(text, _)| !text.is_empty())
    }

    /// Makes a span end at `at`, and returns how many lie before that.
    fn split(&mut self, at: usize) -> usize {
        if at == 0 {
            return 0;
        }
        let index = self.spans.partition_point(|span| span.end < at);
        match self.spans.get(index) {
            Some(span) if span.end == at => {}
            span => {
                self.spans.insert(index, Span { end: at, style: span.map(|s| s.style.clone()).unwrap_or_default() })
            }
        }
        index + 1
    }

    /// The spans that cover `range`, cut to it.
    pub(crate) fn spans_in(&self, range: Range<usize>) -> impl Iterator<Item = (Range<usize>, SpanId)> {
        let styled = &self.spans[..self.spans.len().min(Self::MAX_SPANS)];
        let first = styled.partition_point(|span| span.end <= range.start);
        let ends = (first..styled.len()).map(|index| (styled[index].end, SpanId(Some(index as u16))));
        ends.chain([(usize::MAX, SpanId::default())]).scan(range.start, move |start, (end, id)| {
            let end = end.min(range.end);
            (*start < end).then(|| (std::mem::replace(start, end)..end, id))
        })
    }

    pub(crate) fn style_of(&self, id: SpanId) -> Option<&TextStyle> {
        Some(&self.spans.get(usize::from(id.0?))?.style)
    }

    pub(crate) fn form_of(&self, id: SpanId, outer: &Form) -> Form {
        self.style_of(id).map_or_else(|| outer.clone(), |style| style.form.or(outer))
    }

    /// Whether the two differ in nothing but colours.
    pub(crate) fn has_form_of(&self, other: &Self) -> bool {
        let same = |(a, b): (&Span, &Span)| a.end == b.end && a.style.form == b.style.form;
        self.string == other.string
            && self.spans.len() == other.spans.len()
            && self.spans.iter().zip(&other.spans).all(same)
    }
}

impl From<String> for StyledText {
    fn from(string: String) -> Self {
        Self { string, spans: Vec::new() }
    }
}

impl From<&str> for StyledText {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<&String> for StyledText {
    fn from(text: &String) -> Self {
        text.clone().into()
    }
}
