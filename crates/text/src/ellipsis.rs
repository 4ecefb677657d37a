//! Cuts a line short.

use parley::{BaseDirection, Cluster};

use crate::{
    StyledText,
    shape::{Shaped, Source, shape},
    style::Form,
};

/// How far an ellipsis may tuck under the letter before it, in font sizes.
const MOST_KERNING: f32 = 0.2;

/// One line that has as many graphemes from byte `start` on as fit in `width` with an ellipsis after them.
///
/// The cut is in reading order, and the line is shaped anew in the direction of the whole text. So the ellipsis
/// lies at the line's end whichever side that is, and a cut ligature or joined letter takes its right form.
pub(crate) fn last_line(text: &StyledText, form: &Form, whole: &Shaped, start: usize, width: f32) -> Shaped {
    // Each place to cut, with the width of the text before it. None follows a space.
    let mut cuts = vec![(start, 0.0)];
    let mut advance = 0.0;
    for cluster in std::iter::successors(Cluster::from_byte_index(whole, start), Cluster::next_logical) {
        advance += cluster.advance();
        if cluster.is_hard_line_break() || advance > width {
            break;
        }
        if !cluster.is_space_or_nbsp() {
            cuts.push((cluster.text_range().end, advance));
        }
    }

    let direction = if whole.is_rtl() { BaseDirection::Rtl } else { BaseDirection::Ltr };
    let mut line = Shaped::new();
    while let Some((end, advance)) = cuts.pop() {
        shape(&Source { text, form, range: start..end, ellipsis: true, direction }, &mut line);
        let excess = line.width() - width;
        if excess <= 0.0 {
            break;
        }
        // Kerning and letter forms change at a cut, so the widths only say which one to try next.
        let fitting = cuts.partition_point(|cut| cut.1 <= advance - excess + MOST_KERNING * form.font_size());
        cuts.truncate(fitting.max(1));
    }
    line
}
