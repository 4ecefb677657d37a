//! Numbers and times as text.

use super::traffic::RATE;

/// With commas between the thousands.
pub fn count(number: usize) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", count(number / 1000), number % 1000),
    }
}

/// The time of day of a sample, as finely as samples `spacing` apart need.
pub fn time(sample: usize, spacing: usize) -> String {
    let seconds = sample / RATE;
    let minute = format!("{:02}:{:02}", seconds / 3600 % 24, seconds / 60 % 60);
    match spacing / RATE {
        0 => format!("{minute}:{:02}.{:02}", seconds % 60, sample % RATE * 100 / RATE),
        1..60 => format!("{minute}:{:02}", seconds % 60),
        _ => minute,
    }
}
