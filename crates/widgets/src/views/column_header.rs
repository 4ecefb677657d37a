//! The title of one column, and the grip that resizes it.

use glam::DVec2;
use thumbtack_paint::{Canvas, Color, Rect, Theme};
use thumbtack_text::{FontWeight, TextAlign, TextLayout, TextStyle};
use thumbtack_tree::{
    AccessContext, Anchors, CursorIcon, Event, EventContext, HitContext, Key, Modifiers, Node, NodeId, PointerButton,
    Role, Scene,
    accesskit::{Action, SortDirection},
};

use super::{Column, data_rows::CELL_PADDING};
use crate::{
    ControlState,
    marks::{between, one_line, paint_chevron, paint_highlight},
};

const GRIP: f64 = 9.0;
const ARROW: f64 = 16.0;
const KEY_STEP: f64 = 16.0;

/// What the user asks of a column, by its index.
pub(super) enum Asked {
    Sort(usize),
    Width(usize, f64),
    Focus(usize),
}

pub(super) struct ColumnHeader {
    index: usize,
    text: TextLayout,
    is_at_right: bool,
    is_sortable: bool,
    /// Which way the rows are sorted, if it is by this column.
    pub is_descending: Option<bool>,
    state: ControlState,
}

impl ColumnHeader {
    pub fn new(index: usize, column: &Column) -> Self {
        let (mut text, is_at_right) =
            (one_line(column.title.clone()), matches!(column.align, TextAlign::Right | TextAlign::End));
        text.set_align(column.align);
        Self {
            index,
            text,
            is_at_right,
            is_sortable: column.is_sortable,
            is_descending: None,
            state: ControlState::default(),
        }
    }
}

impl Node for ColumnHeader {
    fn added(&mut self, id: NodeId, scene: &mut Scene) {
        let grip = Grip { index: self.index, width_at_press: 0.0, state: ControlState::default() };
        scene.add(id, grip).dock(Anchors::STRETCH_RIGHT).set_width(GRIP).set_cursor(CursorIcon::ColResize);
    }

    fn restyle(&mut self, theme: &Theme) -> bool {
        self.text.set_style(TextStyle::new().size(theme.sizes.text - 1.0).weight(FontWeight::SEMIBOLD));
        true
    }

    fn paint(&self, canvas: &mut Canvas) {
        let (theme, bounds, state) = (canvas.theme(), canvas.bounds(), self.state);
        let fill = if self.is_sortable { state.fill(Color::TRANSPARENT, &theme) } else { Color::TRANSPARENT };
        paint_highlight(canvas, bounds.inflate(-3.0), fill, state.shows_focus());
        let mut text = between(bounds, CELL_PADDING, CELL_PADDING);
        if let Some(is_descending) = self.is_descending {
            text = if self.is_at_right { between(text, ARROW, 0.0) } else { between(text, 0.0, ARROW) };
            let x = if self.is_at_right { text.min.x - ARROW + 4.0 } else { text.max.x + ARROW - 4.0 };
            let toward = if is_descending { DVec2::Y } else { DVec2::NEG_Y };
            paint_chevron(canvas, bounds.center().with_x(x), toward, state.ink(theme.accent, &theme));
        }
        let ink = if self.is_descending.is_some() { theme.text } else { theme.muted_text };
        self.text.paint(canvas, text, state.ink(ink, &theme));
    }

    fn hit(&self, point: DVec2, cx: &HitContext<'_>) -> bool {
        cx.bounds().contains(point)
    }

    fn event(&mut self, event: &Event, cx: &mut EventContext<'_>) {
        if !self.state.track_as_button(event, cx) {
            cx.unchanged();
        }
        let (index, width) = (self.index, cx.bounds().size().x);
        let asked = match event {
            Event::Clicked(_) if self.is_sortable => Asked::Sort(index),
            Event::KeyDown(down) => match (down.key, down.modifiers == Modifiers::SHIFT) {
                (Key::Enter, false) if self.is_sortable => Asked::Sort(index),
                (Key::ArrowLeft, false) => Asked::Focus(index.saturating_sub(1)),
                (Key::ArrowRight, false) => Asked::Focus(index + 1),
                (Key::ArrowLeft, true) => Asked::Width(index, width - KEY_STEP),
                (Key::ArrowRight, true) => Asked::Width(index, width + KEY_STEP),
                _ => return,
            },
            Event::AccessAction(asked) if asked.action == Action::Decrement => Asked::Width(index, width - KEY_STEP),
            Event::AccessAction(asked) if asked.action == Action::Increment => Asked::Width(index, width + KEY_STEP),
            _ => return,
        };
        cx.emit(asked);
        cx.set_handled();
    }

    fn focusable(&self) -> bool {
        true
    }

    fn accessibility(&self, cx: &mut AccessContext<'_>) {
        cx.set_role(Role::ColumnHeader);
        cx.set_label(self.text.text().as_str());
        cx.set_column_index(self.index);
        cx.add_action(Action::Decrement);
        cx.add_action(Action::Increment);
        if self.is_sortable {
            cx.add_action(Action::Click);
        }
        if let Some(is_descending) = self.is_descending {
            cx.set_sort_direction(if is_descending { SortDirection::Descending } else { SortDirection::Ascending });
        }
    }
}

struct Grip {
    index: usize,
    width_at_press: f64,
    state: ControlState,
}

impl Node for Grip {
    fn paint(&self, canvas: &mut Canvas) {
        let (theme, corner) = (canvas.theme(), canvas.bounds().max);
        if self.state.is_hovered() || self.state.is_pressed() {
            canvas.fill_rect(Rect::new(corner.x - 2.0, 0.0, 2.0, corner.y), theme.accent);
        } else {
            canvas.fill_rect(Rect::new(corner.x - 1.0, corner.y / 4.0, 1.0, corner.y / 2.0), theme.divider);
        }
    }

    fn hit(&self, point: DVec2, cx: &HitContext<'_>) -> bool {
        cx.bounds().contains(point)
    }

    fn event(&mut self, event: &Event, cx: &mut EventContext<'_>) {
        if !self.state.track(event) {
            cx.unchanged();
        }
        match event {
            Event::PointerDown(down) if down.button == Some(PointerButton::Primary) => {
                self.width_at_press = cx.node().frame().max.x;
                cx.claim(down.id);
            }
            Event::DragStarted(_) if self.state.is_pressed() => cx.set_handled(),
            Event::Dragged(drag) => cx.emit(Asked::Width(self.index, (self.width_at_press + drag.offset.x).round())),
            Event::Clicked(_) => cx.set_handled(),
            _ => {}
        }
    }
}
