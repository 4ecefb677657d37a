//! A control from scratch: it measures, paints, hit-tests, takes input, emits, animates and describes itself.

use std::f64::consts::PI;

use thumbtack::{
    accesskit::{Action, ActionData},
    prelude::*,
};

const START: f64 = 0.75 * PI;
const SWEEP: f64 = 1.5 * PI;
const STEP: f64 = 0.1;

/// The user turned a [`Dial`] to this value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Turned(pub f64);

/// A round knob for a value from 0 to 1.
#[derive(Clone, Debug)]
pub struct Dial {
    /// From 0 to 1.
    pub value: f64,
    /// Where the needle is, on its way to the value.
    pub needle: f64,
    state: ControlState,
}

impl Dial {
    const NEEDLE: Property<f64, Self> = Property::new("needle", |dial| dial.needle, |dial, at| dial.needle = at);

    /// One at this value.
    pub fn new(value: f64) -> Self {
        let value = value.clamp(0.0, 1.0);
        Self { value, needle: value, state: ControlState::default() }
    }

    /// The value that an event asks for.
    fn wanted(&self, event: &Event, center: DVec2) -> Option<f64> {
        match event {
            Event::Dragged(drag) => {
                let [from, to] = [drag.pointer.position - drag.delta - center, drag.pointer.position - center];
                Some(self.value + from.perp_dot(to).atan2(from.dot(to)) / SWEEP)
            }
            Event::KeyDown(down) if down.modifiers.is_empty() => match down.key {
                Key::ArrowUp | Key::ArrowRight => Some(self.value + STEP),
                Key::ArrowDown | Key::ArrowLeft => Some(self.value - STEP),
                Key::Home => Some(0.0),
                Key::End => Some(1.0),
                _ => None,
            },
            Event::AccessAction(request) => match (request.action, &request.data) {
                (Action::Increment, _) => Some(self.value + STEP),
                (Action::Decrement, _) => Some(self.value - STEP),
                (Action::SetValue, Some(ActionData::NumericValue(value))) => Some(*value),
                _ => None,
            },
            _ => None,
        }
    }
}

fn radius(bounds: Rect) -> f64 {
    bounds.size().min_element() / 2.0
}

impl Node for Dial {
    fn measure(&mut self, known: KnownSize) -> Option<DVec2> {
        Some(DVec2::splat(known.width.or(known.height).unwrap_or(160.0)))
    }

    fn paint(&self, canvas: &mut Canvas) {
        let (bounds, theme) = (canvas.bounds(), canvas.theme());
        let (center, radius, needle) = (bounds.center(), radius(bounds), self.needle.clamp(0.0, 1.0));
        let accent = self.state.strong_fill(theme.accent, &theme);
        let track = Path::builder().arc(center, 0.93 * radius, START, SWEEP).build();
        let stroke = Stroke::new(0.1 * radius).cap(LineCap::Round);
        canvas.stroke(&track, &stroke, theme.track);
        canvas.stroke(&track, &stroke.clone().end(needle), accent);

        let knob = Rect::from_corners(center - 0.72 * radius, center + 0.72 * radius);
        canvas.box_shadow(knob, radius, &Shadow::new(Color::BLACK.fade(0.3), [0.0, 0.05 * radius], 0.15 * radius));
        canvas.fill(&Path::circle(center, 0.72 * radius), FillRule::NonZero, self.state.fill(theme.control, &theme));
        let tip = center + DVec2::from_angle(START + SWEEP * needle) * 0.56 * radius;
        canvas.fill(&Path::circle(tip, 0.06 * radius), FillRule::NonZero, accent);
        self.state.paint_focus_ring(canvas, knob, 0.72 * radius);

        let style = TextStyle::new().size(0.32 * radius).bold().tabular_numbers();
        let mut text = TextLayout::new(format!("{:.0}", 100.0 * needle), style);
        text.set_align(TextAlign::Center);
        text.set_vertical_align(VerticalAlign::Center);
        text.paint(canvas, knob, self.state.ink(theme.text, &theme));
    }

    /// The whole disc, with the gaps in its paint.
    fn hit(&self, point: DVec2, cx: &HitContext) -> bool {
        point.distance(cx.bounds().center()) <= radius(cx.bounds())
    }

    fn event(&mut self, event: &Event, cx: &mut EventContext) {
        let has_changed_state = self.state.track(event);
        match event {
            // Claiming the press keeps a scroll view from taking the drag.
            Event::PointerDown(down) if down.button == Some(PointerButton::Primary) => _ = cx.claim(down.id),
            Event::DragStarted(drag) if drag.pointer.button == Some(PointerButton::Primary) => cx.set_handled(),
            _ => {}
        }
        let Some(value) = self.wanted(event, cx.bounds().center()).map(|value| value.clamp(0.0, 1.0)) else {
            if !has_changed_state {
                cx.unchanged();
            }
            return;
        };
        cx.set_handled();
        if std::mem::replace(&mut self.value, value) != value {
            cx.emit(Turned(value));
            match event {
                Event::Dragged(_) => self.needle = value,
                _ => _ = cx.animate(Animation::to(Self::NEEDLE, value, Spring::SNAPPY)),
            }
        }
    }

    fn accessibility(&self, cx: &mut AccessContext) {
        cx.set_role(Role::Slider);
        cx.set_numeric_value(self.value);
        cx.set_min_numeric_value(0.0);
        cx.set_max_numeric_value(1.0);
        cx.set_numeric_value_step(STEP);
        for action in [Action::Increment, Action::Decrement, Action::SetValue] {
            cx.add_action(action);
        }
    }

    fn focusable(&self) -> bool {
        true
    }

    /// It turns clockwise on the screen, also among nodes whose y points up.
    fn y_axis(&self) -> Option<YAxis> {
        Some(YAxis::Down)
    }
}
