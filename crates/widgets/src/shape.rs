//! A path.

use thumbtack_paint::{Brush, Canvas, Color, FillRule, Path, Stroke};
use thumbtack_tree::{AnyProperty, Node, Property};

/// A filled and stroked path in the node's own space. The path does not size the node and may overflow it.
/// Hits follow the true shape, under the fill rule.
///
/// ```
/// # use thumbtack_paint::{Color, FillRule, Path};
/// # use thumbtack_tree::Scene;
/// # use thumbtack_widgets::Shape;
/// let ring = Path::builder().circle([50.0, 50.0], 40.0).circle([50.0, 50.0], 20.0).build();
/// let mut scene = Scene::new([100.0, 100.0]);
/// scene.add(Scene::ROOT, Shape::new(ring).fill(Color::BLACK).fill_rule(FillRule::EvenOdd));
/// assert!(scene.hit_test([20.0, 50.0]).is_some());
/// assert!(scene.hit_test([50.0, 50.0]).is_none());
/// ```
#[doc(alias("CAShapeLayer", "DrawNode"))]
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shape {
    /// The outline.
    pub path: Path,
    /// What the inside is painted with.
    pub fill: Option<Brush>,
    /// What counts as inside.
    pub fill_rule: FillRule,
    /// The line along the path and what it is painted with. It is drawn over the fill.
    pub stroke: Option<(Stroke, Brush)>,
}

/// A property for one number of the stroke. Without a stroke it reads as `$absent` and cannot be set.
macro_rules! stroke_property {
    ($name:literal, $field:ident, $absent:literal) => {
        Property::new(
            $name,
            |shape| shape.stroke.as_ref().map_or($absent, |(stroke, _)| stroke.$field),
            |shape, value| shape.stroke.iter_mut().for_each(|(stroke, _)| stroke.$field = value),
        )
    };
}

impl Shape {
    /// The colour of its fill, if it has one, to animate. It tints a gradient or an image.
    pub const FILL: Property<Color, Self> = Property::new(
        "fill",
        |shape| shape.fill.as_ref().map_or(Color::TRANSPARENT, |brush| brush.color),
        |shape, color| shape.fill.iter_mut().for_each(|brush| brush.color = color),
    );
    /// The colour of its stroke, if it has one, to animate.
    pub const STROKE_COLOR: Property<Color, Self> = Property::new(
        "stroke color",
        |shape| shape.stroke.as_ref().map_or(Color::TRANSPARENT, |(_, brush)| brush.color),
        |shape, color| shape.stroke.iter_mut().for_each(|(_, brush)| brush.color = color),
    );
    /// The width of its stroke, to animate.
    pub const STROKE_WIDTH: Property<f64, Self> = stroke_property!("stroke width", width, 0.0);
    /// Where its stroke begins, as a fraction of the path, to animate.
    #[doc(alias = "strokeStart")]
    pub const STROKE_START: Property<f64, Self> = stroke_property!("stroke start", start, 0.0);
    /// Where its stroke ends, as a fraction of the path, to animate.
    ///
    /// ```
    /// # use std::time::Duration;
    /// # use thumbtack_paint::{Color, Path, Stroke};
    /// # use thumbtack_tree::{Animation, Easing, Scene};
    /// # use thumbtack_widgets::Shape;
    /// let mut scene = Scene::new([100.0, 100.0]);
    /// let ring = Shape::new(Path::circle([50.0, 50.0], 40.0)).stroke(Stroke::new(6.0).end(0.0), Color::BLACK);
    /// let fill_up = Animation::to(Shape::STROKE_END, 1.0, (Duration::from_secs(4), Easing::Linear));
    /// let ring = scene.add(Scene::ROOT, ring).animate(fill_up).handle();
    /// scene.advance_by(Duration::from_secs(1));
    /// assert_eq!(scene.node(ring).stroke.as_ref().map(|(stroke, _)| stroke.end), Some(0.25));
    /// ```
    #[doc(alias = "strokeEnd")]
    pub const STROKE_END: Property<f64, Self> = stroke_property!("stroke end", end, 1.0);
    /// How far into its dashes its stroke begins, to animate.
    #[doc(alias = "lineDashPhase")]
    pub const DASH_OFFSET: Property<f64, Self> = stroke_property!("dash offset", dash_offset, 0.0);

    /// A path with no fill or stroke yet.
    pub fn new(path: Path) -> Self {
        Self { path, ..Self::default() }
    }

    /// With this fill.
    #[must_use]
    pub fn fill(self, brush: impl Into<Brush>) -> Self {
        Self { fill: Some(brush.into()), ..self }
    }

    /// With this fill rule. The default is non-zero.
    #[must_use]
    pub fn fill_rule(self, fill_rule: FillRule) -> Self {
        Self { fill_rule, ..self }
    }

    /// With a stroke: a width, or a whole [`Stroke`].
    #[must_use]
    pub fn stroke(self, stroke: impl Into<Stroke>, brush: impl Into<Brush>) -> Self {
        Self { stroke: Some((stroke.into(), brush.into())), ..self }
    }

    /// Changes the fill.
    pub fn set_fill(&mut self, brush: impl Into<Brush>) {
        self.fill = Some(brush.into());
    }

    /// Changes the stroke.
    pub fn set_stroke(&mut self, stroke: impl Into<Stroke>, brush: impl Into<Brush>) {
        self.stroke = Some((stroke.into(), brush.into()));
    }
}

impl Node for Shape {
    fn paint(&self, canvas: &mut Canvas) {
        if let Some(brush) = &self.fill {
            canvas.fill(&self.path, self.fill_rule, brush);
        }
        if let Some((stroke, brush)) = &self.stroke {
            canvas.stroke(&self.path, stroke, brush);
        }
    }

    fn transitions(&self) -> Vec<AnyProperty> {
        let numbers = [Self::STROKE_WIDTH, Self::STROKE_START, Self::STROKE_END, Self::DASH_OFFSET].map(Into::into);
        numbers.into_iter().chain([Self::FILL.into(), Self::STROKE_COLOR.into()]).collect()
    }
}
