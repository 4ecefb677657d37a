//! Shadows, clips and blur.

use anyhow::Result;
use fastrand::Rng;
use kurbo::{BezPath, Size, Vec2};

use super::{Goal, Script, Setup, Workload, cell, color, drift, there_and_back};
use crate::{
    engines::EngineName::{VelloCpu, VelloGpu},
    model::{Clip, Edit, Id, Look, Model, Node, Outline, ROOT},
};

pub const ALL: &[Workload] = &[
    workload("shadowed-cards", shadowed_cards),
    workload("nested-clips", |setup| {
        let (model, [_, innermost]) = nested_clips(&mut setup.rng);
        drift(&mut setup.rng, model, [innermost])
    }),
    workload("nested-clips-move", |setup| {
        let (model, [outermost, _]) = nested_clips(&mut setup.rng);
        drift(&mut setup.rng, model, [outermost])
    }),
    workload("blur-fade", blur_fade),
];

const fn workload(name: &'static str, script: fn(&mut Setup<'_>) -> Result<Script>) -> Workload {
    Workload::new(name, &[VelloGpu, VelloCpu], Goal::VelloGpu(2.0), script)
}

fn tile(rng: &mut Rng, parent: Id, position: Vec2, size: (f64, f64), shadow: bool) -> Node {
    Node::new(parent, position, Look::Box { radius: 6.0, shadow }, color(rng)).sized(size)
}

/// 1,000 cards with shadows, each moving on its own.
fn shadowed_cards(Setup { rng, .. }: &mut Setup<'_>) -> Result<Script> {
    let mut model = Model::new();
    let group = model.add(Node::group(ROOT, (12.0, 12.0)));
    let add = |index| model.add(tile(rng, group, cell(index, 40, (47.0, 42.0)), (36.0, 28.0), true));
    let cards: Vec<Id> = (0..1000).map(add).collect();
    drift(rng, model, cards)
}

/// 200 clips, one inside the other, rounded boxes and paths in turn. Each cuts two boxes of its own, at opposite
/// corners. Returns the outermost clip, and a box that the innermost one cuts.
fn nested_clips(rng: &mut Rng) -> (Model, [Id; 2]) {
    let mut model = Model::new();
    let inset = Vec2::new(4.0, 2.25);
    let (mut parent, mut size) = (ROOT, Size::new(1912.0, 1072.0));
    for level in 0..200 {
        let clip = if level % 2 == 0 { Clip::Rounded(32.0) } else { Clip::Path(Outline::new(cushion(size))) };
        parent = model.add(Node { clip: Some(clip), ..Node::group(parent, inset).sized(size) });
        for corner in [Vec2::ZERO, size.to_vec2()] {
            model.add(tile(rng, parent, corner - Vec2::new(80.0, 60.0), (160.0, 120.0), false));
        }
        size -= (2.0 * inset).to_size();
    }
    let innermost = model.add(tile(rng, parent, Vec2::new(120.0, -40.0), (260.0, 160.0), false));
    let outermost = model.children[ROOT][0];
    (model, [outermost, innermost])
}

/// A box with cut corners and sides that bulge.
fn cushion(Size { width, height }: Size) -> BezPath {
    let (cut, bulge) = (28.0, 6.0);
    let mut path = BezPath::new();
    path.move_to((cut, bulge));
    path.quad_to((width / 2.0, -bulge), (width - cut, bulge));
    path.line_to((width - bulge, cut));
    path.quad_to((width + bulge, height / 2.0), (width - bulge, height - cut));
    path.line_to((width - cut, height - bulge));
    path.quad_to((width / 2.0, height + bulge), (cut, height - bulge));
    path.line_to((bulge, height - cut));
    path.quad_to((-bulge, height / 2.0), (bulge, cut));
    path.close_path();
    path
}

/// A blurred 800 by 600 panel of 48 tiles fades in and out over 144 more.
fn blur_fade(Setup { rng, .. }: &mut Setup<'_>) -> Result<Script> {
    let mut model = Model::new();
    for index in 0..144 {
        model.add(tile(rng, ROOT, cell(index, 16, (120.0, 120.0)) + Vec2::new(20.0, 20.0), (80.0, 80.0), false));
    }
    let panel = model.add(Node { blur: 8.0, opacity: 0.9, ..Node::group(ROOT, (560.0, 240.0)) });
    model.add(tile(rng, panel, Vec2::ZERO, (800.0, 600.0), false));
    for index in 0..48 {
        model.add(tile(rng, panel, cell(index, 8, (96.0, 96.0)) + Vec2::new(24.0, 20.0), (80.0, 80.0), false));
    }
    Script::new(model, move |frame| vec![(panel, Edit::Fade(0.9 - there_and_back(frame, 40) as f32 / 50.0))])
}
