//! What a screen reader asks a node to do.

use accesskit::{Action, ActionData, ActionRequest};
use thumbtack_paint::Rect;

use crate::{AccessTree, Clicked, PointerId, Scene, SecondaryClicked};

/// A screen reader asks the node to do something. It does not bubble.
///
/// Unless it is handled, `Click` becomes [`Clicked`], `ShowContextMenu` becomes [`SecondaryClicked`], `Focus` and `Blur`
/// move the focus, and `ScrollIntoView` [reveals](Scene::reveal) the node or the part.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AccessAction {
    /// What to do.
    pub action: Action,
    /// The value, distance or selection that goes with it.
    pub data: Option<ActionData>,
    /// The [part](crate::AccessContext::add_part) that it is for, if it is not for the whole node.
    pub part: Option<u32>,
}

impl AccessTree {
    /// Delivers a reader's request as an [`AccessAction`]. One for a node that has since gone or is outside a
    /// [modal scope](Scene::push_modal_scope), or that has a NaN or an infinity in it, is dropped, and what is disabled
    /// can only be scrolled into view.
    ///
    /// # Panics
    /// If it is called from a handler or a node's method.
    #[track_caller]
    pub fn perform(&self, scene: &mut Scene, request: ActionRequest) {
        assert!(!scene.is_busy(), "an accessibility action cannot be performed from a handler or a node's method");
        let ActionRequest { action, target_node, data, .. } = request;
        let Some(((node, part), described)) = self.resolve(target_node).zip(self.described(target_node)) else {
            return;
        };
        scene.deliver_queued();
        if scene.is_shut_out(node) {
            return;
        }
        let is_enabled = scene.is_reachable(node) && !described.is_disabled();
        if !(is_enabled || action == Action::ScrollIntoView) || !data.as_ref().is_none_or(is_finite) {
            return;
        }
        let handled = is_enabled && scene.dispatch(&[node], AccessAction { action, data, part }).is_some();
        if let Some(mut target) = scene.get_mut(node).filter(|_| !handled) {
            let part_bounds = described.bounds().filter(|_| part.is_some());
            let bounds = part_bounds.map_or(target.bounds(), |b| Rect::from_corners([b.x0, b.y0], [b.x1, b.y1]));
            let center = target.to_window().transform_point2(bounds.center());
            let pointer = scene.pointer_at(PointerId::Mouse, center);
            match action {
                Action::Click => scene.emit(node, Clicked(pointer)),
                Action::ShowContextMenu => scene.emit(node, SecondaryClicked(pointer)),
                Action::Focus => {
                    scene.set_focus(node);
                    scene.show_focus();
                }
                Action::Blur if scene.focused() == Some(node) => scene.clear_focus(),
                Action::ScrollIntoView => scene.reveal(node, bounds),
                _ => {}
            }
        }
        scene.settle_input();
    }
}

fn is_finite(data: &ActionData) -> bool {
    match data {
        ActionData::NumericValue(value) => value.is_finite(),
        ActionData::ScrollToPoint(to) | ActionData::SetScrollOffset(to) => to.x.is_finite() && to.y.is_finite(),
        _ => true,
    }
}
