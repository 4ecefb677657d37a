//! What one node of the graph is and computes. The code calls it a block, as the scene has nodes of its own.

use serde::{Deserialize, Serialize};
use thumbtack::prelude::*;

pub type BlockId = usize;

/// No block lies farther from the origin.
pub const FARTHEST: f64 = 1e6;
/// The greatest magnitude that a number block holds.
pub const GREATEST_NUMBER: f64 = 1000.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a node with a title, a position and a kind")]
pub struct Block {
    pub title: String,
    pub position: [f64; 2],
    pub kind: Kind,
}

/// What a block does, with the setting that its control holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Number(f64),
    Level(f64),
    Math(Operation),
    Mix(f64),
    Gate(bool),
    Meter(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Operation {
    Add,
    Subtract,
    Multiply,
    Minimum,
    Maximum,
}

impl Operation {
    pub const ALL: [Self; 5] = [Self::Add, Self::Subtract, Self::Multiply, Self::Minimum, Self::Maximum];
}

/// One input of one block. It takes at most one wire, so it names that wire too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Inlet {
    pub block: BlockId,
    pub index: usize,
}

/// Where a wire can end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Socket {
    In(Inlet),
    Out(BlockId),
}

impl Socket {
    pub fn block(self) -> BlockId {
        match self {
            Self::In(Inlet { block, .. }) | Self::Out(block) => block,
        }
    }
}

impl Block {
    pub fn new(kind: Kind, position: DVec2) -> Self {
        Self { title: kind.name().to_owned(), position: [0.0; 2], kind }.moved_by(position)
    }

    pub fn moved_by(&self, offset: DVec2) -> Self {
        let position = (DVec2::from(self.position) + offset).clamp(DVec2::splat(-FARTHEST), DVec2::splat(FARTHEST));
        Self { position: position.into(), ..self.clone() }
    }
}

impl Kind {
    /// Each kind, as it is when first added.
    pub const ALL: [Self; 6] = [
        Self::Number(1.0),
        Self::Level(0.5),
        Self::Math(Operation::Add),
        Self::Mix(0.5),
        Self::Gate(true),
        Self::Meter(String::new()),
    ];

    pub fn name(&self) -> &'static str {
        match self {
            Self::Number(_) => "Number",
            Self::Level(_) => "Level",
            Self::Math(_) => "Math",
            Self::Mix(_) => "Mix",
            Self::Gate(_) => "Gate",
            Self::Meter(_) => "Meter",
        }
    }

    /// White text is legible on each.
    pub fn color(&self) -> Color {
        Color::hex(match self {
            Self::Number(_) => 0x0e7c9c,
            Self::Level(_) => 0x13826a,
            Self::Math(_) => 0x5159d6,
            Self::Mix(_) => 0x914bc9,
            Self::Gate(_) => 0xb85c12,
            Self::Meter(_) => 0xc73a63,
        })
    }

    pub fn inputs(&self) -> &'static [&'static str] {
        match self {
            Self::Number(_) | Self::Level(_) => &[],
            Self::Math(_) => &["A", "B"],
            Self::Mix(_) => &["From", "To"],
            Self::Gate(_) | Self::Meter(_) => &["In"],
        }
    }

    pub fn has_output(&self) -> bool {
        !matches!(self, Self::Meter(_))
    }

    pub fn compute(&self, [a, b]: [f64; 2]) -> f64 {
        match *self {
            Self::Number(value) | Self::Level(value) => value,
            Self::Math(Operation::Add) => a + b,
            Self::Math(Operation::Subtract) => a - b,
            Self::Math(Operation::Multiply) => a * b,
            Self::Math(Operation::Minimum) => a.min(b),
            Self::Math(Operation::Maximum) => a.max(b),
            Self::Mix(amount) => a + (b - a) * amount,
            Self::Gate(false) => 0.0,
            Self::Gate(true) | Self::Meter(_) => a,
        }
    }
}
