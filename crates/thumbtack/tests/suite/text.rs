//! Pictures of text, and `Label` in a scene.

use std::sync::OnceLock;

use thumbtack::{Item, prelude::*};

use crate::pictures::{assert_same, draw, every_pixel, headless, ink};

const WORDS: &str = "Pinned, wax";

fn scene(size: [f64; 2]) -> Scene {
    let mut scene = Scene::new(size);
    scene.set_background(Color::WHITE);
    scene
}

fn picture(size: [f64; 2], build: impl FnOnce(&mut Scene)) -> Image {
    let mut scene = scene(size);
    build(&mut scene);
    draw(&mut scene)
}

fn register(path: &str) -> String {
    let fix = "install fonts-noto-color-emoji and fonts-droid-fallback";
    register_font(std::fs::read(path).unwrap_or_else(|error| panic!("{path}: {error}; {fix}"))).unwrap()
}

fn chinese_family() -> &'static str {
    static FAMILY: OnceLock<String> = OnceLock::new();
    FAMILY.get_or_init(|| register("/usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf"))
}

/// The pixels that are not white, from the top left corner of the box around them.
fn marks(image: &Image) -> Vec<(u32, u32, Color)> {
    let marked: Vec<_> = every_pixel(image).filter(|&(x, y)| image.pixel(x, y) != Color::WHITE).collect();
    let (left, top) = (marked.iter().map(|pixel| pixel.0).min().expect("something is drawn"), marked[0].1);
    marked.into_iter().map(|(x, y)| (x - left, y - top, image.pixel(x, y))).collect()
}

#[track_caller]
fn assert_same_text(actual: &Image, expected: &Image, tolerance: u8, what: &str) {
    assert!(marks(expected).len() > 100, "{what}: hardly anything is drawn");
    assert_same(actual, expected, tolerance, what);
}

/// Each glyph that a label of this size paints, as a path in its place.
fn outlines(label: &Label, size: [f64; 2]) -> Vec<Path> {
    let mut canvas = Canvas::new(Rect::from_origin_size([0.0, 0.0], size));
    label.paint(&mut canvas);
    let mut paths = Vec::new();
    for item in canvas.finish().unwrap().items() {
        let Item::Glyphs { run, origin, .. } = item else { panic!("{item:?}") };
        paths.extend(run.glyphs().iter().map(|glyph| {
            let at = origin.round() + glyph.offset.as_dvec2();
            glyph.outline.transform(&DAffine2::from_scale_angle_translation(DVec2::splat(run.size()), 0.0, at))
        }));
    }
    paths
}

#[test]
fn a_label_takes_the_size_of_its_text_and_wraps_when_stretched() {
    let mut scene = scene([400.0, 300.0]);
    let label = scene.add(Scene::ROOT, Label::new("one two").size(20.0).line_height(1.5)).handle();
    let size = scene.node_mut(label).size();
    assert_eq!(size.y, 30.0);
    scene.node_mut(label).set_text("one two one two");
    assert!(scene.node_mut(label).size().x > 2.0 * size.x);

    scene.node_mut(label).set_anchors(Anchors::STRETCH_TOP);
    assert_eq!(scene.node_mut(label).size(), DVec2::new(400.0, 30.0));
    scene.set_size([size.x + 1.0, 300.0]);
    assert_eq!(scene.node_mut(label).size(), DVec2::new(size.x + 1.0, 60.0));
}

#[test]
fn a_label_is_hit_by_its_bounds_under_a_turned_y_up_parent() {
    let mut scene = scene([400.0, 400.0]);
    let mut parent = scene.add(Scene::ROOT, Group);
    let parent = parent.set_y_axis(YAxis::Up).set_position([150.0, 150.0]).set_rotation(0.6).set_scale(1.7).handle();
    let label = scene.add(parent, Label::new("i")).set_size([80.0, 40.0]).handle();
    let to_window = scene.node_mut(label).to_window();
    let mut hit = |x, y| scene.hit_test(to_window.transform_point2(DVec2::new(x, y)));
    assert_eq!([hit(79.0, 39.0), hit(81.0, 39.0)], [Some(label.id()), None]);
}

#[test]
fn small_text_under_a_zoom_equals_large_text_at_any_angle() {
    for angle in [0.0, 0.4] {
        let [zoomed, large] = [(12.0, 8.0), (96.0, 1.0)].map(|(size, scale)| {
            picture([640.0, 360.0], |scene| {
                let label = Label::new(WORDS).size(size);
                scene.add(Scene::ROOT, label).set_position([60.0, 10.0]).set_scale(scale).set_rotation(angle);
            })
        });
        assert_same_text(&zoomed, &large, 2, "zoomed text");
    }
}

#[test]
fn text_is_upright_where_y_points_up() {
    let label = || Label::new(StyledText::from("Two\n").span("lines", TextStyle::new().underline())).size(30.0);
    let down = picture([120.0, 100.0], |scene| _ = scene.add(Scene::ROOT, label()).set_size([120.0, 100.0]));
    for own_axis in [YAxis::Down, YAxis::Up] {
        let up = picture([120.0, 100.0], |scene| {
            let parent = scene.add(Scene::ROOT, Group).set_size([120.0, 100.0]).set_y_axis(YAxis::Up).handle();
            scene.add(parent, label()).set_size([120.0, 100.0]).set_y_axis(own_axis);
        });
        assert_same_text(&up, &down, 2, "y-up text");
    }
}

#[test]
fn centred_text_has_the_same_pixels_in_odd_and_even_sizes() {
    let text = StyledText::from("Saved ").span("3 files", TextStyle::new().bold()).plain(" just now");
    let by_anchors =
        |size| picture(size, |scene| _ = scene.add(Scene::ROOT, Label::new(text.clone())).dock(Anchors::CENTER));
    let by_alignment =
        |size| picture(size, |scene| _ = scene.add(Scene::ROOT, Label::new(text.clone()).centered()).set_size(size));
    let expected = marks(&by_anchors([400.0, 40.0]));
    assert!(marks(&by_anchors([401.0, 41.0])) == expected);
    assert!(marks(&by_alignment([400.0, 40.0])) == expected);
    assert!(marks(&by_alignment([401.0, 41.0])) == expected);
}

#[test]
fn huge_glyphs_cover_what_their_outlines_enclose() {
    let size = [600.0, 600.0];
    for font_size in [255.0, 256.0, 420.0, 512.0, 3000.0] {
        let label = Label::new("Bg").color(Color::BLACK).size(font_size).line_height(600.0 / font_size).wrap(false);
        let paths = outlines(&label, size);
        let image = picture(size, |scene| _ = scene.add(Scene::ROOT, label));
        let filled = picture(size, |scene| {
            paths.into_iter().for_each(|path| _ = scene.add(Scene::ROOT, ink(path)));
        });
        // A glyph may lie an eighth of a pixel from its true place, so that its pixels can be shared.
        assert_same_text(&image, &filled, 255 / 8 + 2, "huge text");
    }
}

#[test]
fn thousands_of_distinct_glyphs_draw_right_page_after_page() {
    const SIDE: u32 = 32;
    let size = [f64::from(SIDE) * 32.0; 2];
    let page = |number: u32| {
        let characters = (0..SIDE * SIDE).filter_map(|index| char::from_u32(0x4e00 + number * SIDE * SIDE + index));
        characters.collect::<String>()
    };
    let label =
        |number| Label::new(page(number)).color(Color::BLACK).family(chinese_family()).size(32.0).line_height(1.0);
    let (mut scene, mut headless) = (scene(size), headless());
    // It stays while the pages come and go, and must outlive whatever they evict.
    let lasting = || Label::new(WORDS).size(40.0).color(Color::hex(0xff0000));
    let shown = scene.add(Scene::ROOT, label(0)).set_size(size).handle();
    scene.add(Scene::ROOT, lasting());
    for number in (0..8).chain([0]) {
        scene.node_mut(shown).set_text(page(number));
        let image = headless.render(&mut scene, 1.0).unwrap();
        if number % 7 == 0 {
            let paths = outlines(&label(number), size);
            assert_eq!(paths.len(), (SIDE * SIDE) as usize);
            let filled = picture(size, |scene| {
                paths.into_iter().for_each(|path| _ = scene.add(Scene::ROOT, ink(path)));
                scene.add(Scene::ROOT, lasting());
            });
            assert_same_text(&image, &filled, 2, "many glyphs");
        }
    }
}

#[test]
fn emoji_keep_their_own_colours() {
    let family = register("/usr/share/fonts/truetype/noto/NotoColorEmoji.ttf");
    let label = Label::new("🟥🟦").family(family).size(40.0).color(Color::hex(0x00ff00));
    let image = picture([100.0, 50.0], |scene| _ = scene.add(Scene::ROOT, label));
    let (red, blue) = (image.pixel(25, 25), image.pixel(75, 25));
    assert!(red.r > 200 && red.g < 100 && red.b < 100, "{red:?}");
    assert!(blue.b > 180 && blue.r < 100, "{blue:?}");
}
