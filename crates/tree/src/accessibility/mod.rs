//! What screen readers are told, and what they ask for.

mod actions;
mod describe;
mod mirror;
mod overrides;
mod relations;

use std::{cell::RefCell, rc::Weak};

pub use actions::AccessAction;
pub use describe::AccessContext;
pub use mirror::AccessTree;
pub(crate) use overrides::Overrides;
use rustc_hash::FxHashSet;

use crate::{Handle, NodeId, Scene, arena::Key};

/// The nodes that one [`AccessTree`] must describe again.
type Stale = RefCell<FxHashSet<NodeId>>;

/// The trees that follow a scene. It is empty until a reader connects.
pub(crate) type Followers = Vec<Weak<Stale>>;

impl Scene {
    /// Notes that a node's description, place or very existence may have changed.
    #[inline]
    pub(crate) fn redescribe(&mut self, key: Key) {
        if !self.followers.is_empty() {
            self.tell_followers(key);
        }
    }

    #[cold]
    fn tell_followers(&mut self, key: Key) {
        let id = self.nodes.id(key);
        self.followers.retain(|stale| stale.upgrade().map(|stale| stale.borrow_mut().insert(id)).is_some());
    }
}

impl<T: ?Sized> Handle<T> {
    /// The id that AccessKit knows the node by, to relate another node to it.
    pub fn access_id(self) -> accesskit::NodeId {
        accesskit::NodeId(self.stamp.get().into())
    }

    /// The id that AccessKit knows one of the node's [parts](AccessContext::add_part) by.
    pub fn access_part_id(self, part: u32) -> accesskit::NodeId {
        accesskit::NodeId(u64::from(self.stamp.get()) << 32 | u64::from(part))
    }
}

/// The stamp of the node that an AccessKit id belongs to, and the part that it names.
fn split_id(id: accesskit::NodeId) -> (u32, Option<u32>) {
    match ((id.0 >> 32) as u32, id.0 as u32) {
        (0, stamp) => (stamp, None),
        (stamp, part) => (stamp, Some(part)),
    }
}
