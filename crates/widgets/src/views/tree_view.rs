//! A tree of rows that expand and collapse.

use std::collections::HashSet;

use glam::DVec2;
use thumbtack_paint::{Theme, YAxis};
use thumbtack_tree::{
    AccessContext, Event, EventContext, HitContext, Key, Keystroke, LayoutContext, Node, NodeId, PointerButton, Role,
    Scene,
};

use super::tree_rows::{Toggle, TreeRows, TreeSource};
use crate::{RowAlign, RowExtent, TableView, marks::row_height, type_ahead::TypeAhead};

/// A tree, one item of which can be selected. Only the rows in view have nodes, and only expanded items are asked for
/// their children. It emits [`TreeSelected`], [`TreeToggled`] and [`TreeActivated`].
///
/// ```
/// # use thumbtack_tree::{Anchors, Scene};
/// # use thumbtack_widgets::{TreeSource, TreeView};
/// /// Each number has ten below it.
/// struct Numbers;
///
/// impl TreeSource for Numbers {
///     type Item = u64;
///
///     fn children(&self, parent: Option<&u64>) -> Vec<u64> {
///         parent.map_or(1..10, |n| n * 10..n * 10 + 10).collect()
///     }
///
///     fn has_children(&self, n: &u64) -> bool {
///         *n < 1_000_000_000
///     }
///
///     fn label(&self, n: &u64) -> String {
///         n.to_string()
///     }
/// }
///
/// let mut scene = Scene::new([200.0, 300.0]);
/// let tree = scene.add(Scene::ROOT, TreeView::new(Numbers)).dock(Anchors::STRETCH).handle();
/// scene.node_mut(tree).set_expanded(&4, true);
/// scene.node_mut(tree).select(&42);
/// assert_eq!(scene.node(tree).selected(), Some(&42));
/// ```
#[doc(alias = "outline")]
pub struct TreeView<S: TreeSource> {
    table: TableView<TreeRows<S>>,
    type_ahead: TypeAhead,
}

/// The user selected this item of a [`TreeView`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TreeSelected<I>(pub I);

/// The user double-clicked this item of a [`TreeView`], or pressed Enter on it. It has no children.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TreeActivated<I>(pub I);

/// The user expanded or collapsed an item of a [`TreeView`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TreeToggled<I> {
    /// The item.
    pub item: I,
    /// Whether it is now expanded.
    pub expanded: bool,
}

impl<S: TreeSource> TreeView<S> {
    /// With every item collapsed.
    pub fn new(source: S) -> Self {
        let mut tree = TreeRows { source, rows: Vec::new(), expanded: HashSet::new() };
        tree.rows = tree.rows_under(None);
        Self { table: TableView::new(tree), type_ahead: TypeAhead::default() }
    }

    /// The data.
    pub fn source(&self) -> &S {
        &self.tree().source
    }

    /// Changes the data in any way. Items that remain stay expanded or selected.
    pub fn reload<R>(&mut self, change: impl FnOnce(&mut S) -> R) -> R {
        let selected = self.selected().cloned();
        let result = self.table.reload(|tree| {
            let result = change(&mut tree.source);
            tree.rows = tree.rows_under(None);
            result
        });
        self.table.select(selected.and_then(|item| self.tree().index_of(&item)));
        result
    }

    /// Whether an item is expanded, even if an ancestor is not.
    pub fn is_expanded(&self, item: &S::Item) -> bool {
        self.tree().expanded.contains(item)
    }

    /// Expands or collapses an item, even under one that is collapsed. It emits nothing.
    pub fn set_expanded(&mut self, item: &S::Item, expanded: bool) {
        if let Some(row) = self.tree().index_of(item) {
            self.set_open(row, expanded);
        }
        self.remember(item.clone(), expanded);
    }

    /// The selected item.
    pub fn selected(&self) -> Option<&S::Item> {
        self.table.selection().first().map(|row| &self.tree().rows[row].item)
    }

    /// Selects an item and scrolls to it, or selects none if an ancestor of it is collapsed. It emits nothing.
    pub fn select(&mut self, item: &S::Item) {
        match self.tree().index_of(item) {
            Some(row) => self.go_to(row),
            None => self.table.select(None),
        }
    }

    /// The item whose row holds a node, such as the target of an event.
    pub fn item_of(&self, scene: &Scene, node: impl Into<NodeId>) -> Option<&S::Item> {
        self.table.row_of(scene, node).map(|row| &self.tree().rows[row].item)
    }

    fn tree(&self) -> &TreeRows<S> {
        self.table.source()
    }

    fn remember(&mut self, item: S::Item, expanded: bool) {
        let items = &mut self.table.source_mut().expanded;
        _ = if expanded { items.insert(item) } else { items.remove(&item) };
    }

    fn go_to(&mut self, row: usize) {
        self.table.select(row);
        self.table.scroll_to_row(row, RowAlign::Nearest, false);
    }

    fn can_open(&self, row: usize) -> bool {
        self.source().has_children(&self.tree().rows[row].item)
    }

    /// Returns whether that was a change.
    fn set_open(&mut self, row: usize, open: bool) -> bool {
        let (tree, first) = (self.tree(), row + 1);
        if tree.rows[row].is_open == open || open && !self.can_open(row) {
            return false;
        }
        if open {
            let rows = tree.rows_under(Some(&tree.rows[row]));
            self.table.insert_rows(first..first + rows.len(), |tree| drop(tree.rows.splice(first..first, rows)));
        } else {
            let hidden = first..tree.end_of(row);
            if self.table.selection().first().is_some_and(|selected| hidden.contains(&selected)) {
                self.table.select(row);
            }
            self.table.remove_rows(hidden.clone(), |tree| drop(tree.rows.drain(hidden)));
        }
        self.table.source_mut().rows[row].is_open = open;
        self.remember(self.tree().rows[row].item.clone(), open);
        true
    }

    /// With `None` it goes to whichever it is not.
    fn toggle(&mut self, row: usize, open: Option<bool>, cx: &mut EventContext<'_>) {
        let expanded = open.unwrap_or(!self.tree().rows[row].is_open);
        if self.set_open(row, expanded) {
            cx.emit(TreeToggled { item: self.tree().rows[row].item.clone(), expanded });
        }
    }

    fn activate(&mut self, row: usize, cx: &mut EventContext<'_>) {
        if self.can_open(row) {
            self.toggle(row, None, cx);
        } else {
            cx.emit(TreeActivated(self.tree().rows[row].item.clone()));
        }
    }

    /// `None` for a key that is left to the table.
    fn press_key(&mut self, stroke: &Keystroke, cx: &mut EventContext<'_>) -> Option<()> {
        let is_typed = self.type_ahead.push(stroke, cx.now());
        let (tree, cursor) = (self.tree(), self.table.cursor());
        if is_typed {
            let found =
                self.type_ahead.find(cursor, tree.rows.len(), |row| Some(tree.source.label(&tree.rows[row].item)));
            found.into_iter().for_each(|row| self.go_to(row));
            return Some(());
        }
        let row = cursor.filter(|_| stroke.modifiers.is_empty())?;
        match (stroke.key, tree.rows[row].is_open) {
            (Key::ArrowRight, false) => self.toggle(row, Some(true), cx),
            (Key::ArrowRight, true) => self.go_to((row + 1).min(tree.end_of(row) - 1)),
            (Key::ArrowLeft, true) => self.toggle(row, Some(false), cx),
            (Key::ArrowLeft, false) => self.go_to(tree.parent_of(row).unwrap_or(row)),
            (Key::Enter, _) => self.activate(row, cx),
            _ => return None,
        }
        Some(())
    }

    /// `None` for an event that is left to the table.
    fn respond(&mut self, event: &Event, cx: &mut EventContext<'_>) -> Option<()> {
        let (id, target) = (cx.id(), cx.target());
        let row = self.table.row_of(cx.scene(), target);
        match event {
            Event::KeyDown(stroke) if target == id => self.press_key(stroke, cx)?,
            Event::DoubleClicked(_) => self.activate(row?, cx),
            // So that a context menu is about the row that was clicked.
            Event::PointerDown(down) if down.button == Some(PointerButton::Secondary) => self.table.select(row?),
            _ => self.toggle(row?, event.get::<Toggle>()?.0, cx),
        }
        Some(())
    }
}

impl<S: TreeSource> Node for TreeView<S> {
    fn added(&mut self, id: NodeId, scene: &mut Scene) {
        self.table.added(id, scene);
    }

    fn restyle(&mut self, theme: &Theme) -> bool {
        self.table.set_row_extent(RowExtent::Fixed(row_height(theme)));
        true
    }

    fn layout(&mut self, cx: &mut LayoutContext<'_>) {
        self.table.layout(cx);
    }

    fn hit(&self, point: DVec2, cx: &HitContext<'_>) -> bool {
        self.table.hit(point, cx)
    }

    fn intercept(&mut self, event: &Event, cx: &mut EventContext<'_>) {
        self.table.intercept(event, cx);
    }

    fn event(&mut self, event: &Event, cx: &mut EventContext<'_>) {
        let before = self.selected().cloned();
        match self.respond(event, cx) {
            Some(()) => cx.set_handled(),
            None => self.table.event(event, cx),
        }
        if let Some(item) = self.selected().filter(|&item| Some(item) != before.as_ref()) {
            cx.emit(TreeSelected(item.clone()));
        }
    }

    fn accessibility(&self, cx: &mut AccessContext<'_>) {
        self.table.accessibility(cx);
        cx.set_role(Role::Tree);
        cx.clear_size_of_set();
    }

    fn focusable(&self) -> bool {
        true
    }

    fn y_axis(&self) -> Option<YAxis> {
        self.table.y_axis()
    }
}
