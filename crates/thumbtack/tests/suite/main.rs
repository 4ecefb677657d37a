//! Tests of the whole toolkit through its public API, in one binary to keep builds short.

mod accessibility;
mod desktop;
mod harness;
mod hits;
mod layout;
mod placement;
mod scroll_view;
mod table_view;
mod text;
mod tree;
mod incremental;
mod picture_node;
mod pictures;
mod window;
mod drawing;
mod edges;
mod frames;
mod looks;
mod custom_drawing;
mod embedding;
mod poses;
mod controls;
mod text_fields;
mod themes;
