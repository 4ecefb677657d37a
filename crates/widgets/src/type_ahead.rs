//! Finding a row by typing the start of its label.

use std::time::Duration;

use thumbtack_tree::Keystroke;

/// After this long without a key, the next starts a new search.
const PAUSE: Duration = Duration::from_secs(1);

#[derive(Debug, Default)]
pub(crate) struct TypeAhead {
    typed: Vec<char>,
    last_key: Duration,
}

impl TypeAhead {
    /// Adds a key to the search, and returns whether it is part of one. A space is only in the middle of one.
    pub fn push(&mut self, stroke: &Keystroke, now: Duration) -> bool {
        if now.saturating_sub(self.last_key) > PAUSE {
            self.typed.clear();
        }
        let Some(text) = stroke.text.as_deref().filter(|text| *text != " " || !self.typed.is_empty()) else {
            self.typed.clear();
            return false;
        };
        self.typed.extend(text.chars().flat_map(char::to_lowercase));
        self.last_key = now;
        true
    }

    /// The next of `count` rows that matches, wrapping round. One letter, typed again, steps through those that start
    /// with it. Rows without a label are passed by.
    pub fn find<L: AsRef<str>>(
        &self,
        current: Option<usize>,
        count: usize,
        label: impl Fn(usize) -> Option<L>,
    ) -> Option<usize> {
        let first = self.typed.first()?;
        let steps = self.typed.iter().all(|letter| letter == first);
        let wanted = if steps { &self.typed[..1] } else { &self.typed[..] };
        let start = current.map_or(0, |row| row + usize::from(steps));
        let matches = |label: L| {
            label.as_ref().chars().flat_map(char::to_lowercase).take(wanted.len()).eq(wanted.iter().copied())
        };
        (0..count).map(|step| (start + step) % count).find(|&row| label(row).is_some_and(matches))
    }
}
