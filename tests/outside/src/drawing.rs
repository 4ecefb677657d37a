//! Paint, WGSL, triangles and a produced texture.

use std::f64::consts::PI;

use thumbtack::prelude::*;

use crate::{aurora::Aurora, color_wheel::ColorWheel, dial::Dial, scene_view::SceneView};

const SIDE: u32 = 64;

fn headless() -> Headless {
    let mut headless = Headless::on(Harness::gpu());
    SceneView::register(Harness::gpu(), headless.renderer());
    headless
}

/// A scene twice as wide as the node, which fills its left half.
fn showing<T: Node>(node: T) -> (Scene, Handle<T>) {
    let mut scene = Scene::new([2 * SIDE, SIDE].map(f64::from));
    let handle = scene.add(Scene::ROOT, node).set_size([f64::from(SIDE); 2]).handle();
    (scene, handle)
}

fn draw(headless: &mut Headless, scene: &mut Scene) -> Image {
    let image = headless.render(scene, 1.0).unwrap();
    assert_eq!(scene.take_problems(), []);
    image
}

fn is_near(a: Color, b: Color, tolerance: u8) -> bool {
    a.to_array().into_iter().zip(b.to_array()).all(|(a, b)| a.abs_diff(b) <= tolerance)
}

/// Checks that a node follows a change, and obeys damage, a transform, a clip and opacity.
fn check_gpu_node<T: Node>(node: T, set_hue: fn(&mut T, f64)) {
    let (mut headless, (mut scene, node)) = (headless(), showing(node));
    let total = |image: &Image, channel: usize| -> u32 {
        image.pixels().iter().skip(channel).step_by(4).copied().map(u32::from).sum()
    };
    set_hue(&mut scene.node_mut(node), 2.0 / 3.0);
    let blue = draw(&mut headless, &mut scene);
    set_hue(&mut scene.node_mut(node), 0.0);
    let red = draw(&mut headless, &mut scene);
    assert!(total(&blue, 2) > total(&blue, 0) && total(&red, 0) > total(&red, 2));
    assert!(headless.stats().damaged_area <= ((SIDE + 2) * SIDE) as usize);

    let mut turned = scene.node_mut(node);
    turned.set_position([f64::from(SIDE); 2]).set_rotation(PI).set_opacity(0.5).set_clip(Clip::rounded(32.0));
    let turned = draw(&mut headless, &mut scene);
    assert_eq!([red.pixel(6, 6).a, turned.pixel(6, 6).a], [255, 0]);
    for (x, y) in (12..52).flat_map(|x| (12..52).map(move |y| (x, y))) {
        let (expected, actual) = (red.pixel(x, y).with_alpha(0.5), turned.pixel(SIDE - 1 - x, SIDE - 1 - y));
        assert!(is_near(expected, actual, 2), "{expected:?} became {actual:?} at ({x}, {y})");
    }
}

#[test]
fn a_node_fills_itself_with_wgsl() {
    check_gpu_node(Aurora::new(0.0), |aurora, hue| aurora.hue = hue);
}

#[test]
fn a_node_shows_a_texture_that_it_draws_with_wgpu() {
    check_gpu_node(SceneView::default(), |node, hue| node.view.hue = hue);
}

#[test]
fn a_node_paints_paths_and_triangles() {
    let (mut headless, theme) = (headless(), Theme::light());
    let dial = draw(&mut headless, &mut showing(Dial::new(0.5)).0);
    assert_eq!(
        [dial.pixel(2, 32), dial.pixel(61, 32), dial.pixel(1, 1)],
        [theme.accent, theme.track, Color::TRANSPARENT]
    );

    // The pixel's middle is 16.5 of the 32 from white to the rim, which is (255, 102, 102) there.
    let wheel = draw(&mut headless, &mut showing(ColorWheel::new().unwrap()).0);
    let expected = Color::WHITE.mix(Color::rgb(255, 102, 102), 16.5 / 32.0);
    assert!(is_near(wheel.pixel(48, 32), expected, 2), "{:?}", wheel.pixel(48, 32));
}
