//! A table of text in columns, under a header that stays in view.

use thumbtack_paint::{Canvas, Rect, YAxis};
use thumbtack_tree::{
    AccessContext, Anchors, Clip, Event, EventContext, Group, Handle, LayoutContext, Node, NodeId, PointerButton, Role,
    Scene,
};

use super::{
    Column, DataRows, DataSource,
    column_header::{Asked, ColumnHeader},
    data_rows::share_room,
};
use crate::{RowExtent, RowSet, RowsSelected, ScrollView, Scrolled, SelectionMode, TableView};

/// Any number of rows of text, under a fixed header whose columns the user sorts and resizes.
///
/// You own the data and its order: on [`SortRequested`], reorder it. Edits, selection and scrolling go through the
/// [`TableView`] that [`DataTable::rows`] names, whose events bubble through this node.
///
/// ```
/// # use thumbtack_text::StyledText;
/// # use thumbtack_tree::{Anchors, Scene};
/// # use thumbtack_widgets::{Column, DataSource, DataTable, SortRequested};
/// struct Cities(Vec<[&'static str; 2]>);
///
/// impl DataSource for Cities {
///     fn row_count(&self) -> usize {
///         self.0.len()
///     }
///
///     fn cell(&self, row: usize, column: usize) -> StyledText {
///         self.0[row][column].into()
///     }
/// }
///
/// let mut scene = Scene::new([400.0, 300.0]);
/// let table = DataTable::new([Column::new("City"), Column::new("Country")], Cities(vec![["Oslo", "Norway"]]));
/// let rows = scene.add(Scene::ROOT, table).dock(Anchors::STRETCH).rows();
/// scene.node_mut(rows).insert_rows(1..2, |cities| cities.0.push(["Lima", "Peru"]));
/// ```
#[doc(alias("DataGrid", "ColumnView"))]
pub struct DataTable<S: DataSource> {
    /// Until it is added to a scene.
    waiting: Option<TableView<DataRows<S>>>,
    parts: Option<Parts<S>>,
    columns: Vec<Column>,
    headers: Vec<Handle<ColumnHeader>>,
    sort: Option<Sort>,
    mode: SelectionMode,
    row_height: f64,
    row_count: usize,
    /// The width that growing columns were last sized for. Resizing one column leaves the others alone.
    shared_width: Option<f64>,
}

struct Parts<S: DataSource> {
    header: NodeId,
    /// Within the header, it scrolls sideways with the rows.
    titles: NodeId,
    rows: Handle<TableView<DataRows<S>>>,
}

/// The order of a [`DataTable`]'s rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sort {
    /// The column that they are sorted by.
    pub column: usize,
    /// Whether the greatest is first.
    pub descending: bool,
}

/// The user asked for this order. The header already shows it, and the selection was cleared, as its indices are about
/// to name other rows.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SortRequested {
    /// The order.
    pub sort: Sort,
    /// The rows that were selected, to select them again in their new places.
    pub selected: RowSet,
}

/// The user resized a column of a [`DataTable`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ColumnResized {
    /// Its index.
    pub column: usize,
    /// Its new width.
    pub width: f64,
}

impl<S: DataSource> DataTable<S> {
    /// A table of which one row can be selected.
    pub fn new(columns: impl IntoIterator<Item = Column>, data: S) -> Self {
        let columns: Vec<_> = columns.into_iter().collect();
        let rows =
            TableView::new(DataRows { data, columns: columns.clone() }).scrolled_by(ScrollView::new().bounces(false));
        Self {
            waiting: Some(rows),
            parts: None,
            columns,
            headers: Vec::new(),
            sort: None,
            mode: SelectionMode::default(),
            row_height: 0.0,
            row_count: 0,
            shared_width: None,
        }
    }

    /// Letting the user select this many rows.
    #[must_use]
    pub fn selection_mode(self, mode: SelectionMode) -> Self {
        Self { waiting: self.waiting.map(|rows| rows.selection_mode(mode)), mode, ..self }
    }

    /// Showing that the data starts in this order.
    #[must_use]
    pub fn sorted(self, sort: Sort) -> Self {
        Self { sort: Some(sort), ..self }
    }

    /// The table under the header, through which to edit the data, select and scroll.
    ///
    /// # Panics
    /// If it was not yet added to a scene.
    #[track_caller]
    pub fn rows(&self) -> Handle<TableView<DataRows<S>>> {
        self.parts.as_ref().expect("a DataTable has no rows until it is added to a scene").rows
    }

    /// The order that the header shows.
    pub fn sort(&self) -> Option<Sort> {
        self.sort
    }

    /// Changes the order that the header shows. It emits nothing.
    pub fn set_sort(&mut self, sort: impl Into<Option<Sort>>) {
        self.sort = sort.into();
    }

    /// The width of a column, if there is such a column.
    pub fn column_width(&self, column: usize) -> Option<f64> {
        self.columns.get(column).map(|column| column.width)
    }

    /// Resizes a column, if there is such a column, within its limits. It emits nothing.
    pub fn set_column_width(&mut self, column: usize, width: f64) {
        if let Some(column) = self.columns.get_mut(column) {
            column.resize(width);
        }
    }

    /// Its columns, at their present widths.
    pub fn columns(&self) -> &[Column] {
        &self.columns
    }

    /// How many rows can be selected.
    pub fn current_selection_mode(&self) -> SelectionMode {
        self.mode
    }

    fn answer(&mut self, asked: &Asked, cx: &mut EventContext<'_>) {
        match *asked {
            Asked::Sort(column) => {
                let sort = Sort { column, descending: self.sort == Some(Sort { column, descending: false }) };
                let mut rows = cx.scene().node_mut(self.rows());
                let selected = rows.selection().clone();
                rows.select(None);
                self.sort = Some(sort);
                if !selected.is_empty() {
                    cx.scene().emit(self.rows(), RowsSelected(RowSet::default()));
                }
                cx.emit(SortRequested { sort, selected });
            }
            Asked::Width(column, width) => {
                if self.columns[column].resize(width) {
                    cx.emit(ColumnResized { column, width: self.columns[column].width });
                }
            }
            Asked::Focus(column) => _ = self.headers.get(column).map(|&header| cx.scene().set_focus(header)),
        }
        cx.set_handled();
    }

    /// Scrolls sideways to show a title that has got the focus, and makes it the header's one stop for Tab.
    fn reveal(&self, title: NodeId, scene: &mut Scene) {
        for &header in &self.headers {
            scene.node_mut(header).set_tab_index((header == title).then_some(0));
        }
        let frame = scene.node_mut(title).frame();
        let mut rows = scene.node_mut(self.rows());
        let view = rows.scroll_view_mut();
        let y = view.last_viewport().visible_rect().center().y;
        view.scroll_into_view([frame.min.x, y, frame.size().x, 0.0], false);
    }
}

impl<S: DataSource> Node for DataTable<S> {
    fn added(&mut self, id: NodeId, scene: &mut Scene) {
        let Some(rows) = self.waiting.take() else { return };
        let header = scene.add(id, Group).dock(Anchors::STRETCH_TOP).set_clip(Clip::BOUNDS).handle().id();
        let titles = scene.add(header, Group).set_accessible_role(Role::Row).handle().id();
        for (index, column) in self.columns.iter().enumerate() {
            let mut title = scene.add(titles, ColumnHeader::new(index, column));
            self.headers.push(title.set_tab_index((index == 0).then_some(0)).handle());
        }
        let rows = scene.add(id, rows).dock(Anchors::STRETCH).set_accessible_role(Role::RowGroup).handle();
        self.parts = Some(Parts { header, titles, rows });
    }

    fn layout(&mut self, cx: &mut LayoutContext<'_>) {
        let width = cx.bounds().size().x;
        if self.shared_width.replace(width) != Some(width) {
            share_room(&mut self.columns, width);
        }
        let (height, scene) = (cx.theme().sizes.control_height, cx.scene());
        let Some(parts) =
            self.parts.as_ref().filter(|parts| scene.contains(parts.rows) && scene.contains(parts.titles))
        else {
            return;
        };
        let mut x = 0.0;
        for (index, (&header, column)) in self.headers.iter().zip(&self.columns).enumerate() {
            let is_descending = self.sort.filter(|sort| sort.column == index).map(|sort| sort.descending);
            let mut header = scene.node_mut(header);
            if header.set_frame([x, 0.0, column.width, height]).is_descending != is_descending {
                header.is_descending = is_descending;
            }
            x += column.width;
        }
        scene.node_mut(parts.header).set_height(height);
        scene.node_mut(parts.titles).set_size([x, height]);
        let mut rows = scene.node_mut(parts.rows);
        rows.set_offsets([0.0, height + 1.0], [0.0, 0.0]).set_min_breadth(x);
        if std::mem::replace(&mut self.row_height, height) != height {
            rows.set_row_extent(RowExtent::Fixed(height));
        }
        if rows.source().columns != self.columns {
            rows.source_mut().columns.clone_from(&self.columns);
        }
    }

    fn paint(&self, canvas: &mut Canvas) {
        let (theme, bounds) = (canvas.theme(), canvas.bounds());
        let (width, height) = (bounds.size().x, theme.sizes.control_height);
        canvas.fill_rect(bounds, theme.surface);
        canvas.fill_rect(Rect::new(0.0, 0.0, width, height), theme.surface.mix(theme.background, 0.6));
        canvas.fill_rect(Rect::new(0.0, height, width, 1.0), theme.divider);
    }

    fn event(&mut self, event: &Event, cx: &mut EventContext<'_>) {
        if let Some(asked) = event.get() {
            return self.answer(asked, cx);
        }
        cx.unchanged();
        let (target, scene) = (cx.target(), cx.scene());
        let Some(&Parts { titles, rows, .. }) = self.parts.as_ref() else { return };
        match event {
            Event::Reveal(reveal) if self.headers.iter().any(|&header| header == reveal.node) => {
                self.reveal(reveal.node, scene)
            }
            // So that a context menu is about the row that was clicked.
            Event::PointerDown(down) if down.button == Some(PointerButton::Secondary) => {
                let table = scene.node(rows).contents();
                if let Some(row) = table
                    .row_of(scene, target)
                    .filter(|&row| self.mode != SelectionMode::None && !table.selection().contains(row))
                {
                    scene.node_mut(rows).select(row);
                    scene.emit(rows, RowsSelected((row..row + 1).into()));
                }
            }
            _ if let Some(Scrolled(viewport)) = event.get().filter(|_| target == rows) => {
                scene.node_mut(titles).set_position([viewport.offset.x, 0.0]);
                let row_count = scene.node(rows).row_count();
                if std::mem::replace(&mut self.row_count, row_count) != row_count {
                    cx.repaint();
                }
            }
            _ => {}
        }
    }

    fn accessibility(&self, cx: &mut AccessContext<'_>) {
        cx.set_role(Role::Grid);
        cx.set_column_count(self.columns.len());
        cx.set_row_count(self.row_count);
    }

    fn y_axis(&self) -> Option<YAxis> {
        Some(YAxis::Down)
    }
}
