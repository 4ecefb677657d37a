//! The mouse, the trackpad and fingers.

use std::time::Duration;

use glam::{DAffine2, DVec2};
use thumbtack_tree::{Input, NodeId, PointerButton, PointerId, Scene, WheelDelta};
use thumbtack_window::App;

use super::{By, Harness, find::is_within};

/// Presses this far apart, in time or in logical pixels, are never a double click.
const SEPARATE_CLICKS: (Duration, f64) = (Duration::from_millis(500), 32.0);
/// A pointer that is still for this long is released with no speed.
const PAUSE: Duration = Duration::from_millis(160);
const LONG_PRESS: Duration = Duration::from_millis(600);
/// The frames that a drag takes.
const DRAG_STEPS: u32 = 8;
/// The points tried on each side of a node's middle, along each axis, to find one that is on it.
const PROBES: i32 = 8;
const FINGER: PointerId = PointerId::Touch(0);

/// Where a pointer goes for a target.
struct Aim {
    point: DVec2,
    to_window: DAffine2,
}

impl<A: App> Harness<A> {
    /// Where in the window a pointer reaches the node: its middle, or the nearest place to that where it takes hits.
    ///
    /// # Panics
    /// If it is hidden, clipped away, outside the window or covered. So do all the methods that point at a node.
    #[track_caller]
    pub fn point_of(&mut self, target: impl Into<By>) -> DVec2 {
        self.aim(target).point
    }

    /// Moves the mouse to the node.
    #[track_caller]
    pub fn hover(&mut self, target: impl Into<By>) {
        let point = self.point_of(target);
        self.input(Input::PointerMoved(PointerId::Mouse, point));
    }

    /// Clicks the node once. So that it is no double click, it first waits out one just made at the same place.
    #[track_caller]
    pub fn click(&mut self, target: impl Into<By>) {
        self.click_with(target, PointerButton::Primary, 1);
    }

    /// Clicks the node twice, quickly.
    #[track_caller]
    pub fn double_click(&mut self, target: impl Into<By>) {
        self.click_with(target, PointerButton::Primary, 2);
    }

    /// Clicks the node with the secondary button.
    #[track_caller]
    pub fn right_click(&mut self, target: impl Into<By>) {
        self.click_with(target, PointerButton::Secondary, 1);
    }

    /// Clicks the node with any button, this many times in quick succession.
    #[track_caller]
    pub fn click_with(&mut self, target: impl Into<By>, button: PointerButton, clicks: u32) {
        let point = self.begin(PointerId::Mouse, target).point;
        for _ in 0..clicks {
            self.input(Input::PointerDown(PointerId::Mouse, point, button));
            self.input(Input::PointerUp(PointerId::Mouse, point, button));
        }
    }

    /// Presses the primary button on the node, and holds it. Go on with [`Harness::hover`] and [`Harness::mouse_up`].
    #[track_caller]
    pub fn mouse_down(&mut self, target: impl Into<By>) {
        self.press_on(PointerId::Mouse, target);
    }

    /// Releases the primary button where the mouse is.
    pub fn mouse_up(&mut self) {
        self.release_at(PointerId::Mouse, self.scene.mouse_position().unwrap_or(DVec2::NEG_ONE));
    }

    /// Drags the mouse from the node by an offset in the node's own space, and stops before it lets go.
    #[track_caller]
    pub fn drag(&mut self, target: impl Into<By>, offset: impl Into<DVec2>) {
        let end = self.slide_by(PointerId::Mouse, target, offset.into());
        self.advance(PAUSE);
        self.release_at(PointerId::Mouse, end);
    }

    /// Drags the mouse from one node to another, and stops before it lets go.
    #[track_caller]
    pub fn drag_to(&mut self, from: impl Into<By>, to: impl Into<By>) {
        let end = self.point_of(to);
        let start = self.press_on(PointerId::Mouse, from).point;
        self.slide(PointerId::Mouse, start, end);
        self.advance(PAUSE);
        self.release_at(PointerId::Mouse, end);
    }

    /// Scrolls over the node, as a trackpad does, by a distance in the node's own space. Positive is toward the end.
    #[track_caller]
    pub fn scroll(&mut self, target: impl Into<By>, distance: impl Into<DVec2>) {
        let aim = self.aim(target);
        self.input(Input::PointerMoved(PointerId::Mouse, aim.point));
        self.input(Input::Wheel(WheelDelta::Pixels(aim.to_window.transform_vector2(-distance.into()))));
    }

    /// Pinches on a trackpad over the node. A factor above 1 zooms in.
    #[track_caller]
    pub fn pinch(&mut self, target: impl Into<By>, factor: f64) {
        self.hover(target);
        self.input(Input::Pinch(factor));
    }

    /// Taps the node with a finger.
    #[track_caller]
    pub fn tap(&mut self, target: impl Into<By>) {
        let point = self.press_on(FINGER, target).point;
        self.release_at(FINGER, point);
    }

    /// Holds a finger on the node until it is a long press, and lifts it.
    #[track_caller]
    pub fn long_press(&mut self, target: impl Into<By>) {
        let point = self.press_on(FINGER, target).point;
        self.advance(LONG_PRESS);
        self.release_at(FINGER, point);
    }

    /// Slides a finger from the node by an offset in the node's own space, and lifts it while it moves.
    #[track_caller]
    pub fn swipe(&mut self, target: impl Into<By>, offset: impl Into<DVec2>) {
        let end = self.slide_by(FINGER, target, offset.into());
        self.release_at(FINGER, end);
    }

    /// Puts two fingers down about the node, `from` logical pixels apart, and moves them until they are `to` apart.
    #[track_caller]
    pub fn spread(&mut self, target: impl Into<By>, from: f64, to: f64) {
        let middle = self.begin(FINGER, target).point;
        let fingers =
            |gap: f64| [(FINGER, -gap), (PointerId::Touch(1), gap)].map(|(id, x)| (id, middle + DVec2::X * x / 2.0));
        for (finger, point) in fingers(from) {
            self.input(Input::PointerDown(finger, point, PointerButton::Primary));
        }
        for step in 1..=DRAG_STEPS {
            self.frame();
            for (finger, point) in fingers(from + (to - from) * f64::from(step) / f64::from(DRAG_STEPS)) {
                self.input(Input::PointerMoved(finger, point));
            }
        }
        self.advance(PAUSE);
        fingers(to).into_iter().for_each(|(finger, point)| self.release_at(finger, point));
    }

    /// Brings a pointer to where it is about to press.
    #[track_caller]
    fn begin(&mut self, pointer: PointerId, target: impl Into<By>) -> Aim {
        let (target, (pause, distance)) = (target.into(), SEPARATE_CLICKS);
        let mut aim = self.aim(target.clone());
        if let Some((time, _)) = self.last_press.filter(|last| last.1.distance(aim.point) < distance) {
            self.advance((time + pause).saturating_sub(self.scene.now()));
            aim = self.aim(target);
        }
        if pointer == PointerId::Mouse {
            self.input(Input::PointerMoved(pointer, aim.point));
        }
        self.last_press = Some((self.scene.now(), aim.point));
        aim
    }

    #[track_caller]
    fn press_on(&mut self, pointer: PointerId, target: impl Into<By>) -> Aim {
        let aim = self.begin(pointer, target);
        self.input(Input::PointerDown(pointer, aim.point, PointerButton::Primary));
        aim
    }

    fn release_at(&mut self, pointer: PointerId, point: DVec2) {
        self.input(Input::PointerUp(pointer, point, PointerButton::Primary));
    }

    /// Presses, moves, and returns where the pointer ends.
    #[track_caller]
    fn slide_by(&mut self, pointer: PointerId, target: impl Into<By>, offset: DVec2) -> DVec2 {
        let aim = self.press_on(pointer, target);
        let end = aim.point + aim.to_window.transform_vector2(offset);
        self.slide(pointer, aim.point, end);
        end
    }

    fn slide(&mut self, pointer: PointerId, start: DVec2, end: DVec2) {
        for step in 1..=DRAG_STEPS {
            self.frame();
            self.input(Input::PointerMoved(pointer, start.lerp(end, f64::from(step) / f64::from(DRAG_STEPS))));
        }
    }

    #[track_caller]
    fn aim(&mut self, target: impl Into<By>) -> Aim {
        let by = target.into();
        let found = self.locate(&by);
        let (node, to_window) = (found.node, self.scene.node_mut(found.node).to_window());
        if let (Some(point), true) = (by.point, node == Scene::ROOT) {
            return Aim { point, to_window: DAffine2::IDENTITY };
        }
        let bounds = found.accessible.map_or(self.scene.node_mut(node).bounds(), |found| found.own_bounds());
        let mut probes: Vec<_> = (-PROBES..=PROBES).flat_map(|y| (-PROBES..=PROBES).map(move |x| (x, y))).collect();
        probes.sort_by_key(|(x, y)| x * x + y * y);
        let step = bounds.size() / f64::from(2 * PROBES + 1);
        let probes = probes.into_iter().map(|(x, y)| bounds.center() + step * DVec2::new(x.into(), y.into()));
        let points: Vec<_> = by.point.map_or_else(|| probes.collect(), |point| vec![point]);
        let mut points = points.into_iter().map(|point| to_window.transform_point2(point));
        let middle = to_window.transform_point2(by.point.unwrap_or(bounds.center()));
        match points.find(|&point| reaches(&mut self.scene, node, point)) {
            Some(point) => Aim { point, to_window },
            None => panic!("a pointer cannot reach {by}: {}", obstacle(&mut self.scene, node, middle)),
        }
    }
}

fn is_in_window(scene: &Scene, point: DVec2) -> bool {
    point.cmpge(DVec2::ZERO).all() && point.cmplt(scene.size()).all()
}

fn lineage(scene: &Scene, node: NodeId) -> impl Iterator<Item = NodeId> {
    std::iter::once(node).chain(scene.node(node).ancestors())
}

fn is_shown(scene: &Scene, node: NodeId) -> bool {
    scene.node(node).is_attached() && lineage(scene, node).all(|node| scene.node(node).is_visible())
}

/// Whether a press at a point of the window is one on the node. What lets hits through, like the text on a button, is
/// pressed by way of the ancestor behind it.
fn reaches(scene: &mut Scene, node: NodeId, point: DVec2) -> bool {
    let Some(hit) = scene.hit_test(point).filter(|_| is_in_window(scene, point)) else { return false };
    let lets_through =
        lineage(scene, node).take_while(|&below| below != hit).any(|node| scene.node(node).ignores_hits());
    is_within(scene, hit, node) || lets_through && is_within(scene, node, hit) && is_shown(scene, node)
}

fn obstacle(scene: &mut Scene, node: NodeId, point: DVec2) -> String {
    let hits: Vec<_> = scene.hits(point).collect();
    let place = format!("({:.1}, {:.1})", point.x, point.y);
    if !is_shown(scene, node) {
        "it is hidden or detached".into()
    } else if !is_in_window(scene, point) {
        format!("it is at {place}, outside the window")
    } else if hits.iter().any(|&hit| is_within(scene, hit, node)) {
        let cover = scene.node(hits[0]);
        let name =
            cover.name().or(cover.accessible_label()).map_or(format!("{:?}", hits[0]), |name| format!("{name:?}"));
        format!("at {place} it is covered by the {} {name}", cover.type_name())
    } else {
        format!("at {place} it is clipped or scrolled out of view, or takes no hits")
    }
}
