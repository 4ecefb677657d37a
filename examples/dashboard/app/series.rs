//! A growing run of samples, any stretch of which can be summed up in logarithmic time.

use std::ops::Range;

/// How many entries of one level an entry of the next sums up.
const FAN: usize = 8;

/// What is known of a stretch of samples.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Summary {
    pub low: f32,
    pub high: f32,
    pub missing: u32,
    present: u32,
    sum: f64,
}

impl Summary {
    const EMPTY: Self = Self { low: f32::INFINITY, high: f32::NEG_INFINITY, missing: 0, present: 0, sum: 0.0 };

    fn of(sample: Option<f32>) -> Self {
        let known = |value: f32| Self { low: value, high: value, missing: 0, present: 1, sum: value.into() };
        sample.map_or(Self { missing: 1, ..Self::EMPTY }, known)
    }

    fn join(self, other: Self) -> Self {
        Self {
            low: self.low.min(other.low),
            high: self.high.max(other.high),
            missing: self.missing + other.missing,
            present: self.present + other.present,
            sum: self.sum + other.sum,
        }
    }

    /// `None` if it has no sample, and then `low` and `high` mean nothing.
    pub fn mean(&self) -> Option<f32> {
        (self.present > 0).then(|| (self.sum / f64::from(self.present)) as f32)
    }
}

#[derive(Clone, Default)]
pub struct Series {
    samples: Vec<Option<f32>>,
    /// The first sums up each full run of `FAN` samples, the second each such run of the first, and so on.
    levels: Vec<Vec<Summary>>,
}

impl Series {
    pub fn len(&self) -> usize {
        self.samples.len()
    }

    pub fn push(&mut self, sample: Option<f32>) {
        self.samples.push(sample);
        let (mut depth, mut count) = (0, self.len());
        while count.is_multiple_of(FAN) {
            let summary = self.join(depth, count - FAN..count);
            if depth == self.levels.len() {
                self.levels.push(Vec::new());
            }
            self.levels[depth].push(summary);
            (depth, count) = (depth + 1, count / FAN);
        }
    }

    /// Sums up those of these samples that have been taken.
    pub fn summary(&self, samples: Range<usize>) -> Summary {
        let (mut start, mut end) = (samples.start.min(self.len()), samples.end.min(self.len()));
        let (mut depth, mut total) = (0, Summary::EMPTY);
        // The ragged ends come from this level, and the full runs between them from the next.
        while start.div_ceil(FAN) < end / FAN {
            let ends = [start..start.next_multiple_of(FAN), end / FAN * FAN..end];
            total = ends.into_iter().fold(total, |total, part| total.join(self.join(depth, part)));
            (depth, start, end) = (depth + 1, start.div_ceil(FAN), end / FAN);
        }
        total.join(self.join(depth, start..end))
    }

    fn join(&self, depth: usize, entries: Range<usize>) -> Summary {
        match depth.checked_sub(1) {
            None => entries.map(|index| Summary::of(self.samples[index])).fold(Summary::EMPTY, Summary::join),
            Some(level) => entries.map(|index| self.levels[level][index]).fold(Summary::EMPTY, Summary::join),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_summary_agrees_with_a_look_at_every_sample() {
        let mut random = fastrand::Rng::with_seed(1);
        let (mut series, mut samples) = (Series::default(), Vec::new());
        for _ in 0..5000 {
            let sample = (random.u8(..5) > 0).then(|| f32::from(random.i16(..)));
            series.push(sample);
            samples.push(sample);

            let start = random.usize(..=samples.len());
            let count = random.usize(..=samples.len());
            let stretch = || samples.iter().skip(start).take(count);
            let summary = series.summary(start..start + count);
            assert_eq!(summary.low, stretch().flatten().copied().fold(f32::INFINITY, f32::min));
            assert_eq!(summary.high, stretch().flatten().copied().fold(f32::NEG_INFINITY, f32::max));
            assert_eq!(summary.sum, stretch().flatten().copied().map(f64::from).sum::<f64>());
            assert_eq!(summary.missing as usize, stretch().filter(|sample| sample.is_none()).count());
        }
    }
}
