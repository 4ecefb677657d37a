//! Changes that take time.

mod easing;
mod play;
mod property;
mod script;
mod timing;
mod track;
mod transition;
mod value;

use std::time::Duration;

pub use easing::{Easing, EasingCurve};
pub use property::{AnyProperty, Property};
use rustc_hash::FxHashMap;
pub use script::Animation;
use smallvec::SmallVec;
pub use timing::{Spring, Timing};
pub use value::Animatable;

use self::{
    play::{Moment, Outcome, Playing},
    property::Kind,
    track::Track,
    transition::Block,
    value::Numbers,
};
use crate::{EventContext, NodeId, NodeMut, Scene, arena::Key, slot::Flags};

/// How many generations of animations that start one another are played in one frame.
const GENERATION_LIMIT: usize = 16;

/// Names a running animation, to stop it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AnimationId {
    node: NodeId,
    serial: u64,
}

struct Run {
    id: AnimationId,
    playing: Playing,
    wake: Duration,
    /// Whether it only changes its own node, so that nobody can tell it is late while that is not shown.
    keeps_to_itself: bool,
}

#[derive(Default)]
struct Animated {
    /// The serials of the runs on this node that have not been stopped.
    runs: SmallVec<[u64; 2]>,
    tracks: Vec<Track>,
}

#[derive(Default)]
pub(crate) struct Animator {
    runs: Vec<Run>,
    /// Runs that a node began on itself, and that start once it has its value back.
    waiting: Vec<Run>,
    nodes: FxHashMap<NodeId, Animated>,
    /// Nodes whose flags may no longer match their tracks.
    edited: Vec<NodeId>,
    serials: u64,
    stepping: bool,
    /// The node that an animation is setting a property of.
    writing: Option<Key>,
    blocks: Vec<Block>,
}

impl Animator {
    fn next_serial(&mut self) -> u64 {
        self.serials += 1;
        self.serials
    }

    fn edit(&mut self, node: NodeId) -> &mut Animated {
        self.edited.push(node);
        self.nodes.entry(node).or_default()
    }
}

impl Scene {
    /// Runs an animation on a node, from [`Scene::now`]. It moves the node's real values, so reads and hits always
    /// agree with the picture. Setting a property yourself interrupts its animation, and so does removing the node.
    #[doc(alias("runAction", "addAnimation"))]
    pub fn animate(&mut self, node: impl Into<NodeId>, animation: Animation) -> AnimationId {
        let (node, now) = (node.into(), self.now());
        let id = AnimationId { node, serial: self.animator.next_serial() };
        self.animator.edit(node).runs.push(id.serial);
        let keeps_to_itself = animation.keeps_to_itself();
        let run = Run { id, playing: Playing::new(&animation, node, now), wake: now, keeps_to_itself };
        if self.nodes.key(node).is_some_and(|key| self.nodes[key].has(Flags::LENT)) {
            self.animator.waiting.push(run);
        } else {
            self.start_run(run);
        }
        id
    }

    /// Stops an animation where it is.
    #[doc(alias = "stopAction")]
    pub fn stop_animation(&mut self, animation: AnimationId) {
        if self.is_running(animation) {
            let Animated { runs, tracks } = self.animator.edit(animation.node);
            runs.retain(|serial| *serial != animation.serial);
            tracks.retain(|track| track.run != animation);
        }
    }

    /// Whether an animation has not yet ended or been stopped.
    pub fn is_running(&self, animation: AnimationId) -> bool {
        let AnimationId { node, serial } = animation;
        self.contains(node) && self.animator.nodes.get(&node).is_some_and(|node| node.runs.contains(&serial))
    }

    /// Whether any animation is running on the node.
    pub fn is_animating(&self, node: impl Into<NodeId>) -> bool {
        let node = node.into();
        let is_active = |animated: &Animated| !animated.runs.is_empty() || !animated.tracks.is_empty();
        self.contains(node) && self.animator.nodes.get(&node).is_some_and(is_active)
    }

    pub(crate) fn next_animation_wake(&self) -> Option<Duration> {
        let mut earliest = None;
        for run in self.animator.waiting.iter().chain(&self.animator.runs) {
            if !self.is_running(run.id) {
                return Some(self.now());
            } else if run.keeps_to_itself && !self.is_shown(run.id.node) {
                continue;
            } else if run.wake <= self.now() {
                return Some(self.now());
            }
            earliest = Some(run.wake.min(earliest.unwrap_or(Duration::MAX)));
        }
        earliest
    }

    /// Called when a node has its value back.
    #[inline]
    pub(crate) fn start_waiting_animations(&mut self) {
        if !self.animator.waiting.is_empty() {
            std::mem::take(&mut self.animator.waiting).into_iter().for_each(|run| self.start_run(run));
        }
    }

    pub(crate) fn step_animations(&mut self, now: Duration) {
        self.animator.stepping = true;
        let mut kept = Vec::new();
        for _ in 0..GENERATION_LIMIT {
            let mut runs = std::mem::take(&mut self.animator.runs);
            runs.retain_mut(|run| run.wake > now && self.is_running(run.id) || self.play_run(run, now, true));
            if kept.is_empty() {
                kept = runs;
            } else {
                kept.append(&mut runs);
            }
        }
        kept.append(&mut self.animator.runs);
        self.animator.runs = kept;
        self.animator.stepping = false;
        self.update_animation_flags();
    }

    fn start_run(&mut self, mut run: Run) {
        if self.play_run(&mut run, self.now(), false) {
            self.animator.runs.push(run);
        }
        self.update_animation_flags();
    }

    /// Returns whether there is more of it to come.
    fn play_run(&mut self, run: &mut Run, now: Duration, may_call: bool) -> bool {
        if let Outcome::Wake(wake) = run.playing.play(self, Moment { run: run.id, now, may_call }) {
            run.wake = wake;
            return true;
        }
        self.animator.edit(run.id.node).runs.retain(|serial| *serial != run.id.serial);
        false
    }

    /// This waits for the end of a frame's steps, so that snapping stays off between one move and the next.
    fn update_animation_flags(&mut self) {
        while !self.animator.stepping
            && let Some(node) = self.animator.edited.pop()
        {
            let Some(Animated { runs, tracks }) = self.animator.nodes.get(&node) else { continue };
            let glides = tracks.iter().any(|track| track.property.kind == Kind::Placement);
            let (has_tracks, has_runs) = (!tracks.is_empty(), !runs.is_empty());
            if !has_tracks && !has_runs {
                self.animator.nodes.remove(&node);
            }
            if let Some(mut node) = self.get_mut(node) {
                let work = if node.slot().has(Flags::NO_SNAP) { Flags::empty() } else { Flags::RESHAPED };
                node.switch(Flags::GLIDES, glides, work);
                node.slot_mut().flags.set(Flags::ANIMATED, has_tracks);
            }
        }
    }
}

impl<T: ?Sized> NodeMut<'_, T> {
    /// Runs an animation on it. [`Scene::animate`] does the same and returns an id to stop it by.
    pub fn animate(&mut self, animation: Animation) -> &mut Self {
        self.scene.animate(self.handle().id(), animation);
        self
    }

    /// Stops all of its animations where they are.
    #[doc(alias("stopAllActions", "removeAllAnimations"))]
    pub fn stop_animations(&mut self) -> &mut Self {
        *self.scene.animator.edit(self.handle().id()) = Animated::default();
        self.scene.update_animation_flags();
        self
    }
}

impl EventContext<'_> {
    /// Runs an animation on this node, as [`Scene::animate`] does. It may be of the node's own properties.
    pub fn animate(&mut self, animation: Animation) -> AnimationId {
        let id = self.id();
        self.scene().animate(id, animation)
    }
}
