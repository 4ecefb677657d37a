//! Two panes with a divider that the user moves.

use glam::DVec2;
use thumbtack_paint::{Canvas, Rect, YAxis};
use thumbtack_tree::{
    AccessAction, AccessContext, Clip, CursorIcon, Event, EventContext, Group, Handle, HitContext, Key, LayoutContext,
    Node, NodeId, PointerButton, Role, Scene,
    accesskit::{Action, ActionData, Orientation},
};

use crate::ControlState;

const LINE: f64 = 1.0;
/// How far to each side of the line it can be grabbed.
const REACH: f64 = 4.0;
const KEY_STEP: f64 = 16.0;

/// Two clipped panes that share its width or its height. The user drags the divider, moves it with the arrows, Home and
/// End, or double-clicks it to put it back. It emits [`SplitMoved`].
///
/// ```
/// # use thumbtack_tree::{Anchors, Scene};
/// # use thumbtack_widgets::{Label, SplitPane};
/// let mut scene = Scene::new([401.0, 300.0]);
/// let split = SplitPane::side_by_side().fraction(0.25).min_sizes(80.0, 120.0);
/// let [left, right] = scene.add(Scene::ROOT, split).dock(Anchors::STRETCH).panes();
/// scene.add(right, Label::new("Details"));
/// assert_eq!(scene.node_mut(left).size().x, 100.0);
/// ```
#[doc(alias("splitter", "paned"))]
#[derive(Debug)]
pub struct SplitPane {
    axis: usize,
    fraction: f64,
    first_fraction: f64,
    min_sizes: [f64; 2],
    parts: Option<([NodeId; 2], Handle<Divider>)>,
    /// How far from the line the pointer took hold of it.
    grip: f64,
}

/// The user moved a [`SplitPane`]'s divider, and the first pane now has this fraction of the room.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SplitMoved(pub f64);

/// What the user did to the divider. Distances are from the start of the split pane.
enum Move {
    To(f64),
    By(f64),
    ToFraction(f64),
    Back,
    Grip(f64),
}

impl SplitPane {
    /// A left and a right pane, of equal size and at least 40 wide.
    pub fn side_by_side() -> Self {
        Self { axis: 0, fraction: 0.5, first_fraction: 0.5, min_sizes: [40.0; 2], parts: None, grip: 0.0 }
    }

    /// A top and a bottom pane, of equal size and at least 40 high.
    pub fn stacked() -> Self {
        Self { axis: 1, ..Self::side_by_side() }
    }

    /// With this fraction of the room for the first pane.
    #[must_use]
    pub fn fraction(mut self, fraction: f64) -> Self {
        self.set_fraction(fraction);
        Self { first_fraction: self.fraction, ..self }
    }

    /// With panes of at least these sizes. Where there is not room for both, they shrink in proportion.
    #[must_use]
    pub fn min_sizes(self, first: f64, second: f64) -> Self {
        Self { min_sizes: [first, second].map(|size| size.max(0.0).min(f32::MAX.into())), ..self }
    }

    /// Gives the first pane this fraction of the room, from 0 to 1. A NaN changes nothing.
    pub fn set_fraction(&mut self, fraction: f64) {
        if !fraction.is_nan() {
            self.fraction = fraction.clamp(0.0, 1.0);
        }
    }

    /// The first pane and the second, to add children to.
    ///
    /// # Panics
    /// If it was not yet added to a scene.
    #[track_caller]
    pub fn panes(&self) -> [NodeId; 2] {
        self.parts.expect("a SplitPane has no panes until it is added to a scene").0
    }

    /// Whether one pane is above the other.
    pub fn is_stacked(&self) -> bool {
        self.axis == 1
    }

    /// The first pane's share of the room.
    pub fn current_fraction(&self) -> f64 {
        self.fraction
    }

    /// The least size of each pane.
    pub fn current_min_sizes(&self) -> [f64; 2] {
        self.min_sizes
    }

    /// The size that the first pane gets if it asks for `wanted` of `room`.
    fn allowed(&self, wanted: f64, room: f64) -> f64 {
        let [first, second] = self.min_sizes;
        if first + second > room { room * first / (first + second) } else { wanted.min(room - second).max(first) }
    }

    fn room(&self, bounds: Rect) -> f64 {
        (bounds.size()[self.axis] - LINE).max(f64::EPSILON)
    }
}

impl Node for SplitPane {
    fn added(&mut self, id: NodeId, scene: &mut Scene) {
        let first = scene.add(id, Group).set_clip(Clip::BOUNDS).handle().id();
        let divider = Divider { axis: self.axis, fraction: self.fraction, state: ControlState::default() };
        let cursor = [CursorIcon::ColResize, CursorIcon::RowResize][self.axis];
        let divider = scene.add(id, divider).set_z_order(1).set_cursor(cursor).handle();
        self.parts = Some(([first, scene.add(id, Group).set_clip(Clip::BOUNDS).handle().id()], divider));
    }

    fn layout(&mut self, cx: &mut LayoutContext<'_>) {
        let Some(([first, second], divider)) = self.parts else { return };
        let (bounds, room) = (cx.bounds(), self.room(cx.bounds()));
        let at = self.allowed((self.fraction * room).round(), room);
        let spans = [(first, 0.0, at), (divider.id(), at - REACH, at + LINE + REACH), (second, at + LINE, room + LINE)];
        for (node, start, end) in spans {
            let mut frame = bounds;
            (frame.min[self.axis], frame.max[self.axis]) = (start, end);
            if let Some(mut node) = cx.scene().get_mut(node) {
                node.set_frame(frame);
            }
        }
        if let Some(mut divider) = cx.scene().get_mut(divider).filter(|divider| divider.fraction != at / room) {
            divider.fraction = at / room;
        }
    }

    fn event(&mut self, event: &Event, cx: &mut EventContext<'_>) {
        let Some(asked) = event.get::<Move>() else { return cx.unchanged() };
        cx.set_handled();
        let room = self.room(cx.bounds());
        let here = self.allowed(self.fraction * room, room);
        let wanted = match *asked {
            Move::Grip(at) => return self.grip = at - here,
            Move::To(at) => at - self.grip,
            Move::By(distance) => here + distance,
            Move::ToFraction(fraction) => fraction * room,
            Move::Back => self.first_fraction * room,
        };
        let at = self.allowed(wanted, room);
        if at != here {
            self.set_fraction(at / room);
            cx.emit(SplitMoved(self.fraction));
        }
    }

    fn y_axis(&self) -> Option<YAxis> {
        Some(YAxis::Down)
    }
}

struct Divider {
    axis: usize,
    fraction: f64,
    state: ControlState,
}

impl Node for Divider {
    fn paint(&self, canvas: &mut Canvas) {
        let (theme, state, mut line) = (canvas.theme(), self.state, canvas.bounds());
        let (color, width) = match state.is_pressed() || state.shows_focus() {
            true => (theme.focus_ring, 3.0),
            false if state.is_hovered() => (theme.border, 3.0),
            false => (theme.divider, LINE),
        };
        let middle = line.center()[self.axis];
        (line.min[self.axis], line.max[self.axis]) = (middle - width / 2.0, middle + width / 2.0);
        canvas.fill_rect(line, color);
    }

    fn hit(&self, point: DVec2, cx: &HitContext<'_>) -> bool {
        cx.bounds().contains(point)
    }

    fn event(&mut self, event: &Event, cx: &mut EventContext<'_>) {
        if !self.state.track(event) {
            cx.unchanged();
        }
        let [back, on] = [[Key::ArrowLeft, Key::ArrowRight], [Key::ArrowUp, Key::ArrowDown]][self.axis];
        let start = cx.node().placement().position()[self.axis];
        let asked = match event {
            Event::DragStarted(drag) if drag.pointer.button == Some(PointerButton::Primary) => {
                Move::Grip(start + (drag.pointer.position - drag.offset)[self.axis])
            }
            Event::Dragged(drag) => Move::To(start + drag.pointer.position[self.axis]),
            Event::DoubleClicked(_) => Move::Back,
            Event::KeyDown(down) if down.modifiers.is_empty() => match down.key {
                key if key == back => Move::By(-KEY_STEP),
                key if key == on => Move::By(KEY_STEP),
                Key::Home => Move::ToFraction(0.0),
                Key::End => Move::ToFraction(1.0),
                Key::Enter => Move::Back,
                _ => return,
            },
            Event::AccessAction(AccessAction { action, data, .. }) => match (action, data) {
                (Action::Decrement, _) => Move::By(-KEY_STEP),
                (Action::Increment, _) => Move::By(KEY_STEP),
                (Action::SetValue, Some(ActionData::NumericValue(percent))) => Move::ToFraction(percent / 100.0),
                _ => return,
            },
            _ => return,
        };
        cx.emit(asked);
        cx.set_handled();
    }

    fn focusable(&self) -> bool {
        true
    }

    fn accessibility(&self, cx: &mut AccessContext<'_>) {
        cx.set_role(Role::Splitter);
        cx.set_label("Resize panes");
        cx.set_orientation([Orientation::Vertical, Orientation::Horizontal][self.axis]);
        cx.set_numeric_value((self.fraction * 100.0).round());
        cx.set_min_numeric_value(0.0);
        cx.set_max_numeric_value(100.0);
        [Action::Decrement, Action::Increment, Action::SetValue].into_iter().for_each(|action| cx.add_action(action));
    }
}
