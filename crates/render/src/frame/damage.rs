//! Turns the scene's changes into the areas of each picture that must be drawn again.

use std::time::Duration;

use glam::DAffine2;
use rustc_hash::FxHashMap;
use thumbtack_paint::Rect;
use thumbtack_tree::{
    NodeId, Scene,
    drawing::{Change, ChangeKind, DrawnNode, Order},
};

use super::{scroll::Scroll, trace::Trace};
use crate::{
    geometry::EVERYTHING,
    gpu::Resources,
    kept::{picture::Picture, space::Spaces},
};

/// With more changes than this, those under one parent count as one area.
const ONE_BY_ONE_LIMIT: usize = 256;

/// Where a node's own space lands: in the nearest node above it that has effects, or else in the window.
#[derive(Clone, Copy)]
struct Landing {
    host: Option<NodeId>,
    to_host: DAffine2,
    clip: Rect,
    /// How many pixels snapped scroll offsets may have moved it by.
    slack: f64,
}

impl Landing {
    fn at(host: Option<NodeId>, to_host: DAffine2) -> Self {
        Self { host, to_host, clip: EVERYTHING, slack: 0.0 }
    }

    /// The landing of `node`, given its parent's.
    fn descend(parent: Option<Self>, node: DrawnNode<'_>) -> Option<Self> {
        let mut landing = if node.effects().is_some() || node.in_parent().is_some_and(|(order, _)| order == Order::MASK)
        {
            Self::at(Some(node.id()), DAffine2::IDENTITY)
        } else {
            let parent = parent.filter(|_| node.is_visible())?;
            Self { to_host: parent.to_host * node.to_parent(), slack: parent.slack + slack(node), ..parent }
        };
        if let Some(clip) = node.clip() {
            landing.clip = landing.clip.intersection(clip.extent(node.bounds()).transform(&landing.to_host));
        }
        Some(landing)
    }
}

fn slack(node: DrawnNode<'_>) -> f64 {
    if node.scrolls() { 0.5 } else { 0.0 }
}

pub struct Damage<'a> {
    pub scene: &'a Scene,
    pub spaces: &'a mut Spaces,
    pub picture: &'a mut Picture,
    /// From the scene's box to the window's picture.
    pub to_pixels: DAffine2,
    /// How many pixels ink can reach beyond a node's reach.
    pub padding: f64,
    pub trace: Option<&'a mut Trace>,
    landings: FxHashMap<NodeId, Option<Landing>>,
}

impl<'a> Damage<'a> {
    pub fn new(
        scene: &'a Scene,
        spaces: &'a mut Spaces,
        picture: &'a mut Picture,
        to_pixels: DAffine2,
        padding: f64,
    ) -> Self {
        Self { scene, spaces, picture, to_pixels, padding, trace: None, landings: FxHashMap::default() }
    }

    /// Follows the changes: marks what is kept of them as out of date, and damages where they show.
    pub fn apply(mut self, changes: &[Change], gpu: &mut Resources, now: Duration) {
        let scroll = Scroll::find(&mut self, changes);
        let mut pending: Option<(NodeId, Rect)> = None;
        for change in changes {
            self.spaces.follow(self.scene, change, now);
            if change.node == Scene::ROOT {
                self.picture.damage_all();
                self.trace(change.node, EVERYTHING);
            }
            if change.damage.is_nothing() || scroll.as_ref().is_some_and(|scroll| scroll.explains(change)) {
                continue;
            }
            let Some((within, area)) = self.locate(change) else { continue };
            match &mut pending {
                Some((node, sum)) if *node == within && changes.len() > ONE_BY_ONE_LIMIT => *sum = sum.union(area),
                _ => pending.replace((within, area)).into_iter().for_each(|(node, area)| self.add(node, area)),
            }
        }
        pending.into_iter().for_each(|(node, area)| self.add(node, area));
        if let Some(scroll) = scroll {
            if let Some((node, strips)) = scroll.uncovered() {
                strips.into_iter().for_each(|strip| self.trace(node, strip));
            }
            scroll.apply(self.picture, gpu);
        }
    }

    /// Notes, for a frame observer, pixels of the window that a change within `node` damaged.
    #[inline]
    fn trace(&mut self, node: NodeId, pixels: Rect) {
        if let Some(trace) = &mut self.trace {
            trace.note_damage(self.scene, node, pixels.intersection(self.picture.bounds()));
        }
    }

    /// A node, and the change's damage in that node's own space.
    #[inline]
    fn locate(&self, change: &Change) -> Option<(NodeId, Rect)> {
        if change.kind != ChangeKind::Repainted {
            return Some((change.parent, change.damage));
        }
        let node = DrawnNode::get(self.scene, change.node)?;
        // Going straight to the parent saves working out a landing for each of many leaves.
        if node.child_count() == 0 && node.effects().is_none() && change.order != Order::MASK && !node.scrolls() {
            node.is_visible().then(|| (change.parent, change.damage.transform(&node.to_parent())))
        } else {
            Some((change.node, change.damage))
        }
    }

    /// Damages an area of a node's own space, in each layer around it and in the window.
    fn add(&mut self, within: NodeId, mut area: Rect) {
        let mut landing = DrawnNode::get(self.scene, within).and_then(|node| self.landing(node));
        let mut padding = self.padding;
        while let Some(Landing { host, to_host, clip, slack: own_slack }) = landing {
            // Padding is in pixels and comes last, so an area just outside a clip must not be lost to it.
            let landed = area.transform(&to_host);
            area = Rect { min: landed.min.max(clip.min).min(clip.max), max: landed.max.max(clip.min).min(clip.max) };
            padding += own_slack;
            let canvas = match host {
                None => Some((&mut *self.picture, DAffine2::IDENTITY)),
                Some(host) => self.spaces.get(host).and_then(|space| space.layer.as_mut()).map(|layer| layer.canvas()),
            };
            let has_backdrops = canvas.as_ref().is_some_and(|(picture, _)| picture.has_backdrops);
            if let Some((picture, to_pixels)) = canvas
                && landed.transform(&to_pixels).inflate(padding).overlaps(clip.transform(&to_pixels))
            {
                let pixels = area.transform(&to_pixels).inflate(padding);
                picture.add_damage(pixels);
                if host.is_none() {
                    self.trace(within, pixels);
                }
            }
            let Some(host) = host.and_then(|host| DrawnNode::get(self.scene, host)) else { return };
            if clip.is_nothing() || !host.is_visible() {
                return;
            }
            // A backdrop blur carries a change across its layer.
            if has_backdrops {
                area = area.union(host.content_reach());
            }
            let spread = host.effects().map_or(area, |effects| effects.spread(area, host.y_axis()));
            area = spread.transform(&host.to_parent());
            padding += slack(host);
            landing = self.parent_landing(host);
        }
    }

    fn parent_landing(&mut self, node: DrawnNode<'a>) -> Option<Landing> {
        match node.parent() {
            Some(parent) => self.landing(parent),
            None => (node.id() == Scene::ROOT).then(|| Landing::at(None, self.to_pixels)),
        }
    }

    /// `None` if the node is hidden or detached, and in no layer.
    fn landing(&mut self, node: DrawnNode<'a>) -> Option<Landing> {
        let ancestry = std::iter::successors(Some(node), |node| node.parent());
        let unknown: smallvec::SmallVec<[_; 8]> =
            ancestry.take_while(|node| !self.landings.contains_key(&node.id())).collect();
        let Some(&top) = unknown.last() else { return self.landings[&node.id()] };
        let mut landing = self.parent_landing(top);
        for node in unknown.into_iter().rev() {
            landing = Landing::descend(landing, node);
            self.landings.insert(node.id(), landing);
        }
        landing
    }
}
