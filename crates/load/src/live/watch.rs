//! Waiting for the files of a document to change.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
    sync::mpsc,
    time::{Duration, Instant},
};

use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use crate::{Document, LoadError, NodeTypes, error::Result};

/// An editor saves in several steps, so a file is read once it has been left alone this long.
const QUIET: Duration = Duration::from_millis(40);

pub enum Signal {
    Change(notify::Result<notify::Event>),
    Stop,
}

/// Watches the folders of a document's files, since a save by rename replaces a file.
pub struct Watch {
    pub path: PathBuf,
    types: NodeTypes,
    watcher: RecommendedWatcher,
    pub signals: (mpsc::Sender<Signal>, mpsc::Receiver<Signal>),
    files: HashSet<PathBuf>,
}

impl Watch {
    pub fn new(path: &Path, types: NodeTypes) -> Result<Self> {
        let signals = mpsc::channel();
        let changes = signals.0.clone();
        // Without the mask, reading a file would count as an event in it.
        let config = Config::default().with_event_kinds(EventKindMask::CORE);
        let watcher = RecommendedWatcher::new(move |change| _ = changes.send(Signal::Change(change)), config);
        let watcher = watcher.map_err(|error| unwatchable(&error, path))?;
        Ok(Self { path: path.to_owned(), types, watcher, signals, files: HashSet::new() })
    }

    /// Loads the document. Each file is watched before it is read, so no save is missed.
    pub fn load(&mut self) -> Result<Document> {
        let (mut folders, mut watched) = (HashSet::new(), Ok(()));
        self.files.clear();
        let document = self.types.open_noticing(&self.path, &mut |file| {
            // A link can change, and so can the file that it leads to.
            for (folder, file) in
                [Some(file.to_owned()), file.canonicalize().ok()].into_iter().flatten().flat_map(place)
            {
                self.files.insert(file);
                if folders.insert(folder.clone()) && watched.is_ok() {
                    watched = self.watcher.watch(&folder, RecursiveMode::NonRecursive);
                }
            }
        })?;
        watched.map(|()| document).map_err(|error| unwatchable(&error, &self.path))
    }

    /// Sleeps until one of the files has changed and been left alone. Returns false if it is time to stop.
    pub fn wait(&self) -> bool {
        let mut due = None::<Instant>;
        loop {
            let signal = match due {
                Some(due) => self.signals.1.recv_timeout(due.saturating_duration_since(Instant::now())).ok(),
                None => self.signals.1.recv().ok(),
            };
            match signal {
                None => return true,
                Some(Signal::Stop) => return false,
                Some(Signal::Change(Ok(event))) if !event.need_rescan() && !self.is_touched(&event.paths) => {}
                Some(Signal::Change(_)) => due = Some(Instant::now() + QUIET),
            }
        }
    }

    fn is_touched(&self, paths: &[PathBuf]) -> bool {
        paths.iter().any(|path| self.files.iter().any(|file| file.starts_with(path)))
    }
}

/// The nearest folder above a file that exists, and the file's path by way of it, as the system will give it.
fn place(file: PathBuf) -> Option<(PathBuf, PathBuf)> {
    let file = std::path::absolute(file).ok()?;
    let (above, folder) = file.ancestors().skip(1).find_map(|above| Some((above, above.canonicalize().ok()?)))?;
    let file = folder.join(file.strip_prefix(above).ok()?);
    Some((folder, file))
}

fn unwatchable(error: &notify::Error, path: &Path) -> LoadError {
    LoadError::new(format!("cannot watch it for changes: {error}")).in_file(path)
}
