//! Work that must go down the tree, or up it.

use std::collections::BTreeMap;

use crate::arena::Key;

/// Nodes waiting for a pass, grouped by depth. A key may repeat or be stale: the node's flags are the truth.
#[derive(Default)]
pub(crate) struct DepthQueue {
    levels: BTreeMap<u32, Vec<Key>>,
    /// Emptied lists, so that a steady frame allocates none.
    spare: Vec<Vec<Key>>,
}

impl DepthQueue {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.levels.is_empty()
    }

    #[inline]
    pub fn push(&mut self, depth: u32, key: Key) {
        self.levels.entry(depth).or_insert_with(|| self.spare.pop().unwrap_or_default()).push(key);
    }

    /// Takes the shallowest level that is at least `depth` deep.
    pub fn take_from(&mut self, depth: u32) -> Option<(u32, Vec<Key>)> {
        let depth = *self.levels.range(depth..).next()?.0;
        self.levels.remove_entry(&depth)
    }

    pub fn take_deepest(&mut self) -> Option<Vec<Key>> {
        Some(self.levels.pop_last()?.1)
    }

    pub fn recycle(&mut self, mut keys: Vec<Key>) {
        if self.spare.len() < 16 {
            keys.clear();
            keys.shrink_to(1 << 16);
            self.spare.push(keys);
        }
    }
}
