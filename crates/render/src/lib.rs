//! Draws a Thumbtack scene with wgpu, redrawing only what changed.
