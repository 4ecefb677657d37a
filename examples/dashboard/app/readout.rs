//! What the charts say under the mouse. It is made of nodes of its own, so that moving it paints no chart.

use std::ops::Range;

use thumbtack::prelude::*;

use super::{
    chart::{Chart, plot_in, small},
    format,
    view::Scale,
};

pub struct Readout {
    group: Handle<Group>,
    line: Handle<Panel>,
    time: Tag,
    charts: Vec<(Handle<Chart>, Handle<Panel>, Tag)>,
}

struct Tag {
    card: Handle<Panel>,
    label: Handle<Label>,
}

impl Tag {
    fn new(scene: &mut Scene, parent: Handle<Group>, name: &str) -> Self {
        let card = Panel::new().fill(Token::Raised).border(1.0, Token::Divider).radius(6.0);
        let card = scene.add(parent, card).set_layout(Flex::row().padding([8.0, 3.0])).handle();
        Self { card, label: scene.add(card, Label::new("").style(small()).wrap(false)).set_name(name).handle() }
    }

    fn show(&self, scene: &mut Scene, text: String, pivot: [f64; 2], position: [f64; 2]) {
        if scene.node(self.label).text() != text {
            scene.node_mut(self.label).set_text(text);
        }
        scene.node_mut(self.card).set_pivot(pivot).set_position(position);
    }
}

impl Readout {
    pub fn new(scene: &mut Scene, parent: NodeId, charts: &[Handle<Chart>]) -> Self {
        let group = scene.add(parent, Group).set_ignores_hits(true).set_visible(false).handle();
        let line = scene.add(group, Panel::new().fill(Token::MutedText)).handle();
        let time = Tag::new(scene, group, "time under the mouse");
        let mut add_marker = |chart: Handle<Chart>| {
            let (title, color) = (scene.node(chart).title, scene.node(chart).color);
            let mut dot = scene.add(group, Panel::new().fill(color).border(2.0, Token::Surface).radius(6.0));
            let dot = dot.set_size([12.0, 12.0]).set_pivot([0.5, 0.5]).handle();
            (chart, dot, Tag::new(scene, group, &format!("{title} under the mouse")))
        };
        Self { group, line, time, charts: charts.iter().map(|&chart| add_marker(chart)).collect() }
    }

    /// Reads out a bucket, or hides.
    pub fn show(&self, scene: &mut Scene, scale: Scale, bucket: Option<Range<usize>>) {
        scene.node_mut(self.group).set_visible(bucket.is_some());
        let Some(bucket) = bucket else { return };
        let ([left, right], plot) = (scale.sides(&bucket), scale.plot);
        let x = (left + right) / 2.0;
        scene.node_mut(self.line).set_frame([x - 0.5, plot.min.y, 1.0, plot.size().y + 8.0]);
        let tag_x = x.min(plot.max.x - 30.0);
        self.time.show(scene, format::time(bucket.start, bucket.len()), [0.5, 0.0], [tag_x, plot.max.y + 6.0]);

        let side = if x > plot.max.x - 200.0 { 1.0 } else { 0.0 };
        for (chart, dot, tag) in &self.charts {
            let plot = plot_in(scene.node_mut(*chart).frame());
            let chart = scene.node(*chart);
            let (summary, unit) = (chart.series.summary(bucket.clone()), chart.unit);
            let text = match summary.mean() {
                None => "No sample".into(),
                Some(value) if bucket.len() == 1 => format!("{value:.1} {unit}"),
                Some(mean) => format!("{mean:.0} {unit}  ({:.0} to {:.0})", summary.low, summary.high),
            };
            let y = summary.mean().map_or(plot.center().y, chart.heights(plot));
            scene.node_mut(*dot).set_visible(summary.mean().is_some()).set_position([x, y]);
            tag.show(scene, text, [side, 0.0], [x + 10.0 - 20.0 * side, plot.min.y - 6.0]);
        }
    }
}
