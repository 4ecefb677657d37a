//! What a table tells screen readers. Only the rows that have cells are there to be read.

use thumbtack_tree::{AccessContext, Node, Role};

use super::{SelectionMode, TableSource, TableView};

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
}
