//! Lists, tables and trees, with the text that a file gives them as their data.

use thumbtack_text::{StyledText, VerticalAlign};
use thumbtack_tree::{Anchors, Handle, NodeId, Scene};
use thumbtack_widgets::{
    Column, DataSource, DataTable, Label, RowExtent, RowOrder, RowSet, SelectionMode, Sort, TableRow, TableSource,
    TableView, TreeSource, TreeView,
};

use super::is_within;
use crate::{FieldValue, NodeType, NodeTypes, Spelling, scene_file::record::Record};

words! {
    RowOrder: TopDown BottomUp LeftToRight;
    SelectionMode: None Single Multiple;
}

pub fn add(types: NodeTypes) -> NodeTypes {
    types.with(table_view()).with(data_table()).with(tree_view())
}

/// Rows of text. A scene file's `table_view` is a `TableView<TextList>`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TextList(pub Vec<StyledText>);

impl TableSource for TextList {
    type Cell = Handle<Label>;

    fn row_count(&self) -> usize {
        self.0.len()
    }

    fn create_cell(&mut self, scene: &mut Scene, parent: NodeId, _: usize) -> Self::Cell {
        const PADDING: f64 = 12.0;
        let mut label = scene.add(parent, Label::new("").max_lines(1).vertical_align(VerticalAlign::Center));
        label.dock(Anchors::LEFT).set_position([PADDING, 0.0]).handle()
    }

    fn fill_cell(&mut self, scene: &mut Scene, label: &mut Self::Cell, row: TableRow) {
        scene.node_mut(*label).set_text(self.0[row.index].clone());
    }
}

impl FieldValue for RowExtent {
    fn spelling() -> Spelling<Self> {
        Spelling::words(variants!(Given)).like(Self::Fixed, when!(Self::Fixed(extent) => *extent)).case(
            "measured",
            Self::Measured,
            when!(Self::Measured(estimate) => *estimate),
        )
    }
}

fn selected<S: TableSource>(scene: &Scene, table: Handle<TableView<S>>) -> Option<Vec<usize>> {
    Some(scene.get(table)?.selection().iter().collect())
}

fn select<S: TableSource>(scene: &mut Scene, table: Handle<TableView<S>>, rows: Vec<usize>) {
    let count = scene.node(table).row_count();
    let rows: RowSet = rows.into_iter().filter(|&row| is_within(row, count, scene, table.id())).collect();
    scene.node_mut(table).set_selection(rows);
}

fn table_view() -> NodeType<TableView<TextList>> {
    NodeType::new("table_view", "A list of text that scrolls.", || TableView::new(TextList::default()))
        .field("items", "The text of each row.", |it| it.source().0.clone(), |_, items| TableView::new(TextList(items)))
        .field("order", "The way that its rows run.", TableView::current_order, TableView::order)
        .field("row_extent", "The height of a row.", TableView::current_row_extent, TableView::row_extent)
        .field("min_breadth", "The least width of a row.", TableView::min_breadth, set!(set_min_breadth))
        .field("striped", "Whether every other row is shaded.", TableView::is_striped, TableView::striped)
        .field(
            "selection_mode",
            "How many rows can be selected.",
            TableView::current_selection_mode,
            TableView::selection_mode,
        )
        .field(
            "animates_edits",
            "Whether rows glide as others come and go.",
            TableView::is_animating_edits,
            TableView::animates_edits,
        )
        .field(
            "follows_end",
            "Whether it stays at its end as rows come.",
            TableView::is_following_end,
            TableView::follows_end,
        )
        .optional(
            "scroll_style",
            "Its colours.",
            |it| Some(it.as_ref().current_style()),
            |mut it, style| {
                it.scroll_view_mut().set_style(style);
                it
            },
        )
        .late_field("selected", "The selected rows, counted from 0.", selected, select)
}

/// Rows of cells of text. A scene file's `data_table` is a `DataTable<TextTable>`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TextTable(pub Vec<Vec<StyledText>>);

impl DataSource for TextTable {
    fn row_count(&self) -> usize {
        self.0.len()
    }

    fn cell(&self, row: usize, column: usize) -> StyledText {
        self.0[row].get(column).cloned().unwrap_or_default()
    }
}

impl FieldValue for Column {
    fn spelling() -> Spelling<Self> {
        Record::new(|| Self::new(""))
            .field("title", "What its header says.", |it| it.title().to_owned(), |_, title| Self::new(title))
            .required()
            .field("min_width", "Its least width.", Self::current_min_width, Self::min_width)
            .field("width", "Its width.", Self::current_width, Self::width)
            .field("grow", "How many shares of the table's spare width it takes.", Self::current_grow, Self::grow)
            .field("align", "Where its text lies.", Self::current_align, Self::align)
            .field("sortable", "Whether a click on its header asks for a sort.", Self::is_sortable, Self::sortable)
            .complete()
            .into_spelling()
    }
}

impl FieldValue for Sort {
    fn spelling() -> Spelling<Self> {
        let fields = public!(Record::new(|| Self { column: 0, descending: false });
            column: "The column, counted from 0.", required;
            descending: "Whether the greatest is first.";
        );
        fields.into_spelling()
    }
}

fn data_table() -> NodeType<DataTable<TextTable>> {
    type Table = DataTable<TextTable>;
    fn rows(scene: &Scene, table: Handle<Table>) -> Option<Vec<Vec<StyledText>>> {
        Some(scene.get(scene.node(table).rows())?.source().0.clone())
    }
    fn fill(scene: &mut Scene, table: Handle<Table>, rows: Vec<Vec<StyledText>>) {
        scene.node_mut(scene.node(table).rows()).reload(|source| source.0 = rows);
    }
    let new = |columns: Vec<Column>| Table::new(columns, TextTable::default());
    NodeType::new("data_table", "Rows of text under headers.", move || new(Vec::new()))
        .field("columns", "From the left.", |it| it.columns().to_vec(), move |_, columns| new(columns))
        .field("selection_mode", "How many rows can be selected.", Table::current_selection_mode, Table::selection_mode)
        .field("sort", "The order that its header shows the rows to be in.", Table::sort, set!(set_sort))
        .late_field("rows", "A list of cells for each row.", rows, fill)
        .late_field(
            "selected",
            "The selected rows, counted from 0.",
            |scene, table| selected(scene, scene.node(table).rows()),
            |scene, table, rows| select(scene, scene.node(table).rows(), rows),
        )
}

/// A tree of text. A scene file's `tree_view` is a `TreeView<TextTree>`, whose items are paths of indices from the top.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TextTree(pub Vec<TextTreeItem>);

/// One item of a [`TextTree`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TextTreeItem {
    /// What it says.
    pub label: String,
    /// The items under it.
    pub items: Vec<TextTreeItem>,
}

impl TextTree {
    /// The item at a path of indices.
    pub fn item(&self, path: &[usize]) -> Option<&TextTreeItem> {
        let (top, below) = path.split_first()?;
        below.iter().try_fold(self.0.get(*top)?, |item, index| item.items.get(*index))
    }
}

impl TreeSource for TextTree {
    type Item = Vec<usize>;

    fn children(&self, parent: Option<&Vec<usize>>) -> Vec<Vec<usize>> {
        let count = parent.map_or(self.0.len(), |path| self.item(path).map_or(0, |item| item.items.len()));
        (0..count).map(|index| parent.into_iter().flatten().copied().chain([index]).collect()).collect()
    }

    fn has_children(&self, path: &Vec<usize>) -> bool {
        self.item(path).is_some_and(|item| !item.items.is_empty())
    }

    fn label(&self, path: &Vec<usize>) -> String {
        self.item(path).map(|item| item.label.clone()).unwrap_or_default()
    }
}

/// A label, or `{ label, items }`.
impl FieldValue for TextTreeItem {
    fn spelling() -> Spelling<Self> {
        let fields = public!(Record::new(Self::default); label: "What it says.", required; items: "Those under it.";);
        Spelling::new()
            .like(|label| Self { label, items: Vec::new() }, |it| it.items.is_empty().then(|| it.label.clone()))
            .or(fields)
            .named("TreeItem")
    }
}

fn tree_view() -> NodeType<TreeView<TextTree>> {
    type Tree = TreeView<TextTree>;
    fn expanded(tree: &Tree) -> Vec<Vec<usize>> {
        let (mut found, mut waiting) = (Vec::new(), tree.source().children(None));
        while let Some(path) = waiting.pop() {
            waiting.extend(tree.source().children(Some(&path)));
            found.extend(tree.is_expanded(&path).then_some(path));
        }
        found.sort();
        found
    }
    fn expand(mut tree: Tree, paths: Vec<Vec<usize>>) -> Tree {
        paths.iter().for_each(|path| tree.set_expanded(path, true));
        tree
    }
    NodeType::new("tree_view", "A tree of text that folds.", || Tree::new(TextTree::default()))
        .field("items", "Those at the top.", |it| it.source().0.clone(), |_, items| Tree::new(TextTree(items)))
        .field("expanded", "The open items, each as a path of indices.", expanded, expand)
        .late_field(
            "selected",
            "The selected item, as a path of indices.",
            |scene, tree| scene.node(tree).selected().cloned(),
            |scene, tree, path| scene.node_mut(tree).select(&path),
        )
}
