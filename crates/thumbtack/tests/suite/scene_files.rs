//! Scene files of every type: what they load as, and that a saved scene loads back equal.

use std::{collections::BTreeSet, path::PathBuf, time::Duration};

use fastrand::Rng;
use thumbtack::prelude::*;

use crate::pictures::{assert_same, headless};

const SIZE: [f64; 2] = [360.0, 300.0];

fn version_1() -> (Scene, Loaded) {
    let file = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/suite/scene_files/version-1.json5");
    let document = Document::open(file).unwrap();
    let mut scene = Scene::new(document.size());
    let loaded = document.add_to(&mut scene, Scene::ROOT);
    (scene, loaded)
}

/// The names of the built-in types, as the schema lists them.
fn type_names() -> BTreeSet<String> {
    let schema: serde_json::Value = serde_json::from_str(&NodeTypes::new().schema()).unwrap();
    let names = schema["$defs"]["thumbtack.Node"]["properties"]["type"]["anyOf"].as_array().unwrap();
    names.iter().map(|name| name["const"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn a_version_1_file_of_every_type_loads() {
    let (mut scene, loaded) = version_1();
    for name in type_names() {
        assert!(scene.find(&name).is_some(), "the file has no node named after the type {name}");
    }
    fn find<'a, T: Node>(scene: &'a Scene, name: &str) -> NodeRef<'a, T> {
        scene.node(scene.find_as(name).unwrap())
    }
    let scene_ref = &scene;
    assert_eq!(find::<Label>(scene_ref, "label").text(), "Saved three files");
    assert_eq!(find::<Slider>(scene_ref, "slider").value(), 14.0);
    assert_eq!(find::<NumberField>(scene_ref, "number_field").value(), -1.5);
    assert_eq!(find::<Dropdown>(scene_ref, "dropdown").value(), Some("Large"));
    assert_eq!(find::<Dropdown>(scene_ref, "dropdown").labelled_by(), scene.find("label"));
    assert_eq!(find::<RadioGroup>(scene_ref, "radio_group").chosen(), Some(1));
    assert_eq!(find::<Picture>(scene_ref, "picture").image.pixel(1, 1), Color::hex(0xffff00));
    assert_eq!(find::<Button>(scene_ref, "button").theme().accent, Color::hex(0x008080));
    assert_eq!(find::<TableView<TextList>>(scene_ref, "table_view").selection().iter().collect::<Vec<_>>(), [0, 2]);
    assert_eq!(find::<TreeView<TextTree>>(scene_ref, "tree_view").selected(), Some(&vec![0, 1]));
    assert_eq!(scene.node(find::<DataTable<TextTable>>(scene_ref, "data_table").rows()).row_count(), 2);
    assert_eq!(
        find::<Panel>(scene_ref, "scrolled").parent(),
        Some(find::<ScrollView>(scene_ref, "scroll_view").content())
    );
    let save = &find::<MenuBar<String>>(scene_ref, "menu_bar").contents().menus()[0].1.entries()[0];
    assert!(matches!(save, MenuEntry::Item(item) if item.shortcut == Some(Shortcut::command('s'))));

    let badge = loaded.find::<Panel>(&scene, "badge").unwrap();
    assert_eq!(scene.node_mut(badge).size().to_array(), [40.0, 20.0]);
    assert_eq!(scene.node_mut(scene.find("cell").unwrap()).frame().to_array(), [34.0, 80.0, 96.0, 40.0]);
    // Its container glides, but not from where it was while the file was half made.
    assert_eq!(scene.node_mut(scene.find("data_table").unwrap()).size().to_array(), [220.0, 120.0]);
    assert_eq!(find::<Tabs>(&scene, "tabs").current(), scene.find_as("second page"));
    assert_eq!(scene.take_problems(), []);
}

#[test]
fn a_files_dialog_and_drags_carry_strings() {
    let mut ui = Harness::new([760.0, 1400.0]);
    let (mut source, loaded) = version_1();
    let text = NodeTypes::new().to_json(&mut source, loaded.nodes[0]).unwrap();
    let group = Document::from_json5(text).unwrap().add_to(&mut ui.scene, Scene::ROOT).group;
    ui.scene.node_mut(group).dock(Anchors::STRETCH);
    let (sender, heard) = std::sync::mpsc::channel();
    let (drops, mut root) = (sender.clone(), ui.scene.node_mut(Scene::ROOT));
    root.on(move |dropped: &Dropped<String>, _| drops.send(dropped.payload.clone()).unwrap());
    root.on(move |closed: &DialogClosed<String>, _| sender.send(closed.0.clone().unwrap()).unwrap());
    let [from, to] = ["drag_source", "bin"].map(|name| {
        let corners = ui.scene.node_mut(ui.scene.find(name).unwrap()).world_corners();
        corners[0].midpoint(corners[2])
    });
    ui.drag_to(from, to);
    ui.click("Delete");
    assert_eq!(heard.try_iter().collect::<Vec<_>>(), ["task 7", "delete"]);
    assert_eq!(ui.scene.find("in the body"), None);
}

#[test]
fn a_drags_functions_are_not_lost_in_silence() {
    let mut scene = Scene::new(SIZE);
    let source = scene.add(Scene::ROOT, DragSource::new(String::new(), "").preview(|_, _| {})).handle().id();
    let target = scene.add(Scene::ROOT, DropTarget::new().accepts(String::is_empty)).handle().id();
    for (node, cause) in [(source, "`preview`"), (target, "`accepts`")] {
        assert!(NodeTypes::new().to_json(&mut scene, node).unwrap_err().to_string().contains(cause));
    }
}

/// Every node, parts and masks too, with what the scene says of it.
fn outline(scene: &mut Scene, root: NodeId) -> Vec<String> {
    scene.node_mut(root).size();
    let (mut lines, mut waiting) = (Vec::new(), vec![root]);
    while let Some(id) = waiting.pop() {
        let corners = scene.node_mut(id).world_corners().map(|corner| (corner * 1e4).round() + 0.0);
        let node = scene.node(id);
        let flags = [node.is_visible(), node.is_enabled(), node.ignores_hits(), node.is_focusable()];
        let about = (node.type_name(), node.name(), node.z_order(), node.tab_index(), node.accessible_label());
        lines.push(format!("{about:?} {flags:?} {:?} {} {corners:?}", node.clip(), node.children().len()));
        waiting.extend(node.children().into_iter().chain(node.effects().mask.map(|mask| mask.0)));
    }
    lines
}

/// Saves a node, loads it, and compares the two. Returns the file.
fn assert_loads_back_equal(scene: &mut Scene, root: NodeId, gpu: &mut Headless, what: &str) -> String {
    let types = NodeTypes::new();
    let text = types.to_json(scene, root).unwrap();
    let mut copy = Scene::new(scene.size());
    let copy_root = types.parse(&text).unwrap().add_to(&mut copy, Scene::ROOT).nodes[0];
    assert_eq!(types.to_json(&mut copy, copy_root).unwrap(), text);
    let (lines, expected) = (outline(&mut copy, copy_root), outline(scene, root));
    lines.iter().zip(&expected).for_each(|(line, expected)| assert_eq!(line, expected, "{text}"));
    assert_eq!(lines.len(), expected.len());
    assert_same(&gpu.render(&mut copy, 1.0).unwrap(), &gpu.render(scene, 1.0).unwrap(), 1, what);
    text
}

#[test]
fn the_version_1_file_saves_and_loads_back_equal() {
    let (mut scene, loaded) = version_1();
    let text = assert_loads_back_equal(&mut scene, loaded.nodes[0], &mut headless(), "version 1");
    assert_eq!(text.matches("data:image/png").count(), 1, "a shared image is written once");
}

#[test]
fn random_scenes_of_every_type_save_and_load_back_equal() {
    let (mut gpu, mut unseen) = (headless(), type_names());
    unseen.remove("include");
    for seed in 0..24 {
        let (mut scene, mut random) = (Scene::new(SIZE), Random(Rng::with_seed(seed)));
        let root = scene.add(Scene::ROOT, Group).dock(Anchors::STRETCH).handle().id();
        let mut holders = vec![root];
        for index in 0..12 {
            let parent = if random.0.bool() { root } else { random.pick(&holders) };
            let node = random.node(&mut scene, parent, (seed * 12 + index) % 24, &mut holders);
            random.adjust(&mut scene, node);
        }
        let text = assert_loads_back_equal(&mut scene, root, &mut gpu, &format!("saved seed {seed}"));
        unseen.retain(|name| !text.contains(&format!("\"type\": \"{name}\"")));
    }
    assert_eq!(unseen, BTreeSet::new());
}

struct Random(Rng);

impl Random {
    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.0.usize(..choices.len())].clone()
    }

    fn up_to(&mut self, most: f64) -> f64 {
        self.0.f64() * most
    }

    fn pair(&mut self, most: f64) -> [f64; 2] {
        [self.up_to(most), self.up_to(most)]
    }

    fn color(&mut self) -> Color {
        Color::rgba(self.0.u8(..), self.0.u8(..), self.0.u8(..), self.0.u8(100..))
    }

    fn image(&mut self) -> Image {
        Image::from_fn(4, 3, |_, _| self.color())
    }

    fn brush(&mut self) -> Brush {
        let gradient = match self.0.u8(..7) {
            0 => return self.color().into(),
            1 => return Token::Accent.into(),
            2 => return Token::Danger.fade(0.5),
            3 => return Pattern::new(self.image()).extend(ExtendMode::Reflect).into(),
            4 => Gradient::linear(self.pair(40.0), self.pair(40.0)).absolute().extend(ExtendMode::Repeat),
            5 => Gradient::radial(self.pair(1.0), 0.7),
            _ => Gradient::conic(self.pair(1.0), self.up_to(6.0)),
        };
        Brush::from(gradient.colors([self.color(), self.color(), self.color()])).fade(self.pick(&[1.0, 0.6]))
    }

    fn text(&mut self) -> StyledText {
        let plain = StyledText::from(self.pick(&["Save", "naïve \"quoted\" \\ text", "two\nlines", ""]));
        let style = TextStyle::new().size(8.0 + self.up_to(12.0)).color(self.brush()).underline().bold();
        if self.0.bool() { plain } else { plain.span(" span", style).plain(" end") }
    }

    fn menu(&mut self) -> Menu<String> {
        let item =
            MenuItem::new("Cut", "cut".to_owned()).shortcut(Shortcut::command('+').shift()).checked(self.0.bool());
        Menu::new().item(item.clone()).separator().submenu("More", Menu::new().item(item.enabled(false)))
    }

    /// Adds a node of the `kind`th type, and notes where it can have children.
    fn node(&mut self, scene: &mut Scene, parent: NodeId, kind: u64, holders: &mut Vec<NodeId>) -> NodeId {
        macro_rules! add {
            ($node:expr) => {
                scene.add(parent, $node).handle()
            };
        }
        let (flag, share, index) = (self.0.bool(), self.0.f64(), self.0.usize(..2));
        let star = Path::polygon((0..5).map(|_| self.pair(60.0)).collect::<Vec<_>>());
        let id = match kind {
            0 => add!(Group).id(),
            1 => {
                let panel =
                    Panel::new().fill(self.brush()).radius(self.up_to(9.0)).border(self.up_to(3.0), self.brush());
                add!(panel.shadow(Shadow::new(self.color(), self.pair(4.0), 3.0))).id()
            }
            2 => {
                let pen = Stroke { dashes: vec![4.0, 2.0], end: share, ..Stroke::hairline(2.0).cap(LineCap::Round) };
                add!(Shape::new(star).fill(self.brush()).fill_rule(FillRule::EvenOdd).stroke(pen, self.brush())).id()
            }
            3 => {
                add!(Label::new(self.text()).line_height(1.0 + share).italic().wrap(flag).max_lines(2).centered()).id()
            }
            4 => {
                let fit = self.pick(&[ImageFit::Cover, ImageFit::Tile, ImageFit::NineSlice([1.0; 4])]);
                add!(Picture::new(self.image()).fit(fit).tint(self.color()).sampling(Sampling::Nearest)).id()
            }
            5 => {
                let opacity = if flag { 0.5 } else { 1.0 };
                let svg = format!(
                    r#"<svg viewBox="0 0 9 9"><g opacity="{opacity}"><circle r="8" fill="currentColor"/></g></svg>"#
                );
                add!(Svg::parse(svg).unwrap().color(self.color())).id()
            }
            6 if flag => {
                let dialog = Dialog::new("Sure?").message("Think.").button(Button::new(self.text()), "no".to_owned());
                let dialog = add!(dialog.default_button(Button::new("Yes").primary(), "Yes".to_owned()));
                holders.push(scene.node(dialog).body());
                dialog.id()
            }
            6 => add!(PopupPanel).id(),
            7 => add!(Button::new(self.text()).icon(star).look(self.pick(&[ButtonLook::Primary, ButtonLook::Quiet])))
                .id(),
            8 => add!(Checkbox::new(self.text()).checked(flag)).id(),
            9 => add!(Switch::new(self.text()).on(flag)).id(),
            10 => add!(RadioGroup::new([self.text(), self.text()]).with_chosen(index)).id(),
            11 => add!(Dropdown::new(["a", "b"]).placeholder("Pick").with_chosen(index)).id(),
            12 => add!(Slider::new(-3.0..=5.0).with_value(share)).id(),
            13 => add!(NumberField::new(2.0..=9.0).step(0.25).with_value(9.0 * share)).id(),
            14 => add!(if flag { Progress::ring(share) } else { Progress::bar(share).indeterminate() }).id(),
            15 => {
                add!(if flag { TextField::password().placeholder("Secret") } else { TextField::new().with_text("é") })
                    .id()
            }
            16 => add!(TextArea::new().rows(2).with_text("a\nb\nc").read_only()).id(),
            17 => add!(MenuBar::new().menu("Edit", self.menu())).id(),
            18 => {
                let owner = add!(Panel::new().fill(self.color()));
                scene.add(owner, ContextMenu::new(self.menu()));
                scene.add(owner, Tooltip::new("Tip").side(Side::Left).delay(Duration::from_secs_f64(share)));
                scene.add(owner, DragSource::new("payload".to_owned(), "Label"));
                scene.add(owner, DropTarget::<String>::new().radius(share));
                owner.id()
            }
            19 => {
                let view = add!(ScrollView::vertical().scrollbars(flag).zoom_range(0.5..=2.0).align([share, 0.0]));
                holders.push(scene.node(view).content());
                view.id()
            }
            20 => {
                let split = add!(if flag { SplitPane::stacked() } else { SplitPane::side_by_side() }.fraction(share));
                holders.extend(scene.node(split).panes());
                split.id()
            }
            21 => {
                let tabs = add!(Tabs::new());
                let pages = ["One", "Two"].map(|title| scene.add(tabs, TabPage::new(title)).handle());
                scene.node_mut(tabs).show(pages[index]);
                holders.push(pages[index].id());
                tabs.id()
            }
            22 if flag => {
                let list = add!(TableView::new(TextList(vec![self.text(), self.text()])).striped(true));
                scene.node_mut(list).select(index);
                list.id()
            }
            22 => {
                let leaf = TextTreeItem { label: "leaf".into(), items: Vec::new() };
                let tree = add!(TreeView::new(TextTree(vec![TextTreeItem { label: "top".into(), items: vec![leaf] }])));
                scene.node_mut(tree).set_expanded(&vec![0], index == 1);
                tree.id()
            }
            _ => {
                let columns = [Column::new("A").width(50.0), Column::new("B").min_width(20.0).width(30.0)];
                let table = DataTable::new(columns, TextTable(vec![vec![self.text(), self.text()]]));
                add!(table.sorted(Sort { column: index, descending: flag })).id()
            }
        };
        holders.extend((kind < 2).then_some(id));
        id
    }

    /// Changes some of what every node has.
    fn adjust(&mut self, scene: &mut Scene, id: NodeId) {
        scene.node_mut(id).set_position(self.pair(200.0));
        if self.0.u8(..3) > 0 {
            scene.node_mut(id).set_size(DVec2::from(self.pair(100.0)) + 50.0);
        }
        if self.0.u8(..12) == 0 {
            let mask = scene.add_detached(Panel::new().fill(self.brush())).dock(Anchors::STRETCH).handle();
            scene.node_mut(id).set_mask(mask, self.pick(&[MaskMode::Alpha, MaskMode::Luminance])).unwrap();
        }
        let mut node = scene.node_mut(id);
        for _ in 0..5 {
            match self.0.u8(..28) {
                0 => node.set_name(format!("node {}", self.0.u8(..))),
                1 => node.set_rotation(self.up_to(1.0)).set_pivot(self.pair(1.0)),
                2 => node.set_scale_xy(DVec2::from(self.pair(1.0)) + 0.5).set_skew(self.pair(0.3)),
                3 => node.set_anchors(Anchors::new(self.pair(0.2), DVec2::from(self.pair(0.2)) + 0.2)),
                4 => node.dock(self.pick(&[Anchors::CENTER, Anchors::STRETCH_TOP, Anchors::BOTTOM_RIGHT])),
                5 => node.set_ignore_anchor_point_for_position(true).set_bounds_origin(self.pair(9.0)),
                6 => node.set_transform(DAffine2::from_scale_angle_translation(DVec2::ONE, 0.1, self.pair(9.0).into())),
                7 => node.set_y_axis(self.pick(&[Some(YAxis::Up), Some(YAxis::Down), None])),
                8 => node.set_width(30.0 + self.up_to(90.0)),
                9 => node.fit_content(self.0.bool(), self.0.bool()),
                10 => node.set_clip(self.pick(&[None, Some(Clip::BOUNDS), Some(Clip::rounded(7.0))])),
                11 => node.set_clip(Clip::Path(Path::circle([30.0, 30.0], 40.0), FillRule::EvenOdd)),
                12 => node.set_opacity(self.0.f64()).set_blend_mode(BlendMode::Multiply),
                13 => node.set_blur(self.up_to(2.0)).set_isolated(true),
                14 => node.set_drop_shadow(Shadow::new(self.color(), self.pair(5.0), 2.0)),
                15 => node.set_theme(Theme::dark().with_accent(self.color())),
                16 => node.set_enabled(false).set_cursor(CursorIcon::Grab),
                17 => node.set_ignores_hits(true).set_focusable(self.0.bool()).set_tab_index(None),
                18 => node.set_accessible_label("Label").set_accessible_role(Role::Figure),
                19 => node.set_visible(self.0.bool()).set_snaps_to_pixels(false),
                20 => node.set_grow(self.up_to(2.0)).set_margin(self.pair(6.0)).set_basis(Length::Fraction(0.3)),
                21 => node.set_max_width(70.0).set_min_height(20.0).set_align_self(Align::End).set_flow_order(-1),
                22 => node.set_aspect_ratio(
                    self.pick(&[AspectRatio::FitInParent(2.0), AspectRatio::WidthControlsHeight(1.5)]),
                ),
                23 => node.set_z_order(self.0.i32(1..1000) * self.pick(&[-1, 1])),
                24 => node.set_in_flow(self.0.bool()).set_grid_span([2, 1]),
                _ => &mut node,
            };
        }
        let Some(parent) = node.read().parent().filter(|_| self.0.u8(..6) == 0) else { return };
        let layout: Layout = match self.0.u8(..3) {
            0 => Flex::row().wrap().gap(self.up_to(8.0)).align(Align::Center).into(),
            1 => Flex::column().reversed().padding(self.pair(8.0)).justify(Justify::SpaceAround).into(),
            _ => Grid::columns([Track::Fixed(60.0), Track::Share(1.0)]).more_rows(Track::Between(20.0, 60.0)).into(),
        };
        scene.node_mut(parent).set_layout(layout);
    }
}
