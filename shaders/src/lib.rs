//! The WGSL that the Thumbtack renderer runs.
