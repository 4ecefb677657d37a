//! Where a table's rows come from.

use glam::DVec2;
use thumbtack_tree::{NodeId, Scene};

use crate::scroll_view::room_for_children;

/// The extent of a row unless something says otherwise.
pub(super) const USUAL_EXTENT: f64 = 28.0;

/// The data of a [`TableView`](super::TableView), and how a row of it looks. The table owns it.
///
/// The table makes about as many cells as fit in view, and fills each again for another row when its own scrolls
/// out. These methods run within the table's layout, so they must not reach the table through its handle.
#[allow(unused_variables)]
pub trait TableSource: 'static {
    /// Handles to the nodes of one cell.
    type Cell: 'static;

    /// How many rows there are.
    fn row_count(&self) -> usize;

    /// Adds the nodes of an empty cell under `parent`, which the table gives a row's place and size.
    fn create_cell(&mut self, scene: &mut Scene, parent: NodeId, kind: usize) -> Self::Cell;

    /// Makes a cell show a row. Set everything that differs between rows, as the cell may have shown any other.
    #[doc(alias = "tableCellAtIndex")]
    fn fill_cell(&mut self, scene: &mut Scene, cell: &mut Self::Cell, row: TableRow);

    /// Which kind of cell a row needs, such as a heading. A cell is reused only for its own kind.
    fn cell_kind(&self, row: usize) -> usize {
        0
    }

    /// A row's height, or its width in a horizontal table, under [`RowExtent::Given`].
    #[doc(alias = "tableCellSizeForIndex")]
    fn row_extent(&self, row: usize) -> f64 {
        USUAL_EXTENT
    }

    /// The size that a filled cell needs, under [`RowExtent::Measured`]. The default reaches to the far edges of the
    /// children of `parent`.
    fn measure_cell(&mut self, scene: &mut Scene, cell: &Self::Cell, parent: NodeId) -> DVec2 {
        room_for_children(scene, parent)
    }
}

/// The row that a cell is to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TableRow {
    /// Its index.
    pub index: usize,
    /// Whether it is selected. The table paints the selection's colour behind it.
    pub selected: bool,
}

/// How a table knows the height of each row, or its width in a horizontal table. Extents are kept from 1 to 1e9.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RowExtent {
    /// All rows have this one. Any number of them open at once.
    Fixed(f64),
    /// From [`TableSource::row_extent`], which is asked about every row on a load, and after that only about rows
    /// that are inserted or updated.
    Given,
    /// From [`TableSource::measure_cell`] as each row comes into view. Until then it is this estimate.
    Measured(f64),
}
