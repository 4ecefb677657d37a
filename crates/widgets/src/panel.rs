//! A box.

use thumbtack_paint::{BoxStyle, Brush, Canvas, Color, CornerRadii, Shadow};
use thumbtack_tree::{AnyProperty, Node, Property};

/// A box that fills the node's bounds, with round corners, a border and shadows if you like. It takes hits within
/// its corners even where it is transparent.
///
/// ```
/// # use thumbtack_paint::Color;
/// # use thumbtack_tree::Scene;
/// # use thumbtack_widgets::Panel;
/// let mut scene = Scene::new([200.0, 100.0]);
/// let card = Panel::new().fill(Color::WHITE).radius(12.0).border(1.0, Color::hex(0xd0d7de));
/// let card = scene.add(Scene::ROOT, card).set_frame([10.0, 10.0, 180.0, 80.0]).handle();
/// scene.node_mut(card).set_fill(Color::hex(0xf6f8fa));
/// ```
#[doc(alias("CALayer", "LayerColor"))]
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Panel {
    fill: Brush,
    radii: CornerRadii,
    /// Out of line, as scenes of very many panels seldom give them these.
    trim: Option<Box<Trim>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Trim {
    border_width: f32,
    border: Brush,
    shadows: Vec<Shadow>,
}

impl Panel {
    /// The colour of its fill, to animate. It tints a gradient or an image.
    ///
    /// ```
    /// # use std::time::Duration;
    /// # use thumbtack_paint::Color;
    /// # use thumbtack_tree::{Easing, Scene};
    /// # use thumbtack_widgets::Panel;
    /// let mut scene = Scene::new([100.0, 100.0]);
    /// let card = scene.add(Scene::ROOT, Panel::new().fill(Color::BLACK)).handle();
    /// scene.transition((Duration::from_secs(5), Easing::Linear), |scene| scene.node_mut(card).set_fill(Color::WHITE));
    /// scene.advance_by(Duration::from_secs(1));
    /// assert_eq!(scene.node(card).style().fill.color, Color::hex(0x333333));
    /// ```
    pub const FILL: Property<Color, Self> =
        Property::new("fill", |panel| panel.fill.color, |panel, color| panel.fill.color = color);
    /// Its corner radii, to animate.
    pub const RADIUS: Property<CornerRadii, Self> =
        Property::new("radius", |panel| panel.radii, |panel, radii| panel.radii = radii);
    /// The width of its border, to animate.
    pub const BORDER_WIDTH: Property<f64, Self> = Property::new(
        "border width",
        |panel| panel.style().border_width.into(),
        |panel, width| panel.trim.get_or_insert_default().border_width = width.max(0.0) as f32,
    );
    /// The colour of its border, to animate.
    pub const BORDER_COLOR: Property<Color, Self> = Property::new(
        "border color",
        |panel| panel.style().border.color,
        |panel, color| panel.trim.get_or_insert_default().border.color = color,
    );

    /// A transparent box with square corners.
    pub fn new() -> Self {
        Self::default()
    }

    /// With this fill.
    #[must_use]
    pub fn fill(mut self, brush: impl Into<Brush>) -> Self {
        self.set_fill(brush);
        self
    }

    /// With these corner radii: one number, or four.
    #[doc(alias = "cornerRadius")]
    #[must_use]
    pub fn radius(mut self, radii: impl Into<CornerRadii>) -> Self {
        self.set_radius(radii);
        self
    }

    /// With a border inside its edge.
    #[must_use]
    pub fn border(mut self, width: f64, brush: impl Into<Brush>) -> Self {
        self.set_border(width, brush);
        self
    }

    /// With one more shadow, in front of those it has.
    #[must_use]
    pub fn shadow(mut self, shadow: Shadow) -> Self {
        self.trim.get_or_insert_default().shadows.push(shadow);
        self
    }

    /// Changes the fill.
    #[doc(alias = "backgroundColor")]
    pub fn set_fill(&mut self, brush: impl Into<Brush>) {
        self.fill = brush.into();
    }

    /// Changes the corner radii.
    pub fn set_radius(&mut self, radii: impl Into<CornerRadii>) {
        self.radii = radii.into();
    }

    /// Changes the border.
    pub fn set_border(&mut self, width: f64, brush: impl Into<Brush>) {
        let trim = self.trim.get_or_insert_default();
        (trim.border_width, trim.border) = (width as f32, brush.into());
    }

    /// Replaces the shadows.
    pub fn set_shadows(&mut self, shadows: impl IntoIterator<Item = Shadow>) {
        self.trim.get_or_insert_default().shadows = shadows.into_iter().collect();
    }

    /// Its fill, corners and border.
    #[inline]
    pub fn style(&self) -> BoxStyle {
        let (border_width, border) =
            self.trim.as_ref().map_or((0.0, Brush::NONE), |t| (t.border_width, t.border.clone()));
        BoxStyle { fill: self.fill.clone(), radii: self.radii, border_width, border }
    }

    /// Its shadows, back to front.
    pub fn shadows(&self) -> &[Shadow] {
        self.trim.as_ref().map_or(&[], |trim| &trim.shadows)
    }
}

impl Node for Panel {
    fn paint(&self, canvas: &mut Canvas) {
        for shadow in self.shadows() {
            canvas.box_shadow(canvas.bounds(), self.radii, shadow);
        }
        canvas.draw_box(canvas.bounds(), &self.style());
    }

    fn transitions(&self) -> Vec<AnyProperty> {
        vec![Self::FILL.into(), Self::RADIUS.into(), Self::BORDER_WIDTH.into(), Self::BORDER_COLOR.into()]
    }
}
