//! What shows above everything else: popups, and the menus, tooltips, dialogs and drags that are made of them.

mod context_menu;
mod dialog;
mod drag_source;
mod dragged_item;
mod drop_target;
mod dropdown;
mod dropdown_list;
mod host;
mod menu;
mod menu_bar;
mod menu_list;
mod menu_row;
mod panel;
mod placing;
mod popup;
mod tooltip;

pub use context_menu::{ContextMenu, ContextMenuOpening};
pub use dialog::{Dialog, DialogClosed};
pub use drag_source::{DragFinished, DragSource};
pub use drop_target::{DraggedOver, DropTarget, Dropped};
pub use dropdown::Dropdown;
use glam::{DAffine2, DVec2};
pub use menu::{Entry as MenuEntry, Menu, MenuChosen, MenuCommand, MenuItem};
pub use menu_bar::MenuBar;
pub use panel::PopupPanel;
pub use placing::Side;
pub use popup::{Popup, PopupClosed};
use thumbtack_paint::YAxis;
use thumbtack_tree::{Anchors, NodeId, NodeMut, Scene};
pub use tooltip::Tooltip;

/// Sets up a node that gives its parent a behaviour: it lies over the parent, and takes no room and no hits. Returns
/// the parent.
fn attach(scene: &mut Scene, id: NodeId) -> Option<NodeMut<'_>> {
    scene.node_mut(id).dock(Anchors::STRETCH).set_z_order(i32::MAX).set_ignores_hits(true);
    let parent = scene.node(id).parent();
    if parent.is_none() {
        scene.report(id, "it has no parent to work on; add it with `Scene::add`");
    }
    scene.get_mut(parent?)
}

/// Between a node's own space and the same with y down, either way.
fn flip_of(scene: &Scene, node: NodeId) -> DAffine2 {
    DAffine2::from_scale(DVec2::new(1.0, if scene.node(node).y_axis() == YAxis::Up { -1.0 } else { 1.0 }))
}

/// The height of a popup that would just fit in the window, in its own units.
fn height_limit(scene: &mut Scene, popup: Popup, opener: NodeId) -> f64 {
    let scale = if popup.is_upright { 1.0 } else { scene.node_mut(opener).to_window().matrix2.y_axis.length() };
    // Below a few rows, it is better shrunk than cut short.
    ((scene.size().y - 2.0 * host::MARGIN) / scale).max(100.0)
}
