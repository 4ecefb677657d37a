//! The fields that say how a node's subtree is drawn.

use serde::Deserialize;
use thumbtack_paint::FillRule;
use thumbtack_tree::{BlendMode, Clip, MaskMode, NodeMut};

use super::values::{Either, FillRuleName, PathSpec, PerAxis, Radii, ShadowSpec};

#[derive(PartialEq, Deserialize)]
#[serde(default)]
pub struct Looks {
    z_order: i32,
    visible: bool,
    clip: Either<bool, ClipSpec>,
    opacity: f64,
    #[serde(with = "BlendModeName")]
    blend_mode: BlendMode,
    isolated: bool,
    blur: PerAxis,
    backdrop_blur: f64,
    drop_shadow: Option<ShadowSpec>,
    #[serde(with = "MaskModeName")]
    pub mask_mode: MaskMode,
    snaps_to_pixels: bool,
}

impl Default for Looks {
    fn default() -> Self {
        Self {
            z_order: 0,
            visible: true,
            clip: Either::Short(false),
            opacity: 1.0,
            blend_mode: BlendMode::Normal,
            isolated: false,
            blur: Either::Short(0.0),
            backdrop_blur: 0.0,
            drop_shadow: None,
            mask_mode: MaskMode::Alpha,
            snaps_to_pixels: true,
        }
    }
}

#[derive(PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
struct ClipSpec {
    radius: Option<Radii>,
    path: Option<PathSpec>,
    #[serde(default, with = "FillRuleName")]
    fill_rule: FillRule,
}

impl Looks {
    pub fn check(&self) -> Result<(), String> {
        match self.clip {
            Either::Long(ClipSpec { radius: Some(_), path: Some(_), .. }) => {
                Err("a `clip` has a `radius` or a `path`, not both".to_owned())
            }
            _ if !(0.0..=1.0).contains(&self.opacity) => Err(format!("`opacity` is from 0 to 1, not {}", self.opacity)),
            _ => Ok(()),
        }
    }

    pub fn apply(&self, node: &mut NodeMut<'_>) {
        let clip = match &self.clip {
            Either::Short(clips) => clips.then_some(Clip::BOUNDS),
            Either::Long(ClipSpec { path: Some(path), fill_rule, .. }) => Some(Clip::Path(path.0.clone(), *fill_rule)),
            Either::Long(ClipSpec { radius, .. }) => Some(Clip::Bounds(radius.map(Radii::get).unwrap_or_default())),
        };
        node.set_z_order(self.z_order)
            .set_visible(self.visible)
            .set_clip(clip)
            .set_opacity(self.opacity)
            .set_blend_mode(self.blend_mode)
            .set_isolated(self.isolated)
            .set_blur_xy(self.blur.get())
            .set_backdrop_blur(self.backdrop_blur)
            .set_drop_shadow(self.drop_shadow.map(ShadowSpec::get))
            .set_snaps_to_pixels(self.snaps_to_pixels);
    }
}

#[derive(Deserialize)]
#[serde(remote = "MaskMode", rename_all = "snake_case")]
enum MaskModeName {
    Alpha,
    Luminance,
}

#[derive(Deserialize)]
#[serde(remote = "BlendMode", rename_all = "snake_case")]
enum BlendModeName {
    Normal,
    Multiply,
    Screen,
    Overlay,
    Darken,
    Lighten,
    ColorDodge,
    ColorBurn,
    HardLight,
    SoftLight,
    Difference,
    Exclusion,
    Hue,
    Saturation,
    Color,
    Luminosity,
}
