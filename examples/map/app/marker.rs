//! Points out one place: an outline on the map, and a card that describes it.

use thumbtack::prelude::*;

use super::{
    gazetteer::{Gazetteer, PlaceId},
    kit,
};

pub struct Marker {
    place: Option<PlaceId>,
    outline: Handle<Shape>,
    card: Handle<Panel>,
    name: Handle<Label>,
    caption: Handle<Label>,
    position: Option<Handle<Label>>,
}

impl Marker {
    /// For the place under the mouse.
    pub fn hover(scene: &mut Scene, map: NodeId) -> Self {
        let look = Shape::default().fill(Color::WHITE.fade(0.3)).stroke(line(1.5), Token::Text);
        let card = kit::card(scene, Anchors::TOP_RIGHT, Flex::row().gap(8.0).padding([12.0, 7.0]).align(Align::Center));
        scene.node_mut(card).set_name("hovered").set_ignores_hits(true).set_max_width(kit::CARD_WIDTH + 10.0);
        Self::new(scene, map, look, card, Label::new("").weight(600).max_lines(1))
    }

    /// For the place that was clicked or searched for.
    pub fn selection(scene: &mut Scene, map: NodeId) -> Self {
        let look = Shape::default().fill(Token::Accent.fade(0.22)).stroke(line(2.5), Token::Accent);
        let card = kit::card(scene, Anchors::BOTTOM_LEFT, Flex::column().gap(3.0).padding([14.0, 12.0]));
        scene.node_mut(card).set_name("selected").set_width(kit::CARD_WIDTH);
        let marker = Self::new(scene, map, look, card, kit::heading("").color(Token::Accent));
        Self { position: Some(scene.add(card, kit::caption("")).handle()), ..marker }
    }

    fn new(scene: &mut Scene, map: NodeId, look: Shape, card: Handle<Panel>, name: Label) -> Self {
        // One shape over the map, so that pointing at a place changes none of the map's own nodes.
        let outline = scene.add(map, look.fill_rule(FillRule::EvenOdd)).set_z_order(1).set_ignores_hits(true).handle();
        scene.node_mut(card).set_visible(false);
        let (name, caption) = (scene.add(card, name).handle(), scene.add(card, kit::caption("").max_lines(1)).handle());
        Self { place: None, outline, card, name, caption, position: None }
    }

    pub fn point_out(&mut self, scene: &mut Scene, places: &Gazetteer, id: Option<PlaceId>) {
        if std::mem::replace(&mut self.place, id) == id {
            return;
        }
        scene.node_mut(self.outline).set_visible(id.is_some());
        scene.node_mut(self.card).set_visible(id.is_some());
        let Some(place) = id.map(|id| &places[id]) else { return };
        scene.node_mut(self.outline).path = place.outline.clone();
        scene.node_mut(self.name).set_text(place.name.as_str());
        scene.node_mut(self.caption).set_text(&*place.caption);
        if let Some(position) = self.position {
            let [x, y] = place.heart.to_array().map(kit::grouped);
            scene.node_mut(position).set_text(format!("x {x}   y {y}"));
        }
    }
}

fn line(width: f64) -> Stroke {
    Stroke::hairline(width).join(LineJoin::Round)
}
