//! A box to tick.

use glam::DVec2;
use thumbtack_paint::{Canvas, Theme, YAxis};
use thumbtack_text::{StyledText, TextStyle};
use thumbtack_tree::{AccessContext, Event, EventContext, HitContext, KnownSize, Node, Role};

use super::{
    ControlState, Toggled,
    caption::Caption,
    icons::{TICK, paint_icon},
};

/// A box to tick, with a label that wraps. A click or Space toggles it, and it emits [`Toggled`].
#[derive(Clone, Debug)]
pub struct Checkbox {
    caption: Caption,
    is_checked: bool,
    state: ControlState,
}

impl Checkbox {
    /// One that is not ticked.
    pub fn new(text: impl Into<StyledText>) -> Self {
        Self { caption: Caption::new(text, TextStyle::new()), is_checked: false, state: ControlState::default() }
    }

    /// Ticked, or not.
    #[must_use]
    pub fn checked(self, is_checked: bool) -> Self {
        Self { is_checked, ..self }
    }

    /// Whether it is ticked.
    pub fn is_checked(&self) -> bool {
        self.is_checked
    }

    /// Ticks or clears it, and emits nothing.
    pub fn set_checked(&mut self, checked: bool) {
        self.is_checked = checked;
    }

    /// Changes its label.
    pub fn set_text(&mut self, text: impl Into<StyledText>) {
        self.caption.layout.set_text(text);
    }

    /// Its text, with its spans.
    pub fn styled_text(&self) -> &StyledText {
        self.caption.layout.text()
    }
}

impl Node for Checkbox {
    sized_by_mark_and_caption!();

    fn paint(&self, canvas: &mut Canvas) {
        let (theme, state) = (canvas.theme(), self.state);
        let mark = self.caption.paint_beside(DVec2::splat(self.caption.mark_side()), canvas, state);
        state.paint_mark(canvas, mark, theme.sizes.radius * 0.75, self.is_checked);
        if self.is_checked {
            paint_icon(canvas, &TICK, mark, 2.5, state.ink(theme.on_accent, &theme));
        }
    }

    fn event(&mut self, event: &Event, cx: &mut EventContext<'_>) {
        if let Event::Clicked(_) = event {
            self.is_checked = !self.is_checked;
            cx.emit(Toggled(self.is_checked));
            cx.set_handled();
        } else if !self.state.track_as_button(event, cx) {
            cx.unchanged();
        }
    }

    fn accessibility(&self, cx: &mut AccessContext<'_>) {
        self.caption.describe(Role::CheckBox, cx);
        cx.set_toggled(self.is_checked.into());
    }

    control_basics!();
}
