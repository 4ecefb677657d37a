//! The page that edits the selected node's placement.

use super::{
    Request,
    facts::Facts,
    fields::{Change, Field, SECTIONS},
    kit::{caption, heading, number, row, say},
    presets::{self, Preset},
};
use crate::{
    Anchors, Checkbox, FocusLost, Handle, Key, KeyDown, Label, Modifiers, NodeId, Scene, Submitted, TextChanged,
    TextField, TextStyle, Toggled, YAxis,
};

/// What the user did to the form.
#[derive(Clone, Copy)]
pub enum Edit {
    /// A field, an axis and a number.
    Typed(&'static Field, usize, f64),
    /// A field, an axis and how many steps.
    Nudged(&'static Field, usize, f64),
    Preset([usize; 2]),
    IgnoreAnchorPoint(bool),
    YUp(bool),
}

pub struct Form {
    column: NodeId,
    notice: Handle<Label>,
    inputs: Vec<(&'static Field, usize, Handle<TextField>)>,
    presets: Vec<Handle<Preset>>,
    keeps_rect: Handle<Checkbox>,
    ignores_anchor_point: Handle<Checkbox>,
    y_up: Handle<Checkbox>,
}

impl Form {
    pub fn new(scene: &mut Scene, column: NodeId) -> Self {
        let notice = scene.add(column, caption("")).handle();
        let presets = presets::add(scene, column);
        let keeps_rect = Checkbox::new("Stay in place when anchors or pivot change").checked(true);
        let keeps_rect = scene.add(column, keeps_rect).handle();
        let mut inputs = Vec::new();
        for (title, color, fields) in SECTIONS {
            heading(scene, column, title, color);
            for field in fields {
                let row = row(scene, column);
                scene.add(row, caption(field.name)).set_grow(1.0);
                inputs.extend((0..field.axes).map(|axis| (field, axis, add_input(scene, row, field, axis))));
            }
        }
        let mut flag = |text, edit: fn(bool) -> Edit| {
            scene.add(column, Checkbox::new(text)).on(move |&Toggled(on), cx| cx.emit(edit(on))).handle()
        };
        let ignores_anchor_point = flag("Position ignores the anchor point", Edit::IgnoreAnchorPoint);
        let y_up = flag("Its y axis points up", Edit::YUp);
        Self { column, notice, inputs, presets, keeps_rect, ignores_anchor_point, y_up }
    }

    pub fn show(&self, scene: &mut Scene, facts: &Facts, overwrites_typing: bool) {
        let notice = match (&facts.parent_title, facts.container) {
            (None, _) => "The root follows the window, and holds the inspector too.".into(),
            (_, Some(kind)) => format!("A {kind} places this node, so its position is not used. Anchors take it out."),
            _ => String::new(),
        };
        say(scene, self.notice, &notice);
        scene.node_mut(self.notice).set_visible(!notice.is_empty());
        for part in scene.node(self.column).children() {
            scene.node_mut(part).set_enabled(facts.parent_title.is_some());
        }
        for &(field, axis, input) in &self.inputs {
            let text = number((field.read)(facts)[axis]);
            if scene.node(input).text() != text && (overwrites_typing || scene.focused() != Some(input.id())) {
                let mut input = scene.node_mut(input);
                input.set_text(&text);
                input.set_invalid(false);
            }
        }
        self.presets.iter().for_each(|&preset| presets::show(scene, preset, facts));
        let ignores = facts.placement.ignore_anchor_point_for_position();
        for (flag, is_on) in [(self.ignores_anchor_point, ignores), (self.y_up, facts.y_axis == YAxis::Up)] {
            if scene.node(flag).is_checked() != is_on {
                scene.node_mut(flag).set_checked(is_on);
            }
        }
    }

    pub fn apply(&self, scene: &mut Scene, facts: &Facts, edit: Edit) {
        let keeps_rect = scene.node(self.keeps_rect).is_checked();
        let mut node = scene.node_mut(facts.node);
        match edit {
            Edit::Typed(field, axis, number) | Edit::Nudged(field, axis, number) => {
                let mut value = (field.read)(facts);
                value[axis] = if let Edit::Typed(..) = edit { number } else { value[axis] + number * field.step };
                (field.write)(&mut node, Change { facts, value, axis, keeps_rect });
            }
            Edit::Preset(spans) => {
                let fractions = presets::anchors_of(spans, facts.parent_y_axis);
                let anchors = Anchors::new(fractions.min, fractions.max);
                _ = if keeps_rect { node.set_anchors_keeping_rect(anchors) } else { node.dock(anchors) };
            }
            Edit::IgnoreAnchorPoint(ignores) => _ = node.set_ignore_anchor_point_for_position(ignores),
            Edit::YUp(is_up) => _ = node.set_y_axis(if is_up { YAxis::Up } else { YAxis::Down }),
        }
    }
}

/// A field whose number counts as it is typed. A `NumberField` would round it to the step of its arrows.
fn add_input(scene: &mut Scene, row: NodeId, field: &'static Field, axis: usize) -> Handle<TextField> {
    let name = field.name.trim_end_matches(" °");
    let label = if field.axes == 1 { name.into() } else { format!("{name} {}", ["x", "y"][axis]) };
    let mut input = scene.add(row, TextField::new().style(TextStyle::new().tabular_numbers()));
    let handle = input.set_width(if field.axes == 1 { 206.0 } else { 100.0 }).set_accessible_label(label).handle();
    input.on(move |TextChanged(text), cx| {
        let number = text.trim().parse().ok().filter(|number: &f64| number.is_finite());
        cx.scene().node_mut(handle).set_invalid(number.is_none());
        number.into_iter().for_each(|number| cx.emit(Edit::Typed(field, axis, number)));
    });
    input.intercept(move |down: &KeyDown, cx| {
        let steps = if down.modifiers == Modifiers::SHIFT { 10.0 } else { 1.0 };
        if let Key::ArrowUp | Key::ArrowDown = down.key {
            cx.set_handled();
            cx.emit(Edit::Nudged(field, axis, if down.key == Key::ArrowUp { steps } else { -steps }));
        }
    });
    input.on(|_: &Submitted, cx| cx.emit(Request::Refresh)).on(|_: &FocusLost, cx| cx.emit(Request::Refresh));
    handle
}
