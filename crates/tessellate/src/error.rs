//! What can go wrong with a path.

/// Why a path could not be read or drawn.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The SVG path data is malformed. The text says where.
    #[error("invalid SVG path data: {0}")]
    Svg(String),
    /// The named input holds a NaN or an infinity.
    #[error("the {0} holds a NaN or an infinity; check the arithmetic that made it")]
    NotFinite(&'static str),
    /// The named input is beyond the limit that its documentation states.
    #[error("the {what} is too large: keep it within {limit}")]
    TooLarge {
        /// The input at fault.
        what: &'static str,
        /// The most that is accepted.
        limit: &'static str,
    },
    /// The tolerance is not a positive number.
    #[error("the tolerance must be a positive number of pixels, such as 0.1")]
    Tolerance,
    /// The outline could not be cut into triangles.
    #[error("the path could not be cut into triangles ({0}); simplify it where tiny contours overlap")]
    Triangulation(String),
}
