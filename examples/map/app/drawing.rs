//! An SVG as a map. A bare one, with only black shapes, gets the map's colours and borders. Any other keeps its looks.

use std::{sync::Arc, vec};

use thumbtack::prelude::*;

use super::{
    area::{self, Area, Ink},
    atlas::{Atlas, Layer, Piece, Plan},
    place::{Place, Rank},
};

const LAND: usize = 0;
const BORDERS: usize = 1;

/// The shapes of an SVG that are still to be made places of an atlas.
pub struct Drawing {
    group: Handle<Group>,
    is_bare: bool,
    shapes: vec::IntoIter<Handle<Shape>>,
    shape_count: usize,
}

impl Drawing {
    /// Adds a document's nodes to a new atlas.
    pub fn new(scene: &mut Scene, view: Handle<ScrollView>, title: String, document: &Document) -> (Self, Atlas) {
        let page = Rect::from_origin_size(DVec2::ZERO, document.size());
        let extent = page.inflate(0.04 * page.size().max_element());
        let layers = [true, false].map(|takes_hits| Layer { zooms: 0.0..f64::INFINITY, takes_hits }).into();
        let mut atlas =
            Atlas::new(scene, view, Plan { title, summary: String::new(), extent, opening: extent, layers });

        let Loaded { group, nodes, .. } = document.add_to(scene, atlas.root);
        let shapes: Vec<Handle<Shape>> = nodes.iter().filter_map(|&node| scene.typed(node)).collect();
        // The first node only clips the rest to the page.
        let is_bare = !shapes.is_empty() && nodes.iter().skip(1).all(|&node| is_bare(scene, node));
        if !is_bare {
            // Files are drawn for white paper, whatever the theme.
            scene.add(atlas.root, Panel::new().fill(Color::WHITE)).set_frame(page).set_z_order(-1);
            scene.node_mut(atlas.root).set_theme(Theme::light());
        }
        atlas.plan.summary = format!("{} {}", shapes.len(), if shapes.len() == 1 { "shape" } else { "shapes" });
        (Self { group, is_bare, shape_count: shapes.len(), shapes: shapes.into_iter() }, atlas)
    }

    /// Takes some more shapes, and returns the share that is done, or `None` once all are.
    pub fn advance(&mut self, scene: &mut Scene, atlas: &mut Atlas, count: usize) -> Option<f64> {
        for (index, shape) in (self.shape_count - self.shapes.len()..).zip(self.shapes.by_ref().take(count)) {
            let to_map = scene.transform_between(shape, self.group);
            let Some(path) = to_map.map(|to_map| scene.node(shape).path.transform(&to_map)) else { continue };
            if !path.bounds().is_finite() {
                continue;
            }
            let place = place(scene, shape, self.group, path.clone());
            if self.is_bare {
                let land = Area { path: path.clone(), ink: Ink::Land(area::tint(index), scene.node(shape).fill_rule) };
                let border = Area { path, ink: Ink::Border(1.0, 0.45) };
                atlas.add(scene, Piece { area: Some((LAND, land)), place: Some(place) });
                atlas.add(scene, Piece { area: Some((BORDERS, border)), place: None });
            } else {
                atlas.name(shape.id(), place);
            }
        }
        if self.shapes.len() > 0 {
            return Some(1.0 - self.shapes.len() as f64 / self.shape_count as f64);
        }
        if self.is_bare {
            scene.remove(self.group);
        }
        None
    }
}

fn is_bare(scene: &Scene, node: NodeId) -> bool {
    let is_plain = scene.node(node).clip().is_none() && *scene.node(node).effects() == Effects::NONE;
    is_plain
        && match scene.typed::<Shape>(node).map(|shape| scene.node(shape)) {
            Some(shape) => shape.stroke.is_none() && shape.fill == Some(Color::BLACK.into()),
            None => scene.typed::<Group>(node).is_some(),
        }
}

/// A shape goes by the nearest title around it, or else by the nearest id.
fn place(scene: &Scene, shape: Handle<Shape>, top: Handle<Group>, outline: Path) -> Place {
    let lineage = || {
        let above = scene.node(shape).ancestors().take_while(|&node| node != top.id());
        [shape.id()].into_iter().chain(above).map(|node| scene.node(node))
    };
    let id = lineage().find_map(|node| node.name().filter(|name| !name.is_empty()));
    let caption: Arc<str> = id.map_or("It has no id".into(), |id| format!("#{id}").into());
    match lineage().find_map(|node| node.accessible_label()) {
        Some(title) => Place::new(title.into(), caption, Rank::Titled, outline),
        None => Place::new(id.unwrap_or("A shape").into(), caption, Rank::Untitled, outline),
    }
}
