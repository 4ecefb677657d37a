//! The node above each cell.

use thumbtack_paint::Canvas;
use thumbtack_tree::{AccessContext, Node, Role, accesskit::Action};

use super::TableRow;
use crate::Panel;

/// It paints a row's background and describes the row, so that whatever a source says of the node is laid over that.
pub(super) struct RowHolder {
    pub background: Panel,
    pub row: TableRow,
    pub is_selectable: bool,
}

impl Node for RowHolder {
    fn paint(&self, canvas: &mut Canvas) {
        self.background.paint(canvas);
    }

    fn accessibility(&self, cx: &mut AccessContext<'_>) {
        cx.set_role(if self.is_selectable { Role::ListBoxOption } else { Role::ListItem });
        cx.set_row_index(self.row.index);
        cx.set_position_in_set(self.row.index);
        cx.add_action(Action::Click);
        if self.is_selectable {
            cx.set_selected(self.row.selected);
        }
    }
}
