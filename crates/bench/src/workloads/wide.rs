//! Scenes that the renderer is not built around, each at two sizes, to find what is slow and what grows too fast.

use std::{fmt::Write, rc::Rc};

use anyhow::Result;
use fastrand::Rng;
use kurbo::{BezPath, Size, Vec2};

use super::{Goal, Script, Setup, Workload, card, color, drift, point_in, scribble, table, there_and_back};
use crate::{
    engines::EngineName::{self, VelloGpu},
    model::{Edit, File, Id, Look, Model, Node, Outline, ROOT, VIEW},
    table::ROW_HEIGHT,
};

pub const ALL: &[Workload] = &[
    workload("all-resize", &[VelloGpu], |setup| {
        edit_all(setup, 5000, card, |rng, _| Edit::Resize((Vec2::splat(10.0) + point_in(rng, (12.0, 12.0))).to_size()))
    }),
    workload("all-recolour", &[VelloGpu], |setup| edit_all(setup, 5000, card, |rng, _| Edit::Recolor(color(rng)))),
    workload("all-retext", &[], |setup| edit_all(setup, 500, label, |rng, _| Edit::Become(words(rng)))),
    workload("z-shuffle", &[VelloGpu], |setup| edit_all(setup, 5000, card, |rng, _| Edit::Restack(rng.i32(0..)))),
    workload("text-rotate", &[], |setup| edit_all(setup, 200, label, |_, frame| Edit::Rotate(0.01 * frame as f64))),
    workload("add-remove", &[VelloGpu], add_remove),
    workload("interleaved", &[], |setup| interleaved(setup, 1.0)),
    workload("interleaved-4k", &[], |setup| interleaved(setup, 2.0)),
    workload("long-path", &[VelloGpu], long_path),
    workload("deep-tree", &[VelloGpu], deep_tree),
    workload("flat-tree", &[VelloGpu], flat_tree),
    workload("window-resize", &[], window_resize),
    workload("scrollbar-jumps", &[], scrollbar_jumps),
    workload("svg-load", &[], |setup| load(setup, true)),
    workload("scene-load", &[], |setup| load(setup, false)),
];

const fn workload(
    name: &'static str,
    peers: &'static [EngineName],
    script: fn(&mut Setup<'_>) -> Result<Script>,
) -> Workload {
    Workload::new(name, peers, Goal::None, script)
}

type Maker = fn(&mut Rng, Id, Vec2) -> Node;

fn words(rng: &mut Rng) -> Look {
    Look::Text(format!("Item {}", rng.u32(..100_000)).into())
}

fn label(rng: &mut Rng, parent: Id, position: Vec2) -> Node {
    Node::new(parent, position, words(rng), color(rng))
}

fn small_path(rng: &mut Rng, parent: Id, position: Vec2) -> Node {
    Node::new(parent, position, scribble(rng, 24.0, false), color(rng))
}

/// A box, a label, an icon or a path.
fn anything(rng: &mut Rng, parent: Id, position: Vec2) -> Node {
    match rng.u8(..4) {
        0 => card(rng, parent, position),
        1 => label(rng, parent, position),
        2 => Node::new(parent, position, Look::Icon, color(rng)).sized((16.0, 16.0)),
        _ => small_path(rng, parent, position),
    }
}

fn anywhere(rng: &mut Rng, make: Maker) -> Node {
    let position = point_in(rng, VIEW);
    make(rng, ROOT, position)
}

/// Nodes at random places under the root.
fn scatter(setup: &mut Setup<'_>, count: usize, make: Maker) -> (Model, Vec<Id>) {
    let mut model = Model::new();
    let nodes = (0..count * setup.times).map(|_| model.add(anywhere(&mut setup.rng, make))).collect();
    (model, nodes)
}

/// Every node is edited in each frame.
fn edit_all(setup: &mut Setup<'_>, count: usize, make: Maker, edit: fn(&mut Rng, usize) -> Edit) -> Result<Script> {
    let ((model, nodes), mut rng) = (scatter(setup, count, make), setup.rng.fork());
    Script::new(model, move |frame| nodes.iter().map(|id| (*id, edit(&mut rng, frame))).collect())
}

/// The oldest 1,000 of 5,000 cards go, and as many new ones come.
fn add_remove(setup: &mut Setup<'_>) -> Result<Script> {
    let ((model, cards), mut rng) = (scatter(setup, 5000, card), setup.rng.fork());
    Script::new(model, move |frame| {
        let oldest = cards.chunks(cards.len() / 5).cycle().nth(frame - 1).unwrap_or_default();
        oldest.iter().map(|id| (*id, Edit::Replace(Box::new(anywhere(&mut rng, card))))).collect()
    })
}

/// 2,000 boxes, labels, icons and paths, mixed in paint order, each moving on its own.
fn interleaved(setup: &mut Setup<'_>, scale_factor: f64) -> Result<Script> {
    let (model, nodes) = scatter(setup, 2000, anything);
    drift(&mut setup.rng, Model { scale_factor, ..model }, nodes)
}

/// An area chart of 100,000 segments, of which one end moves in each frame.
fn long_path(setup: &mut Setup<'_>) -> Result<Script> {
    let (count, mut rng) = (100_000 * setup.times, setup.rng.fork());
    let mut point = move |index: usize| {
        let x = VIEW.width * index as f64 / count as f64;
        kurbo::Point::new(x, 540.0 + 300.0 * (x / 150.0).sin() + 60.0 * (x / 11.0).sin() + 4.0 * rng.f64())
    };
    let mut path = BezPath::new();
    path.move_to((0.0, VIEW.height));
    (1..count).for_each(|index| path.line_to(point(index)));
    path.line_to((VIEW.width, VIEW.height));
    path.close_path();
    let look = |path: &BezPath| Look::Path { outline: Outline::new(path.clone()), even_odd: false, border: false };
    let mut model = Model::new();
    let chart = model.add(Node::new(ROOT, Vec2::ZERO, look(&path), color(&mut setup.rng)));
    Script::new(model, move |frame| {
        let index = 1 + frame * 7919 % (count - 1);
        path.elements_mut()[index] = kurbo::PathEl::LineTo(point(index) - Vec2::new(0.0, 100.0));
        vec![(chart, Edit::Become(look(&path)))]
    })
}

/// A chain of 1,000 cards, each the child of the last. The first, the middle one and the last move.
fn deep_tree(setup: &mut Setup<'_>) -> Result<Script> {
    let (mut model, depth) = (Model::new(), 1000 * setup.times);
    let mut parent_at = Vec2::ZERO;
    for parent in 0..depth {
        let at = point_in(&mut setup.rng, VIEW);
        model.add(card(&mut setup.rng, parent, at - std::mem::replace(&mut parent_at, at)));
    }
    drift(&mut setup.rng, model, [1, depth / 2, depth])
}

/// 10,000 cards under one parent, of which 100 move at either size.
fn flat_tree(setup: &mut Setup<'_>) -> Result<Script> {
    let (model, cards) = scatter(setup, 10_000, card);
    drift(&mut setup.rng, model, cards.iter().copied().step_by(cards.len() / 100))
}

/// 1,000 mixed nodes keep their places as fractions of a window that shrinks and grows.
fn window_resize(setup: &mut Setup<'_>) -> Result<Script> {
    let pinned: Maker = |rng, parent, at| Node {
        is_pinned: true,
        ..anything(rng, parent, Vec2::new(at.x / VIEW.width, at.y / VIEW.height))
    };
    let model = Model { snaps: true, ..scatter(setup, 1000, pinned).0 };
    Script::new(model, |frame| vec![(ROOT, Edit::Resize(VIEW - there_and_back(frame, 60) * Size::new(7.0, 4.0)))])
}

/// A table of 100,000 rows jumps to a random place in each frame.
fn scrollbar_jumps(setup: &mut Setup<'_>) -> Result<Script> {
    let (rows, mut rng) = (100_000 * setup.times, setup.rng.fork());
    table(rows, move |_| (rng.f64() * (rows as f64 * ROW_HEIGHT - VIEW.height)).round())
}

/// A file of 1,000 paths is parsed, added and drawn in each frame, in place of the last one.
fn load(setup: &mut Setup<'_>, is_svg: bool) -> Result<Script> {
    let shapes: Vec<Node> = (0..1000 * setup.times).map(|_| anywhere(&mut setup.rng, small_path)).collect();
    let (mut body, Size { width, height }) = (String::new(), VIEW);
    for Node { position: Vec2 { x, y }, color: [r, g, b], look, .. } in &shapes {
        let Look::Path { outline, .. } = look else { continue };
        let (data, fill) = (outline.to_svg(), format!("#{r:02x}{g:02x}{b:02x}"));
        if is_svg {
            writeln!(body, "<path transform='translate({x:.3} {y:.3})' fill='{fill}' d='{data}'/>")?;
        } else {
            writeln!(body, "{{ type: 'shape', position: [{x:.3}, {y:.3}], fill: '{fill}', path: '{data}' }},")?;
        }
    }
    let text = if is_svg {
        format!("<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}'>{body}</svg>")
    } else {
        format!("{{ version: 1, size: [{width}, {height}], root: {{ type: 'group', children: [{body}] }} }}")
    };
    let node = Node { look: Look::File(Rc::new(File { text, is_svg, shapes })), ..Node::group(ROOT, Vec2::ZERO) };
    let mut model = Model::new();
    let file = model.add(node.clone());
    Script::new(model, move |_| vec![(file, Edit::Replace(Box::new(node.clone())))])
}
