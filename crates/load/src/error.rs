//! Why a file could not be loaded.

use std::{
    fmt,
    path::{Path, PathBuf},
};

/// Why a file could not be loaded. It prints as `file:line:column: cause`, less whatever is not known.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct LoadError {
    /// The file, unless the document came from memory.
    pub file: Option<PathBuf>,
    /// The line and column, counted from 1, unless the fault is in no one place.
    pub position: Option<(usize, usize)>,
    /// What is wrong.
    pub cause: String,
}

pub(crate) type Result<T, E = LoadError> = std::result::Result<T, E>;

impl LoadError {
    pub(crate) fn new(cause: impl fmt::Display) -> Self {
        Self { file: None, position: None, cause: cause.to_string() }
    }

    pub(crate) fn at(self, line: usize, column: usize) -> Self {
        Self { position: Some((line, column)), ..self }
    }

    pub(crate) fn in_file(self, file: &Path) -> Self {
        Self { file: Some(file.to_owned()), ..self }
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.position) {
            (Some(file), Some((line, column))) => write!(f, "{}:{line}:{column}: ", file.display())?,
            (Some(file), None) => write!(f, "{}: ", file.display())?,
            (None, Some((line, column))) => write!(f, "line {line}, column {column}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.cause)
    }
}
