//! A hundred million rows, with nodes only for those in view: `cargo run --release --example table`.

use thumbtack::prelude::*;

struct Squares;

impl TableSource for Squares {
    type Cell = [Handle<Label>; 2];

    fn row_count(&self) -> usize {
        100_000_000
    }

    fn create_cell(&mut self, scene: &mut Scene, parent: NodeId, _kind: usize) -> Self::Cell {
        [(Anchors::LEFT, 16.0), (Anchors::RIGHT, -24.0)]
            .map(|(side, x)| scene.add(parent, Label::new("")).dock(side).set_position([x, 0.0]).handle())
    }

    fn fill_cell(&mut self, scene: &mut Scene, [number, square]: &mut Self::Cell, row: TableRow) {
        scene.node_mut(*number).set_text(format!("{} squared", row.index));
        scene.node_mut(*square).set_text((row.index as u64).pow(2).to_string());
    }
}

fn main() -> Result<(), thumbtack::Error> {
    thumbtack::run(WindowOptions::new("Table").size([420.0, 520.0]), |scene, _| {
        let mut table = scene.add(Scene::ROOT, TableView::new(Squares).striped(true));
        table.dock(Anchors::STRETCH).on(|RowActivated(row), _| println!("Opened row {row}"));
    })
}
