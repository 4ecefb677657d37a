//! Setters for how a subtree is drawn.

use glam::DVec2;
use thumbtack_paint::Shadow;

use crate::{BlendMode, Clip, Effects, MaskMode, NodeId, NodeMut, ReparentError, drawing::Order, slot::Flags};

impl<T: ?Sized> NodeMut<'_, T> {
    /// Clips its paint, its descendants and their hits, under any transform. `None` removes the clip.
    #[doc(alias("masksToBounds", "clipsToBounds", "RectMask2D", "ClippingNode"))]
    pub fn set_clip(&mut self, clip: impl Into<Option<Clip>>) -> &mut Self {
        let clip = clip.into();
        let finite = match &clip {
            Some(Clip::Path(path, _)) => path.is_finite(),
            Some(Clip::Bounds(radii)) => !radii.0.iter().any(|radius| radius.is_nan()),
            None => true,
        };
        if self.accepts("clip", finite) && self.slot().clip() != clip.as_ref() {
            self.slot_mut().extras_mut().clip = clip;
            self.scene.mark(self.key, Flags::RESHAPED);
        }
        self
    }

    /// Whether box edges and text in its subtree round to device pixels when they are axis-aligned. It is on by
    /// default; turn it off for things that glide slowly. It never changes the geometry that the tree reports.
    pub fn set_snaps_to_pixels(&mut self, snaps: bool) -> &mut Self {
        self.switch(Flags::NO_SNAP, !snaps, Flags::RESHAPED);
        self
    }

    /// Marks its position as a scroll offset. While snapping is on, its whole subtree then moves by whole device
    /// pixels, paths too, and the renderer can copy what is already drawn.
    pub fn set_scrolls(&mut self, scrolls: bool) -> &mut Self {
        self.switch(Flags::SCROLLS, scrolls, Flags::RESHAPED);
        self
    }

    /// Fades its subtree as one picture, from 0 to 1, so overlapping children do not show through one another.
    #[doc(alias("alpha", "CanvasGroup"))]
    pub fn set_opacity(&mut self, opacity: f64) -> &mut Self {
        self.edit_effects("opacity", opacity.is_finite(), |effects| effects.opacity = opacity.clamp(0.0, 1.0))
    }

    /// Sets how its subtree mixes with what is under it, down to the nearest ancestor that has an effect.
    pub fn set_blend_mode(&mut self, mode: BlendMode) -> &mut Self {
        self.edit_effects("blend mode", true, |effects| effects.blend_mode = mode)
    }

    /// Keeps descendants' blend modes from mixing with anything outside its subtree.
    pub fn set_isolated(&mut self, isolated: bool) -> &mut Self {
        self.edit_effects("isolation", true, |effects| effects.isolated = isolated)
    }

    /// Blurs its subtree. `sigma` is the standard deviation, in its own units.
    pub fn set_blur(&mut self, sigma: f64) -> &mut Self {
        self.set_blur_xy([sigma; 2])
    }

    /// Blurs its subtree by a different amount along each axis.
    pub fn set_blur_xy(&mut self, sigma: impl Into<DVec2>) -> &mut Self {
        let sigma = sigma.into();
        self.edit_effects("blur", sigma.is_finite(), |effects| effects.blur = sigma.max(DVec2::ZERO))
    }

    /// Blurs what is behind its bounds, or behind its clip if it has one, like frosted glass.
    pub fn set_backdrop_blur(&mut self, sigma: f64) -> &mut Self {
        self.edit_effects("backdrop blur", sigma.is_finite(), |effects| effects.backdrop_blur = sigma.max(0.0))
    }

    /// Makes its subtree cast a shadow of whatever shape it has. The shadow's spread is not used. For a plain
    /// box, [`Canvas::box_shadow`](thumbtack_paint::Canvas::box_shadow) costs far less.
    pub fn set_drop_shadow(&mut self, shadow: impl Into<Option<Shadow>>) -> &mut Self {
        let shadow = shadow.into();
        let finite = shadow.is_none_or(|shadow| (shadow.offset + shadow.blur).is_finite());
        let shadow = shadow.map(|shadow| Shadow { blur: shadow.blur.max(0.0), spread: 0.0, ..shadow });
        self.edit_effects("drop shadow", finite, |effects| effects.drop_shadow = shadow)
    }

    /// Shows its subtree, and takes hits, only where `mask` draws. The mask leaves its old parent and is placed in
    /// this node's space, but is not among its children. Remove or detach the mask to end the effect; a mask
    /// that this one replaces is detached.
    pub fn set_mask(&mut self, mask: impl Into<NodeId>, mode: MaskMode) -> Result<&mut Self, ReparentError> {
        let mask = mask.into();
        let (mask_key, _) = self.scene.check_reparent(mask, self.handle().id())?;
        if let Some((old, _)) = self.slot().effects().mask {
            self.scene.detach(old);
        }
        self.scene.unlink(mask_key);
        self.scene.link(mask_key, self.key, Some(Order::MASK));
        self.slot_mut().extras_mut().effects.mask = Some((mask, mode));
        self.scene.mark(self.key, Flags::RESHAPED);
        self.scene.release_unreachable();
        Ok(self)
    }

    fn edit_effects(&mut self, what: &str, finite: bool, edit: impl FnOnce(&mut Effects)) -> &mut Self {
        let mut effects = self.slot().effects().clone();
        edit(&mut effects);
        if self.accepts(what, finite) && effects != *self.slot().effects() {
            self.slot_mut().extras_mut().effects = effects;
            self.scene.mark(self.key, Flags::RECOMPOSED);
        }
        self
    }
}
