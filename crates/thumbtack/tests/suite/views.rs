//! Tabs, split panes, trees and data tables.

use thumbtack::{
    accesskit::{Action, ActionData, SortDirection},
    prelude::*,
};

use crate::{
    controls::listen,
    popups::{add_button, frame_in},
    poses::in_every_pose,
};

#[test]
fn tabs_switch_by_mouse_and_keys_and_pass_disabled_pages() {
    in_every_pose(|ui, stage| {
        let tabs = ui.scene.add(stage, Tabs::new()).dock(Anchors::STRETCH).handle();
        let pages = ["One", "Two", "Three"].map(|title| {
            let page = ui.scene.add(tabs, TabPage::new(title)).handle();
            add_button(ui, page, &format!("In {title}"), [10.0, 10.0]);
            page
        });
        let chosen = listen::<TabChosen>(ui, tabs);
        assert!(ui.exists("In One") && !ui.exists("In Two"));
        ui.click((Role::Tab, "Two"));
        assert_eq!(frame_in(ui, pages[1].id(), stage), [0.0, 40.0, 640.0, 440.0]);
        ui.press(Key::Tab);
        assert!(ui.accessible("In Two").focused);
        ui.press(Shortcut::new(Modifiers::CONTROL, Key::Tab));
        ui.scene.node_mut(pages[1]).set_enabled(false);
        for key in [Key::ArrowLeft, Key::ArrowLeft, Key::Home] {
            ui.press(key);
        }
        assert_eq!(chosen().iter().map(|chosen| chosen.index).collect::<Vec<_>>(), [1, 2, 0, 2, 0]);
        assert_eq!(ui.accessible((Role::Tab, "One")).to_string(), r#"Tab "One" [selected] [focused]"#);

        ui.scene.node_mut(tabs).show(pages[2]);
        ui.scene.node_mut(pages[0]).set_title("First");
        assert!(ui.exists("In Three") && ui.exists((Role::Tab, "First")));
        pages[1..].iter().for_each(|&page| ui.scene.remove(page));
        assert!(ui.exists("In One") && ui.find_all(Role::Tab).len() == 1);
    });
}

#[test]
fn a_crowded_strip_scrolls_to_the_current_tab() {
    in_every_pose(|ui, stage| {
        let tabs = ui.scene.add(stage, Tabs::new()).dock(Anchors::STRETCH).handle();
        let pages: Vec<_> = (0..40).map(|n| ui.scene.add(tabs, TabPage::new(format!("Page {n}"))).handle()).collect();
        ui.scene.node_mut(tabs).show(pages[30]);
        ui.click((Role::Tab, "Page 29"));
        ui.press(Key::End);
        ui.click((Role::Tab, "Page 38"));
        assert_eq!(ui.scene.node(tabs).current(), Some(pages[38]));
    });
}

#[test]
fn a_divider_follows_the_pointer_and_the_keys_within_its_limits() {
    for (axis, on) in [(0, Key::ArrowRight), (1, Key::ArrowDown)] {
        in_every_pose(|ui, stage| {
            let split = if axis == 0 { SplitPane::side_by_side() } else { SplitPane::stacked() };
            let mut split = ui.scene.add(stage, split.fraction(0.25).min_sizes(50.0, 100.0));
            let ([first, second], split) = (split.set_size([401.0, 401.0]).panes(), split.handle());
            let moves = listen::<SplitMoved>(ui, split);
            let sizes = |ui: &mut Harness| [first, second].map(|pane| ui.scene.node_mut(pane).size()[axis]);
            ui.drag(Role::Splitter, DVec2::AXES[axis] * 60.0);
            assert_eq!(sizes(ui), [160.0, 240.0]);
            assert!((moves().pop().unwrap().0 - 0.4).abs() < 1e-9);
            ui.press(on);
            assert_eq!(sizes(ui), [176.0, 224.0]);
            ui.drag(Role::Splitter, DVec2::AXES[axis] * 200.0);
            assert_eq!(sizes(ui), [300.0, 100.0]);
            ui.press(Key::Home);
            assert_eq!(sizes(ui), [50.0, 350.0]);
            ui.act(Role::Splitter, Action::SetValue, ActionData::NumericValue(50.0));
            assert_eq!(ui.accessible(Role::Splitter).numeric_value(), Some(50.0));
            ui.double_click(Role::Splitter);
            assert_eq!(sizes(ui), [100.0, 300.0]);
            ui.scene.node_mut(split).set_size([76.0, 76.0]);
            assert_eq!(sizes(ui), [25.0, 50.0]);
        });
    }
}

/// The children of `n` are `n` with one more digit, below a limit. Numbers up to `roots` are at the top.
struct Numbers {
    roots: u32,
    limit: u32,
}

impl TreeSource for Numbers {
    type Item = u32;

    fn children(&self, parent: Option<&u32>) -> Vec<u32> {
        parent.map_or(1..self.roots + 1, |n| n * 10..n * 10 + 3).collect()
    }

    fn has_children(&self, n: &u32) -> bool {
        n * 10 < self.limit
    }

    fn label(&self, n: &u32) -> String {
        n.to_string()
    }
}

fn labels(ui: &mut Harness, role: Role) -> String {
    ui.find_all(role).iter().map(|found| found.label.as_str()).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_tree_expands_and_selects_by_mouse_keys_and_screen_reader() {
    in_every_pose(|ui, stage| {
        let tree =
            ui.scene.add(stage, TreeView::new(Numbers { roots: 3, limit: 1000 })).dock(Anchors::STRETCH).handle();
        let (selected, activated) = (listen::<TreeSelected<u32>>(ui, tree), listen::<TreeActivated<u32>>(ui, tree));
        let toggled = listen::<TreeToggled<u32>>(ui, tree);
        ui.click(By::from("2").at([17.0, 14.0]));
        assert_eq!((labels(ui, Role::TreeItem).as_str(), selected()), ("1 2 20 21 22 3", vec![]));
        ui.click("21");
        for key in [Key::ArrowRight, Key::ArrowRight, Key::ArrowDown, Key::Enter, Key::ArrowLeft, Key::ArrowDown] {
            ui.press(key);
        }
        assert_eq!(
            (selected(), activated()),
            ([21, 210, 211, 21, 210].map(TreeSelected).into(), vec![TreeActivated(211)])
        );
        assert_eq!((ui.accessible("210").level(), ui.accessible("210").focused), (Some(2), true));

        ui.act("2", Action::Collapse, None);
        assert_eq!((labels(ui, Role::TreeItem).as_str(), selected()), ("1 2 3", vec![TreeSelected(2)]));
        ui.double_click("2");
        assert_eq!(labels(ui, Role::TreeItem), "1 2 20 21 210 211 212 22 3");
        let toggles: Vec<_> = toggled().iter().map(|toggled| (toggled.item, toggled.expanded)).collect();
        assert_eq!(toggles, [(2, true), (21, true), (2, false), (2, true)]);
        ui.type_text("212");
        ui.scene.node_mut(tree).reload(|numbers| numbers.roots = 2);
        assert_eq!((ui.exists("3"), ui.scene.node(tree).selected()), (false, Some(&212)));
    });
}

#[test]
fn a_tree_shows_what_a_plain_walk_of_its_expanded_items_does() {
    fn walk(numbers: &Numbers, parent: Option<&u32>, open: &[bool]) -> Vec<String> {
        let with_children = |n: u32| {
            [vec![n.to_string()], if open[n as usize] { walk(numbers, Some(&n), open) } else { vec![] }].concat()
        };
        numbers.children(parent).into_iter().flat_map(with_children).collect()
    }
    let (mut ui, mut dice, mut open) = (Harness::new([200.0, 1200.0]), fastrand::Rng::with_seed(5), [false; 400]);
    let tree =
        ui.scene.add(Scene::ROOT, TreeView::new(Numbers { roots: 3, limit: 1000 })).dock(Anchors::STRETCH).handle();
    for _ in 0..100 {
        let item = if dice.bool() { dice.u32(1..4) } else { dice.u32(1..4) * 10 + dice.u32(0..3) };
        open[item as usize] = dice.bool();
        ui.scene.node_mut(tree).set_expanded(&item, open[item as usize]);
        assert_eq!(labels(&mut ui, Role::TreeItem), walk(ui.scene.node(tree).source(), None, &open).join(" "));
    }
}

#[test]
fn a_tree_of_a_million_rows_has_nodes_only_for_those_in_view() {
    in_every_pose(|ui, stage| {
        ui.scene.add(stage, TreeView::new(Numbers { roots: 1_000_000, limit: 0 })).dock(Anchors::STRETCH);
        ui.focus(Role::Tree);
        ui.press(Key::End);
        assert!(ui.accessible("1000000").focused && ui.scene.node_count() < 100);
    });
}

struct Squares(Vec<u64>);

impl DataSource for Squares {
    fn row_count(&self) -> usize {
        self.0.len()
    }

    fn cell(&self, row: usize, column: usize) -> StyledText {
        format!("{}{}", ["n", "s"][column], self.0[row].pow(column as u32 + 1)).into()
    }
}

fn add_table(ui: &mut Harness, stage: NodeId) -> (Handle<DataTable<Squares>>, Handle<TableView<DataRows<Squares>>>) {
    let columns = [Column::new("Number").width(100.0), Column::new("Square").sortable(false)];
    let mut table = ui.scene.add(stage, DataTable::new(columns, Squares((0..1_000_000).collect())));
    (table.set_size([300.0, 300.0]).handle(), table.rows())
}

#[test]
fn a_table_asks_for_a_sort_and_keeps_its_header_and_the_readers_place() {
    in_every_pose(|ui, stage| {
        let (table, rows) = add_table(ui, stage);
        let asked = listen::<SortRequested>(ui, table);
        ui.click("n3");
        ui.click("Square");
        ui.click("Number");
        ui.press(Key::Enter);
        let asked: Vec<_> = asked().iter().map(|asked| (asked.sort.descending, asked.selected.first())).collect();
        assert_eq!(asked, [(false, Some(3)), (true, None)]);
        ui.scene.node_mut(rows).reload(|squares| squares.0.reverse());
        assert_eq!(ui.accessible("Number").sort_direction(), Some(SortDirection::Descending));
        assert_eq!(ui.accessible("n999999").row_index(), Some(0));

        let header = ui.accessible("Number").window_bounds;
        ui.scene.node_mut(rows).scroll_to_row(500_000, RowAlign::Start, false);
        ui.click("n499997");
        let reading = ui.accessible("n499997").window_bounds;
        ui.scene.node_mut(rows).insert_rows(0..2, |squares| drop(squares.0.splice(0..0, [1_000_001, 1_000_000])));
        assert!(ui.accessible("n499997").window_bounds.min.abs_diff_eq(reading.min, 1e-6));
        assert_eq!(ui.scene.node(rows).selection().first(), Some(500_004));
        assert_eq!(
            (ui.accessible("Number").window_bounds, ui.accessible(Role::Grid).row_count()),
            (header, Some(1_000_002))
        );
        assert!(ui.scene.node_count() < 60);
    });
}

#[test]
fn columns_resize_by_mouse_and_keys_and_titles_stay_over_their_cells() {
    in_every_pose(|ui, stage| {
        let (table, rows) = add_table(ui, stage);
        let (resized, sorted) = (listen::<ColumnResized>(ui, table), listen::<SortRequested>(ui, table));
        let left_edges = |ui: &mut Harness| {
            let (title, cell) = (ui.find("Square"), ui.accessible("s4"));
            [frame_in(ui, title, stage)[0], frame_in(ui, cell.node, stage)[0] + cell.bounds().unwrap().x0]
        };
        ui.drag(By::from("Number").at([97.0, 16.0]), [120.0, 0.0]);
        assert_eq!((resized().pop().unwrap().width, left_edges(ui)), (220.0, [220.0; 2]));
        ui.scroll(rows, [25.0, 0.0]);
        assert_eq!(left_edges(ui), [195.0; 2]);
        ui.focus("Number");
        ui.press(Key::ArrowRight);
        assert_eq!(left_edges(ui), [160.0; 2]);
        ui.press(Key::ArrowLeft);
        (0..20).for_each(|_| _ = ui.press(Shortcut::from(Key::ArrowLeft).shift()));
        assert_eq!((left_edges(ui), sorted().len()), ([48.0; 2], 0));
    });
}

#[test]
fn a_secondary_click_selects_the_row_that_a_context_menu_is_about() {
    in_every_pose(|ui, stage| {
        let (table, rows) = add_table(ui, stage);
        let mut tree = ui.scene.add(stage, TreeView::new(Numbers { roots: 3, limit: 0 }));
        let tree = tree.set_frame([320.0, 0.0, 200.0, 200.0]).handle();
        let chosen = listen::<MenuChosen<()>>(ui, stage);
        for (node, row) in [(table.id(), "n5"), (tree.id(), "3")] {
            ui.scene.add(node, ContextMenu::new(Menu::new().item(MenuItem::new("Delete", ()))));
            ui.right_click(row);
            ui.click("Delete");
        }
        assert_eq!((ui.scene.node(rows).selection().first(), ui.scene.node(tree).selected()), (Some(5), Some(&3)));
        assert_eq!((chosen().len(), ui.scene.focused()), (2, Some(tree.id())));
    });
}

#[test]
fn growing_columns_share_the_spare_width_until_they_are_resized() {
    struct Nothing;

    impl DataSource for Nothing {
        fn row_count(&self) -> usize {
            0
        }

        fn cell(&self, _: usize, _: usize) -> StyledText {
            StyledText::new()
        }
    }

    let growing = |shares| Column::new("Grows").min_width(50.0).grow(shares);
    let columns = [Column::new("Fixed").width(100.0), growing(1.0), growing(3.0)];
    let mut ui = Harness::new([600.0, 400.0]);
    let table = ui.scene.add(Scene::ROOT, DataTable::new(columns, Nothing)).handle();
    let widths_at = |ui: &mut Harness, width: f64| {
        ui.scene.node_mut(table).set_size([width, 200.0]);
        ui.find_all(Role::ColumnHeader).iter().map(|title| title.window_bounds.size().x).collect::<Vec<_>>()
    };
    assert_eq!(widths_at(&mut ui, 120.0), [100.0, 50.0, 50.0]);
    assert_eq!(widths_at(&mut ui, 600.0), [100.0, 150.0, 350.0]);
    ui.scene.node_mut(table).set_column_width(1, 80.0);
    assert_eq!(widths_at(&mut ui, 600.0), [100.0, 80.0, 350.0]);
    assert_eq!(widths_at(&mut ui, 500.0), [100.0, 80.0, 320.0]);
}
