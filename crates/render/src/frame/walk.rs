//! Goes through the spaces that the damage touches, in paint order, and lists what to draw.

use glam::{DAffine2, DVec2};
use thumbtack_paint::{Color, Rect};
use thumbtack_tree::{NodeId, drawing::DrawnNode};

use super::{
    lens::Lens,
    schedule::{Step, schedule},
};
use crate::{
    geometry::invert,
    gpu::instance::{SNAPS, Slot, narrow},
    kept::{
        basis::{Fit, Pose, STILLNESS},
        chunk::Run,
        clip::Clips,
        picture::Picture,
        record::Recorder,
        space::Spaces,
    },
};

/// How many slots a vertex goes through. A deeper space is placed straight in the picture.
const CHAIN_LIMIT: u8 = 8;

/// What a space hands down to the spaces in it.
#[derive(Clone)]
pub struct Scope {
    pub pose: Pose,
    pub clips: Clips,
    /// Its slot, that slot's origin and how long its chain is.
    slot: Option<(u32, DVec2, u8)>,
    /// Whether it is new, so that all near the view is made ready at once and a first move uploads nothing.
    is_new: bool,
}

impl Scope {
    /// The scope of a whole picture.
    pub fn of(picture: &Picture, pose: Pose) -> Self {
        Self { pose, clips: Clips::none(picture.bounds()), slot: None, is_new: false }
    }
}

/// What is left to do in a picture, next last.
enum Task {
    Draw(Step),
    /// A node, and the index of its parent's scope.
    Visit(NodeId, usize),
}

/// One walk over one picture.
pub struct Walk<'p> {
    pub picture: &'p mut Picture,
    pub steps: Vec<Step>,
    scopes: Vec<Scope>,
    tasks: Vec<Task>,
}

/// Draws pictures during one frame.
pub struct Painter<'a> {
    pub recorder: Recorder<'a>,
    pub spaces: &'a mut Spaces,
    /// How many layers deep the current picture is.
    pub depth: usize,
    /// How far the layers around the current picture reach beyond the view, in pixels.
    pub overscan: f64,
    pub layers_drawn: usize,
}

impl<'a> Painter<'a> {
    /// Redraws a picture's damage, and returns how many pixels that was. `begin` starts the walk below `top`, and
    /// `end` may add steps to it.
    pub fn repair(
        &mut self,
        picture: &mut Picture,
        background: Color,
        top: DrawnNode<'a>,
        begin: impl Fn(&mut Self, &mut Walk<'_>),
        end: impl Fn(&mut Self, &mut Walk<'_>),
    ) -> f64 {
        picture.damage_what_is_due(&self.recorder.clock);
        if picture.damage.is_empty() {
            return 0.0;
        }
        picture.has_backdrops &= !picture.is_all_damaged();
        let mut walk = Walk { picture, steps: Vec::new(), scopes: Vec::new(), tasks: Vec::new() };
        for round in 0.. {
            begin(self, &mut walk);
            while let Some(task) = walk.tasks.pop() {
                match task {
                    Task::Draw(step) => walk.steps.push(step),
                    Task::Visit(id, scope) => {
                        let scope = walk.scopes[scope].clone();
                        top.other(id).into_iter().for_each(|node| self.visit(&mut walk, node, &scope));
                    }
                }
            }
            // What a backdrop blur reads must be drawn afresh in one piece, or it would read its own result.
            let read = walk.steps.iter().filter_map(|step| step.reads.blurred_area());
            if !read.fold(false, |grew, area| walk.picture.damage.take_whole(area) | grew) {
                break;
            }
            // Each round may reach only one more of a row of them.
            if round == 2 {
                walk.picture.damage_all();
            }
            walk.steps.clear();
        }
        end(self, &mut walk);
        schedule(self.recorder.gpu, walk.picture, &walk.steps, background);
        std::mem::take(&mut picture.damage).area()
    }

    /// The pixels that ink within `reach` may touch, even while it is resampled.
    pub fn pixels(&self, reach: Rect, to_pixels: &DAffine2) -> Rect {
        reach.transform(to_pixels).inflate(3.0 + 1.6 * self.recorder.hairline_reach)
    }

    /// Draws a node that is a space, with its effects.
    pub fn visit(&mut self, walk: &mut Walk<'_>, node: DrawnNode<'a>, outer: &Scope) {
        let pixels = self.pixels(node.reach(), &(outer.pose.to_pixels * node.to_parent()));
        let pixels = pixels.intersection(outer.clips.scissor);
        let shows = node.is_visible() && node.effects().is_none_or(|effects| effects.opacity > 0.0);
        let wanted = walk.picture.damage.touches(pixels) || (outer.is_new && node.effects().is_none());
        if let Some(pose) = (shows && wanted).then(|| self.pose(walk, node, outer, pixels)).flatten()
            && !self.draw_effects(walk, node, &pose, outer)
        {
            self.enter(walk, node, &pose, outer);
        }
    }

    /// Where a node is drawn, given the pixels that it may touch. It is a space from here on.
    pub fn pose(&mut self, walk: &mut Walk<'_>, node: DrawnNode<'a>, outer: &Scope, pixels: Rect) -> Option<Pose> {
        let space = self.spaces.get_or_create(node, || self.recorder.gpu.slots.allocate(1))?;
        space.zoomed_at.take_if(|at| self.recorder.clock.has_passed(*at + STILLNESS));
        let mut pose = outer.pose.descend(node, node.to_parent(), space.zoomed_at.is_some());
        pose.moved_at = pose.moved_at.max(space.moved_at);
        if let Some(zoomed_at) = space.zoomed_at.filter(|_| outer.pose.snaps && node.allows_snapping()) {
            walk.picture.unsettle(pixels, zoomed_at + STILLNESS);
        }
        invert(pose.to_pixels).map(|_| pose)
    }

    /// Queues a space's content: its own paint and its children, under its clip.
    pub fn enter(&mut self, walk: &mut Walk<'_>, node: DrawnNode<'a>, pose: &Pose, outer: &Scope) -> Option<()> {
        let padding = self.pixels(Rect::default(), &DAffine2::IDENTITY).max.x;
        let (space, recorder) = (self.spaces.get(node.id())?, &mut self.recorder);
        space.clip.take_if(|_| node.clip().is_none());
        let clips = match node.clip() {
            Some(clip) => recorder.clip(&mut space.clip, (node.id(), clip, node.bounds()), pose, &outer.clips),
            None => outer.clips.clone(),
        };
        let view = Some(clips.scissor).filter(|view| view.area() > 0.0)?;
        if space.clip.as_ref().is_some_and(|clip| clip.is_approximate) {
            walk.picture.unsettle(view.inflate(1.0), pose.moved_at + STILLNESS);
        }
        let is_new = space.cover(node, &pose.to_pixels, view.inflate(padding), &mut recorder.doomed);

        let (slot, chain) = slot_for(node, space.origin, pose, &clips, outer, walk.picture);
        if std::mem::replace(&mut space.written, slot) != slot {
            recorder.gpu.slots.write(space.slot.range.start, &[slot]);
        }
        let scope = Scope { pose: *pose, clips, slot: Some((space.slot.range.start, space.origin, chain)), is_new };
        let lens = Lens::new(&scope, space.origin, padding, walk.picture);

        let (first_task, mut index) = (walk.tasks.len(), 0);
        while let Some(chunk) = space.chunks.get(index) {
            if is_new || walk.picture.damage.touches(lens.pixels(chunk.reach)) {
                let mut fit = if chunk.dirty { Fit::Unusable } else { chunk.basis.fit(pose, view, &recorder.clock) };
                if let Fit::Unusable = fit {
                    if !recorder.record(node, space, index, pose, view) {
                        continue;
                    }
                    let resampled = space.chunks[index].basis.resampled;
                    fit = resampled.map_or(Fit::Exact, |(_, since)| Fit::Until(since.max(pose.moved_at) + STILLNESS));
                }
                if let Fit::Until(time) = fit {
                    walk.picture.unsettle(lens.pixels(space.chunks[index].reach), time);
                }
                for run in &space.chunks[index].runs {
                    match run {
                        Run::Space(id) => walk.tasks.push(Task::Visit(*id, walk.scopes.len())),
                        Run::Quads(quads) => lens.steps(quads, |step| walk.tasks.push(Task::Draw(step))),
                    }
                }
            }
            index += 1;
        }
        walk.tasks[first_task..].reverse();
        walk.scopes.push(scope);
        self.spaces.discard(&mut recorder.doomed);
        Some(())
    }
}

/// What a space's slot must hold, and how long its chain is.
fn slot_for(
    node: DrawnNode<'_>,
    origin: DVec2,
    pose: &Pose,
    clips: &Clips,
    outer: &Scope,
    picture: &Picture,
) -> (Slot, u8) {
    let (parent, chain, to_parent) = match outer.slot {
        Some((slot, outer_origin, chain)) if chain < CHAIN_LIMIT => {
            let to_parent =
                if node.scrolls() { outer.pose.to_pixels.inverse() * pose.to_pixels } else { node.to_parent() };
            (slot, chain + 1, DAffine2::from_translation(-outer_origin) * to_parent)
        }
        _ => (picture.slot(), 1, pose.to_pixels),
    };
    let transform = narrow(&(to_parent * DAffine2::from_translation(origin)));
    (Slot { transform, parent, clip: if pose.snaps { clips.record | SNAPS } else { clips.record } }, chain)
}
