//! What a frame costs, by its statistics.

use thumbtack::prelude::*;

use crate::pictures::{Screen, assert_same, block, draw, headless, ink};

/// 10,000 boxes and a few paths under one group: directly, or in groups of `per_group`.
fn cards(per_group: u32) -> (Scene, Handle<Group>, Vec<Handle<Panel>>) {
    let mut scene = Scene::new([820.0, 420.0]);
    let all = scene.add(Scene::ROOT, Group).handle();
    let (mut group, mut cards) = (all, Vec::new());
    for index in 0..10_000 {
        if per_group < 10_000 && index % per_group == 0 {
            group = scene.add(all, Group).handle();
        }
        let frame = [f64::from(index % 100) * 8.0, f64::from(index / 100) * 4.0, 6.0, 3.0];
        cards.push(scene.add(group, Panel::new().fill(Color::hex(index * 1237)).radius(1.0)).set_frame(frame).handle());
        if index % 1000 == 0 {
            scene.add(group, ink(Path::circle([frame[1], frame[1]], 9.0)));
        }
    }
    (scene, all, cards)
}

#[test]
fn moving_ten_thousand_nodes_writes_one_transform() {
    for per_group in [10_000, 100, 10] {
        let (mut scene, all, _) = cards(per_group);
        let mut screen = Screen::new(&scene, 1.0);
        screen.frame(&mut scene);
        for position in [[5.0, 3.0], [7.37, -2.23], [-40.0, 60.5]] {
            scene.node_mut(all).set_position(position);
            let stats = screen.frame(&mut scene);
            assert_eq!((stats.nodes_laid_out, stats.nodes_painted, stats.paths_tessellated), (1, 0, 0), "{stats:?}");
            assert!(stats.bytes_uploaded < 1024, "groups of {per_group}: {stats:?}");
        }
    }
}

#[test]
fn recolouring_one_box_redraws_only_it() {
    for per_group in [10_000, 10] {
        let (mut scene, _, cards) = cards(per_group);
        let mut headless = headless();
        headless.render(&mut scene, 1.0).unwrap();
        scene.node_mut(cards[5050]).set_fill(Color::WHITE);
        let image = headless.render(&mut scene, 1.0).unwrap();
        let stats = headless.stats();
        // The box is 6 by 3, and damage is padded by a pixel.
        assert_eq!((stats.nodes_painted, stats.paths_tessellated, stats.damaged_area), (1, 0, 8 * 5), "{stats:?}");
        assert_eq!(image.pixel(403, 201), Color::WHITE);
    }
}

#[test]
fn an_unchanged_scene_costs_nothing() {
    let (mut scene, all, cards) = cards(100);
    let mut screen = Screen::new(&scene, 1.0);
    screen.frame(&mut scene);
    assert!(!scene.has_changes());
    assert_eq!(screen.frame(&mut scene), FrameStats::default());

    scene.node_mut(all).set_position([0.0, 0.0]).set_visible(true).set_z_order(0).set_opacity(1.0);
    scene.node_mut(cards[1]).set_radius(1.0);
    let stats = screen.frame(&mut scene);
    assert_eq!((stats.damaged_area, stats.bytes_uploaded, stats.draws), (0, 0, 0));
}

#[test]
fn removing_a_node_redraws_only_where_it_was() {
    let (mut scene, _, cards) = cards(100);
    let mut headless = headless();
    headless.render(&mut scene, 1.0).unwrap();
    scene.remove(cards[5050]);
    assert_eq!(headless.render(&mut scene, 1.0).unwrap().pixel(403, 201), Color::TRANSPARENT);
    assert_eq!(headless.stats().damaged_area, 8 * 5);
}

#[test]
fn only_what_is_near_the_view_is_uploaded() {
    let mut scene = Scene::new([200.0, 200.0]);
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..100_000 {
        block(&mut scene, [rng.f64() * 2e4 - 1e4, rng.f64() * 2e4 - 1e4, 16.0, 16.0], Color::BLACK);
    }
    let stats = Screen::new(&scene, 1.0).frame(&mut scene);
    assert!((1000..20_000).contains(&stats.bytes_uploaded), "{stats:?}");
}

#[test]
fn equal_shapes_share_their_coverage() {
    let (mut scene, dot) = (Scene::new([200.0, 200.0]), Path::circle([5.0, 5.0], 4.0));
    for index in 0..100 {
        scene.add(Scene::ROOT, ink(dot.clone())).set_position([index % 10 * 20, index / 10 * 20].map(f64::from));
    }
    let stats = Screen::new(&scene, 1.0).frame(&mut scene);
    assert_eq!((stats.paths_tessellated, stats.draws), (1, 1));
}

#[test]
fn a_scroll_copies_and_draws_only_the_new_strip() {
    let mut scene = Scene::new([400.0, 300.0]);
    block(&mut scene, [0.0, 0.0, 400.0, 300.0], Color::WHITE);
    let view = block(&mut scene, [20.0, 20.0, 360.0, 260.0], Color::hex(0xeeeeee)).set_clip(Clip::BOUNDS).handle();
    let content = scene.add(view, Group).set_scrolls(true).handle();
    // So far down that `f32` could not tell one row from the next.
    let top = 2.4e9;
    for row in 0..60 {
        let y = top + f64::from(row) * 24.0;
        scene.add(content, Panel::new().fill(Color::hex(row * 99_999))).set_frame([0.0, y, 300.0, 12.0]);
        scene.add(content, ink(Path::circle([320.0, y], 7.0)));
    }
    scene.add(view, Panel::new().fill(Color::BLACK.with_alpha(0.5))).set_frame([350.0, 90.0, 6.0, 40.0]);
    scene.node_mut(content).set_position([0.0, -top]);
    let mut screen = Screen::new(&scene, 1.0);
    screen.frame(&mut scene);
    for step in 1..80 {
        scene.node_mut(content).set_position([0.0, -top - f64::from(step) * 7.3]);
        let stats = screen.frame(&mut scene);
        assert!(stats.damaged_area < 360 * 8 + 2000, "step {step}: {stats:?}");
    }
    assert_eq!(screen.renderer.next_refinement(), None);
    assert_same(&screen.image(), &draw(&mut scene), 1, "scrolled");
}

#[test]
fn a_pan_resamples_and_then_sharpens() {
    let (mut scene, all, _) = cards(100);
    let mut screen = Screen::new(&scene, 1.0);
    screen.frame(&mut scene);
    scene.node_mut(all).set_position([0.4, 0.5]);
    screen.frame(&mut scene);
    assert_eq!(screen.renderer.next_refinement(), Some(screen.now + std::time::Duration::from_millis(100)));
    screen.settle(&mut scene);
    assert_same(&screen.image(), &draw(&mut scene), 1, "settled");
}

#[test]
fn something_that_keeps_moving_does_not_keep_the_rest_blurred() {
    let mut scene = Scene::new([100.0, 50.0]);
    let [still, spinner] = [25.0, 75.0].map(|x| {
        scene.add(Scene::ROOT, ink(Path::rect([-9.0, -9.0, 18.0, 18.0]))).set_position([x - 0.5, 25.0]).handle()
    });
    let mut screen = Screen::new(&scene, 1.0);
    screen.frame(&mut scene);
    scene.node_mut(still).set_position([25.0, 25.0]);
    for step in 1..12 {
        scene.node_mut(spinner).set_rotation(f64::from(step) * 0.1);
        screen.frame(&mut scene);
    }
    assert_eq!([15, 16].map(|x| screen.image().pixel(x, 25).a), [0, 255]);
}

#[test]
fn a_child_added_at_any_depth_shows() {
    let mut headless = headless();
    for depth in 29..=35 {
        let mut scene = Scene::new([20.0, 20.0]);
        let nest = |parent: NodeId, _| scene.add(parent, Panel::new()).set_size([20.0, 20.0]).handle().id();
        let innermost = (0..depth).fold(Scene::ROOT.id(), nest);
        headless.render(&mut scene, 1.0).unwrap();
        scene.add(innermost, Panel::new().fill(Color::BLACK)).set_size([5.0, 5.0]);
        assert_eq!(headless.render(&mut scene, 1.0).unwrap().pixel(2, 2), Color::BLACK, "depth {depth}");
    }
}

#[test]
fn a_wide_hairline_stops_padding_damage_once_it_is_gone() {
    let (mut scene, mut headless) = (Scene::new([200.0, 200.0]), headless());
    let dot = block(&mut scene, [50.0, 50.0, 4.0, 4.0], Color::BLACK).handle();
    let line = Shape::new(Path::polyline([[0.0, 0.0], [200.0, 0.0]])).stroke(Stroke::hairline(120.0), Color::WHITE);
    let line = scene.add(Scene::ROOT, line).handle();
    assert_eq!(headless.render(&mut scene, 1.0).unwrap().pixel(9, 59), Color::WHITE);
    scene.remove(line);
    assert_eq!(headless.render(&mut scene, 1.0).unwrap().pixel(9, 59), Color::TRANSPARENT);
    scene.node_mut(dot).set_fill(Color::WHITE);
    headless.render(&mut scene, 1.0).unwrap();
    assert_eq!(headless.stats().damaged_area, 6 * 6);
}

#[test]
fn moving_nested_clip_paths_rasterises_none_until_they_rest() {
    let mut scene = Scene::new([200.0, 200.0]);
    let all = scene.add(Scene::ROOT, Group).handle();
    let mut parent = all;
    for level in 0..5 {
        let disc = Clip::Path(Path::circle([80.0 + 6.0 * f64::from(level), 90.0], 70.0), FillRule::NonZero);
        parent = scene.add(parent, Group).set_clip(disc).handle();
        scene
            .add(parent, Panel::new().fill(Color::hex(level * 0x334455)))
            .set_size([200.0, 200.0 - 30.0 * f64::from(level)]);
    }
    let mut screen = Screen::new(&scene, 1.0);
    screen.frame(&mut scene);
    for position in [[3.0, -40.0], [-60.4, 7.3], [9.7, 20.5]] {
        scene.node_mut(all).set_position(position);
        assert_eq!(screen.frame(&mut scene).paths_tessellated, 0, "at {position:?}");
    }
    screen.settle(&mut scene);
    assert_same(&screen.image(), &draw(&mut scene), 1, "clips at rest");
}
