//! What a table tells screen readers. Only the rows that have cells are there to be read.

use thumbtack_tree::{AccessContext, Node, NodeMut, Role, accesskit::Action};

use super::{SelectionMode, TableRow, TableSource, TableView};
use crate::Panel;

impl<S: TableSource> TableView<S> {
    pub(super) fn describe(&self, cx: &mut AccessContext<'_>) {
        self.scroll.accessibility(cx);
        cx.set_role(if self.selection.mode == SelectionMode::None { Role::List } else { Role::ListBox });
        cx.set_size_of_set(self.row_count());
        cx.set_row_count(self.row_count());
        if self.selection.mode == SelectionMode::Multiple {
            cx.set_multiselectable();
        }
        if let Some(cell) = self.selection.cursor.and_then(|row| self.cells.live.get(&row)) {
            cx.set_active_descendant(cell.node.access_id());
        }
    }

    /// A role or a label that the source gives the row's node is kept.
    pub(super) fn describe_row(&self, node: &mut NodeMut<'_, Panel>, row: TableRow) {
        let selects = self.selection.mode != SelectionMode::None;
        node.set_accessible_with(move |node| {
            if node.role() == Role::GenericContainer {
                node.set_role(if selects { Role::ListBoxOption } else { Role::ListItem });
            }
            node.set_row_index(row.index);
            node.set_position_in_set(row.index);
            node.add_action(Action::Click);
            if selects {
                node.set_selected(row.selected);
            }
        });
    }
}
