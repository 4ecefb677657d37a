//! The charts, stacked over one time axis, which pans and zooms them together.

use thumbtack::prelude::*;

use super::{
    chart::{Chart, plot_in, small},
    format,
    readout::Readout,
    request::GREEN,
    series::Series,
    traffic::RATE,
    view::{Scale, View},
};

const AXIS_HEIGHT: f64 = 28.0;
/// The seconds that the axis may have between labels.
const STEPS: [f64; 16] =
    [0.1, 0.25, 0.5, 1.0, 2.0, 5.0, 15.0, 30.0, 60.0, 120.0, 300.0, 900.0, 1800.0, 3600.0, 7200.0, 21_600.0];

#[derive(Default)]
pub struct Timeline {
    view: View,
    /// How many samples each chart has.
    count: usize,
    /// Samples that the charts do not have yet.
    arrived: Vec<[Option<f32>; 3]>,
    charts: Vec<Handle<Chart>>,
    readout: Option<Readout>,
    mouse_x: Option<f64>,
    state: ControlState,
}

/// Gives each chart its past, and shows all of it.
pub fn load(scene: &mut Scene, timeline: Handle<Timeline>, history: Vec<Series>) {
    for (chart, series) in scene.node(timeline).charts.clone().into_iter().zip(history) {
        scene.node_mut(timeline).count = series.len();
        scene.node_mut(chart).series = series;
    }
    scene.node_mut(timeline).show_latest(None);
}

impl Timeline {
    /// Takes a sample for each chart.
    pub fn append(&mut self, samples: [Option<f32>; 3]) {
        self.arrived.push(samples);
    }

    pub fn show(&mut self, view: View) {
        self.view = view.kept_within(self.count);
    }

    /// Shows this many of the latest samples, or all of them.
    pub fn show_latest(&mut self, span: Option<f64>) {
        self.view = self.latest(span.unwrap_or(f64::MAX));
    }

    fn latest(&self, span: f64) -> View {
        let span = View { start: 0.0, span }.zoomed(1.0, 0.0, self.count).span;
        View { start: self.count as f64 - span, span }
    }

    fn scale(&self, bounds: Rect) -> Scale {
        Scale { view: self.view, plot: plot_in(Rect { max: bounds.max - DVec2::Y * AXIS_HEIGHT, ..bounds }) }
    }

    /// The view that an event asks for.
    fn wanted(&self, event: &Event, scale: Scale) -> Option<View> {
        let (view, middle) = (self.view, self.view.start + self.view.span / 2.0);
        let slid = |pixels: f64| view.panned(-pixels * scale.samples_a_pixel() / view.span);
        match event {
            Event::DragStarted(_) => Some(view),
            Event::Dragged(drag) => Some(slid(drag.delta.x)),
            Event::Wheel(wheel) => Some(slid(wheel.delta.x + wheel.delta.y)),
            Event::Pinched(pinch) => {
                Some(slid(pinch.delta.x).zoomed(pinch.factor, scale.time(pinch.pointer.position.x), self.count))
            }
            Event::DoubleClicked(_) => Some(self.latest(f64::MAX)),
            Event::KeyDown(down) => match down.key {
                Key::ArrowLeft => Some(view.panned(-0.1)),
                Key::ArrowRight => Some(view.panned(0.1)),
                Key::Char('+' | '=') => Some(view.zoomed(2.0, middle, self.count)),
                Key::Char('-') => Some(view.zoomed(0.5, middle, self.count)),
                Key::Home => Some(View { start: 0.0, ..view }),
                Key::End => Some(self.latest(view.span)),
                _ => None,
            },
            _ => None,
        }
    }

    /// Passes samples on once they fill a pixel or a second, so that a chart of hours is not drawn again for each.
    /// While the latest sample is in view, the view moves along with it.
    fn catch_up(&mut self, scene: &mut Scene, scale: Scale) {
        let is_following = self.view.end().round() >= self.count as f64;
        let batch = if is_following { (scale.samples_a_pixel() as usize).clamp(1, RATE) } else { RATE };
        if self.arrived.len() < batch {
            return;
        }
        for samples in self.arrived.drain(..) {
            self.charts.iter().zip(samples).for_each(|(&chart, sample)| scene.node_mut(chart).series.push(sample));
            self.view.start += f64::from(is_following);
            self.count += 1;
        }
    }

    fn read_out(&self, scene: &mut Scene, scale: Scale) {
        let time = self.mouse_x.filter(|x| (scale.plot.min.x..scale.plot.max.x).contains(x)).map(|x| scale.time(x));
        let bucket = time.filter(|time| (0.0..self.count as f64).contains(time)).map(|time| scale.bucket_at(time));
        if let Some(readout) = &self.readout {
            readout.show(scene, scale, bucket);
        }
    }
}

impl Node for Timeline {
    fn added(&mut self, id: NodeId, scene: &mut Scene) {
        let charts = [
            Chart::new("Throughput", "req/s", Color::hex(0x4573f0)),
            Chart::new("Response time", "ms", Color::hex(0x9a6bf0)),
            Chart::new("Processor load", "%", GREEN),
        ];
        self.charts = charts.map(|chart| scene.add(id, chart).handle()).into();
        scene.node_mut(self.charts[1]).set_name("drag me");
        self.readout = Some(Readout::new(scene, id, &self.charts));
    }

    fn layout(&mut self, cx: &mut LayoutContext) {
        let (bounds, scene) = (cx.bounds(), cx.scene());
        self.catch_up(scene, self.scale(bounds));
        let height = ((bounds.size().y - AXIS_HEIGHT) / self.charts.len() as f64).max(0.0);
        for (index, &chart) in self.charts.iter().enumerate() {
            let mut chart = scene.node_mut(chart);
            chart.set_frame([0.0, index as f64 * height, bounds.size().x, height]);
            if chart.view != self.view {
                chart.view = self.view;
            }
        }
        self.read_out(scene, self.scale(bounds));
    }

    fn paint(&self, canvas: &mut Canvas) {
        let scale @ Scale { view, plot } = self.scale(canvas.bounds());
        let least = 96.0 * scale.samples_a_pixel() / RATE as f64;
        let seconds = STEPS.into_iter().find(|&step| step >= least).unwrap_or((least / 3600.0).ceil() * 3600.0);
        let step = (seconds * RATE as f64).round() as usize;
        for time in ((view.start.ceil() as usize).next_multiple_of(step)..view.end() as usize).step_by(step) {
            let x = scale.x(time as f64);
            canvas.fill_rect([x, plot.min.y, 1.0, plot.size().y + 6.0], Token::Divider.fade(0.45));
            let mut label = TextLayout::new(format::time(time, step), small().size(11.0));
            label.set_align(TextAlign::Center);
            if x + label.measure(None).x / 2.0 < canvas.bounds().max.x {
                label.paint(canvas, [x - 48.0, plot.max.y + 10.0, 96.0, 16.0], Token::MutedText);
            }
        }
        self.state.paint_focus_ring(canvas, canvas.bounds().inflate(-4.0), 7.0);
    }

    fn hit(&self, point: DVec2, cx: &HitContext) -> bool {
        cx.bounds().contains(point)
    }

    fn event(&mut self, event: &Event, cx: &mut EventContext) {
        let (scale, has_changed_state) = (self.scale(cx.bounds()), self.state.track(event));
        match event {
            Event::PointerMoved(pointer) => self.mouse_x = Some(pointer.position.x),
            Event::PointerLeft(_) => self.mouse_x = None,
            _ => {}
        }
        if let Some(view) = self.wanted(event, scale) {
            self.show(view);
            cx.set_handled();
        } else if !has_changed_state {
            self.read_out(cx.scene(), scale);
            cx.unchanged();
        }
    }

    fn accessibility(&self, cx: &mut AccessContext) {
        let [from, to] = [self.view.start, self.view.end()].map(|time| format::time(time as usize, RATE));
        cx.set_role(Role::Group);
        cx.set_label("Charts");
        cx.set_value(format!("{from} to {to}"));
    }

    fn focusable(&self) -> bool {
        true
    }
}
