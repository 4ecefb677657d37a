//! Writing a file whole or not at all.

use std::{
    fs,
    io::{self, Write},
    path::Path,
};

/// Replaces a file in one step, so that a failure leaves what was there. It keeps its permissions.
pub fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    // A device or a pipe must be written to, not replaced.
    if existing.as_ref().is_some_and(|file| !file.is_file()) {
        return fs::write(path, bytes);
    }
    let path = if existing.is_some() { path.canonicalize() } else { std::path::absolute(path) }?;
    let folder = path.parent().unwrap_or(&path);
    if !folder.is_dir() {
        return Err(io::Error::other("its folder does not exist"));
    }
    // Opened as any new file is, and so not private as temporary files are.
    let create = |name: &Path| fs::File::create_new(name);
    let mut draft = tempfile::Builder::new().prefix(".thumbtack").make_in(folder, create)?;
    draft.write_all(bytes)?;
    if let Some(existing) = existing {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(&path)?;
    Ok(())
}
