//! A copy of what a reader has been told, so that it is told only what changes.

use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

use accesskit::{TreeId, TreeInfo, TreeUpdate};
use rustc_hash::FxHashMap;

use super::{Stale, describe::Description, relations, split_id};
use crate::{NodeId, Scene, arena::ROOT_STAMP, drawing::Order, slot::Flags};

/// Follows a scene for one screen reader. A window keeps its own; make one if the event loop is yours.
///
/// A scene does no work for accessibility, and holds no memory for it, except while one of these follows it. So make
/// it when a reader connects, and drop it when the reader goes.
///
/// ```
/// use thumbtack_tree::{AccessTree, Group, Scene};
///
/// let mut scene = Scene::new([200.0, 100.0]);
/// let map = scene.add(Scene::ROOT, Group).set_accessible_label("Map").handle();
/// let mut tree = AccessTree::new();
/// assert_eq!(tree.update(&mut scene, 1.0).map(|all| all.nodes.len()), Some(2));
/// assert_eq!(tree.update(&mut scene, 1.0), None);
/// scene.node_mut(map).set_position([10.0, 0.0]);
/// assert_eq!(tree.update(&mut scene, 1.0).map(|moved| moved.nodes.len()), Some(1));
/// ```
#[derive(Default)]
pub struct AccessTree {
    stale: Rc<Stale>,
    /// By stamp: each node that has a meaning or listed children, whether or not it is under the root.
    entries: FxHashMap<u32, Entry>,
    /// The stamps of a related node, and of the node that names it.
    relations: BTreeSet<(u32, u32)>,
    scale_factor: f64,
    focus: Option<accesskit::NodeId>,
}

/// Siblings are read in drawing order, and then those that are rows by their index, as a table recycles its nodes.
type Rank = (Option<usize>, Order);

struct Entry {
    id: NodeId,
    description: Description,
    /// The parent that lists it. A hidden node is not listed.
    place: Option<(NodeId, Rank)>,
    children: BTreeMap<Rank, NodeId>,
    /// Whether the reader has it, which it does while a chain of listings leads to it from the root.
    is_sent: bool,
}

/// What one update has found.
#[derive(Default)]
struct Changes {
    /// Nodes and parts to send, if the reader is to have them.
    unsent: BTreeSet<accesskit::NodeId>,
    /// Nodes that may have come into the reader's tree or left it.
    relisted: Vec<NodeId>,
}

impl Entry {
    fn blank(id: NodeId) -> Self {
        Self { id, description: Description::default(), place: None, children: BTreeMap::new(), is_sent: false }
    }

    /// The node and its parts.
    fn nodes(&self) -> impl Iterator<Item = (accesskit::NodeId, &accesskit::Node)> {
        let parts = self.description.parts.iter().map(|(&part, node)| (self.id.access_part_id(part), node));
        std::iter::once((self.id.access_id(), &self.description.node)).chain(parts)
    }

    /// Those of them that name another.
    fn naming(&self) -> impl Iterator<Item = accesskit::NodeId> {
        self.nodes().filter(|(_, node)| relations::targets(node).next().is_some()).map(|(id, _)| id)
    }

    fn relations(&self) -> impl Iterator<Item = (u32, u32)> {
        let targets = self.nodes().flat_map(|(_, node)| relations::targets(node));
        targets.map(|target| (split_id(target).0, self.id.stamp.get()))
    }

    fn shown_children(&self) -> impl Iterator<Item = NodeId> {
        (!self.description.hides_children).then_some(self.children.values()).into_iter().flatten().copied()
    }
}

impl AccessTree {
    /// A tree that has told its reader nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// What the reader must be told, or `None` if nothing has changed. The first update for a scene is its whole tree.
    /// `scale_factor` takes the scene's logical pixels to the window's physical ones.
    ///
    /// # Panics
    /// If it is called from a handler or a node's method.
    #[track_caller]
    pub fn update(&mut self, scene: &mut Scene, scale_factor: f64) -> Option<TreeUpdate> {
        assert!(!scene.is_busy(), "the accessibility tree cannot be updated from a handler or a node's method");
        scene.flush_layout();
        let is_first = !scene.followers.iter().any(|stale| stale.as_ptr() == Rc::as_ptr(&self.stale));
        if is_first {
            *self = Self::new();
            scene.followers.push(Rc::downgrade(&self.stale));
        }
        if std::mem::replace(&mut self.scale_factor, scale_factor) != scale_factor {
            self.stale.borrow_mut().insert(Scene::ROOT.id());
        }
        let mut changes = Changes::default();
        if is_first {
            scene.nodes.ids().for_each(|id| self.refresh(scene, id, &mut changes));
        }
        while let stale = self.stale.take()
            && !stale.is_empty()
        {
            stale.into_iter().for_each(|id| self.refresh(scene, id, &mut changes));
        }
        self.settle_membership(scene, &mut changes);

        let nodes: Vec<_> = changes.unsent.iter().filter_map(|&id| Some((id, self.outgoing(id)?))).collect();
        let focus = self.focus_in(scene);
        let tree = is_first.then(|| TreeInfo {
            toolkit_name: Some("Thumbtack".into()),
            toolkit_version: Some(env!("CARGO_PKG_VERSION").into()),
            ..TreeInfo::new(Scene::ROOT.access_id())
        });
        let refocused = self.focus.replace(focus) != Some(focus);
        (refocused || !nodes.is_empty()).then_some(TreeUpdate { nodes, tree, tree_id: TreeId::ROOT, focus })
    }

    /// The node that an AccessKit id stands for, and which [part](crate::AccessContext::add_part) of it if any.
    pub fn resolve(&self, id: accesskit::NodeId) -> Option<(NodeId, Option<u32>)> {
        self.sent(id).map(|(entry, _)| (entry.id, split_id(id).1))
    }

    /// The description of a node or part, if the reader has it.
    pub(super) fn described(&self, id: accesskit::NodeId) -> Option<&accesskit::Node> {
        Some(self.sent(id)?.1)
    }

    fn sent(&self, id: accesskit::NodeId) -> Option<(&Entry, &accesskit::Node)> {
        let (stamp, part) = split_id(id);
        let entry = self.entries.get(&stamp).filter(|entry| entry.is_sent)?;
        Some((entry, part.map_or(Some(&entry.description.node), |part| entry.description.parts.get(&part))?))
    }

    fn outgoing(&self, id: accesskit::NodeId) -> Option<accesskit::Node> {
        let (entry, node) = self.sent(id)?;
        let mut node = node.clone();
        if id == entry.id.access_id() {
            entry.shown_children().for_each(|child| node.push_child(child.access_id()));
        }
        relations::retain(&mut node, |target| self.sent(target).is_some());
        relations::name_from_content(&mut node);
        Some(node)
    }

    /// The focused node, or its nearest ancestor that the reader has.
    fn focus_in(&self, scene: &Scene) -> accesskit::NodeId {
        let ancestry = scene.focused().into_iter().flat_map(|node| scene.nodes.ancestry(node.index));
        let mut ids = ancestry.map(|key| scene.nodes.id(key).access_id());
        ids.find(|&id| self.sent(id).is_some()).unwrap_or(Scene::ROOT.access_id())
    }

    /// Describes one node again. If its listing changes, its old and new parents become stale.
    fn refresh(&mut self, scene: &Scene, id: NodeId, changes: &mut Changes) {
        let stamp = id.stamp.get();
        let old = self.entries.remove(&stamp);
        let has_children = old.as_ref().is_some_and(|entry| !entry.children.is_empty());
        let description = scene.nodes.key(id).map(|key| scene.describe(key));
        let mut description = description.filter(|description| has_children || description.has_meaning());
        if old.is_none() && description.is_none() {
            return;
        }
        let mut entry = old.unwrap_or_else(|| Entry::blank(id));
        if let Some(description) = &mut description {
            scene.complete(id.index, description, self.scale_factor);
        }
        let place = description.as_ref().and_then(|description| place_of(scene, id, description));
        self.relist(&mut entry, place, changes);
        let is_kept = description.is_some();
        self.replace_description(&mut entry, description.unwrap_or_default(), changes);
        if is_kept {
            self.entries.insert(stamp, entry);
        } else {
            self.resend_relatives(id, changes);
        }
    }

    fn relist(&mut self, entry: &mut Entry, place: Option<(NodeId, Rank)>, changes: &mut Changes) {
        let old_place = std::mem::replace(&mut entry.place, place);
        if old_place != place || entry.id == Scene::ROOT {
            changes.relisted.push(entry.id);
        }
        if old_place == place {
            return;
        }
        if let Some((parent, rank)) = old_place
            && let Some(parent) = self.entries.get_mut(&parent.stamp.get())
        {
            parent.children.remove(&rank);
        }
        if let Some((parent, rank)) = place {
            let parent = self.entries.entry(parent.stamp.get()).or_insert_with(|| Entry::blank(parent));
            parent.children.insert(rank, entry.id);
        }
        for (parent, _) in old_place.into_iter().chain(place) {
            self.stale.borrow_mut().insert(parent);
            changes.unsent.insert(parent.access_id());
        }
    }

    fn replace_description(&mut self, entry: &mut Entry, new: Description, changes: &mut Changes) {
        let (id, old) = (entry.id, &entry.description);
        if *old == new {
            return;
        }
        if old.hides_children != new.hides_children {
            changes.relisted.extend(entry.children.values());
        }
        if old.node != new.node || old.hides_children != new.hides_children {
            changes.unsent.insert(id.access_id());
        }
        let changed_parts = new.parts.iter().filter(|&(part, node)| old.parts.get(part) != Some(node));
        changes.unsent.extend(changed_parts.map(|(&part, _)| id.access_part_id(part)));
        for relation in entry.relations() {
            self.relations.remove(&relation);
        }
        let same_parts = old.parts.keys().eq(new.parts.keys());
        entry.description = new;
        self.relations.extend(entry.relations());
        if !same_parts {
            self.resend_relatives(id, changes);
            changes.unsent.extend(entry.naming());
        }
    }

    /// Sends again the nodes that name this one, as it has come or gone.
    fn resend_relatives(&self, id: NodeId, changes: &mut Changes) {
        let relatives = self.relations.range((id.stamp.get(), 0)..=(id.stamp.get(), u32::MAX));
        changes.unsent.extend(relatives.filter_map(|(_, stamp)| self.entries.get(stamp)).flat_map(Entry::naming));
    }

    /// Works out which subtrees the reader gains and loses, parents first.
    fn settle_membership(&mut self, scene: &Scene, changes: &mut Changes) {
        let mut tops = std::mem::take(&mut changes.relisted);
        tops.retain(|top| scene.contains(*top) && self.entries.contains_key(&top.stamp.get()));
        tops.sort_unstable_by_key(|top| scene.nodes[top.index].depth);
        for top in tops {
            let parent = self.entries[&top.stamp.get()].place.map(|(parent, _)| &self.entries[&parent.stamp.get()]);
            let is_sent = top.stamp == ROOT_STAMP
                || parent.is_some_and(|parent| parent.is_sent && !parent.description.hides_children);
            let mut waiting = vec![top];
            while let Some(id) = waiting.pop() {
                let Some(entry) = self.entries.get_mut(&id.stamp.get()) else { continue };
                if std::mem::replace(&mut entry.is_sent, is_sent) != is_sent {
                    waiting.extend(entry.shown_children());
                    changes.unsent.extend(entry.nodes().map(|(id, _)| id));
                    self.resend_relatives(id, changes);
                }
            }
        }
    }
}

fn place_of(scene: &Scene, id: NodeId, description: &Description) -> Option<(NodeId, Rank)> {
    let (node, order) = (scene.node(id), scene.entry(id.index)?.order());
    let is_hidden = node.slot().has(Flags::HIDDEN) || node.is_accessible_hidden() || order == Order::MASK;
    Some((node.parent()?, (description.node.row_index(), order))).filter(|_| !is_hidden)
}

impl std::fmt::Debug for AccessTree {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("AccessTree").field("nodes", &self.entries.len()).finish_non_exhaustive()
    }
}
