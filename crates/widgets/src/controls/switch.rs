//! An on-off switch.

use std::time::Duration;

use glam::DVec2;
use thumbtack_paint::{Canvas, Color, Rect, Theme, YAxis};
use thumbtack_text::{StyledText, TextStyle};
use thumbtack_tree::{
    AccessContext, Animation, Easing, Event, EventContext, HitContext, KnownSize, Node, Property, Role,
};

use super::{ControlState, Toggled, caption::Caption, state::rounded};

const SLIDE: (Duration, Easing) = (Duration::from_millis(140), Easing::EASE_OUT);

/// A switch with a label, for a setting that applies at once. A click or Space flips it, and it emits [`Toggled`].
#[derive(Clone, Debug)]
pub struct Switch {
    caption: Caption,
    is_on: bool,
    /// How much of its way the knob has still to go.
    lag: f64,
    state: ControlState,
}

impl Switch {
    const LAG: Property<f64, Self> = Property::new("lag", |switch| switch.lag, |switch, lag| switch.lag = lag);

    /// One that is off.
    pub fn new(text: impl Into<StyledText>) -> Self {
        Self { caption: Caption::new(text, TextStyle::new()), is_on: false, lag: 0.0, state: ControlState::default() }
    }

    /// On, or off.
    #[must_use]
    pub fn on(self, is_on: bool) -> Self {
        Self { is_on, ..self }
    }

    /// Whether it is on.
    pub fn is_on(&self) -> bool {
        self.is_on
    }

    /// Turns it on or off, and emits nothing.
    pub fn set_on(&mut self, on: bool) {
        self.is_on = on;
    }

    /// Changes its label.
    pub fn set_text(&mut self, text: impl Into<StyledText>) {
        self.caption.layout.set_text(text);
    }

    /// Its text, with its spans.
    pub fn styled_text(&self) -> &StyledText {
        self.caption.layout.text()
    }

    fn track_size(&self) -> DVec2 {
        DVec2::new(2.0 * self.caption.mark_side(), self.caption.mark_side() + 2.0)
    }
}

impl Node for Switch {
    fn restyle(&mut self, theme: &Theme) -> bool {
        self.caption.restyle(theme)
    }

    fn measure(&mut self, known: KnownSize) -> Option<DVec2> {
        Some(self.caption.measure_beside(self.track_size(), known))
    }

    fn min_width(&mut self) -> Option<f64> {
        Some(self.caption.min_width_beside(self.track_size().x))
    }

    fn paint(&self, canvas: &mut Canvas) {
        let (theme, state, size) = (canvas.theme(), self.state, self.track_size());
        let track = self.caption.paint_beside(size, canvas, state);
        state.paint_mark(canvas, track, size.y / 2.0, self.is_on);

        let (along, ink) = if self.is_on { (1.0 - self.lag, theme.on_accent) } else { (self.lag, theme.muted_text) };
        let cell = Rect::from_origin_size(track.min + DVec2::X * along * (size.x - size.y), [size.y; 2]);
        let knob = rounded(size.y / 2.0, state.ink(ink, &theme), 0.0, Color::TRANSPARENT);
        canvas.draw_box(cell.inflate(along - 4.0), &knob);
    }

    fn event(&mut self, event: &Event, cx: &mut EventContext<'_>) {
        if let Event::Clicked(_) = event {
            (self.is_on, self.lag) = (!self.is_on, 1.0 - self.lag);
            cx.animate(Animation::to(Self::LAG, 0.0, SLIDE));
            cx.emit(Toggled(self.is_on));
            cx.set_handled();
        } else if !self.state.track_as_button(event, cx) {
            cx.unchanged();
        }
    }

    fn accessibility(&self, cx: &mut AccessContext<'_>) {
        self.caption.describe(Role::Switch, cx);
        cx.set_toggled(self.is_on.into());
    }

    control_basics!();
}
