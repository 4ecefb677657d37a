//! Keeps measuring, which recurses through taffy, within a small stack.
//!
//! When it gets too deep it gives up, and notes the questions that were open. Those are then answered from the
//! bottom of the stack, deepest first, so that the next try finds their answers kept.

use super::memo::Question;
use crate::{Scene, arena::Key};

/// The most containers that can be measured one within another.
const NESTING_LIMIT: usize = 256;
/// The most of them that are on the stack at once. Each takes several kilobytes.
const STACK_LIMIT: usize = 16;

#[derive(Default)]
pub(super) struct Nesting {
    depth: usize,
    on_stack: usize,
    /// While this is set, answers mean nothing.
    gave_up: bool,
    /// Each with its depth, and the deepest last.
    open: Vec<(Key, Question, usize)>,
}

impl Scene {
    /// A node's answer, which is worked out unless it is kept.
    pub(super) fn ask(&mut self, key: Key, question: Question) -> f64 {
        let now = self.layouts.epoch;
        let kept = self.nodes[key].layout_mut().memo.recall(question, now);
        if kept.is_some() || self.layouts.nesting.gave_up {
            return kept.unwrap_or_default();
        }
        let before_deeper_ones = self.layouts.nesting.open.len();
        let value = self.work_out(key, question);
        let nesting = &mut self.layouts.nesting;
        if nesting.gave_up {
            nesting.open.insert(before_deeper_ones, (key, question, nesting.depth));
        } else {
            self.nodes[key].layout_mut().memo.keep(question, value, now);
        }
        value
    }

    /// Runs `measure`, which may ask about the node's children, unless that would go too deep.
    pub(super) fn nested<R>(&mut self, key: Key, mut measure: impl FnMut(&mut Self) -> R) -> Option<R> {
        let Nesting { depth, on_stack, .. } = self.layouts.nesting;
        if depth == NESTING_LIMIT {
            self.report_nesting(key);
            return None;
        }
        if on_stack == STACK_LIMIT {
            self.layouts.nesting.gave_up = true;
            return None;
        }
        self.layouts.nesting.on_stack += 1;
        let result = loop {
            self.layouts.nesting.depth = depth + 1;
            let result = measure(self);
            if on_stack > 0 || !self.layouts.nesting.gave_up {
                break result;
            }
            self.answer_open_questions();
        };
        (self.layouts.nesting.depth, self.layouts.nesting.on_stack) = (depth, on_stack);
        Some(result)
    }

    fn answer_open_questions(&mut self) {
        while let Some((key, question, depth)) = self.layouts.nesting.open.pop() {
            (self.layouts.nesting.depth, self.layouts.nesting.gave_up) = (depth, false);
            self.ask(key, question);
        }
    }

    #[cold]
    fn report_nesting(&mut self, key: Key) {
        let cause = format_args!(
            "layouts nest more than {NESTING_LIMIT} deep, so it was measured as empty; nest fewer, or put a plain \
             node with a size between them"
        );
        self.report(self.nodes.id(key), cause);
    }
}
