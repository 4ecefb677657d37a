//! Scrolling to a row, whose place may be only an estimate until it comes into view.

use glam::DVec2;

use super::{TableSource, TableView};
use crate::Viewport;

/// Where in the view a row is brought to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RowAlign {
    /// The nearer edge, unless it is already all in view.
    #[default]
    Nearest,
    /// The edge that is toward row 0.
    Start,
    /// The middle.
    Center,
    /// The edge that is toward the last row.
    End,
}

/// A row that the view is on its way to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Goal {
    /// `None` is the last row, whichever that is.
    row: Option<usize>,
    align: RowAlign,
    animated: bool,
    /// The offset that the view was last sent to. If it is bound elsewhere, the user has taken over.
    aim: Option<DVec2>,
}

impl Goal {
    pub fn renumbered(self, follow: impl Fn(usize) -> Option<usize>) -> Option<Self> {
        self.row.map_or(Some(self), |row| Some(Self { row: Some(follow(row)?), ..self }))
    }
}

impl<S: TableSource> TableView<S> {
    /// Scrolls to a row, or to the last if there are not that many.
    #[doc(alias = "scrollToRow")]
    pub fn scroll_to_row(&mut self, row: usize, align: RowAlign, animated: bool) {
        self.goal = Some(Goal { row: Some(row), align, animated, aim: None });
    }

    /// Scrolls to the last row.
    pub fn scroll_to_end(&mut self, animated: bool) {
        self.goal = Some(Goal { row: None, align: RowAlign::End, animated, aim: None });
    }

    /// Whether the end of the rows was in view at the last layout or event.
    pub fn is_at_end(&self) -> bool {
        self.visible_span().end >= self.rows.span_of(self.scroll.last_viewport().content).end - 0.5
    }

    /// Drops a goal that was overruled. Then follows the end, if it was in view and it or the view's edge has moved.
    pub(super) fn review_goal(&mut self, size: DVec2) {
        let is_overruled = |aim| aim != self.scroll.destination().offset || self.scroll.is_spoken_for();
        self.goal.take_if(|goal| goal.aim.is_some_and(is_overruled));
        let before = self.scroll.last_viewport();
        let has_changed = before.size != size || self.rows.span_of(before.content).end != self.rows.whole_span().end;
        if self.follows_end && has_changed && self.is_at_end() && self.goal.is_none() && !self.scroll.is_spoken_for() {
            self.scroll_to_end(false);
        }
    }

    pub(super) fn pursue_goal(&mut self) {
        let (from, last) = (self.scroll.destination(), self.row_count().checked_sub(1));
        let (Some(goal), Some(last)) = (&mut self.goal, last) else { return };
        let (row, view) = (self.rows.span(goal.row.unwrap_or(last).min(last)), self.rows.span_of(from.visible_rect()));
        let (to_start, to_end) = (row.start - view.start, row.end - view.end);
        if goal.align == RowAlign::Nearest && to_start * to_end > 0.0 {
            goal.align = if to_start.abs() <= to_end.abs() { RowAlign::Start } else { RowAlign::End };
        }
        let distance = match goal.align {
            RowAlign::Nearest => 0.0,
            RowAlign::Start => to_start,
            RowAlign::Center => to_start.midpoint(to_end),
            RowAlign::End => to_end,
        };
        let onward = DVec2::AXES[self.rows.axis] * if self.rows.is_reversed { -1.0 } else { 1.0 };
        let to = Viewport { offset: from.offset - onward * distance * from.zoom, ..from };
        match goal.aim {
            Some(_) => self.scroll.steer_to(to),
            None => self.scroll.go_to(to, goal.animated),
        }
        goal.aim = Some(self.scroll.destination().offset);
    }

    /// Drops a goal that was reached.
    pub(super) fn end_goal(&mut self) {
        let has_size = self.scroll.last_viewport().size[self.rows.axis] > 0.0;
        self.goal.take_if(|_| has_size && !self.scroll.is_moving());
    }
}
