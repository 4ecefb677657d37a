//! The page of frame statistics, and the overlay that flashes what was drawn again.

use std::{collections::VecDeque, time::Duration};

use super::kit::{self, caption, heading, row, say};
use crate::{
    BoxStyle, Canvas, Event, EventContext, FrameObserved, FrameStats, Handle, Label, Node, NodeId, Rect, Scene, Switch,
    TextStyle, TimerId,
};

const CHART_LENGTH: usize = 78;
/// A frame at 60 Hz, in milliseconds.
const BUDGET: f64 = 1000.0 / 60.0;
const FLASH_TIME: Duration = Duration::from_millis(350);
/// How many frames' damage shows at once.
const FLASH_LIMIT: usize = 4;

type Figure = fn(&FrameStats) -> usize;

const FIGURES: [(&str, Figure); 7] = [
    ("Nodes laid out", |stats| stats.nodes_laid_out),
    ("Nodes painted", |stats| stats.nodes_painted),
    ("Paths and glyphs made", |stats| stats.paths_tessellated),
    ("Layers drawn", |stats| stats.layers_drawn),
    ("Draw calls", |stats| stats.draws),
    ("Bytes uploaded", |stats| stats.bytes_uploaded),
    ("Pixels redrawn", |stats| stats.damaged_area),
];

pub struct Frames {
    pub flashes: Handle<Flashes>,
    switch: Handle<Switch>,
    chart: Handle<Chart>,
    count_label: Handle<Label>,
    time_label: Handle<Label>,
    figures: [Handle<Label>; FIGURES.len()],
    notice: Handle<Label>,
    count: usize,
    milliseconds: VecDeque<f64>,
    /// The frame to show next: the latest, unless an earlier one is free of the inspector's own work.
    unshown: Option<FrameObserved>,
}

impl Frames {
    pub fn new(scene: &mut Scene, column: NodeId) -> Self {
        let flashes = scene.add_detached(Flashes::default()).set_ignores_hits(true).handle();
        let switch = scene.add(column, Switch::new("Flash what is redrawn")).handle();
        let figure = |scene: &mut Scene, name: &str| {
            let row = row(scene, column);
            scene.add(row, caption(name)).set_grow(1.0);
            let value = Label::new("–").style(TextStyle::new().size(kit::TEXT_SIZE).tabular_numbers());
            scene.add(row, value).set_margin([0.0, 1.0]).handle()
        };
        heading(scene, column, "Frames that the app caused", kit::RECT);
        let chart = scene.add(column, Chart::default()).set_height(64.0).handle();
        let count_label = figure(scene, "Since opening");
        heading(scene, column, "A recent one", kit::PIN);
        let time_label = figure(scene, "CPU time");
        let figures = FIGURES.map(|(name, _)| figure(scene, name));
        let notice = caption("The inspector changed in this frame too. Its work is in every figure but the last.");
        let notice = scene.add(column, notice.size(11.0)).set_visible(false).handle();
        let (count, milliseconds, unshown) = Default::default();
        Self { flashes, switch, chart, count_label, time_label, figures, notice, count, milliseconds, unshown }
    }

    pub fn record(&mut self, scene: &mut Scene, frame: &FrameObserved) {
        self.count += 1;
        self.milliseconds.push_front(frame.time.as_secs_f64() * 1000.0);
        self.milliseconds.truncate(CHART_LENGTH);
        if !frame.is_shared || self.unshown.as_ref().is_none_or(|earlier| earlier.is_shared) {
            self.unshown = Some(frame.clone());
        }
        if scene.node(self.switch).is_on() && !frame.damage.is_empty() {
            let timer = scene.start_timer(self.flashes, FLASH_TIME, None);
            let flashes = &mut scene.node_mut(self.flashes).0;
            flashes.push_front((timer, frame.damage.clone()));
            flashes.truncate(FLASH_LIMIT);
        }
    }

    pub fn show(&mut self, scene: &mut Scene) {
        let Some(frame) = self.unshown.take() else { return };
        scene.node_mut(self.chart).0.clone_from(&self.milliseconds);
        say(scene, self.count_label, &self.count.to_string());
        say(scene, self.time_label, &format!("{:.2} ms", frame.time.as_secs_f64() * 1000.0));
        for (label, (_, read)) in self.figures.into_iter().zip(FIGURES) {
            say(scene, label, &read(&frame.stats).to_string());
        }
        scene.node_mut(self.notice).set_visible(frame.is_shared);
    }
}

/// A bar for each frame's milliseconds, newest first. A bar that is over the budget is cut off, and red.
#[derive(Default)]
struct Chart(VecDeque<f64>);

impl Node for Chart {
    fn paint(&self, canvas: &mut Canvas) {
        let (theme, bounds) = (canvas.theme(), canvas.bounds());
        canvas.draw_box(bounds, &BoxStyle { fill: theme.background.into(), radii: 6.0.into(), ..BoxStyle::default() });
        let plot = bounds.inflate(-6.0);
        let pitch = plot.size().x / CHART_LENGTH as f64;
        let tallest = self.0.iter().fold(1.0, |tallest: f64, &time| tallest.max(time)).min(BUDGET);
        for (age, &time) in self.0.iter().enumerate() {
            let height = (plot.size().y * (time / tallest).min(1.0)).max(1.0);
            let bar = Rect::new(plot.max.x - (age + 1) as f64 * pitch, plot.max.y - height, pitch - 1.0, height);
            canvas.fill_rect(bar, if time > BUDGET { theme.danger } else { theme.accent });
        }
    }
}

/// The damage of the last few frames, newest first, each with the timer that ends it.
#[derive(Default)]
pub struct Flashes(VecDeque<(TimerId, Vec<Rect>)>);

impl Node for Flashes {
    fn paint(&self, canvas: &mut Canvas) {
        for (age, (_, rects)) in self.0.iter().enumerate().rev() {
            let (fill, border) = if age == 0 { (0.2, 1.0) } else { (0.0, 0.35) };
            let (fill, border) = (kit::PIN.fade(fill).into(), kit::PIN.fade(border).into());
            let style = BoxStyle { fill, border, border_width: 1.0, ..BoxStyle::default() };
            rects.iter().for_each(|&rect| canvas.draw_box(rect, &style));
        }
    }

    fn event(&mut self, event: &Event, cx: &mut EventContext<'_>) {
        match event {
            Event::TimerFired(fired) => self.0.retain(|flash| flash.0 != fired.0),
            _ => cx.unchanged(),
        }
    }
}
