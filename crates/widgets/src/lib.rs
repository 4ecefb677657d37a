//! The built-in Thumbtack node types.
