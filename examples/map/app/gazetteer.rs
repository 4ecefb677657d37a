//! Every place of a map, to be found by name or by what is in view.

use std::{collections::HashMap, ops::Index};

use thumbtack::{glam::IVec2, prelude::*};

use super::place::{Place, Rank};

/// A place's number in its [`Gazetteer`].
pub type PlaceId = usize;

#[derive(Default)]
pub struct Gazetteer {
    places: Vec<Place>,
    lowercase_names: Vec<String>,
    /// A grid for each octave of breadth, so that a view never looks at places that are too small for it.
    squares: HashMap<(i32, IVec2), Vec<PlaceId>>,
}

impl Gazetteer {
    pub fn add(&mut self, place: Place) -> PlaceId {
        let id = self.places.len();
        if place.rank != Rank::Untitled {
            let octave = octave(place.breadth);
            self.squares.entry((octave, square(place.heart, octave))).or_default().push(id);
        }
        self.lowercase_names.push(place.name.to_lowercase());
        self.places.push(place);
        id
    }

    /// The best matches: a whole name, then its beginning, then any part, and among equals the largest place.
    pub fn search(&self, text: &str, limit: usize) -> Vec<PlaceId> {
        let text = text.trim().to_lowercase();
        if text.is_empty() {
            return Vec::new();
        }
        let mut best = Vec::new();
        for (id, name) in self.lowercase_names.iter().enumerate().filter(|(_, name)| name.contains(&text)) {
            let order = (*name != text, !name.starts_with(&text), -self[id].breadth);
            best.insert(best.partition_point(|(other, _)| *other <= order), (order, id));
            best.truncate(limit);
        }
        best.into_iter().map(|(_, id)| id).collect()
    }

    /// The places that have a label, a heart in `rect` and a breadth from `least` to `most`. The work follows how
    /// many places of the least breadth would fit in the rectangle.
    pub fn within(&self, rect: Rect, least: f64, most: f64) -> impl Iterator<Item = PlaceId> {
        let keys = (octave(least)..=octave(most)).flat_map(move |octave| {
            let (min, max) = (square(rect.min, octave), square(rect.max, octave));
            (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| (octave, IVec2::new(x, y))))
        });
        let nearby = keys.filter_map(|key| self.squares.get(&key)).flatten().copied();
        nearby.filter(move |&id| rect.contains(self[id].heart) && (least..=most).contains(&self[id].breadth))
    }
}

impl Index<PlaceId> for Gazetteer {
    type Output = Place;

    fn index(&self, id: PlaceId) -> &Place {
        &self.places[id]
    }
}

fn octave(breadth: f64) -> i32 {
    breadth.log2().floor() as i32
}

fn square(point: DVec2, octave: i32) -> IVec2 {
    (point / (8.0 * f64::from(octave).exp2())).floor().as_ivec2()
}
