//! The node above a popup's content, which places it, keeps its keys in and closes it.

use std::time::Duration;

use glam::{DAffine2, DVec2};
use thumbtack_paint::{Canvas, Rect, Token, YAxis};
use thumbtack_tree::{
    Anchors, Event, EventContext, Handle, Key, KeyDown, LayoutContext, Modifiers, Node, NodeId, PointerButton,
    PointerDown, Scene, WindowBlurred,
};

use super::{
    flip_of,
    placing::centered,
    popup::{Manner, Popup, PopupClosed},
};

/// The z-order of popups among the root's children. A drag's preview is just above.
pub(super) const Z_ORDER: i32 = i32::MAX - 1;
/// The room that is kept between a popup and the window's edge.
pub(super) const MARGIN: f64 = 6.0;

/// Sent to the content on Escape. If nothing handles it, the popup closes.
pub(super) struct Escaped;

#[derive(Clone, Copy)]
pub(super) struct Host {
    popup: Popup,
    opener: NodeId,
    content: NodeId,
}

impl Host {
    #[track_caller]
    pub fn open<T: Node>(popup: Popup, scene: &mut Scene, opener: NodeId, content: T) -> Handle<T> {
        // One that is opened from another lies within it, to share its focus scope and to go with it.
        let outer = scene.node(opener).ancestors().find(|&id| scene.typed::<Self>(id).is_some());
        let parent = outer.filter(|_| popup.manner != Manner::Modal).unwrap_or(Scene::ROOT.id());
        let theme = (*scene.node(opener).theme()).clone();
        let content = scene.add_detached(content).handle();
        let host = Self { popup, opener, content: content.id() };
        let id = scene.add(parent, host).set_in_flow(false).set_z_order(Z_ORDER).set_theme(theme).handle().id();
        scene.reparent(content, id).expect("both nodes are new");
        scene.watch(id, opener);
        if popup.manner == Manner::Modal {
            scene.node_mut(id).dock(Anchors::STRETCH);
        } else {
            host.listen_on_root(scene, id);
        }
        if popup.manner != Manner::Passive {
            if !scene.node(content).is_focusable() {
                scene.node_mut(content).set_focusable(true).set_tab_index(None);
            }
            match popup.manner {
                Manner::Modal => scene.push_modal_scope(id),
                _ => scene.push_focus_scope(id),
            }
            scene.set_focus(content);
            // By then the content has its children, and the first of them takes the focus.
            scene.request_tick(id);
        }
        content
    }

    fn listen_on_root(self, scene: &mut Scene, id: NodeId) {
        let is_passive = self.popup.manner == Manner::Passive;
        let mut root = scene.node_mut(Scene::ROOT);
        root.intercept_for(id, move |_: &WindowBlurred, cx| self.close(cx.scene(), id));
        root.intercept_for(id, move |down: &PointerDown, cx| {
            let target = cx.target();
            if is_within(cx.scene(), target, id) || is_passive && is_within(cx.scene(), target, self.opener) {
                return;
            }
            self.close(cx.scene(), id);
            // Clicking a menu away must not press what happens to be there, but may ask for another menu.
            if !is_passive && down.button != Some(PointerButton::Secondary) {
                cx.set_handled();
                cx.scene().cancel_gesture(down.id);
            }
        });
        if is_passive {
            root.intercept_for(id, move |down: &KeyDown, cx| {
                let is_innermost = cx.scene().node(id).children() == [self.content];
                if down.key == Key::Escape && is_innermost && !cx.is_handled() {
                    cx.set_handled();
                    self.close(cx.scene(), id);
                }
            });
        }
    }

    fn close(self, scene: &mut Scene, id: NodeId) {
        scene.remove(id);
        scene.emit(self.opener, PopupClosed(self.content));
    }

    /// The content's transform, or `None` if the opener is gone or out of sight.
    fn place(self, scene: &mut Scene, id: NodeId) -> Option<DAffine2> {
        let window = Rect::from_origin_size(DVec2::ZERO, scene.size());
        let window = window.transform(&scene.node_mut(id).to_window().inverse());
        let (size, room) = (scene.node_mut(self.content).size(), window.inflate(-MARGIN));
        if self.popup.manner == Manner::Modal {
            return Some(centered(size, room));
        }
        let pose = scene.transform_between(self.opener, id).filter(|_| scene.is_reachable(self.opener))?;
        let anchor = self.popup.anchor.unwrap_or_else(|| scene.node_mut(self.opener).bounds());
        let mut seen = anchor.transform(&pose).intersection(window);
        for ancestor in scene.node(self.opener).ancestors().collect::<Vec<_>>() {
            if let Some(clip) = scene.node(ancestor).clip().cloned() {
                let extent = clip.extent(scene.node_mut(ancestor).bounds());
                seen = seen.intersection(scene.convert_rect(extent, ancestor, id)?);
            }
        }
        if seen.is_nothing() || !pose.inverse().is_finite() {
            return None;
        }
        if self.popup.is_upright {
            return Some(self.popup.placing.solve(size, seen, DAffine2::IDENTITY, room));
        }
        let flip = flip_of(scene, self.opener);
        Some(self.popup.placing.solve(size, anchor.transform(&flip), pose * flip, room))
    }
}

impl Node for Host {
    fn layout(&mut self, cx: &mut LayoutContext<'_>) {
        let (id, scene) = (cx.id(), cx.scene());
        if !scene.contains(self.content) {
            return self.close(scene, id);
        }
        let theme = scene.get(self.opener).map(|opener| opener.theme());
        if let Some(theme) = theme.filter(|theme| *theme != scene.node(id).theme()) {
            scene.node_mut(id).set_theme((*theme).clone());
        }
        if let Some(place) = self.place(scene, id) {
            scene
                .node_mut(self.content)
                .set_position(place.translation)
                .set_transform(DAffine2::from_mat2(place.matrix2));
        } else {
            // Any read lays out, and whoever opened it may still be filling it, so it is removed later.
            scene.node_mut(id).set_visible(false);
            scene.start_timer(id, Duration::ZERO, None);
        }
    }

    fn paint(&self, canvas: &mut Canvas) {
        if self.popup.manner == Manner::Modal {
            canvas.fill_rect(canvas.bounds(), Token::Scrim);
        }
    }

    fn event(&mut self, event: &Event, cx: &mut EventContext<'_>) {
        cx.unchanged();
        let (id, manner) = (cx.id(), self.popup.manner);
        let focused = cx.scene().focused();
        match event {
            Event::Tick(_) | Event::TimerFired(_) if !cx.scene().is_reachable(id) => self.close(cx.scene(), id),
            _ if manner == Manner::Passive => {}
            Event::Tick(_) if focused == Some(self.content) && cx.scene().node(self.content).tab_index().is_none() => {
                cx.scene().focus_next();
            }
            // A dialog has opened over it.
            Event::FocusLeft(_)
                if manner == Manner::Focused && focused.is_some_and(|node| !is_within(cx.scene(), node, id)) =>
            {
                self.close(cx.scene(), id);
            }
            // Keys go no further, so that no shortcut beneath it runs.
            Event::KeyDown(down) => {
                cx.set_handled();
                match down.key {
                    Key::Escape => cx.scene().emit(self.content, Escaped),
                    Key::Tab if down.modifiers.is_empty() => _ = cx.scene().focus_next(),
                    Key::Tab if down.modifiers == Modifiers::SHIFT => _ = cx.scene().focus_previous(),
                    _ => {}
                }
            }
            Event::KeyUp(_)
            | Event::PointerDown(_)
            | Event::Clicked(_)
            | Event::DoubleClicked(_)
            | Event::SecondaryClicked(_)
            | Event::Wheel(_)
            | Event::Pinched(_)
            | Event::FilesDropped(_) => cx.set_handled(),
            _ if event.get::<Escaped>().is_some() => {
                cx.set_handled();
                self.close(cx.scene(), id);
            }
            _ => {}
        }
    }

    fn y_axis(&self) -> Option<YAxis> {
        Some(YAxis::Down)
    }

    fn type_name(&self) -> &'static str {
        "Popup"
    }
}

/// Whether `node` is `top` or lies under it.
pub(super) fn is_within(scene: &Scene, node: NodeId, top: NodeId) -> bool {
    node == top || scene.get(node).is_some_and(|node| node.ancestors().any(|id| id == top))
}
