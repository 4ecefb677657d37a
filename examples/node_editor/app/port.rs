//! The dot that a wire is dragged from.

use thumbtack::prelude::*;

use super::{
    block::Socket,
    card::place_of,
    gestures::{Grip, report_drag},
};

const RADIUS: f64 = 7.0;

pub struct Port {
    socket: Socket,
    color: Color,
    is_hovered: bool,
}

impl Port {
    pub fn add(scene: &mut Scene, parent: Handle<Group>, socket: Socket, color: Color) {
        let mut port = scene.add(parent, Self { socket, color, is_hovered: false });
        port.set_frame(Rect::from_origin_size(place_of(socket) - RADIUS, [2.0 * RADIUS; 2]));
        port.set_hit_margin(4.0).set_cursor(CursorIcon::Crosshair);
    }
}

impl Node for Port {
    fn paint(&self, canvas: &mut Canvas) {
        let dot = canvas.bounds().inflate(if self.is_hovered { 2.0 } else { 0.0 });
        let (fill, border) = (wire_color(self.color, &canvas.theme()).into(), Token::Raised.into());
        canvas.draw_box(dot, &BoxStyle { fill, radii: (2.0 * RADIUS).into(), border_width: 2.0, border });
    }

    fn event(&mut self, event: &Event, cx: &mut EventContext<'_>) {
        report_drag(Grip::Socket(self.socket), event, cx);
        match event {
            Event::PointerEntered(_) => self.is_hovered = true,
            Event::PointerLeft(_) => self.is_hovered = false,
            _ => cx.unchanged(),
        }
    }
}

/// A block's colour, made light enough to show as a thin line.
pub fn wire_color(color: Color, theme: &Theme) -> Color {
    color.mix(Color::WHITE, if theme.is_dark { 0.3 } else { 0.1 })
}
