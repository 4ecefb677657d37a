//! One row of the table.

use thumbtack::prelude::*;

use super::format;

// Each list is in order, so that sorting by index sorts by name.
pub const ROUTES: [&str; 10] = [
    "DELETE /v2/sessions",
    "GET /v2/catalog/items",
    "GET /v2/catalog/search",
    "GET /v2/media/thumbnails",
    "GET /v2/orders/history",
    "GET /v2/users/profile",
    "POST /v2/cart/items",
    "POST /v2/checkout",
    "POST /v2/sessions",
    "PUT /v2/users/address",
];
pub const REGIONS: [&str; 6] = ["Dublin", "Frankfurt", "Oregon", "Singapore", "Sydney", "Virginia"];
pub const STATUSES: [&str; 6] =
    ["200 OK", "304 Not modified", "404 Not found", "429 Rate limited", "500 Server error", "503 Unavailable"];
/// The first of the statuses that are the client's fault, and of those that are the server's.
pub const FIRST_ERROR: u8 = 2;
pub const FIRST_FAILURE: u8 = 4;

pub const GREEN: Color = Color::hex(0x12a594);
pub const AMBER: Color = Color::hex(0xe8930c);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Request {
    /// Also the index of the charts' sample at its time.
    pub id: u32,
    pub route: u8,
    pub region: u8,
    pub status: u8,
    pub microseconds: u32,
    pub bytes: u32,
}

pub fn columns() -> [Column; 7] {
    [
        Column::new("Time").min_width(110.0).grow(1.0),
        Column::new("Request").min_width(210.0).grow(3.0),
        Column::new("Status").min_width(160.0).grow(2.0),
        Column::new("Region").min_width(96.0).grow(1.0),
        Column::new("Latency").min_width(100.0).grow(1.0).align(TextAlign::Right),
        Column::new("Size").min_width(90.0).grow(1.0).align(TextAlign::Right),
        Column::new("Trace").min_width(96.0).grow(1.0).align(TextAlign::Right).sortable(false),
    ]
}

impl Request {
    /// What one of the [`columns`] sorts by.
    pub fn rank(&self, column: usize) -> u32 {
        match column {
            1 => self.route.into(),
            2 => self.status.into(),
            3 => self.region.into(),
            4 => self.microseconds,
            5 => self.bytes,
            _ => self.id,
        }
    }

    /// What one of the [`columns`] says.
    pub fn cell(&self, column: usize) -> StyledText {
        let quiet =
            |text: String| StyledText::new().span(&text, TextStyle::new().color(Token::MutedText).tabular_numbers());
        match column {
            0 => quiet(format::time(self.id as usize, 1)),
            1 => ROUTES[usize::from(self.route)].into(),
            2 => {
                let color: Brush = match self.status {
                    ..FIRST_ERROR => GREEN.into(),
                    FIRST_ERROR..FIRST_FAILURE => AMBER.into(),
                    FIRST_FAILURE.. => Token::Danger.into(),
                };
                StyledText::new().span("●  ", TextStyle::new().color(color)).plain(STATUSES[usize::from(self.status)])
            }
            3 => REGIONS[usize::from(self.region)].into(),
            4 => format!("{:.1} ms", f64::from(self.microseconds) / 1000.0).into(),
            5 => format!("{:.1} kB", f64::from(self.bytes) / 1000.0).into(),
            _ => quiet(format!("{:08x}", self.id.wrapping_mul(0x9e37_79b1))),
        }
    }
}
