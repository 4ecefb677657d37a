//! What a screen reader would find.

use std::{fmt, ops::Deref};

use accesskit_consumer::{NodeRef, Tree, TreeChangeHandler};
use thumbtack_paint::Rect;
use thumbtack_tree::{
    AccessTree, NodeId, Role, Scene,
    accesskit::{self, Action, ActionData, ActionRequest, Toggled, TreeId},
};
use thumbtack_window::App;

use super::{By, Harness};

/// A node, or a part of one, as a screen reader finds it. It derefs to the [`accesskit::Node`] for all other properties.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Accessible {
    /// The node.
    pub node: NodeId,
    /// Which of its [parts](crate::AccessContext::add_part), if not the whole.
    pub part: Option<u32>,
    /// What kind of thing it is.
    pub role: Role,
    /// What it is called, whether by itself, by the node that labels it or by the text in it. It may be empty.
    pub label: String,
    /// Its value as text, or nothing.
    pub value: String,
    /// The box around it in the window, in logical pixels.
    pub window_bounds: Rect,
    /// Whether the keyboard is on it.
    pub focused: bool,
    id: accesskit::NodeId,
    depth: usize,
    data: accesskit::Node,
}

impl Accessible {
    /// Whether it is ticked or switched on.
    pub fn is_checked(&self) -> bool {
        self.toggled() == Some(Toggled::True)
    }

    /// Its rectangle, in the node's own space.
    pub(super) fn own_bounds(&self) -> Rect {
        to_rect(self.bounds())
    }
}

fn to_rect(rect: Option<accesskit::Rect>) -> Rect {
    rect.map_or(Rect::default(), |rect| Rect::from_corners([rect.x0, rect.y0], [rect.x1, rect.y1]))
}

impl Deref for Accessible {
    type Target = accesskit::Node;

    fn deref(&self) -> &accesskit::Node {
        &self.data
    }
}

impl fmt::Display for Accessible {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.role)?;
        if !self.label.is_empty() {
            write!(f, " {:?}", self.label)?;
        }
        if self.role != Role::Label && !self.value.is_empty() {
            write!(f, " = {:?}", self.value)?;
        } else if let Some(value) = self.numeric_value() {
            write!(f, " = {value}")?;
        }
        let states = [
            ("checked", self.is_checked()),
            ("selected", self.is_selected() == Some(true)),
            ("expanded", self.is_expanded() == Some(true)),
            ("disabled", self.is_disabled()),
            ("focused", self.focused),
        ];
        states.iter().filter(|state| state.1).try_for_each(|state| write!(f, " [{}]", state.0))
    }
}

/// Applies updates as the platform adapters do, so that a test fails on any that they would refuse.
#[derive(Default)]
pub(super) struct Reader {
    source: AccessTree,
    tree: Option<Tree>,
}

struct Unheard;

impl TreeChangeHandler for Unheard {
    fn node_added(&mut self, _: &NodeRef) {}
    fn node_updated(&mut self, _: &NodeRef, _: &NodeRef) {}
    fn focus_moved(&mut self, _: Option<&NodeRef>, _: Option<&NodeRef>) {}
    fn node_removed(&mut self, _: &NodeRef) {}
}

impl Reader {
    fn read(&mut self, scene: &mut Scene) -> Vec<Accessible> {
        match (self.source.update(scene, 1.0), &mut self.tree) {
            (Some(update), Some(tree)) => tree.update_and_process_changes(update, &mut Unheard),
            (Some(update), None) => self.tree = Some(Tree::new(update, true)),
            (None, _) => {}
        }
        let mut found = Vec::new();
        let mut waiting: Vec<_> = self.tree.iter().map(|tree| (tree.state().root(), 0)).collect();
        while let Some((node, depth)) = waiting.pop() {
            let is_silent = matches!(node.role(), Role::GenericContainer | Role::TextRun);
            waiting.extend(node.children().rev().map(|child| (child, depth + usize::from(!is_silent))));
            found.extend((!is_silent).then(|| self.accessible(&node, depth)).flatten());
        }
        found
    }

    fn accessible(&self, found: &NodeRef, depth: usize) -> Option<Accessible> {
        let id = found.locate().0;
        let (node, part) = self.source.resolve(id)?;
        let label = if found.label_comes_from_value() { found.value() } else { found.label() };
        Some(Accessible {
            node,
            part,
            role: found.role(),
            label: label.unwrap_or_default(),
            value: found.value().unwrap_or_default(),
            window_bounds: to_rect(found.bounding_box()),
            focused: found.is_focused() && !found.is_root(),
            id,
            depth,
            data: found.data().clone(),
        })
    }
}

impl<A: App> Harness<A> {
    /// All that a screen reader finds, in reading order.
    pub(super) fn read_all(&mut self) -> Vec<Accessible> {
        self.catch_up();
        self.reader.read(&mut self.scene)
    }

    /// What a screen reader finds for one node.
    #[track_caller]
    pub fn accessible(&mut self, target: impl Into<By>) -> Accessible {
        let target = target.into();
        let Some(accessible) = self.locate(&target).accessible else {
            panic!(
                "{target} is hidden or has no role, so a screen reader does not find it. It finds:\n{}",
                self.outline()
            )
        };
        accessible
    }

    /// All that a screen reader finds, one indented line each, such as `CheckBox "Mute" [checked]`.
    pub fn outline(&mut self) -> String {
        self.read_all().iter().map(|found| format!("{}{found}\n", "  ".repeat(found.depth))).collect()
    }

    /// Asks a node to do something, as a screen reader does.
    ///
    /// # Panics
    /// If the node does not offer that action.
    #[track_caller]
    pub fn act(&mut self, target: impl Into<By>, action: Action, data: impl Into<Option<ActionData>>) {
        let found = self.accessible(target);
        assert!(found.supports_action(action), "{found} does not offer {action:?} to screen readers");
        let request = ActionRequest { action, target_tree: TreeId::ROOT, target_node: found.id, data: data.into() };
        self.reader.source.perform(&mut self.scene, request);
        self.catch_up();
    }
}
