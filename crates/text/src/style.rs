//! How text looks.

use std::sync::Arc;

use parley::Language;
use thumbtack_paint::Brush;

/// How heavy letters are, from 1 to 1000 as in CSS.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FontWeight(pub u16);

impl FontWeight {
    /// 300.
    pub const LIGHT: Self = Self(300);
    /// 400, the default.
    pub const REGULAR: Self = Self(400);
    /// 500.
    pub const MEDIUM: Self = Self(500);
    /// 600.
    pub const SEMIBOLD: Self = Self(600);
    /// 700.
    pub const BOLD: Self = Self(700);
}

impl From<u16> for FontWeight {
    fn from(weight: u16) -> Self {
        Self(weight)
    }
}

/// How text looks. What a style leaves unset comes from the style around it, and in the end from the defaults.
///
/// Lengths are clamped to a million, and a NaN leaves its property unset.
///
/// ```
/// # use thumbtack_text::TextStyle;
/// let body = TextStyle::new().size(16.0).line_height(1.5);
/// assert_eq!(TextStyle::new().bold().or(&body).font_size(), 16.0);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TextStyle {
    pub(crate) form: Form,
    pub(crate) brush: Option<Brush>,
}

/// All of a style but its colour: what a layout depends on.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Form {
    pub family: Option<Arc<str>>,
    pub size: Option<f32>,
    pub weight: Option<FontWeight>,
    pub italic: bool,
    pub underline: bool,
    pub strikethrough: bool,
    pub tabular_numbers: bool,
    pub letter_spacing: Option<f32>,
    pub line_height: Option<f32>,
    pub language: Option<Language>,
}

const LONGEST: f64 = 1e6;

fn length(value: f64, least: f64) -> Option<f32> {
    (!value.is_nan()).then(|| value.clamp(least, LONGEST) as f32)
}

impl TextStyle {
    /// The font size where no style gives one.
    pub const DEFAULT_SIZE: f64 = 14.0;

    /// A style that sets nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// With the first of these families that has each character, written as in CSS: `"Fira Code, monospace"`.
    /// `sans-serif` is the bundled font, and `system-ui` is the desktop's.
    #[must_use]
    pub fn family(mut self, families: impl Into<Arc<str>>) -> Self {
        self.form.family = Some(families.into());
        self
    }

    /// With this font size, in the node's own units.
    #[must_use]
    pub fn size(mut self, size: f64) -> Self {
        self.form.size = length(size, 0.0);
        self
    }

    /// With this weight.
    #[must_use]
    pub fn weight(mut self, weight: impl Into<FontWeight>) -> Self {
        self.form.weight = Some(weight.into().clamp(FontWeight(1), FontWeight(1000)));
        self
    }

    /// With a weight of 700.
    #[must_use]
    pub fn bold(self) -> Self {
        self.weight(FontWeight::BOLD)
    }

    /// In italics.
    #[must_use]
    pub fn italic(mut self) -> Self {
        self.form.italic = true;
        self
    }

    /// With a line under it.
    #[must_use]
    pub fn underline(mut self) -> Self {
        self.form.underline = true;
        self
    }

    /// With a line through it.
    #[must_use]
    pub fn strikethrough(mut self) -> Self {
        self.form.strikethrough = true;
        self
    }

    /// With digits of equal width, so that columns of numbers line up.
    #[must_use]
    pub fn tabular_numbers(mut self) -> Self {
        self.form.tabular_numbers = true;
        self
    }

    /// With this much more room after each letter.
    #[must_use]
    pub fn letter_spacing(mut self, spacing: f64) -> Self {
        self.form.letter_spacing = length(spacing, -LONGEST);
        self
    }

    /// With lines this many font sizes apart. The default is what the font asks for.
    #[must_use]
    pub fn line_height(mut self, multiple: f64) -> Self {
        self.form.line_height = length(multiple, 0.0);
        self
    }

    /// In this language, such as `"ja"` or `"zh-Hant"`, which picks fonts and regional letter forms. What is not
    /// a language tag leaves it unset.
    #[must_use]
    pub fn language(mut self, tag: &str) -> Self {
        self.form.language = Language::parse(tag).ok();
        self
    }

    /// Painted with this colour, gradient or pattern.
    #[must_use]
    pub fn color(mut self, brush: impl Into<Brush>) -> Self {
        self.brush = Some(brush.into());
        self
    }

    /// This style, with what it leaves unset taken from `outer`.
    #[must_use]
    pub fn or(&self, outer: &Self) -> Self {
        Self { form: self.form.or(&outer.form), brush: self.brush.as_ref().or(outer.brush.as_ref()).cloned() }
    }

    /// The font size that it gives, or else the default.
    pub fn font_size(&self) -> f64 {
        self.form.font_size().into()
    }

    /// What it paints with, if it says.
    pub fn brush(&self) -> Option<&Brush> {
        self.brush.as_ref()
    }

    /// Its font families, if it says.
    pub fn given_family(&self) -> Option<&str> {
        self.form.family.as_deref()
    }

    /// Its font size, if it says.
    pub fn given_size(&self) -> Option<f32> {
        self.form.size
    }

    /// Its weight, if it says.
    pub fn given_weight(&self) -> Option<FontWeight> {
        self.form.weight
    }

    /// Its letter spacing, if it says.
    pub fn given_letter_spacing(&self) -> Option<f32> {
        self.form.letter_spacing
    }

    /// Its line height, if it says.
    pub fn given_line_height(&self) -> Option<f32> {
        self.form.line_height
    }

    /// Its language tag, if it says.
    pub fn given_language(&self) -> Option<&str> {
        self.form.language.as_ref().map(Language::as_str)
    }

    /// Whether it is in italics.
    pub fn is_italic(&self) -> bool {
        self.form.italic
    }

    /// Whether it has a line under it.
    pub fn has_underline(&self) -> bool {
        self.form.underline
    }

    /// Whether it has a line through it.
    pub fn has_strikethrough(&self) -> bool {
        self.form.strikethrough
    }

    /// Whether its digits are of equal width.
    pub fn has_tabular_numbers(&self) -> bool {
        self.form.tabular_numbers
    }
}

impl Form {
    pub fn or(&self, outer: &Self) -> Self {
        Self {
            family: self.family.as_ref().or(outer.family.as_ref()).cloned(),
            size: self.size.or(outer.size),
            weight: self.weight.or(outer.weight),
            italic: self.italic || outer.italic,
            underline: self.underline || outer.underline,
            strikethrough: self.strikethrough || outer.strikethrough,
            tabular_numbers: self.tabular_numbers || outer.tabular_numbers,
            letter_spacing: self.letter_spacing.or(outer.letter_spacing),
            line_height: self.line_height.or(outer.line_height),
            language: self.language.or(outer.language),
        }
    }

    pub fn font_size(&self) -> f32 {
        self.size.unwrap_or(TextStyle::DEFAULT_SIZE as f32)
    }
}
