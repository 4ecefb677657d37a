//! The whole graph in small, with a frame around what is in view.

use thumbtack::prelude::*;

use super::Message;

pub const SIZE: DVec2 = DVec2::new(232.0, 160.0);

/// Each block has a tile of its own, so moving one draws only that tile again.
pub struct Minimap {
    /// It has the board's coordinates.
    world: Handle<Group>,
    frame: Handle<Panel>,
    to_map: DAffine2,
}

impl Minimap {
    pub fn add(scene: &mut Scene, parent: NodeId) -> Self {
        let map = Panel::new().fill(Token::Background).border(1.0, Token::Divider);
        let map = scene.add(parent, map).set_size(SIZE).set_clip(Clip::BOUNDS).set_name("minimap").handle();
        let world = scene.add(map, Group).set_ignores_hits(true).set_snaps_to_pixels(false).handle();
        let frame = Panel::new().fill(Token::Accent.fade(0.2)).border(1.5, Token::Text).radius(2.0);
        let frame = scene.add(map, frame).set_ignores_hits(true).handle();
        let look_at = move |pointer: &Pointer, cx: &mut EventContext<'_>| {
            if let Some(point) = cx.scene().node_mut(world).point_from_window(pointer.window_position) {
                cx.emit(Message::LookAt(point));
            }
            cx.set_handled();
        };
        scene
            .node_mut(map)
            .set_cursor(CursorIcon::Pointer)
            .on(move |down: &PointerDown, cx| look_at(down, cx))
            .on(move |drag: &Dragged, cx| look_at(&drag.pointer, cx));
        Self { world, frame, to_map: DAffine2::IDENTITY }
    }

    pub fn add_tile(&self, scene: &mut Scene, color: Color) -> Handle<Panel> {
        scene.add(self.world, Panel::new().fill(color)).handle()
    }

    /// Fits this part of the board into the map.
    pub fn set_extent(&mut self, scene: &mut Scene, extent: Rect) {
        let scale = (SIZE / extent.size()).min_element();
        let offset = SIZE / 2.0 - extent.center() * scale;
        self.to_map = DAffine2::from_scale_angle_translation(DVec2::splat(scale), 0.0, offset);
        scene.node_mut(self.world).set_position(offset).set_scale(scale);
    }

    pub fn show_view(&self, scene: &mut Scene, view: Rect) {
        scene.node_mut(self.frame).set_frame(view.transform(&self.to_map).inflate(1.5));
    }
}
