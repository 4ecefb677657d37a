//! The answer to a query, kept in order as requests are added.

use thumbtack::prelude::*;

use super::{query::Query, request::Request};

/// Rows are kept in blocks of about this many, so that an insertion moves one block and not a million rows.
const BLOCK: usize = 1024;

#[derive(Default)]
pub struct Rows {
    query: Query,
    blocks: Vec<Block>,
}

struct Block {
    /// The index of its first row.
    start: usize,
    /// Never empty.
    requests: Vec<Request>,
}

impl Rows {
    /// Filters and sorts the whole log, which is work for another thread.
    pub fn new(query: Query, log: &[Request]) -> Self {
        let mut requests: Vec<_> = log.iter().copied().filter(|request| query.accepts(request)).collect();
        requests.sort_unstable_by_key(|request| query.key(request));
        let blocks = requests.chunks(BLOCK).enumerate();
        Self { query, blocks: blocks.map(|(at, block)| Block { start: at * BLOCK, requests: block.into() }).collect() }
    }

    pub fn query(&self) -> &Query {
        &self.query
    }

    pub fn get(&self, row: usize) -> Option<Request> {
        let block = self.blocks.get(self.block_of(row))?;
        block.requests.get(row - block.start).copied()
    }

    /// The row that a request has, or would have.
    pub fn place_of(&self, request: &Request) -> usize {
        let is_before = |other: &Request| self.query.key(other) < self.query.key(request);
        let block = self.blocks.partition_point(|block| is_before(&block.requests[0])).saturating_sub(1);
        self.blocks.get(block).map_or(0, |block| block.start + block.requests.partition_point(is_before))
    }

    pub fn insert(&mut self, request: Request) {
        let row = self.place_of(&request);
        let index = self.block_of(row);
        let Some((block, later)) = self.blocks[index..].split_first_mut() else {
            return self.blocks.push(Block { start: 0, requests: vec![request] });
        };
        block.requests.insert(row - block.start, request);
        later.iter_mut().for_each(|block| block.start += 1);
        if block.requests.len() == 2 * BLOCK {
            let half = Block { start: block.start + BLOCK, requests: block.requests.split_off(BLOCK) };
            self.blocks.insert(index + 1, half);
        }
    }

    fn block_of(&self, row: usize) -> usize {
        self.blocks.partition_point(|block| block.start <= row).saturating_sub(1)
    }
}

impl DataSource for Rows {
    fn row_count(&self) -> usize {
        self.blocks.last().map_or(0, |block| block.start + block.requests.len())
    }

    fn cell(&self, row: usize, column: usize) -> StyledText {
        self.get(row).map(|request| request.cell(column)).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::{super::traffic::Traffic, *};

    #[test]
    fn inserting_one_by_one_gives_the_order_of_a_plain_sort() {
        let log: Vec<_> = Traffic::default().take(5000).map(|moment| moment.request).collect();
        for (column, descending, loaded) in [(0, true, 0), (0, false, 1500), (3, true, 1500), (4, false, 0)] {
            let mut query = Query::default();
            query.sort = Sort { column, descending };
            let mut rows = Rows::new(query, &log[..loaded]);
            log[loaded..].iter().for_each(|&request| rows.insert(request));

            let mut expected: Vec<_> = log.iter().rev().copied().collect();
            expected.sort_by_key(|request| i64::from(request.rank(column)) * if descending { -1 } else { 1 });
            assert_eq!((0..).map_while(|row| rows.get(row)).collect::<Vec<_>>(), expected);
            assert_eq!(rows.row_count(), log.len());
        }
    }
}
