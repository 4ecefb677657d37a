//! The queue from handlers and other threads to the app.

use std::{
    fmt,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc,
    },
};

use thumbtack_tree::{EventContext, Scene};

use crate::{App, WindowOptions};

/// Sends messages to the [`App`], on behalf of one window: [`App::update`] gets them with that window's scene.
///
/// Clone it into handlers and other threads. Sending never blocks, and wakes the event loop. Once the window has
/// closed, its messages are dropped. Two senders are equal if they belong to the same window.
pub struct Sender<M> {
    queue: mpsc::Sender<(Address, Request<M>)>,
    alarm: Arc<Alarm>,
    pub(crate) address: Address,
}

type Edit = Box<dyn FnOnce(&mut Scene) + Send>;

pub(crate) enum Request<M> {
    Message(M),
    Edit(Edit),
    Open(Box<WindowOptions>),
    SetTitle(String),
    Close,
    Quit,
}

/// Names a window, before it opens and after it closes too.
#[derive(Clone, Default)]
pub(crate) struct Address {
    closed: Arc<AtomicBool>,
}

impl Address {
    pub fn close(&self) {
        self.closed.store(true, Ordering::Relaxed);
    }
}

impl PartialEq for Address {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.closed, &other.closed)
    }
}

/// Wakes the reader once for any number of messages.
struct Alarm {
    rung: AtomicBool,
    wake: Box<dyn Fn() + Send + Sync>,
}

impl<M> Sender<M> {
    /// Queues a message for [`App::update`].
    pub fn send(&self, message: M) {
        self.request(Request::Message(message));
    }

    /// A handler that turns each event into a message: `node.on(sender.relay(|_: &Clicked| Message::Save))`.
    pub fn relay<E, F: Fn(&E) -> M>(&self, message: F) -> impl Fn(&E, &mut EventContext<'_>) + use<M, E, F> {
        let sender = self.clone();
        move |event, _| sender.send(message(event))
    }

    /// A function with which any thread can queue an edit of the window's scene, in turn with the messages. It is
    /// for code that knows nothing of the app's messages, such as a file watcher.
    pub fn remote(&self) -> impl Fn(Edit) + Send + use<M>
    where
        M: Send,
    {
        let sender = self.clone();
        move |edit| sender.request(Request::Edit(edit))
    }

    /// Whether the window is still open, which tells a thread when to stop.
    pub fn is_open(&self) -> bool {
        !self.address.closed.load(Ordering::Relaxed)
    }

    /// Opens another window, with an empty scene, that shares this app and its device. Fill the scene by sending
    /// a message with the sender that this returns.
    pub fn open_window(&self, options: impl Into<WindowOptions>) -> Self {
        let sender = self.to(Address::default());
        sender.request(Request::Open(Box::new(options.into())));
        sender
    }

    /// Changes the window's title.
    pub fn set_title(&self, title: impl Into<String>) {
        self.request(Request::SetTitle(title.into()));
    }

    /// Closes the window, after the messages already sent. The app ends with its last window.
    pub fn close_window(&self) {
        self.request(Request::Close);
    }

    /// Closes every window and ends the app, after the messages already sent.
    pub fn quit(&self) {
        self.request(Request::Quit);
    }

    pub(crate) fn to(&self, address: Address) -> Self {
        Self { queue: self.queue.clone(), alarm: self.alarm.clone(), address }
    }

    fn request(&self, request: Request<M>) {
        if self.queue.send((self.address.clone(), request)).is_err() {
            self.address.close();
        } else if !self.alarm.rung.swap(true, Ordering::SeqCst) {
            (self.alarm.wake)();
        }
    }
}

impl<M> Clone for Sender<M> {
    fn clone(&self) -> Self {
        self.to(self.address.clone())
    }
}

impl<M> PartialEq for Sender<M> {
    fn eq(&self, other: &Self) -> bool {
        self.address == other.address
    }
}

impl<M> fmt::Debug for Sender<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sender").field("is_open", &self.is_open()).finish_non_exhaustive()
    }
}

/// Where messages wait for an [`App`]. [`run`](crate::run) keeps its own; make one to drive an app with no window,
/// or from an event loop of your own.
pub struct Inbox<M> {
    queue: mpsc::Receiver<(Address, Request<M>)>,
    sender: Sender<M>,
}

impl<M> Inbox<M> {
    /// An empty inbox. `wake` is called, on the sender's thread, when there is something new to deliver.
    pub fn new(wake: impl Fn() + Send + Sync + 'static) -> Self {
        let (sending, queue) = mpsc::channel();
        let alarm = Arc::new(Alarm { rung: AtomicBool::new(false), wake: Box::new(wake) });
        Self { queue, sender: Sender { queue: sending, alarm, address: Address::default() } }
    }

    /// A sender to this inbox.
    pub fn sender(&self) -> Sender<M> {
        self.sender.clone()
    }

    /// Gives the app its messages until none is left. There is only the one scene, so requests to open and name
    /// windows do nothing, and one to close or quit only turns [`Sender::is_open`] false.
    pub fn deliver(&self, app: &mut impl App<Message = M>, scene: &mut Scene) {
        while let Some((address, request)) = self.next() {
            match request {
                Request::Message(message) if address == self.sender.address => app.update(scene, message),
                Request::Edit(edit) if address == self.sender.address => edit(scene),
                Request::Close | Request::Open(_) => address.close(),
                Request::Quit => self.sender.address.close(),
                Request::Message(_) | Request::Edit(_) | Request::SetTitle(_) => {}
            }
        }
    }

    /// Wakes the reader with no message.
    pub(crate) fn waker(&self) -> Box<dyn Fn() + Send + Sync> {
        let alarm = self.sender.alarm.clone();
        Box::new(move || (alarm.wake)())
    }

    /// The oldest request. Once this has returned `None`, the next request wakes the reader.
    pub(crate) fn next(&self) -> Option<(Address, Request<M>)> {
        self.queue.try_recv().ok().or_else(|| {
            // A request sent just before the alarm is reset rings nothing, so look once more.
            self.sender.alarm.rung.swap(false, Ordering::SeqCst);
            self.queue.try_recv().ok()
        })
    }
}

impl<M> Drop for Inbox<M> {
    fn drop(&mut self) {
        self.sender.address.close();
    }
}

#[cfg(test)]
mod tests {
    use std::thread;

    use super::*;

    struct Log(Vec<u32>);

    impl App for Log {
        type Message = u32;

        fn update(&mut self, _: &mut Scene, message: u32) {
            self.0.push(message);
        }
    }

    #[test]
    fn a_reader_that_sleeps_until_woken_gets_every_message_in_order() {
        let (wake, woken) = mpsc::channel();
        let inbox = Inbox::new(move || _ = wake.send(()));
        let sender = inbox.sender();
        thread::spawn(move || (0..100_000).for_each(|number| sender.send(number)));
        let (mut log, mut scene) = (Log(Vec::new()), Scene::new([1.0, 1.0]));
        while log.0.len() < 100_000 {
            woken.recv().unwrap();
            inbox.deliver(&mut log, &mut scene);
        }
        assert!(log.0.into_iter().eq(0..100_000));
    }

    #[test]
    fn a_burst_wakes_the_reader_once() {
        let (wake, woken) = mpsc::channel();
        let inbox = Inbox::new(move || _ = wake.send(()));
        (0..100).for_each(|number| inbox.sender().send(number));
        assert_eq!(woken.try_iter().count(), 1);
    }

    #[test]
    fn a_sender_outlives_its_inbox_and_knows_it() {
        let sender = Inbox::new(|| {}).sender();
        sender.send(1);
        assert!(!sender.is_open());
    }
}
