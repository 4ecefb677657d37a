//! Chooses the names that fit in the view, and keeps nodes for only those.

use std::collections::HashMap;

use thumbtack::prelude::*;

use super::{
    gazetteer::{Gazetteer, PlaceId},
    place::{Place, Rank},
};

/// Names this far outside the view are ready to slide in, in pixels.
const MARGIN: f64 = 80.0;
/// The least room between two names.
const GAP: f64 = 8.0;
/// How broad on screen a place with a name can be, whatever its rank.
const BREADTHS: (f64, f64) = (14.0, 4000.0);

pub struct Labels {
    layer: Handle<Group>,
    /// The node in which they keep their size.
    frame: NodeId,
    shown: HashMap<PlaceId, Handle<Label>>,
    sizes: HashMap<PlaceId, DVec2>,
}

impl Labels {
    pub fn new(scene: &mut Scene, parent: Handle<Group>, frame: NodeId) -> Self {
        let layer = scene.add(parent, Group).set_name("labels").set_z_order(2).set_ignores_hits(true).handle();
        Self { layer, frame, shown: HashMap::new(), sizes: HashMap::new() }
    }

    pub fn arrange(&mut self, scene: &mut Scene, places: &Gazetteer, viewport: Viewport) {
        let zoom = viewport.zoom;
        let near = viewport.visible_rect().inflate(MARGIN / zoom);
        let mut wanted: Vec<PlaceId> = places.within(near, BREADTHS.0 / zoom, BREADTHS.1 / zoom).collect();
        wanted.retain(|&id| suits(&places[id], zoom));
        // A name that is showing keeps its room against its equals, so that none flickers during a pan.
        wanted
            .sort_by_cached_key(|id| (places[*id].rank, !self.shown.contains_key(id), !places[*id].breadth.to_bits()));

        let mut taken = Vec::<Rect>::new();
        let mut before = std::mem::take(&mut self.shown);
        for id in wanted {
            let place = &places[id];
            let size = *self.sizes.entry(id).or_insert_with(|| label(place).text_layout().measure(None));
            let room = Rect::from_origin_size(place.heart * zoom - size / 2.0, size).inflate(GAP / 2.0);
            if size.x > 3.0 * place.breadth * zoom || taken.iter().any(|other| other.overlaps(room)) {
                continue;
            }
            taken.push(room);
            let node = before.remove(&id).unwrap_or_else(|| {
                let mut node = scene.add(self.layer, label(place));
                node.set_pivot([0.5, 0.5]).set_position(place.heart).keep_size_in(self.frame).handle()
            });
            self.shown.insert(id, node);
        }
        before.into_values().for_each(|node| scene.remove(node));
    }
}

/// Whether a place is large enough on screen to be named, and not so large that its parts should be instead.
fn suits(place: &Place, zoom: f64) -> bool {
    let breadths = match place.rank {
        Rank::Country => 40.0..1200.0,
        Rank::Province => 75.0..1200.0,
        Rank::District => 75.0..BREADTHS.1,
        Rank::Titled | Rank::Untitled => BREADTHS.0..BREADTHS.1,
    };
    breadths.contains(&(place.breadth * zoom))
}

fn label(place: &Place) -> Label {
    let (name, style) = (place.name.as_str(), TextStyle::new().size(12.0).color(Token::Text.fade(0.85)));
    match place.rank {
        Rank::Country => Label::new(name.to_uppercase()).style(style.size(14.0).weight(700).letter_spacing(2.5)),
        Rank::Province | Rank::Titled | Rank::Untitled => Label::new(name).style(style.weight(550)),
        Rank::District => Label::new(name).style(style.size(11.0).italic()),
    }
}
