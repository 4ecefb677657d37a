//! The trait that holds a program's state.

use thumbtack_render::{FrameStats, Gpu, Renderer};
use thumbtack_tree::Scene;

use crate::Sender;

/// A program's state, and how messages change it and the scene. `()` is an app with no state and no messages.
///
/// With several windows, each method gets the scene of the window that it is about.
#[allow(unused_variables)]
pub trait App {
    /// What handlers and other threads tell the app, through a [`Sender`].
    type Message;

    /// Acts on one message. Messages arrive in the order that they were sent.
    fn update(&mut self, scene: &mut Scene, message: Self::Message);

    /// The user asked to close the window that `sender` belongs to. Return `false` to keep it open, perhaps to ask
    /// about unsaved work and call [`Sender::close_window`] later.
    fn may_close(&mut self, scene: &mut Scene, sender: &Sender<Self::Message>) -> bool {
        true
    }

    /// A window has a new renderer: before its first frame, and again whenever a lost device is replaced. Make
    /// any GPU resources of your own here.
    fn renderer_created(&mut self, scene: &mut Scene, gpu: &Gpu, renderer: &mut Renderer) {}

    /// A frame went to the screen. Changing the scene from here asks for another.
    fn frame_drawn(&mut self, scene: &mut Scene, stats: FrameStats) {}
}

impl App for () {
    type Message = ();

    fn update(&mut self, _: &mut Scene, (): ()) {}
}
