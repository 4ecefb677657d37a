//! What is drawn and how it changes, described once for every engine.

mod looks;
mod scoreboard;
mod wide;

use std::{f64::consts::TAU, path::Path};

use anyhow::{Result, ensure};
use fastrand::Rng;
use kurbo::{BezPath, Size, Vec2};

use crate::{
    engines::EngineName,
    model::{Edit, Id, Look, Model, Node, Outline, ROOT, Rgb, VIEW},
};

/// A named scene, who draws it, and how far ahead Thumbtack should be.
#[derive(Clone, Copy)]
pub struct Workload {
    stem: &'static str,
    /// How many times its usual size it is.
    times: usize,
    pub peers: &'static [EngineName],
    pub goal: Goal,
    /// The frames in one cycle, where the cost depends on the place in it. Any frame can then follow any other.
    pub cycle: Option<usize>,
    /// Whether it reads the map file.
    pub needs_map: bool,
    script: fn(&mut Setup<'_>) -> Result<Script>,
}

/// How many times faster than its peers Thumbtack should be.
#[derive(Clone, Copy)]
pub enum Goal {
    /// In total time than the fastest GPU peer, and in CPU time than the better of egui and vello_gpu.
    Scoreboard {
        total: f64,
        cpu: f64,
    },
    /// In total time than vello_gpu.
    VelloGpu(f64),
    None,
}

/// What a script is made from.
pub struct Setup<'a> {
    rng: Rng,
    times: usize,
    map: &'a Path,
}

/// The edits that one frame makes.
pub type Edits = Vec<(Id, Edit)>;

/// A scene at frame 0, and what gives the edits of each later frame.
pub struct Script {
    pub model: Model,
    pub edits: Box<dyn FnMut(usize) -> Edits>,
}

impl Script {
    fn new(model: Model, edits: impl FnMut(usize) -> Edits + 'static) -> Result<Self> {
        Ok(Self { model, edits: Box::new(edits) })
    }
}

impl Workload {
    const fn new(
        stem: &'static str,
        peers: &'static [EngineName],
        goal: Goal,
        script: fn(&mut Setup<'_>) -> Result<Script>,
    ) -> Self {
        Self { stem, times: 1, peers, goal, cycle: None, needs_map: false, script }
    }

    /// Every workload, by group.
    pub fn groups() -> [(&'static str, Vec<Self>); 3] {
        let wide = wide::ALL.iter().flat_map(|workload| [1, 10].map(|times| Self { times, ..*workload }));
        [("scoreboard", scoreboard::ALL.to_vec()), ("looks", looks::ALL.to_vec()), ("wide", wide.collect())]
    }

    pub fn name(&self) -> String {
        if self.times == 1 { self.stem.to_owned() } else { format!("{}-{}x", self.stem, self.times) }
    }

    /// The workload or the group with this name.
    pub fn named(name: &str) -> Result<Vec<Self>> {
        let all = Self::groups().into_iter().flat_map(|(group, all)| all.into_iter().map(move |it| (group, it)));
        let found: Vec<Self> =
            all.filter(|(group, it)| *group == name || it.name() == name).map(|(_, it)| it).collect();
        ensure!(!found.is_empty(), "there is no workload named {name}: --list shows the names");
        Ok(found)
    }

    /// Builds its script, the same each time.
    pub fn script(&self, map: &Path) -> Result<Script> {
        (self.script)(&mut Setup { rng: Rng::with_seed(1), times: self.times, map })
    }
}

fn color(rng: &mut Rng) -> Rgb {
    [rng.u8(..), rng.u8(..), rng.u8(..)]
}

fn point_in(rng: &mut Rng, area: impl Into<Size>) -> Vec2 {
    let area = area.into();
    Vec2::new(rng.f64() * area.width, rng.f64() * area.height)
}

/// The place of an item in a grid that is filled row by row.
fn cell(index: usize, columns: usize, pitch: (f64, f64)) -> Vec2 {
    Vec2::new((index % columns) as f64 * pitch.0, (index / columns) as f64 * pitch.1)
}

/// A 16 by 16 box of radius 4.
fn card(rng: &mut Rng, parent: Id, position: Vec2) -> Node {
    Node::new(parent, position, Look::Box { radius: 4.0, shadow: false }, color(rng)).sized((16.0, 16.0))
}

/// A closed path of 10 random cubics in a square.
fn scribble(rng: &mut Rng, side: f64, even_odd: bool) -> Look {
    let mut point = || point_in(rng, (side, side)).to_point();
    let mut path = BezPath::new();
    path.move_to(point());
    (0..10).for_each(|_| path.curve_to(point(), point(), point()));
    path.close_path();
    Look::Path { outline: Outline::new(path), even_odd, border: false }
}

/// A table that fills the view, and is scrolled to the offset that each frame gives.
fn table(rows: usize, mut offset: impl FnMut(usize) -> f64 + 'static) -> Result<Script> {
    let mut model = Model { snaps: true, ..Model::new() };
    let look = Look::Table { rows, offset: 0.0 };
    let table = model.add(Node { look, ..Node::group(ROOT, Vec2::ZERO).sized(VIEW) });
    Script::new(model, move |frame| vec![(table, Edit::Scroll(offset(frame)))])
}

/// Counts up to `turn`, back down to 0, and so on.
fn there_and_back(frame: usize, turn: usize) -> f64 {
    (turn - (frame % (2 * turn)).abs_diff(turn)) as f64
}

/// Moves each of these nodes by its own fraction of a pixel each frame, within 3 pixels of where it starts.
fn drift(rng: &mut Rng, model: Model, nodes: impl IntoIterator<Item = Id>) -> Result<Script> {
    let orbit = |id: Id| (id, model.nodes[id].position, rng.f64() * TAU, 0.1 + 0.4 * rng.f64());
    let orbits: Vec<_> = nodes.into_iter().map(orbit).collect();
    Script::new(model, move |frame| {
        let step = |&(id, start, phase, speed): &(Id, Vec2, f64, f64)| {
            let turned = Vec2::from_angle(phase + speed * frame as f64) - Vec2::from_angle(phase);
            (id, Edit::Move(start + 1.5 * turned))
        };
        orbits.iter().map(step).collect()
    })
}
