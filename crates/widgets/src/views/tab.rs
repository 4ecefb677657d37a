//! The title of one page, in a strip of tabs.

use glam::DVec2;
use thumbtack_paint::{Canvas, Color, Rect, Theme};
use thumbtack_text::{FontWeight, TextAlign, TextLayout, TextStyle};
use thumbtack_tree::{AccessContext, Event, EventContext, HitContext, Node, Role, accesskit::Action};

use crate::{
    ControlState,
    controls::rounded,
    marks::{between, one_line, paint_highlight},
};

const PADDING: f64 = 12.0;
const UNDERLINE: f64 = 2.0;

pub(super) struct Tab {
    pub text: TextLayout,
    pub is_current: bool,
    state: ControlState,
}

impl Tab {
    pub fn new() -> Self {
        let mut text = one_line("");
        text.set_align(TextAlign::Center);
        Self { text, is_current: false, state: ControlState::default() }
    }

    pub fn width(&self) -> f64 {
        self.text.measure(None).x.ceil() + 2.0 * PADDING
    }
}

impl Node for Tab {
    fn restyle(&mut self, theme: &Theme) -> bool {
        self.text.set_style(TextStyle::new().size(theme.sizes.text).weight(FontWeight::MEDIUM));
        true
    }

    fn paint(&self, canvas: &mut Canvas) {
        let (theme, bounds, state) = (canvas.theme(), canvas.bounds(), self.state);
        let pill = Rect { min: bounds.min + DVec2::new(0.0, 5.0), max: bounds.max - DVec2::new(0.0, 6.0) };
        paint_highlight(canvas, pill, state.fill(Color::TRANSPARENT, &theme), state.shows_focus());
        let ink = if self.is_current || state.is_hovered() { theme.text } else { theme.muted_text };
        self.text.paint(canvas, pill, state.ink(ink, &theme));
        if self.is_current {
            let line = between(Rect { min: bounds.min.with_y(bounds.max.y - UNDERLINE), ..bounds }, 6.0, 6.0);
            canvas.draw_box(line, &rounded(1.0, state.ink(theme.accent, &theme), 0.0, Color::TRANSPARENT));
        }
    }

    fn hit(&self, point: DVec2, cx: &HitContext<'_>) -> bool {
        cx.bounds().contains(point)
    }

    fn event(&mut self, event: &Event, cx: &mut EventContext<'_>) {
        if !self.state.track_as_button(event, cx) {
            cx.unchanged();
        }
    }

    fn focusable(&self) -> bool {
        true
    }

    fn accessibility(&self, cx: &mut AccessContext<'_>) {
        cx.set_role(Role::Tab);
        cx.set_label(self.text.text().as_str());
        cx.set_selected(self.is_current);
        cx.add_action(Action::Click);
    }
}
