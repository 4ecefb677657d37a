//! The worker thread. It owns the log, so all that takes time in proportion to the log happens here.

use std::{
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use thumbtack::Sender;

use super::{
    Message,
    query::Query,
    request::Request,
    rows::Rows,
    series::Series,
    traffic::{RATE, Traffic},
};

const PERIOD: Duration = Duration::from_millis(1000 / RATE as u64);

pub enum Command {
    Order(Query),
    SetPaused(bool),
}

/// Starts the worker, which ends when the result is dropped.
pub fn start(history: u32, app: Sender<Message>) -> mpsc::Sender<Command> {
    let (worker, commands) = mpsc::channel();
    thread::spawn(move || {
        let (mut traffic, mut log) = (Traffic::default(), Vec::new());
        let mut charts = vec![Series::default(); 3];
        for moment in traffic.by_ref().take(history as usize) {
            charts.iter_mut().zip(moment.samples).for_each(|(series, sample)| series.push(sample));
            log.push(moment.request);
        }
        app.send(Message::Loaded(charts));
        app.send(Message::Ordered(Rows::new(Query::default(), &log)));
        serve(traffic, log, &commands, &app);
    });
    worker
}

fn serve(mut traffic: Traffic, mut log: Vec<Request>, commands: &mpsc::Receiver<Command>, app: &Sender<Message>) {
    // While paused nothing is due, and the thread sleeps until the next command.
    let mut due = Some(Instant::now() + PERIOD);
    while app.is_open() {
        let received = match due {
            Some(due) => commands.recv_timeout(due.saturating_duration_since(Instant::now())),
            None => commands.recv().map_err(RecvTimeoutError::from),
        };
        match received {
            Ok(first) => {
                // Of the queries that were typed during the last sort, only the latest is worth answering.
                let mut latest = None;
                for command in std::iter::once(first).chain(commands.try_iter()) {
                    match command {
                        Command::Order(query) => latest = Some(query),
                        Command::SetPaused(is_paused) => due = (!is_paused).then(Instant::now),
                    }
                }
                if let Some(query) = latest {
                    app.send(Message::Ordered(Rows::new(query, &log)));
                }
            }
            Err(RecvTimeoutError::Timeout) => {
                let Some(moment) = traffic.next() else { return };
                log.push(moment.request);
                app.send(Message::Arrived(moment));
                due = due.map(|due| (due + PERIOD).max(Instant::now()));
            }
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}
