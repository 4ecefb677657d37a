//! Names for nodes that outlive borrows of the scene.

use std::{fmt, hash::Hash, marker::PhantomData, num::NonZeroU32};

use crate::Node;

/// Names a node of type `T`. It is `Copy`, and stays safe to hold after the node is removed: it then names
/// nothing, as it does in any other scene.
pub struct Handle<T: ?Sized> {
    pub(crate) index: u32,
    pub(crate) stamp: NonZeroU32,
    node_type: PhantomData<fn() -> *const T>,
}

/// Names a node of any type. Every [`Handle`] converts into one.
pub type NodeId = Handle<dyn Node>;

impl<T: ?Sized> Handle<T> {
    #[inline]
    pub(crate) const fn new(index: u32, stamp: NonZeroU32) -> Self {
        Self { index, stamp, node_type: PhantomData }
    }

    /// The same node, without its type.
    #[inline]
    pub const fn id(self) -> NodeId {
        Handle::new(self.index, self.stamp)
    }
}

impl<T: Node> From<Handle<T>> for NodeId {
    #[inline]
    fn from(handle: Handle<T>) -> Self {
        handle.id()
    }
}

impl<T: ?Sized> Clone for Handle<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: ?Sized> Copy for Handle<T> {}

impl<T: ?Sized, U: ?Sized> PartialEq<Handle<U>> for Handle<T> {
    #[inline]
    fn eq(&self, other: &Handle<U>) -> bool {
        self.index == other.index && self.stamp == other.stamp
    }
}

impl<T: ?Sized> Eq for Handle<T> {}

impl<T: ?Sized> Hash for Handle<T> {
    #[inline]
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        state.write_u32(self.stamp.get());
    }
}

impl<T: ?Sized> fmt::Debug for Handle<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "node#{}", self.stamp)
    }
}
