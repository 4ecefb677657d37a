//! Which requests the table shows, and in what order.

use thumbtack::prelude::*;

use super::request::{FIRST_ERROR, REGIONS, ROUTES, Request, STATUSES};

pub const NEWEST_FIRST: Sort = Sort { column: 0, descending: true };

#[derive(Clone, Debug, PartialEq)]
pub struct Query {
    pub sort: Sort,
    pub errors_only: bool,
    /// For each word that is searched for: which routes, regions and statuses have it.
    words: Vec<[Vec<bool>; 3]>,
}

impl Default for Query {
    fn default() -> Self {
        Self { sort: NEWEST_FIRST, errors_only: false, words: Vec::new() }
    }
}

impl Query {
    /// Keeps to the requests that have every word of `text`.
    pub fn search(&mut self, text: &str) {
        let matches = |word: &str| {
            [&ROUTES[..], &REGIONS, &STATUSES]
                .map(|names| names.iter().map(|name| name.to_lowercase().contains(word)).collect())
        };
        self.words = text.to_lowercase().split_whitespace().map(matches).collect();
    }

    pub fn accepts(&self, request: &Request) -> bool {
        let [route, region, status] = [request.route, request.region, request.status].map(usize::from);
        (!self.errors_only || request.status >= FIRST_ERROR)
            && self.words.iter().all(|[routes, regions, statuses]| routes[route] || regions[region] || statuses[status])
    }

    /// Rows are in the order of this number. No two share one: among equals, the newest is first.
    pub fn key(&self, request: &Request) -> u64 {
        let rank = request.rank(self.sort.column);
        u64::from(if self.sort.descending { !rank } else { rank }) << 32 | u64::from(!request.id)
    }
}
