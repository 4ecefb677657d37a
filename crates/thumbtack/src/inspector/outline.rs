//! The scene's tree, of which only the expanded part is ever read.

use std::collections::HashMap;

use super::kit::title_of;
use crate::{Handle, NodeId, Scene, TreeSource, TreeView, drawing::DrawnNode};

/// A node with more children than this shows them in runs, and runs of runs, so no level has more rows.
const ROW_LIMIT: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Item {
    Node(NodeId),
    /// Some of a node's children: from this index to before that one.
    Run(NodeId, usize, usize),
}

#[derive(Default, PartialEq)]
struct Row {
    label: String,
    has_children: bool,
    /// Empty while it is collapsed.
    children: Vec<Item>,
}

/// A copy of the rows that show, as a tree view cannot read the scene that it is in.
#[derive(Default, PartialEq)]
pub struct Rows(HashMap<Item, Row>);

impl TreeSource for Rows {
    type Item = Item;

    fn children(&self, parent: Option<&Item>) -> Vec<Item> {
        let Some(parent) = parent else { return vec![Item::Node(Scene::ROOT.id())] };
        self.0.get(parent).map_or_else(Vec::new, |row| row.children.clone())
    }

    fn has_children(&self, item: &Item) -> bool {
        self.0.get(item).is_some_and(|row| row.has_children)
    }

    fn label(&self, item: &Item) -> String {
        self.0.get(item).map_or_else(String::new, |row| row.label.clone())
    }
}

pub struct Outline {
    pub view: Handle<TreeView<Rows>>,
    /// The children of expanded nodes, and how many the scene counted. A long list is slow to read again.
    lists: HashMap<NodeId, (usize, Vec<NodeId>)>,
}

impl Outline {
    pub fn new(scene: &mut Scene, parent: NodeId) -> Self {
        let mut view = scene.add(parent, TreeView::new(Rows::default()));
        view.set_accessible_label("Nodes").set_expanded(&Item::Node(Scene::ROOT.id()), true);
        Self { view: view.handle(), lists: HashMap::new() }
    }

    /// Forgets the children of these nodes, or with `None` of all.
    pub fn doubt(&mut self, parents: Option<&[NodeId]>) {
        match parents {
            Some(parents) => parents.iter().for_each(|parent| drop(self.lists.remove(parent))),
            None => self.lists.clear(),
        }
    }

    /// Expands all that is above a node, and selects its row.
    pub fn reveal(&mut self, scene: &mut Scene, node: NodeId) {
        if scene.node(self.view).selected() == Some(&Item::Node(node)) {
            return;
        }
        self.doubt(None);
        let (mut above, mut child) = (Vec::new(), node);
        for parent in scene.node(node).ancestors() {
            let siblings = self.children(scene, parent);
            let index = siblings.iter().position(|&sibling| sibling == child).unwrap_or(0);
            above.push(Item::Node(parent));
            let mut run = (0, siblings.len());
            while let Some(inner) = runs(run).into_iter().find(|&(_, end)| index < end) {
                above.push(Item::Run(parent, inner.0, inner.1));
                run = inner;
            }
            child = parent;
        }
        let mut view = scene.node_mut(self.view);
        above.iter().for_each(|item| view.set_expanded(item, true));
        self.refresh(scene);
        scene.node_mut(self.view).select(&Item::Node(node));
    }

    pub fn refresh(&mut self, scene: &mut Scene) {
        let (mut rows, mut waiting) = (Rows::default(), vec![Item::Node(Scene::ROOT.id())]);
        while let Some(item) = waiting.pop() {
            let mut row = describe(scene, item);
            if row.has_children && scene.node(self.view).is_expanded(&item) {
                row.children = self.items_under(scene, item);
                waiting.extend(&row.children);
            }
            rows.0.insert(item, row);
        }
        self.lists.retain(|&node, _| rows.0.get(&Item::Node(node)).is_some_and(|row| !row.children.is_empty()));
        if *scene.node(self.view).source() != rows {
            scene.node_mut(self.view).reload(|old| *old = rows);
        }
    }

    fn items_under(&mut self, scene: &Scene, item: Item) -> Vec<Item> {
        let (Item::Node(parent) | Item::Run(parent, ..)) = item;
        let children = self.children(scene, parent);
        let (start, end) = if let Item::Run(_, start, end) = item { (start, end) } else { (0, children.len()) };
        if end - start > ROW_LIMIT {
            return runs((start, end)).into_iter().map(|(start, end)| Item::Run(parent, start, end)).collect();
        }
        // The list may be from before changes that are not yet drawn.
        let is_child = |&child: &NodeId| scene.get(child).is_some_and(|child| child.parent() == Some(parent));
        children[start..end].iter().copied().filter(is_child).map(Item::Node).collect()
    }

    fn children(&mut self, scene: &Scene, parent: NodeId) -> &[NodeId] {
        let count = child_count(scene, parent);
        let (counted, list) = self.lists.entry(parent).or_default();
        if std::mem::replace(counted, count) != count || count <= ROW_LIMIT {
            *list = scene.node(parent).children();
            list.retain(|&child| Some(child) != scene.frame_observer());
        }
        list
    }
}

fn child_count(scene: &Scene, node: NodeId) -> usize {
    let Some(drawn) = DrawnNode::get(scene, node) else { return 0 };
    drawn.child_count() - usize::from(scene.node(node).effects().mask.is_some())
}

fn describe(scene: &Scene, item: Item) -> Row {
    match item {
        Item::Node(node) => {
            let hidden = if scene.node(node).is_visible() { "" } else { "  (hidden)" };
            Row { label: title_of(scene, node) + hidden, has_children: child_count(scene, node) > 0, ..Row::default() }
        }
        Item::Run(_, start, end) => {
            Row { label: format!("{start} … {}", end - 1), has_children: true, ..Row::default() }
        }
    }
}

/// Splits a run into shorter ones, or into none if it is short enough to show.
fn runs((start, end): (usize, usize)) -> Vec<(usize, usize)> {
    if end - start <= ROW_LIMIT {
        return Vec::new();
    }
    let length = ROW_LIMIT.pow((end - start - 1).ilog(ROW_LIMIT));
    (start..end).step_by(length).map(|first| (first, end.min(first + length))).collect()
}
