//! Loads SVG and scene files into a Thumbtack scene.
