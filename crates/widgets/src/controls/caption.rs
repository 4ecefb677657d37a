//! The text on or beside a control.

use glam::DVec2;
use thumbtack_paint::{Canvas, Rect, Theme, ThemeSizes};
use thumbtack_text::{StyledText, TextLayout, TextStyle};
use thumbtack_tree::{AccessContext, KnownSize, Role, accesskit::Action};

use super::ControlState;

/// Text at the theme's size, with the sizes that its control measures by.
#[derive(Clone, Debug)]
pub(super) struct Caption {
    pub layout: TextLayout,
    pub sizes: ThemeSizes,
}

impl Caption {
    pub fn new(text: impl Into<StyledText>, style: TextStyle) -> Self {
        let sizes = ThemeSizes::default();
        Self { layout: TextLayout::new(text, style.size(sizes.text)), sizes }
    }

    pub fn text(&self) -> &str {
        self.layout.text().as_str()
    }

    pub fn restyle(&mut self, theme: &Theme) -> bool {
        let changed = self.sizes != theme.sizes;
        if changed {
            self.sizes = theme.sizes;
            self.layout.set_style(self.layout.style().clone().size(theme.sizes.text));
        }
        changed
    }

    /// The side of a checkbox, a radio button or an icon.
    pub fn mark_side(&self) -> f64 {
        (self.sizes.text * 1.3).round()
    }

    /// The size of a mark with this text wrapped beside it.
    pub fn measure_beside(&self, mark: DVec2, known: KnownSize) -> DVec2 {
        if self.text().is_empty() {
            return mark.with_y(self.row_height());
        }
        let indent = mark.x + self.sizes.spacing;
        let text = self.layout.measure(known.width.map(|width| width - indent));
        DVec2::new(indent + text.x, (text.y + self.sizes.spacing / 2.0).max(self.row_height())).ceil()
    }

    /// The width of a mark and the longest word.
    pub fn min_width_beside(&self, mark: f64) -> f64 {
        if self.text().is_empty() { mark } else { (mark + self.sizes.spacing + self.layout.min_width()).ceil() }
    }

    /// Paints the text in the middle of the height, and returns where the mark goes: beside the first line.
    pub fn paint_beside(&self, mark: DVec2, canvas: &mut Canvas, state: ControlState) -> Rect {
        let (bounds, theme) = (canvas.bounds(), canvas.theme());
        let indent = mark.x + self.sizes.spacing;
        let width = bounds.size().x - indent;
        let height = self.layout.measure(Some(width)).y;
        let top = bounds.center().y - height / 2.0;
        self.layout.paint(canvas, [bounds.min.x + indent, top, width, height], state.ink(theme.text, &theme));
        let line = height / self.layout.line_count(Some(width)).max(1) as f64;
        Rect::from_origin_size([bounds.min.x, (top + (line - mark.y) / 2.0).round()], mark)
    }

    /// Describes a control that this text names, and that can be clicked.
    pub fn describe(&self, role: Role, cx: &mut AccessContext<'_>) {
        cx.set_role(role);
        cx.add_action(Action::Click);
        if !self.text().is_empty() {
            cx.set_label(self.text());
        }
    }

    fn row_height(&self) -> f64 {
        (self.sizes.control_height * 0.75).max(self.mark_side())
    }
}
