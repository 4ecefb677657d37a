//! Plays the steps of an [`Animation`]. Each starts when the last one ended, not when a frame noticed, so the result
//! is the same at any frame rate.

use std::time::Duration;

use super::{
    property::Kind,
    script::{Step, Tween},
};
use crate::{Animation, AnimationId, NodeId, Scene, slot::Flags};

/// The most rounds of a repeat in one frame. After a longer gap it carries on from the present.
const ROUND_LIMIT: u32 = 1000;

#[derive(Clone, Copy)]
pub(super) enum Outcome {
    /// It needs playing again at this time.
    Wake(Duration),
    /// It finished at this time.
    Finished(Duration),
    Interrupted,
}

#[derive(Clone, Copy)]
pub(super) struct Moment {
    pub run: AnimationId,
    pub now: Duration,
    /// False while starting within an edit, where the app's code must not run.
    pub may_call: bool,
}

/// A step and how far it has got.
pub(super) struct Playing {
    animation: Animation,
    node: NodeId,
    /// When it started; for a chain or a parallel, when the latest of its parts ended.
    time: Duration,
    /// The steps within it that are under way.
    parts: Vec<Playing>,
    /// How many parts it has begun, or for a tween its track's serial. 0 before it starts.
    progress: u64,
    interrupted: bool,
}

impl Playing {
    pub fn new(animation: &Animation, node: NodeId, time: Duration) -> Self {
        Self { animation: animation.clone(), node, time, parts: Vec::new(), progress: 0, interrupted: false }
    }

    /// This recurses only as deep as the app's own expression nests.
    pub fn play(&mut self, scene: &mut Scene, at: Moment) -> Outcome {
        let animation = self.animation.clone();
        match &*animation.0 {
            Step::Tween(tween) => self.tween(scene, at, tween),
            Step::Delay(_) if !scene.is_running(at.run) => Outcome::Interrupted,
            Step::Delay(delay) => match self.time.saturating_add(*delay) {
                end if end <= at.now => Outcome::Finished(end),
                end => Outcome::Wake(end),
            },
            Step::Sequence(steps) => self.chain(scene, at, u32::MAX, |index| steps.get(index as usize)),
            Step::Repeat(body, times) => self
                .chain(scene, at, ROUND_LIMIT, |round| times.is_none_or(|times| round < times.into()).then_some(body)),
            Step::Parallel(parts) => self.together(scene, at, parts),
            Step::On(inner, node) => {
                self.node = *node;
                self.together(scene, at, std::slice::from_ref(inner))
            }
            Step::OnEnd(inner, call) => match self.together(scene, at, std::slice::from_ref(inner)) {
                Outcome::Wake(time) => Outcome::Wake(time),
                _ if !at.may_call => Outcome::Wake(at.now),
                outcome => {
                    let finished = !self.interrupted && scene.is_running(at.run);
                    scene.clock.now = scene.clock.now.max(self.time);
                    call(scene, finished);
                    if finished { outcome } else { Outcome::Interrupted }
                }
            },
        }
    }

    fn tween(&mut self, scene: &mut Scene, at: Moment, tween: &Tween) -> Outcome {
        let is_lent = scene.nodes.key(self.node).is_some_and(|key| scene.nodes[key].has(Flags::LENT));
        if is_lent && tween.property.id.kind == Kind::Own {
            return Outcome::Wake(at.now);
        }
        let is_running = scene.is_running(at.run);
        if is_running && self.progress == 0 {
            let Some(serial) = scene.start_track(at.run, self.node, tween, self.time) else {
                return Outcome::Interrupted;
            };
            self.progress = serial;
        }
        match is_running.then(|| scene.step_track(self.node, self.progress, &tween.property, at.now)).flatten() {
            Some(end) if end > at.now => Outcome::Wake(at.now),
            end => {
                scene.end_track(self.node, self.progress);
                end.map_or(Outcome::Interrupted, Outcome::Finished)
            }
        }
    }

    fn chain<'a>(
        &mut self,
        scene: &mut Scene,
        at: Moment,
        limit: u32,
        part: impl Fn(u64) -> Option<&'a Animation>,
    ) -> Outcome {
        for _ in 0..limit {
            if self.parts.is_empty() {
                let Some(next) = part(self.progress) else { return Outcome::Finished(self.time) };
                self.parts.push(Self::new(next, self.node, self.time));
                self.progress += 1;
            }
            match self.parts[0].play(scene, at) {
                Outcome::Finished(end) => self.time = end,
                outcome => return outcome,
            }
            self.parts.clear();
        }
        self.time = at.now;
        if scene.is_running(at.run) { Outcome::Wake(at.now) } else { Outcome::Interrupted }
    }

    fn together(&mut self, scene: &mut Scene, at: Moment, parts: &[Animation]) -> Outcome {
        if std::mem::replace(&mut self.progress, 1) == 0 {
            self.parts = parts.iter().map(|part| Self::new(part, self.node, self.time)).collect();
        }
        let mut wake = Duration::MAX;
        self.parts.retain_mut(|part| {
            let outcome = part.play(scene, at);
            match outcome {
                Outcome::Wake(time) => wake = wake.min(time),
                Outcome::Finished(end) => self.time = self.time.max(end),
                Outcome::Interrupted => self.interrupted = true,
            }
            matches!(outcome, Outcome::Wake(_))
        });
        match (self.parts.is_empty(), self.interrupted) {
            (false, _) => Outcome::Wake(wake),
            (true, false) => Outcome::Finished(self.time),
            (true, true) => Outcome::Interrupted,
        }
    }
}
