//! What a table's rows hold. The Qt driver has its own copy of this, in QML.

use kurbo::Vec2;

use crate::model::{BASELINE, Rgb};

pub const ROW_HEIGHT: f64 = 24.0;
pub const COLUMNS: usize = 6;
/// The colour of odd rows.
pub const STRIPE: Rgb = [245, 245, 245];

pub fn text(row: usize, column: usize) -> String {
    let word = ["Row", "Order", "Batch", "Part", "Invoice", "Shipment"][column];
    format!("{word} {}", row * (1 + 7919 * column) % 1_000_003)
}

/// Where a cell's text is in its row.
pub fn text_position(column: usize) -> Vec2 {
    Vec2::new(8.0 + 320.0 * column as f64, 17.0 - BASELINE)
}

/// The rows that show in a view of this height, each with the place of its top edge.
pub fn rows_in_view(rows: usize, offset: f64, height: f64) -> impl Iterator<Item = (usize, f64)> {
    let (first, end) = ((offset / ROW_HEIGHT) as usize, ((offset + height) / ROW_HEIGHT).ceil() as usize);
    (first..end.min(rows)).map(move |row| (row, row as f64 * ROW_HEIGHT - offset))
}
