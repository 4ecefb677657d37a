//! What nodes and handlers are told.

use std::{any::Any, ops::Deref, ops::Range, path::PathBuf, rc::Rc, time::Duration};

use glam::{DAffine2, DVec2};
use thumbtack_paint::Rect;

use crate::{AccessAction, Key, Modifiers, NodeId, PointerButton, PointerId, Scene, TimerId, WheelDelta};

/// A pointer at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Pointer {
    /// Which pointer.
    pub id: PointerId,
    /// Where it is, in the own space of the node that is being told.
    pub position: DVec2,
    /// Where it is in the window.
    pub window_position: DVec2,
    /// The button that went down or up, or else the one that began the gesture. `None` while hovering.
    pub button: Option<PointerButton>,
    /// 1 for a single press, 2 for the second of a double click, and so on. 0 if there was no press.
    pub clicks: u32,
    /// The modifier keys that are held.
    pub modifiers: Modifiers,
}

/// A drag at one moment. Vectors are in the own space of the node that is being told, unless their names differ.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Drag {
    /// The pointer.
    pub pointer: Pointer,
    /// From where it was pressed to where it is.
    pub offset: DVec2,
    /// How far it moved since the last [`Dragged`], or for the first since it was pressed.
    pub delta: DVec2,
    /// The same in the parent's space: add it to the node's position to make the node follow.
    pub parent_delta: DVec2,
    /// The same in the window's space.
    pub window_delta: DVec2,
    /// Its speed over the last tenth of a second, per second.
    pub velocity: DVec2,
    /// Whether the drag ended by being cancelled and not by a release.
    pub cancelled: bool,
}

/// A key at one moment.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Keystroke {
    /// The key.
    pub key: Key,
    /// The modifier keys that are held.
    pub modifiers: Modifiers,
    /// What it types. `None` for a release, a control character, and a key held with Control or Command.
    pub text: Option<String>,
    /// Whether this is a repeat of a held key.
    pub repeat: bool,
}

macro_rules! wrappers {
    ($($(#[$doc:meta])* $name:ident($inner:ty),)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $name(pub $inner);

        impl Deref for $name {
            type Target = $inner;

            fn deref(&self) -> &$inner {
                &self.0
            }
        }
    )*};
}

wrappers! {
    /// A button was pressed. Until its release, the pointer's events go to the same nodes wherever it moves.
    PointerDown(Pointer),
    /// The pointer moved, pressed or not.
    PointerMoved(Pointer),
    /// A button was released.
    PointerUp(Pointer),
    /// The node is out of the gesture, and no release will come. It does not bubble.
    PointerCancelled(Pointer),
    /// The mouse is now over the node or a descendant. It does not bubble.
    PointerEntered(Pointer),
    /// The mouse is no longer over the node or a descendant. It does not bubble.
    PointerLeft(Pointer),
    /// The primary button was pressed and released over the node, or [`Scene::click`] was called.
    Clicked(Pointer),
    /// Follows the second [`Clicked`] in quick succession at one place.
    DoubleClicked(Pointer),
    /// The secondary button was pressed and released over the node.
    SecondaryClicked(Pointer),
    /// The primary button was held still for half a second. If it is handled, or has a handler, no click follows.
    LongPressed(Pointer),
    /// A pressed pointer moved far enough to be a drag. The node that handles this claims the gesture; until one
    /// does, it is offered again at each move. A handler for any drag event claims drags of the primary button.
    DragStarted(Drag),
    /// The drag that this node claimed moved.
    Dragged(Drag),
    /// The drag that this node claimed was released or cancelled.
    DragEnded(Drag),
    /// A key was pressed while the node or a descendant had the focus.
    KeyDown(Keystroke),
    /// A key was released.
    KeyUp(Keystroke),
}

/// The wheel turned or a trackpad scrolled. Handle it only if you can move that way, so that outer views can.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Wheel {
    /// The mouse.
    pub pointer: Pointer,
    /// How far content should move, in the node's own space.
    pub delta: DVec2,
    /// The same as the device gave it, along the window's axes.
    pub raw: WheelDelta,
}

/// A zoom by trackpad, by two fingers, or by the wheel with Control or Command held. Handling it claims the fingers.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pinched {
    /// The mouse, or the point between the fingers.
    pub pointer: Pointer,
    /// The growth since the last one. 1 is no change.
    pub factor: f64,
    /// How far the point between the fingers moved since the last one, in the node's own space.
    pub delta: DVec2,
}

/// Files were dropped on the node from the desktop.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FilesDropped {
    /// The mouse.
    pub pointer: Pointer,
    /// The files.
    pub paths: Vec<PathBuf>,
}

/// What an input method did, in the order that it did it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ime {
    /// It is on. That does not mean that anything is being composed.
    Enabled,
    /// The text being composed, which is no part of the value yet, and its selection in bytes. Empty text clears it.
    Preedit(String, Option<Range<usize>>),
    /// Text to insert.
    Commit(String),
    /// It is off.
    Disabled,
}

/// The node has the keyboard focus. It does not bubble; see [`FocusEntered`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FocusGained {
    /// Whether to show a focus ring, because the user is working by keyboard. It is sent again if that changes.
    pub visible: bool,
}

/// The node no longer has the keyboard focus. It does not bubble; see [`FocusLeft`].
#[derive(Clone, Debug, PartialEq)]
pub struct FocusLost;

/// The focus is now on the node or a descendant. It does not bubble.
#[derive(Clone, Debug, PartialEq)]
pub struct FocusEntered;

/// The focus is no longer on the node or a descendant. It does not bubble.
#[derive(Clone, Debug, PartialEq)]
pub struct FocusLeft;

/// The window lost the keyboard. It goes the way that a key would, before the focus is lost.
#[derive(Clone, Debug, PartialEq)]
pub struct WindowBlurred;

/// The node was enabled or disabled, itself or through an ancestor. Nodes start enabled. It does not bubble.
#[derive(Clone, Debug, PartialEq)]
pub struct EnabledChanged(pub bool);

/// A request to bring part of a node into view. A scroll view answers it and leaves it unhandled, so that the views
/// around it do too.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reveal {
    /// The node.
    pub node: NodeId,
    /// The part, in that node's own space.
    pub rect: Rect,
}

impl Reveal {
    /// The box around the part in another node's space, after any scrolling that inner views have done.
    pub fn rect_in(&self, scene: &mut Scene, space: impl Into<NodeId>) -> Option<Rect> {
        scene.convert_rect(self.rect, self.node, space)
    }
}

/// The frame that the node [asked for](Scene::request_tick). It does not bubble.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tick {
    /// The time since it asked.
    pub elapsed: Duration,
}

/// A [timer of the node's](Scene::start_timer) is due. It does not bubble.
#[derive(Clone, Debug, PartialEq)]
pub struct TimerFired(pub TimerId);

macro_rules! events {
    ($($name:ident)*) => {
        /// Any event, as [`Node::event`](crate::Node::event) gets it. Each variant holds the type of the same
        /// name, which is what a [handler](crate::NodeMut::on) takes.
        #[derive(Clone, Debug)]
        #[non_exhaustive]
        pub enum Event {
            $(#[doc = concat!("See [`", stringify!($name), "`].")] $name($name),)*
            /// A value of any other type that was [emitted](Scene::emit). Read it with [`Event::get`].
            Custom(Rc<dyn Any>),
        }

        impl Event {
            pub(crate) fn new<E: Any>(event: E) -> Self {
                $(if let Some(event) = (&event as &dyn Any).downcast_ref::<$name>() {
                    return Self::$name(event.clone());
                })*
                Self::Custom(Rc::new(event))
            }

            pub(super) fn payload(&self) -> &dyn Any {
                match self {
                    $(Self::$name(event) => event,)*
                    Self::Custom(event) => &**event,
                }
            }
        }
    };
}

events! {
    PointerDown PointerMoved PointerUp PointerCancelled PointerEntered PointerLeft
    Clicked DoubleClicked SecondaryClicked LongPressed DragStarted Dragged DragEnded Wheel Pinched FilesDropped
    KeyDown KeyUp Ime FocusGained FocusLost FocusEntered FocusLeft EnabledChanged Reveal Tick TimerFired
    AccessAction
    WindowBlurred
}

impl Event {
    /// The event, if it is an `E`.
    pub fn get<E: Any>(&self) -> Option<&E> {
        self.payload().downcast_ref()
    }

    /// Takes an event from the window's space to a node's.
    pub(super) fn localized(&self, to_own: DAffine2, to_parent: DAffine2) -> Self {
        let mut event = self.clone();
        let pointer = match &mut event {
            Self::PointerDown(PointerDown(pointer))
            | Self::PointerMoved(PointerMoved(pointer))
            | Self::PointerUp(PointerUp(pointer))
            | Self::PointerCancelled(PointerCancelled(pointer))
            | Self::PointerEntered(PointerEntered(pointer))
            | Self::PointerLeft(PointerLeft(pointer))
            | Self::Clicked(Clicked(pointer))
            | Self::DoubleClicked(DoubleClicked(pointer))
            | Self::SecondaryClicked(SecondaryClicked(pointer))
            | Self::LongPressed(LongPressed(pointer))
            | Self::FilesDropped(FilesDropped { pointer, .. }) => pointer,
            Self::Wheel(Wheel { pointer, delta, .. }) | Self::Pinched(Pinched { pointer, delta, .. }) => {
                *delta = to_own.transform_vector2(*delta);
                pointer
            }
            Self::DragStarted(DragStarted(drag)) | Self::Dragged(Dragged(drag)) | Self::DragEnded(DragEnded(drag)) => {
                for vector in [&mut drag.offset, &mut drag.delta, &mut drag.velocity] {
                    *vector = to_own.transform_vector2(*vector);
                }
                drag.parent_delta = to_parent.transform_vector2(drag.window_delta);
                &mut drag.pointer
            }
            _ => return event,
        };
        pointer.position = to_own.transform_point2(pointer.window_position);
        event
    }
}
