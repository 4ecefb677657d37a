//! The renderer's central promise: after any edits, the kept picture equals one drawn from scratch.

use fastrand::Rng;
use thumbtack::prelude::*;

use crate::pictures::{Screen, assert_same, headless};

/// Makes random edits to a scene.
struct Editor {
    rng: Rng,
    scene: Scene,
    nodes: Vec<NodeId>,
    /// Whether to use gradients, images, shadows and effects too.
    looks: bool,
}

impl Editor {
    fn new(seed: u64, looks: bool) -> Self {
        let mut editor =
            Self { rng: Rng::with_seed(seed), scene: Scene::new([200.0, 150.0]), nodes: vec![Scene::ROOT.id()], looks };
        (0..12).for_each(|_| editor.add());
        editor
    }

    /// A number in the range: often whole, since whole moves take paths of their own.
    fn number(&mut self, from: f64, to: f64) -> f64 {
        let number = from + self.rng.f64() * (to - from);
        if self.rng.bool() { number.round() } else { (number * 10.0).round() / 10.0 }
    }

    fn point(&mut self, from: f64, to: f64) -> DVec2 {
        DVec2::new(self.number(from, to), self.number(from, to))
    }

    fn one_in(&mut self, count: u8) -> bool {
        self.rng.u8(..count) == 0
    }

    fn color(&mut self) -> Color {
        Color::hex(self.rng.u32(..)).with_alpha(if self.one_in(3) { 0.6 } else { 1.0 })
    }

    fn brush(&mut self) -> Brush {
        let colors = [self.color(), self.color()];
        match if self.looks { self.rng.u8(..8) } else { 7 } {
            0 => Gradient::linear([0.1, 0.0], [0.6, 0.5]).colors(colors).extend(ExtendMode::Reflect).into(),
            1 => Gradient::radial([0.5, 0.5], 0.6).colors(colors).into(),
            2 => Gradient::conic([-0.1, 0.43], -1.6).colors(colors).into(),
            3 => {
                let pixels = (0..16).flat_map(|i| colors[i / 2 % 2].mix(Color::WHITE, i as f64 / 32.0).to_array());
                let scale = DAffine2::from_scale(DVec2::splat([0.4, 4.0][self.rng.usize(..2)]));
                Pattern::new(Image::from_rgba(4, 4, pixels.collect()).unwrap()).transform(scale).into()
            }
            _ => colors[0].into(),
        }
    }

    fn path(&mut self) -> Path {
        let size = if self.one_in(6) { 700.0 } else { 70.0 };
        let mut path = Path::builder();
        path.move_to(self.point(-10.0, size));
        for _ in 0..3 {
            path.quad_to(self.point(-10.0, size), self.point(-10.0, size));
        }
        path.close().build()
    }

    fn shadow(&mut self) -> Shadow {
        Shadow::new(self.color(), self.point(-8.0, 8.0), self.number(0.0, 16.0))
    }

    fn panel(&mut self) -> Panel {
        let mut panel = Panel::new().fill(self.brush());
        if self.one_in(2) {
            panel.set_radius([(); 4].map(|()| self.number(0.0, 14.0)));
        }
        if self.one_in(3) {
            panel.set_border(self.number(0.3, 4.0), self.brush());
        }
        if self.looks && self.one_in(4) { panel.shadow(self.shadow()) } else { panel }
    }

    fn shape(&mut self) -> Shape {
        let rule = if self.rng.bool() { FillRule::EvenOdd } else { FillRule::NonZero };
        let shape = Shape::new(self.path()).fill(self.brush()).fill_rule(rule);
        match self.rng.u8(..4) {
            0 => shape.stroke(self.number(0.5, 6.0), self.brush()),
            1 => shape.stroke(Stroke::hairline(1.5), self.color()),
            _ => shape,
        }
    }

    fn pick(&mut self) -> NodeId {
        self.nodes.retain(|node| self.scene.contains(*node));
        self.nodes[self.rng.usize(..self.nodes.len())]
    }

    fn add(&mut self) {
        let parent = if self.one_in(3) { Scene::ROOT.id() } else { self.pick() };
        let (panel, shape) = (self.panel(), self.shape());
        let node = match self.rng.u8(..9) {
            0..3 => self.scene.add(parent, panel).handle().id(),
            3..5 => self.scene.add(parent, shape).handle().id(),
            5 => self.scene.add(parent, Label::new("Pinned, jauntily")).handle().id(),
            6 => self.scene.add(parent, Group).handle().id(),
            _ => self.crowd(parent),
        };
        let frame = Rect::from_origin_size(self.point(-30.0, 90.0), self.point(5.0, 150.0));
        self.scene.node_mut(node).set_frame(frame);
        self.nodes.push(node);
    }

    /// A group that is large enough to be a space, and sometimes to need several chunks and an index.
    fn crowd(&mut self, parent: NodeId) -> NodeId {
        let group = self.scene.add(parent, Group).set_scrolls(self.rng.bool()).handle().id();
        let (count, extent) = if self.one_in(3) { (400, 700.0) } else { (40, 160.0) };
        for index in 0..count {
            let (panel, frame) = (self.panel(), Rect::from_origin_size(self.point(-20.0, extent), [14.0, 9.0]));
            let child = self.scene.add(group, panel).set_frame(frame).handle();
            self.nodes.extend((index < 2).then_some(child.id()));
        }
        group
    }

    fn edit(&mut self) {
        let (id, other, flag) = (self.pick(), self.pick(), self.rng.bool());
        let (step, far, amount) = (self.point(-9.0, 9.0), self.point(-400.0, 400.0), self.rng.f64());
        let (panel, shape, path, color, size) =
            (self.panel(), self.shape(), self.path(), self.color(), self.point(1.0, 180.0));
        let (choice, shadow) = (self.rng.u8(..if self.looks { 34 } else { 24 }), self.shadow());
        let mut node = self.scene.node_mut(id);
        let position = node.placement().position();
        println!("edit {choice} ({flag}) of {} {id:?}", node.read().type_name());
        match choice {
            0..3 => self.add(),
            3 if id != Scene::ROOT => self.scene.remove(id),
            4 if flag => self.scene.detach(id),
            4..6 => _ = self.scene.reparent(id, other),
            6 => _ = self.scene.reparent_keeping_pose(id, other),
            7..10 => _ = node.set_position(position + step.round()),
            10 => _ = node.set_position(position + step),
            11 => _ = node.set_position(if flag && id != Scene::ROOT { far } else { step }),
            12 => _ = node.set_size(size),
            13 => _ = node.set_rotation([0.0, std::f64::consts::FRAC_PI_2, amount][self.rng.usize(..3)]),
            14 => _ = node.set_scale_xy([0.5 + amount, if flag { 0.5 + amount } else { 1.0 }]),
            15 => _ = node.set_z_order(self.rng.i32(-2..3)),
            16 => _ = node.set_visible(flag || id == Scene::ROOT),
            17 => _ = node.set_clip(if flag { Clip::BOUNDS } else { Clip::rounded(amount * 20.0) }),
            18 => _ = node.set_clip(None).set_snaps_to_pixels(flag).set_skew([amount / 4.0 * f64::from(flag), 0.0]),
            19 if flag => self.scene.set_background(color),
            19 => _ = node.set_bounds_origin(step),
            20 => _ = node.set_y_axis(flag.then_some(YAxis::Up)),
            21 if flag => _ = node.set_anchors_keeping_rect(Anchors::STRETCH),
            24 | 25 => _ = node.set_opacity(if flag { amount } else { 1.0 }),
            26 => _ = node.set_blur(amount * 9.0 * f64::from(flag)),
            27 => _ = node.set_drop_shadow(flag.then_some(shadow)),
            28 => _ = node.set_backdrop_blur(amount * 8.0),
            // Modes that divide would magnify the rounding that the comparison allows.
            29 => {
                _ = node
                    .set_blend_mode([BlendMode::Multiply, BlendMode::Screen, BlendMode::Darken][self.rng.usize(..3)])
            }
            30 => _ = node.set_clip(Clip::Path(path, FillRule::EvenOdd)),
            31 if id != Scene::ROOT => {
                _ = node.set_mask(other, if flag { MaskMode::Alpha } else { MaskMode::Luminance })
            }
            _ => {
                self.scene.typed(id).into_iter().for_each(|old| *self.scene.node_mut(old) = Panel::clone(&panel));
                self.scene.typed(id).into_iter().for_each(|old| *self.scene.node_mut(old) = Shape::clone(&shape));
            }
        }
    }
}

/// `THUMBTACK_SEEDS=0..500` makes a long run.
fn seeds() -> std::ops::Range<u64> {
    let range = std::env::var("THUMBTACK_SEEDS").unwrap_or("0..6".into());
    let (first, end) = range.split_once("..").unwrap();
    first.parse().unwrap()..end.parse().unwrap()
}

/// Edits twin scenes alike. One is drawn frame by frame as in a window, and the other from scratch.
fn check(looks: bool, seeds: impl Iterator<Item = u64>) {
    let (mut fresh, mut screen) = (headless(), Screen::new(&Scene::new([1.0, 1.0]), 1.0));
    for seed in seeds {
        let scale_factor = [1.0, 1.5, 2.0][seed as usize % 3];
        let [mut kept, mut twin] = [(); 2].map(|()| Editor::new(seed, looks));
        let mut pace = Rng::with_seed(seed);
        screen.fit(&kept.scene, scale_factor);
        for round in 0..40 {
            for _ in 0..pace.u8(1..4) {
                for _ in 0..pace.u8(1..4) {
                    kept.edit();
                    twin.edit();
                }
                println!("{:?}", screen.frame(&mut kept.scene));
            }
            screen.settle(&mut kept.scene);
            // Drawing another scene in between makes the renderer forget this one.
            fresh.render(&mut Scene::new(twin.scene.size()), scale_factor).unwrap();
            let expected = fresh.render(&mut twin.scene, scale_factor).unwrap();
            assert_same(&screen.image(), &expected, 2, &format!("looks {looks} seed {seed} round {round}"));
        }
    }
}

#[test]
fn after_random_edits_the_kept_picture_equals_a_fresh_one() {
    check(false, seeds());
}

#[test]
fn after_random_edits_to_every_look_the_kept_picture_equals_a_fresh_one() {
    // In the last one, a backdrop blur grows one damaged rectangle around the others.
    check(true, seeds().chain([152]));
}
