//! The table of requests, which takes new rows without moving those that the user is reading.

use thumbtack::prelude::*;

use super::{
    Message, format,
    query::NEWEST_FIRST,
    request::{Request, columns},
    rows::Rows,
};

pub struct Table {
    rows: Handle<TableView<DataRows<Rows>>>,
    count: Handle<Label>,
    new_rows: Handle<Button>,
    nothing: Handle<Label>,
    /// It is selected again after a sort or a search.
    pub selected: Option<Request>,
    /// Requests that belong between rows in view. They wait until that place is out of view.
    waiting: Vec<Request>,
    /// The first and last rows in view when those were last tried.
    tried_at: [Option<Request>; 2],
    /// The latest request, and how many have come since the user last asked to see them.
    news: Option<(Request, usize)>,
}

impl Table {
    /// Adds the table to `parent`. It keeps `count` and `new_rows` up to date.
    pub fn new(
        scene: &mut Scene,
        parent: Handle<Group>,
        count: Handle<Label>,
        new_rows: Handle<Button>,
        sender: &Sender<Message>,
    ) -> Self {
        let mut table = scene.add(parent, DataTable::new(columns(), Rows::default()).sorted(NEWEST_FIRST));
        let rows = table.dock(Anchors::STRETCH).set_accessible_label("Requests").rows();
        let request_in = move |cx: &mut EventContext, row: usize| cx.scene().node(rows).source().get(row);
        let [sorter, scroller, selector, locator] = [(); 4].map(|()| sender.clone());
        table
            .on(move |asked: &SortRequested, cx| {
                // A sort clears the selection, which is to be kept.
                sorter.send(Message::Selected(asked.selected.first().and_then(|row| request_in(cx, row))));
                sorter.send(Message::Sort(asked.sort));
            })
            .on(move |_: &Scrolled, _| scroller.send(Message::TableScrolled))
            .on(move |RowsSelected(selected), cx| {
                selector.send(Message::Selected(selected.first().and_then(|row| request_in(cx, row))));
            })
            .on(move |&RowActivated(row), cx| {
                if let Some(request) = request_in(cx, row) {
                    locator.send(Message::Locate(request));
                }
            });
        let nothing = Label::new("No request matches the filter.").color(Token::MutedText);
        let nothing = scene.add(parent, nothing).dock(Anchors::CENTER).set_visible(false).handle();
        Self { rows, count, new_rows, nothing, selected: None, waiting: Vec::new(), tried_at: [None; 2], news: None }
    }

    /// Shows the answer to a query, from its top.
    pub fn replace(&mut self, scene: &mut Scene, answer: Rows) {
        let kept = self.selected.filter(|request| answer.query().accepts(request));
        let selected = kept.map(|request| answer.place_of(&request));
        let mut rows = scene.node_mut(self.rows);
        rows.reload(|rows| **rows = answer);
        rows.select(selected);
        rows.scroll_to_row(0, RowAlign::Start, false);
        (self.waiting, self.news) = (Vec::new(), None);
        self.show_counts(scene);
    }

    pub fn add(&mut self, scene: &mut Scene, request: Request) {
        if scene.node(self.rows).source().query().accepts(&request) {
            self.news = Some((request, self.news.map_or(1, |(_, count)| count + 1)));
            self.offer(scene, request);
            self.show_counts(scene);
        }
    }

    /// Inserts the waiting requests whose places have left the view.
    pub fn admit_unseen(&mut self, scene: &mut Scene) {
        let rows = scene.node(self.rows);
        let ends = [rows.visible_rows().next(), rows.visible_rows().next_back()].map(|row| rows.source().get(row?));
        if std::mem::replace(&mut self.tried_at, ends) != ends {
            std::mem::take(&mut self.waiting).into_iter().for_each(|request| self.offer(scene, request));
        }
    }

    /// Inserts all waiting requests, and scrolls to the latest.
    pub fn show_new(&mut self, scene: &mut Scene) {
        std::mem::take(&mut self.waiting).into_iter().for_each(|request| self.insert(scene, request));
        if let Some((latest, _)) = self.news.take() {
            let mut rows = scene.node_mut(self.rows);
            let row = rows.source().place_of(&latest);
            rows.scroll_to_row(row, RowAlign::Start, false);
        }
        self.show_counts(scene);
    }

    /// The table holds its first row in view still. A row inserted below that one would push the rest down, and so
    /// would any but a last row in a table too short to scroll.
    fn offer(&mut self, scene: &mut Scene, request: Request) {
        let rows = scene.node(self.rows);
        let (row, seen) = (rows.source().place_of(&request), rows.visible_rows());
        if row < seen.end && (row > seen.start || seen.len() == rows.row_count()) {
            self.waiting.push(request);
        } else {
            self.insert(scene, request);
        }
    }

    fn insert(&self, scene: &mut Scene, request: Request) {
        let mut rows = scene.node_mut(self.rows);
        let row = rows.source().place_of(&request);
        rows.insert_rows(row..row + 1, |rows| rows.insert(request));
    }

    fn show_counts(&self, scene: &mut Scene) {
        let count = scene.node(self.rows).row_count() + self.waiting.len();
        scene.node_mut(self.count).set_text(format!("{} rows", format::count(count)));
        scene.node_mut(self.nothing).set_visible(count == 0);
        let new = self.news.map_or(0, |(_, count)| count);
        let text =
            StyledText::new().span(&format!("Show {} new", format::count(new)), TextStyle::new().tabular_numbers());
        scene.node_mut(self.new_rows).set_enabled(new > 0).set_text(text);
    }
}
