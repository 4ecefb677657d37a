//! One series as a node. It draws a bucket for every two pixels, however many samples are in view: a band from the least
//! sample of each to the greatest, so that no spike is lost, and a line through their means.

use thumbtack::prelude::*;

use super::{
    format,
    series::{Series, Summary},
    view::{Scale, View},
};

/// The room at the left of a plot, for its legend and its scale.
pub const LEGEND_WIDTH: f64 = 216.0;
const MARGIN: f64 = 20.0;

pub struct Chart {
    pub title: &'static str,
    pub unit: &'static str,
    pub color: Color,
    pub series: Series,
    pub view: View,
}

/// The shapes of the samples in view.
struct Trace {
    /// One for each bucket that has a sample.
    bands: Vec<Rect>,
    /// The sides of each bucket that lacks a sample, be it one among thousands.
    gaps: Vec<[f64; 2]>,
    /// The stretches of the line between the gaps.
    runs: Vec<Vec<DVec2>>,
}

/// Where the samples go, in a chart or a stack of charts with these bounds.
pub fn plot_in(bounds: Rect) -> Rect {
    let min = bounds.min + DVec2::new(LEGEND_WIDTH, 16.0);
    Rect { min, max: (bounds.max - DVec2::new(MARGIN, 8.0)).max(min) }
}

impl Chart {
    pub fn new(title: &'static str, unit: &'static str, color: Color) -> Self {
        Self { title, unit, color, series: Series::default(), view: View::default() }
    }

    /// Gives the height of each value in a plot.
    pub fn heights(&self, plot: Rect) -> impl Fn(f32) -> f64 + use<> {
        let ceiling = self.ceiling();
        move |value| plot.max.y - plot.size().y * f64::from(value) / ceiling
    }

    fn in_view(&self) -> Summary {
        self.series.summary(self.view.start as usize..self.view.end().ceil() as usize)
    }

    /// A round number that no sample in view exceeds.
    fn ceiling(&self) -> f64 {
        let peak = f64::from(self.in_view().high).max(10.0);
        let step = 10f64.powf((peak / 2.0).log10().floor()) * 2.0;
        (peak / step).ceil() * step
    }

    fn remarks(&self) -> String {
        let seen = self.in_view();
        match (seen.mean(), seen.missing as usize) {
            (None, _) => "No samples".into(),
            (_, 0) => format!("Peak {:.0}", seen.high),
            (_, missing) => format!("Peak {:.0} · {} lost", seen.high, format::count(missing)),
        }
    }

    fn paint_legend(&self, canvas: &mut Canvas) {
        let top = canvas.bounds().center().y - 34.0;
        let line = |left: f64, down: f64| Rect::new(left, top + down, LEGEND_WIDTH, 30.0);
        let swatch = BoxStyle { fill: self.color.into(), radii: 3.0.into(), ..BoxStyle::default() };
        canvas.draw_box([MARGIN, top + 4.0, 10.0, 10.0], &swatch);
        let title = TextLayout::new(self.title, TextStyle::new().size(13.0).weight(FontWeight::MEDIUM));
        title.paint(canvas, line(MARGIN + 17.0, 0.0), Token::Text);

        let mean = self.in_view().mean().map_or("–".into(), |mean| format!("{mean:.0}"));
        let mean = StyledText::new().span(&mean, TextStyle::new().size(26.0).bold().color(Token::Text));
        let mean = TextLayout::new(mean.plain(&format!(" {} mean", self.unit)), small());
        mean.paint(canvas, line(MARGIN, 19.0), Token::MutedText);
        TextLayout::new(self.remarks(), small()).paint(canvas, line(MARGIN, 54.0), Token::MutedText);
    }

    fn paint_scale(&self, canvas: &mut Canvas, plot: Rect) {
        for share in [0.0, 0.5, 1.0] {
            let y = plot.max.y - share * plot.size().y;
            canvas.fill_rect([plot.min.x, y, plot.size().x, 1.0], Token::Divider.fade(0.7));
            let text = TextLayout::new(format!("{:.0}", share * self.ceiling()), small().size(11.0));
            let size = text.measure(None);
            let corner = [plot.min.x - 8.0 - size.x, y - size.y / 2.0];
            text.paint(canvas, Rect::from_origin_size(corner, size), Token::MutedText);
        }
    }

    fn trace(&self, plot: Rect) -> Trace {
        let (scale, y) = (Scale { view: self.view, plot }, self.heights(plot));
        let mut trace = Trace { bands: Vec::new(), gaps: Vec::new(), runs: vec![Vec::new()] };
        for bucket in scale.buckets() {
            let ([left, right], summary) = (scale.sides(&bucket), self.series.summary(bucket));
            if summary.missing > 0 {
                trace.gaps.push([left, right]);
                trace.runs.push(Vec::new());
            }
            let Some(mean) = summary.mean() else { continue };
            // A bucket at an edge may hold a sample that is out of view, and so over the ceiling.
            let [top, middle, bottom] = [summary.high, mean, summary.low].map(|value| y(value).max(plot.min.y));
            trace.bands.push(Rect::from_corners([left, top], [right, bottom]));
            if let Some(run) = trace.runs.last_mut().filter(|_| summary.missing == 0) {
                run.push(DVec2::new((left + right) / 2.0, middle));
            }
        }
        trace
    }

    fn paint_samples(&self, canvas: &mut Canvas, plot: Rect) {
        let Trace { bands, gaps, runs } = self.trace(plot);
        for band in bands {
            canvas.fill_rect(band, self.color.fade(0.45));
            canvas.fill_rect(Rect::from_corners([band.min.x, plot.max.y], band.max), self.color.fade(0.08));
        }
        for [left, right] in gaps {
            canvas.fill_rect([left, plot.max.y + 1.0, right - left, 3.0], Token::Danger);
        }
        let mut line = Path::builder();
        for run in runs {
            match run[..] {
                [] => {}
                [alone] => _ = line.circle(alone, 0.75),
                _ => _ = line.polyline(run),
            }
        }
        canvas.stroke(&line.build(), &Stroke::new(1.5).join(LineJoin::Bevel), self.color);
    }
}

/// The style of captions and scales.
pub fn small() -> TextStyle {
    TextStyle::new().size(12.0).tabular_numbers()
}

impl Node for Chart {
    fn paint(&self, canvas: &mut Canvas) {
        let plot = plot_in(canvas.bounds());
        self.paint_legend(canvas);
        self.paint_scale(canvas, plot);
        self.paint_samples(canvas, plot);
    }

    fn hit(&self, point: DVec2, cx: &HitContext) -> bool {
        cx.bounds().contains(point)
    }

    fn accessibility(&self, cx: &mut AccessContext) {
        cx.set_role(Role::Figure);
        cx.set_label(self.title);
        cx.set_value(self.remarks());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A flat series, except for one sample in its middle, across 400 pixels.
    fn trace(count: usize, odd_one: Option<f32>) -> Trace {
        let mut chart = Chart::new("", "", Color::BLACK);
        (0..count).for_each(|index| chart.series.push(if index == count / 2 { odd_one } else { Some(10.0) }));
        chart.view = View { start: 0.0, span: count as f64 };
        chart.trace(Rect::new(0.0, 0.0, 400.0, 100.0))
    }

    #[test]
    fn one_spike_in_a_million_shows_for_one_band_every_two_pixels() {
        let bands = trace(1_000_000, Some(100.0)).bands;
        assert_eq!(bands.len(), 200);
        let tall: Vec<_> = bands.iter().filter(|band| band.min.y < 89.0).map(|band| band.to_array()).collect();
        assert_eq!(tall, [[200.0, 0.0, 2.0, 90.0]]);
    }

    #[test]
    fn one_missing_sample_breaks_the_line_at_any_zoom() {
        for (count, right) in [(40, 210.0), (1_000_000, 202.0)] {
            let Trace { gaps, runs, .. } = trace(count, None);
            assert_eq!((gaps, runs.len()), (vec![[200.0, right]], 2));
            assert!(runs[0].iter().all(|point| point.x < 200.0) && runs[1].iter().all(|point| point.x > right));
        }
    }
}
