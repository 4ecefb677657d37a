//! Where nodes are stored.

use std::{
    num::NonZeroU32,
    ops::{Index, IndexMut},
    sync::atomic::{AtomicU32, Ordering},
};

use crate::{Group, Handle, NodeId, slot::Slot};

/// A node's place in the [`Arena`]. Links between live nodes need no stamp.
pub(crate) type Key = u32;

pub(crate) const ROOT: Key = 0;
pub(crate) const ROOT_STAMP: NonZeroU32 = NonZeroU32::MIN;

/// Stamps come from one counter for the process, so that a handle is dead in every scene but its own.
pub(crate) fn next_stamp() -> NonZeroU32 {
    static NEXT: AtomicU32 = AtomicU32::new(2);
    NonZeroU32::new(NEXT.fetch_add(1, Ordering::Relaxed)).unwrap_or(NonZeroU32::MAX)
}

pub(crate) struct Arena {
    slots: Vec<Slot>,
    free: Vec<Key>,
}

impl Arena {
    pub fn with_root(root: Slot) -> Self {
        Self { slots: vec![Slot { stamp: Some(ROOT_STAMP), ..root }], free: Vec::new() }
    }

    #[inline]
    pub fn insert(&mut self, slot: Slot) -> Key {
        let slot = Slot { stamp: Some(next_stamp()), ..slot };
        if let Some(key) = self.free.pop() {
            self[key] = slot;
            key
        } else {
            self.slots.push(slot);
            self.slots.len() as Key - 1
        }
    }

    pub fn remove(&mut self, key: Key) -> Slot {
        self.free.push(key);
        std::mem::replace(&mut self[key], Slot::new(Group))
    }

    pub fn len(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    /// The key of every slot, free ones too.
    pub fn keys(&self) -> std::ops::Range<Key> {
        0..self.slots.len() as Key
    }

    /// The key of a live node.
    #[inline]
    pub fn key<T: ?Sized>(&self, handle: Handle<T>) -> Option<Key> {
        (self.slots.get(handle.index as usize)?.stamp == Some(handle.stamp)).then_some(handle.index)
    }

    /// The id of the node at `key`. For a free slot, it is an id that names nothing.
    #[inline]
    pub fn id(&self, key: Key) -> NodeId {
        Handle::new(key, self[key].stamp.unwrap_or(NonZeroU32::MAX))
    }

    /// Every live node.
    pub fn ids(&self) -> impl Iterator<Item = NodeId> {
        self.slots.iter().zip(0..).filter_map(|(slot, key)| Some(Handle::new(key, slot.stamp?)))
    }

    /// The node, then its parent, and so on.
    pub fn ancestry(&self, key: Key) -> impl Iterator<Item = Key> {
        std::iter::successors(Some(key), |&key| self[key].parent())
    }
}

impl Index<Key> for Arena {
    type Output = Slot;

    #[inline]
    fn index(&self, key: Key) -> &Slot {
        &self.slots[key as usize]
    }
}

impl IndexMut<Key> for Arena {
    #[inline]
    fn index_mut(&mut self, key: Key) -> &mut Slot {
        &mut self.slots[key as usize]
    }
}
