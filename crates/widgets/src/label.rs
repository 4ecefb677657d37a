//! Text.

use std::sync::Arc;

use glam::DVec2;
use thumbtack_paint::{Brush, Canvas, Token, YAxis};
use thumbtack_text::{FontWeight, StyledText, TextAlign, TextLayout, TextStyle, VerticalAlign};
use thumbtack_tree::{AccessContext, HitContext, KnownSize, Node, Role};

/// Text. It takes the size of its text, and wraps once its width is set or stretched. It takes hits anywhere in its
/// bounds. Text that is given no colour has the theme's.
///
/// ```
/// # use thumbtack_text::{StyledText, TextStyle};
/// # use thumbtack_tree::Scene;
/// # use thumbtack_widgets::Label;
/// let mut scene = Scene::new([200.0, 100.0]);
/// let status = scene.add(Scene::ROOT, Label::new("Saving").size(16.0)).handle();
/// scene.node_mut(status).set_text(StyledText::from("Saved ").span("3 files", TextStyle::new().bold()));
/// assert_eq!(scene.node_mut(status).text(), "Saved 3 files");
/// ```
#[doc(alias("Text", "CATextLayer"))]
#[derive(Clone, Debug, Default)]
pub struct Label {
    layout: TextLayout,
}

impl Label {
    /// A label that shows a string or a [`StyledText`].
    pub fn new(text: impl Into<StyledText>) -> Self {
        Self { layout: TextLayout::new(text, TextStyle::new()) }
    }

    /// With all that `style` sets.
    #[must_use]
    pub fn style(self, style: TextStyle) -> Self {
        self.restyled(|own| style.or(&own))
    }

    /// With this font size.
    #[must_use]
    pub fn size(self, size: f64) -> Self {
        self.restyled(|style| style.size(size))
    }

    /// Painted with this colour, gradient or pattern.
    #[must_use]
    pub fn color(self, brush: impl Into<Brush>) -> Self {
        self.restyled(|style| style.color(brush))
    }

    /// In these families; see [`TextStyle::family`].
    #[must_use]
    pub fn family(self, families: impl Into<Arc<str>>) -> Self {
        self.restyled(|style| style.family(families))
    }

    /// With this weight.
    #[must_use]
    pub fn weight(self, weight: impl Into<FontWeight>) -> Self {
        self.restyled(|style| style.weight(weight))
    }

    /// In bold.
    #[must_use]
    pub fn bold(self) -> Self {
        self.restyled(TextStyle::bold)
    }

    /// In italics.
    #[must_use]
    pub fn italic(self) -> Self {
        self.restyled(TextStyle::italic)
    }

    /// With lines this many font sizes apart.
    #[must_use]
    pub fn line_height(self, multiple: f64) -> Self {
        self.restyled(|style| style.line_height(multiple))
    }

    /// With its lines placed so across its width.
    #[must_use]
    pub fn align(mut self, align: TextAlign) -> Self {
        self.set_align(align);
        self
    }

    /// With its text placed so when its bounds are taller.
    #[must_use]
    pub fn vertical_align(mut self, align: VerticalAlign) -> Self {
        self.set_vertical_align(align);
        self
    }

    /// With its text in the middle of its bounds, both ways.
    #[must_use]
    pub fn centered(self) -> Self {
        self.align(TextAlign::Center).vertical_align(VerticalAlign::Center)
    }

    /// With lines that wrap at its width, as they do by default, or run over it.
    #[must_use]
    pub fn wrap(mut self, wrap: bool) -> Self {
        self.set_wrap(wrap);
        self
    }

    /// With at most this many lines. Text that is cut short ends in an ellipsis.
    #[doc(alias("ellipsis", "truncate"))]
    #[must_use]
    pub fn max_lines(mut self, lines: u32) -> Self {
        self.set_max_lines(Some(lines));
        self
    }

    /// The text, without its styles.
    pub fn text(&self) -> &str {
        self.layout.text().as_str()
    }

    /// The text with its style and measurements.
    pub fn text_layout(&self) -> &TextLayout {
        &self.layout
    }

    /// Replaces the text. The same text is not shaped again.
    #[doc(alias = "setString")]
    pub fn set_text(&mut self, text: impl Into<StyledText>) {
        self.layout.set_text(text);
    }

    /// Replaces the whole style.
    pub fn set_style(&mut self, style: TextStyle) {
        self.layout.set_style(style);
    }

    /// Changes the colour, which shapes nothing again.
    pub fn set_color(&mut self, brush: impl Into<Brush>) {
        self.set_style(self.layout.style().clone().color(brush));
    }

    /// Changes the font size.
    pub fn set_font_size(&mut self, size: f64) {
        self.set_style(self.layout.style().clone().size(size));
    }

    /// Changes where its lines lie across its width.
    pub fn set_align(&mut self, align: TextAlign) {
        self.layout.set_align(align);
    }

    /// Changes where its text lies when its bounds are taller.
    pub fn set_vertical_align(&mut self, align: VerticalAlign) {
        self.layout.set_vertical_align(align);
    }

    /// Changes whether lines wrap.
    pub fn set_wrap(&mut self, wrap: bool) {
        self.layout.set_wrap(wrap);
    }

    /// Changes how many lines show at most.
    pub fn set_max_lines(&mut self, lines: Option<u32>) {
        self.layout.set_max_lines(lines);
    }

    fn restyled(mut self, change: impl FnOnce(TextStyle) -> TextStyle) -> Self {
        self.set_style(change(self.layout.style().clone()));
        self
    }
}

impl Node for Label {
    fn measure(&mut self, known: KnownSize) -> Option<DVec2> {
        Some(self.layout.measure(known.width))
    }

    fn min_width(&mut self) -> Option<f64> {
        Some(self.layout.min_width())
    }

    fn baseline(&mut self, size: DVec2) -> Option<f64> {
        Some(self.layout.baseline_in(size))
    }

    fn paint(&self, canvas: &mut Canvas) {
        self.layout.paint(canvas, canvas.bounds(), Token::Text);
    }

    fn hit(&self, point: DVec2, cx: &HitContext<'_>) -> bool {
        cx.bounds().contains(point)
    }

    fn accessibility(&self, cx: &mut AccessContext<'_>) {
        if !self.text().is_empty() {
            cx.set_role(Role::Label);
            cx.set_value(self.text());
        }
    }

    fn y_axis(&self) -> Option<YAxis> {
        Some(YAxis::Down)
    }
}
