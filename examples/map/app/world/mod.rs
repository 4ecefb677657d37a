//! An invented world, in metres from a far-off origin: districts with ponds in them, in provinces, in countries.

mod lattice;
mod names;
mod noise;
mod terrain;

use std::{f64::consts::TAU, sync::Arc};

use fastrand::Rng;
use thumbtack::prelude::*;

use self::{
    lattice::{Cell, Detail, Lattice, SPACING},
    terrain::Terrain,
};
use super::{
    area::{self, Area, Ink},
    atlas::{Layer, Piece, Plan},
    kit,
    place::{Place, Rank},
};

const DISTRICTS_IN_A_PROVINCE: usize = 90;
const PROVINCES_IN_A_COUNTRY: usize = 30;

/// The layers, from the bottom up.
#[derive(Clone, Copy)]
enum Sheet {
    Shallows,
    Provinces,
    Districts,
    DistrictBorders,
    Streams,
    Rivers,
    CoarseBorders,
    FineBorders,
}

impl Sheet {
    /// For each layer: how many pixels across a district is while it shows, and whether it takes hits.
    const ALL: [(f64, f64, bool); 8] = {
        const ANY: f64 = f64::INFINITY;
        [
            (0.0, ANY, false),
            (0.0, 5.0, true),
            (5.0, ANY, true),
            (16.0, ANY, false),
            (5.0, ANY, false),
            (0.0, ANY, false),
            (0.0, 5.0, false),
            (5.0, ANY, false),
        ]
    };

    fn piece(self, path: Path, ink: Ink, place: Option<Place>) -> Piece {
        Piece { area: Some((self as usize, Area { path, ink })), place }
    }
}

pub struct World {
    seed: u64,
    lattice: Lattice,
    terrain: Terrain,
    /// For each cell. Provinces reach out to sea.
    province_of: Vec<usize>,
    /// For each province.
    country_of: Vec<usize>,
    /// The land of each province.
    provinces: Vec<Vec<Cell>>,
    country_count: usize,
}

impl World {
    pub fn new(seed: u64, districts: usize) -> Self {
        let lattice = Lattice::new(districts * 9 / 4);
        let terrain = Terrain::new(&lattice, seed, districts);
        let mut seats = terrain.land().to_vec();
        Rng::with_seed(seed).shuffle(&mut seats);
        seats.truncate(districts.div_ceil(DISTRICTS_IN_A_PROVINCE));
        let capitals = &seats[..seats.len().div_ceil(PROVINCES_IN_A_COUNTRY)];

        let province_of = claim(&lattice, &terrain, &seats);
        let realms = claim(&lattice, &terrain, capitals);
        let mut provinces = vec![Vec::new(); seats.len()];
        lattice.cells().filter(|&cell| terrain.is_land(cell)).for_each(|cell| provinces[province_of[cell]].push(cell));
        let country_of = seats.iter().map(|&seat| realms[seat]).collect();
        Self { seed, lattice, terrain, province_of, country_of, provinces, country_count: capitals.len() }
    }

    pub fn plan(&self) -> Plan {
        let layer = |(least, most, takes_hits)| Layer { zooms: least / SPACING..most / SPACING, takes_hits };
        let (extent, districts) = (self.lattice.extent(), kit::grouped(self.terrain.land().len() as f64));
        Plan {
            title: names::country(&mut Rng::with_seed(!self.seed)) + " and beyond",
            summary: format!("{districts} districts in {} countries", self.country_count),
            extent,
            opening: self.opening(),
            layers: Sheet::ALL.map(layer).into(),
        }
    }

    /// Gives `send` its pieces, a few at a time, with the share that is done.
    pub fn draw(&self, mut send: impl FnMut(Vec<Piece>, f64)) {
        send(self.waters(), 0.0);
        let (mut dice, mut done) = (Rng::with_seed(self.seed), 0);
        for country in 0..self.country_count {
            let name = names::country(&mut dice);
            for province in (0..self.provinces.len()).filter(|&province| self.country_of[province] == country) {
                done += 1;
                send(self.province(province, &name, &mut dice), f64::from(done) / self.provinces.len() as f64);
            }
            send(self.country(country, name), f64::from(done) / self.provinces.len() as f64);
        }
    }

    /// A view near enough to show districts, of a stretch that is two thirds land.
    fn opening(&self) -> Rect {
        let size = DVec2::new(170.0, 110.0) * SPACING;
        let views = self.provinces.iter().step_by(8).flat_map(|cells| cells.first());
        let views = views.map(|&cell| Rect::from_origin_size(self.lattice.centers[cell] - size / 2.0, size));
        let misfit = |view: &Rect| {
            let seen = self.lattice.cells().step_by(97).filter(|&cell| view.contains(self.lattice.centers[cell]));
            seen.map(|cell| if self.terrain.is_land(cell) { 1_i32 } else { -2 }).sum::<i32>().abs()
        };
        let extent = self.lattice.extent();
        views.filter(|&view| extent.encloses(view)).min_by_key(misfit).unwrap_or(extent)
    }

    fn waters(&self) -> Vec<Piece> {
        let shallows = [-0.14, -0.06].map(|floor| {
            let is_shallow = |cell| self.terrain.height(cell) > floor;
            let cells: Vec<Cell> = self.lattice.cells().filter(|&cell| is_shallow(cell)).collect();
            Sheet::Shallows.piece(self.lattice.outline(&cells, is_shallow, Detail::Coarse), Ink::Shallows, None)
        });
        let rivers = self.terrain.rivers(&self.lattice).into_iter().map(|(course, flow)| match flow {
            ..600 => Sheet::Streams.piece(course, Ink::River(0.9), None),
            _ => Sheet::Rivers.piece(course, Ink::River(1.4), None),
        });
        shallows.into_iter().chain(rivers).collect()
    }

    fn country(&self, country: usize, name: String) -> Vec<Piece> {
        let provinces = self.provinces.iter().zip(&self.country_of).filter(|(_, owner)| **owner == country);
        let cells: Vec<Cell> = provinces.flat_map(|(cells, _)| cells).copied().collect();
        let is_inside = |cell| self.terrain.is_land(cell) && self.country_of[self.province_of[cell]] == country;
        let [coarse, fine] =
            [Detail::Coarse, Detail::Fine].map(|detail| self.lattice.outline(&cells, is_inside, detail));
        let place = Place::new(name, "Country".into(), Rank::Country, fine.clone());
        vec![
            Sheet::CoarseBorders.piece(coarse, Ink::Border(1.0, 0.45), None),
            Sheet::FineBorders.piece(fine, Ink::Border(1.4, 0.5), Some(place)),
        ]
    }

    fn province(&self, province: usize, country_name: &str, dice: &mut Rng) -> Vec<Piece> {
        let (lattice, cells, country) = (&self.lattice, &self.provinces[province], self.country_of[province]);
        let name = names::province(dice, country);
        let caption: Arc<str> = format!("District of {name}, {country_name}").into();
        let (mut pieces, mut borders) = (Vec::new(), Path::builder());
        for &cell in cells {
            let outline = self.district(cell, dice);
            let place = Place::new(names::district(dice, country), caption.clone(), Rank::District, outline.clone());
            let color = self.terrain.color(lattice, cell).mix(area::tint(country), 0.3);
            pieces.push(Sheet::Districts.piece(outline, Ink::Land(color, FillRule::EvenOdd), Some(place)));
            // Its neighbours draw the other three sides.
            borders.polyline(
                (0..3).flat_map(|side| lattice.side(cell, side, Detail::Fine)).chain([lattice.corner(cell, 3)]),
            );
        }
        let is_inside = |cell| self.terrain.is_land(cell) && self.province_of[cell] == province;
        let [coarse, fine] = [Detail::Coarse, Detail::Fine].map(|detail| lattice.outline(cells, is_inside, detail));
        let place = Place::new(name, format!("Province of {country_name}").into(), Rank::Province, fine.clone());
        let color = area::tint(country).mix(Color::WHITE, 0.25 * dice.f64());
        pieces.extend([
            Sheet::Provinces.piece(coarse, Ink::Land(color, FillRule::EvenOdd), Some(place)),
            Sheet::DistrictBorders.piece(borders.build(), Ink::Border(1.0, 0.16), None),
            Sheet::FineBorders.piece(fine, Ink::Border(1.0, 0.17), None),
        ]);
        pieces
    }

    /// A cell with a hole: mostly a mere pond, and now and then a lake.
    fn district(&self, cell: Cell, dice: &mut Rng) -> Path {
        let shore: Vec<DVec2> = (0..6).flat_map(|side| self.lattice.side(cell, side, Detail::Fine)).collect();
        let middle = shore.iter().sum::<DVec2>() / shore.len() as f64;
        let room = shore.iter().map(|point| point.distance(middle)).fold(SPACING, f64::min);
        let radius = room * (0.07 + 0.5 * dice.f64().powi(24));
        let center = middle + DVec2::from_angle(TAU * dice.f64()) * (0.75 * room - radius);
        let pond = (0..8)
            .map(|step| center + DVec2::from_angle(TAU * f64::from(step) / 8.0) * radius * (0.6 + 0.4 * dice.f64()));
        Path::builder().polygon(shore).polygon(pond).build()
    }
}

/// For each cell, the seat that gets to it first. The sea is slow to cross.
fn claim(lattice: &Lattice, terrain: &Terrain, seats: &[Cell]) -> Vec<usize> {
    let mut owners = vec![0; lattice.cells().len()];
    seats.iter().enumerate().for_each(|(owner, &seat)| owners[seat] = owner);
    let effort = |cell| if terrain.is_land(cell) { (110.0 + 200.0 * noise::offset(cell as u64).y) as u64 } else { 800 };
    for (cell, from) in lattice.flood(seats, |so_far, cell| so_far + effort(cell)) {
        owners[cell] = owners[from];
    }
    owners
}
