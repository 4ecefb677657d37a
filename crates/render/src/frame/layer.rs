//! Effects: subtrees that are drawn to a picture of their own first, and blurs of what is behind a node.

use glam::{DAffine2, DVec2};
use thumbtack_paint::{Color, Rect};
use thumbtack_tree::{BlendMode, Clip, Effects, MaskMode, NodeId, drawing::DrawnNode};

use super::{
    blur::{Blur, Placed, aligned, sigma_in_pixels},
    schedule::{Reads, Step},
    walk::{Painter, Scope, Walk},
};
use crate::{
    geometry::Drift,
    gpu::{
        Resources,
        instance::{Instance, corners, premultiply, words},
        pipelines::{Join, PipelineKey, Shader},
        plan::Draw,
    },
    kept::{
        basis::{Basis, Depends, Fit, Pose, STILLNESS},
        clip::{Clips, KeptClip},
        picture::Picture,
    },
};

/// How deep layers may nest. Each level is a texture and a level of recursion.
const DEPTH_LIMIT: usize = 48;
/// No layer is made while those that are kept have this many pixels: 1 GiB.
const PIXEL_LIMIT: u64 = 1 << 28;
/// How far beyond the view nested layers draw in all, for the sake of their blurs and shadows, in pixels.
const OVERSCAN_LIMIT: f64 = 1024.0;

/// A subtree's own picture, kept while the subtree is unchanged.
pub struct Layer {
    picture: Picture,
    basis: Basis,
    /// What shapes the picture besides the subtree's paint.
    clip: Option<(Clip, Rect)>,
    mask: Option<(NodeId, MaskMode)>,
    blur: KeptBlur,
    shadow: KeptBlur,
}

impl Layer {
    /// Its picture, and the transform to that from the node's own space.
    pub fn canvas(&mut self) -> (&mut Picture, DAffine2) {
        (&mut self.picture, self.basis.to_pixels)
    }
}

/// What a backdrop blur keeps: its textures and its outline.
#[derive(Default)]
pub struct Backdrop(Blur, Option<Box<KeptClip>>);

#[derive(Default)]
struct KeptBlur {
    blur: Blur,
    result: Option<(DVec2, Placed)>,
}

impl KeptBlur {
    /// The picture blurred by `sigma`, made again only if that or the picture has changed.
    fn of(&mut self, gpu: &mut Resources, picture: &Picture, sigma: DVec2, anchor: DVec2) -> Option<Placed> {
        if sigma.max_element() < 0.1 {
            *self = Self::default();
            return Some(Placed { texture: picture.texture.clone(), area: picture.bounds() });
        }
        if self.result.as_ref().is_none_or(|result| result.0 != sigma) {
            let wanted = aligned(spread(picture.bounds(), sigma).round_out(), sigma, anchor);
            let passes = self.blur.passes(gpu, &picture.texture, None, wanted, sigma)?;
            passes.plan(&mut gpu.plan);
            self.result = Some((sigma, passes.result));
        }
        self.result.as_ref().map(|result| result.1.clone())
    }
}

fn spread(area: Rect, sigma: DVec2) -> Rect {
    Rect { min: area.min - 3.0 * sigma, max: area.max + 3.0 * sigma }
}

/// A node's blur and shadow, in pixels.
struct Filters {
    sigma: DVec2,
    /// The colour, offset and sigma.
    shadow: Option<(Color, DVec2, DVec2)>,
}

impl Filters {
    fn new(node: DrawnNode<'_>, effects: &Effects, to_pixels: &DAffine2) -> Self {
        let shadow = effects.drop_shadow.map(|shadow| {
            let sigma = effects.blur.map(|blur| blur.hypot(shadow.blur / 2.0));
            let offset = to_pixels.transform_vector2(effects.shadow_offset(node.y_axis()));
            (shadow.color, offset, sigma_in_pixels(sigma, to_pixels))
        });
        Self { sigma: sigma_in_pixels(effects.blur, to_pixels), shadow }
    }

    /// The pixels whose ink can end up in `view`.
    fn sources(&self, view: Rect) -> Rect {
        let casting = self.shadow.map_or(Rect::NOTHING, |(_, offset, sigma)| spread(view.translate(-offset), sigma));
        spread(view, self.sigma).union(casting)
    }
}

/// Textures to draw as one quad.
struct Composite {
    content: Placed,
    shadow: Option<(Placed, Color)>,
    /// From the pixels that their areas are in to the picture's.
    to_picture: DAffine2,
    opacity: f64,
    join: Join,
}

impl Composite {
    fn step(&self, gpu: &mut Resources, picture: &mut Picture, clips: &Clips) -> Option<Step> {
        let (shadow, shadow_color) =
            self.shadow.as_ref().map_or((&self.content, Color::TRANSPARENT), |it| (&it.0, it.1));
        let pixels = match self.join {
            // A mask also erases all that it does not cover.
            Join::Mask(_) => picture.bounds(),
            Join::Blend(_) => self.content.area.union(shadow.area).transform(&self.to_picture).round_out(),
        };
        let pixels = Some(pixels.intersection(clips.scissor)).filter(|pixels| pixels.area() > 0.0)?;
        let to_texture = |Placed { area, .. }: &Placed| {
            let from_unit = self.to_picture * DAffine2::from_scale_angle_translation(area.size(), 0.0, area.min);
            words(from_unit.inverse().to_cols_array())
        };
        let record = [&to_texture(&self.content)[..], &to_texture(shadow), &[clips.record]].concat();
        let at = gpu.instances.store_once(&[Instance {
            shape: corners(pixels),
            extra: (self.opacity as f32).to_bits(),
            color: premultiply(shadow_color, 1.0),
            slot: picture.slot(),
            record: gpu.records.store_once(&record)?,
            ..Instance::default()
        }])?;
        let blends = matches!(self.join, Join::Blend(mode) if mode != BlendMode::Normal);
        let under = blends.then(|| gpu.resized(&mut picture.spare, picture.texture.size).binding);
        let shader = Shader::Composite { join: self.join, shadowed: self.shadow.is_some() };
        let draw = Draw {
            key: PipelineKey { shader, clipped: clips.kinds() },
            textures: [Some(self.content.texture.binding.clone()), Some(shadow.texture.binding.clone()), under],
            instances: at..at + 1,
            scissor: clips.scissor,
        };
        Some(Step { draw, pixels, unclipped: clips.clear, reads: if blends { Reads::Pixels } else { Reads::Nothing } })
    }
}

impl<'a> Painter<'a> {
    /// Draws a space's effects. Returns whether that drew its content too.
    pub fn draw_effects(&mut self, walk: &mut Walk<'_>, node: DrawnNode<'a>, pose: &Pose, outer: &Scope) -> bool {
        let effects = node.effects().unwrap_or(&Effects::NONE);
        let needs_layer = node.effects().is_some_and(|effects| {
            let mut others = effects.clone();
            others.backdrop_blur = 0.0;
            others != Effects::NONE
        }) && self.has_room_for_layer(node.id());
        if let Some(space) = self.spaces.get(node.id()) {
            space.layer.take_if(|_| !needs_layer);
            space.backdrop.take_if(|_| effects.backdrop_blur == 0.0);
        }
        if effects.backdrop_blur > 0.0 {
            self.draw_backdrop(walk, node, effects, pose, &outer.clips);
        }
        if needs_layer {
            self.draw_layer(walk, node, pose, &outer.clips, Join::Blend(effects.blend_mode));
        }
        needs_layer
    }

    /// Whether a node may have a layer. If not, that is reported.
    fn has_room_for_layer(&mut self, node: NodeId) -> bool {
        let has_one = self.spaces.get(node).is_some_and(|space| space.layer.is_some());
        let cause = if self.depth >= DEPTH_LIMIT {
            format!("its effects were left out, as it is under {DEPTH_LIMIT} other nodes with effects")
        } else if !has_one && self.recorder.gpu.picture_pixels.load(std::sync::atomic::Ordering::Relaxed) > PIXEL_LIMIT
        {
            "its effects were left out, as the layers in view already take 1 GiB".to_owned()
        } else {
            return true;
        };
        self.recorder.gpu.failures.push((node, cause));
        false
    }

    fn draw_backdrop(
        &mut self,
        walk: &mut Walk<'_>,
        node: DrawnNode<'a>,
        effects: &Effects,
        pose: &Pose,
        outer: &Clips,
    ) -> Option<()> {
        let Backdrop(blur, kept_clip) = &mut **self.spaces.get(node.id())?.backdrop.get_or_insert_default();
        let shape = (node.id(), node.clip().unwrap_or(&Clip::BOUNDS), node.bounds());
        let clips =
            Some(self.recorder.clip(kept_clip, shape, pose, outer)).filter(|clips| clips.scissor.area() > 0.0)?;
        if kept_clip.as_ref().is_some_and(|clip| clip.is_approximate) {
            walk.picture.unsettle(clips.scissor.inflate(1.0), pose.moved_at + STILLNESS);
        }
        let sigma = sigma_in_pixels(DVec2::splat(effects.backdrop_blur), &pose.to_pixels);
        let read = spread(clips.scissor, sigma).round_out().intersection(outer.scissor);
        let gpu = &mut *self.recorder.gpu;
        let passes = blur.passes(gpu, &walk.picture.texture, Some(read), clips.scissor, sigma)?;
        let (content, join) = (passes.result.clone(), Join::Blend(BlendMode::Normal));
        let composite =
            Composite { content, shadow: None, to_picture: DAffine2::IDENTITY, opacity: effects.opacity, join };
        let step = composite.step(gpu, walk.picture, &clips)?;
        walk.steps.push(Step { reads: Reads::Blurred(read, Box::new(passes)), ..step });
        walk.picture.has_backdrops = true;
        Some(())
    }

    fn draw_layer(
        &mut self,
        walk: &mut Walk<'_>,
        node: DrawnNode<'a>,
        pose: &Pose,
        outer: &Clips,
        join: Join,
    ) -> Option<()> {
        let effects = node.effects().unwrap_or(&Effects::NONE);
        let kept = self.spaces.get(node.id())?.layer.take();
        let (mut layer, due) = self.fit_layer(kept, node, effects, pose, outer.scissor)?;
        let inner = Pose { to_pixels: layer.basis.to_pixels, snaps: layer.basis.snaps == Some(true), ..*pose };
        let scope = Scope::of(&layer.picture, inner);
        let shown = outer.scissor.transform(&Drift::between(&pose.to_pixels, &inner.to_pixels).0);
        let beyond = shown.min.max(layer.picture.bounds().max - shown.max).max_element().max(0.0);
        let (depth, overscan) = (self.depth, self.overscan);
        (self.depth, self.overscan) = (depth + 1, (overscan + beyond).min(OVERSCAN_LIMIT));
        let redrawn = self.repair(
            &mut layer.picture,
            Color::TRANSPARENT,
            node,
            |painter, walk| _ = painter.enter(walk, node, &inner, &scope),
            |painter, walk| effects.mask.into_iter().for_each(|mask| painter.draw_mask(walk, node, mask, &scope)),
        );
        (self.depth, self.overscan) = (depth, overscan);
        if redrawn > 0.0 {
            self.layers_drawn += 1;
            (layer.blur.result, layer.shadow.result) = (None, None);
        }

        let layer = self.spaces.get(node.id())?.layer.insert(layer);
        let (gpu, filters) = (&mut *self.recorder.gpu, Filters::new(node, effects, &inner.to_pixels));
        let shadow = filters.shadow.and_then(|(color, offset, sigma)| {
            let Placed { texture, area } = layer.shadow.of(gpu, &layer.picture, sigma, inner.to_pixels.translation)?;
            Some((Placed { texture, area: area.translate(offset) }, color))
        });
        let content = layer.blur.of(gpu, &layer.picture, filters.sigma, inner.to_pixels.translation)?;
        let drift = Drift::between(&inner.to_pixels, &pose.to_pixels);
        let to_picture = drift.whole_pixels().map_or(drift.0, DAffine2::from_translation);
        let step =
            Composite { content, shadow, to_picture, opacity: effects.opacity, join }.step(gpu, walk.picture, outer)?;
        if let Some(time) = due.into_iter().chain(layer.picture.next_refinement()).min() {
            walk.picture.unsettle(step.pixels, time);
        }
        walk.steps.push(step);
        Some(())
    }

    /// The kept layer if it will do, with the time at which to remake it, or else a blank one that fits what shows.
    fn fit_layer(
        &mut self,
        kept: Option<Box<Layer>>,
        node: DrawnNode<'a>,
        effects: &Effects,
        pose: &Pose,
        view: Rect,
    ) -> Option<(Box<Layer>, Option<std::time::Duration>)> {
        let ink = |to_pixels: &DAffine2| {
            node.content_reach().transform(to_pixels).inflate(self.recorder.hairline_reach + 1.5)
        };
        let needed = ink(&pose.to_pixels).intersection(Filters::new(node, effects, &pose.to_pixels).sources(view));
        let needed = needed.intersection(view.inflate(OVERSCAN_LIMIT - self.overscan));
        let limit = f64::from(self.recorder.gpu.texture_limit());
        let area =
            needed.round_out().intersection(Rect::from_origin_size(view.center().floor() - limit / 2.0, [limit; 2]));
        let size = Some(area.size().as_uvec2()).filter(|_| area.area() > 0.0)?;
        let (clip, mask) = (node.clip().map(|clip| (clip.clone(), node.bounds())), effects.mask);
        let mut kept = kept.filter(|layer| {
            layer.clip == clip && layer.mask == mask && layer.picture.bounds().area() <= 2.0 * area.area() + 4096.0
        });
        if let Some(layer) = &mut kept {
            let is_whole = layer.picture.bounds().encloses(ink(&layer.basis.to_pixels));
            layer.basis.window = if is_whole { crate::geometry::EVERYTHING } else { layer.picture.bounds() };
            match layer.basis.fit(pose, needed.intersection(area), &self.recorder.clock) {
                Fit::Exact => return kept.map(|layer| (layer, None)),
                Fit::Until(time) => return kept.map(|layer| (layer, Some(time))),
                Fit::Unusable => {}
            }
        }
        let to_pixels = DAffine2::from_translation(-area.min) * pose.to_pixels;
        let basis = Basis { depends: Depends::Position, snaps: Some(pose.snaps), ..Basis::new(to_pixels) };
        let mut picture = match kept.filter(|layer| layer.picture.texture.size == size) {
            Some(layer) => layer.picture,
            None => Picture::new(self.recorder.gpu, size)?,
        };
        picture.damage_all();
        Some((
            Box::new(Layer { picture, basis, clip, mask, blur: KeptBlur::default(), shadow: KeptBlur::default() }),
            None,
        ))
    }

    /// Multiplies the picture of `host` by its mask.
    fn draw_mask(&mut self, walk: &mut Walk<'_>, host: DrawnNode<'a>, (mask, mode): (NodeId, MaskMode), scope: &Scope) {
        if !self.has_room_for_layer(mask) {
            return;
        }
        let drawn = host.other(mask).filter(|mask| mask.is_visible()).and_then(|mask| {
            let pose = self.pose(walk, mask, scope, scope.clips.scissor)?;
            self.draw_layer(walk, mask, &pose, &scope.clips, Join::Mask(mode))
        });
        if drawn.is_none() {
            walk.steps.clear();
        }
    }
}
