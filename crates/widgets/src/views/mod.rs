//! Nodes that arrange other content: tabs, split panes, trees and tables with columns.

mod column_header;
mod data_rows;
mod data_table;
mod split_pane;
mod tab;
mod tabs;
mod tree_rows;
mod tree_view;

pub use data_rows::{Column, DataRows, DataSource};
pub use data_table::{ColumnResized, DataTable, Sort, SortRequested};
pub use split_pane::{SplitMoved, SplitPane};
pub use tabs::{TabChosen, TabPage, Tabs};
pub use tree_rows::TreeSource;
pub use tree_view::{TreeActivated, TreeSelected, TreeToggled, TreeView};
