//! Opening any node above everything else, beside another.

use glam::DVec2;
use thumbtack_paint::Rect;
use thumbtack_tree::{Node, NodeId, NodeMut, Scene};

use super::{
    host::Host,
    placing::{Placing, Side},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Manner {
    Focused,
    Passive,
    Modal,
}

/// How to open a node above everything else, clear of its opener's clips and inside the window.
///
/// It has its opener's theme, rotation and scale, and follows it. It holds the keyboard focus, and gives it back as it
/// closes: on Escape, on a press outside it, when the window loses the keyboard, and when its opener is removed, hidden,
/// disabled or scrolled out of sight. To close it yourself, remove the node.
///
/// ```
/// # use thumbtack_tree::Scene;
/// # use thumbtack_widgets::{Panel, Popup, PopupPanel, Side};
/// let mut scene = Scene::new([400.0, 300.0]);
/// let swatch = scene.add(Scene::ROOT, Panel::new()).set_frame([20.0, 20.0, 40.0, 40.0]).handle();
/// let picker = Popup::new().side(Side::Right).open(&mut scene, swatch, PopupPanel).set_size([160.0, 120.0]).handle();
/// assert_eq!(scene.node_mut(picker).world_corners()[0].to_array(), [64.0, 20.0]);
/// scene.remove(picker);
/// ```
#[doc(alias("popover", "flyout", "overlay"))]
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Popup {
    pub(super) placing: Placing,
    pub(super) anchor: Option<Rect>,
    pub(super) is_upright: bool,
    pub(super) manner: Manner,
}

/// The popup that showed this node has closed, for whatever reason, and the node is gone. It is sent to the opener.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PopupClosed(pub NodeId);

impl Default for Popup {
    fn default() -> Self {
        let placing = Placing { side: Side::Below, align: 0.0, gap: 4.0 };
        Self { placing, anchor: None, is_upright: false, manner: Manner::Focused }
    }
}

impl Popup {
    /// Just under the opener, with their left edges in line.
    pub fn new() -> Self {
        Self::default()
    }

    /// In the middle of the window, upright, over a scrim that takes all input. It stays through outside presses, and
    /// through the loss of the window's focus or of its opener. [`Dialog`](crate::Dialog) is built on it.
    pub fn modal() -> Self {
        Self { manner: Manner::Modal, ..Self::new() }
    }

    /// On this side, or on the opposite one if there is more room for it there.
    pub fn side(self, side: Side) -> Self {
        Self { placing: Placing { side, ..self.placing }, ..self }
    }

    /// Along that side: 0 lines up the left or top edges, 0.5 the middles and 1 the far edges.
    pub fn align(self, align: f64) -> Self {
        Self { placing: Placing { align, ..self.placing }, ..self }
    }

    /// This far from the opener. The default is 4.
    pub fn gap(self, gap: f64) -> Self {
        Self { placing: Placing { gap, ..self.placing }, ..self }
    }

    /// Beside this part of the opener's own space, and not the whole of it.
    pub fn beside(self, rect: impl Into<Rect>) -> Self {
        Self { anchor: Some(rect.into()), ..self }
    }

    /// At a point of the opener's own space.
    pub fn at(self, point: impl Into<DVec2>) -> Self {
        self.beside(Rect::from_origin_size(point, DVec2::ZERO))
    }

    /// Level with the window and at its scale, however the opener is turned or zoomed.
    pub fn upright(self) -> Self {
        Self { is_upright: true, ..self }
    }

    /// Leaving the focus where it is, as a tooltip or a list of suggestions does. A press on the opener does not close
    /// it, and one that does close it goes on to what was pressed.
    pub fn passive(self) -> Self {
        Self { manner: Manner::Passive, ..self }
    }

    /// Adds `content` to the scene and shows it. Give it a size or a layout, and children; the popup sets its position
    /// and transform. Its events bubble to the root, and not through the opener.
    ///
    /// # Panics
    /// If `opener` was removed.
    #[track_caller]
    pub fn open<T: Node>(self, scene: &mut Scene, opener: impl Into<NodeId>, content: T) -> NodeMut<'_, T> {
        let content = Host::open(self, scene, opener.into(), content);
        scene.node_mut(content)
    }
}
