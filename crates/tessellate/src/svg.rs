//! Paths to and from SVG path data.

use glam::DVec2;
use svgtypes::{PathParser, PathSegment as Command};

use crate::{Error, Path, Segment};

impl Path {
    /// Reads SVG path data, such as `M0 0 h10 a5 5 0 0 1 0 10 z`.
    ///
    /// # Errors
    /// [`Error::Svg`], with the position, if the data is malformed.
    pub fn from_svg(data: &str) -> Result<Self, Error> {
        let mut path = Self::builder();
        // The last control point, for the command that mirrors it.
        let (mut cubic_control, mut quad_control) = (None, None);
        // The parser's own simplifier is not used, because its arcs are only good to a tenth of a unit.
        for command in PathParser::from(data) {
            let command = command.map_err(|error| match error {
                svgtypes::Error::UnexpectedEndOfStream => {
                    Error::Svg(format!("a number is missing at position {}", data.chars().count() + 1))
                }
                error => Error::Svg(error.to_string()),
            })?;
            let pen = path.pen();
            let at = |x, y| DVec2::new(x, y) + if command.is_abs() { DVec2::ZERO } else { pen };
            let mirrored = [cubic_control.take(), quad_control.take()].map(|last| 2.0 * pen - last.unwrap_or(pen));
            match command {
                Command::MoveTo { x, y, .. } => path.move_to(at(x, y)),
                Command::LineTo { x, y, .. } => path.line_to(at(x, y)),
                Command::HorizontalLineTo { x, .. } => path.line_to(at(x, 0.0).with_y(pen.y)),
                Command::VerticalLineTo { y, .. } => path.line_to(at(0.0, y).with_x(pen.x)),
                Command::CurveTo { x1, y1, x2, y2, x, y, .. } => {
                    path.cubic_to(at(x1, y1), *cubic_control.insert(at(x2, y2)), at(x, y))
                }
                Command::SmoothCurveTo { x2, y2, x, y, .. } => {
                    path.cubic_to(mirrored[0], *cubic_control.insert(at(x2, y2)), at(x, y))
                }
                Command::Quadratic { x1, y1, x, y, .. } => path.quad_to(*quad_control.insert(at(x1, y1)), at(x, y)),
                Command::SmoothQuadratic { x, y, .. } => path.quad_to(*quad_control.insert(mirrored[1]), at(x, y)),
                Command::EllipticalArc { rx, ry, x_axis_rotation, large_arc, sweep, x, y, .. } => {
                    path.arc_to([rx, ry], x_axis_rotation.to_radians(), large_arc, sweep, at(x, y))
                }
                Command::ClosePath { .. } => path.close(),
            };
        }
        Ok(path.build())
    }

    /// Writes SVG path data that reads back to an equal path.
    pub fn to_svg(&self) -> String {
        let commands = self.segments().map(|segment| match segment {
            Segment::MoveTo(to) => format!("M{} {}", to.x, to.y),
            Segment::LineTo(to) => format!("L{} {}", to.x, to.y),
            Segment::QuadTo(a, to) => format!("Q{} {} {} {}", a.x, a.y, to.x, to.y),
            Segment::CubicTo(a, b, to) => format!("C{} {} {} {} {} {}", a.x, a.y, b.x, b.y, to.x, to.y),
            Segment::Close => "Z".to_owned(),
        });
        commands.collect::<Vec<_>>().join(" ")
    }
}
