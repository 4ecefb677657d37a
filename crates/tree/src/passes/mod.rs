//! The passes over the tree, one a file.

mod hit;
mod layout;
mod paint;
pub(crate) mod queue;
pub(crate) mod watch;
