//! What a view tells screen readers, and does for them.

use glam::DVec2;
use thumbtack_paint::YAxis;
use thumbtack_tree::{
    AccessAction, AccessContext, Role, WheelDelta,
    accesskit::{Action, ActionData, ScrollUnit},
};

use super::{ScrollView, input::PAGE};

impl ScrollView {
    /// How far it has scrolled from the top left, and how far it can, in the view's units.
    fn progress(&self) -> (DVec2, DVec2) {
        let limits = self.viewport.limits(DVec2::ZERO);
        let (range, gone) = (limits.size(), (limits.max - self.viewport.offset).min(limits.size()).max(DVec2::ZERO));
        let gone = if self.y_axis == YAxis::Up { gone.with_y(range.y - gone.y) } else { gone };
        (self.along_axes(gone), self.along_axes(range))
    }

    pub(super) fn describe(&self, cx: &mut AccessContext<'_>) {
        let (gone, range) = self.progress();
        cx.set_role(Role::ScrollView);
        if range.x > 0.0 {
            cx.set_scroll_x(gone.x);
            cx.set_scroll_x_min(0.0);
            cx.set_scroll_x_max(range.x);
        }
        if range.y > 0.0 {
            cx.set_scroll_y(gone.y);
            cx.set_scroll_y_min(0.0);
            cx.set_scroll_y_max(range.y);
        }
        let room = [
            (Action::ScrollLeft, gone.x),
            (Action::ScrollRight, range.x - gone.x),
            (Action::ScrollUp, gone.y),
            (Action::ScrollDown, range.y - gone.y),
            (Action::SetScrollOffset, range.max_element()),
        ];
        room.into_iter().filter(|(_, room)| *room > 0.0).for_each(|(action, _)| cx.add_action(action));
    }

    /// Returns whether the request was one to scroll.
    pub(super) fn scroll_for_reader(&mut self, request: &AccessAction) -> bool {
        let step = match request.data {
            Some(ActionData::ScrollUnit(ScrollUnit::Item)) => DVec2::splat(WheelDelta::LINE),
            _ => self.viewport.size * PAGE,
        };
        let distance = match (request.action, &request.data) {
            (Action::ScrollLeft, _) => DVec2::NEG_X * step,
            (Action::ScrollRight, _) => DVec2::X * step,
            (Action::ScrollUp, _) => DVec2::NEG_Y * step,
            (Action::ScrollDown, _) => DVec2::Y * step,
            (Action::SetScrollOffset, Some(ActionData::SetScrollOffset(to))) => {
                DVec2::new(to.x, to.y) - self.progress().0
            }
            _ => return false,
        };
        self.nudge(self.upright(-distance));
        true
    }
}
