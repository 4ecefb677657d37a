//! The built-in node types.

mod controls;
mod exchanges;
mod menus;
mod plain;
mod tables;
mod views;

pub use tables::{TextList, TextTable, TextTree, TextTreeItem};

use thumbtack_tree::{NodeId, Scene};

use super::NodeTypes;

pub fn built_in() -> NodeTypes {
    [plain::add, controls::add, menus::add, exchanges::add, views::add, tables::add]
        .iter()
        .fold(NodeTypes(Vec::new()), |types, add| add(types))
}

/// Whether an index is not past the end of a list. One that is, is reported.
fn is_within(index: usize, count: usize, scene: &mut Scene, node: NodeId) -> bool {
    if index >= count {
        scene.report(node, format_args!("the index {index} was ignored: it has {count}, counted from 0"));
    }
    index < count
}
