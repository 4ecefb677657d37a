//! One map's nodes, and the places that they stand for.

use std::{collections::HashMap, ops::Range};

use thumbtack::prelude::*;

use super::{
    area::Area,
    gazetteer::{Gazetteer, PlaceId},
    labels::Labels,
    place::Place,
};

/// What is known of a map before its pieces arrive.
pub struct Plan {
    pub title: String,
    pub summary: String,
    pub extent: Rect,
    /// What is in view at first.
    pub opening: Rect,
    /// From the bottom up.
    pub layers: Vec<Layer>,
}

pub struct Layer {
    /// The zooms at which it shows.
    pub zooms: Range<f64>,
    pub takes_hits: bool,
}

/// Something to draw, or to name, or both.
pub struct Piece {
    /// With the number of its layer.
    pub area: Option<(usize, Area)>,
    pub place: Option<Place>,
}

pub struct Atlas {
    pub plan: Plan,
    /// It holds everything else, and is hidden until the map is whole.
    pub root: Handle<Group>,
    pub places: Gazetteer,
    layers: Vec<Handle<Group>>,
    place_of: HashMap<NodeId, PlaceId>,
    labels: Labels,
}

impl Atlas {
    pub fn new(scene: &mut Scene, view: Handle<ScrollView>, plan: Plan) -> Self {
        let root = scene.add(scene.node(view).content(), Group).set_visible(false).handle();
        // A screen reader gets the labels and the search, not a hundred thousand shapes.
        let add_layer = |layer: &Layer| {
            scene.add(root, Group).set_ignores_hits(!layer.takes_hits).set_accessible_hidden(true).handle()
        };
        let layers = plan.layers.iter().map(add_layer).collect();
        let labels = Labels::new(scene, root, view.id());
        Self { plan, root, places: Gazetteer::default(), layers, place_of: HashMap::new(), labels }
    }

    pub fn add(&mut self, scene: &mut Scene, Piece { area, place }: Piece) {
        let node = area.map(|(layer, area)| scene.add(self.layers[layer], area).handle().id());
        let place = place.map(|place| self.places.add(place));
        self.place_of.extend(node.zip(place));
    }

    /// Makes a node that is already there stand for a place.
    pub fn name(&mut self, node: NodeId, place: Place) {
        self.place_of.insert(node, self.places.add(place));
    }

    /// The place whose true shape is under a point of the window.
    pub fn place_at(&self, scene: &mut Scene, point: DVec2) -> Option<PlaceId> {
        self.place_of.get(&scene.hit_test(point)?).copied()
    }

    /// Shows the layers and the names that suit a view.
    pub fn follow(&mut self, scene: &mut Scene, viewport: Viewport) {
        for (layer, &node) in self.plan.layers.iter().zip(&self.layers) {
            scene.node_mut(node).set_visible(layer.zooms.contains(&viewport.zoom));
        }
        self.labels.arrange(scene, &self.places, viewport);
    }
}
