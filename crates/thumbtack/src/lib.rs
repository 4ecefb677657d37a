//! A retained-mode scene-graph UI toolkit on wgpu: any widget under any transform, and a frame that costs only
//! what changed.

mod error;
mod headless;

pub use error::Error;
pub use glam;
pub use headless::Headless;
pub use thumbtack_load::*;
pub use thumbtack_paint::*;
pub use thumbtack_render::*;
pub use thumbtack_text::*;
pub use thumbtack_tree::*;
pub use thumbtack_widgets::*;
pub use thumbtack_window::*;
pub use wgpu;
pub use winit;

/// What most programs use: `use thumbtack::prelude::*;`.
pub mod prelude {
    pub use glam::{DAffine2, DVec2};

    pub use crate::*;
}
