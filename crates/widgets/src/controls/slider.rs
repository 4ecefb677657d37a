//! A knob on a track.

use std::ops::RangeInclusive;

use glam::DVec2;
use thumbtack_paint::{Canvas, Color, Rect, Theme, ThemeSizes, YAxis};
use thumbtack_tree::{
    AccessContext, Event, EventContext, HitContext, Key, KnownSize, Node, PointerButton, PointerId, Role,
    accesskit::Orientation,
};

use super::{ControlState, LEAST_WIDTH, ValueChanged, number::Number, state::rounded};

/// A knob on a level track. It emits [`ValueChanged`] as it is dragged or moved by the arrows, Page Up, Page Down,
/// Home and End.
#[derive(Clone, Debug)]
pub struct Slider {
    number: Number,
    /// The pointer that holds the knob, and how far right of its middle.
    grip: Option<(PointerId, f64)>,
    sizes: ThemeSizes,
    state: ControlState,
}

impl Slider {
    /// One that takes any value in a range, and starts at the one nearest to 0.
    pub fn new(range: RangeInclusive<f64>) -> Self {
        Self { number: Number::new(range), grip: None, sizes: ThemeSizes::default(), state: ControlState::default() }
    }

    /// Stopping only at whole steps from the start of its range, and at the end. A step of 0 allows any value.
    #[must_use]
    pub fn step(mut self, step: f64) -> Self {
        self.number.set_step(step);
        self
    }

    numeric_methods!();

    /// Moves it to the nearest value that it allows, and emits nothing. A NaN changes nothing.
    pub fn set_value(&mut self, value: f64) {
        self.number.set(value);
    }

    /// Changes its range, and keeps its value within it.
    pub fn set_range(&mut self, range: RangeInclusive<f64>) {
        self.number.set_range(range);
    }

    fn knob_radius(&self) -> f64 {
        (self.sizes.control_height * 0.3).round()
    }

    /// Where the knob's middle starts, and how far it can go.
    fn travel(&self, bounds: Rect) -> (f64, f64) {
        (bounds.min.x + self.knob_radius(), (bounds.size().x - 2.0 * self.knob_radius()).max(0.0))
    }

    fn knob_x(&self, bounds: Rect) -> f64 {
        let (start, length) = self.travel(bounds);
        start + length * self.number.fraction()
    }

    fn value_at(&self, x: f64, bounds: Rect) -> f64 {
        let ((start, length), Number { min, max, .. }) = (self.travel(bounds), self.number);
        min + (max - min) * (x - start) / length
    }

    /// The value that an event asks for.
    fn wanted(&mut self, event: &Event, cx: &mut EventContext<'_>) -> Option<f64> {
        match (event, self.grip) {
            (Event::PointerDown(down), None) if down.button == Some(PointerButton::Primary) && cx.claim(down.id) => {
                let beside = down.position.x - self.knob_x(cx.bounds());
                let is_on_knob = beside.abs() <= self.knob_radius();
                self.grip = Some((down.id, if is_on_knob { beside } else { 0.0 }));
                (!is_on_knob).then(|| self.value_at(down.position.x, cx.bounds()))
            }
            (Event::PointerMoved(moved), Some((id, beside))) if moved.id == id => {
                Some(self.value_at(moved.position.x - beside, cx.bounds()))
            }
            (Event::KeyDown(down), _) if down.modifiers.is_empty() => match down.key {
                Key::ArrowLeft => Some(self.number.stepped(-1.0)),
                Key::ArrowRight => Some(self.number.stepped(1.0)),
                Key::Home => Some(self.number.min),
                Key::End => Some(self.number.max),
                key => self.number.for_key(key),
            },
            (Event::AccessAction(request), _) => self.number.for_request(request),
            _ => None,
        }
    }
}

impl Node for Slider {
    fn restyle(&mut self, theme: &Theme) -> bool {
        std::mem::replace(&mut self.sizes, theme.sizes) != theme.sizes
    }

    fn measure(&mut self, _: KnownSize) -> Option<DVec2> {
        Some(DVec2::new(6.0, 0.75) * self.sizes.control_height)
    }

    fn min_width(&mut self) -> Option<f64> {
        Some(LEAST_WIDTH)
    }

    fn paint(&self, canvas: &mut Canvas) {
        let (bounds, theme, state) = (canvas.bounds(), canvas.theme(), self.state);
        let (center, radius) = (bounds.center().with_x(self.knob_x(bounds)), self.knob_radius());
        let accent = state.ink(state.strong_fill(theme.accent, &theme), &theme);
        let rest = if state.is_enabled() { theme.border } else { theme.track };
        for (from, to, height, color) in [(center.x, bounds.max.x, 2.0, rest), (bounds.min.x, center.x, 4.0, accent)] {
            let part = Rect::new(from, center.y - height / 2.0, to - from, height);
            canvas.draw_box(part, &rounded(height, color, 0.0, Color::TRANSPARENT));
        }
        let knob = Rect::from_origin_size(center - radius, [2.0 * radius; 2]);
        let rim = radius * if state.is_hovered() || state.is_pressed() { 0.6 } else { 0.5 };
        canvas.draw_box(knob, &rounded(radius, theme.surface, rim, accent));
        state.paint_focus_ring(canvas, knob, radius);
    }

    fn event(&mut self, event: &Event, cx: &mut EventContext<'_>) {
        let mut changed = self.state.track(event);
        self.grip = self.grip.filter(|_| self.state.is_pressed());
        if let Some(value) = self.wanted(event, cx) {
            cx.set_handled();
            if self.number.set(value) {
                cx.emit(ValueChanged(self.value()));
                changed = true;
            }
        }
        if !changed {
            cx.unchanged();
        }
    }

    fn accessibility(&self, cx: &mut AccessContext<'_>) {
        cx.set_role(Role::Slider);
        cx.set_orientation(Orientation::Horizontal);
        self.number.describe(cx);
    }

    control_basics!();
}
