//! Finding nodes.

use std::fmt;

use glam::DVec2;
use thumbtack_tree::{Handle, NodeId, Role, Scene};
use thumbtack_window::App;

use super::{Accessible, Harness};

/// The most lines that a failure lists.
const LISTING_LIMIT: usize = 200;

/// Which node a [`Harness`] is to use. These convert to one:
///
/// | From | Finds |
/// |---|---|
/// | `"Save"` | the node with that accessibility label, or else with that name |
/// | `Role::Slider` | the node with that role |
/// | `(Role::Button, "Save")` | the node with both |
/// | a [`Handle`] | that node |
/// | `[x, y]` | that point of the window, whatever is there |
///
/// Where a control and some text share a label, as a field and its caption do, the control is meant.
#[derive(Clone, Debug, Default)]
pub struct By {
    node: Option<NodeId>,
    role: Option<Role>,
    label: Option<String>,
    name: Option<String>,
    within: Option<NodeId>,
    index: Option<usize>,
    pub(super) point: Option<DVec2>,
}

impl By {
    /// The node with this accessibility label.
    pub fn label(label: impl Into<String>) -> Self {
        Self { label: Some(label.into()), ..Self::default() }
    }

    /// The node with this [name](crate::NodeMut::set_name).
    pub fn name(name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..Self::default() }
    }

    /// The node with this role.
    pub fn role(role: Role) -> Self {
        Self { role: Some(role), ..Self::default() }
    }

    /// This very node.
    pub fn node<T: ?Sized>(node: Handle<T>) -> Self {
        Self { node: Some(node.id()), ..Self::default() }
    }

    /// Only in this node's subtree.
    #[must_use]
    pub fn within<T: ?Sized>(self, node: Handle<T>) -> Self {
        Self { within: Some(node.id()), ..self }
    }

    /// One of several, from 0, in reading order.
    #[must_use]
    pub fn nth(self, index: usize) -> Self {
        Self { index: Some(index), ..self }
    }

    /// With the pointer at this point of the node's own space, and not near its middle.
    #[must_use]
    pub fn at(self, point: impl Into<DVec2>) -> Self {
        Self { point: Some(point.into()), ..self }
    }
}

impl From<&str> for By {
    fn from(text: &str) -> Self {
        Self { name: Some(text.into()), ..Self::label(text) }
    }
}

impl From<Role> for By {
    fn from(role: Role) -> Self {
        Self::role(role)
    }
}

impl From<(Role, &str)> for By {
    fn from((role, label): (Role, &str)) -> Self {
        Self { role: Some(role), ..Self::label(label) }
    }
}

impl<T: ?Sized> From<Handle<T>> for By {
    fn from(node: Handle<T>) -> Self {
        Self::node(node)
    }
}

impl From<DVec2> for By {
    fn from(point: DVec2) -> Self {
        Self::node(Scene::ROOT).at(point)
    }
}

impl From<[f64; 2]> for By {
    fn from(point: [f64; 2]) -> Self {
        DVec2::from(point).into()
    }
}

impl fmt::Display for By {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.node, self.role) {
            (Some(node), _) => write!(f, "{node:?}")?,
            (None, Some(role)) => write!(f, "the {role:?}")?,
            (None, None) => write!(f, "the node")?,
        }
        match (&self.label, &self.name) {
            (Some(text), Some(_)) => write!(f, " labelled or named {text:?}")?,
            (Some(label), None) => write!(f, " labelled {label:?}")?,
            (None, Some(name)) => write!(f, " named {name:?}")?,
            (None, None) => {}
        }
        self.within.map_or(Ok(()), |node| write!(f, " within {node:?}"))?;
        self.index.map_or(Ok(()), |index| write!(f, " at index {index}"))
    }
}

pub(super) struct Found {
    pub node: NodeId,
    /// `None` for a node that screen readers are not told of.
    pub accessible: Option<Accessible>,
}

/// Whether `node` is `top` or under it.
pub(super) fn is_within(scene: &Scene, node: NodeId, top: NodeId) -> bool {
    node == top || scene.node(node).ancestors().any(|above| above == top)
}

impl<A: App> Harness<A> {
    /// The one node that matches.
    ///
    /// # Panics
    /// If there is none, or there are several. The message lists what there is.
    #[track_caller]
    pub fn find(&mut self, target: impl Into<By>) -> NodeId {
        self.locate(&target.into()).node
    }

    /// Like [`Harness::find`], for a node whose type is known.
    #[track_caller]
    pub fn find_as<T: thumbtack_tree::Node>(&mut self, target: impl Into<By>) -> Handle<T> {
        let (target, wanted) = (target.into(), std::any::type_name::<T>());
        let node = self.locate(&target).node;
        let Some(typed) = self.scene.typed(node) else {
            panic!("{target} is a {}, not a {wanted}", self.scene.node(node).type_name())
        };
        typed
    }

    /// What a screen reader finds for every node and part that matches, in reading order.
    pub fn find_all(&mut self, target: impl Into<By>) -> Vec<Accessible> {
        self.matches(&target.into()).into_iter().filter_map(|found| found.accessible).collect()
    }

    /// Whether anything matches. A hidden node has no label or role, but keeps its name.
    pub fn exists(&mut self, target: impl Into<By>) -> bool {
        !self.matches(&target.into()).is_empty()
    }

    #[track_caller]
    pub(super) fn locate(&mut self, by: &By) -> Found {
        let mut matches = self.matches(by);
        match matches.len() {
            1 => matches.remove(0),
            0 => panic!("cannot find {by}. {}", self.listing()),
            count => panic!("{count} nodes match {by}; add a role, `By::within` or `By::nth`. {}", self.listing()),
        }
    }

    fn matches(&mut self, by: &By) -> Vec<Found> {
        let all = self.read_all();
        let in_scope = |node: NodeId| by.within.is_none_or(|top| is_within(&self.scene, node, top));
        let mut matches = Vec::new();
        if by.role.is_some() || by.label.is_some() {
            let fits = |found: &&Accessible| {
                by.role.is_none_or(|role| role == found.role)
                    && by.label.as_ref().is_none_or(|label| *label == found.label)
                    && in_scope(found.node)
            };
            let has_control = all.iter().filter(fits).any(|found| found.role != Role::Label);
            let meant = all.iter().filter(fits).filter(|found| !has_control || found.role != Role::Label);
            matches.extend(meant.map(|found| Found { node: found.node, accessible: Some(found.clone()) }));
        }
        if matches.is_empty() {
            let named = by.name.iter().flat_map(|name| self.scene.find_all(name));
            let nodes = by.node.into_iter().filter(|&node| self.scene.contains(node)).chain(named);
            let described = |node| all.iter().find(|found| found.node == node && found.part.is_none()).cloned();
            matches
                .extend(nodes.filter(|&node| in_scope(node)).map(|node| Found { node, accessible: described(node) }));
        }
        match by.index {
            Some(index) => matches.into_iter().skip(index).take(1).collect(),
            None => matches,
        }
    }

    fn listing(&mut self) -> String {
        let outline = self.outline();
        let lines: Vec<_> = outline.lines().take(LISTING_LIMIT).collect();
        let names = self.scene.node(Scene::ROOT).subtree().filter_map(|node| self.scene.node(node).name());
        let names: Vec<_> = names.take(LISTING_LIMIT).collect();
        format!("A screen reader finds:\n{}\nThe names are: {names:?}", lines.join("\n"))
    }
}
