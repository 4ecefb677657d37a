//! Text and its styles.

use thumbtack_text::{StyledText, TextAlign, TextStyle, VerticalAlign};

use crate::{FieldValue, Spelling, scene_file::record::Record};

words! {
    TextAlign: Start End Left Center Right Justify;
    VerticalAlign: Top Center Bottom;
}

impl FieldValue for TextStyle {
    fn spelling() -> Spelling<Self> {
        let flag = |turn_on: fn(Self) -> Self| move |style, is_on: bool| if is_on { turn_on(style) } else { style };
        Record::new(Self::new)
            .optional("family", "Font families, as in CSS.", |it| it.given_family().map(str::to_owned), Self::family)
            .optional("size", "The font size.", Self::given_size, |it, size| it.size(size.into()))
            .optional("weight", "From 1 to 1000. Bold is 700.", |it| Some(it.given_weight()?.0), Self::weight)
            .optional("color", "What it is painted with.", |it| it.brush().cloned(), Self::color)
            .field("italic", "Whether it is in italics.", Self::is_italic, flag(Self::italic))
            .field("underline", "Whether it has a line under it.", Self::has_underline, flag(Self::underline))
            .field(
                "strikethrough",
                "Whether it has a line through it.",
                Self::has_strikethrough,
                flag(Self::strikethrough),
            )
            .field(
                "tabular_numbers",
                "Whether digits are of equal width.",
                Self::has_tabular_numbers,
                flag(Self::tabular_numbers),
            )
            .optional("letter_spacing", "More room after each letter.", Self::given_letter_spacing, |it, room| {
                it.letter_spacing(room.into())
            })
            .optional("line_height", "How many font sizes apart lines are.", Self::given_line_height, |it, sizes| {
                it.line_height(sizes.into())
            })
            .optional(
                "language",
                "A language tag, such as \"ja\".",
                |it| it.given_language().map(str::to_owned),
                |it, tag| it.language(&tag),
            )
            .complete()
            .into_spelling()
            .named("TextStyle")
    }
}

/// A string, or `{ text, style }`.
#[derive(Clone, Default)]
struct Span {
    text: String,
    style: TextStyle,
}

impl FieldValue for Span {
    fn spelling() -> Spelling<Self> {
        let plain = |span: &Self| (span.style == TextStyle::new()).then(|| span.text.clone());
        let fields = public!(Record::new(Self::default); text: "Its words.", required; style: "How they look.";);
        Spelling::new().like(|text| Self { text, style: TextStyle::new() }, plain).or(fields)
    }
}

/// A string, or a list of spans.
impl FieldValue for StyledText {
    fn spelling() -> Spelling<Self> {
        fn join(spans: Vec<Span>) -> StyledText {
            spans.into_iter().fold(StyledText::new(), |text, span| text.span(&span.text, span.style))
        }
        fn split(text: &StyledText) -> Option<Vec<Span>> {
            let span = |(text, style): (&str, Option<&TextStyle>)| Span {
                text: text.to_owned(),
                style: style.cloned().unwrap_or_default(),
            };
            Some(text.pieces().map(span).collect())
        }
        Spelling::new()
            .like::<String>(Self::from, |text| text.is_plain().then(|| text.as_str().to_owned()))
            .like(join, split)
            .named("Text")
    }
}
