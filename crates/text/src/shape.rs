//! Turns styled text into a parley layout.

use std::{borrow::Cow, cell::RefCell, ops::Range};

use parley::{
    BaseDirection, FontFamily, FontFamilyName, FontFeature, FontFeatures, FontStyle, LayoutContext, LineHeight,
    OverflowWrap, setting::Tag,
};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;
use unicode_segmentation::UnicodeSegmentation;

use crate::{FontWeight, StyledText, fonts::Fonts, style::Form, styled_text::SpanId};

/// Shaped text, which can be broken into lines any number of times. Glyphs name their span instead of a colour,
/// so that colours can change without it.
pub(crate) type Shaped = parley::Layout<SpanId>;

/// What to shape.
pub(crate) struct Source<'a> {
    pub text: &'a StyledText,
    pub form: &'a Form,
    pub range: Range<usize>,
    /// Whether an ellipsis follows, in the style of the last character.
    pub ellipsis: bool,
    pub direction: BaseDirection,
}

impl<'a> Source<'a> {
    pub fn whole(text: &'a StyledText, form: &'a Form) -> Self {
        Self { text, form, range: 0..text.as_str().len(), ellipsis: false, direction: BaseDirection::Auto }
    }
}

/// Characters that need another style than their span's.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Plain,
    /// Shaped as a wide space, since fonts have no glyph for it.
    Tab,
    /// Asks for a colour picture although text fonts have it too.
    Emoji,
    /// One of the [`Strays`]. Their families must not take other text from the fonts made for its script.
    Stray,
}

const EMOJI_SELECTOR: char = '\u{fe0f}';
/// How much wider than a space a tab is, in font sizes.
const TAB_SPACING: f32 = 1.5;
const TABULAR_NUMBERS: &[FontFeature] = &[FontFeature::new(Tag::new(b"tnum"), 1)];

struct Shaper {
    fonts: Fonts,
    context: LayoutContext<SpanId>,
}

thread_local! {
    static SHAPER: RefCell<Shaper> = RefCell::new(Shaper { fonts: Fonts::current(), context: LayoutContext::new() });
    #[cfg(test)]
    pub(crate) static BYTES_SHAPED: std::cell::Cell<usize> = const { std::cell::Cell::new(0) };
}

/// Shapes `source` into `shaped`, whose memory it uses again, and breaks it only where the text has line breaks.
pub(crate) fn shape(source: &Source<'_>, shaped: &mut Shaped) {
    #[cfg(test)]
    BYTES_SHAPED.set(BYTES_SHAPED.get() + source.range.len());
    let mut string = Cow::from(&source.text.as_str()[source.range.clone()]);
    if string.contains('\t') {
        string = string.replace('\t', " ").into();
    }
    if source.ellipsis {
        string.to_mut().push('…');
    }
    SHAPER.with_borrow_mut(|shaper| {
        shaper.fonts.refresh();
        let mut strays = Strays::default();
        shaper.build(source, &string, &strays, shaped);
        let mut missing = missing_characters(shaped, &string);
        if !missing.is_empty() && shaper.fonts.load_system() {
            shaper.build(source, &string, &strays, shaped);
            missing = missing_characters(shaped, &string);
        }
        for character in missing {
            if let Some(family) = shaper.fonts.family_with(character) {
                strays.characters.insert(character);
                if !strays.families.contains(&family) {
                    strays.families.push(family);
                }
            }
        }
        if !strays.characters.is_empty() {
            shaper.build(source, &string, &strays, shaped);
        }
    });
}

/// Characters that no usual font has, and the families that a search found them in.
#[derive(Default)]
struct Strays {
    characters: FxHashSet<char>,
    families: Vec<FontFamilyName<'static>>,
}

/// Where each stretch of one style ends, counted from the start of the range, up to `len`.
fn runs(source: &Source<'_>, len: usize, strays: &Strays) -> SmallVec<[(usize, SpanId, Kind); 4]> {
    let mut runs: SmallVec<[(usize, SpanId, Kind); 4]> = SmallVec::new();
    for (range, span) in source.text.spans_in(source.range.clone()) {
        let (start, text) = (range.start - source.range.start, &source.text.as_str()[range]);
        if strays.characters.is_empty() && !text.contains(['\t', EMOJI_SELECTOR]) {
            runs.push((start + text.len(), span, Kind::Plain));
            continue;
        }
        for (offset, grapheme) in text.grapheme_indices(true) {
            let kind = match grapheme {
                "\t" => Kind::Tab,
                _ if grapheme.starts_with(|first| strays.characters.contains(&first)) => Kind::Stray,
                _ if grapheme.contains(EMOJI_SELECTOR) => Kind::Emoji,
                _ => Kind::Plain,
            };
            if runs.last().is_some_and(|last| (last.1, last.2) == (span, kind)) {
                runs.pop();
            }
            runs.push((start + offset + grapheme.len(), span, kind));
        }
    }
    if source.ellipsis || runs.is_empty() {
        runs.push((len, runs.last().map(|run| run.1).unwrap_or_default(), Kind::Plain));
    }
    runs
}

impl Shaper {
    fn build(&mut self, source: &Source<'_>, string: &str, strays: &Strays, shaped: &mut Shaped) {
        let runs = runs(source, string.len(), strays);
        // The first style is the text's own, which gives every line its least height.
        let mut keys: SmallVec<[(SpanId, Kind); 4]> = smallvec::smallvec![(SpanId::default(), Kind::Plain)];
        let mut indices: SmallVec<[u16; 4]> = SmallVec::new();
        for &(_, span, kind) in &runs {
            // A span's runs come together and have at most one style for each of the four kinds.
            let known = keys.iter().enumerate().rev().take(4).find(|(_, key)| **key == (span, kind));
            let index = known.map(|(index, _)| index).unwrap_or_else(|| {
                keys.push((span, kind));
                keys.len() - 1
            });
            indices.push(index as u16);
        }
        let forms: SmallVec<[Form; 2]> = keys.iter().map(|&(span, _)| source.text.form_of(span, source.form)).collect();
        let stacks: SmallVec<[_; 2]> = (forms.iter().zip(&keys))
            .map(|(form, key)| {
                let mut stack = self.fonts.stack(form.family.as_deref(), key.1 == Kind::Emoji);
                if key.1 == Kind::Stray {
                    stack.extend_from_slice(&strays.families);
                }
                stack
            })
            .collect();

        let mut builder = self.context.style_run_builder(&mut self.fonts.context, string, 1.0, false);
        builder.set_base_direction(source.direction);
        for ((form, stack), &(span, kind)) in forms.iter().zip(&stacks).zip(&keys) {
            builder.push_style(parley_style(form, stack, span, kind));
        }
        let mut start = 0;
        for (&(end, ..), index) in runs.iter().zip(indices) {
            builder.push_style_run(index, std::mem::replace(&mut start, end)..end);
        }
        builder.build_into(shaped, string);
        shaped.break_all_lines(None);
    }
}

fn parley_style<'a>(
    form: &Form,
    stack: &'a [FontFamilyName<'a>],
    span: SpanId,
    kind: Kind,
) -> parley::TextStyle<'a, 'static, SpanId> {
    let tab_spacing = if kind == Kind::Tab { TAB_SPACING * form.font_size() } else { 0.0 };
    parley::TextStyle {
        font_family: FontFamily::List(stack.into()),
        font_size: form.font_size(),
        font_weight: parley::FontWeight::new(form.weight.unwrap_or(FontWeight::REGULAR).0.into()),
        font_style: if form.italic { FontStyle::Italic } else { FontStyle::Normal },
        font_features: FontFeatures::List(if form.tabular_numbers { TABULAR_NUMBERS } else { &[] }.into()),
        locale: form.language,
        brush: span,
        has_underline: form.underline,
        has_strikethrough: form.strikethrough,
        line_height: form.line_height.map_or(LineHeight::NORMAL, LineHeight::FontSizeRelative),
        letter_spacing: form.letter_spacing.unwrap_or(0.0) + tab_spacing,
        overflow_wrap: OverflowWrap::BreakWord,
        ..parley::TextStyle::default()
    }
}

/// The first character of each cluster that its font could not draw.
fn missing_characters(shaped: &Shaped, string: &str) -> Vec<char> {
    if string.is_ascii() {
        return Vec::new();
    }
    (shaped.lines().flat_map(|line| line.runs()).flat_map(|run| run.clusters()))
        .filter(|cluster| cluster.glyphs().any(|glyph| glyph.id == 0))
        .filter_map(|cluster| string[cluster.text_range()].chars().next())
        .filter(|character| !character.is_control())
        .collect()
}
