//! Faults that the scene worked around.

use std::fmt;

use rustc_hash::FxHashSet;

use crate::NodeId;

/// The most problems kept at once.
const LIMIT: usize = 1024;

/// Something wrong with one node that the rest of the scene did not suffer for, such as a NaN that was ignored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// The node.
    pub node: NodeId,
    /// Which node it is, and what was wrong.
    pub message: String,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

#[derive(Default)]
pub(crate) struct Problems {
    pub waiting: Vec<Problem>,
    seen: FxHashSet<(NodeId, String)>,
}

impl Problems {
    /// Logs and keeps a problem, unless it is a repeat.
    pub fn add(&mut self, problem: Problem) {
        if self.seen.len() == LIMIT {
            self.seen.clear();
        }
        if self.seen.insert((problem.node, problem.message.clone())) {
            tracing::warn!("{problem}");
            if self.waiting.len() < LIMIT {
                self.waiting.push(problem);
            }
        }
    }
}
