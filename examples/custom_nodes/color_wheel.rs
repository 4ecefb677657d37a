//! A triangle mesh with a colour at each corner.

use std::f64::consts::TAU;

use thumbtack::prelude::*;

const SLICES: u32 = 72;

/// The user clicked this hue of a [`ColorWheel`], in turns.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HuePicked(pub f64);

/// A fan of triangles that is white in the middle. It takes hits on the mesh, with no code for that.
#[derive(Clone, Debug)]
pub struct ColorWheel {
    /// Of radius 1, about the origin.
    mesh: Triangles,
}

/// The colour this many turns round the wheel from red.
pub fn hue_color(hue: f64) -> Color {
    let [r, g, b] = [0.0, 1.0, 2.0].map(|third| (153.0 + 102.0 * (TAU * (hue - third / 3.0)).cos()).round() as u8);
    Color::rgb(r, g, b)
}

impl ColorWheel {
    /// Builds the mesh, once.
    pub fn new() -> Result<Self, TrianglesError> {
        let hues = (0..SLICES).map(|slice| f64::from(slice) / f64::from(SLICES));
        let rim = hues.map(|hue| Corner::new(DVec2::from_angle(TAU * hue), hue_color(hue)));
        let corners = rim.chain([Corner::new(DVec2::ZERO, Color::WHITE)]).collect();
        let indices = (0..SLICES).flat_map(|slice| [SLICES, slice, (slice + 1) % SLICES]).collect();
        Ok(Self { mesh: Triangles::new(corners, indices)? })
    }
}

impl Node for ColorWheel {
    fn paint(&self, canvas: &mut Canvas) {
        let (center, radius) = (canvas.bounds().center(), canvas.bounds().size().min_element() / 2.0);
        let fit = DAffine2::from_scale_angle_translation(DVec2::splat(radius), 0.0, center);
        canvas.with_transform(fit, |canvas| canvas.triangles(&self.mesh, Color::WHITE));
        // A mesh's edges are not smoothed, so a rim covers them.
        canvas.stroke(&Path::circle(center, radius), &Stroke::new(3.0), Token::Divider);
    }

    fn event(&mut self, event: &Event, cx: &mut EventContext) {
        if let Event::Clicked(click) = event {
            let angle = (click.position - cx.bounds().center()).to_angle();
            cx.emit(HuePicked((angle / TAU).rem_euclid(1.0)));
            cx.set_handled();
        }
        cx.unchanged();
    }
}
