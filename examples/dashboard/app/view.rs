//! The stretch of time that the charts show, and where it falls on the screen.

use std::ops::Range;

use thumbtack::prelude::*;

/// The fewest samples that the charts zoom in to.
const LEAST_SPAN: f64 = 20.0;
/// The least width of a bucket, in pixels.
const BUCKET_WIDTH: f64 = 2.0;

/// In samples. Sample `i` covers the time from `i` to `i + 1`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub start: f64,
    pub span: f64,
}

impl Default for View {
    fn default() -> Self {
        Self { start: 0.0, span: LEAST_SPAN }
    }
}

impl View {
    pub fn around(middle: f64, span: f64) -> Self {
        Self { start: middle - span / 2.0, span }
    }

    pub fn end(self) -> f64 {
        self.start + self.span
    }

    /// Moved later by a share of its span.
    pub fn panned(self, share: f64) -> Self {
        Self { start: self.start + share * self.span, ..self }
    }

    /// Magnified about a time, and never to more than all of `count` samples.
    pub fn zoomed(self, factor: f64, about: f64, count: usize) -> Self {
        let span = (self.span / factor).min(count as f64).max(LEAST_SPAN);
        Self { start: about - (about - self.start) * span / self.span, span }
    }

    /// With its middle among `count` samples.
    pub fn kept_within(self, count: usize) -> Self {
        Self { start: self.start.clamp(-self.span / 2.0, count as f64 - self.span / 2.0), ..self }
    }
}

/// A view, spread across a plot.
#[derive(Clone, Copy)]
pub struct Scale {
    pub view: View,
    pub plot: Rect,
}

impl Scale {
    pub fn x(self, time: f64) -> f64 {
        self.plot.min.x + (time - self.view.start) / self.samples_a_pixel()
    }

    pub fn time(self, x: f64) -> f64 {
        self.view.start + (x - self.plot.min.x) * self.samples_a_pixel()
    }

    pub fn samples_a_pixel(self) -> f64 {
        self.view.span / self.plot.size().x.max(1.0)
    }

    /// How many samples are drawn as one.
    pub fn bucket_size(self) -> usize {
        (BUCKET_WIDTH * self.samples_a_pixel()).ceil() as usize
    }

    /// Buckets count from the first sample and not from the view's edge, so that a pan changes no bucket's shape.
    pub fn bucket_at(self, time: f64) -> Range<usize> {
        let start = time as usize / self.bucket_size() * self.bucket_size();
        start..start + self.bucket_size()
    }

    /// The buckets in view.
    pub fn buckets(self) -> impl Iterator<Item = Range<usize>> {
        let starts = self.bucket_at(self.view.start).start..self.view.end().ceil() as usize;
        starts.step_by(self.bucket_size()).map(move |start| start..start + self.bucket_size())
    }

    /// The left and right of a bucket, within the plot.
    pub fn sides(self, bucket: &Range<usize>) -> [f64; 2] {
        [bucket.start, bucket.end].map(|time| self.x(time as f64).min(self.plot.max.x).max(self.plot.min.x))
    }
}
