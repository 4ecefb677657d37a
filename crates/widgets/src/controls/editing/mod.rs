//! All that text fields and text areas share: an [`Editor`], its input and its looks.

mod blink;
mod input;
mod keymap;
mod line;
mod reading;

use std::ops::Range;

use glam::DVec2;
use thumbtack_paint::{Canvas, Color, Rect, Theme, ThemeSizes, Token};
use thumbtack_text::{Editor, TextLayout, TextStyle};

pub(super) use self::line::Line;
use self::{blink::Blink, input::Sweep};
use super::{ControlState, state::rounded};

pub(super) const CARET_WIDTH: f64 = 1.5;
/// Of text of many lines, in font sizes.
const LINE_HEIGHT: f64 = 1.43;

#[derive(Debug)]
pub struct Editing {
    pub editor: Editor,
    pub state: ControlState,
    pub sizes: ThemeSizes,
    pub is_read_only: bool,
    pub is_invalid: bool,
    /// Where the text's top left corner is in the node, as of its last layout or scroll.
    pub origin: DVec2,
    /// Whether the next layout should bring the caret into view.
    pub seeks_caret: bool,
    placeholder: Option<Box<TextLayout>>,
    /// What the app's style sets, over the theme's font size.
    pub style: TextStyle,
    blink: Blink,
    sweep: Option<Sweep>,
    /// Whether the focus went nowhere, as it does with the window, so that its return must not select everything.
    is_suspended: bool,
}

impl Editing {
    pub fn new(editor: Editor) -> Self {
        let mut editing = Self {
            editor,
            state: ControlState::default(),
            sizes: ThemeSizes::default(),
            is_read_only: false,
            is_invalid: false,
            origin: DVec2::ZERO,
            seeks_caret: false,
            placeholder: None,
            style: TextStyle::new(),
            blink: Blink::default(),
            sweep: None,
            is_suspended: false,
        };
        editing.set_style(TextStyle::new());
        editing
    }

    pub fn placeholder(&self) -> Option<&str> {
        Some(self.placeholder.as_ref()?.text().as_str())
    }

    pub fn set_placeholder(&mut self, text: &str) {
        let mut layout = TextLayout::new(text, self.placeholder_style());
        layout.set_max_lines((!self.editor.is_multi_line()).then_some(1));
        layout.set_wrap(self.editor.is_multi_line());
        self.placeholder = Some(Box::new(layout));
    }

    pub fn set_style(&mut self, style: TextStyle) {
        let usual = TextStyle::new().size(self.sizes.text);
        self.editor.set_style(style.or(&if self.editor.is_multi_line() {
            usual.line_height(LINE_HEIGHT)
        } else {
            usual
        }));
        self.style = style;
        let style = self.placeholder_style();
        if let Some(placeholder) = &mut self.placeholder {
            placeholder.set_style(style);
        }
    }

    fn placeholder_style(&self) -> TextStyle {
        self.editor.style().clone().color(Token::MutedText)
    }

    pub fn restyle(&mut self, theme: &Theme) -> bool {
        let changed = std::mem::replace(&mut self.sizes, theme.sizes) != theme.sizes;
        if changed {
            self.set_style(self.style.clone());
        }
        changed
    }

    /// Between the side of the box and the text.
    pub fn padding(&self) -> f64 {
        1.25 * self.sizes.spacing
    }

    /// The caret, in the node's own space.
    pub fn caret(&self) -> Rect {
        let caret = self.editor.caret_rect().translate(self.origin);
        Rect { max: caret.max + DVec2::X * CARET_WIDTH, ..caret }
    }

    /// An input method would show a password, and learn it.
    pub fn ime_area(&self) -> Option<Rect> {
        (!self.is_read_only && !self.editor.is_masked()).then(|| self.caret())
    }

    /// The inside of the box. It is opaque, so that it can cover text that has scrolled into the padding.
    pub fn ground(&self, theme: &Theme) -> Color {
        if self.state.is_enabled() && !self.is_read_only { theme.field } else { theme.hover.over(theme.field) }
    }

    /// Paints the inside of the box, then the selection, the text and the caret.
    pub fn paint_inside(&self, canvas: &mut Canvas) {
        let (bounds, theme, editor) = (canvas.bounds(), canvas.theme(), &self.editor);
        canvas.draw_box(bounds, &rounded(theme.sizes.radius, self.ground(&theme), 0.0, Color::TRANSPARENT));
        let visible: Range<f64> = bounds.min.y - self.origin.y..bounds.max.y - self.origin.y;
        let is_empty = editor.text().is_empty() && editor.preedit().is_none();
        if let Some(placeholder) = self.placeholder.as_ref().filter(|_| is_empty) {
            let area = Rect { min: self.origin, max: bounds.max - DVec2::X * self.padding() };
            placeholder.paint(canvas, area, theme.muted_text);
        }
        if self.state.is_focused() {
            for rect in editor.selection_rects(visible.clone()) {
                canvas.fill_rect(rect.translate(self.origin), theme.selection);
            }
        }
        if !is_empty {
            editor.paint(canvas, self.origin, visible, self.state.ink(theme.text, &theme));
        }
        if self.state.is_focused() && self.blink.is_lit() && editor.shows_caret() && self.caret().overlaps(bounds) {
            canvas.fill_rect(self.caret(), theme.text);
        }
    }

    /// Paints the outline. It is the focus ring too, and lies inside the edge, where the node's clip leaves it.
    pub fn paint_outline(&self, canvas: &mut Canvas) {
        let theme = canvas.theme();
        let (width, color) = match self.state.is_focused() {
            true => (theme.sizes.focus_ring_width, theme.focus_ring),
            false => (theme.sizes.border_width, self.state.border(&theme)),
        };
        let color = if self.is_invalid && self.state.is_enabled() { theme.danger } else { color };
        canvas.draw_box(canvas.bounds(), &rounded(theme.sizes.radius, Color::TRANSPARENT, width, color));
    }
}
