//! A scroll view over rows that are made only while they are in view.

mod access;
mod cells;
mod edits;
mod extents;
mod holder;
mod list;
mod navigation;
mod row_set;
mod rows;
mod selection;
mod source;

use std::ops::Range;

use glam::DVec2;
pub use list::List;
pub use navigation::RowAlign;
pub use row_set::RowSet;
pub use selection::{RowActivated, RowClicked, RowsSelected, SelectionMode};
pub use source::{RowExtent, TableRow, TableSource};
use thumbtack_paint::{Rect, YAxis};
use thumbtack_tree::{AccessContext, Event, EventContext, HitContext, LayoutContext, Node, NodeId, Scene};

use self::{cells::Cells, navigation::Goal, rows::Rows, selection::Selection};
use crate::{ScrollDirection, ScrollView};

/// Which way a table's rows run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RowOrder {
    /// Row 0 is at the top.
    #[default]
    TopDown,
    /// Row 0 is at the bottom. The table still opens at the top, as Cocos2d-x's does.
    BottomUp,
    /// Row 0 is at the left, and the table scrolls sideways.
    LeftToRight,
}

/// A scrolling list of any number of rows, of which only those in view have nodes. It owns its [`TableSource`], and
/// edits go through it. [`TableView::list`] makes one from a `Vec`.
///
/// ```
/// # use thumbtack_tree::{Anchors, Handle, NodeId, Scene};
/// # use thumbtack_widgets::{Label, RowAlign, TableRow, TableSource, TableView};
/// struct Squares(usize);
///
/// impl TableSource for Squares {
///     type Cell = Handle<Label>;
///
///     fn row_count(&self) -> usize {
///         self.0
///     }
///
///     fn create_cell(&mut self, scene: &mut Scene, parent: NodeId, _kind: usize) -> Handle<Label> {
///         scene.add(parent, Label::new("")).dock(Anchors::LEFT).handle()
///     }
///
///     fn fill_cell(&mut self, scene: &mut Scene, label: &mut Handle<Label>, row: TableRow) {
///         scene.node_mut(*label).set_text((row.index as u64).pow(2).to_string());
///     }
/// }
///
/// let mut scene = Scene::new([200.0, 300.0]);
/// let table = scene.add(Scene::ROOT, TableView::new(Squares(100_000_000))).dock(Anchors::STRETCH).handle();
/// scene.node_mut(table).insert_rows(100_000_000..100_000_005, |squares| squares.0 += 5);
/// scene.node_mut(table).scroll_to_row(100_000_004, RowAlign::End, true);
/// ```
#[doc(alias("UITableView", "ListView", "RecyclerView"))]
pub struct TableView<S: TableSource> {
    source: S,
    scroll: ScrollView,
    order: RowOrder,
    extent: RowExtent,
    min_breadth: f64,
    striped: bool,
    animates_edits: bool,
    follows_end: bool,
    rows: Rows,
    cells: Cells<S::Cell>,
    selection: Selection,
    goal: Option<Goal>,
}

impl<S: TableSource> TableView<S> {
    /// A table that runs from the top down, with rows 28 high, of which one can be selected.
    pub fn new(source: S) -> Self {
        let mut table = Self {
            source,
            scroll: ScrollView::new(),
            order: RowOrder::TopDown,
            extent: RowExtent::Fixed(source::USUAL_EXTENT),
            min_breadth: 0.0,
            striped: false,
            animates_edits: false,
            follows_end: false,
            rows: Rows::default(),
            cells: Cells::default(),
            selection: Selection::default(),
            goal: None,
        };
        table.reload(|_| {});
        table
    }

    /// With rows that run this way.
    #[doc(alias("setVerticalFillOrder", "direction"))]
    #[must_use]
    pub fn order(self, order: RowOrder) -> Self {
        Self { order, ..self }
    }

    /// With rows whose extents are known in this way.
    #[doc(alias = "row_height")]
    #[must_use]
    pub fn row_extent(mut self, extent: RowExtent) -> Self {
        self.set_row_extent(extent);
        self
    }

    /// With every other row shaded.
    #[must_use]
    pub fn striped(self, striped: bool) -> Self {
        Self { striped, ..self }
    }

    /// Letting the user select this many rows.
    #[must_use]
    pub fn selection_mode(mut self, mode: SelectionMode) -> Self {
        self.selection.mode = mode;
        self
    }

    /// With rows that slide, and fade in and out, when they are edited.
    #[must_use]
    pub fn animates_edits(self, animates_edits: bool) -> Self {
        Self { animates_edits, ..self }
    }

    /// Opening at the last row and staying there as rows are added, as a log does. It pauses while the user has
    /// scrolled away from the end.
    #[must_use]
    pub fn follows_end(self, follows_end: bool) -> Self {
        Self { follows_end, ..self }
    }

    /// Scrolled by this view, for its bounce, scrollbars, zoom and colours. The table sets its direction and content.
    #[must_use]
    pub fn scrolled_by(self, scroll: ScrollView) -> Self {
        Self { scroll, ..self }
    }

    /// Changes how the extents of rows are known.
    pub fn set_row_extent(&mut self, extent: RowExtent) {
        self.extent = extent;
        self.reload(|_| {});
    }

    /// Makes rows at least this wide, or this tall in a horizontal table. If that is more than the view, the table
    /// scrolls both ways.
    pub fn set_min_breadth(&mut self, breadth: f64) {
        self.min_breadth = breadth;
    }

    /// Changes whether edits from now on are animated.
    pub fn set_animates_edits(&mut self, animates: bool) {
        self.animates_edits = animates;
    }

    /// Changes whether it [follows the end](TableView::follows_end).
    pub fn set_follows_end(&mut self, follows: bool) {
        self.follows_end = follows;
    }

    /// The data.
    pub fn source(&self) -> &S {
        &self.source
    }

    /// The view that scrolls it. In that view's space the rows start where its content rect does, which moves when rows
    /// above the view are edited, so that those in view do not.
    pub fn scroll_view_mut(&mut self) -> &mut ScrollView {
        &mut self.scroll
    }

    /// How many rows it has.
    pub fn row_count(&self) -> usize {
        self.rows.count()
    }

    /// The rows that overlap the view, as it was at the last layout or event.
    pub fn visible_rows(&self) -> Range<usize> {
        self.rows.overlapping(self.visible_span())
    }

    /// A row's rectangle in the container's space.
    pub fn row_rect(&self, row: usize) -> Option<Rect> {
        (row < self.row_count()).then(|| self.rows.rect(self.rows.span(row)))
    }

    /// The row at a point of the table's own space.
    pub fn row_at(&self, point: impl Into<DVec2>) -> Option<usize> {
        let point = self.scroll.last_viewport().to_content(point.into());
        let row = self.rows.nearest(self.rows.span_of(Rect { min: point, max: point }).start);
        self.row_rect(row)?.contains(point).then_some(row)
    }

    /// The row whose cell holds a node, such as the target of an event that has bubbled up to the table.
    pub fn row_of(&self, scene: &Scene, node: impl Into<NodeId>) -> Option<usize> {
        let node = node.into();
        std::iter::once(node).chain(scene.get(node)?.ancestors()).find_map(|node| self.cells.row_of(node))
    }

    /// The cell that shows a row, and the node that holds it, if it had one at the last layout.
    #[doc(alias = "cellAtIndex")]
    pub fn cell(&self, row: usize) -> Option<(&S::Cell, NodeId)> {
        self.cells.live.get(&row).map(|cell| (&cell.parts, cell.node.id()))
    }

    /// The way that its rows run.
    pub fn current_order(&self) -> RowOrder {
        self.order
    }

    /// How the extents of its rows are known.
    pub fn current_row_extent(&self) -> RowExtent {
        self.extent
    }

    /// How many rows can be selected.
    pub fn current_selection_mode(&self) -> SelectionMode {
        self.selection.mode
    }

    /// The least size of a row across the way that rows run.
    pub fn min_breadth(&self) -> f64 {
        self.min_breadth
    }

    /// Whether every other row is shaded.
    pub fn is_striped(&self) -> bool {
        self.striped
    }

    /// Whether rows glide when others come and go.
    pub fn is_animating_edits(&self) -> bool {
        self.animates_edits
    }

    /// Whether it stays at its end as rows are added.
    pub fn is_following_end(&self) -> bool {
        self.follows_end
    }

    fn visible_span(&self) -> Range<f64> {
        self.rows.span_of(self.scroll.last_viewport().visible_rect())
    }

    /// Gives the scroll view the size of the rows, and scrolls to the goal.
    fn resolve_scroll(&mut self, cx: &mut LayoutContext<'_>) {
        self.scroll.set_content_rect(Some(self.rows.rect(self.rows.whole_span())));
        self.scroll.resolve(cx);
        self.pursue_goal();
    }

    fn orient(&mut self, size: DVec2, y_axis: YAxis) {
        let axis = usize::from(self.order != RowOrder::LeftToRight);
        let breadth = size[1 - axis].max(self.min_breadth).max(0.0);
        if breadth != self.rows.breadth && matches!(self.extent, RowExtent::Measured(_)) {
            self.cells.refill(0..usize::MAX);
        }
        let is_reversed = axis == 1 && (self.order == RowOrder::BottomUp) != (y_axis == YAxis::Up);
        (self.rows.axis, self.rows.breadth, self.rows.is_reversed) = (axis, breadth, is_reversed);
        self.scroll.set_direction(match axis {
            _ if breadth * self.scroll.last_viewport().zoom > size[1 - axis] => ScrollDirection::Both,
            0 => ScrollDirection::Horizontal,
            _ => ScrollDirection::Vertical,
        });
    }
}

impl<S: TableSource> AsRef<ScrollView> for TableView<S> {
    fn as_ref(&self) -> &ScrollView {
        &self.scroll
    }
}

impl<S: TableSource> Node for TableView<S> {
    fn added(&mut self, id: NodeId, scene: &mut Scene) {
        self.scroll.added(id, scene);
    }

    fn layout(&mut self, cx: &mut LayoutContext<'_>) {
        let (id, size) = (cx.id(), cx.bounds().size());
        if !cx.scene().contains(self.scroll.content()) {
            return cx.scene().report(id, "its container was removed; edit its source to remove rows");
        }
        if self.source.row_count() != self.row_count() {
            self.reload(|_| {});
        }
        self.orient(size, cx.scene().node(id).y_axis());
        self.review_goal(size);
        let before = self.scroll.last_viewport();
        self.resolve_scroll(cx);
        self.lay_out_cells(cx, before);
        self.end_goal();
        self.scroll.show(cx.scene(), id);
    }

    fn hit(&self, point: DVec2, cx: &HitContext<'_>) -> bool {
        self.scroll.hit(point, cx)
    }

    fn event(&mut self, event: &Event, cx: &mut EventContext<'_>) {
        if !self.respond(event, cx) {
            self.scroll.event(event, cx);
        }
    }

    fn intercept(&mut self, event: &Event, cx: &mut EventContext<'_>) {
        self.scroll.intercept(event, cx);
    }

    fn accessibility(&self, cx: &mut AccessContext<'_>) {
        self.describe(cx);
    }

    fn focusable(&self) -> bool {
        true
    }

    fn y_axis(&self) -> Option<YAxis> {
        Some(YAxis::Down)
    }
}
