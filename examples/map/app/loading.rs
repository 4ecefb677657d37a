//! Reads or generates a map on a thread, and takes it into the scene a little at a time.

use std::{path::PathBuf, thread};

use thumbtack::prelude::*;

use super::{
    Message,
    atlas::{Atlas, Piece, Plan},
    drawing::Drawing,
    world::World,
};

/// How many shapes of an SVG one message takes in. Frames and input come between messages.
const SHAPES_AT_ONCE: usize = 200;

/// Where a map comes from.
pub enum Origin {
    World { seed: u64, districts: usize },
    File(PathBuf),
}

/// What a loading thread has to say.
pub enum Step {
    Plan(Plan),
    /// With the share of all pieces that has now been sent.
    Pieces(Vec<Piece>, f64),
    Document(String, Box<Document>),
    MoreShapes,
    Done,
    Failed(String),
}

pub enum Outcome {
    /// With the share that is done, if that is known.
    Going(Option<f64>),
    Done(Box<Atlas>),
    Failed(String),
}

/// One attempt to load a map. The map on show stays until this one is whole.
pub struct Loading {
    pub number: u64,
    sender: Sender<Message>,
    atlas: Option<Atlas>,
    drawing: Option<Drawing>,
}

impl Loading {
    pub fn start(number: u64, origin: Origin, sender: &Sender<Message>) -> Self {
        let thread_sender = sender.clone();
        let send = move |step| thread_sender.send(Message::Loaded(number, step));
        thread::spawn(move || match origin {
            Origin::World { seed, districts } => {
                let world = World::new(seed, districts);
                send(Step::Plan(world.plan()));
                world.draw(|pieces, share| send(Step::Pieces(pieces, share)));
                send(Step::Done);
            }
            Origin::File(path) => send(match Document::open(&path) {
                Ok(document) => {
                    Step::Document(path.file_name().unwrap_or_default().display().to_string(), document.into())
                }
                Err(error) => Step::Failed(error.to_string()),
            }),
        });
        Self { number, sender: sender.clone(), atlas: None, drawing: None }
    }

    pub fn take(&mut self, scene: &mut Scene, view: Handle<ScrollView>, step: Step) -> Outcome {
        match (step, &mut self.atlas) {
            (Step::Failed(cause), _) => return Outcome::Failed(cause),
            (Step::Plan(plan), _) => self.atlas = Some(Atlas::new(scene, view, plan)),
            (Step::Document(title, document), _) => {
                let (drawing, atlas) = Drawing::new(scene, view, title, &document);
                (self.drawing, self.atlas) = (Some(drawing), Some(atlas));
                self.send(Step::MoreShapes);
            }
            (Step::Pieces(pieces, share), Some(atlas)) => {
                pieces.into_iter().for_each(|piece| atlas.add(scene, piece));
                return Outcome::Going(Some(share));
            }
            (Step::MoreShapes, Some(atlas)) => {
                let share = self.drawing.as_mut().and_then(|drawing| drawing.advance(scene, atlas, SHAPES_AT_ONCE));
                self.send(if share.is_some() { Step::MoreShapes } else { Step::Done });
                return Outcome::Going(share.or(Some(1.0)));
            }
            (_, atlas) => return atlas.take().map_or(Outcome::Going(None), |atlas| Outcome::Done(atlas.into())),
        }
        Outcome::Going(None)
    }

    /// Removes whatever has arrived so far.
    pub fn abandon(self, scene: &mut Scene) {
        if let Some(atlas) = self.atlas {
            scene.remove(atlas.root);
        }
    }

    fn send(&self, step: Step) {
        self.sender.send(Message::Loaded(self.number, step));
    }
}
