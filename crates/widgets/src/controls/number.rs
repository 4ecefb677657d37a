//! A number within a range, on a grid of steps.

use std::ops::RangeInclusive;

use thumbtack_tree::{
    AccessAction, AccessContext, Key,
    accesskit::{Action, ActionData},
};

/// No sum or difference of numbers within this overflows.
const LARGEST: f64 = 1e300;
const MOST_DECIMALS: usize = 12;

#[derive(Clone, Copy, Debug)]
pub(super) struct Number {
    pub value: f64,
    pub min: f64,
    pub max: f64,
    /// `None` allows any value.
    pub step: Option<f64>,
    /// The value before it was moved to a step, so that builders may give the two in either order.
    asked: f64,
}

impl Number {
    pub fn new(range: RangeInclusive<f64>) -> Self {
        let mut number = Self { value: 0.0, min: 0.0, max: 0.0, step: None, asked: 0.0 };
        number.set_range(range);
        number
    }

    /// An end that is a NaN is open, and an end below the start is the start.
    pub fn set_range(&mut self, range: RangeInclusive<f64>) {
        self.min = f64::max(*range.start(), -LARGEST);
        self.min = self.min.min(LARGEST);
        self.max = f64::min(*range.end(), LARGEST);
        self.max = self.max.max(self.min);
        self.set(self.value);
    }

    pub fn set_step(&mut self, step: f64) {
        self.step = Some(step).filter(|step| step.is_normal() && *step > 0.0);
        self.set(self.asked);
    }

    /// Takes the nearest value that is allowed, and returns whether that is a change. A NaN changes nothing.
    pub fn set(&mut self, wanted: f64) -> bool {
        if wanted.is_nan() {
            return false;
        }
        let wanted = wanted.clamp(self.min, self.max);
        self.asked = wanted;
        let snapped = self.step.filter(|_| wanted < self.max).map_or(wanted, |step| {
            let base = self.grid_start();
            let snapped = base + ((wanted - base) / step).round() * step;
            // Three steps of 0.1 must be 0.3.
            let decimals = decimals_of(step).zip(decimals_of(base)).map(|(step, base)| step.max(base));
            decimals.map_or(snapped, |decimals| round_to(snapped, decimals))
        });
        // Adding zero turns a negative zero positive.
        let allowed = snapped.clamp(self.min, self.max) + 0.0;
        std::mem::replace(&mut self.value, allowed) != allowed
    }

    /// How far an arrow key moves it.
    pub fn stride(&self) -> f64 {
        self.step.unwrap_or((self.max - self.min) / 100.0)
    }

    /// The value this many strides away. From an end that is off the grid, the first stride only gets back on it.
    pub fn stepped(&self, strides: f64) -> f64 {
        let off_grid = self.step.map_or(0.0, |step| (self.value - self.grid_start()) / step);
        let is_at_ragged_end = self.value == self.max && (off_grid - off_grid.round()).abs() > 1e-6;
        self.value + self.stride() * if is_at_ragged_end { strides + off_grid.ceil() - off_grid } else { strides }
    }

    /// The value that a key for going up or down asks for.
    pub fn for_key(&self, key: Key) -> Option<f64> {
        let strides = match key {
            Key::ArrowUp => 1.0,
            Key::ArrowDown => -1.0,
            Key::PageUp => 10.0,
            Key::PageDown => -10.0,
            _ => return None,
        };
        Some(self.stepped(strides))
    }

    /// The value that a screen reader asks for.
    pub fn for_request(&self, request: &AccessAction) -> Option<f64> {
        match (request.action, &request.data) {
            (Action::Increment, _) => Some(self.stepped(1.0)),
            (Action::Decrement, _) => Some(self.stepped(-1.0)),
            (Action::SetValue, Some(ActionData::NumericValue(value))) => Some(*value),
            (Action::SetValue, Some(ActionData::Value(text))) => Some(text.trim().parse().unwrap_or(self.value)),
            _ => None,
        }
    }

    pub fn describe(&self, cx: &mut AccessContext<'_>) {
        cx.set_numeric_value(self.value);
        cx.set_min_numeric_value(self.min);
        cx.set_max_numeric_value(self.max);
        cx.set_numeric_value_step(self.stride());
        [Action::Increment, Action::Decrement, Action::SetValue].into_iter().for_each(|action| cx.add_action(action));
    }

    /// How much of the range lies below the value.
    pub fn fraction(&self) -> f64 {
        if self.max > self.min { (self.value - self.min) / (self.max - self.min) } else { 0.0 }
    }

    /// With at least as many decimals as the step has.
    pub fn to_text(self) -> String {
        let decimals = self.step.and_then(decimals_of).zip(decimals_of(self.value));
        decimals.map_or_else(|| self.value.to_string(), |(step, own)| format!("{:.*}", step.max(own), self.value))
    }

    /// Steps count from the least value, unless that is so far away that counting would lose digits.
    fn grid_start(&self) -> f64 {
        if self.min.abs() < 1e12 { self.min } else { 0.0 }
    }
}

fn decimals_of(number: f64) -> Option<usize> {
    (0..=MOST_DECIMALS).find(|&decimals| round_to(number, decimals) == number)
}

fn round_to(number: f64, decimals: usize) -> f64 {
    let scale = 10f64.powi(decimals as i32);
    Some((number * scale).round() / scale).filter(|rounded| rounded.is_finite()).unwrap_or(number)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stepping(range: RangeInclusive<f64>, step: f64) -> Number {
        let mut number = Number::new(range);
        number.set_step(step);
        number
    }

    #[test]
    fn decimal_steps_do_not_drift() {
        let mut number = stepping(-1.0..=100.0, 0.1);
        for tenths in 1..=1000 {
            number.set(number.stepped(1.0));
            let text = format!("{}.{}", tenths / 10, tenths % 10);
            assert_eq!((Ok(number.value), number.to_text()), (text.parse(), text));
        }
    }

    #[test]
    fn an_end_off_the_grid_is_reached_and_left_a_step_at_a_time() {
        let mut number = stepping(1.0..=10.0, 4.0);
        let visited = [1.0, 1.0, 1.0, 1.0, -1.0, -1.0].map(|strides| {
            number.set(number.stepped(strides));
            number.value
        });
        assert_eq!(visited, [5.0, 9.0, 10.0, 10.0, 9.0, 5.0]);
    }

    #[test]
    fn no_range_step_or_value_makes_it_leave_its_range() {
        let odd = [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, f64::MAX, 1e-300, 0.0, -3.0, 7.5];
        for (min, max, step, value) in (0..4096).map(|i| (odd[i % 8], odd[i / 8 % 8], odd[i / 64 % 8], odd[i / 512])) {
            let mut number = stepping(min..=max, step);
            number.set(value);
            assert!((0.0..=1.0).contains(&number.fraction()), "{number:?}");
            assert!((number.min..=number.max).contains(&number.value), "{number:?}");
        }
    }
}
