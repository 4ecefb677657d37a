//! Tells a scene's frame observer what each frame cost, without counting the observer's own pixels.

use std::time::{Duration, Instant};

use glam::DAffine2;
use thumbtack_paint::Rect;
use thumbtack_tree::{
    NodeId, Scene,
    drawing::{Change, ChangeKind},
};

use crate::{FrameStats, kept::region::Region};

/// Sent to the scene's [frame observer](Scene::set_frame_observer) after each frame in which something outside the
/// observer's subtree changed. So the observer may show it without causing another.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FrameObserved {
    /// What the frame cost. Its damaged area is that of [`FrameObserved::damage`].
    pub stats: FrameStats,
    /// How long the CPU took to lay it out, paint it and encode it.
    pub time: Duration,
    /// What was drawn again for changes outside the observer, in the window's logical pixels.
    pub damage: Vec<Rect>,
    /// Whether the observer changed too, so that the time and the other figures include its work.
    pub is_shared: bool,
    /// The nodes whose children may be others or in another order, or `None` if any may be.
    pub rearranged: Option<Vec<NodeId>>,
}

/// What is gathered during one frame.
pub struct Trace {
    observer: NodeId,
    started: Instant,
    damage: Region,
    has_news: bool,
    is_shared: bool,
    rearranged: Option<Vec<NodeId>>,
}

impl Trace {
    /// `None` if nothing observes the scene.
    pub fn start(scene: &Scene) -> Option<Self> {
        let (observer, started, damage) = (scene.frame_observer()?, Instant::now(), Region::default());
        Some(Self { observer, started, damage, has_news: false, is_shared: false, rearranged: None })
    }

    /// Sorts the frame's changes into the observer's and the rest. With `None` anything may have changed.
    pub fn note_changes(&mut self, scene: &Scene, changes: Option<&[Change]>) {
        let Some(changes) = changes else {
            (self.has_news, self.is_shared) = (true, true);
            return;
        };
        let mut rearranged = Vec::new();
        let is_observer = |change: &Change| change.node == self.observer;
        for siblings in changes.chunk_by(|a, b| a.parent == b.parent && is_observer(a) == is_observer(b)) {
            let parent = siblings[0].parent;
            // A parent that has gone was itself a change, which says whose it was.
            if is_observer(&siblings[0]) || self.is_observers(scene, parent) {
                self.is_shared = true;
            } else if scene.contains(parent) {
                self.has_news = true;
                if siblings.iter().any(|change| matches!(change.kind, ChangeKind::Left | ChangeKind::Reshaped)) {
                    rearranged.push(parent);
                }
            }
        }
        self.rearranged = Some(rearranged);
    }

    /// Notes pixels that a change within `node` damaged.
    pub fn note_damage(&mut self, scene: &Scene, node: NodeId, pixels: Rect) {
        if !self.damage.encloses(pixels) && !self.is_observers(scene, node) {
            self.damage.add(pixels);
        }
    }

    fn is_observers(&self, scene: &Scene, node: NodeId) -> bool {
        node == self.observer || scene.get(node).is_some_and(|node| node.ancestors().any(|id| id == self.observer))
    }

    pub fn finish(self, scene: &mut Scene, stats: FrameStats, to_pixels: DAffine2) {
        let Self { observer, started, damage, has_news, is_shared, rearranged } = self;
        if has_news || !damage.is_empty() {
            let stats = FrameStats { damaged_area: damage.area() as usize, ..stats };
            let damage = damage.rects().iter().map(|rect| rect.transform(&to_pixels.inverse())).collect();
            scene.emit(observer, FrameObserved { stats, time: started.elapsed(), damage, is_shared, rearranged });
        }
    }
}
