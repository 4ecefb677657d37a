//! The work of one frame: damage from the scene's changes, a walk over what it touches, and the passes that draw it.

pub mod blur;
pub mod damage;
pub mod layer;
mod lens;
mod schedule;
mod scroll;
pub mod trace;
pub mod walk;
