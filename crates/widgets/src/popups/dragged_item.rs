//! A drag in progress. It owns the gesture, so it outlives a source that is removed or recycled meanwhile.

use std::{cell::Cell, rc::Rc};

use glam::{DAffine2, DVec2};
use thumbtack_paint::YAxis;
use thumbtack_tree::{
    Anchors, CursorIcon, Drag, Event, EventContext, Group, Handle, Key, KeyDown, Modifiers, Node, NodeId, PointerDown,
    PointerId, Scene, WindowBlurred,
};

use super::{
    DragFinished, DragSource, DraggedOver, DropTarget, Dropped, PopupPanel, drop_target::Offer, flip_of, host::Z_ORDER,
};
use crate::Label;

type Target<T> = Handle<DropTarget<T>>;

pub(super) struct DraggedItem<T> {
    payload: T,
    source: NodeId,
    /// The node that the source was added to.
    origin: NodeId,
    preview: NodeId,
    /// `None` for a drag by keyboard.
    pointer: Option<PointerId>,
    /// In the window.
    at: DVec2,
    /// The targets that the keys go through.
    stops: Vec<Target<T>>,
    offered: Rc<Cell<Option<Target<T>>>>,
    target: Option<Target<T>>,
}

/// Each waits its turn among events, so that an offer has gone round by then.
enum Step {
    Aim,
    Next(isize),
    Drop,
    Cancel,
}

impl<T: Clone + 'static> DraggedItem<T> {
    pub fn pick_up(from: &DragSource<T>, scene: &mut Scene, source: NodeId, drag: Option<Drag>) -> Option<()> {
        let origin = scene.node(source).parent()?;
        let (flip, theme) = (flip_of(scene, origin), scene.node(origin).theme());
        let (bounds, to_window) = (scene.node_mut(origin).bounds(), scene.node_mut(origin).to_window());
        let held = to_window.transform_point2(drag.map_or(bounds.center(), |drag| drag.pointer.position - drag.offset));
        let stops = scene.node(Scene::ROOT).subtree().take_while(|_| drag.is_none());
        let stops = stops.filter_map(|node| DropTarget::taking(scene, node, &from.payload)).collect();

        let preview = scene.add_detached(Group).set_size(bounds.size()).set_opacity(0.9).handle().id();
        let (payload, pointer) = (from.payload.clone(), drag.map(|drag| drag.pointer.id));
        let item =
            Self { payload, source, origin, preview, pointer, at: held, stops, offered: Rc::default(), target: None };
        let mut node = scene.add(Scene::ROOT, item);
        node.set_in_flow(false).set_z_order(Z_ORDER + 1).set_ignores_hits(true).set_accessible_hidden(true);
        let (id, from_window) = (node.set_theme((*theme).clone()).handle().id(), node.to_window().inverse());
        scene.reparent(preview, id).ok()?;
        let upright = flip * DAffine2::from_translation(bounds.transform(&flip).min);
        let moved = DAffine2::from_translation(drag.map_or(DVec2::ZERO, |drag| drag.window_delta));
        scene.node_mut(preview).set_transform(from_window * moved * to_window * upright);
        match &from.preview {
            Some(build) => build(scene, preview),
            None => {
                let card = scene.add(preview, PopupPanel).dock(Anchors::STRETCH).handle();
                let label = Label::new(from.label.clone()).size(theme.sizes.text).centered().max_lines(2);
                scene.add(card, label).dock(Anchors::STRETCH).set_offsets([6.0, 0.0], [-6.0, 0.0]);
            }
        }
        Self::listen_on_root(scene, id, drag.is_none());
        if let Some(drag) = drag {
            scene.node_mut(scene.typed::<Self>(id)?).at = drag.pointer.window_position;
            if !scene.capture_pointer(drag.pointer.id, id) {
                scene.remove(id);
            }
        }
        Some(())
    }

    fn listen_on_root(scene: &mut Scene, id: NodeId, by_keyboard: bool) {
        let mut root = scene.node_mut(Scene::ROOT);
        root.intercept_for(id, move |_: &WindowBlurred, cx| cx.scene().emit(id, Step::Cancel));
        root.intercept_for(id, move |_: &PointerDown, cx| cx.scene().emit(id, Step::Cancel));
        root.intercept_for(id, move |down: &KeyDown, cx| {
            let step = match down.key {
                Key::Escape => Step::Cancel,
                _ if !by_keyboard => return,
                Key::Tab if down.modifiers == Modifiers::SHIFT => Step::Next(-1),
                Key::ArrowLeft | Key::ArrowUp => Step::Next(-1),
                Key::Tab | Key::ArrowRight | Key::ArrowDown => Step::Next(1),
                Key::Space | Key::Enter if !down.repeat => Step::Drop,
                _ => return cx.set_handled(),
            };
            cx.scene().emit(id, step);
            cx.set_handled();
        });
    }

    fn move_to(&mut self, at: DVec2, scene: &mut Scene, id: NodeId) {
        let moved = scene.node_mut(id).to_window().inverse().transform_vector2(at - self.at);
        let mut preview = scene.node_mut(self.preview);
        let position = preview.placement().position() + moved;
        preview.set_position(position);
        self.at = at;
    }

    fn follow(&mut self, at: DVec2, scene: &mut Scene, id: NodeId) {
        self.move_to(at, scene, id);
        if let Some(under) = scene.hit_test(at) {
            scene.emit(under, Offer { payload: self.payload.clone(), taker: self.offered.clone() });
        }
        scene.emit(id, Step::Aim);
    }

    /// Where it is in the space of a target's node, and that node.
    fn place_in(&self, target: Target<T>, scene: &mut Scene) -> Option<(DVec2, NodeId)> {
        let node = scene.get(target)?.parent()?;
        Some((scene.node_mut(node).point_from_window(self.at)?, node))
    }

    fn aim(&mut self, target: Option<Target<T>>, scene: &mut Scene) {
        let old = std::mem::replace(&mut self.target, target).filter(|&old| Some(old) != target);
        for (target, is_lit) in [(old, false), (target, true)] {
            if let Some(target) = target
                && let Some((position, _)) = self.place_in(target, scene)
            {
                scene.node_mut(target).is_lit = is_lit;
                scene.emit(target, DraggedOver(is_lit.then_some(position)));
            }
        }
    }

    fn step(&mut self, by: isize, scene: &mut Scene, id: NodeId) -> Option<()> {
        self.stops.retain(|stop| scene.is_reachable(stop.id()));
        let here = self.stops.iter().position(|&stop| Some(stop) == self.target);
        let next = here.map_or(by.min(0), |index| index as isize + by).checked_rem_euclid(self.stops.len() as isize)?;
        let stop = self.stops[next as usize];
        let bounds = scene.node_mut(stop).bounds();
        scene.reveal(stop, bounds);
        self.offered.set(Some(stop));
        scene.emit(id, Step::Aim);
        Some(())
    }

    fn finish(&mut self, drops: bool, scene: &mut Scene, id: NodeId) {
        let target = self.target.filter(|target| drops && scene.is_reachable(target.id()));
        let landing = target.and_then(|target| self.place_in(target, scene));
        self.aim(None, scene);
        if let Some((target, (position, _))) = target.zip(landing) {
            scene.emit(target, Dropped { payload: self.payload.clone(), position, source: Some(self.origin) });
        }
        scene.emit(self.source, DragFinished { target: landing.map(|landing| landing.1) });
        // Removing it also ends its gesture.
        scene.remove(id);
    }
}

impl<T: Clone + 'static> Node for DraggedItem<T> {
    fn event(&mut self, event: &Event, cx: &mut EventContext<'_>) {
        cx.unchanged();
        cx.set_handled();
        let (id, scene) = (cx.id(), cx.scene());
        match (event, event.get()) {
            (Event::PointerMoved(moved), _) => self.follow(moved.window_position, scene, id),
            (Event::PointerUp(up), _) if scene.gesture_owner(up.id).is_none() => {
                self.follow(up.window_position, scene, id);
                scene.emit(id, Step::Drop);
            }
            (Event::PointerCancelled(_), _) | (_, Some(Step::Cancel)) => self.finish(false, scene, id),
            (_, Some(Step::Drop)) => self.finish(true, scene, id),
            (_, Some(&Step::Next(by))) => _ = self.step(by, scene, id),
            (_, Some(Step::Aim)) => {
                let target = self.offered.take();
                if let Some(mut stop) = target.filter(|_| self.pointer.is_none()).and_then(|stop| scene.get_mut(stop)) {
                    let center = stop.bounds().transform(&stop.to_window()).center();
                    self.move_to(center, scene, id);
                }
                self.aim(target, scene);
                cx.set_cursor(if target.is_some() { CursorIcon::Grabbing } else { CursorIcon::NoDrop });
            }
            _ => {}
        }
    }

    fn y_axis(&self) -> Option<YAxis> {
        Some(YAxis::Down)
    }
}
