//! The Thumbtack scene: a tree of nodes, where they are, the input that they get and how they move.
//!
//! Nothing here touches a GPU or a window. Edits only mark nodes; each pass then works from its own list of
//! marked nodes, so its cost follows what changed.
//!
//! ```
//! use thumbtack_tree::{Anchors, Group, Scene};
//!
//! let mut scene = Scene::new([800.0, 600.0]);
//! let card = scene.add(Scene::ROOT, Group).set_size([200.0, 100.0]).dock(Anchors::CENTER).handle();
//! assert_eq!(scene.node_mut(card).frame().to_array(), [300.0, 250.0, 200.0, 100.0]);
//! ```

mod accessibility;
mod anchors;
mod animation;
mod arena;
mod children;
mod clipboard;
mod clock;
pub mod drawing;
mod effects;
mod grid;
mod hairlines;
mod handle;
mod input;
mod layout;
mod node;
mod node_mut;
mod node_ref;
mod passes;
mod placement;
mod problems;
mod scene;
mod slot;
#[cfg(test)]
mod tests;
mod theming;
mod wall_clock;

pub use accessibility::{AccessAction, AccessContext, AccessTree};
pub use accesskit::{self, Role};
pub use anchors::{Anchors, Edge};
pub use animation::{Animatable, Animation, AnimationId, AnyProperty, Easing, EasingCurve, Property, Spring, Timing};
pub use clipboard::Clipboard;
pub use clock::TimerId;
pub use effects::{BlendMode, Clip, Effects, MaskMode};
pub use handle::{Handle, NodeId};
pub use input::*;
pub use layout::{
    Align, AspectRatio, CanvasScaler, Flex, Grid, Insets, Justify, Layout, LayoutItem, Length, MeasureContext, Track,
};
pub use node::{Group, HitContext, KnownSize, LayoutContext, Node};
pub use node_mut::NodeMut;
pub use node_ref::NodeRef;
pub use placement::Placement;
pub use problems::Problem;
pub use scene::{ReparentError, Scene};
pub use wall_clock::WallClock;
