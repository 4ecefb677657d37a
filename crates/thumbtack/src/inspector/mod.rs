//! The inspector: a panel beside the app and marks over it, made with the public API alone.

mod diagram;
mod explanation;
mod facts;
mod fields;
mod form;
mod frames;
mod gizmo;
mod kit;
mod outline;
mod panel;
mod pen;
mod picker;
mod presets;
mod room;

use std::time::Duration;

use glam::{DAffine2, DVec2};

use self::{facts::Facts, gizmo::Gizmo, outline::Item, panel::SidePanel, picker::Picker, room::Room};
use crate::{
    ButtonLook, Event, EventContext, FrameObserved, Handle, Key, KeyDown, LayoutContext, Node, NodeId, PointerDown,
    Rect, Scene, TreeSelected, TreeToggled, YAxis,
};

/// While the app keeps changing, the panel follows it this often. The gizmos follow every frame.
const REFRESH_INTERVAL: Duration = Duration::from_millis(250);

/// Shows a scene's tree, how each node got its rectangle and what frames cost, and edits placements live.
///
/// ```
/// use thumbtack::prelude::*;
///
/// let mut scene = Scene::new([1000.0, 700.0]);
/// Inspector::enable(&mut scene);
/// scene.handle_input(Input::KeyDown { key: Key::F(12), text: None, repeat: false });
/// assert!(Inspector::is_open(&scene));
/// ```
#[doc(alias = "devtools")]
pub struct Inspector {
    panel: SidePanel,
    picker: Handle<Picker>,
    selected: Option<(NodeId, Handle<Gizmo>)>,
    is_refresh_due: bool,
}

/// What the inspector's parts ask of it.
#[derive(Clone, Copy)]
enum Request {
    Select(NodeId),
    TogglePicking,
    /// The user has changed something, and should see the result at once.
    Refresh,
    /// The app has, and may go on doing so.
    RefreshSoon,
    Close,
}

impl Inspector {
    /// Makes F12 open and close the inspector. While it is closed, this key handler is all there is of it.
    pub fn enable(scene: &mut Scene) {
        // On the way down, as a dialog keeps keys to itself.
        scene.node_mut(Scene::ROOT).intercept(|down: &KeyDown, cx| {
            if down.key == Key::F(12) && down.modifiers.is_empty() && !down.repeat && !cx.is_handled() {
                cx.set_handled();
                if Self::is_open(cx.scene()) { Self::close(cx.scene()) } else { Self::open(cx.scene()) }
            }
        });
    }

    /// Whether it is open.
    pub fn is_open(scene: &Scene) -> bool {
        Self::find(scene).is_some()
    }

    /// Opens it, unless it is open.
    pub fn open(scene: &mut Scene) {
        if Self::is_open(scene) {
            return;
        }
        let (panel, picker) = (SidePanel::new(scene), scene.add_detached(Picker::default()).handle());
        scene.node_mut(picker).set_visible(false).set_z_order(1);
        let parts = [panel.frames.flashes.id(), picker.id(), panel.node];
        let mut inspector = scene.add(Scene::ROOT, Self { panel, picker, selected: None, is_refresh_due: false });
        let id = inspector.set_in_flow(false).set_z_order(i32::MAX).handle().id();
        for part in parts {
            scene.reparent(part, id).expect("both nodes are new");
        }
        scene.set_frame_observer(id);
        scene.watch(id, Scene::ROOT);
        Room::make(scene, id);
        let mut root = scene.node_mut(Scene::ROOT);
        root.intercept_for(id, move |down: &KeyDown, cx| {
            if down.key == Key::Escape && cx.scene().node(picker).is_visible() {
                cx.set_handled();
                cx.scene().emit(id, Request::TogglePicking);
            }
        });
        root.intercept_for(id, move |_: &PointerDown, cx| {
            let target = cx.target();
            if is_within(cx.scene(), target, id) {
                focus_past_dialogs(cx.scene(), target, id);
            } else {
                cx.scene().pop_focus_scope(id);
            }
        });
        scene.emit(id, Request::Refresh);
    }

    /// Closes it, and removes all of its nodes. What was edited stays edited.
    pub fn close(scene: &mut Scene) {
        Self::find(scene).into_iter().for_each(|inspector| scene.remove(inspector));
    }

    /// Opens it with a node selected.
    pub fn inspect(scene: &mut Scene, node: impl Into<NodeId>) {
        Self::open(scene);
        let request = Request::Select(node.into());
        Self::find(scene).into_iter().for_each(|inspector| scene.emit(inspector, request));
    }

    /// The node that is selected in it.
    pub fn selected(scene: &Scene) -> Option<NodeId> {
        Some(scene.node(Self::find(scene)?).selected?.0).filter(|&node| scene.contains(node))
    }

    fn find(scene: &Scene) -> Option<Handle<Self>> {
        scene.typed(scene.frame_observer()?)
    }

    fn select(&mut self, scene: &mut Scene, id: NodeId, node: NodeId) {
        if !scene.get(node).is_some_and(|node| node.is_attached()) || is_within(scene, node, id) {
            return;
        }
        self.selected.take().into_iter().for_each(|(_, gizmo)| scene.remove(gizmo));
        self.selected = Some((node, Gizmo::add(scene, id, node)));
        self.set_picking(scene, false);
        self.panel.outline.reveal(scene, node);
        self.refresh(scene, true);
    }

    fn set_picking(&mut self, scene: &mut Scene, is_picking: bool) {
        scene.node_mut(self.picker).set_visible(is_picking).forget();
        scene.node_mut(self.panel.pick).set_look(if is_picking { ButtonLook::Primary } else { ButtonLook::Plain });
        self.selected.into_iter().for_each(|(_, gizmo)| _ = scene.node_mut(gizmo).set_visible(!is_picking));
    }

    fn refresh(&mut self, scene: &mut Scene, overwrites_typing: bool) {
        let facts = self.selected.and_then(|(node, _)| Facts::of(scene, node));
        if let Some((_, gizmo)) = self.selected.take_if(|_| facts.is_none()) {
            scene.remove(gizmo);
        }
        // Anchors can change while the node stays where it is, which no watch sees.
        self.selected.into_iter().for_each(|(_, gizmo)| scene.node_mut(gizmo).show(facts.clone()));
        self.panel.show(scene, facts.as_ref(), overwrites_typing);
    }

    fn grant(&mut self, request: Request, cx: &mut EventContext<'_>) {
        let (id, scene) = (cx.id(), cx.scene());
        match request {
            Request::Select(node) => self.select(scene, id, node),
            Request::TogglePicking => {
                let is_picking = scene.node(self.picker).is_visible();
                self.set_picking(scene, !is_picking);
            }
            Request::Refresh => self.refresh(scene, true),
            Request::RefreshSoon if std::mem::replace(&mut self.is_refresh_due, true) => {}
            Request::RefreshSoon => _ = cx.start_timer(REFRESH_INTERVAL),
            Request::Close => scene.remove(id),
        }
    }
}

impl Node for Inspector {
    /// Undoes the root's transform, so that its parts work in the window's space.
    fn layout(&mut self, cx: &mut LayoutContext<'_>) {
        let (id, scene) = (cx.id(), cx.scene());
        let flip = if scene.node(Scene::ROOT).y_axis() == YAxis::Up { -1.0 } else { 1.0 };
        let undo = scene.node_mut(Scene::ROOT).to_window().inverse() * DAffine2::from_scale(DVec2::new(1.0, flip));
        if undo.is_finite() {
            scene.node_mut(id).set_transform(undo);
        }
        let stage = stage(scene);
        scene.node_mut(self.picker).set_frame(stage);
        self.panel.place(scene, Rect::new(stage.max.x, 0.0, panel::WIDTH, stage.max.y));
    }

    fn event(&mut self, event: &Event, cx: &mut EventContext<'_>) {
        cx.unchanged();
        // The app's handlers on the root hear nothing from here. Tab moves the focus only if it is left alone.
        if !matches!(event, Event::KeyDown(down) if down.key == Key::Tab) {
            cx.set_handled();
        }
        if let Some(&request) = event.get() {
            self.grant(request, cx);
        } else if let Some(&TreeSelected(Item::Node(node))) = event.get() {
            self.grant(Request::Select(node), cx);
        } else if event.get::<TreeToggled<Item>>().is_some() {
            self.panel.outline.refresh(cx.scene());
        } else if let Some(frame) = event.get::<FrameObserved>() {
            self.panel.outline.doubt(frame.rearranged.as_deref());
            self.panel.frames.record(cx.scene(), frame);
            self.grant(Request::RefreshSoon, cx);
        } else if let Event::TimerFired(_) = event {
            self.is_refresh_due = false;
            self.refresh(cx.scene(), false);
        } else if let Some(&edit) = event.get::<form::Edit>()
            && let Some(facts) = self.selected.and_then(|(node, _)| Facts::of(cx.scene(), node))
        {
            self.panel.form.apply(cx.scene(), &facts, edit);
            self.refresh(cx.scene(), !matches!(edit, form::Edit::Typed(..)));
        }
    }

    fn y_axis(&self) -> Option<YAxis> {
        Some(YAxis::Down)
    }
}

impl std::fmt::Debug for Inspector {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Inspector").field("selected", &self.selected).finish_non_exhaustive()
    }
}

/// The part of the window that the panel leaves to the app.
fn stage(scene: &Scene) -> Rect {
    Rect::new(0.0, 0.0, (scene.size().x - panel::WIDTH).max(0.0), scene.size().y)
}

fn is_within(scene: &Scene, node: NodeId, top: NodeId) -> bool {
    node == top || scene.get(node).is_some_and(|node| node.ancestors().any(|id| id == top))
}

/// Focuses the part that was pressed, even while a modal dialog keeps the focus to itself.
fn focus_past_dialogs(scene: &mut Scene, pressed: NodeId, inspector: NodeId) {
    let Some(node) = scene.get(pressed) else { return };
    let part = std::iter::once(pressed).chain(node.ancestors()).find(|&id| scene.node(id).is_focusable());
    if let Some(part) = part.filter(|&part| scene.focused() != Some(part) && !scene.set_focus(part)) {
        scene.push_focus_scope(inspector);
        scene.set_focus(part);
    }
}
