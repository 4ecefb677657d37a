//! Lays a node out again when another, anywhere in the tree, has moved in the window.

use std::rc::Rc;

use glam::{DAffine2, DVec2};
use thumbtack_paint::{Rect, Theme};

use crate::{NodeId, Scene, slot::Flags};

pub(crate) struct Watch {
    watcher: NodeId,
    watched: NodeId,
    seen: Option<Sighting>,
}

#[derive(PartialEq)]
struct Sighting {
    to_window: DAffine2,
    bounds: Rect,
    is_reachable: bool,
    theme: Rc<Theme>,
    window: DVec2,
}

impl Scene {
    /// Lays `watcher` out again, in the same frame, whenever `watched` moves in the window, changes size or theme, or
    /// is removed, hidden or disabled, and whenever the window changes size. It lasts until `watcher` is removed.
    ///
    /// Each watch adds a climb from `watched` to the root to every frame in which anything is laid out.
    pub fn watch(&mut self, watcher: impl Into<NodeId>, watched: impl Into<NodeId>) {
        self.watches.push(Watch { watcher: watcher.into(), watched: watched.into(), seen: None });
    }

    /// Queues the watchers that have something new to see, and returns whether there are any.
    pub(crate) fn wake_watchers(&mut self) -> bool {
        let mut watches = std::mem::take(&mut self.watches);
        watches.retain_mut(|watch| {
            let Some(watcher) = self.nodes.key(watch.watcher) else { return false };
            let seen = self.nodes.key(watch.watched).map(|key| Sighting {
                to_window: Some(self.window_transform(key)).filter(DAffine2::is_finite).unwrap_or(DAffine2::ZERO),
                bounds: self.nodes[key].bounds(),
                is_reachable: self.is_reachable(watch.watched),
                theme: self.themes.of(key).clone(),
                window: self.size(),
            });
            if seen != watch.seen {
                watch.seen = seen;
                self.mark(watcher, Flags::NEEDS_LAYOUT);
            }
            true
        });
        self.watches = watches;
        !self.layout_queue.is_empty()
    }
}
