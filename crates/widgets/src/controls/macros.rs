//! Methods that are the same for several controls.

/// The [`Node`](thumbtack_tree::Node) methods of a control that is upright, takes the focus and takes hits anywhere in
/// its bounds.
macro_rules! control_basics {
    () => {
        fn hit(&self, point: DVec2, cx: &HitContext<'_>) -> bool {
            cx.bounds().contains(point)
        }

        fn focusable(&self) -> bool {
            true
        }

        fn y_axis(&self) -> Option<YAxis> {
            Some(YAxis::Down)
        }
    };
}

/// The [`Node`](thumbtack_tree::Node) methods that size a control whose field `caption` is beside a square mark.
macro_rules! sized_by_mark_and_caption {
    () => {
        fn restyle(&mut self, theme: &Theme) -> bool {
            self.caption.restyle(theme)
        }

        fn measure(&mut self, known: KnownSize) -> Option<DVec2> {
            Some(self.caption.measure_beside(DVec2::splat(self.caption.mark_side()), known))
        }

        fn min_width(&mut self) -> Option<f64> {
            Some(self.caption.min_width_beside(self.caption.mark_side()))
        }
    };
}

/// The methods of a control with a field `number` and a method `set_value`.
macro_rules! numeric_methods {
    () => {
        /// At this value.
        #[must_use]
        pub fn with_value(mut self, value: f64) -> Self {
            self.set_value(value);
            self
        }

        /// Its value. Text that is still being typed does not count.
        pub fn value(&self) -> f64 {
            self.number.value
        }

        /// Its least and greatest values.
        pub fn range(&self) -> RangeInclusive<f64> {
            self.number.min..=self.number.max
        }

        /// The distance between its values, unless it takes any.
        pub fn current_step(&self) -> Option<f64> {
            self.number.step
        }
    };
}

/// The methods of a control with a field `editing`.
macro_rules! editable_methods {
    () => {
        /// Showing this hint while it is empty.
        #[must_use]
        pub fn placeholder(mut self, hint: &str) -> Self {
            self.editing.set_placeholder(hint);
            self
        }

        /// With text in this style, such as another family. What it leaves unset comes from the theme.
        #[must_use]
        pub fn style(mut self, style: TextStyle) -> Self {
            self.editing.set_style(style);
            self
        }

        /// With text that the user can select and copy, but not change.
        #[must_use]
        pub fn read_only(mut self) -> Self {
            self.set_read_only(true);
            self
        }

        /// Its text, without what an input method is still composing.
        pub fn text(&self) -> &str {
            self.editing.editor.text()
        }

        /// The hint that it shows while it is empty.
        pub fn current_placeholder(&self) -> &str {
            self.editing.placeholder().unwrap_or_default()
        }

        /// The style that it was given.
        pub fn current_style(&self) -> &TextStyle {
            &self.editing.style
        }

        /// Whether the user is kept from changing the text.
        pub fn is_read_only(&self) -> bool {
            self.editing.is_read_only
        }

        /// Whether what it holds is marked as a mistake.
        pub fn is_invalid(&self) -> bool {
            self.editing.is_invalid
        }

        /// Sets whether the user can change the text.
        pub fn set_read_only(&mut self, read_only: bool) {
            self.editing.is_read_only = read_only;
        }

        /// Marks what it holds as a mistake, or clears the mark.
        pub fn set_invalid(&mut self, invalid: bool) {
            self.editing.is_invalid = invalid;
        }

        /// Its text, selection and history.
        pub fn editor(&self) -> &Editor {
            &self.editing.editor
        }

        /// The same, to select, insert or undo. The caret then scrolls into view, and nothing is emitted.
        pub fn editor_mut(&mut self) -> &mut Editor {
            self.editing.seeks_caret = true;
            &mut self.editing.editor
        }
    };
}
