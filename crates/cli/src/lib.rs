//! The thumbtack command: render, inspect and view SVG and scene files.
