//! Buttons for the sixteen anchor presets, each a small picture of a node in its parent.

use glam::DVec2;

use super::{
    facts::{Facts, point_at},
    form::Edit,
    kit,
};
use crate::{
    AccessContext, BoxStyle, Canvas, Color, ControlState, Event, EventContext, Grid, Group, Handle, HitContext, Node,
    NodeId, Rect, Role, Scene, Track, YAxis,
};

const SPANS: [[f64; 2]; 4] = [[0.0, 0.0], [0.5, 0.5], [1.0, 1.0], [0.0, 1.0]];
const NAMES: [[&str; 4]; 2] = [["left", "centre", "right", "whole width"], ["top", "middle", "bottom", "whole height"]];

pub struct Preset {
    /// Which of [`SPANS`] it has along each axis, from the top left.
    spans: [usize; 2],
    is_current: bool,
    state: ControlState,
}

/// Adds a grid of them.
pub fn add(scene: &mut Scene, parent: NodeId) -> Vec<Handle<Preset>> {
    let grid = scene.add(parent, Group).set_layout(Grid::columns([Track::Share(1.0); 8]).gap(2.0)).handle();
    let preset =
        |index: usize| Preset { spans: [index % 4, index / 4], is_current: false, state: ControlState::default() };
    (0..16).map(|index| scene.add(grid, preset(index)).set_height(32.0).handle()).collect()
}

/// The anchors of a preset, as a rectangle of fractions under a parent with this axis.
pub fn anchors_of(spans: [usize; 2], y_axis: YAxis) -> Rect {
    let [[left, right], [top, bottom]] = spans.map(|span| SPANS[span]);
    let [low, high] = if y_axis == YAxis::Up { [1.0 - bottom, 1.0 - top] } else { [top, bottom] };
    Rect { min: DVec2::new(left, low), max: DVec2::new(right, high) }
}

pub fn show(scene: &mut Scene, preset: Handle<Preset>, facts: &Facts) {
    let Rect { min, max } = anchors_of(scene.node(preset).spans, facts.parent_y_axis);
    let is_current = facts.is_free() && (min, max) == (facts.placement.anchor_min(), facts.placement.anchor_max());
    if scene.node(preset).is_current != is_current {
        scene.node_mut(preset).is_current = is_current;
    }
}

impl Node for Preset {
    fn paint(&self, canvas: &mut Canvas) {
        let (theme, bounds) = (canvas.theme(), canvas.bounds());
        let style =
            |fill: Color, radius: f64| BoxStyle { fill: fill.into(), radii: radius.into(), ..BoxStyle::default() };
        let ground = if self.is_current { kit::ANCHORS.fade(0.2) } else { Color::TRANSPARENT };
        canvas.draw_box(bounds, &style(self.state.fill(ground, &theme), 6.0));
        let parent = Rect::default().inflate(11.0).translate(bounds.center().round());
        let line = if self.is_current { kit::ANCHORS } else { self.state.ink(theme.border, &theme) };
        canvas.draw_box(parent, &BoxStyle { border_width: 1.0, border: line.into(), ..style(Color::TRANSPARENT, 3.0) });
        let (anchors, room) = (anchors_of(self.spans, YAxis::Down), parent.inflate(-6.0));
        let node = Rect { min: point_at(room, anchors.min), max: point_at(room, anchors.max) }.inflate(3.0);
        let ink = if self.is_current { kit::ANCHORS } else { self.state.ink(theme.muted_text, &theme) };
        canvas.draw_box(node, &style(ink, 1.5));
        self.state.paint_focus_ring(canvas, parent, 3.0);
    }

    fn hit(&self, point: DVec2, cx: &HitContext<'_>) -> bool {
        cx.bounds().contains(point)
    }

    fn event(&mut self, event: &Event, cx: &mut EventContext<'_>) {
        if !self.state.track_as_button(event, cx) {
            cx.unchanged();
        }
        if let Event::Clicked(_) = event {
            cx.emit(Edit::Preset(self.spans));
        }
    }

    fn accessibility(&self, cx: &mut AccessContext<'_>) {
        cx.set_role(Role::Button);
        cx.set_label(format!("Anchor {}, {}", NAMES[1][self.spans[1]], NAMES[0][self.spans[0]]));
        cx.set_toggled(self.is_current.into());
    }

    fn focusable(&self) -> bool {
        true
    }
}
