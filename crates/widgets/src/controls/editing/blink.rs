//! The caret's blinking.

use std::time::Duration;

use thumbtack_tree::{EventContext, TimerId};

const HALF_PERIOD: Duration = Duration::from_millis(530);
/// After this many the caret stays lit, so that the loop can sleep.
const BLINKS: u8 = 9;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Blink {
    timer: Option<TimerId>,
    flips_left: u8,
}

impl Blink {
    pub fn is_lit(self) -> bool {
        self.flips_left.is_multiple_of(2)
    }

    /// Lights the caret, and sets it blinking or not.
    pub fn restart(&mut self, blinks: bool, cx: &mut EventContext<'_>) {
        if let Some(timer) = self.timer {
            cx.scene().cancel_timer(timer);
        }
        self.count(if blinks { 2 * BLINKS } else { 0 }, cx);
    }

    /// Returns whether the timer was its own.
    pub fn flip(&mut self, timer: TimerId, cx: &mut EventContext<'_>) -> bool {
        let is_own = self.timer == Some(timer);
        if is_own {
            self.count(self.flips_left - 1, cx);
        }
        is_own
    }

    fn count(&mut self, flips_left: u8, cx: &mut EventContext<'_>) {
        *self = Self { timer: (flips_left > 0).then(|| cx.start_timer(HALF_PERIOD)), flips_left };
    }
}
