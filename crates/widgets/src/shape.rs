//! A path.

use thumbtack_paint::{Brush, Canvas, FillRule, Path, Stroke};
use thumbtack_tree::Node;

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

impl Shape {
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
}
