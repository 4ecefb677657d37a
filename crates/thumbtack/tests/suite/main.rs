//! Tests of the whole toolkit through its public API, in one binary to keep builds short.

mod hits;
mod placement;
mod tree;
mod incremental;
mod pictures;
mod window;
