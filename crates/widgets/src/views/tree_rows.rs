//! The open part of a tree, as the rows of a table.

use std::{collections::HashSet, hash::Hash};

use glam::DVec2;
use thumbtack_paint::{Canvas, Color, Path, Rect, Theme};
use thumbtack_text::{TextLayout, TextStyle};
use thumbtack_tree::{
    AccessAction, Anchors, Event, EventContext, Handle, HitContext, Node, NodeId, Role, Scene, accesskit::Action,
};

use crate::{
    ControlState, TableRow, TableSource,
    controls::paint_icon,
    marks::{between, one_line, paint_chevron},
};

const INDENT: f64 = 18.0;
const ARROW: f64 = 26.0;
const ICON: f64 = 18.0;

/// The data of a [`TreeView`](super::TreeView). It is asked for an item's children only when that is expanded, and for
/// its label only when it is in view or the user types to search.
#[allow(unused_variables)]
pub trait TreeSource: 'static {
    /// Names an item, such as an index or a path. No two items may be equal.
    type Item: Clone + Eq + Hash + 'static;

    /// The children of an item in order, or with `None` the items at the top.
    fn children(&self, parent: Option<&Self::Item>) -> Vec<Self::Item>;

    /// Whether an item can be expanded.
    fn has_children(&self, item: &Self::Item) -> bool;

    /// What its row says.
    fn label(&self, item: &Self::Item) -> String;

    /// A mark before its label: a path on a grid of 24 by 24, which is stroked 2 wide.
    fn icon(&self, item: &Self::Item) -> Option<Path> {
        None
    }
}

pub(super) struct Row<I> {
    pub item: I,
    pub depth: u32,
    /// Its place among its siblings.
    position: u32,
    pub is_open: bool,
}

pub(super) struct TreeRows<S: TreeSource> {
    pub source: S,
    pub rows: Vec<Row<S::Item>>,
    /// Items stay in this while an ancestor is collapsed, to open again with it.
    pub expanded: HashSet<S::Item>,
}

/// Asks the tree to expand or collapse the row that this comes from. `None` is for whichever it is not.
pub(super) struct Toggle(pub Option<bool>);

impl<S: TreeSource> TreeRows<S> {
    /// The rows that show under one that is expanded, or with `None` all of them.
    pub fn rows_under(&self, parent: Option<&Row<S::Item>>) -> Vec<Row<S::Item>> {
        let children_of = |item: Option<&S::Item>| self.source.children(item).into_iter().zip(0..);
        let (base, parent) = (parent.map_or(0, |row| row.depth + 1), parent.map(|row| &row.item));
        // An item opens only once, which ends the walk even if the source has a cycle.
        let mut opened: HashSet<_> = parent.cloned().into_iter().collect();
        let (mut rows, mut levels) = (Vec::new(), vec![children_of(parent)]);
        while let Some(level) = levels.last_mut() {
            let Some((item, position)) = level.next() else {
                levels.pop();
                continue;
            };
            let (depth, is_open) =
                (base + levels.len() as u32 - 1, self.expanded.contains(&item) && opened.insert(item.clone()));
            levels.extend(is_open.then(|| children_of(Some(&item))));
            rows.push(Row { item, depth, position, is_open });
        }
        rows
    }

    /// The index after a row's last descendant.
    pub fn end_of(&self, index: usize) -> usize {
        index + 1 + self.rows[index + 1..].iter().take_while(|row| row.depth > self.rows[index].depth).count()
    }

    pub fn parent_of(&self, index: usize) -> Option<usize> {
        self.rows[..index].iter().rposition(|row| row.depth < self.rows[index].depth)
    }

    pub fn index_of(&self, item: &S::Item) -> Option<usize> {
        self.rows.iter().position(|row| row.item == *item)
    }
}

impl<S: TreeSource> TableSource for TreeRows<S> {
    type Cell = (NodeId, Handle<TreeRow>);

    fn row_count(&self) -> usize {
        self.rows.len()
    }

    fn create_cell(&mut self, scene: &mut Scene, parent: NodeId, _: usize) -> Self::Cell {
        scene.node_mut(parent).on(|asked: &AccessAction, cx| {
            if let action @ (Action::Expand | Action::Collapse) = asked.action {
                cx.emit(Toggle(Some(action == Action::Expand)));
            }
        });
        let row = TreeRow { text: one_line(""), icon: None, depth: 0, is_open: None, state: ControlState::default() };
        (parent, scene.add(parent, row).dock(Anchors::STRETCH).handle())
    }

    fn fill_cell(&mut self, scene: &mut Scene, &mut (holder, node): &mut Self::Cell, row: TableRow) {
        let Row { ref item, depth, position, is_open } = self.rows[row.index];
        let (label, is_open) = (self.source.label(item), self.source.has_children(item).then_some(is_open));
        scene.node_mut(holder).set_accessible_label(&label).set_accessible_with(move |node| {
            node.set_role(Role::TreeItem);
            node.set_level(depth as usize);
            node.set_position_in_set(position as usize);
            if let Some(is_open) = is_open {
                node.set_expanded(is_open);
                node.add_action(if is_open { Action::Collapse } else { Action::Expand });
            }
        });
        let node = &mut *scene.node_mut(node);
        node.text.set_text(label);
        (node.icon, node.depth, node.is_open) = (self.source.icon(item), depth, is_open);
    }
}

pub(super) struct TreeRow {
    text: TextLayout,
    icon: Option<Path>,
    depth: u32,
    is_open: Option<bool>,
    state: ControlState,
}

impl TreeRow {
    /// The left edge of its arrow.
    fn indent(&self) -> f64 {
        4.0 + f64::from(self.depth) * INDENT
    }
}

impl Node for TreeRow {
    fn restyle(&mut self, theme: &Theme) -> bool {
        self.text.set_style(TextStyle::new().size(theme.sizes.text));
        true
    }

    fn paint(&self, canvas: &mut Canvas) {
        let (theme, bounds, state) = (canvas.theme(), canvas.bounds(), self.state);
        let (quiet, mut x) = (state.ink(theme.muted_text, &theme), self.indent() + ARROW);
        canvas.fill_rect(bounds, state.fill(Color::TRANSPARENT, &theme));
        if let Some(is_open) = self.is_open {
            paint_chevron(
                canvas,
                bounds.center().with_x(x - ARROW / 2.0),
                if is_open { DVec2::Y } else { DVec2::X },
                quiet,
            );
        }
        if let Some(icon) = &self.icon {
            paint_icon(canvas, icon, Rect::new(x - 2.0, 0.0, ICON, bounds.max.y), 2.0, quiet);
            x += ICON + 4.0;
        }
        self.text.paint(canvas, between(bounds, x, 8.0), state.ink(theme.text, &theme));
    }

    fn hit(&self, point: DVec2, cx: &HitContext<'_>) -> bool {
        cx.bounds().contains(point)
    }

    fn event(&mut self, event: &Event, cx: &mut EventContext<'_>) {
        if !self.state.track(event) {
            cx.unchanged();
        }
        let is_on_arrow = |x: f64| self.is_open.is_some() && (0.0..ARROW).contains(&(x - self.indent()));
        match event {
            Event::Clicked(click) if is_on_arrow(click.position.x) => {
                cx.emit(Toggle(None));
                cx.set_handled();
            }
            Event::DoubleClicked(click) if is_on_arrow(click.position.x) => cx.set_handled(),
            _ => {}
        }
    }
}
