//! Undo and redo.

use std::collections::VecDeque;

use super::{block::BlockId, graph::Edit};

const STEP_LIMIT: usize = 1000;

/// The edits that lead to another revision of the graph.
struct Step {
    edits: Vec<Edit>,
    revision: u64,
}

#[derive(Default)]
pub struct History {
    past: VecDeque<Step>,
    future: VecDeque<Step>,
    revision: u64,
    newest: u64,
    saved: u64,
    /// The block whose control made the last step, while more from it still belong to that step.
    run: Option<BlockId>,
}

impl History {
    /// Notes a change by the edits that undo it. A run of changes by one block's control is one step.
    pub fn record(&mut self, undoing: Vec<Edit>, control_of: Option<BlockId>) {
        if undoing.is_empty() || control_of.is_some() && control_of == self.run {
            return;
        }
        if self.past.len() == STEP_LIMIT {
            self.past.pop_front();
        }
        self.past.push_back(Step { edits: undoing, revision: self.revision });
        self.future.clear();
        self.newest += 1;
        (self.revision, self.run) = (self.newest, control_of);
    }

    pub fn end_run(&mut self) {
        self.run = None;
    }

    /// `apply` makes edits and returns those that reverse them.
    pub fn undo(&mut self, apply: impl FnOnce(Vec<Edit>) -> Vec<Edit>) {
        let back = self.past.pop_back().map(|step| self.take(step, apply));
        self.future.extend(back);
    }

    pub fn redo(&mut self, apply: impl FnOnce(Vec<Edit>) -> Vec<Edit>) {
        let back = self.future.pop_back().map(|step| self.take(step, apply));
        self.past.extend(back);
    }

    /// Returns the step that leads back.
    fn take(&mut self, step: Step, apply: impl FnOnce(Vec<Edit>) -> Vec<Edit>) -> Step {
        self.end_run();
        Step { edits: apply(step.edits), revision: std::mem::replace(&mut self.revision, step.revision) }
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn mark_saved(&mut self) {
        self.end_run();
        self.saved = self.revision;
    }

    pub fn is_saved(&self) -> bool {
        self.saved == self.revision
    }
}
