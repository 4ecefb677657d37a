//! Hairlines are measured in screen pixels, so no node's reach can include them. The scene pads by the widest.

use std::collections::BTreeMap;

use thumbtack_paint::DisplayList;

#[derive(Default)]
pub(crate) struct Hairlines {
    /// How many nodes have each reach, by its bits, which sort as positive numbers do.
    counts: BTreeMap<u64, usize>,
    /// The widest when a renderer last read the scene, and the time before.
    read: [f64; 2],
}

impl Hairlines {
    #[inline]
    pub fn add(&mut self, list: &DisplayList) {
        if list.hairline_reach() > 0.0 {
            *self.counts.entry(list.hairline_reach().to_bits()).or_default() += 1;
        }
    }

    #[inline]
    pub fn remove(&mut self, list: &DisplayList) {
        let reach = if self.counts.is_empty() { return } else { list.hairline_reach().to_bits() };
        match self.counts.get_mut(&reach) {
            Some(1) => _ = self.counts.remove(&reach),
            Some(count) => *count -= 1,
            None => {}
        }
    }

    /// The farthest that any reaches from its path, in logical pixels.
    pub fn reach(&self) -> f64 {
        self.counts.last_key_value().map_or(0.0, |(reach, _)| f64::from_bits(*reach))
    }

    pub fn begin_frame(&mut self) {
        self.read = [self.reach(), self.read[0]];
    }

    /// The farthest that any reaches in the frame being drawn, or in the one that it replaces.
    pub fn reach_on_screen(&self) -> f64 {
        self.read[0].max(self.read[1])
    }
}
