//! A number to type or step.

use std::{ops::RangeInclusive, time::Duration};

use glam::DVec2;
use thumbtack_paint::{Canvas, Color, Rect, Theme, YAxis};
use thumbtack_text::{Editor, TextStyle};
use thumbtack_tree::{
    AccessContext, CursorIcon, Event, EventContext, HitContext, Key, KnownSize, LayoutContext, Node, PointerButton,
    Role, TimerId,
};

use super::{
    LEAST_WIDTH, ValueChanged,
    editing::{Editing, Line},
    icons::{DOWN, UP, paint_icon},
    number::Number,
    state::rounded,
};

const REPEAT_DELAY: Duration = Duration::from_millis(400);
const REPEAT_INTERVAL: Duration = Duration::from_millis(60);

/// A number to type, or to step with its two arrows, Up, Down, Page Up and Page Down. It emits [`ValueChanged`].
///
/// What is typed counts at Enter or when the focus leaves, as the nearest value that is allowed. Escape, or text that
/// is no number, brings the last value back.
#[doc(alias("SpinBox", "Stepper"))]
#[derive(Debug)]
pub struct NumberField {
    editing: Editing,
    line: Line,
    number: Number,
    hovered: Option<Arrow>,
    held: Option<(Arrow, TimerId)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Arrow {
    Up = 1,
    Down = -1,
}

impl NumberField {
    /// One that takes whole steps of 1 in a range, and starts at the value nearest to 0.
    pub fn new(range: RangeInclusive<f64>) -> Self {
        let mut editing = Editing::new(Editor::single_line());
        editing.set_style(TextStyle::new().tabular_numbers());
        Self { editing, line: Line::default(), number: Number::new(range), hovered: None, held: None }.step(1.0)
    }

    /// Taking only whole steps from the start of its range, and the end. It shows as many decimals as the step has.
    #[must_use]
    pub fn step(mut self, step: f64) -> Self {
        self.number.set_step(step);
        self.show();
        self
    }

    numeric_methods!();

    /// Takes the nearest value that it allows, and emits nothing. A NaN changes nothing.
    pub fn set_value(&mut self, value: f64) {
        if self.number.set(value) {
            self.show();
        }
    }

    /// Changes its range, and keeps its value within it.
    pub fn set_range(&mut self, range: RangeInclusive<f64>) {
        self.number.set_range(range);
        self.show();
    }

    fn show(&mut self) {
        self.editing.editor.set_text(&self.number.to_text());
        self.editing.is_invalid = false;
    }

    fn typed(&self) -> Option<f64> {
        self.editing.editor.text().trim().parse().ok().filter(|number: &f64| number.is_finite())
    }

    /// Takes what was typed, and then the value that `change` asks for.
    fn commit(&mut self, cx: &mut EventContext<'_>, change: impl FnOnce(&Number) -> Option<f64>) {
        let before = self.value();
        self.number.set(self.typed().unwrap_or(before));
        self.number.set(change(&self.number).unwrap_or(self.value()));
        self.show();
        cx.repaint();
        if self.value() != before {
            cx.emit(ValueChanged(self.value()));
        }
    }

    fn arrows_width(&self) -> f64 {
        0.75 * self.editing.sizes.control_height
    }

    fn area_of(&self, arrow: Arrow, bounds: Rect) -> Rect {
        let top = if arrow == Arrow::Up { bounds.min.y } else { bounds.center().y };
        Rect::new(bounds.max.x - self.arrows_width(), top, self.arrows_width(), bounds.size().y / 2.0)
    }

    fn arrow_at(&self, point: DVec2, bounds: Rect) -> Option<Arrow> {
        [Arrow::Up, Arrow::Down].into_iter().find(|&arrow| self.area_of(arrow, bounds).contains(point))
    }

    fn hold(&mut self, arrow: Arrow, delay: Duration, cx: &mut EventContext<'_>) {
        self.commit(cx, |number| Some(number.stepped(f64::from(arrow as i8))));
        self.held = Some((arrow, cx.start_timer(delay)));
    }

    fn hover(&mut self, arrow: Option<Arrow>, cx: &mut EventContext<'_>) {
        cx.set_cursor(if arrow.is_some() { CursorIcon::Default } else { CursorIcon::Text });
        if std::mem::replace(&mut self.hovered, arrow) != arrow {
            cx.repaint();
        }
    }

    /// Does what an event means for the number, and handles it if the text should not see it.
    fn step_for(&mut self, event: &Event, cx: &mut EventContext<'_>) {
        match (event, self.held) {
            (Event::PointerDown(down), _) if down.button == Some(PointerButton::Primary) => {
                if let Some(arrow) = self.arrow_at(down.position, cx.bounds()).filter(|_| cx.claim(down.id)) {
                    self.hold(arrow, REPEAT_DELAY, cx);
                }
            }
            (Event::TimerFired(fired), Some((arrow, timer))) if fired.0 == timer => {
                self.hold(arrow, REPEAT_INTERVAL, cx);
            }
            (Event::PointerUp(_) | Event::PointerCancelled(_), Some((_, timer))) => {
                self.held = None;
                cx.scene().cancel_timer(timer);
                cx.repaint();
            }
            (Event::PointerMoved(moved), _) => self.hover(self.arrow_at(moved.position, cx.bounds()), cx),
            (Event::PointerLeft(_), _) => self.hover(None, cx),
            (Event::AccessAction(request), _) if self.number.for_request(request).is_some() => {
                self.commit(cx, |number| number.for_request(request));
                cx.set_handled();
            }
            (Event::FocusLost(_), _) => self.commit(cx, |_| None),
            (Event::KeyDown(down), _) if down.modifiers.is_empty() && self.editing.editor.preedit().is_none() => {
                if down.key == Key::Enter {
                    self.commit(cx, |_| None);
                } else if down.key == Key::Escape && self.editing.editor.text() != self.number.to_text() {
                    self.show();
                    cx.repaint();
                    cx.set_handled();
                } else if self.number.for_key(down.key).is_some() {
                    self.commit(cx, |number| number.for_key(down.key));
                    cx.set_handled();
                }
            }
            _ => {}
        }
    }
}

impl Node for NumberField {
    fn restyle(&mut self, theme: &Theme) -> bool {
        self.editing.restyle(theme)
    }

    fn measure(&mut self, _: KnownSize) -> Option<DVec2> {
        Some(Line::size(&self.editing, 3.25))
    }

    fn layout(&mut self, cx: &mut LayoutContext<'_>) {
        let trailing = self.arrows_width();
        self.line.layout(&mut self.editing, trailing, cx);
    }

    fn min_width(&mut self) -> Option<f64> {
        Some(LEAST_WIDTH)
    }

    fn paint(&self, canvas: &mut Canvas) {
        self.line.paint(&self.editing, self.arrows_width(), canvas);
        let (theme, Number { value, min, max, .. }) = (canvas.theme(), self.number);
        for (arrow, icon, can_step) in [(Arrow::Up, &UP, value < max), (Arrow::Down, &DOWN, value > min)] {
            let area = self.area_of(arrow, canvas.bounds().inflate(-3.0));
            let area = Rect { min: area.min + DVec2::X * 4.0, ..area };
            let is_held = self.held.is_some_and(|(held, _)| held == arrow);
            if can_step && (is_held || self.hovered == Some(arrow)) {
                let fill = if is_held { theme.pressed } else { theme.hover };
                canvas.draw_box(area, &rounded(theme.sizes.radius / 2.0, fill, 0.0, Color::TRANSPARENT));
            }
            let ink = if can_step { self.editing.state.ink(theme.muted_text, &theme) } else { theme.disabled_text };
            paint_icon(canvas, icon, area.inflate(1.0), 2.4, ink);
        }
    }

    fn event(&mut self, event: &Event, cx: &mut EventContext<'_>) {
        self.step_for(event, cx);
        if !cx.is_handled() && self.editing.respond(event, cx) {
            // What is only the start of a number is no mistake yet.
            self.editing.is_invalid = format!("{}0", self.editing.editor.text().trim()).parse::<f64>().is_err();
        } else {
            cx.unchanged();
        }
    }

    fn ime_area(&self) -> Option<Rect> {
        self.editing.ime_area()
    }

    fn accessibility(&self, cx: &mut AccessContext<'_>) {
        self.editing.describe(Role::SpinButton, cx);
        self.number.describe(cx);
    }

    control_basics!();
}
