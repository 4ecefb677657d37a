//! Undo and redo.

use std::collections::VecDeque;

use super::Selection;

/// One step of undo.
#[derive(Clone)]
pub(super) struct Edit {
    pub at: usize,
    pub removed: String,
    pub inserted: String,
    pub selection_before: Selection,
}

/// Edits of one kind join into a step while each goes on where the last stopped.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum EditKind {
    Typing,
    Deleting,
    /// Never joins.
    Whole,
}

#[derive(Clone, Default)]
pub(super) struct History {
    done: VecDeque<Edit>,
    undone: Vec<Edit>,
    /// The memory that both hold.
    bytes: usize,
    /// The kind of the last step, while it may still grow.
    open: Option<EditKind>,
}

impl Edit {
    fn bytes(&self) -> usize {
        size_of::<Self>() + self.removed.len() + self.inserted.len()
    }

    /// Takes in `next` if the two belong in one step.
    fn join(&mut self, next: &Self, kind: EditKind) -> bool {
        match kind {
            EditKind::Typing => {
                let starts_word =
                    self.inserted.ends_with(char::is_whitespace) && !next.inserted.starts_with(char::is_whitespace);
                if starts_word || !next.removed.is_empty() || next.at != self.at + self.inserted.len() {
                    return false;
                }
                self.inserted.push_str(&next.inserted);
            }
            EditKind::Deleting if next.at == self.at => self.removed.push_str(&next.removed),
            EditKind::Deleting if next.at + next.removed.len() == self.at => {
                self.at = next.at;
                self.removed.insert_str(0, &next.removed);
            }
            EditKind::Deleting | EditKind::Whole => return false,
        }
        true
    }
}

impl History {
    /// Past this the oldest steps go. The latest always stays.
    const MAX_BYTES: usize = 16 << 20;

    pub fn record(&mut self, edit: Edit, kind: EditKind) {
        self.bytes -= self.undone.drain(..).map(|edit| edit.bytes()).sum::<usize>();
        self.bytes += edit.bytes();
        if self.open.replace(kind) == Some(kind) && self.done.back_mut().is_some_and(|last| last.join(&edit, kind)) {
            self.bytes -= size_of::<Edit>();
        } else {
            self.done.push_back(edit);
        }
        while self.bytes > Self::MAX_BYTES && self.done.len() > 1 {
            self.bytes -= self.done.pop_front().map_or(0, |edit| edit.bytes());
        }
    }

    pub fn close_step(&mut self) {
        self.open = None;
    }

    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub fn undo(&mut self) -> Option<Edit> {
        self.undone.push(self.done.pop_back()?);
        self.undone.last().cloned()
    }

    pub fn redo(&mut self) -> Option<Edit> {
        self.done.push_back(self.undone.pop()?);
        self.done.back().cloned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_oldest_steps_go_when_memory_runs_over() {
        let mut history = History::default();
        for at in 0..40 {
            let inserted = "x".repeat(1 << 20);
            history.record(
                Edit { at, removed: String::new(), inserted, selection_before: Selection::default() },
                EditKind::Whole,
            );
        }
        let steps: Vec<usize> = std::iter::from_fn(|| history.undo()).map(|edit| edit.at).collect();
        assert_eq!(steps, (25..40).rev().collect::<Vec<_>>());
    }
}
