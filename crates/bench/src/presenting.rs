//! The cost of Thumbtack's last step, which puts its kept picture on the caller's target.

use anyhow::Result;

use crate::{
    engines::thumbtack::{Screen, Thumbtack},
    measure::percentile,
};

/// The median total time of a frame with nothing else to do: with a target that accepts a copy, and with one that
/// needs a quad.
pub fn run() -> Result<[f64; 2]> {
    let (mut screen, mut scene) = Thumbtack::empty()?;
    let mut idle = |screen: &mut Screen| {
        let totals = (0..50).map(|_| Ok(screen.frame(&mut scene, |_| Ok(()))?.total));
        totals.collect::<Result<Vec<_>>>().map(|totals| percentile(&totals, 0.5))
    };
    let copy = idle(&mut screen)?;
    screen.refuse_copies();
    Ok([copy, idle(&mut screen)?])
}
