//! Colours, the canvas that Thumbtack nodes paint on, and its display lists.
