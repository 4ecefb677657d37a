//! Runs a Thumbtack scene in a winit window.
