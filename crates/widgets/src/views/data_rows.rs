//! The columns and the rows of a data table.

use std::ops::{Deref, DerefMut};

use glam::DVec2;
use thumbtack_paint::{Canvas, Color, Rect, Theme};
use thumbtack_text::{StyledText, TextAlign, TextLayout, TextStyle};
use thumbtack_tree::{AccessContext, Anchors, Event, EventContext, Handle, HitContext, Node, NodeId, Role, Scene};

use crate::{
    ControlState, TableRow, TableSource,
    marks::{between, one_line},
};

pub(super) const CELL_PADDING: f64 = 12.0;
const MAX_WIDTH: f64 = 100_000.0;

/// The data of a [`DataTable`](super::DataTable), in the order that it shows. Only rows in view are asked about.
pub trait DataSource: 'static {
    /// How many rows there are.
    fn row_count(&self) -> usize;

    /// What one cell says.
    fn cell(&self, row: usize, column: usize) -> StyledText;
}

/// One column of a [`DataTable`](super::DataTable).
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Column {
    pub(super) title: String,
    pub(super) width: f64,
    pub(super) min_width: f64,
    pub(super) grow: f64,
    pub(super) align: TextAlign,
    pub(super) is_sortable: bool,
}

impl Column {
    /// A sortable column, 140 wide and at least 48, with its text at the left.
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            width: 140.0,
            min_width: 48.0,
            grow: 0.0,
            align: TextAlign::Left,
            is_sortable: true,
        }
    }

    /// This wide at first.
    pub fn width(self, width: f64) -> Self {
        Self { width: self.allowed(width), ..self }
    }

    /// Never narrower than this.
    pub fn min_width(self, min_width: f64) -> Self {
        let width = self.width;
        Self { min_width: min_width.max(1.0), ..self }.width(width)
    }

    /// As wide as its least width and this many shares of the room that is left in the table, until it is resized.
    pub fn grow(self, shares: f64) -> Self {
        Self { grow: if shares.is_finite() { shares.max(0.0) } else { 0.0 }, ..self }
    }

    /// With its text aligned this way. At the right, digits are all of one width.
    pub fn align(self, align: TextAlign) -> Self {
        Self { align, ..self }
    }

    /// Whether a click on its title asks for a sort.
    pub fn sortable(self, is_sortable: bool) -> Self {
        Self { is_sortable, ..self }
    }

    /// What its header says.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// Its width.
    pub fn current_width(&self) -> f64 {
        self.width
    }

    /// Its least width.
    pub fn current_min_width(&self) -> f64 {
        self.min_width
    }

    /// How many shares of the spare room it takes.
    pub fn current_grow(&self) -> f64 {
        self.grow
    }

    /// Where its text lies.
    pub fn current_align(&self) -> TextAlign {
        self.align
    }

    /// Whether a click on its header asks for a sort.
    pub fn is_sortable(&self) -> bool {
        self.is_sortable
    }

    pub(super) fn allowed(&self, width: f64) -> f64 {
        width.max(self.min_width).min(MAX_WIDTH)
    }

    /// Gives it a width of its own, and returns whether that differs from the one it had.
    pub(super) fn resize(&mut self, width: f64) -> bool {
        let (width, old) = (self.allowed(width), self.width);
        (self.width, self.grow) = (width, 0.0);
        width != old
    }
}

/// Sizes the columns that [grow](Column::grow) for a table of this width.
pub(super) fn share_room(columns: &mut [Column], width: f64) {
    let taken: f64 = columns.iter().map(|column| if column.grow > 0.0 { column.min_width } else { column.width }).sum();
    let share = (width - taken).max(0.0) / columns.iter().map(|column| column.grow).sum::<f64>();
    for column in columns.iter_mut().filter(|column| column.grow > 0.0) {
        column.width = column.allowed(column.min_width + (column.grow * share).floor());
    }
}

/// The source of a [`DataTable`](super::DataTable)'s [`TableView`](crate::TableView). It derefs to your [`DataSource`].
#[derive(Debug)]
pub struct DataRows<S> {
    pub(super) data: S,
    pub(super) columns: Vec<Column>,
}

impl<S> Deref for DataRows<S> {
    type Target = S;

    fn deref(&self) -> &S {
        &self.data
    }
}

impl<S> DerefMut for DataRows<S> {
    fn deref_mut(&mut self) -> &mut S {
        &mut self.data
    }
}

impl<S: DataSource> TableSource for DataRows<S> {
    type Cell = (NodeId, Handle<DataRow>);

    fn row_count(&self) -> usize {
        self.data.row_count()
    }

    fn create_cell(&mut self, scene: &mut Scene, parent: NodeId, _: usize) -> Self::Cell {
        scene.node_mut(parent).set_accessible_role(Role::Row);
        let cells = self.columns.iter().map(|column| {
            let mut text = one_line("");
            text.set_align(column.align);
            if column.align == TextAlign::Right {
                text.set_style(TextStyle::new().tabular_numbers());
            }
            (text, column.width)
        });
        let row = DataRow { cells: cells.collect(), index: 0, state: ControlState::default() };
        (parent, scene.add(parent, row).dock(Anchors::STRETCH).handle())
    }

    fn fill_cell(&mut self, scene: &mut Scene, &mut (holder, node): &mut Self::Cell, row: TableRow) {
        let mut node = scene.node_mut(node);
        node.index = row.index;
        for (index, ((text, width), column)) in node.cells.iter_mut().zip(&self.columns).enumerate() {
            text.set_text(self.data.cell(row.index, index));
            *width = column.width;
        }
        let label = node.cells.iter().map(|cell| cell.0.text().as_str()).collect::<Vec<_>>().join(", ");
        scene.node_mut(holder).set_accessible_label(label);
    }
}

/// One node paints a whole row.
pub struct DataRow {
    /// The text and the width of each.
    cells: Vec<(TextLayout, f64)>,
    index: usize,
    state: ControlState,
}

impl DataRow {
    fn boxes(&self, height: f64) -> impl Iterator<Item = (&TextLayout, Rect)> {
        self.cells.iter().scan(0.0, move |x, (text, width)| {
            *x += width;
            Some((text, Rect::new(*x - width, 0.0, *width, height)))
        })
    }
}

impl Node for DataRow {
    fn restyle(&mut self, theme: &Theme) -> bool {
        for (text, _) in &mut self.cells {
            text.set_style(text.style().clone().size(theme.sizes.text));
        }
        true
    }

    fn paint(&self, canvas: &mut Canvas) {
        let (theme, bounds) = (canvas.theme(), canvas.bounds());
        canvas.fill_rect(bounds, self.state.fill(Color::TRANSPARENT, &theme));
        canvas.fill_rect(Rect { min: bounds.min.with_y(bounds.max.y - 1.0), ..bounds }, theme.divider.fade(0.6));
        for (text, rect) in self.boxes(bounds.size().y) {
            text.paint(canvas, between(rect, CELL_PADDING, CELL_PADDING), self.state.ink(theme.text, &theme));
        }
    }

    fn hit(&self, point: DVec2, cx: &HitContext<'_>) -> bool {
        cx.bounds().contains(point)
    }

    fn event(&mut self, event: &Event, cx: &mut EventContext<'_>) {
        if !self.state.track(event) {
            cx.unchanged();
        }
    }

    fn accessibility(&self, cx: &mut AccessContext<'_>) {
        for (column, (text, rect)) in self.boxes(cx.bounds().size().y).enumerate() {
            let cell = cx.add_part(column as u32, Role::GridCell, rect);
            cell.set_label(text.text().as_str());
            cell.set_row_index(self.index);
            cell.set_column_index(column);
        }
    }
}
