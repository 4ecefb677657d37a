//! Something that the user can pick up.

use std::rc::Rc;

use thumbtack_paint::Canvas;
use thumbtack_tree::{
    AccessContext, DragStarted, Event, EventContext, Key, Node, NodeId, Role, Scene, accesskit::Action,
};

use super::{attach, dragged_item::DraggedItem};
use crate::ControlState;

pub(super) type Preview = Rc<dyn Fn(&mut Scene, NodeId)>;

/// Lets the user drag the node that it is added to, carrying a payload to a [`DropTarget`](crate::DropTarget) of the same
/// type. The node stays where it is, and a preview in its pose follows the pointer. Escape cancels.
///
/// It is also a stop for Tab. Space or Enter picks it up, Tab and the arrows go through the targets, and Space or Enter
/// drops it.
///
/// ```
/// # use thumbtack_tree::Scene;
/// # use thumbtack_widgets::{DragSource, DropTarget, Dropped, Panel};
/// #[derive(Clone)]
/// struct Task(u32);
///
/// # let mut scene = Scene::new([400.0, 300.0]);
/// # let [card, column] = [(); 2].map(|()| scene.add(Scene::ROOT, Panel::new()).handle());
/// scene.add(card, DragSource::new(Task(7), "Write the report"));
/// scene.add(column, DropTarget::<Task>::new()).on(|dropped: &Dropped<Task>, _| println!("{}", dropped.payload.0));
/// ```
pub struct DragSource<T> {
    /// What the next drag carries.
    pub payload: T,
    /// What the preview says, and what a screen reader calls it.
    pub label: String,
    pub(super) preview: Option<Preview>,
    state: ControlState,
}

/// A drag from a [`DragSource`] is over. It follows any [`Dropped`](crate::Dropped).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DragFinished {
    /// The node whose target took it, unless it was cancelled or let go elsewhere.
    pub target: Option<NodeId>,
}

impl<T: Clone + 'static> DragSource<T> {
    /// Its preview is a card of the node's size that shows the label.
    pub fn new(payload: T, label: impl Into<String>) -> Self {
        Self { payload, label: label.into(), preview: None, state: ControlState::default() }
    }

    /// With a preview of your own. As each drag starts, `build` adds nodes under a y-down group of the node's size.
    #[must_use]
    pub fn preview(self, build: impl Fn(&mut Scene, NodeId) + 'static) -> Self {
        Self { preview: Some(Rc::new(build)), ..self }
    }

    /// Whether it was given a [preview](DragSource::preview).
    pub fn has_own_preview(&self) -> bool {
        self.preview.is_some()
    }
}

struct PickedUp(DragStarted);

impl<T: Clone + 'static> Node for DragSource<T> {
    fn added(&mut self, id: NodeId, scene: &mut Scene) {
        if let Some(mut node) = attach(scene, id) {
            node.on_for(id, move |drag: &DragStarted, cx| cx.scene().emit(id, PickedUp(drag.clone())));
        }
    }

    fn paint(&self, canvas: &mut Canvas) {
        self.state.paint_focus_ring(canvas, canvas.bounds(), canvas.theme().sizes.radius);
    }

    fn event(&mut self, event: &Event, cx: &mut EventContext<'_>) {
        if !self.state.track(event) {
            cx.unchanged();
        }
        let id = cx.id();
        let drag = match event {
            Event::KeyDown(down) if matches!(down.key, Key::Space | Key::Enter) && !down.repeat => None,
            Event::Clicked(_) => None,
            _ if let Some(PickedUp(drag)) = event.get() => Some(drag.0),
            _ => return,
        };
        cx.set_handled();
        DraggedItem::pick_up(self, cx.scene(), id, drag);
    }

    fn focusable(&self) -> bool {
        true
    }

    fn accessibility(&self, cx: &mut AccessContext<'_>) {
        cx.set_role(Role::Button);
        cx.set_role_description("draggable");
        cx.set_label(self.label.as_str());
        cx.add_action(Action::Click);
    }
}
