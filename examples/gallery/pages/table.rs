//! A table of a hundred million rows that is edited as it shows, and a log that follows its end.

use std::time::Duration;

use thumbtack::prelude::*;

use super::Page;
use crate::kit::*;

pub const PAGE: Page = Page {
    name: "table",
    title: "Tables",
    summary: "Only the rows in view have nodes. Click a row, or use the arrows with Shift. Insert and Delete edit the \
              table in place, and the log says what happened.",
    build,
};

const COLUMNS: [(&str, f64); 4] = [("Order", 16.0), ("Port", 140.0), ("Status", 280.0), ("Value", 390.0)];
const PORTS: [&str; 7] = ["Rotterdam", "Singapore", "Valparaíso", "Mombasa", "Busan", "Halifax", "Gdańsk"];
const STATES: [(&str, Color); 3] = [("Delivered", TEAL), ("At sea", BLUE), ("Held", AMBER)];
const HEADER: f64 = 34.0;

/// Orders are worked out from their numbers, which are kept as stretches.
struct Orders {
    numbers: Vec<std::ops::Range<usize>>,
    next_number: usize,
    /// Counts up, and moves the values.
    tide: usize,
}

impl Orders {
    /// Makes a stretch start at this row, and returns its place.
    fn split(&mut self, mut row: usize) -> usize {
        for (place, stretch) in self.numbers.clone().into_iter().enumerate() {
            if row < stretch.len() {
                let middle = stretch.start + row;
                self.numbers.splice(place..=place, [stretch.start..middle, middle..stretch.end]);
                return place + 1;
            }
            row -= stretch.len();
        }
        self.numbers.len()
    }

    fn number(&self, row: usize) -> usize {
        self.numbers.iter().cloned().flatten().nth(row).unwrap_or_default()
    }
}

impl TableSource for Orders {
    type Cell = [Handle<Label>; 4];

    fn row_count(&self) -> usize {
        self.numbers.iter().map(ExactSizeIterator::len).sum()
    }

    fn create_cell(&mut self, scene: &mut Scene, parent: NodeId, _kind: usize) -> Self::Cell {
        COLUMNS.map(|(_, x)| add_column(scene, parent, Label::new("").size(13.0).color(INK), x))
    }

    fn fill_cell(&mut self, scene: &mut Scene, cell: &mut Self::Cell, row: TableRow) {
        let number = self.number(row.index);
        let mut dice = fastrand::Rng::with_seed(number as u64);
        let (port, (state, color)) = (PORTS[dice.usize(..PORTS.len())], STATES[dice.usize(..STATES.len())]);
        let value = dice.usize(1000..9000) + if color == BLUE { self.tide * dice.usize(1..9) % 900 } else { 0 };
        for (label, text) in cell.iter().zip([&format!("#{number:09}"), port, state, &format!("${value}")]) {
            scene.node_mut(*label).set_text(text);
        }
        scene.node_mut(cell[2]).set_color(color);
    }
}

fn add_column(scene: &mut Scene, row: NodeId, label: Label, x: f64) -> Handle<Label> {
    scene.add(row, label).dock(Anchors::LEFT).set_position([x, 0.0]).handle()
}

fn build(scene: &mut Scene, page: NodeId) {
    let log = add_log(scene, page);
    let area = cell(0, [3, 1]).union(cell(1, [3, 1]));
    let stage = card(scene, page, area, "A hundred million rows", "The values of orders at sea change each second.");
    let header = scene.add(stage, Panel::new().fill(BACKDROP)).dock(Anchors::STRETCH_TOP).set_height(HEADER).handle();
    for (name, x) in COLUMNS {
        add_column(scene, header.id(), caption(name).weight(600), x);
    }

    let orders = Orders { numbers: Vec::from_iter(Some(1..100_000_001)), next_number: 100_000_001, tide: 0 };
    let table = TableView::new(orders).striped(true).selection_mode(SelectionMode::Multiple).animates_edits(true);
    let table = scene.add(stage, table).dock(Anchors::STRETCH).set_offset_min([0.0, HEADER]).handle();
    scene.start_timer(page, Duration::from_secs(1), Some(Duration::from_secs(1)));
    scene.node_mut(page).on(move |_: &TimerFired, cx| cx.scene().node_mut(table).source_mut().tide += 1);
    scene
        .node_mut(table)
        .on(move |RowsSelected(rows), cx| cx.scene().node_mut(log).push(format!("Rows selected: {}", rows.len())))
        .on_shortcut(Key::Insert, move |cx| {
            let mut table = cx.scene().node_mut(table);
            let row = table.cursor().map_or(0, |row| row + 1);
            table.insert_rows(row..row + 1, |orders| {
                let place = orders.split(row);
                orders.numbers.insert(place, orders.next_number..orders.next_number + 1);
                orders.next_number += 1;
            });
            cx.scene().node_mut(log).push(format!("Inserted an order at row {row}"));
        })
        .on_shortcut(Key::Delete, move |cx| {
            let selection = cx.scene().node(table).selection().clone();
            for rows in selection.ranges().iter().rev() {
                cx.scene().node_mut(table).remove_rows(rows.clone(), |orders| {
                    let places = orders.split(rows.start)..orders.split(rows.end);
                    orders.numbers.drain(places);
                });
                cx.scene().node_mut(log).push(format!("Removed rows {} to {}", rows.start, rows.end - 1));
            }
        });
}

fn add_log(scene: &mut Scene, page: NodeId) -> Handle<TableView<List<String>>> {
    let text = "Rows are measured as they wrap. It follows its end until you scroll away.";
    let stage = card(scene, page, cell(2, [3, 1]), "A log", text);
    let line = |day: usize| {
        let news =
            ["cleared customs.", "is waiting for a berth, and expects to unload on the morning tide.", "sailed."];
        format!("Day {}: the {} convoy {}", day + 1, PORTS[day % PORTS.len()], news[day % news.len()])
    };
    let log = TableView::list((0..200).map(line).collect(), |scene, cell| {
        let mut label = scene.add(cell, caption("").line_height(1.5));
        let label = label.dock(Anchors::STRETCH_TOP).set_position([0.0, 6.0]).handle();
        scene.node_mut(label).set_size_delta([-32.0, 0.0]).fit_content(false, true);
        move |scene: &mut Scene, line: &String| scene.node_mut(label).set_text(line.as_str())
    });
    let log = log.row_extent(RowExtent::Measured(30.0)).selection_mode(SelectionMode::None).follows_end(true);
    scene.add(stage, log.animates_edits(true)).dock(Anchors::STRETCH).set_offset_max([0.0, -8.0]).handle()
}
