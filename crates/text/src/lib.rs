//! Fonts, shaping and line breaking for Thumbtack.
