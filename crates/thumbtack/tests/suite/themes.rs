//! Themes: contrast, who gets which, and what a switch costs.

use thumbtack::{
    Item,
    drawing::{DrawnNode, Reader},
    prelude::*,
};

/// As WCAG 2.2 defines it.
fn contrast(a: Color, b: Color) -> f64 {
    let luminance = |color: Color| {
        let linear = |byte: u8| match f64::from(byte) / 255.0 {
            dark if dark <= 0.04045 => dark / 12.92,
            light => ((light + 0.055) / 1.055).powf(2.4),
        };
        0.2126 * linear(color.r) + 0.7152 * linear(color.g) + 0.0722 * linear(color.b) + 0.05
    };
    f64::max(luminance(a) / luminance(b), luminance(b) / luminance(a))
}

/// Shows the test its state.
struct Probe(ControlState);

impl Node for Probe {
    fn paint(&self, canvas: &mut Canvas) {
        canvas.fill_rect(canvas.bounds(), Color::BLACK);
    }

    fn event(&mut self, event: &Event, _: &mut EventContext<'_>) {
        self.0.track(event);
    }
}

fn at_rest_hovered_and_pressed() -> [ControlState; 3] {
    let mut ui = Harness::new([50.0, 50.0]);
    let probe = ui.scene.add(Scene::ROOT, Probe(ControlState::default())).set_size([20.0, 20.0]).handle();
    ui.hover(probe);
    let hovered = ui.scene.node(probe).0;
    ui.mouse_down(probe);
    let pressed = ui.scene.node(probe).0;
    assert!(hovered.is_hovered() && !hovered.is_pressed() && pressed.is_pressed());
    [ControlState::default(), hovered, pressed]
}

#[test]
fn text_and_the_edges_of_controls_have_wcag_aa_contrast_in_both_themes() {
    assert!((contrast(Color::hex(0x767676), Color::WHITE) - 4.54).abs() < 0.005, "the lightest grey that passes");
    let mut faults = Vec::new();
    let mut check = |what: &str, least: f64, inks: &[Color], grounds: &[Color]| {
        let pairs = inks.iter().flat_map(|&ink| grounds.iter().map(move |&ground| (ink, ground)));
        let weak = pairs.filter(|&(ink, ground)| contrast(ink, ground) < least);
        faults.extend(weak.map(|(ink, ground)| format!("{what} {ink} on {ground}: {:.2}", contrast(ink, ground))));
    };
    for theme in [Theme::light(), Theme::dark()] {
        let surfaces = [theme.background, theme.surface, theme.raised, theme.field, theme.control];
        check("coloured text", 4.5, &[theme.accent, theme.danger], &surfaces);
        check("selected text", 4.5, &[theme.text, theme.muted_text], &[theme.selection]);
        check("focus ring", 3.0, &[theme.focus_ring], &[&surfaces[..], &[theme.selection]].concat());
        check("progress", 3.0, &[theme.accent], &[theme.track]);
        for state in at_rest_hovered_and_pressed() {
            let quiet = surfaces.map(|surface| state.fill(surface, &theme));
            let strong = [theme.accent, theme.danger].map(|fill| state.strong_fill(fill, &theme));
            check("text", 4.5, &[theme.text, theme.muted_text], &quiet);
            check("text on a fill", 4.5, &[theme.on_accent], &strong);
            check("outline", 3.0, &[state.border(&theme)], &[surfaces, quiet].concat());
            check("fill", 3.0, &strong, &surfaces);
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

/// The colour of the first thing that the node painted.
fn color_of(scene: &mut Scene, node: impl Into<NodeId>) -> Color {
    Reader::default().read(scene);
    match &DrawnNode::get(scene, node.into()).unwrap().display_list().items()[0] {
        Item::Box(item) => item.fill,
        Item::Glyphs { brush, .. } => brush.color,
        other => panic!("{other:?} has no one colour"),
    }
}

#[test]
fn a_scene_follows_the_system_until_it_is_given_a_theme() {
    let (mut scene, light, dark) = (Scene::new([100.0, 100.0]), Theme::light(), Theme::dark());
    scene.set_background(Token::Background);
    let label = scene.add(Scene::ROOT, Label::new("Plain")).handle();
    let panel = scene.add(Scene::ROOT, Panel::new().fill(Token::Accent.fade(0.5))).set_size([9.0, 9.0]).handle();
    let colors = |scene: &mut Scene| [scene.background(), color_of(scene, label), color_of(scene, panel)];
    let of = |theme: &Theme| [theme.background, theme.text, theme.accent.fade(0.5)];
    assert_eq!(colors(&mut scene), of(&light));
    scene.set_system_dark(true);
    assert_eq!(colors(&mut scene), of(&dark));
    scene.set_theme(Theme::light());
    assert_eq!(colors(&mut scene), of(&light));
    scene.follow_system(Theme::light(), Theme::dark());
    assert_eq!(colors(&mut scene), of(&dark));
}

#[test]
fn a_node_has_the_theme_of_its_nearest_ancestor_through_random_edits() {
    let mut dice = fastrand::Rng::with_seed(5);
    let themed = |shade: u8| Theme::light().with_accent(Color::rgb(shade, 0, 0));
    let mut scene = Scene::new([100.0, 100.0]);
    scene.set_theme(themed(0));
    let mut nodes = vec![Scene::ROOT.id()];
    let (mut shades, mut scene_shade) = (std::collections::HashMap::new(), 0);
    for _ in 0..1500 {
        let [node, other] = [(); 2].map(|()| nodes[dice.usize(..nodes.len())]);
        match (dice.u8(..12), dice.u8(..)) {
            (0..5, _) => nodes.push(scene.add(node, Panel::new().fill(Token::Accent)).set_size([5.0; 2]).handle().id()),
            (5, shade) => _ = (scene.node_mut(node).set_theme(themed(shade)), shades.insert(node, shade)),
            (6, _) => _ = (scene.node_mut(node).set_theme(None), shades.remove(&node)),
            (7, shade) => (_, scene_shade) = (scene.set_theme(themed(shade)), shade),
            (8, _) => scene.remove(node),
            (9, _) => scene.detach(node),
            _ => _ = scene.reparent(node, other),
        }
        nodes.retain(|&node| scene.contains(node));
        for &node in &nodes[1..] {
            let mut lineage = std::iter::once(node).chain(scene.node(node).ancestors());
            let shade = lineage.find_map(|node| shades.get(&node).copied()).unwrap_or(scene_shade);
            drop(lineage);
            assert_eq!(color_of(&mut scene, node), Color::rgb(shade, 0, 0));
        }
    }
}

#[test]
fn a_switch_paints_only_what_reads_the_theme_and_measures_only_for_new_sizes() {
    let (mut scene, mut reader) = (Scene::new([400.0, 100.0]), Reader::default());
    for _ in 0..100 {
        scene.add(Scene::ROOT, Panel::new().fill(Color::BLACK)).set_size([5.0, 5.0]);
    }
    scene.add(Scene::ROOT, Label::new("Coloured").color(Color::BLACK));
    scene.add(Scene::ROOT, Label::new("Plain"));
    scene.add(Scene::ROOT, Button::new("Keeps its own")).set_theme(Theme::light());
    let button = scene.add(Scene::ROOT, Button::new("Follows")).handle();
    reader.read(&mut scene);
    let before = scene.node_mut(button).size();

    scene.set_system_dark(true);
    let work = reader.read(&mut scene).0;
    assert_eq!((work.nodes_painted, work.nodes_measured), (2, 0));

    let mut large = Theme::dark();
    (large.sizes.text, large.sizes.control_height) = (20.0, 48.0);
    scene.set_theme(large);
    let after = scene.node_mut(button).size();
    assert!(after.y == 48.0 && after.x > before.x + 10.0, "from {before} to {after}");
}
