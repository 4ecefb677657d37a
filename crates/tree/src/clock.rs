//! The scene's time, which it is told and never reads, and what waits on it.

use std::{collections::BTreeMap, time::Duration};

use rustc_hash::FxHashMap;

use crate::{NodeId, Scene, Tick, TimerFired, slot::Flags};

/// The most periods that a repeating timer makes up after a gap, such as a laptop's sleep.
const CATCH_UP_LIMIT: u32 = 100;
/// The most timers that run in the same advance that started them, so that a chain of them cannot hang it.
const CHAIN_LIMIT: usize = 1000;
const SHORTEST_PERIOD: Duration = Duration::from_millis(1);

/// Names a timer, to cancel it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TimerId(u64);

type Call = dyn FnMut(&mut Scene, TimerId);

struct Timer {
    period: Option<Duration>,
    /// The node that it ends with.
    owner: NodeId,
    call: Box<Call>,
}

#[derive(Default)]
pub(crate) struct Clock {
    pub now: Duration,
    advancing: bool,
    timers: BTreeMap<(Duration, TimerId), Timer>,
    /// When each live timer is due, including one that is running.
    due: FxHashMap<TimerId, Duration>,
    timers_started: u64,
    /// The nodes that want a tick, in the order they asked.
    ticks: Vec<NodeId>,
    tick_asked_at: FxHashMap<NodeId, Duration>,
}

impl Scene {
    /// The time that the scene was last advanced to. It starts at zero.
    pub fn now(&self) -> Duration {
        self.clock.now
    }

    /// Moves the clock on: runs the timers that are due, each at its own time, then animations and ticks, and finds
    /// what is now under the mouse. Call it before each frame and before each input. The clock never goes back.
    ///
    /// # Panics
    /// If it is called from a handler, a timer or a node's method.
    #[track_caller]
    pub fn advance_to(&mut self, now: Duration) {
        assert!(!self.is_busy() && !self.clock.advancing, "the clock cannot be advanced from a handler or a timer");
        self.clock.advancing = true;
        // A layout may start animations and ask for ticks, which belong to the time of the change.
        self.flush_layout();
        self.deliver_queued();
        let now = now.max(self.clock.now);
        self.run_timers(now);
        self.step_animations(now);
        self.clock.now = now;
        let asked_at = std::mem::take(&mut self.clock.tick_asked_at);
        for node in std::mem::take(&mut self.clock.ticks) {
            self.notify(vec![node], Tick { elapsed: now.saturating_sub(asked_at[&node]) });
        }
        self.settle_input();
        self.clock.advancing = false;
    }

    /// [Advances](Scene::advance_to) the clock by this much.
    #[track_caller]
    pub fn advance_by(&mut self, time: Duration) {
        self.advance_to(self.now().saturating_add(time));
    }

    /// When the scene next needs [`Scene::advance_to`]: [`Scene::now`] while anything is in motion, a later time for
    /// a timer or a delay, and `None` at rest. Ask after drawing, as a layout may start something.
    ///
    /// The motion of hidden and detached nodes does not count. They catch up whenever the clock next advances.
    pub fn next_wake(&self) -> Option<Duration> {
        let wants_tick = self.clock.ticks.iter().any(|&node| self.is_shown(node));
        if wants_tick || self.input.has_queued() || self.hover_is_stale() {
            return Some(self.now());
        }
        let timer = self.clock.timers.iter().find(|(_, timer)| self.contains(timer.owner)).map(|(key, _)| key.0);
        timer.into_iter().chain(self.next_animation_wake()).min().map(|time| time.max(self.now()))
    }

    /// Whether a node is attached, and neither it nor an ancestor is hidden.
    pub(crate) fn is_shown(&self, node: NodeId) -> bool {
        let Some(key) = self.nodes.key(node) else { return false };
        self.nodes.ancestry(key).take_while(|&key| !self.nodes[key].has(Flags::HIDDEN)).last() == Some(Self::ROOT.index)
    }

    /// Calls `call` once, after a delay.
    #[doc(alias("scheduleOnce", "setTimeout"))]
    pub fn after(&mut self, delay: Duration, call: impl FnOnce(&mut Scene) + 'static) -> TimerId {
        let mut call = Some(call);
        self.add_timer(Self::ROOT.id(), delay, None, move |scene, _| call.take().map_or((), |call| call(scene)))
    }

    /// Calls `call` once a period, which is at least a millisecond, until the timer is cancelled. It does not drift.
    /// After a gap it makes up the last 100 periods at most.
    #[doc(alias("schedule", "setInterval"))]
    pub fn every(&mut self, period: Duration, call: impl FnMut(&mut Scene, TimerId) + 'static) -> TimerId {
        self.add_timer(Self::ROOT.id(), period, Some(period), call)
    }

    /// Sends a node [`TimerFired`] after a delay, and then once a period if there is one, until the timer is
    /// cancelled or the node is removed.
    pub fn start_timer(&mut self, node: impl Into<NodeId>, delay: Duration, period: Option<Duration>) -> TimerId {
        let node = node.into();
        self.add_timer(node, delay, period, move |scene, id| scene.notify(vec![node], TimerFired(id)))
    }

    /// Stops a timer, and returns whether it was still to run.
    pub fn cancel_timer(&mut self, timer: TimerId) -> bool {
        let due = self.clock.due.remove(&timer);
        due.inspect(|&due| drop(self.clock.timers.remove(&(due, timer)))).is_some()
    }

    /// Sends a node one [`Tick`] on the next frame. It asks again from there for as long as it is in motion. While it
    /// is hidden or detached, its asking causes no frame.
    #[doc(alias("scheduleUpdate", "requestAnimationFrame"))]
    pub fn request_tick(&mut self, node: impl Into<NodeId>) {
        let (node, clock) = (node.into(), &mut self.clock);
        clock.tick_asked_at.entry(node).or_insert_with(|| {
            clock.ticks.push(node);
            clock.now
        });
    }

    fn add_timer(
        &mut self,
        owner: NodeId,
        delay: Duration,
        period: Option<Duration>,
        call: impl FnMut(&mut Scene, TimerId) + 'static,
    ) -> TimerId {
        self.clock.timers_started += 1;
        let id = TimerId(self.clock.timers_started);
        let timer = Timer { period: period.map(|period| period.max(SHORTEST_PERIOD)), owner, call: Box::new(call) };
        self.schedule(id, self.now().saturating_add(delay), timer);
        id
    }

    fn schedule(&mut self, id: TimerId, due: Duration, timer: Timer) {
        self.clock.due.insert(id, due);
        self.clock.timers.insert((due, id), timer);
    }

    fn run_timers(&mut self, until: Duration) {
        let (last_old, mut chained) = (TimerId(self.clock.timers_started), 0);
        while let Some(&(due, id)) = self.clock.timers.keys().next().filter(|first| first.0 <= until)
            && chained < CHAIN_LIMIT
        {
            if due > self.clock.now {
                // The timer sees animations as they are at its own time. Their calls may cancel it.
                self.step_animations(due);
                self.clock.now = due;
                continue;
            }
            let Some((_, mut timer)) = self.clock.timers.pop_first() else { break };
            chained += usize::from(id > last_old);
            let is_alive = self.contains(timer.owner);
            if timer.period.is_none() || !is_alive {
                self.clock.due.remove(&id);
            }
            if is_alive {
                (timer.call)(self, id);
                self.deliver_queued();
            }
            if let Some(period) = timer.period.filter(|_| self.clock.due.contains_key(&id)) {
                let missed = (until - due).as_nanos() / period.as_nanos();
                let skipped = missed.saturating_sub(u128::from(CATCH_UP_LIMIT) - 1) * period.as_nanos();
                match (due + Duration::from_nanos_u128(skipped)).checked_add(period) {
                    Some(next) => self.schedule(id, next, timer),
                    None => drop(self.clock.due.remove(&id)),
                }
            }
        }
    }
}
