//! The `Picture` and `Svg` nodes, as drawn.

use thumbtack::prelude::*;

use crate::pictures::headless;

/// Three by three pixels, each of its own colour.
fn sheet() -> Image {
    Image::from_rgba(3, 3, (0..9).flat_map(|index| shade(index % 3, index / 3).to_array()).collect()).unwrap()
}

fn shade(column: u32, row: u32) -> Color {
    Color::rgb(column as u8 * 100, row as u8 * 100, 50)
}

#[test]
fn nine_slices_meet_without_seams_or_bleeding_and_are_upright_under_y_up() {
    let mut scene = Scene::new([20.0, 20.0]);
    scene.node_mut(Scene::ROOT).set_y_axis(YAxis::Up);
    scene.add(Scene::ROOT, Picture::new(sheet()).fit(ImageFit::NineSlice([1.0; 4]))).dock(Anchors::STRETCH);
    let image = headless().render(&mut scene, 2.0).unwrap();
    let slice = |at: u32| u32::from(at >= 2) + u32::from(at >= 38);
    for (x, y) in (0..1600).map(|index| (index % 40, index / 40)) {
        assert_eq!(image.pixel(x, y), shade(slice(x), slice(y)), "at {x}, {y}");
    }
}

#[test]
fn a_sprite_follows_its_region_tint_and_pixels() {
    let (mut scene, mut headless) = (Scene::new([8.0, 8.0]), headless());
    let sprite = scene.add(Scene::ROOT, Picture::new(sheet()).region([1.0, 2.0, 1.0, 1.0])).set_width(8.0).handle();
    let mut corners = |scene: &mut Scene| {
        let image = headless.render(scene, 1.0).unwrap();
        [image.pixel(0, 0), image.pixel(7, 7)]
    };
    assert_eq!(corners(&mut scene), [shade(1, 2); 2]);
    scene.node_mut(sprite).region = Some(Rect::new(2.0, 0.0, 1.0, 1.0));
    assert_eq!(corners(&mut scene), [shade(2, 0); 2]);
    scene.node_mut(sprite).image.edit().fill(255);
    assert_eq!(corners(&mut scene), [Color::WHITE; 2]);
    scene.node_mut(sprite).tint = Color::hex(0x336699);
    assert_eq!(corners(&mut scene), [Color::hex(0x336699); 2]);
}

#[test]
fn an_icon_looks_the_same_as_one_node_and_as_several() {
    let draw = |wrapper: &str| {
        let icon = Svg::parse(format!(
            r#"<svg viewBox="0 0 4 4"><clipPath id="all"><rect width="4" height="4"/></clipPath>
               <g {wrapper}><rect x="1" width="2" height="1" fill="currentColor"/></g></svg>"#
        ));
        let mut scene = Scene::new([24.0, 16.0]);
        scene.node_mut(Scene::ROOT).set_y_axis(YAxis::Up);
        scene.add(Scene::ROOT, icon.unwrap().color(Color::hex(0x16a34a))).dock(Anchors::STRETCH);
        (headless().render(&mut scene, 1.0).unwrap(), scene.node_count())
    };
    let ((plain, few), (clipped, many)) = (draw(""), draw(r#"clip-path="url(#all)""#));
    assert!(few == 2 && many > few);
    assert_eq!(
        [plain.pixel(8, 0), plain.pixel(7, 0), plain.pixel(8, 4)],
        [Color::hex(0x16a34a), Color::TRANSPARENT, Color::TRANSPARENT]
    );
    assert_eq!(plain.pixels(), clipped.pixels());
}
