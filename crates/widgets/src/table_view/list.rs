//! A table over a `Vec`, with no trait to implement.

use thumbtack_tree::{NodeId, Scene};

use super::{TableRow, TableSource, TableView};

type Fill<T> = Box<dyn FnMut(&mut Scene, &T)>;
type Create<T> = Box<dyn FnMut(&mut Scene, NodeId) -> Fill<T>>;

/// The source of a [`TableView::list`].
pub struct List<T> {
    /// One for each row.
    pub items: Vec<T>,
    create: Create<T>,
}

impl<T: 'static> TableSource for List<T> {
    type Cell = Fill<T>;

    fn row_count(&self) -> usize {
        self.items.len()
    }

    fn create_cell(&mut self, scene: &mut Scene, parent: NodeId, _: usize) -> Fill<T> {
        (self.create)(scene, parent)
    }

    fn fill_cell(&mut self, scene: &mut Scene, fill: &mut Fill<T>, row: TableRow) {
        fill(scene, &self.items[row.index]);
    }
}

impl<T: 'static> TableView<List<T>> {
    /// A table with a row for each item. `create` adds the nodes of a cell under the node that it is given, and returns
    /// the function that makes them show an item.
    ///
    /// ```
    /// # use thumbtack_tree::{Anchors, Scene};
    /// # use thumbtack_widgets::{Label, TableView};
    /// let mut scene = Scene::new([200.0, 300.0]);
    /// let list = TableView::list(vec!["Oslo", "Lima"], |scene, cell| {
    ///     let label = scene.add(cell, Label::new("")).dock(Anchors::LEFT).handle();
    ///     move |scene: &mut Scene, city: &&str| scene.node_mut(label).set_text(*city)
    /// });
    /// let list = scene.add(Scene::ROOT, list).dock(Anchors::STRETCH).handle();
    /// scene.node_mut(list).push("Accra");
    /// assert_eq!(scene.node(list).items(), ["Oslo", "Lima", "Accra"]);
    /// ```
    pub fn list<F>(items: Vec<T>, mut create: impl FnMut(&mut Scene, NodeId) -> F + 'static) -> Self
    where
        F: FnMut(&mut Scene, &T) + 'static,
    {
        Self::new(List { items, create: Box::new(move |scene, parent| Box::new(create(scene, parent))) })
    }

    /// The items.
    pub fn items(&self) -> &[T] {
        &self.source().items
    }

    /// Replaces the items, as [`TableView::reload`] does.
    pub fn set_items(&mut self, items: Vec<T>) {
        self.reload(|list| list.items = items);
    }

    /// Adds an item at the end.
    pub fn push(&mut self, item: T) {
        self.insert(self.items().len(), item);
    }

    /// Adds an item.
    ///
    /// # Panics
    /// If `row` is greater than the number of items.
    #[track_caller]
    pub fn insert(&mut self, row: usize, item: T) {
        self.insert_rows(row..row + 1, |list| list.items.insert(row, item));
    }

    /// Takes an item out.
    ///
    /// # Panics
    /// If there is no such row.
    #[track_caller]
    pub fn remove(&mut self, row: usize) -> T {
        self.remove_rows(row..row + 1, |list| list.items.remove(row))
    }
}
