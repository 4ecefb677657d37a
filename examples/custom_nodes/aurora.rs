//! A shape filled by its own WGSL.

use thumbtack::prelude::*;

const CODE: &str = "
fn shade(pixel: Pixel) -> vec4f {
    let time = pixel.values[0].x;
    let x = pixel.uv.x * pixel.size.x / pixel.size.y;
    var color = vec3f(0.03, 0.04, 0.1);
    for (var band = 0.0; band < 3.0; band += 1.0) {
        let edge = 0.45 + 0.14 * band + 0.1 * sin(x * (2.0 + band) + time * (0.7 - 0.5 * band) + 2.0 * band);
        let above = edge - pixel.uv.y;
        let rays = 0.8 + 0.2 * sin(x * 31.0 + 4.0 * sin(x * 7.0 + time + band));
        let tint = 0.5 + 0.5 * cos(6.2832 * (pixel.values[0].y - 0.09 * band - vec3f(0.0, 1.0, 2.0) / 3.0));
        color += 0.7 * tint * smoothstep(-0.04, 0.01, above) * exp(-abs(above) * 5.5 / rays);
    }
    return vec4f(color, 1.0);
}";

/// Curtains of light in a rounded box.
#[derive(Clone, Debug)]
pub struct Aurora {
    /// Their colour, in turns of the colour wheel.
    pub hue: f64,
    time: f64,
    shader: Wgsl,
}

impl Aurora {
    /// Seconds that it has run.
    pub const TIME: Property<f64, Self> = Property::new("time", |it| it.time, |it, time| it.time = time);

    /// One of this hue.
    pub fn new(hue: f64) -> Self {
        Self { hue, time: 0.0, shader: Wgsl::new(CODE) }
    }
}

impl Node for Aurora {
    fn paint(&self, canvas: &mut Canvas) {
        let fill = self.shader.values(&[self.time as f32, self.hue as f32]).into();
        canvas.draw_box(canvas.bounds(), &BoxStyle { fill, radii: 10.0.into(), ..BoxStyle::default() });
    }
}
