//! Draws a Thumbtack scene with wgpu, redrawing only what changed.
//!
//! A [`Renderer`] keeps three things between frames: GPU data for what is in or near the view (`kept`), the
//! picture itself, and its place in the scene's journal. A frame turns the journal into damage, walks what the
//! damage touches and draws that (`frame`), through thin wrappers over wgpu (`gpu`).

mod frame;
mod geometry;
mod gpu;
mod kept;
mod renderer;

pub use frame::trace::FrameObserved;
pub use gpu::{Gpu, GpuError, present::HostPass, producers::Production};
pub use renderer::{Frame, FrameStats, Renderer};
