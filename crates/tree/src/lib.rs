//! The Thumbtack scene: nodes, placement, layout and hit testing.
