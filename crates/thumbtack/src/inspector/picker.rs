//! Covers the app while the user picks a node, so that the app gets none of the pointer's events.

use glam::DVec2;

use super::{
    Request,
    facts::{Facts, corners_of},
    is_within,
    kit::{self, dimensions},
    pen::Pen,
};
use crate::{Canvas, CursorIcon, Event, EventContext, HitContext, Node, NodeId, Scene, Stroke};

#[derive(Default)]
pub struct Picker {
    hovered: Option<Facts>,
}

impl Picker {
    pub fn forget(&mut self) {
        self.hovered = None;
    }
}

/// The app's frontmost node at a point of the window, or else the root.
fn node_at(scene: &mut Scene, point: DVec2) -> NodeId {
    // Only the picker and a gizmo can be in front of it.
    let hits: Vec<_> = scene.hits(point).take(3).collect();
    let is_apps = |&hit: &NodeId| scene.frame_observer().is_none_or(|inspector| !is_within(scene, hit, inspector));
    hits.into_iter().find(is_apps).unwrap_or(Scene::ROOT.id())
}

impl Node for Picker {
    fn added(&mut self, id: NodeId, scene: &mut Scene) {
        scene.node_mut(id).set_cursor(CursorIcon::Crosshair);
    }

    fn paint(&self, canvas: &mut Canvas) {
        let Some(facts) = &self.hovered else { return };
        let (corners, stage) = (corners_of(facts.bounds, facts.to_window), canvas.bounds());
        let mut pen = Pen::new(canvas, stage);
        pen.tint(corners, kit::RECT.fade(0.18));
        pen.outline(corners, &Stroke::new(1.5), kit::RECT);
        pen.title(corners, &format!("{}   {}", facts.title, dimensions(facts.size)), kit::RECT);
    }

    fn hit(&self, point: DVec2, cx: &HitContext<'_>) -> bool {
        cx.bounds().contains(point)
    }

    fn event(&mut self, event: &Event, cx: &mut EventContext<'_>) {
        match event {
            Event::PointerMoved(moved) => {
                let node = node_at(cx.scene(), moved.window_position);
                self.hovered = Facts::of(cx.scene(), node);
            }
            Event::PointerLeft(_) => self.forget(),
            Event::Clicked(click) => {
                let node = node_at(cx.scene(), click.window_position);
                cx.emit(Request::Select(node));
            }
            _ => cx.unchanged(),
        }
    }
}
