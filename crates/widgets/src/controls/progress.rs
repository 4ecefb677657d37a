//! How far along a job is, as a bar or a ring.

use std::f64::consts::{FRAC_PI_2, TAU};

use glam::DVec2;
use thumbtack_paint::{Canvas, Color, LineCap, Path, Rect, Stroke, YAxis};
use thumbtack_tree::{AccessContext, AnyProperty, Event, EventContext, KnownSize, LayoutContext, Node, Property, Role};

use super::{LEAST_WIDTH, state::rounded};

/// How long an indeterminate one takes to go round, in seconds.
const PERIOD: f64 = 1.4;
/// The share of the track that an indeterminate one fills.
const RUNNER: f64 = 0.3;

/// Shows how far along a job is. A change within a [transition](thumbtack_tree::Scene::transition) animates.
#[doc(alias("ProgressBar", "ProgressRing", "Spinner"))]
#[derive(Clone, Debug)]
pub struct Progress {
    is_ring: bool,
    fraction: f64,
    /// Where an indeterminate one is in its round.
    phase: Option<f64>,
}

impl Progress {
    /// The share that is done, to animate.
    pub const FRACTION: Property<f64, Self> =
        Property::new("fraction", |progress| progress.fraction, |progress, done| progress.set_fraction(done));

    /// A bar, this much done from 0 to 1.
    pub fn bar(fraction: f64) -> Self {
        let mut bar = Self { is_ring: false, fraction: 0.0, phase: None };
        bar.set_fraction(fraction);
        bar
    }

    /// A ring, this much done from 0 to 1. It fills clockwise from the top.
    pub fn ring(fraction: f64) -> Self {
        Self { is_ring: true, ..Self::bar(fraction) }
    }

    /// Moving without end, for a job of unknown length. That keeps the loop awake until it is hidden, detached,
    /// removed or given a fraction.
    #[must_use]
    pub fn indeterminate(mut self) -> Self {
        self.set_indeterminate();
        self
    }

    /// The share that is done, unless it is indeterminate.
    pub fn fraction(&self) -> Option<f64> {
        self.phase.is_none().then_some(self.fraction)
    }

    /// Sets the share that is done, which is kept from 0 to 1. A NaN is 0.
    pub fn set_fraction(&mut self, fraction: f64) {
        (self.fraction, self.phase) = (if fraction > 0.0 { fraction.min(1.0) } else { 0.0 }, None);
    }

    /// Makes it [indeterminate](Progress::indeterminate).
    pub fn set_indeterminate(&mut self) {
        self.phase.get_or_insert(RUNNER);
    }

    /// Whether it is a ring and not a bar.
    pub fn is_ring(&self) -> bool {
        self.is_ring
    }

    fn paint_bar(&self, canvas: &mut Canvas) {
        let (bounds, theme) = (canvas.bounds(), canvas.theme());
        let head = self.phase.map_or(self.fraction, |phase| phase * (1.0 + RUNNER));
        let tail = self.phase.map_or(0.0, |_| head - RUNNER);
        let [left, right] = [tail, head].map(|share| bounds.min.x + bounds.size().x * share.clamp(0.0, 1.0));
        let done = Rect { min: bounds.min.with_x(left), max: bounds.max.with_x(right) };
        for (part, color) in [(bounds, theme.track), (done, theme.accent)] {
            canvas.draw_box(part, &rounded(bounds.size().y / 2.0, color, 0.0, Color::TRANSPARENT));
        }
    }

    fn paint_ring(&self, canvas: &mut Canvas) {
        let (center, side, theme) = (canvas.bounds().center(), canvas.bounds().size().min_element(), canvas.theme());
        let (start, share) = self.phase.map_or((0.0, self.fraction), |phase| (phase, RUNNER));
        let pen = Stroke::new(side / 9.0).cap(LineCap::Round);
        let radius = (side - pen.width) / 2.0;
        if radius > 0.0 {
            canvas.stroke(&Path::circle(center, radius), &pen, theme.track);
        }
        if radius > 0.0 && share > 0.0 {
            let arc = Path::builder().arc(center, radius, start * TAU - FRAC_PI_2, share * TAU).build();
            canvas.stroke(&arc, &pen, theme.accent);
        }
    }
}

impl Node for Progress {
    fn measure(&mut self, known: KnownSize) -> Option<DVec2> {
        let side = known.height.or(known.width).unwrap_or(32.0);
        Some(if self.is_ring { DVec2::splat(side) } else { DVec2::new(192.0, 6.0) })
    }

    fn layout(&mut self, cx: &mut LayoutContext<'_>) {
        if self.phase.is_some() {
            let id = cx.id();
            cx.scene().request_tick(id);
        }
    }

    fn min_width(&mut self) -> Option<f64> {
        (!self.is_ring).then_some(LEAST_WIDTH)
    }

    fn paint(&self, canvas: &mut Canvas) {
        if self.is_ring { self.paint_ring(canvas) } else { self.paint_bar(canvas) }
    }

    fn event(&mut self, event: &Event, cx: &mut EventContext<'_>) {
        match (event, &mut self.phase) {
            (Event::Tick(tick), Some(phase)) => *phase = (*phase + tick.elapsed.as_secs_f64() / PERIOD).fract(),
            _ => cx.unchanged(),
        }
    }

    fn accessibility(&self, cx: &mut AccessContext<'_>) {
        cx.set_role(Role::ProgressIndicator);
        if let Some(fraction) = self.fraction() {
            cx.set_numeric_value(100.0 * fraction);
            cx.set_min_numeric_value(0.0);
            cx.set_max_numeric_value(100.0);
        }
    }

    fn transitions(&self) -> Vec<AnyProperty> {
        vec![Self::FRACTION.into()]
    }

    fn y_axis(&self) -> Option<YAxis> {
        Some(YAxis::Down)
    }
}
