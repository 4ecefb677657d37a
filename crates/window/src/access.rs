//! Connects one window to the system's screen readers.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
    mpsc,
};

use accesskit_winit::Adapter;
use thumbtack_tree::{
    AccessTree, Scene,
    accesskit::{ActionHandler, ActionRequest, ActivationHandler, DeactivationHandler, TreeUpdate},
};
use winit::{event::WindowEvent, event_loop::ActiveEventLoop, window::Window};

/// Connects a winit window's scene to the system's screen readers. [`run`](crate::run) does this for you.
///
/// Until a reader connects, the scene does no work for it.
pub struct WindowAccess {
    adapter: Adapter,
    reader: Arc<ReaderState>,
    requests: mpsc::Receiver<ActionRequest>,
    tree: Option<AccessTree>,
    title: String,
}

/// What the adapter's thread says of the reader.
struct ReaderState {
    is_connected: AtomicBool,
    needs_whole_tree: AtomicBool,
    wake: Box<dyn Fn() + Send + Sync>,
}

#[derive(Clone)]
struct Listener {
    reader: Arc<ReaderState>,
    requests: mpsc::Sender<ActionRequest>,
}

impl Listener {
    fn set_connected(&self, is_connected: bool) {
        self.reader.needs_whole_tree.store(is_connected, Ordering::SeqCst);
        self.reader.is_connected.store(is_connected, Ordering::SeqCst);
        (self.reader.wake)();
    }
}

impl ActivationHandler for Listener {
    fn request_initial_tree(&mut self) -> Option<TreeUpdate> {
        self.set_connected(true);
        None
    }
}

impl DeactivationHandler for Listener {
    fn deactivate_accessibility(&mut self) {
        self.set_connected(false);
    }
}

impl ActionHandler for Listener {
    fn do_action(&mut self, request: ActionRequest) {
        _ = self.requests.send(request);
        (self.reader.wake)();
    }
}

impl WindowAccess {
    /// `wake` is called, on any thread, when the event loop should take a turn.
    ///
    /// # Panics
    /// If the window is already visible. Create it hidden, and show it after this.
    pub fn new(event_loop: &ActiveEventLoop, window: &Window, wake: impl Fn() + Send + Sync + 'static) -> Self {
        let (is_connected, needs_whole_tree) = (AtomicBool::new(false), AtomicBool::new(false));
        let reader = Arc::new(ReaderState { is_connected, needs_whole_tree, wake: Box::new(wake) });
        let (sender, requests) = mpsc::channel();
        let listener = Listener { reader: reader.clone(), requests: sender };
        let adapter = Adapter::with_direct_handlers(event_loop, window, listener.clone(), listener.clone(), listener);
        Self { adapter, reader, requests, tree: None, title: window.title() }
    }

    /// What a reader calls the window, unless the scene's root has a label.
    pub fn set_title(&mut self, title: impl Into<String>) {
        let title = title.into();
        if title != self.title {
            (self.title, self.tree) = (title, None);
        }
    }

    /// Call this with each of the window's events.
    pub fn handle_event(&mut self, window: &Window, event: &WindowEvent) {
        self.adapter.process_event(window, event);
    }

    /// Whether a reader is listening.
    pub fn is_connected(&self) -> bool {
        self.reader.is_connected.load(Ordering::SeqCst)
    }

    /// Does what the reader has asked for. Call it at the start of each turn of the loop.
    pub fn perform_requests(&mut self, scene: &mut Scene) {
        if let Some(tree) = &self.tree {
            self.requests.try_iter().for_each(|request| tree.perform(scene, request));
        }
    }

    /// Tells the reader what has changed. Call it at the end of each turn of the loop.
    pub fn update(&mut self, scene: &mut Scene, window: &Window) {
        if !self.is_connected() {
            self.tree = None;
            return;
        }
        let (scale_factor, needs_whole_tree) = (window.scale_factor(), &self.reader.needs_whole_tree);
        if needs_whole_tree.load(Ordering::SeqCst) {
            self.tree = None;
        }
        let tree = self.tree.get_or_insert_default();
        let Some(mut update) = tree.update(scene, scale_factor) else { return };
        self.adapter.update_if_active(|| {
            // The adapter is locked here. A reader that connected a moment ago must not get mere changes.
            if needs_whole_tree.swap(false, Ordering::SeqCst) && update.tree.is_none() {
                *tree = AccessTree::new();
                update = tree.update(scene, scale_factor).unwrap_or(update);
            }
            let root = update.nodes.iter_mut().find(|(id, _)| *id == Scene::ROOT.access_id());
            if let Some((_, root)) = root.filter(|(_, root)| root.label().is_none()) {
                root.set_label(self.title.as_str());
            }
            update
        });
    }
}

impl std::fmt::Debug for WindowAccess {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("WindowAccess").field("is_connected", &self.is_connected()).finish_non_exhaustive()
    }
}
