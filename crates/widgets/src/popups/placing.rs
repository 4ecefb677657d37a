//! Where a popup goes: beside its anchor, flipped and shifted to stay in the window.

use glam::{DAffine2, DVec2};
use thumbtack_paint::Rect;

/// The side of its opener that a popup prefers, as the opener itself stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Side {
    /// Under it.
    #[default]
    Below,
    /// Over it.
    Above,
    /// To its right.
    Right,
    /// To its left.
    Left,
}

impl Side {
    fn direction(self) -> DVec2 {
        match self {
            Self::Below => DVec2::Y,
            Self::Above => DVec2::NEG_Y,
            Self::Right => DVec2::X,
            Self::Left => DVec2::NEG_X,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Placing {
    pub side: Side,
    pub align: f64,
    pub gap: f64,
}

impl Placing {
    /// The transform into `room`'s space for a popup of this size. `anchor` is in a y-down space that `pose` takes
    /// there, and the popup is turned and scaled as that space is.
    pub fn solve(self, size: DVec2, anchor: Rect, pose: DAffine2, room: Rect) -> DAffine2 {
        let scale = shrink_to_fit(Rect::from_origin_size(DVec2::ZERO, size).transform(&pose).size(), room);
        let attempt = |direction: DVec2| {
            let size = size * scale;
            let lined_up = anchor.min + (anchor.size() - size) * self.align;
            let beside = anchor.center() - size / 2.0 + direction * ((anchor.size() + size) / 2.0 + self.gap);
            let origin = DVec2::select(direction.cmpeq(DVec2::ZERO), lined_up, beside);
            let frame = Rect::from_origin_size(origin, size).transform(&pose);
            let shift = (room.min - frame.min).max(DVec2::ZERO) + (room.max - frame.max).min(DVec2::ZERO);
            let pushed_back = -pose.inverse().transform_vector2(shift).dot(direction);
            let own = DAffine2::from_scale_angle_translation(DVec2::splat(scale), 0.0, origin);
            (pushed_back.max(0.0), DAffine2::from_translation(shift) * pose * own)
        };
        let (preferred, flipped) = (attempt(self.side.direction()), attempt(-self.side.direction()));
        // Half a pixel of slack keeps rounding errors from flipping it.
        if flipped.0 + 0.5 < preferred.0 { flipped.1 } else { preferred.1 }
    }
}

/// The transform that puts a popup of this size in the middle of `room`.
pub(super) fn centered(size: DVec2, room: Rect) -> DAffine2 {
    let scale = shrink_to_fit(size, room);
    DAffine2::from_scale_angle_translation(DVec2::splat(scale), 0.0, room.center() - size * scale / 2.0)
}

fn shrink_to_fit(size: DVec2, room: Rect) -> f64 {
    (room.size().max(DVec2::ONE) / size.max(DVec2::ONE)).min_element().min(1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    const ROOM: Rect = Rect::new(0.0, 0.0, 400.0, 300.0);

    fn frame(side: Side, size: impl Into<DVec2>, anchor: impl Into<Rect>, pose: DAffine2) -> Rect {
        let size = size.into();
        let transform = Placing { side, align: 0.0, gap: 4.0 }.solve(size, anchor.into(), pose, ROOM);
        Rect::from_origin_size(DVec2::ZERO, size).transform(&transform)
    }

    #[test]
    fn a_popup_flips_along_its_side_and_shifts_across_it() {
        let at = |side, x, y| frame(side, [100.0, 80.0], [x, y, 40.0, 20.0], DAffine2::IDENTITY).min.to_array();
        assert_eq!(at(Side::Below, 50.0, 50.0), [50.0, 74.0]);
        assert_eq!(at(Side::Below, 50.0, 250.0), [50.0, 166.0]);
        assert_eq!(at(Side::Below, 350.0, 50.0), [300.0, 74.0]);
        assert_eq!(at(Side::Above, 50.0, 10.0), [50.0, 34.0]);
        assert_eq!(at(Side::Right, 50.0, 280.0), [94.0, 220.0]);
        assert_eq!(at(Side::Right, 350.0, 50.0), [246.0, 50.0]);
    }

    #[test]
    fn a_popup_of_any_size_and_pose_ends_up_in_the_window() {
        let mut dice = fastrand::Rng::with_seed(1);
        for round in 0..2000 {
            let mut pair = |most: f64| DVec2::new(dice.f64(), dice.f64()) * most;
            let pose = DAffine2::from_scale_angle_translation(pair(6.0) - 3.0, pair(7.0).x, pair(400.0));
            let side = [Side::Below, Side::Above, Side::Right, Side::Left][round % 4];
            let frame = frame(side, pair(500.0) + 1.0, Rect::from_origin_size(pair(50.0), pair(90.0)), pose);
            assert!(ROOM.inflate(1e-6).encloses(frame), "round {round}: {frame:?}");
        }
    }
}
