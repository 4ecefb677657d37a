//! Which cells a `TableView` has, and where, against Cocos2d-x's.

use serde::Deserialize;
use thumbtack::prelude::*;

use crate::{BOTH_AXES, assert_near, cases, scene_with};

#[derive(Deserialize)]
struct Case {
    id: u32,
    view_size: [f64; 2],
    direction: String,
    fill_order: String,
    cell_extents: Vec<f64>,
    content_size: [f64; 2],
    steps: Vec<Step>,
}

#[derive(Deserialize)]
struct Step {
    set_offset: Option<[f64; 2]>,
    offset: [f64; 2],
    cells: Vec<(usize, f64, f64)>,
    cells_created: usize,
}

struct Rows {
    extents: Vec<f64>,
    created: usize,
}

impl TableSource for Rows {
    /// The row that it was last filled with.
    type Cell = Option<usize>;

    fn row_count(&self) -> usize {
        self.extents.len()
    }

    fn row_extent(&self, row: usize) -> f64 {
        self.extents[row]
    }

    fn create_cell(&mut self, _: &mut Scene, _: NodeId, _: usize) -> Option<usize> {
        self.created += 1;
        None
    }

    fn fill_cell(&mut self, _: &mut Scene, cell: &mut Option<usize>, row: TableRow) {
        *cell = Some(row.index);
    }
}

#[test]
#[ignore = "needs THUMBTACK_CONFORMANCE"]
fn table_cells_match_cocos() {
    for case in cases::<Case>("cocos_table") {
        BOTH_AXES.into_iter().for_each(|y_axis| check(&case, y_axis));
    }
}

fn check(case: &Case, y_axis: YAxis) {
    let (order, axis) = match (case.direction.as_str(), case.fill_order.as_str()) {
        ("horizontal", _) => (RowOrder::LeftToRight, 0),
        (_, "bottom_up") => (RowOrder::BottomUp, 1),
        _ => (RowOrder::TopDown, 1),
    };
    let mut scene = scene_with(YAxis::Up);
    // Cocos's numbers are read in this node's space, where the view's bottom left corner is the origin.
    let world = scene.add(Scene::ROOT, Group).set_rotation(0.8).set_scale(1.7).handle();
    let table = TableView::new(Rows { extents: case.cell_extents.clone(), created: 0 });
    let table = table.order(order).row_extent(RowExtent::Given);
    let table = scene.add(world, table).set_size(case.view_size).set_y_axis(y_axis).handle();
    let container = scene.node_mut(table).scroll_view_mut().content();
    let content_in_world = |scene: &mut Scene| {
        let content = scene.node_mut(table).viewport().content;
        scene.convert_rect(content, container, world).unwrap()
    };
    for (index, step) in case.steps.iter().enumerate() {
        let context = format!("cocos_table {}, step {index}, y {y_axis:?}", case.id);
        if let Some(offset) = step.set_offset {
            let way = DVec2::from(offset) - content_in_world(&mut scene).min;
            let way = scene.transform_between(world, table).unwrap().transform_vector2(way);
            let offset = scene.node_mut(table).viewport().offset + way;
            scene.node_mut(table).scroll_view_mut().set_offset(offset);
        }
        let content = content_in_world(&mut scene);
        assert_near(&content.to_array(), &[step.offset, case.content_size].concat(), 1e-6, &context);
        for &(row, x, y) in &step.cells {
            let start = [x, y][axis] + step.offset[axis];
            if start < case.view_size[axis] && start + case.cell_extents[row] > 0.0 {
                let cell = scene.node(table).cell(row).map(|(&shown, node)| (shown, node));
                let (shown, node) = cell.unwrap_or_else(|| panic!("{context}: row {row} has no cell"));
                assert_eq!((shown, scene.node(node).is_visible()), (Some(row), true), "{context}");
                let bounds = scene.node_mut(node).bounds();
                let frame = scene.convert_rect(bounds, node, world).unwrap().translate(-content.min);
                let found = [frame.min.x, frame.min.y, frame.size()[axis]];
                assert_near(&found, &[x, y, case.cell_extents[row]], 1e-6, &context);
            }
        }
        assert!(scene.node(table).source().created <= step.cells_created, "{context}: cells are not reused");
    }
}
