//! What an unchanged scene costs a host that draws it into its own pass.

use anyhow::{Result, ensure};
use thumbtack::prelude::*;

use crate::{engines::thumbtack::Thumbtack, measure::percentile};

/// For a panel of 200 controls: the median CPU and total time of the host's whole frame, and the most bytes uploaded
/// and draws made in any.
pub fn run() -> Result<([f64; 2], [usize; 2])> {
    let (mut screen, mut scene) = Thumbtack::empty()?;
    scene.set_background(Color::TRANSPARENT);
    let mut panel = scene.add(Scene::ROOT, Panel::new().fill(Token::Surface).radius(12.0));
    let panel = panel.set_layout(Flex::row().wrap().gap(8.0).padding(16.0)).set_width(760.0).handle();
    for index in 0..100 {
        scene.add(panel, Checkbox::new(format!("Option {index}")));
        scene.add(panel, Button::new("Reset"));
    }
    screen.host_frame(&mut scene)?;
    let frames = (0..50).map(|_| screen.host_frame(&mut scene)).collect::<Result<Vec<_>>>()?;
    let (cpu, total): (Vec<_>, Vec<_>) = frames.iter().map(|(timing, _)| (timing.cpu, timing.total)).unzip();
    let most = |figure: fn(&FrameStats) -> usize| frames.iter().map(|(_, stats)| figure(stats)).max().unwrap_or(0);
    let (bytes, draws) = (most(|stats| stats.bytes_uploaded), most(|stats| stats.draws));
    ensure!(draws > 0, "the panel was not drawn");
    Ok(([percentile(&cpu, 0.5), percentile(&total, 0.5)], [bytes, draws]))
}
