//! A file that is loaded again whenever it is saved.

#[cfg(test)]
mod tests;
mod watch;

use std::{fmt, path::Path, sync::mpsc, thread};

use glam::DVec2;
use thumbtack_paint::Token;
use thumbtack_tree::{Anchors, Flex, Handle, KnownSize, LayoutContext, Node, NodeId, NodeMut, Role, Scene};
use thumbtack_widgets::{Label, Panel};

use self::watch::{Signal, Watch};
use crate::{Document, LoadError, Loaded, NodeTypes, error::Result};

type OnLoad = Box<dyn FnMut(&mut Scene, &Loaded)>;
type Edit = Box<dyn FnOnce(&mut Scene) + Send>;

/// A scene file or an SVG that is loaded again whenever it, or a file that it uses, is saved.
///
/// If it then has an error, the last good nodes stay, and the message shows at the top of the window until the file is
/// put right. The system tells of changes, so nothing runs at rest.
#[must_use]
pub struct LiveFile {
    document: Document,
    watch: Watch,
    on_load: OnLoad,
}

impl LiveFile {
    /// Reads a file and starts to watch it.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        Self::open_with(path, NodeTypes::new())
    }

    /// The same, for a file that has types of your own.
    pub fn open_with(path: impl AsRef<Path>, types: NodeTypes) -> Result<Self, LoadError> {
        let mut watch = Watch::new(path.as_ref(), types)?;
        Ok(Self { document: watch.load()?, watch, on_load: Box::new(|_, _| {}) })
    }

    /// With a function that runs whenever the nodes have been made, the first time too. Give them their handlers here.
    pub fn on_load(self, on_load: impl FnMut(&mut Scene, &Loaded) + 'static) -> Self {
        Self { on_load: Box::new(on_load), ..self }
    }

    /// The size that the file gives itself.
    pub fn size(&self) -> DVec2 {
        self.document.size()
    }

    /// Shows it under `parent`, until the node that this returns is removed. `remote` has the scene's thread run an
    /// edit: pass `sender.remote()`.
    ///
    /// # Panics
    /// If `parent` was removed.
    #[track_caller]
    pub fn add_to(
        self,
        scene: &mut Scene,
        parent: impl Into<NodeId>,
        remote: impl Fn(Edit) + Send + 'static,
    ) -> NodeMut<'_, LiveView> {
        let Self { document, mut watch, on_load } = self;
        let (size, stop) = (document.size(), watch.signals.0.clone());
        let view = LiveView { size, loaded: None, error: None, banner: None, on_load: Some(on_load), stop };
        let view = scene.add(parent, view).handle();
        LiveView::show(scene, view, Ok(document));
        let watcher = thread::Builder::new().name("thumbtack-watch".into()).spawn(move || {
            while watch.wait() {
                let outcome = watch.load();
                remote(Box::new(move |scene| LiveView::show(scene, view, outcome)));
            }
        });
        if let Err(error) = watcher {
            scene.report(view, format_args!("its file will not be watched: {error}"));
        }
        scene.node_mut(view)
    }
}

/// The node that shows a [`LiveFile`]. It measures to the file's size, and the file's box fills it.
pub struct LiveView {
    size: DVec2,
    loaded: Option<Loaded>,
    error: Option<LoadError>,
    banner: Option<NodeId>,
    /// `None` while it runs.
    on_load: Option<OnLoad>,
    stop: mpsc::Sender<Signal>,
}

impl LiveView {
    /// The nodes that show now.
    pub fn loaded(&self) -> Option<&Loaded> {
        self.loaded.as_ref()
    }

    /// What is wrong with the file, if the nodes are from an earlier version of it.
    pub fn error(&self) -> Option<&LoadError> {
        self.error.as_ref()
    }

    fn show(scene: &mut Scene, handle: Handle<Self>, outcome: Result<Document>) {
        let Some(mut view) = scene.get_mut(handle) else { return };
        view.error = outcome.as_ref().err().cloned();
        view.banner.take().into_iter().for_each(|banner| scene.remove(banner));
        let document = match outcome {
            Ok(document) => document,
            Err(error) => {
                scene.report(handle, format_args!("its nodes were kept, as the new file did not load: {error}"));
                let banner = scene.add(Scene::ROOT, Banner { view: handle.id(), message: error.to_string() }).handle();
                scene.node_mut(handle).banner = Some(banner.id());
                return;
            }
        };
        scene.node_mut(handle).loaded.take().into_iter().for_each(|old| scene.remove(old.group));
        let loaded = document.add_to(scene, handle);
        scene.node_mut(loaded.group).dock(Anchors::STRETCH);
        let mut view = scene.node_mut(handle);
        (view.size, view.loaded) = (document.size(), Some(loaded.clone()));
        if let Some(mut on_load) = view.on_load.take() {
            on_load(scene, &loaded);
            if let Some(mut view) = scene.get_mut(handle) {
                view.on_load = Some(on_load);
            }
        }
    }
}

impl Node for LiveView {
    fn measure(&mut self, _: KnownSize) -> Option<DVec2> {
        Some(self.size)
    }
}

impl Drop for LiveView {
    fn drop(&mut self) {
        _ = self.stop.send(Signal::Stop);
    }
}

/// The message of a failed load. It is under the root, where the view's transform and clips cannot hide it.
struct Banner {
    view: NodeId,
    message: String,
}

impl Node for Banner {
    fn added(&mut self, id: NodeId, scene: &mut Scene) {
        scene.watch(id, self.view);
        let mut banner = scene.node_mut(id);
        banner.dock(Anchors::STRETCH_TOP).set_layout(Flex::column()).set_z_order(i32::MAX).set_ignores_hits(true);
        let strip =
            scene.add(id, Panel::new().fill(Token::Danger)).set_layout(Flex::column().padding([14.0, 10.0])).handle();
        scene
            .add(strip, Label::new(&self.message).color(Token::OnAccent).max_lines(4))
            .set_accessible_role(Role::Alert);
    }

    fn layout(&mut self, cx: &mut LayoutContext<'_>) {
        let id = cx.id();
        if !cx.scene().contains(self.view) {
            cx.scene().remove(id);
        }
    }
}

impl fmt::Debug for LiveFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LiveFile").field("path", &self.watch.path).finish_non_exhaustive()
    }
}
