//! Touches replayed on a `ScrollView`, against what Cocos2d-x did with them.

use std::time::Duration;

use serde::Deserialize;
use thumbtack::prelude::*;

use crate::{assert_near, cases, scene_with};

#[derive(Clone, Deserialize)]
struct Case {
    id: u32,
    name: String,
    quirk: Option<String>,
    hz: f64,
    view_position: [f64; 2],
    view_size: [f64; 2],
    content_size: [f64; 2],
    direction: String,
    bounceable: bool,
    zoom_range: [f64; 2],
    initial_offset: [f64; 2],
    start: Start,
    frames: Vec<Step>,
}

#[derive(Clone, Deserialize)]
struct Start {
    offset: [f64; 2],
}

#[derive(Clone, Deserialize)]
struct Step {
    touches: Vec<Touch>,
    offset: [f64; 2],
    zoom: f64,
    state: String,
}

#[derive(Clone, Deserialize)]
struct Touch {
    phase: String,
    id: u64,
    at: [f64; 2],
}

const TURNS: [f64; 2] = [0.0, 2.1];
const DECAY: f64 = 3.078;

/// What ours showed before the first frame, after each, and at rest.
struct Replay {
    start: Viewport,
    frames: Vec<Viewport>,
    rest: Viewport,
}

impl Case {
    /// Under a y-up parent that is turned by this much.
    fn replay(&self, turn: f64) -> Replay {
        let mut scene = scene_with(YAxis::Up);
        let world = scene.add(Scene::ROOT, Group).set_rotation(turn).handle();
        let direction = match self.direction.as_str() {
            "horizontal" => ScrollDirection::Horizontal,
            "vertical" => ScrollDirection::Vertical,
            _ => ScrollDirection::Both,
        };
        let view = ScrollView::new().direction(direction).bounces(self.bounceable).scrollbars(false);
        let view = view.zoom_range(self.zoom_range[0]..=self.zoom_range[1]).content_size(self.content_size);
        let view = scene.add(world, view).set_position(self.view_position).set_size(self.view_size).handle();
        scene.node_mut(view).set_offset(self.initial_offset);
        let (start, to_window) = (scene.node_mut(view).viewport(), scene.node_mut(world).to_window());
        let frame_time = Duration::from_secs_f64(1.0 / self.hz);
        let play = |step: &Step| {
            for touch in &step.touches {
                let (id, at) = (PointerId::Touch(touch.id), to_window.transform_point2(touch.at.into()));
                scene.handle_input(match touch.phase.as_str() {
                    "began" => Input::PointerDown(id, at, PointerButton::Primary),
                    "moved" => Input::PointerMoved(id, at),
                    "ended" => Input::PointerUp(id, at, PointerButton::Primary),
                    _ => Input::PointerCancelled(id),
                });
            }
            scene.advance_by(frame_time);
            scene.node_mut(view).viewport()
        };
        let frames = self.frames.iter().map(play).collect();
        (0..4 * self.hz as usize).for_each(|_| scene.advance_by(frame_time));
        assert_eq!(scene.next_wake(), None, "{self}: it never rests");
        let rest = scene.node_mut(view).viewport();
        assert_eq!(scene.node(scene.node(view).content()).placement().position(), rest.offset, "{self}");
        Replay { start, frames, rest }
    }

    /// The frame of the last touch in this phase.
    fn last(&self, phase: &str) -> usize {
        self.frames.iter().rposition(|step| step.touches.iter().any(|touch| touch.phase == phase)).unwrap()
    }

    /// The last two moves of the last finger that came down.
    fn last_moves(&self) -> Option<[DVec2; 2]> {
        let touches = self.frames[self.last("began")..].iter().flat_map(|step| &step.touches);
        let points: Vec<DVec2> = touches.filter(|touch| touch.phase != "ended").map(|touch| touch.at.into()).collect();
        points.last_chunk().map(|&[a, b, c]| [b - a, c - b])
    }

    fn scrolls_along(&self, axis: usize) -> bool {
        self.direction != ["vertical", "horizontal"][axis]
    }

    /// The least and greatest offsets at rest. Content that fits rests at the top left.
    fn limits(&self, zoom: f64) -> [DVec2; 2] {
        let spare = DVec2::from(self.view_size) - DVec2::from(self.content_size) * zoom;
        [spare.with_x(spare.x.min(0.0)), DVec2::new(0.0, spare.y.max(0.0))]
    }
}

impl std::fmt::Display for Case {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "cocos_scroll {} ({})", self.id, self.name)
    }
}

/// Each case with this quirk, replayed at each turn.
fn replays(quirk: Option<&str>) -> Vec<(Case, Replay)> {
    let cases = cases::<Case>("cocos_scroll").into_iter().filter(|case| case.quirk.as_deref() == quirk);
    let replays: Vec<_> = cases.flat_map(|case| TURNS.map(|turn| (case.clone(), case.replay(turn)))).collect();
    assert!(!replays.is_empty(), "no case has the quirk {quirk:?}");
    replays
}

#[test]
#[ignore = "needs THUMBTACK_CONFORMANCE"]
fn scroll_drags_and_pinches_match_cocos() {
    for (case, ours) in replays(None) {
        let (mut fingers, mut first_middle, mut travel) = (Vec::<Touch>::new(), None, DVec2::ZERO);
        let (mut our_base, mut their_base) = (ours.start.offset, DVec2::from(case.start.offset));
        for (index, (step, shown)) in case.frames.iter().zip(&ours.frames).enumerate() {
            for touch in &step.touches {
                if touch.phase == "began" && fingers.is_empty() && index > 0 {
                    (our_base, their_base) = (ours.frames[index - 1].offset, case.frames[index - 1].offset.into());
                    (first_middle, travel) = (None, DVec2::ZERO);
                }
                fingers.retain(|finger| finger.id != touch.id);
                fingers.extend(matches!(touch.phase.as_str(), "began" | "moved").then(|| touch.clone()));
            }
            if let [a, b] = &fingers[..] {
                let middle = DVec2::from(a.at).midpoint(b.at.into());
                travel = middle - *first_middle.get_or_insert(middle);
            }
            if !fingers.is_empty() {
                let (moved, expected) = (shown.offset - our_base, DVec2::from(step.offset) - their_base + travel);
                let context = format!("{case}, frame {index}, {}", step.state);
                assert_near(&moved.to_array(), &expected.to_array(), 0.02, &context);
                assert_near(&[shown.zoom], &[step.zoom], 0.001, &context);
            }
        }
    }
}

#[test]
#[ignore = "needs THUMBTACK_CONFORMANCE"]
fn scroll_comes_to_rest_where_cocos_does() {
    for (case, ours) in replays(None) {
        let (theirs, [min, max]) = (case.frames.last().unwrap(), case.limits(ours.rest.zoom));
        assert_eq!(ours.rest.offset, ours.rest.offset.clamp(min, max), "{case}");
        let lifted = case.last("ended");
        if case.frames[case.last("began")..].iter().any(|step| step.touches.len() > 1) {
            assert_eq!(ours.rest, ours.frames[lifted - 1], "{case}: a pinch does not fling");
            continue;
        }
        let is_steady = case.last_moves().is_none_or(|[a, b]| a.abs_diff_eq(b, 0.02));
        // A press that catches a fling inherits that fling's allowance.
        let first_lift = case.frames.iter().position(|step| step.state == "decelerating").unwrap_or(lifted);
        let coast = DVec2::from(theirs.offset).distance(case.frames[first_lift].offset.into());
        for axis in 0..2 {
            let (rest, held) = (theirs.offset[axis], case.frames[lifted].offset[axis]);
            let edge = [min[axis], max[axis]].into_iter().find(|edge| (edge - rest).abs() < 0.01);
            let was_beyond = held < min[axis] || held > max[axis];
            match edge {
                Some(edge) if is_steady || was_beyond => assert_eq!(ours.rest.offset[axis], edge, "{case}"),
                _ if is_steady => assert_near(&[ours.rest.offset[axis]], &[rest], 0.05 * coast + 20.0, &case),
                _ => {}
            }
        }
    }
}

/// Each axis coasts as far as decay at the stated rate takes the last move's velocity, or else to its own edge.
fn assert_flings_freely(quirk: &str) {
    for (case, ours) in replays(Some(quirk)) {
        let coast = case.last_moves().unwrap()[1] * case.hz / DECAY;
        let (from, [min, max]) = (ours.frames[case.last("moved")].offset, case.limits(ours.rest.zoom));
        for axis in (0..2).filter(|&axis| case.scrolls_along(axis)) {
            let expected = (from + coast).clamp(min, max)[axis];
            assert_near(&[ours.rest.offset[axis]], &[expected], 5.0, &case);
        }
    }
}

#[test]
#[ignore = "needs THUMBTACK_CONFORMANCE"]
fn scroll_has_no_per_frame_deceleration() {
    assert_flings_freely("per_frame_deceleration");
}

#[test]
#[ignore = "needs THUMBTACK_CONFORMANCE"]
fn scroll_has_no_stale_insets() {
    assert_flings_freely("stale_insets");
}

#[test]
#[ignore = "needs THUMBTACK_CONFORMANCE"]
fn scroll_has_no_one_axis_stops_both() {
    assert_flings_freely("one_axis_stops_both");
}

#[test]
#[ignore = "needs THUMBTACK_CONFORMANCE"]
fn scroll_has_no_stale_velocity() {
    for (case, ours) in replays(Some("stale_velocity")) {
        let held = case.frames[case.last("ended") - 1].offset;
        assert_near(&ours.rest.offset.to_array(), &held, 0.02, &case);
    }
}

#[test]
#[ignore = "needs THUMBTACK_CONFORMANCE"]
fn scroll_has_no_no_settle() {
    for (case, ours) in replays(Some("no_settle")) {
        let [min, max] = case.limits(ours.rest.zoom);
        let stuck = DVec2::from(case.frames.last().unwrap().offset);
        assert_near(&ours.rest.offset.to_array(), &stuck.clamp(min, max).to_array(), 0.02, &case);
    }
}

#[test]
#[ignore = "needs THUMBTACK_CONFORMANCE"]
fn scroll_has_no_bounce_not_cancelled() {
    for (case, ours) in replays(Some("bounce_not_cancelled")) {
        let (grabbed, [min, max]) = (case.last("began"), case.limits(1.0));
        // Neither the press nor the move that crosses the threshold moves it.
        assert_eq!(ours.frames[grabbed + 1].offset, ours.frames[grabbed - 1].offset, "{case}");
        for index in grabbed + 2..=case.last("moved") {
            let [from, to] = [index - 1, index].map(|index| DVec2::from(case.frames[index].touches[0].at));
            let before = ours.frames[index - 1].offset;
            let share = DVec2::select(before.cmpeq(before.clamp(min, max)), DVec2::ONE, DVec2::splat(0.35));
            let expected = before + (to - from) * share;
            assert_near(&ours.frames[index].offset.to_array(), &expected.to_array(), 0.02, &case);
        }
    }
}

#[test]
#[ignore = "needs THUMBTACK_CONFORMANCE"]
fn scroll_has_no_pinch_centre_wrong_space() {
    for (case, ours) in replays(Some("pinch_centre_wrong_space")) {
        let between = |step: &Step| {
            DVec2::from(step.touches[0].at).midpoint(step.touches[1].at.into()) - DVec2::from(case.view_position)
        };
        let (pinned, last) = (ours.start.to_content(between(&case.frames[0])), case.last("moved"));
        let under = ours.frames[last].to_content(between(&case.frames[last]));
        assert_near(&under.to_array(), &pinned.to_array(), 0.02, &case);
        assert_near(&[ours.rest.zoom], &[case.frames[last].zoom], 0.001, &case);
    }
}

#[test]
#[ignore = "needs THUMBTACK_CONFORMANCE"]
fn scroll_has_no_small_content_alignment() {
    for (case, ours) in replays(Some("small_content_alignment")) {
        assert!(ours.frames.iter().chain([&ours.start, &ours.rest]).all(|shown| shown.offset.x == 0.0), "{case}");
    }
}
