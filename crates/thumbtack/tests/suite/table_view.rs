//! `TableView`, as an app and a user meet it.

use thumbtack::prelude::*;

use crate::{
    pictures::{Screen, assert_same, draw},
    scroll_view::{FRAME, Stage},
};

/// Rows of an id and a size.
#[derive(Default)]
struct Items {
    rows: Vec<(u32, f64)>,
    fills: usize,
}

struct ItemCell {
    id: u32,
    kind: usize,
    body: Handle<Panel>,
}

impl TableSource for Items {
    type Cell = ItemCell;

    fn row_count(&self) -> usize {
        self.rows.len()
    }

    fn row_extent(&self, row: usize) -> f64 {
        self.rows[row].1
    }

    fn cell_kind(&self, row: usize) -> usize {
        usize::from(self.rows[row].0.is_multiple_of(5))
    }

    fn create_cell(&mut self, scene: &mut Scene, parent: NodeId, kind: usize) -> ItemCell {
        ItemCell { id: 0, kind, body: scene.add(parent, Panel::new()).handle() }
    }

    fn fill_cell(&mut self, scene: &mut Scene, cell: &mut ItemCell, row: TableRow) {
        assert_eq!(cell.kind, self.cell_kind(row.index));
        let (id, size) = self.rows[row.index];
        (cell.id, self.fills) = (id, self.fills + 1);
        scene.node_mut(cell.body).set_size([size; 2]);
    }
}

type Table = Handle<TableView<Items>>;

fn items(count: u32, mut size: impl FnMut(u32) -> f64) -> TableView<Items> {
    TableView::new(Items { rows: (0..count).map(|id| (id, size(id))).collect(), fills: 0 })
}

fn even(count: u32) -> TableView<Items> {
    items(count, |_| 40.0).row_extent(RowExtent::Fixed(40.0))
}

/// The box in the table's own space around a row's cell.
fn frame_of<S: TableSource>(stage: &mut Stage, table: Handle<TableView<S>>, row: usize) -> Option<Rect> {
    stage.scene.node_mut(table).viewport();
    let node = stage.scene.node(table).cell(row)?.1;
    let bounds = stage.scene.node_mut(node).bounds();
    stage.scene.convert_rect(bounds, node, table)
}

/// The index and id of each row with a cell in view, and its span from the edge of the view that is toward row 0.
fn on_screen(stage: &mut Stage, table: Table, order: RowOrder) -> Vec<(usize, u32, [f64; 2])> {
    let length = if order == RowOrder::LeftToRight { 300.0 } else { 400.0 };
    stage.scene.node_mut(table).viewport();
    let shown = (0..stage.scene.node(table).source().rows.len()).filter_map(|row| {
        let Rect { min, max } = frame_of(stage, table, row)?;
        let span = match order {
            RowOrder::TopDown => [min.y, max.y],
            RowOrder::BottomUp => [length - max.y, length - min.y],
            RowOrder::LeftToRight => [min.x, max.x],
        };
        (span[1] > 1e-4 && span[0] < length - 1e-4).then_some((row, stage.scene.node(table).cell(row)?.0.id, span))
    });
    shown.collect()
}

#[test]
fn a_table_agrees_with_a_vec_under_random_edits_and_scrolls() {
    for seed in 0..72 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let order = [RowOrder::TopDown, RowOrder::BottomUp, RowOrder::LeftToRight][seed as usize % 3];
        let extent = [RowExtent::Fixed(33.3), RowExtent::Given, RowExtent::Measured(25.0)][seed as usize / 3 % 3];
        let (animated, length) = (seed / 9 % 2 == 1, if order == RowOrder::LeftToRight { 300.0 } else { 400.0 });
        let size =
            |rng: &mut fastrand::Rng| if let RowExtent::Fixed(size) = extent { size } else { 8.0 + 90.0 * rng.f64() };
        let mut stage = Stage::both().into_iter().nth(seed as usize / 18 % 2).unwrap();
        let table = items(rng.u32(0..80), |_| size(&mut rng));
        let (mut model, mut selected) = (table.source().rows.clone(), Vec::new());
        let table = stage.add(table.order(order).row_extent(extent).animates_edits(animated));
        let mut next_id = 1000;
        for step in 0..60 {
            let context = format!("seed {seed}, step {step}");
            let before = on_screen(&mut stage, table, order);
            let mut held = before.first().copied();
            for _ in 0..rng.usize(1..4) {
                let (mut node, count) = (stage.scene.node_mut(table), model.len());
                let at = rng.usize(0..=count);
                let rows = at..(at + rng.usize(0..6)).min(count);
                match rng.u8(0..9) {
                    0 | 1 => {
                        let new: Vec<_> = (0..rng.u32(0..6)).map(|id| (next_id + id, size(&mut rng))).collect();
                        next_id += 6;
                        model.splice(at..at, new.clone());
                        node.insert_rows(at..at + new.len(), |items| items.rows.clone_from(&model));
                    }
                    2 => {
                        let gone: Vec<_> = model.drain(rows.clone()).map(|row| row.0).collect();
                        held.take_if(|held| gone.contains(&held.1));
                        node.remove_rows(rows, |items| items.rows.clone_from(&model));
                    }
                    3 if at < count => {
                        let (to, row) = (rng.usize(0..count), model.remove(at));
                        model.insert(to, row);
                        let visible = node.visible_rows();
                        held.take_if(|held| held.1 == row.0 || visible.contains(&at) && to == visible.start);
                        node.move_row(at, to, |items| items.rows.clone_from(&model));
                    }
                    4 => {
                        model[rows.clone()].iter_mut().for_each(|row| row.1 = size(&mut rng));
                        // A row that shrinks may leave the view.
                        held.take_if(|held| model[rows.clone()].iter().any(|row| row.0 == held.1));
                        node.update_rows(rows, |items| items.rows.clone_from(&model));
                    }
                    5 => {
                        held.take_if(|_| matches!(extent, RowExtent::Measured(_)));
                        node.reload(|_| {});
                    }
                    6 => {
                        selected = model[rows.clone()].iter().map(|row| row.0).collect();
                        node.set_selection(rows);
                    }
                    7 => {
                        held = None;
                        node.scroll_view_mut().scroll_by([1500.0 * rng.f64() - 750.0; 2], false);
                    }
                    _ => {
                        held = None;
                        node.scroll_to_row(at, RowAlign::Center, false);
                    }
                }
            }
            if animated {
                (0..15).for_each(|_| stage.scene.advance_by(FRAME));
            }
            let after = on_screen(&mut stage, table, order);
            assert_eq!(after.is_empty(), model.is_empty(), "{context}");
            for &(row, id, [start, end]) in &after {
                assert!(id == model[row].0 && (end - start - model[row].1).abs() < 1e-6, "{context}: row {row}");
            }
            for pair in after.windows(2) {
                assert!(
                    pair[0].0 + 1 == pair[1].0 && (pair[0].2[1] - pair[1].2[0]).abs() < 1e-3,
                    "{context}: {pair:?}"
                );
            }
            if let (Some(first), Some(last)) = (after.first(), after.last()) {
                let fills_view = first.2[0] < 1e-3 && last.2[1] > length - 1e-3;
                assert!(fills_view || after.len() == model.len(), "{context}: {after:?}");
                // Only an end of the rows can force the first row in view to move.
                let is_forced = first.0 == 0 || last.0 + 1 == model.len();
                if let Some((_, id, [start, _])) = held.filter(|_| !is_forced) {
                    let now = after.iter().find(|row| row.1 == id);
                    assert!(now.is_some_and(|row| (row.2[0] - start).abs() < 1e-3), "{context}: {before:?} {after:?}");
                }
            }
            let expected: Vec<_> = (0..model.len()).filter(|&row| selected.contains(&model[row].0)).collect();
            assert_eq!(stage.scene.node(table).selection().iter().collect::<Vec<_>>(), expected, "{context}");
            let container = stage.scene.node_mut(table).scroll_view_mut().content();
            let cells = stage.scene.node(container).children().into_iter().map(|cell| stage.scene.node(cell));
            let shown = cells.filter(|cell| cell.is_visible()).inspect(|cell| assert_eq!(cell.effects().opacity, 1.0));
            assert_eq!(shown.count(), after.len(), "{context}");
        }
        stage.rest();
    }
}

/// Any number of rows of six labels.
struct Ledger(usize);

impl TableSource for Ledger {
    type Cell = [Handle<Label>; 6];

    fn row_count(&self) -> usize {
        self.0
    }

    fn create_cell(&mut self, scene: &mut Scene, parent: NodeId, _: usize) -> Self::Cell {
        std::array::from_fn(|column| {
            scene.add(parent, Label::new("")).set_position([column as f64 * 120.0, 3.0]).handle()
        })
    }

    fn fill_cell(&mut self, scene: &mut Scene, cell: &mut Self::Cell, row: TableRow) {
        for (column, &label) in cell.iter().enumerate() {
            scene.node_mut(label).set_text(format!("{}.{column}", row.index));
        }
    }
}

fn ledger(rows: usize) -> TableView<Ledger> {
    TableView::new(Ledger(rows)).row_extent(RowExtent::Fixed(24.0)).striped(true)
}

#[test]
fn the_last_of_a_hundred_million_table_rows_scrolls_by_exactly_one_pixel() {
    for mut stage in Stage::both() {
        let table = stage.add(ledger(100_000_000));
        stage.scene.node_mut(table).scroll_to_end(false);
        assert_eq!(frame_of(&mut stage, table, 99_999_999), Some(Rect::new(0.0, 376.0, 300.0, 24.0)));
        stage.scene.node_mut(table).scroll_view_mut().scroll_by([0.0, -1.0], false);
        assert_eq!(frame_of(&mut stage, table, 99_999_999), Some(Rect::new(0.0, 377.0, 300.0, 24.0)));
        assert!(stage.scene.node_count() < 19 * 7 + 10, "{}", stage.scene.node_count());
    }
}

#[test]
fn a_table_scroll_draws_about_the_new_strip_and_the_same_picture() {
    for first_row in [0, 99_999_000] {
        let mut scene = Scene::new([800.0, 600.0]);
        scene.set_background(Color::WHITE);
        let table = scene.add(Scene::ROOT, ledger(100_000_000)).dock(Anchors::STRETCH).handle();
        scene.node_mut(table).scroll_to_row(first_row, RowAlign::Start, false);
        let mut screen = Screen::new(&scene, 1.0);
        for frame in 0..40 {
            scene.node_mut(table).scroll_view_mut().scroll_by([0.0, 7.0], false);
            scene.advance_by(FRAME);
            let stats = screen.frame(&mut scene);
            assert!(frame < 3 || stats.damaged_area < 800 * 40 && stats.nodes_painted <= 8, "frame {frame}: {stats:?}");
        }
        screen.settle(&mut scene);
        assert_same(&screen.image(), &draw(&mut scene), 2, "table scroll");
    }
}

#[test]
fn a_table_edit_above_the_view_moves_nothing_and_leaves_a_fling_alone() {
    let ends = Stage::both().into_iter().zip([false, true]).map(|(mut stage, edits)| {
        let (table, finger) = (stage.add(even(1000)), PointerId::Touch(0));
        stage.scene.node_mut(table).scroll_to_row(500, RowAlign::Start, false);
        stage.down(finger, [100.0, 300.0]);
        (1..=5).for_each(|step| stage.move_to(finger, [100.0, 300.0 - 20.0 * f64::from(step)]));
        stage.up(finger, [100.0, 200.0]);
        for _ in (0..30).filter(|_| edits) {
            stage.scene.node_mut(table).insert_rows(0..1, |items| items.rows.insert(0, (0, 40.0)));
            stage.scene.advance_by(FRAME);
        }
        stage.rest();
        let (_, id, [start, _]) = on_screen(&mut stage, table, RowOrder::TopDown)[0];
        (id, start.round())
    });
    let ends: Vec<_> = ends.collect();
    assert!(ends[0] == ends[1] && ends[0].0 > 505, "{ends:?}");
}

#[test]
fn a_table_fills_only_the_cells_that_an_edit_or_a_scroll_touches() {
    let [mut stage, _] = Stage::both();
    let table = stage.add(even(1000));
    let fills = |stage: &mut Stage| {
        stage.scene.advance_by(FRAME);
        stage.scene.node(table).source().fills
    };
    assert_eq!(fills(&mut stage), 10);
    stage.scene.node_mut(table).update_rows(9..500, |_| {});
    stage.scene.node_mut(table).remove_rows(500..1000, |items| items.rows.truncate(500));
    assert_eq!(fills(&mut stage), 11);
    stage.wheel([100.0, 100.0], [0.0, -1.0]);
    assert_eq!(fills(&mut stage), 13);
    // A change of length that it was not told of is a reload.
    stage.scene.node_mut(table).source_mut().rows.truncate(3);
    assert_eq!(on_screen(&mut stage, table, RowOrder::TopDown).len(), 3);
}

#[test]
fn animated_table_edits_slide_rows_to_their_places() {
    for mut stage in Stage::both() {
        let table = stage.add(even(100).animates_edits(true));
        stage.rest();
        stage.scene.node_mut(table).remove_rows(2..3, |items| items.rows.remove(2));
        let tops = |stage: &mut Stage| [2, 9].map(|row| frame_of(stage, table, row).unwrap().min.y);
        assert_eq!(tops(&mut stage), [120.0, 400.0]);
        stage.scene.advance_by(FRAME * 5);
        let [next, entering] = tops(&mut stage);
        assert!(80.0 < next && next < 120.0 && (entering - next - 280.0).abs() < 1e-9, "{next} {entering}");
        stage.rest();
        assert_eq!(tops(&mut stage), [80.0, 360.0]);
    }
}

#[test]
fn a_measured_table_reaches_any_row_and_its_thumb_never_runs_backward() {
    for mut stage in Stage::both() {
        let table = items(3000, |id| if id % 11 < 2 { 300.0 } else { 12.0 }).row_extent(RowExtent::Measured(20.0));
        let table = stage.add(table);
        stage.down(PointerId::Mouse, [294.0, 10.0]);
        let mut last = (0, 0.0);
        for y in 11..400 {
            stage.move_to(PointerId::Mouse, [294.0, f64::from(y)]);
            stage.scene.node_mut(table).viewport();
            let row = stage.scene.node(table).visible_rows().start;
            let now = (row, -frame_of(&mut stage, table, row).unwrap().min.y);
            assert!(now >= last, "{last:?} to {now:?}");
            last = now;
        }
        stage.up(PointerId::Mouse, [294.0, 399.0]);
        assert_eq!(frame_of(&mut stage, table, 2999).unwrap().max.y, 400.0);

        stage.scene.node_mut(table).reload(|_| {});
        stage.scene.node_mut(table).scroll_to_row(1234, RowAlign::Center, true);
        stage.rest();
        assert_eq!(frame_of(&mut stage, table, 1234).unwrap().center().y, 200.0);
        // Rows that are measured on the way up do not move those already in view.
        for _ in 0..40 {
            let row = stage.scene.node(table).visible_rows().start;
            let top = frame_of(&mut stage, table, row).unwrap().min.y;
            stage.wheel([100.0, 100.0], [0.0, 1.0]);
            assert_eq!(frame_of(&mut stage, table, row).unwrap().min.y, top + 48.0);
        }
    }
}

#[test]
fn a_table_follows_the_end_until_the_user_scrolls_away() {
    for mut stage in Stage::both() {
        let table = stage.add(items(50, |_| 35.0).row_extent(RowExtent::Measured(20.0)).follows_end(true));
        let log = |stage: &mut Stage| {
            let mut node = stage.scene.node_mut(table);
            node.insert_rows(50..51, |items| items.rows.push((1, 35.0)));
            node.remove_rows(0..1, |items| items.rows.remove(0));
            frame_of(stage, table, 49).map(|frame| frame.max.y)
        };
        assert_eq!(frame_of(&mut stage, table, 49).unwrap().max.y, 400.0);
        assert_eq!([log(&mut stage), log(&mut stage)], [Some(400.0); 2]);
        stage.wheel([100.0, 100.0], [0.0, 1.0]);
        assert_eq!(log(&mut stage), None);
        stage.wheel([100.0, 100.0], [0.0, -5.0]);
        stage.wheel([100.0, 100.0], [0.0, -5.0]);
        assert_eq!(log(&mut stage), Some(400.0));
    }
}

#[test]
fn table_rows_are_selected_by_pointer_and_keyboard() {
    for mut stage in Stage::both() {
        let table = stage.add(even(1000).selection_mode(SelectionMode::Multiple));
        let (changes, opened) = (stage.record::<RowsSelected>(table), stage.record::<RowActivated>(table));
        let selected = || changes.borrow().last().unwrap().0.iter().collect::<Vec<_>>();
        for (modifiers, y) in [(Modifiers::empty(), 50.0), (Modifiers::SHIFT, 170.0), (Modifiers::COMMAND, 90.0)] {
            stage.hold(modifiers);
            stage.click([150.0, y]);
        }
        assert_eq!(selected(), [1, 3, 4]);
        stage.key('a');
        assert_eq!(stage.scene.node(table).selection().len(), 1000);
        stage.hold(Modifiers::empty());
        for (key, row) in [(Key::ArrowDown, 3), (Key::PageDown, 13), (Key::End, 999), (Key::ArrowUp, 998)] {
            stage.key(key);
            assert_eq!(selected(), [row]);
            assert!(Rect::new(0.0, 0.0, 300.0, 400.0).encloses(frame_of(&mut stage, table, row).unwrap()));
        }
        stage.key(Key::Enter);
        (0..2).for_each(|_| stage.click([150.0, 10.0]));
        assert_eq!(*opened.borrow(), [RowActivated(998), RowActivated(990)]);
        stage.drag(PointerId::Touch(0), [150.0, 100.0], [0.0, 200.0]);
        assert_eq!((selected(), stage.scene.node(table).row_at([150.0, 10.0])), (vec![990], Some(985)));
    }
}

#[test]
fn a_focused_table_row_stays_alive_out_of_view_until_it_is_removed() {
    for mut stage in Stage::both() {
        let table = stage.add(even(1000));
        stage.rest();
        let field = stage.scene.node(table).cell(3).unwrap().0.body;
        stage.scene.node_mut(field).set_focusable(true);
        stage.scene.set_focus(field);
        stage.scene.node_mut(table).scroll_to_end(false);
        stage.scene.node_mut(table).remove_rows(0..1, |items| items.rows.remove(0));
        stage.rest();
        assert_eq!(stage.scene.focused(), Some(field.id()));
        assert_eq!(stage.scene.node(table).row_of(&stage.scene, field), Some(2));
        stage.scene.node_mut(table).remove_rows(2..3, |items| items.rows.remove(2));
        stage.rest();
        assert_eq!(stage.scene.focused(), None);
    }
}

#[test]
fn a_table_of_wide_rows_scrolls_both_ways() {
    for mut stage in Stage::both() {
        let table = stage.add(even(1000));
        stage.scene.node_mut(table).set_min_breadth(500.0);
        stage.wheel([100.0, 100.0], [-10.0, -1.0]);
        assert_eq!(frame_of(&mut stage, table, 1), Some(Rect::new(-200.0, -8.0, 500.0, 40.0)));
    }
}

#[test]
fn a_source_that_describes_its_rows_adds_to_what_the_table_says() {
    let list = TableView::list(vec![7, 8], |_, cell| {
        move |scene: &mut Scene, &level: &usize| {
            scene.node_mut(cell).set_accessible_with(move |node| node.set_level(level));
        }
    });
    let mut ui = Harness::new([200.0, 200.0]);
    ui.scene.add(Scene::ROOT, list).dock(Anchors::STRETCH);
    let rows: Vec<_> = ui.find_all(Role::ListBoxOption).iter().map(|row| (row.row_index(), row.level())).collect();
    assert_eq!(rows, [(Some(0), Some(7)), (Some(1), Some(8))]);
}
