//! The passes over the tree, one a file.

mod hit;
mod hit_margin;
mod layout;
mod paint;
pub(crate) mod queue;
pub(crate) mod watch;
