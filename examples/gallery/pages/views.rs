//! Tabs, a split pane, a tree and a data table.

use std::{cmp::Reverse, time::Duration};

use thumbtack::prelude::*;

use super::Page;
use crate::kit::*;

pub const PAGE: Page = Page {
    name: "views",
    title: "Tabs, trees and tables",
    summary: "A million orders to sort and resize, and a tree of a million files. Drag the divider between them.",
    build,
};

fn build(scene: &mut Scene, page: NodeId) {
    for (index, (name, theme)) in [("Light", Theme::light()), ("Dark", Theme::dark())].into_iter().enumerate() {
        let card = Panel::new().fill(SURFACE).radius(12.0).border(1.0, LINE);
        let card = add_in(scene, page, card, cell(index, [1, 2]), GAP / 2.0);
        scene.node_mut(card).set_theme(theme).set_accessible_label(name);
        let split = SplitPane::side_by_side().fraction(0.26).min_sizes(120.0, 240.0);
        let mut split = scene.add(card, split);
        let [side, main] =
            split.dock(Anchors::STRETCH).set_offsets([1.0; 2], [-1.0; 2]).set_clip(Clip::rounded(11.0)).panes();

        let mut tree = TreeView::new(Files);
        tree.set_expanded(&vec![0], true);
        tree.set_expanded(&vec![0, 1], true);
        tree.select(&vec![0, 1, 1]);
        scene.add(side, tree).dock(Anchors::STRETCH).set_offset_min([0.0, 6.0]).set_accessible_label("Files");

        let tabs = scene.add(main, Tabs::new()).dock(Anchors::STRETCH).handle();
        let [orders, settings, history] =
            ["Orders", "Settings", "History"].map(|title| scene.add(tabs, TabPage::new(title)).handle());
        scene.node_mut(history).set_enabled(false);
        add_orders(scene, orders, settings);
    }
}

/// A hundred folders of a hundred folders of a hundred files. An item is the way to it.
struct Files;

impl TreeSource for Files {
    type Item = Vec<u8>;

    fn children(&self, parent: Option<&Vec<u8>>) -> Vec<Vec<u8>> {
        (0..100).map(|index| parent.into_iter().flatten().copied().chain([index]).collect()).collect()
    }

    fn has_children(&self, item: &Vec<u8>) -> bool {
        item.len() < 3
    }

    fn label(&self, item: &Vec<u8>) -> String {
        match item[..] {
            [year] => format!("Archive {}", 2026 - i32::from(year)),
            [_, batch] => format!("Batch {}", batch + 1),
            _ => format!("Invoice {}.pdf", item[2] + 1),
        }
    }

    fn icon(&self, item: &Vec<u8>) -> Option<Path> {
        let folder = [[3.0, 5.5], [9.5, 5.5], [11.5, 8.0], [21.0, 8.0], [21.0, 19.0], [3.0, 19.0]];
        let file = [[6.0, 3.5], [14.0, 3.5], [18.5, 8.0], [18.5, 20.5], [6.0, 20.5]];
        Some(if self.has_children(item) { Path::polygon(folder) } else { Path::polygon(file) })
    }
}

const CUSTOMERS: [&str; 7] =
    ["Alder & Finch", "Blue Harbour", "Cobalt Works", "Dunmore Print", "Evergreen Labs", "Fjord Supply", "Granite Row"];
const STATES: [&str; 3] = ["Delivered", "Packed", "Refunded"];

/// The number of each order, as they are sorted. All else follows from the number.
struct Orders(Vec<u32>);

/// A number that sorts as the cell does.
fn rank(order: u32, column: usize) -> u32 {
    let scrambled = order.wrapping_mul(2_654_435_761) >> 8;
    [order, scrambled % 7, scrambled % 3, scrambled % 40 + 1, scrambled % 250_000][column]
}

impl DataSource for Orders {
    fn row_count(&self) -> usize {
        self.0.len()
    }

    fn cell(&self, row: usize, column: usize) -> StyledText {
        let rank = rank(self.0[row], column);
        match column {
            1 => CUSTOMERS[rank as usize].into(),
            2 => StyledText::from("").span(
                STATES[rank as usize],
                TextStyle::new().color([INK, Token::Accent, Token::Danger][rank as usize]),
            ),
            4 => format!("€{}.{:02}", rank / 100, rank % 100).into(),
            _ => rank.to_string().into(),
        }
    }
}

fn add_orders(scene: &mut Scene, page: Handle<TabPage>, settings: Handle<TabPage>) {
    let columns = [
        Column::new("Order").width(110.0),
        Column::new("Customer").width(190.0),
        Column::new("State").width(130.0),
        Column::new("Items").width(100.0).align(TextAlign::Right),
        Column::new("Total").width(130.0).align(TextAlign::Right),
    ];
    let table = DataTable::new(columns, Orders((1..=1_000_000).collect()))
        .selection_mode(SelectionMode::Multiple)
        .sorted(Sort { column: 0, descending: false });
    let mut table = scene.add(page, table);
    let (rows, handle) = (table.dock(Anchors::STRETCH).set_accessible_label("Orders").rows(), table.handle());
    table.on(move |&SortRequested { sort, .. }: &SortRequested, cx| {
        cx.scene().node_mut(rows).reload(|orders| match sort.descending {
            true => orders.0.sort_unstable_by_key(|&order| Reverse(rank(order, sort.column))),
            false => orders.0.sort_unstable_by_key(|&order| rank(order, sort.column)),
        });
    });
    scene.node_mut(rows).select(2);

    scene.node_mut(settings).set_layout(Flex::column().padding(18.0).gap(10.0).align(Align::Start));
    scene.add(settings, caption("New orders go in where they sort. The rows that you are reading stay put."));
    let mut timer = None;
    scene
        .add(settings, Switch::new("Take new orders"))
        .on(move |on: &Toggled, cx| {
            let (switch, period) = (cx.id(), Duration::from_millis(100));
            timer.take().map(|timer| cx.scene().cancel_timer(timer));
            timer = on.0.then(|| cx.scene().start_timer(switch, period, Some(period)));
        })
        .on(move |_: &TimerFired, cx| {
            let Some(Sort { column, descending }) = cx.scene().node(handle).sort() else { return };
            let mut rows = cx.scene().node_mut(rows);
            let order = rows.row_count() as u32 + 1;
            let at =
                rows.source().0.partition_point(|&other| (rank(other, column) < rank(order, column)) != descending);
            rows.insert_rows(at..at + 1, |orders| orders.0.insert(at, order));
        });
}
