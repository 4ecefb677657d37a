//! The dashboard's state, and what each message does to it.

mod chart;
mod feed;
mod format;
mod page;
mod query;
mod readout;
mod request;
mod rows;
mod series;
mod table;
mod timeline;
mod traffic;
mod view;

use std::sync::mpsc;

use thumbtack::prelude::*;

use self::{
    feed::Command, page::Page, query::Query, request::Request, rows::Rows, series::Series, traffic::Moment, view::View,
};

/// What the controls and the worker tell the app.
pub enum Message {
    /// The past of each chart.
    Loaded(Vec<Series>),
    /// The answer to a query. It holds every request that arrived before this message.
    Ordered(Rows),
    Arrived(Moment),
    TogglePause,
    Sort(Sort),
    Search(String),
    ErrorsOnly(bool),
    Selected(Option<Request>),
    TableScrolled,
    ShowNewRows,
    /// Makes the charts show this many of the latest samples, or all.
    ShowLatest(Option<f64>),
    /// Makes the charts show the time of a request.
    Locate(Request),
}

pub struct Dashboard {
    page: Page,
    worker: mpsc::Sender<Command>,
    /// What the user asked for, which the table may not show yet.
    query: Query,
    is_ready: bool,
    is_paused: bool,
}

/// Builds the dashboard over a million rows and a million points a chart.
pub fn build(scene: &mut Scene, sender: Sender<Message>) -> Dashboard {
    Dashboard::new(scene, sender, 1_000_000)
}

impl Dashboard {
    /// Builds the dashboard over this many rows and points a chart.
    pub fn new(scene: &mut Scene, sender: Sender<Message>, history: u32) -> Self {
        let page = Page::new(scene, &sender);
        Self { page, worker: feed::start(history, sender), query: Query::default(), is_ready: false, is_paused: false }
    }

    /// Whether the history has loaded, and the table shows what was asked for.
    pub fn is_ready(&self) -> bool {
        self.is_ready
    }

    fn ask(&mut self, scene: &mut Scene, change: impl FnOnce(&mut Query)) {
        change(&mut self.query);
        self.tell_worker(Command::Order(self.query.clone()));
        self.set_ready(scene, false);
    }

    fn tell_worker(&self, command: Command) {
        // It stops listening only when the window has closed.
        _ = self.worker.send(command);
    }

    fn set_ready(&mut self, scene: &mut Scene, is_ready: bool) {
        self.is_ready = is_ready;
        scene.node_mut(self.page.spinner).set_visible(!is_ready);
    }
}

impl App for Dashboard {
    type Message = Message;

    fn update(&mut self, scene: &mut Scene, message: Message) {
        let timeline = self.page.timeline;
        match message {
            Message::Loaded(history) => timeline::load(scene, timeline, history),
            Message::Ordered(rows) => {
                self.set_ready(scene, *rows.query() == self.query);
                self.page.table.replace(scene, rows);
            }
            Message::Arrived(moment) => {
                scene.node_mut(timeline).append(moment.samples);
                self.page.table.add(scene, moment.request);
            }
            Message::TogglePause => {
                self.is_paused = !self.is_paused;
                self.tell_worker(Command::SetPaused(self.is_paused));
                self.page.show_paused(scene, self.is_paused);
            }
            Message::Sort(sort) => self.ask(scene, |query| query.sort = sort),
            Message::Search(text) => self.ask(scene, |query| query.search(&text)),
            Message::ErrorsOnly(only) => self.ask(scene, |query| query.errors_only = only),
            Message::Selected(request) => self.page.table.selected = request,
            Message::TableScrolled => self.page.table.admit_unseen(scene),
            Message::ShowNewRows => self.page.table.show_new(scene),
            Message::ShowLatest(span) => scene.node_mut(timeline).show_latest(span),
            Message::Locate(request) => scene.node_mut(timeline).show(View::around(request.id.into(), 600.0)),
        }
    }
}
