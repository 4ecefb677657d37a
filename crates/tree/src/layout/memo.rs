//! The answers that a node has given about its size, and finding out which of them a change undoes.

use std::mem::discriminant;

use super::Layouts;
use crate::{Scene, arena::Key, slot::Flags};

/// Counts layout passes, from 1.
pub(super) type Epoch = u64;

/// Something about a node's content. Its own set size and limits are no part of the answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Question {
    /// The width that it wants.
    Width,
    /// The width that it wants at this height.
    WidthAt(f64),
    /// The least width that it fits in.
    MinWidth,
    /// The least width that it fits in at this height.
    MinWidthAt(f64),
    /// The height that it wants at this width.
    HeightAt(f64),
    /// How far down its first baseline is at this width and height.
    BaselineAt(f64, f64),
}

#[derive(Clone, Copy)]
struct Answer {
    question: Question,
    value: f64,
    worked_out: Epoch,
    last_asked: Epoch,
}

#[derive(Default)]
pub(super) struct Memo {
    answers: Vec<Answer>,
    /// The last epoch in which an answer that is no longer kept was asked for. What the parent worked out after that
    /// rests only on answers that are kept.
    forgotten: Epoch,
}

impl Memo {
    pub fn recall(&mut self, question: Question, now: Epoch) -> Option<f64> {
        let answer = self.answers.iter_mut().find(|answer| answer.question == question)?;
        answer.last_asked = now;
        Some(answer.value)
    }

    /// An answer replaces those of its kind from earlier passes, so a resize leaves none behind. Within a pass none is
    /// dropped, which is what keeps nested containers from taking exponential time.
    pub fn keep(&mut self, question: Question, value: f64, now: Epoch) {
        self.answers.retain(|old| {
            let stays = old.last_asked == now || discriminant(&old.question) != discriminant(&question);
            if !stays {
                self.forgotten = self.forgotten.max(old.last_asked);
            }
            stays
        });
        self.answers.push(Answer { question, value, worked_out: now, last_asked: now });
    }
}

impl Layouts {
    pub fn begin_pass(&mut self) {
        self.epoch += 1;
    }
}

impl Scene {
    /// Called when the value or the set size of a node that has layout state may have changed.
    #[inline(never)]
    pub(crate) fn doubt_own_size(&mut self, key: Key) {
        // A container's answers come from its children, so a new colour undoes none.
        let up_to = if self.nodes[key].container().is_some() { 0 } else { Epoch::MAX };
        self.doubt(key, up_to);
    }

    /// Has a node check what it worked out in the epoch `up_to` or before.
    pub(super) fn doubt(&mut self, key: Key, up_to: Epoch) {
        let depth = self.nodes[key].depth;
        let state = self.nodes[key].layout_mut();
        if state.doubt.is_none() {
            self.layouts.doubted.push(depth, key);
        }
        state.doubt = state.doubt.max(Some(up_to));
        self.mark(key, Flags::NEEDS_PLACING);
    }

    /// Makes every kept answer true again, children first.
    #[inline]
    pub(crate) fn revise_answers(&mut self) {
        while !self.layouts.doubted.is_empty()
            && let Some(keys) = self.layouts.doubted.take_deepest()
        {
            keys.iter().for_each(|&key| self.revise(key));
            self.layouts.doubted.recycle(keys);
        }
    }

    fn revise(&mut self, key: Key) {
        let Some(up_to) = self.nodes[key].layout().and_then(|state| state.doubt) else { return };
        let set_size = self.nodes[key].set_size();
        let state = self.nodes[key].layout_mut();
        state.doubt = None;
        let mut changed = std::mem::replace(&mut state.set_size, set_size) != set_size;
        if let Some(container) = &mut state.container {
            container.arranged = container.arranged.filter(|&(.., epoch)| epoch > up_to);
        }

        let mut memo = std::mem::take(&mut self.nodes[key].layout_mut().memo);
        memo.answers.retain_mut(|answer| {
            if answer.worked_out > up_to {
                return true;
            }
            // Once one answer differs the parent asks afresh, perhaps for other things.
            changed = changed || self.work_out(key, answer.question) != answer.value;
            answer.worked_out = self.layouts.epoch;
            !changed
        });
        let forgotten = std::mem::take(&mut memo.forgotten);
        self.nodes[key].layout_mut().memo = memo;
        if changed || self.nodes[key].container().is_none() {
            self.mark(key, Flags::NEEDS_LAYOUT);
        }

        if let Some(parent) = self.nodes[key].parent().filter(|&parent| self.depends_on(parent, key))
            && (changed || forgotten > 0)
        {
            self.doubt(parent, if changed { Epoch::MAX } else { forgotten });
        }
    }

    fn depends_on(&self, parent: Key, child: Key) -> bool {
        let slot = &self.nodes[child];
        let flows = self.nodes[parent].container().is_some() && !slot.has(Flags::HIDDEN | Flags::OUT_OF_FLOW);
        flows || slot.layout().is_some_and(|state| state.watched)
    }
}
