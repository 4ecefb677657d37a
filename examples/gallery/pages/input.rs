//! Dragging, hit testing and the events themselves.

use std::{collections::VecDeque, f64::consts::TAU};

use thumbtack::prelude::*;

use super::Page;
use crate::kit::*;

pub const PAGE: Page = Page {
    name: "input",
    title: "Input",
    summary: "Any node can be hovered, clicked and dragged, and hears of it in its own space.",
    build,
};

const LOG_LINES: usize = 9;

fn build(scene: &mut Scene, page: NodeId) {
    let text = "The tray is turned and skewed, and each card still stays under the pointer.";
    let stage = card(scene, page, cell(0, [2, 2]), "Drag under a transform", text);
    dragging(scene, stage);
    let stage = card(scene, page, cell(1, [2, 2]), "Hits follow the shape", "Only what is painted lights up.");
    shapes(scene, stage);
    let text = "Click, hold, drag, scroll or type on the pad. Positions are its own.";
    let stage = card(scene, page, cell(1, [1, 2]), "Events", text);
    events(scene, stage);
}

fn dragging(scene: &mut Scene, stage: NodeId) {
    let group = centered(scene, stage, [360.0, 220.0]);
    let mut tray = scene.add(group, Panel::new().fill(BACKDROP).border(1.0, LINE).radius(12.0));
    let tray = tray.set_size([300.0, 150.0]).dock(Anchors::CENTER).set_rotation(-0.18).set_skew([0.2, 0.0]).handle();
    for (color, x, y) in [(BLUE, 20.0, 22.0), (VIOLET, 112.0, 70.0), (TEAL, 204.0, 30.0)] {
        let mut card = scene.add(tray, Panel::new().fill(color).radius(8.0));
        card.set_frame([x, y, 76.0, 56.0]).set_cursor(CursorIcon::Grab);
        card.on(|_: &DragStarted, cx| _ = cx.node().bring_to_front()).on(|drag: &Dragged, cx| {
            let position = cx.node().placement().position() + drag.parent_delta;
            cx.node().set_position(position.clamp(DVec2::ZERO, DVec2::new(224.0, 94.0)));
        });
    }
}

fn shapes(scene: &mut Scene, stage: NodeId) {
    let group = centered(scene, stage, [380.0, 140.0]);
    let point =
        |step: u8| DVec2::from_angle(TAU * (f64::from(step) / 10.0 - 0.25)) * [60.0, 27.0][usize::from(step % 2)];
    let ring = Path::builder().circle([0.0, 0.0], 54.0).circle([0.0, 0.0], 30.0).build();
    let moon = Path::builder().arc([0.0, 0.0], 54.0, 0.2 * TAU, 0.6 * TAU).quad_to([-60.0, 0.0], [16.7, 51.4]).build();
    for (path, color, x) in [(Path::polygon((0..10).map(point)), AMBER, 64.0), (ring, RED, 200.0), (moon, BLUE, 340.0)]
    {
        let shape = Shape::new(path).fill_rule(FillRule::EvenOdd).fill(tint(color)).stroke(2.0, color);
        let shape = scene.add(group, shape).set_position([x, 70.0]).handle();
        let light = move |scene: &mut Scene, fill: Color| {
            scene.transition(Spring::SNAPPY, |scene| scene.node_mut(shape).set_fill(fill));
        };
        scene
            .node_mut(shape)
            .on(move |_: &PointerEntered, cx| light(cx.scene(), color))
            .on(move |_: &PointerLeft, cx| light(cx.scene(), tint(color)));
    }
}

fn events(scene: &mut Scene, stage: NodeId) {
    let log = caption("Nothing yet.").size(13.0).line_height(1.55).vertical_align(VerticalAlign::Center);
    let log = scene.add(stage, log).set_anchors(Anchors::new([0.58, 0.0], [1.0, 1.0])).handle();
    let half = add_in(scene, stage, Group, Rect::new(0.0, 0.0, 0.55, 1.0), 0.0);
    let group = centered(scene, half, [320.0, 210.0]);
    let mut pad = scene.add(group, Pad { log, lines: VecDeque::new(), state: ControlState::default() });
    pad.set_size([260.0, 150.0]).dock(Anchors::CENTER).set_rotation(0.12).set_accessible_label("Event pad");
}

/// Writes what it is told into a label.
struct Pad {
    log: Handle<Label>,
    lines: VecDeque<String>,
    state: ControlState,
}

impl Node for Pad {
    fn paint(&self, canvas: &mut Canvas) {
        let (fill, radii) = (self.state.fill(tint(VIOLET), &canvas.theme()).into(), 14.0.into());
        canvas.draw_box(canvas.bounds(), &BoxStyle { fill, radii, border_width: 1.5, border: VIOLET.into() });
        self.state.paint_focus_ring(canvas, canvas.bounds(), 14.0);
    }

    fn event(&mut self, event: &Event, cx: &mut EventContext<'_>) {
        self.state.track(event);
        let line = match event {
            Event::Clicked(click) => format!("Clicked at {:.0}", click.position),
            Event::DoubleClicked(click) => format!("DoubleClicked at {:.0}", click.position),
            Event::SecondaryClicked(click) => format!("SecondaryClicked at {:.0}", click.position),
            Event::LongPressed(press) => format!("LongPressed at {:.0}", press.position),
            Event::DragStarted(drag) if cx.claim(drag.pointer.id) => "DragStarted".into(),
            Event::DragEnded(drag) => format!("DragEnded after {:.0}", drag.offset),
            Event::Wheel(wheel) => format!("Wheel by {:.0}", wheel.delta),
            Event::Pinched(pinch) => format!("Pinched by {:.2}", pinch.factor),
            Event::KeyDown(down) => format!("KeyDown {}", Shortcut::new(down.modifiers, down.key)),
            Event::FocusLost(_) => "FocusLost".into(),
            _ => return,
        };
        if self.lines.len() == LOG_LINES {
            self.lines.pop_front();
        }
        self.lines.push_back(line);
        cx.scene().node_mut(self.log).set_text(self.lines.make_contiguous().join("\n"));
    }

    fn focusable(&self) -> bool {
        true
    }
}
