//! The properties by which one node names another. A reader must never get an id that is not in its tree.

use accesskit::{Node, NodeId, Role};

type List = (fn(&Node) -> &[NodeId], fn(&mut Node, Vec<NodeId>));
type Single = (fn(&Node) -> Option<NodeId>, fn(&mut Node));

const LISTS: [List; 7] = [
    (Node::labelled_by, Node::set_labelled_by),
    (Node::described_by, Node::set_described_by),
    (Node::controls, Node::set_controls),
    (Node::details, Node::set_details),
    (Node::flow_to, Node::set_flow_to),
    (Node::owns, Node::set_owns),
    (Node::radio_group, Node::set_radio_group),
];

const SINGLES: [Single; 5] = [
    (Node::active_descendant, Node::clear_active_descendant),
    (Node::error_message, Node::clear_error_message),
    (Node::in_page_link_target, Node::clear_in_page_link_target),
    (Node::member_of, Node::clear_member_of),
    (Node::popup_for, Node::clear_popup_for),
];

/// Every node that this one names.
pub(super) fn targets(node: &Node) -> impl Iterator<Item = NodeId> {
    let listed = LISTS.iter().flat_map(|(get, _)| get(node)).copied();
    let selected = node.text_selection().into_iter().flat_map(|range| [range.anchor.node, range.focus.node]);
    listed.chain(SINGLES.iter().filter_map(|(get, _)| get(node))).chain(selected)
}

/// Lets an unlabelled item go by the text in it, as AccessKit already does for buttons.
pub(super) fn name_from_content(node: &mut Node) {
    let is_item = matches!(node.role(), Role::ListBoxOption | Role::TreeItem | Role::Tab);
    if is_item && node.label().is_none() && node.labelled_by().is_empty() {
        node.set_labelled_by(node.children().to_vec());
    }
}

/// Drops its relations to nodes that the reader does not have.
pub(super) fn retain(node: &mut Node, is_known: impl Fn(NodeId) -> bool) {
    for (get, set) in LISTS {
        if !get(node).iter().all(|&id| is_known(id)) {
            set(node, get(node).iter().copied().filter(|&id| is_known(id)).collect());
        }
    }
    for (get, clear) in SINGLES {
        if get(node).is_some_and(|id| !is_known(id)) {
            clear(node);
        }
    }
    if node.text_selection().is_some_and(|range| !(is_known(range.anchor.node) && is_known(range.focus.node))) {
        node.clear_text_selection();
    }
}
