//! One line of an open menu.

use glam::DVec2;
use thumbtack_paint::{Canvas, Color, Theme};
use thumbtack_text::{TextAlign, TextLayout, TextStyle};
use thumbtack_tree::{
    AccessContext, Event, EventContext, HitContext, Node, Role,
    accesskit::{Action, HasPopup},
};

use super::menu::Entry;
use crate::{
    ControlState,
    marks::{between, one_line, paint_chevron, paint_highlight, paint_tick},
};

const PADDING: f64 = 10.0;
/// The room for a tick or an arrow.
const MARK: f64 = 20.0;
const SHORTCUT_GAP: f64 = 28.0;

/// It is highlighted while it has the focus, which follows the mouse, so that the keys go on from there.
pub(super) struct MenuRow {
    label: TextLayout,
    shortcut: TextLayout,
    checked: Option<bool>,
    /// Whether its submenu is open, if it has one.
    pub is_open: Option<bool>,
    indent: f64,
    state: ControlState,
}

impl MenuRow {
    /// `None` for a separator. Labels line up after the ticks if the menu `has_ticks`.
    pub fn new<T>(entry: &Entry<T>, has_ticks: bool) -> Option<Self> {
        let (label, shortcut, checked, is_open) = match entry {
            Entry::Item(item) => (&item.label, item.shortcut, item.checked, None),
            Entry::Submenu(label, _) => (label, None, None, Some(false)),
            Entry::Separator => return None,
        };
        let mut shortcut = one_line(shortcut.map(|keys| keys.to_string()).unwrap_or_default());
        shortcut.set_align(TextAlign::Right);
        let indent = if has_ticks { PADDING + MARK } else { PADDING };
        Some(Self {
            label: one_line(label.clone()),
            shortcut,
            checked,
            is_open,
            indent,
            state: ControlState::default(),
        })
    }

    pub fn width(&self) -> f64 {
        (self.indent + self.label.measure(None).x + SHORTCUT_GAP + self.shortcut.measure(None).x + PADDING).ceil()
    }
}

impl Node for MenuRow {
    fn restyle(&mut self, theme: &Theme) -> bool {
        self.label.set_style(TextStyle::new().size(theme.sizes.text));
        self.shortcut.set_style(TextStyle::new().size(theme.sizes.small_text));
        true
    }

    fn paint(&self, canvas: &mut Canvas) {
        let (theme, bounds, state) = (canvas.theme(), canvas.bounds(), self.state);
        let fill = match state.is_focused() {
            true if state.is_pressed() => theme.pressed.over(theme.selection),
            true => theme.selection,
            false if self.is_open == Some(true) => theme.pressed,
            false => Color::TRANSPARENT,
        };
        paint_highlight(canvas, bounds, fill, state.shows_focus());
        let (ink, quiet) = (state.ink(theme.text, &theme), state.ink(theme.muted_text, &theme));
        let (text, middle) = (between(bounds, self.indent, PADDING), bounds.center());
        self.label.paint(canvas, text, ink);
        self.shortcut.paint(canvas, text, quiet);
        if self.checked == Some(true) {
            paint_tick(canvas, middle.with_x(PADDING + 5.0), ink);
        }
        if self.is_open.is_some() {
            paint_chevron(canvas, middle.with_x(bounds.max.x - PADDING - 3.0), DVec2::X, quiet);
        }
    }

    fn hit(&self, point: DVec2, cx: &HitContext<'_>) -> bool {
        cx.bounds().contains(point)
    }

    fn event(&mut self, event: &Event, cx: &mut EventContext<'_>) {
        if !self.state.track(event) {
            cx.unchanged();
        }
    }

    fn focusable(&self) -> bool {
        true
    }

    fn accessibility(&self, cx: &mut AccessContext<'_>) {
        cx.set_role(if self.checked.is_some() { Role::MenuItemCheckBox } else { Role::MenuItem });
        cx.set_label(self.label.text().as_str());
        cx.add_action(Action::Click);
        if let Some(checked) = self.checked {
            cx.set_toggled(checked.into());
        }
        if let Some(is_open) = self.is_open {
            cx.set_has_popup(HasPopup::Menu);
            cx.set_expanded(is_open);
        }
        if !self.shortcut.text().as_str().is_empty() {
            cx.set_keyboard_shortcut(self.shortcut.text().as_str());
        }
    }
}
