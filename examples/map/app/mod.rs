//! A map to pan, zoom, point at and search: a generated world, or an SVG.

mod area;
mod atlas;
mod drawing;
mod gazetteer;
mod kit;
mod labels;
mod loading;
mod marker;
mod place;
mod search;
mod status;
mod toolbar;
mod world;

use thumbtack::prelude::*;

pub use self::{area::theme, loading::Origin};
use self::{
    atlas::Atlas,
    gazetteer::PlaceId,
    loading::{Loading, Outcome, Step},
    marker::Marker,
    search::Search,
    status::Status,
};

const DISTRICTS: usize = 100_000;
/// How far the view zooms in, from the whole map.
const MAGNIFICATION: f64 = 4000.0;

pub enum Message {
    Open(Origin),
    NewWorld,
    /// News from the load with this number.
    Loaded(u64, Step),
    ViewChanged,
    MouseMoved,
    /// A click at this point of the window.
    Select(DVec2),
    Deselect,
    Search(String),
    StepResults(isize),
    GoToResult,
    GoTo(PlaceId),
    Zoom(f64),
    ShowAll,
    SwitchTheme,
}

pub struct Map {
    sender: Sender<Message>,
    view: Handle<ScrollView>,
    atlas: Option<Atlas>,
    loading: Option<Loading>,
    loads: u64,
    failure: Option<String>,
    hovered: Marker,
    selected: Marker,
    search: Search,
    status: Status,
}

/// The app, on its way to showing a world of 100,000 districts.
pub fn build(scene: &mut Scene, sender: Sender<Message>) -> Map {
    Map::new(scene, sender, Origin::World { seed: 1, districts: DISTRICTS })
}

impl Map {
    pub fn new(scene: &mut Scene, sender: Sender<Message>, origin: Origin) -> Self {
        scene.follow_system(theme(false), theme(true));
        scene.set_background(Token::Background);
        let view = add_view(scene, &sender);
        let content = scene.node(view).content();
        let search = Search::new(scene, &sender);
        let (selected, hovered) = (Marker::selection(scene, content), Marker::hover(scene, content));
        toolbar::add(scene, &sender);
        let status = Status::new(scene);
        let mut map = Self {
            sender,
            view,
            atlas: None,
            loading: None,
            loads: 0,
            failure: None,
            hovered,
            selected,
            search,
            status,
        };
        map.open(scene, origin);
        map
    }

    /// Whether loading has ended, one way or the other.
    pub fn is_ready(&self) -> bool {
        self.loading.is_none()
    }

    /// Why the last load failed, if it did.
    pub fn failure(&self) -> Option<&str> {
        self.failure.as_deref()
    }

    fn open(&mut self, scene: &mut Scene, origin: Origin) {
        let heading = match &origin {
            Origin::World { .. } => "Generating a world".to_owned(),
            Origin::File(path) => format!("Opening {}", path.file_name().unwrap_or_default().display()),
        };
        self.status.begin(scene, &heading);
        (self.loads, self.failure) = (self.loads + 1, None);
        if let Some(earlier) = self.loading.replace(Loading::start(self.loads, origin, &self.sender)) {
            earlier.abandon(scene);
        }
    }

    fn take_step(&mut self, scene: &mut Scene, number: u64, step: Step) {
        let Some(loading) = self.loading.as_mut().filter(|loading| loading.number == number) else { return };
        match loading.take(scene, self.view, step) {
            Outcome::Going(share) => return self.status.advance(scene, share),
            Outcome::Done(atlas) => self.show(scene, *atlas),
            Outcome::Failed(cause) => self.status.fail(scene, self.failure.insert(cause)),
        }
        self.loading = None;
    }

    fn show(&mut self, scene: &mut Scene, mut atlas: Atlas) {
        if let Some(old) = self.atlas.take() {
            scene.remove(old.root);
        }
        self.hovered.point_out(scene, &atlas.places, None);
        self.selected.point_out(scene, &atlas.places, None);
        self.search.introduce(scene, &atlas.plan);
        self.status.hide(scene);
        self.sender.set_title(format!("{} · Map", atlas.plan.title));

        let mut view = scene.node_mut(self.view);
        let whole = (view.size().max(DVec2::ONE) / atlas.plan.extent.size()).min_element();
        view.set_content_rect(Some(atlas.plan.extent));
        view.set_zoom_range(whole / 2.0..=whole * MAGNIFICATION);
        view.zoom_to_rect(atlas.plan.opening, false);
        let viewport = view.viewport();
        atlas.follow(scene, viewport);
        scene.node_mut(atlas.root).set_visible(true);
        self.atlas = Some(atlas);
    }

    /// Acts on a message that means nothing without a map.
    fn explore(&mut self, scene: &mut Scene, message: Message) {
        let Some(atlas) = &mut self.atlas else { return };
        match message {
            Message::ViewChanged | Message::MouseMoved => {
                if let Message::ViewChanged = message {
                    let viewport = scene.node_mut(self.view).viewport();
                    atlas.follow(scene, viewport);
                }
                let mouse = scene.mouse_position().filter(|_| !scene.node(self.view).is_moving());
                let place = mouse.and_then(|mouse| atlas.place_at(scene, mouse));
                self.hovered.point_out(scene, &atlas.places, place);
            }
            Message::Select(point) => {
                let place = atlas.place_at(scene, point);
                self.selected.point_out(scene, &atlas.places, place);
            }
            Message::Deselect => {
                self.selected.point_out(scene, &atlas.places, None);
                self.search.clear(scene);
            }
            Message::Search(text) => self.search.show(scene, &atlas.places, &text),
            Message::GoTo(place) => {
                self.selected.point_out(scene, &atlas.places, Some(place));
                self.search.clear(scene);
                let mainland = atlas.places[place].mainland;
                scene.node_mut(self.view).fly_to(mainland.inflate(0.6 * mainland.size().max_element()));
            }
            Message::ShowAll => scene.node_mut(self.view).fly_to(atlas.plan.extent),
            _ => {}
        }
    }
}

impl App for Map {
    type Message = Message;

    fn update(&mut self, scene: &mut Scene, message: Message) {
        match message {
            Message::Open(origin) => self.open(scene, origin),
            Message::NewWorld => self.open(scene, Origin::World { seed: self.loads + 1, districts: DISTRICTS }),
            Message::Loaded(number, step) => self.take_step(scene, number, step),
            Message::StepResults(steps) => self.search.step(scene, steps),
            Message::GoToResult => {
                if let Some(place) = self.search.current() {
                    self.explore(scene, Message::GoTo(place));
                }
            }
            Message::Zoom(factor) => {
                let mut view = scene.node_mut(self.view);
                let zoom = view.viewport().zoom;
                view.zoom_to(zoom * factor, true);
            }
            Message::SwitchTheme => scene.set_theme(theme(!scene.theme().is_dark)),
            message => self.explore(scene, message),
        }
    }
}

fn add_view(scene: &mut Scene, sender: &Sender<Message>) -> Handle<ScrollView> {
    let stage = scene.add(Scene::ROOT, Group).set_name("drag me").dock(Anchors::STRETCH).handle();
    let view = ScrollView::new().content_size([0.0, 0.0]).align([0.5, 0.5]).scrollbars(false);
    let mut view = scene.add(stage, view);
    view.set_name("surface").set_accessible_label("Map").dock(Anchors::STRETCH);
    view.on(sender.relay(|_: &Scrolled| Message::ViewChanged));
    view.on(sender.relay(|_: &PointerMoved| Message::MouseMoved));
    view.on(sender.relay(|_: &PointerLeft| Message::MouseMoved));
    view.on(sender.relay(|Clicked(pointer)| Message::Select(pointer.window_position)));
    let view = view.handle();

    let (on_drop, on_escape) = (sender.clone(), sender.clone());
    let mut root = scene.node_mut(Scene::ROOT);
    root.on_shortcut(Key::Escape, move |_| on_escape.send(Message::Deselect));
    root.on(move |dropped: &FilesDropped, _| {
        if let Some(path) = dropped.paths.first() {
            on_drop.send(Message::Open(Origin::File(path.clone())));
        }
    });
    view
}
