//! The two ways to make a path drawable, on one core: coverage, which the renderer uses, and lyon's triangles.

use std::{hint::black_box, time::Instant};

use anyhow::Result;
use thumbtack::prelude::*;
use thumbtack_tessellate::{Projection, Rasterizer, Style, Tessellator};

use crate::{
    engines::{ms_since, thumbtack::path},
    model::{Look, Model, Step},
};

/// The best of five times for all of a scene's paths, in ms: as coverage, and as meshes at their default tolerance.
pub fn run(model: &Model) -> Result<[f64; 2]> {
    let mut jobs = Vec::new();
    model.walk(|step| {
        if let Step::Enter(_, node, to_pixels) = step
            && let Look::Path { outline, even_odd, border } = &node.look
        {
            let (path, projection) =
                (path(&outline.path), Projection::from(DAffine2::from_cols_array(&to_pixels.as_coeffs())));
            let fill = Style::from(if *even_odd { FillRule::EvenOdd } else { FillRule::NonZero });
            let stroke = border.then(|| Stroke::hairline(1.0).join(LineJoin::Bevel).into());
            jobs.extend([fill].into_iter().chain(stroke).map(|style| (path.clone(), style, projection)));
        }
        true
    });
    let window = Rect::new(0.0, 0.0, model.view.width, model.view.height);
    let (mut rasterizer, mut tessellator, mut best) =
        (Rasterizer::default(), Tessellator::default(), [f64::INFINITY; 2]);
    for _ in 0..5 {
        let start = Instant::now();
        for (path, style, projection) in &jobs {
            black_box(rasterizer.cover(path, style, projection, window)?);
        }
        let (covered, start) = (ms_since(start), Instant::now());
        for (path, style, projection) in &jobs {
            black_box(tessellator.tessellate(path, style, projection, Tessellator::DEFAULT_TOLERANCE)?);
        }
        best = [best[0].min(covered), best[1].min(ms_since(start))];
    }
    Ok(best)
}
