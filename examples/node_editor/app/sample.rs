//! The graph that the editor opens with.

use fastrand::Rng;
use thumbtack::prelude::*;

use super::{
    block::{Block, BlockId, Inlet, Kind, Operation},
    graph::{Edit, Graph},
};

/// A block in the middle of the first patch.
pub const CENTRAL_BLOCK: BlockId = 3;
/// The middle of the first patch.
pub const FIRST_VIEW: DVec2 = DVec2::new(505.0, 300.0);

const COLUMNS: usize = 20;
const PATCH_SIZE: DVec2 = DVec2::new(1200.0, 720.0);
/// From, to and input, within a patch.
const WIRES: [(usize, usize, usize); 10] =
    [(0, 3, 0), (1, 3, 1), (1, 4, 0), (2, 4, 1), (3, 5, 0), (3, 6, 0), (4, 6, 1), (4, 7, 0), (5, 8, 0), (6, 9, 0)];

/// Patches of ten blocks, in rows. The first is in the middle, at the origin.
pub fn patches(count: usize) -> Graph {
    let (mut graph, mut random) = (Graph::default(), Rng::with_seed(7));
    let corner_of = |cell: usize| DVec2::new((cell % COLUMNS) as f64, (cell / COLUMNS) as f64) * PATCH_SIZE;
    for index in 0..count {
        let (cell, first) = ((index + count / 2) % count, graph.unused_id());
        let corner = corner_of(cell) - corner_of(count / 2);
        for (id, (title, place, kind)) in (first..).zip(patch(&mut random)) {
            let stray = if index == 0 { DVec2::ZERO } else { DVec2::new(random.f64(), random.f64()) * 40.0 - 20.0 };
            let block = Block::new(kind, corner + DVec2::from(place) + stray.round());
            graph.apply(Edit::Block(id, Some(Block { title: format!("{title} {}", index + 1), ..block })));
        }
        for (from, to, index) in WIRES {
            graph.apply(Edit::Wire(Inlet { block: first + to, index }, Some(first + from)));
        }
        // The gate of the patch to the left takes the place of this one's number.
        if index > 0 && cell % COLUMNS > 0 {
            graph.apply(Edit::Wire(Inlet { block: first + 4, index: 1 }, Some(first - 3)));
        }
    }
    graph.evaluate(0..graph.unused_id());
    graph
}

fn patch(random: &mut Rng) -> [(&'static str, [f64; 2], Kind); 10] {
    let operation = [Operation::Multiply, Operation::Minimum, Operation::Maximum][random.usize(..3)];
    let mut level = || f64::from(random.u8(25..95)) / 100.0;
    [
        ("Carrier", [30.0, 40.0], Kind::Level(level())),
        ("Envelope", [30.0, 230.0], Kind::Level(level())),
        ("Offset", [30.0, 430.0], Kind::Number(level())),
        ("Shape", [285.0, 120.0], Kind::Math(operation)),
        ("Blend", [285.0, 340.0], Kind::Mix(level())),
        ("Dry", [545.0, 30.0], Kind::Gate(true)),
        ("Crossfade", [545.0, 225.0], Kind::Mix(level())),
        ("Send", [545.0, 450.0], Kind::Gate(true)),
        ("Monitor", [800.0, 80.0], Kind::Meter("Headphones".into())),
        ("Master", [800.0, 290.0], Kind::Meter("Main speakers".into())),
    ]
}
