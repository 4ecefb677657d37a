//! Compiles the node types of the `custom_nodes` example in a crate outside the workspace, and tests them.

#![cfg(test)]

#[path = "../../../examples/custom_nodes/aurora.rs"]
pub mod aurora;
#[path = "../../../examples/custom_nodes/color_wheel.rs"]
pub mod color_wheel;
#[path = "../../../examples/custom_nodes/dial.rs"]
pub mod dial;
#[path = "../../../examples/custom_nodes/radial.rs"]
pub mod radial;
#[path = "../../../examples/custom_nodes/scene_view.rs"]
pub mod scene_view;
#[path = "../../../examples/embed/world.rs"]
pub mod world;

mod behaviour;
mod drawing;
mod scene_files;
