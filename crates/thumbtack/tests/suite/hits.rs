//! Hit tests, against a model that keeps its own tree and tries every node.

use fastrand::Rng;
use thumbtack::prelude::*;

use crate::placement::{pair, scramble};

/// A shape in a node's own space.
#[derive(Clone)]
enum Outline {
    Bounds { radius: f64 },
    Polygon(Vec<DVec2>, FillRule),
}

impl Outline {
    fn random(rng: &mut Rng, is_polygon: bool) -> Self {
        if is_polygon {
            let corners = (0..rng.usize(3..8)).map(|_| pair(rng, -40.0, 120.0)).collect();
            Self::Polygon(corners, if rng.bool() { FillRule::EvenOdd } else { FillRule::NonZero })
        } else {
            Self::Bounds { radius: f64::from(rng.u8(..3) * 20) }
        }
    }

    fn contains(&self, bounds: Rect, point: DVec2) -> bool {
        match self {
            Self::Bounds { radius } => {
                let half = bounds.size() / 2.0;
                let radius = radius.min(half.min_element());
                let beyond_core = (point - bounds.center()).abs() - (half - radius);
                radius >= 0.0 && beyond_core.max(DVec2::ZERO).length() <= radius
            }
            Self::Polygon(corners, rule) => {
                let edges = corners.iter().zip(corners.iter().cycle().skip(1));
                let angle: f64 = edges.map(|(&from, &to)| (from - point).angle_to(to - point)).sum();
                let turns = (angle / std::f64::consts::TAU).round() as i32;
                if *rule == FillRule::EvenOdd { turns % 2 != 0 } else { turns != 0 }
            }
        }
    }

    fn to_clip(&self) -> Clip {
        match self {
            Self::Bounds { radius } => Clip::rounded(*radius),
            Self::Polygon(corners, rule) => Clip::Path(Path::polygon(corners.clone()), *rule),
        }
    }

    /// Makes a panel or a shape paint this.
    fn paint_on(&self, scene: &mut Scene, node: NodeId) {
        match self {
            Self::Bounds { radius } => scene.node_mut(scene.typed::<Panel>(node).unwrap()).set_radius(*radius),
            Self::Polygon(corners, rule) => {
                let shape = Shape::new(Path::polygon(corners.clone())).fill(Color::BLACK).fill_rule(*rule);
                *scene.node_mut(scene.typed::<Shape>(node).unwrap()) = shape;
            }
        }
    }
}

struct Model {
    id: NodeId,
    /// Indices, in order of arrival.
    children: Vec<usize>,
    z_order: i32,
    hidden: bool,
    paint: Option<Outline>,
    clip: Option<Outline>,
}

impl Model {
    fn new(id: NodeId, paint: Option<Outline>) -> Self {
        Self { id, children: Vec::new(), z_order: 0, hidden: false, paint, clip: None }
    }
}

struct World {
    scene: Scene,
    models: Vec<Model>,
    rng: Rng,
}

impl World {
    fn add(&mut self, parent: usize) {
        let Self { scene, models, rng } = self;
        let (kind, under) = (rng.u8(..5), models[parent].id);
        let id = match kind {
            0 => scene.add(under, Group).handle().id(),
            1 | 2 => scene.add(under, Shape::default()).handle().id(),
            _ => scene.add(under, Panel::new()).handle().id(),
        };
        let paint = (kind > 0).then(|| Outline::random(rng, kind < 3));
        paint.iter().for_each(|paint| paint.paint_on(scene, id));
        scramble(&mut scene.node_mut(id), rng);
        let index = models.len();
        models[parent].children.push(index);
        models.push(Model::new(id, paint));
    }

    /// Takes a node from its parent's list, and returns the parent.
    fn unlink(&mut self, index: usize) -> Option<usize> {
        let parent = self.models.iter().position(|model| model.children.contains(&index))?;
        self.models[parent].children.retain(|&child| child != index);
        Some(parent)
    }

    fn any_live(&mut self) -> usize {
        let picks = std::iter::repeat_with(|| self.rng.usize(..self.models.len()));
        picks.into_iter().find(|&index| self.scene.contains(self.models[index].id)).unwrap()
    }

    fn edit(&mut self) {
        let (index, other) = (self.any_live(), self.any_live());
        let (id, is_polygon) = (self.models[index].id, self.rng.bool());
        match self.rng.u8(..12) {
            _ if index == 0 => self.scene.set_size(pair(&mut self.rng, 300.0, 500.0)),
            0 | 1 => self.add(index),
            2 => {
                self.scene.remove(id);
                self.unlink(index);
            }
            3 => {
                self.scene.detach(id);
                self.unlink(index);
            }
            4 | 5 => {
                if self.scene.reparent(id, self.models[other].id).is_ok() {
                    self.unlink(index);
                    self.models[other].children.push(index);
                }
            }
            6 => {
                let z_order = self.rng.i32(-1..=1);
                self.scene.node_mut(id).set_z_order(z_order);
                if std::mem::replace(&mut self.models[index].z_order, z_order) != z_order
                    && let Some(parent) = self.unlink(index)
                {
                    self.models[parent].children.push(index);
                }
            }
            7 => {
                self.models[index].hidden ^= true;
                self.scene.node_mut(id).set_visible(!self.models[index].hidden);
            }
            8 => {
                let clip = (self.rng.u8(..4) > 0).then(|| Outline::random(&mut self.rng, is_polygon));
                self.scene.node_mut(id).set_clip(clip.as_ref().map(Outline::to_clip));
                self.models[index].clip = clip;
            }
            9 => {
                if let Some(paint) = &mut self.models[index].paint {
                    *paint = Outline::random(&mut self.rng, matches!(paint, Outline::Polygon(..)));
                    paint.paint_on(&mut self.scene, id);
                }
            }
            10 => _ = self.scene.node_mut(id).set_size(pair(&mut self.rng, -20.0, 200.0)),
            _ => scramble(&mut self.scene.node_mut(id), &mut self.rng),
        }
    }

    /// Lists the nodes of a subtree under a point of the window, back to front.
    fn brute_force(&mut self, index: usize, point: DVec2, found: &mut Vec<NodeId>) {
        let model = &self.models[index];
        let mut node = self.scene.node_mut(model.id);
        let (bounds, own_point) = (node.bounds(), node.point_from_window(point).unwrap());
        if model.hidden || model.clip.as_ref().is_some_and(|clip| !clip.contains(bounds, own_point)) {
            return;
        }
        let own = model.paint.as_ref().is_some_and(|paint| paint.contains(bounds, own_point)).then_some(model.id);
        let mut children = model.children.clone();
        children.sort_by_key(|&child| self.models[child].z_order);
        let (behind, ahead) = children.split_at(children.partition_point(|&child| self.models[child].z_order < 0));
        behind.iter().for_each(|&child| self.brute_force(child, point, found));
        found.extend(own);
        ahead.iter().for_each(|&child| self.brute_force(child, point, found));
    }
}

#[test]
fn hits_equal_brute_force_after_random_edits() {
    let mut hit_count = 0;
    for seed in 0..24 {
        let models = vec![Model::new(Scene::ROOT.id(), None)];
        let mut world = World { scene: Scene::new([400.0, 400.0]), models, rng: Rng::with_seed(seed) };
        // A parent indexes its children once it has more than 256.
        let crowd = [0, 0, 250, 400][seed as usize % 4];
        (0..crowd).for_each(|_| world.add(0));
        (0..30).for_each(|count| world.add(if count % 3 == 0 { 0 } else { world.models.len() - 1 - count / 4 }));
        for round in 0..60 {
            (0..world.rng.usize(1..8)).for_each(|_| world.edit());
            if crowd > 0 {
                world.add(0);
            }
            for _ in 0..8 {
                let point = pair(&mut world.rng, -100.0, 400.0);
                let hits: Vec<_> = world.scene.hits(point).collect();
                let mut expected = Vec::new();
                world.brute_force(0, point, &mut expected);
                expected.reverse();
                assert_eq!(hits, expected, "seed {seed}, round {round}, at {point}");
                hit_count += hits.len();
            }
        }
    }
    assert!(hit_count > 10_000, "only {hit_count} hits were compared");
}

#[test]
fn the_fill_rule_decides_whether_an_inner_rectangle_is_a_hole() {
    let path = Path::builder().rect([30.0, 50.0, 120.0, 200.0]).rect([80.0, 100.0, 50.0, 80.0]).build();
    for (rule, is_solid) in [(FillRule::EvenOdd, false), (FillRule::NonZero, true)] {
        let mut scene = Scene::new([200.0, 300.0]);
        scene.add(Scene::ROOT, Shape::new(path.clone()).fill(Color::BLACK).fill_rule(rule));
        assert!(scene.hit_test([40.0, 60.0]).is_some());
        assert_eq!(scene.hit_test([100.0, 140.0]).is_some(), is_solid);
    }
}

#[test]
fn a_hairline_takes_hits_across_its_width_on_screen() {
    for zoom in [0.01, 1.0, 100.0] {
        let mut scene = Scene::new([100.0, 100.0]);
        let line = Shape::new(Path::polyline([[0.0, 0.0], [80.0 / zoom, 0.0]]));
        let line = line.stroke(Stroke::hairline(4.0), Color::BLACK);
        scene.add(Scene::ROOT, line).set_position([10.0, 50.0]).set_scale(zoom);
        assert!(scene.hit_test([50.0, 51.5]).is_some(), "zoom {zoom}");
        assert!(scene.hit_test([50.0, 52.5]).is_none(), "zoom {zoom}");
    }
}

#[test]
fn a_mask_lets_hits_through_only_where_it_draws() {
    let mut scene = Scene::new([100.0, 100.0]);
    let panel = scene.add(Scene::ROOT, Panel::new()).dock(Anchors::STRETCH).handle();
    let mask = scene.add_detached(Shape::new(Path::circle([50.0, 50.0], 20.0)).fill(Color::BLACK)).handle();
    scene.node_mut(panel).set_mask(mask, MaskMode::Alpha).unwrap();
    assert_eq!(scene.hits([50.0, 50.0]).collect::<Vec<_>>(), [panel]);
    assert_eq!(scene.hit_test([33.0, 33.0]), None);
    scene.remove(mask);
    assert_eq!(scene.hit_test([5.0, 5.0]), Some(panel.id()));
}

#[test]
fn a_non_finite_point_hits_nothing() {
    let mut scene = Scene::new([100.0, 100.0]);
    for _ in 0..300 {
        scene.add(Scene::ROOT, Panel::new()).dock(Anchors::STRETCH);
    }
    for bad in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
        assert_eq!(scene.hit_test([bad, 5.0]), None);
    }
}

#[test]
fn a_hit_margin_is_in_window_pixels_at_any_zoom() {
    for zoom in [0.05, 1.0, 20.0] {
        let mut scene = Scene::new([100.0, 100.0]);
        let canvas = scene.add(Scene::ROOT, Group).set_position([10.0, 50.0]).set_scale(zoom).handle();
        let line = Shape::new(Path::polyline([[0.0, 0.0], [80.0 / zoom, 0.0]])).stroke(1.0, Color::BLACK);
        let line = scene.add(canvas, line).set_hit_margin(4.0).handle().id();
        let dot = Rect::from_origin_size(DVec2::new(0.0, -40.0) / zoom, [2.0 / zoom; 2]);
        let dot = scene.add(canvas, Panel::new().fill(Color::BLACK)).set_frame(dot).set_hit_margin(2.0).handle().id();
        let edge = 50.0 + zoom / 2.0 + 4.0;
        assert_eq!([edge - 0.1, edge + 0.1].map(|y| scene.hit_test([50.0, y])), [Some(line), None], "zoom {zoom}");
        assert_eq!([13.9, 14.1].map(|x| scene.hit_test([x, 11.0])), [Some(dot), None], "zoom {zoom}");
    }
}
