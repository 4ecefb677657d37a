//! A retained-mode scene-graph UI toolkit on wgpu.
