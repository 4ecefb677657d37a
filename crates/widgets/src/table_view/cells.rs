//! Making, filling, placing and recycling the cells.

use std::{collections::BTreeMap, ops::Range, time::Duration};

use glam::DVec2;
use thumbtack_paint::{AnyColor, Color};
use thumbtack_tree::{Animation, Easing, Handle, LayoutContext, NodeId, PointerId, Property, Scene, TimerId};

use super::{
    RowExtent, RowSet, SelectionMode, TableRow, TableSource, TableView, edits::allowed_extent, extents::Run,
    holder::RowHolder, rows::NEGLIGIBLE,
};
use crate::{Panel, Viewport};

const EDIT_TIME: Duration = Duration::from_millis(200);
/// A table that is as tall as its rows, say within another scroll view, must not make a cell for each of millions.
const CELL_LIMIT: usize = 10_000;
/// Measuring rows moves the goal, which brings other rows into view. That settles in a round or two.
const ROUND_LIMIT: usize = 16;

pub(super) struct Cell<C> {
    /// It has the row's place and paints its background.
    pub node: Handle<RowHolder>,
    pub parts: C,
    kind: usize,
    /// What it shows, unless that is out of date.
    filled: Option<TableRow>,
    /// Where it is or is sliding to, unless it is new to its row.
    position: Option<DVec2>,
    /// Its background, and whether it has the cursor's ring.
    look: (AnyColor, Option<AnyColor>),
}

pub(super) struct Cells<C> {
    pub live: BTreeMap<usize, Cell<C>>,
    /// Those whose rows were removed since the last layout.
    orphans: Vec<Cell<C>>,
    fading: Vec<Cell<C>>,
    spare: Vec<Cell<C>>,
    /// Whether the next layout shows an animated edit, and the rows that it inserted.
    pub animates: bool,
    pub entering: RowSet,
    /// Due when the last animation has ended.
    pub timer: Option<TimerId>,
    /// Kept so that the rows in view do not swap shades when one is inserted above them.
    pub stripes_are_even: bool,
}

impl<C> Default for Cells<C> {
    fn default() -> Self {
        Self {
            live: BTreeMap::new(),
            orphans: Vec::new(),
            fading: Vec::new(),
            spare: Vec::new(),
            animates: false,
            entering: RowSet::default(),
            timer: None,
            stripes_are_even: false,
        }
    }
}

impl<C> Cells<C> {
    pub fn row_of(&self, node: NodeId) -> Option<usize> {
        self.live.iter().find(|(_, cell)| cell.node == node).map(|(&row, _)| row)
    }

    pub fn refill(&mut self, rows: Range<usize>) {
        self.live.range_mut(rows).for_each(|(_, cell)| cell.filled = None);
    }

    pub fn renumber(&mut self, follow: impl Fn(usize) -> Option<usize>) {
        if self.live.last_key_value().is_some_and(|(&row, _)| follow(row) != Some(row)) {
            for (row, cell) in std::mem::take(&mut self.live) {
                match follow(row) {
                    Some(row) => drop(self.live.insert(row, cell)),
                    None => self.orphans.push(cell),
                }
            }
        }
    }

    /// Takes away the cells of removed rows. Hiding one, or disabling it while it fades, ends any press or focus in it.
    fn retire(&mut self, scene: &mut Scene, shift: DVec2) {
        // The app may have removed a cell's node.
        self.live.retain(|_, cell| scene.contains(cell.node));
        self.spare.retain(|cell| scene.contains(cell.node));
        for cell in self.orphans.drain(..) {
            let Some(mut node) = scene.get_mut(cell.node) else { continue };
            if self.animates {
                let position = node.placement().position() + shift;
                node.set_enabled(false).set_position(position);
                node.animate(Animation::to(Property::OPACITY, 0.0, EDIT_TIME / 2));
            }
            self.fading.push(cell);
        }
        let faded: Vec<_> = self.fading.extract_if(.., |cell| !scene.is_animating(cell.node)).collect();
        for cell in faded {
            if let Some(mut node) = scene.get_mut(cell.node) {
                node.set_visible(false).set_enabled(true).set_opacity(1.0);
                self.spare.push(cell);
            }
        }
    }

    /// Frees the cells outside these rows, except one that is in use or is still sliding out.
    fn recycle(&mut self, scene: &Scene, rows: &Range<usize>) {
        let holders = [scene.focused(), scene.gesture_owner(PointerId::Mouse)];
        let is_in_use = |cell: Handle<RowHolder>| {
            let holds = |&node: &NodeId| scene.get(node).is_some_and(|node| node.ancestors().any(|id| id == cell));
            scene.is_pressed(cell) || holders.iter().flatten().any(holds)
        };
        let is_sliding = |cell: Handle<RowHolder>| self.animates || self.timer.is_some() && scene.is_animating(cell);
        let freed = self
            .live
            .extract_if(.., |row, cell| !rows.contains(row) && !is_sliding(cell.node) && !is_in_use(cell.node));
        self.spare.extend(freed.map(|(_, cell)| cell));
    }
}

impl<S: TableSource> TableView<S> {
    /// Gives every row in view a cell. `before` is the viewport before this layout moved it.
    pub(super) fn lay_out_cells(&mut self, cx: &mut LayoutContext<'_>, before: Viewport) {
        let id = cx.id();
        let was_at_end = self.is_at_end() && !self.cells.live.contains_key(&self.visible_rows().start);
        for _ in 0..ROUND_LIMIT {
            if !self.fill_view(cx.scene(), id) {
                break;
            }
            // A jump to the estimated end is a jump to the real one.
            if was_at_end && self.goal.is_none() && self.visible_rows().start > 0 {
                self.scroll_to_end(false);
            }
            self.resolve_scroll(cx);
        }
        if !self.cells.live.is_empty() {
            self.scroll.stay();
        }
        // Where an edit has forced the view to move, cells start from where they were on screen.
        let (scene, now) = (cx.scene(), self.scroll.last_viewport());
        let shift = (before.offset - now.offset) / now.zoom;
        let is_near = shift.abs().cmple(now.size / now.zoom).all();
        self.cells.animates &= is_near;
        self.cells.retire(scene, shift);
        self.cells.recycle(scene, &self.visible_rows());
        self.place_cells(scene, shift);
        for cell in &self.cells.spare {
            scene.node_mut(cell.node).set_visible(false);
        }
        if std::mem::take(&mut self.cells.animates) {
            self.cells.timer.map(|timer| scene.cancel_timer(timer));
            self.cells.timer = Some(scene.start_timer(id, EDIT_TIME, None));
        }
        self.cells.entering = RowSet::default();
    }

    /// Fills cells outward from one row that holds still, and returns whether measuring changed any extent.
    fn fill_view(&mut self, scene: &mut Scene, id: NodeId) -> bool {
        let (visible, view) = (self.visible_rows(), self.visible_span());
        if !self.cells.animates {
            self.cells.retire(scene, DVec2::ZERO);
        }
        self.cells.recycle(scene, &visible);
        // A row that the user has already seen is the one to hold.
        let held = self.cells.live.range(visible.clone()).next().map_or(visible.start, |(&row, _)| row);
        let (mut rows, mut changed) = (held..held, false);
        while !visible.is_empty() {
            if rows.len() == CELL_LIMIT {
                scene.report(id, "over 10,000 rows are in view, and the rest are left out; make the table smaller");
                break;
            } else if rows.end < self.row_count() && self.rows.span(rows.end).start < view.end - NEGLIGIBLE {
                changed |= self.fill_row(scene, rows.end, held);
                rows.end += 1;
            } else if rows.start > 0 && self.rows.span(rows.start).start > view.start + NEGLIGIBLE {
                rows.start -= 1;
                changed |= self.fill_row(scene, rows.start, held);
            } else {
                break;
            }
        }
        let kept = self.cells.live.range(..rows.start).chain(self.cells.live.range(rows.end..));
        for row in kept.map(|(&row, _)| row).collect::<Vec<_>>() {
            changed |= self.fill_row(scene, row, held);
        }
        changed
    }

    /// Brings one row's cell up to date, and returns whether measuring it changed its extent.
    fn fill_row(&mut self, scene: &mut Scene, index: usize, held: usize) -> bool {
        let row = TableRow { index, selected: self.selection.rows.contains(index) };
        if self.cells.live.get(&index).is_some_and(|cell| cell.filled == Some(row)) {
            return false;
        }
        let mut cell = self.take_cell(scene, row);
        scene.node_mut(cell.node).row = row;
        self.source.fill_cell(scene, &mut cell.parts, row);
        cell.filled = Some(row);
        let mut extent = self.rows.extent(index);
        if let RowExtent::Measured(_) = self.extent {
            scene.node_mut(cell.node).set_size(self.row_size(extent));
            extent = allowed_extent(self.source.measure_cell(scene, &cell.parts, cell.node.id())[self.rows.axis]);
        }
        self.cells.live.insert(index, cell);
        let changed = extent != self.rows.extent(index);
        if changed {
            self.rows.splice(index..index + 1, &[Run { rows: 1, extent }], [held; 2]);
        }
        changed
    }

    /// The row's own cell, or else a spare one, or else a new one.
    fn take_cell(&mut self, scene: &mut Scene, row: TableRow) -> Cell<S::Cell> {
        let kind = self.source.cell_kind(row.index);
        match self.cells.live.remove(&row.index).filter(|cell| scene.contains(cell.node)) {
            Some(cell) if cell.kind == kind => return cell,
            other => self.cells.orphans.extend(other),
        }
        let spare = &mut self.cells.spare;
        if let Some(index) = spare.iter().rposition(|cell| cell.kind == kind && scene.contains(cell.node)) {
            let cell = spare.swap_remove(index);
            scene.node_mut(cell.node).set_visible(true);
            return Cell { position: None, ..cell };
        }
        let size = self.row_size(self.rows.extent(row.index));
        let is_selectable = self.selection.mode != SelectionMode::None;
        let holder = RowHolder { background: Panel::new(), row, is_selectable };
        let node = scene.add(self.scroll.content(), holder).set_size(size).handle();
        let parts = self.source.create_cell(scene, node.id(), kind);
        Cell { node, parts, kind, filled: None, position: None, look: (Color::TRANSPARENT.into(), None) }
    }

    fn row_size(&self, extent: f64) -> DVec2 {
        self.rows.rect(0.0..extent).size()
    }

    fn place_cells(&mut self, scene: &mut Scene, shift: DVec2) {
        let Self { rows, cells, selection, .. } = &*self;
        let timing = (EDIT_TIME, Easing::EASE_OUT);
        let slide_of = |row: usize, cell: &Cell<S::Cell>| Some(cell.position? + shift - rows.rect(rows.span(row)).min);
        // A row that an edit brings into view comes the same way as the nearest one that was there.
        let seen = cells.live.iter().filter(|_| cells.animates);
        let slides: Vec<_> = seen.filter_map(|(&row, cell)| Some((row, slide_of(row, cell)?))).collect();
        let cursor = selection.shows_cursor.then(|| self.cursor_or_first());
        let mut live = std::mem::take(&mut self.cells.live);
        for (&row, cell) in &mut live {
            let (position, style) = (self.rows.rect(self.rows.span(row)).min, self.scroll.colors());
            let mut node = scene.node_mut(cell.node);
            node.set_size(self.row_size(self.rows.extent(row)));
            if !self.cells.animates {
                if !cell.position.is_some_and(|old| old.abs_diff_eq(position, NEGLIGIBLE)) {
                    node.set_position(position);
                }
            } else if self.cells.entering.contains(row) {
                node.set_position(position).animate(Animation::between(Property::OPACITY, 0.0, 1.0, timing));
            } else {
                let nearest = slides.iter().min_by_key(|slide| slide.0.abs_diff(row));
                let from = match cell.position {
                    Some(_) => node.placement().position() + shift,
                    None => position + nearest.map_or(DVec2::ZERO, |slide| slide.1),
                };
                if !node.set_position(from).placement().position().abs_diff_eq(position, NEGLIGIBLE) {
                    node.animate(Animation::to(Property::POSITION, position, timing));
                }
            }
            cell.position = Some(position);
            let fill = match self.selection.rows.contains(row) {
                true => style.selection,
                false if self.striped && (row % 2 == 0) == self.cells.stripes_are_even => style.stripe,
                false => Color::TRANSPARENT.into(),
            };
            let look @ (_, ring) = (fill, (cursor == Some(row)).then_some(style.focus_ring));
            if std::mem::replace(&mut cell.look, look) != look {
                node.background = ring.into_iter().fold(Panel::new().fill(fill), |panel, ring| panel.border(1.5, ring));
            }
        }
        self.cells.live = live;
    }
}
