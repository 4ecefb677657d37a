//! The curve from an output to an input.

use thumbtack::prelude::*;

use super::{Message, block::Inlet, port::wire_color};

/// How far from a wire a click still picks it, in screen pixels.
pub const PICK_DISTANCE: f64 = 4.0;

pub struct Wire {
    /// `None` for the one that is being drawn.
    pub inlet: Option<Inlet>,
    pub color: Color,
    pub is_selected: bool,
    /// Whether it is so far away that it must be thick to show.
    pub is_distant: bool,
    is_hovered: bool,
    path: Path,
}

impl Wire {
    pub fn new(inlet: Option<Inlet>) -> Self {
        Self {
            inlet,
            color: Color::BLACK,
            is_selected: false,
            is_distant: false,
            is_hovered: false,
            path: Path::default(),
        }
    }

    /// It leaves `from` to the right and enters `to` from the left.
    pub fn set_ends(&mut self, from: DVec2, to: DVec2) {
        let lead = DVec2::X * (from.distance(to) * 0.4).clamp(20.0, 160.0);
        self.path = Path::builder().move_to(from).cubic_to(from + lead, to - lead, to).build();
    }
}

impl Node for Wire {
    fn paint(&self, canvas: &mut Canvas) {
        let theme = canvas.theme();
        let color = if self.is_selected { theme.text } else { wire_color(self.color, &theme) };
        let emphasis = if self.is_selected || self.is_hovered { 1.5 } else { 1.0 };
        let width = emphasis * if self.is_distant { 10.0 } else { 2.5 };
        canvas.stroke(&self.path, &Stroke::new(width).cap(LineCap::Round).join(LineJoin::Round), color);
    }

    fn event(&mut self, event: &Event, cx: &mut EventContext<'_>) {
        match (event, self.inlet) {
            (Event::PointerEntered(_), _) => self.is_hovered = true,
            (Event::PointerLeft(_), _) => self.is_hovered = false,
            (Event::Clicked(_) | Event::SecondaryClicked(_), Some(inlet)) => cx.emit(Message::PickWire(inlet)),
            _ => cx.unchanged(),
        }
    }
}
