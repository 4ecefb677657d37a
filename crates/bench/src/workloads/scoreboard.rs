//! The workloads with targets against every peer.

use anyhow::{Context, Result};
use fastrand::Rng;
use kurbo::{BezPath, Size, Vec2};

use super::{Goal, Script, Setup, Workload, card, cell, color, drift, point_in, scribble, table, there_and_back};
use crate::{
    engines::EngineName::{self, *},
    model::{Edit, Id, Look, Model, Node, Outline, ROOT, VIEW},
};

const EVERY_PEER: &[EngineName] = &[QtQuick, VelloGpu, Egui, VelloCpu, Vello];
/// egui fills only convex paths.
const PATH_PEERS: &[EngineName] = &[QtQuick, VelloGpu, VelloCpu, Vello];
/// The steps of 1.01 that make 2, and of 1.02 that make 64.
const PATH_ZOOM_STEPS: usize = 70;
const MAP_ZOOM_STEPS: usize = 210;

pub const ALL: &[Workload] = &[
    Workload::new("card-recolour", EVERY_PEER, goal(50.0, 50.0), card_recolour),
    Workload::new("cards-move", EVERY_PEER, goal(3.0, 10.0), cards_move),
    Workload::new("groups-move", EVERY_PEER, goal(3.0, 40.0), |setup| groups_move(setup, false)),
    Workload::new("groups-move-snapped", EVERY_PEER, goal(3.0, 40.0), |setup| groups_move(setup, true)),
    Workload::new("paths-pan", PATH_PEERS, goal(4.0, 20.0), paths_pan),
    Workload {
        cycle: Some(2 * PATH_ZOOM_STEPS),
        ..Workload::new("paths-zoom", PATH_PEERS, goal(2.0, 4.0), paths_zoom)
    },
    Workload {
        cycle: Some(2 * MAP_ZOOM_STEPS),
        needs_map: true,
        ..Workload::new("map-zoom", PATH_PEERS, goal(2.0, 4.0), map_zoom)
    },
    Workload::new("table-scroll", &[QtQuick, Egui], goal(4.0, 2.0), |_| {
        table(100_000, |frame| 7.0 * there_and_back(frame, 300_000))
    }),
    Workload::new("world-pan", EVERY_PEER, goal(4.0, 20.0), world_pan),
];

const fn goal(total: f64, cpu: f64) -> Goal {
    Goal::Scoreboard { total, cpu }
}

/// 100 rows of 100 cards, each row a group. Returns the cards too.
fn cards(rng: &mut Rng) -> (Model, Vec<Id>) {
    let mut model = Model::new();
    let mut cards = Vec::new();
    for row in 0..100 {
        let group = model.add(Node::group(ROOT, (10.0, 10.0 + 10.0 * f64::from(row))));
        cards.extend((0..100).map(|column| model.add(card(rng, group, cell(column, 100, (19.0, 0.0))))));
    }
    (model, cards)
}

fn card_recolour(setup: &mut Setup<'_>) -> Result<Script> {
    let (model, cards) = cards(&mut setup.rng);
    let (model, mut rng) = (Model { edits_are_sparse: true, ..model }, setup.rng.fork());
    Script::new(model, move |_| vec![(cards[rng.usize(..cards.len())], Edit::Recolor(color(&mut rng)))])
}

fn cards_move(setup: &mut Setup<'_>) -> Result<Script> {
    let (model, cards) = cards(&mut setup.rng);
    drift(&mut setup.rng, model, cards)
}

fn groups_move(setup: &mut Setup<'_>, snaps: bool) -> Result<Script> {
    let model = Model { snaps, ..cards(&mut setup.rng).0 };
    let groups = model.children[ROOT].clone();
    drift(&mut setup.rng, model, groups)
}

/// 2,000 paths scattered over the view, and the group that holds them.
fn paths(rng: &mut Rng) -> (Model, Id) {
    let mut model = Model::new();
    let group = model.add(Node::group(ROOT, Vec2::ZERO));
    for index in 0..2000 {
        let position = point_in(rng, VIEW - Size::new(48.0, 48.0));
        model.add(Node::new(group, position, scribble(rng, 48.0, index % 2 == 0), color(rng)));
    }
    (model, group)
}

fn paths_pan(setup: &mut Setup<'_>) -> Result<Script> {
    let (model, group) = paths(&mut setup.rng);
    Script::new(model, move |frame| vec![(group, Edit::Move(there_and_back(frame, 250) * Vec2::new(0.37, 0.23)))])
}

fn paths_zoom(setup: &mut Setup<'_>) -> Result<Script> {
    let (model, group) = paths(&mut setup.rng);
    zoom(model, group, VIEW.to_vec2() / 2.0, 1.01, PATH_ZOOM_STEPS)
}

/// The map fills the view's height, and zooms toward the Alps, where borders stay in view all the way.
fn map_zoom(setup: &mut Setup<'_>) -> Result<Script> {
    let text = std::fs::read_to_string(setup.map).with_context(|| format!("cannot read {}", setup.map.display()))?;
    let mut paths = Vec::new();
    for data in roxmltree::Document::parse(&text)?.descendants().filter_map(|element| element.attribute("d")) {
        paths.push(Outline::new(BezPath::from_svg(data)?));
    }
    let bounds = paths.iter().map(|it| it.bounds).reduce(|a, b| a.union(b)).context("the map has no paths")?;
    let scale = VIEW.height / bounds.height();
    let mut model = Model::new();
    let group =
        model.add(Node { scale, ..Node::group(ROOT, VIEW.to_vec2() / 2.0 - scale * bounds.center().to_vec2()) });
    for outline in paths {
        let look = Look::Path { outline, even_odd: false, border: true };
        model.add(Node::new(group, Vec2::ZERO, look, color(&mut setup.rng)));
    }
    let alps = bounds.origin().to_vec2() + Vec2::new(0.499 * bounds.width(), 0.474 * bounds.height());
    zoom(model, group, alps, 1.02, MAP_ZOOM_STEPS)
}

/// Scales a group about a point in its own space, by `step` a frame, for `steps` frames and back.
fn zoom(model: Model, group: Id, focus: Vec2, step: f64, steps: usize) -> Result<Script> {
    let Node { position, scale: start, .. } = model.nodes[group];
    Script::new(model, move |frame| {
        let scale = start * step.powf(there_and_back(frame, steps));
        vec![(group, Edit::Scale(scale)), (group, Edit::Move(position + (start - scale) * focus))]
    })
}

/// 500 by 400 cards, in groups of 10 by 10.
fn world_pan(setup: &mut Setup<'_>) -> Result<Script> {
    let mut model = Model::new();
    let world = model.add(Node::group(ROOT, Vec2::ZERO));
    for block in 0..2000 {
        let group = model.add(Node::group(world, cell(block, 50, (200.0, 200.0))).sized((196.0, 196.0)));
        for index in 0..100 {
            model.add(card(&mut setup.rng, group, cell(index, 10, (20.0, 20.0))));
        }
    }
    Script::new(model, move |frame| vec![(world, Edit::Move(there_and_back(frame, 2000) * Vec2::new(-3.3, -1.7)))])
}
