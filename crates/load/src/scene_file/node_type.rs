//! The node types that scene files can name.

use std::{
    fmt,
    path::Path,
    sync::{Arc, LazyLock},
};

use thumbtack_tree::{Handle, Node, NodeId, Scene};

use super::{
    common::{self, NodeField},
    record::{Given, Key, Members, Record},
    sources::{Assets, Notice, Sources},
    spelling::FieldValue,
    types,
};
use crate::{Document, LoadError, input};

/// How one type of node is loaded, saved and described in the schema.
///
/// ```
/// # use thumbtack_load::{NodeType, NodeTypes};
/// # use thumbtack_paint::Color;
/// # use thumbtack_tree::{Node, Scene};
/// #[derive(Default)]
/// struct Lamp {
///     color: Color,
///     lit: bool,
/// }
/// impl Node for Lamp {}
///
/// let types = NodeTypes::new().with(
///     NodeType::new("lamp", "A light that is on or off.", Lamp::default)
///         .field("color", "Its light.", |lamp| lamp.color, |lamp, color| Lamp { color, ..lamp })
///         .field("lit", "Whether it is on.", |lamp| lamp.lit, |lamp, lit| Lamp { lit, ..lamp }),
/// );
/// let file = types.parse("{ version: 1, size: [9, 9], root: { type: 'lamp', name: 'porch', lit: true } }")?;
/// let mut scene = Scene::new(file.size());
/// let porch = file.add_to(&mut scene, Scene::ROOT).find::<Lamp>(&scene, "porch");
/// assert!(porch.is_some_and(|porch| scene.node(porch).lit));
/// # Ok::<(), thumbtack_load::LoadError>(())
/// ```
#[must_use]
pub struct NodeType<T> {
    about: About,
    own: Record<T>,
    refusal: fn(&T) -> Option<&'static str>,
}

/// What a type says without naming its Rust type.
pub struct About {
    pub name: &'static str,
    pub doc: &'static str,
    /// Fields that are set once the node and its children are in the scene.
    pub late: Vec<NodeField>,
    pub parts: Vec<Part>,
}

type Reach = dyn Fn(&Scene, NodeId) -> Option<NodeId> + Send + Sync;

/// A part of a node, to which a file can give children.
pub struct Part {
    pub name: &'static str,
    pub doc: &'static str,
    pub reach: Box<Reach>,
}

impl<T: Node> NodeType<T> {
    /// The type that files call `name`. `doc` is for the schema, and `new` makes the node that has no fields given.
    pub fn new(name: &'static str, doc: &'static str, new: impl Fn() -> T + Send + Sync + 'static) -> Self {
        let about = About { name, doc, late: Vec::new(), parts: Vec::new() };
        Self { about, own: Record::new(new), refusal: |_| None }
    }

    /// With a field that `get` reads and `with` sets, before the node is added. Fields are set in the order that they
    /// are described, and saved if they differ from what the earlier ones give.
    pub fn field<V: FieldValue>(
        self,
        name: &'static str,
        doc: &'static str,
        get: impl Fn(&T) -> V + Send + Sync + 'static,
        with: impl Fn(T, V) -> T + Send + Sync + 'static,
    ) -> Self {
        Self { own: self.own.field(name, doc, get, with), ..self }
    }

    /// Like [`NodeType::field`], for a value that only some nodes have.
    pub fn optional<V: FieldValue>(
        self,
        name: &'static str,
        doc: &'static str,
        get: impl Fn(&T) -> Option<V> + Send + Sync + 'static,
        with: impl Fn(T, V) -> T + Send + Sync + 'static,
    ) -> Self {
        Self { own: self.own.optional(name, doc, get, with), ..self }
    }

    /// With the last [field](NodeType::field) one that a file must give.
    pub fn required(self) -> Self {
        Self { own: self.own.required(), ..self }
    }

    /// With a field that is set once the node and its children are in the scene.
    pub fn late_field<V: FieldValue>(
        mut self,
        name: &'static str,
        doc: &'static str,
        get: impl Fn(&Scene, Handle<T>) -> Option<V> + Send + Sync + 'static,
        set: impl Fn(&mut Scene, Handle<T>, V) + Send + Sync + 'static,
    ) -> Self {
        self.about.late.push(NodeField::new(
            Key::new(name, doc, V::spelling),
            move |scene, id| get(scene, scene.typed(id)?),
            move |scene, id, value| scene.typed(id).into_iter().for_each(|node| set(scene, node, value.clone())),
        ));
        self
    }

    /// With a field for one of the nodes that it makes in [`Node::added`], which can then hold children and a layout.
    pub fn part(mut self, name: &'static str, doc: &'static str, part: fn(&T) -> NodeId) -> Self {
        let reach = move |scene: &Scene, id| Some(part(&scene.node(scene.typed::<T>(id)?)));
        self.about.parts.push(Part { name, doc, reach: Box::new(reach) });
        self
    }

    /// With a test that says why a node cannot be saved, if it cannot.
    pub fn refuse_saving(self, refusal: fn(&T) -> Option<&'static str>) -> Self {
        Self { refusal, ..self }
    }
}

pub trait AnyType: Send + Sync {
    fn about(&self) -> &About;
    fn keys(&self) -> Box<dyn Iterator<Item = &Key> + '_>;
    fn make(&self, given: &Given, scene: &mut Scene, parent: NodeId) -> NodeId;
    /// If the node is of this type, writes its own fields, and adds the twin that they make to another scene.
    fn save(
        &self,
        real: (&Scene, NodeId),
        twin_parent: (&mut Scene, NodeId),
        assets: &mut Assets,
        members: &mut Members,
    ) -> Option<Result<NodeId, String>>;
}

impl<T: Node> AnyType for NodeType<T> {
    fn about(&self) -> &About {
        &self.about
    }

    fn keys(&self) -> Box<dyn Iterator<Item = &Key> + '_> {
        Box::new(self.own.keys())
    }

    fn make(&self, given: &Given, scene: &mut Scene, parent: NodeId) -> NodeId {
        scene.add(parent, self.own.make(given)).handle().id()
    }

    fn save(
        &self,
        (scene, id): (&Scene, NodeId),
        (twins, parent): (&mut Scene, NodeId),
        assets: &mut Assets,
        members: &mut Members,
    ) -> Option<Result<NodeId, String>> {
        let real = scene.node(scene.typed::<T>(id)?).contents();
        Some(match (self.refusal)(real) {
            Some(cause) => Err(cause.to_owned()),
            None => self.own.save(real, assets, members).map(|twin| twins.add(parent, twin).handle().id()),
        })
    }
}

/// The node types that scene files can name: the built-in ones, and any of your own. It loads, saves and gives the
/// schema.
#[derive(Clone)]
pub struct NodeTypes(pub(super) Vec<Arc<dyn AnyType>>);

static BUILT_IN: LazyLock<NodeTypes> = LazyLock::new(types::built_in);

impl NodeTypes {
    /// The built-in types.
    pub fn new() -> Self {
        BUILT_IN.clone()
    }

    /// With one more type, in place of any that has its name.
    ///
    /// # Panics
    /// If it is called `include`, or has two fields of one name, counting those that every node has.
    #[must_use]
    #[track_caller]
    pub fn with<T: Node>(self, node_type: NodeType<T>) -> Self {
        self.with_any(Arc::new(node_type))
    }

    #[track_caller]
    fn with_any(mut self, kind: Arc<dyn AnyType>) -> Self {
        let About { name, late, parts, .. } = kind.about();
        assert!(*name != "include", "`include` is not a name that a node type can have");
        let mut taken = common::names();
        let keys = kind.keys().chain(late.iter().map(|field| &field.key));
        for field in keys.map(|key| key.name).chain(parts.iter().map(|part| part.name)) {
            assert!(!taken.contains(&field), "a {name} already has a field `{field}`; give yours another name");
            taken.push(field);
        }
        self.0.retain(|old| old.about().name != *name);
        self.0.push(kind);
        self
    }

    /// Like [`Document::open`], with these types.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Document, LoadError> {
        self.open_noticing(path.as_ref(), &mut |_| {})
    }

    /// Like [`Document::from_json5`], with these types.
    pub fn parse(&self, scene_file: impl AsRef<[u8]>) -> Result<Document, LoadError> {
        let bytes = scene_file.as_ref();
        input::on_deep_stack(|| Document::of_scene_file(bytes, &mut Sources::new(self, &mut |_| {})))
    }

    pub(crate) fn open_noticing(&self, path: &Path, notice: &mut Notice<'_>) -> Result<Document, LoadError> {
        input::on_deep_stack(|| Sources::new(self, &mut |file| notice(file)).open(path))
    }
}

impl Default for NodeTypes {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for NodeTypes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.0.iter().map(|kind| kind.about().name)).finish()
    }
}
