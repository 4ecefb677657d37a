//! Pictures and SVG.

use thumbtack::prelude::*;

use super::Page;
use crate::kit::*;

pub const PAGE: Page = Page {
    name: "images",
    title: "Images and SVG",
    summary: "Pixels in every fit, and SVG as icons or as ordinary nodes.",
    build,
};

const DUSK: &[u8] = include_bytes!("../../../assets/pictures/dusk.svg");
const ICONS: [&[u8]; 5] = [
    include_bytes!("../../../assets/icons/thumbtack.svg"),
    include_bytes!("../../../assets/icons/search.svg"),
    include_bytes!("../../../assets/icons/folder.svg"),
    include_bytes!("../../../assets/icons/layers.svg"),
    include_bytes!("../../../assets/icons/sliders.svg"),
];

fn build(scene: &mut Scene, page: NodeId) {
    let stage = card(scene, page, cell(0, [2, 2]), "Fits", "Contain, cover and fill, for one wide image.");
    let group = centered(scene, stage, [332.0, 100.0]);
    let rings = Image::from_fn(360, 200, |x, y| {
        let distance = DVec2::new(x.into(), y.into()).distance(DVec2::new(180.0, 100.0));
        AMBER.mix(VIOLET, distance / 190.0).mix(Color::WHITE, 0.14 + 0.14 * (distance / 4.0).cos())
    });
    for (x, fit) in [(0.0, ImageFit::Contain), (116.0, ImageFit::Cover), (232.0, ImageFit::Fill)] {
        let frame =
            scene.add(group, Panel::new().fill(BACKDROP).radius(10.0)).set_frame([x, 0.0, 100.0, 100.0]).handle();
        scene.add(frame, Picture::new(rings.clone()).fit(fit).radius(10.0)).dock(Anchors::STRETCH);
    }

    let text = "A sprite from a sheet: smooth, nearest and tinted. Below, a nine-slice frame.";
    let stage = card(scene, page, cell(1, [2, 2]), "Sprites and slices", text);
    let group = centered(scene, stage, [300.0, 150.0]);
    let heart = Picture::new(sheet()).region([0.0, 0.0, 7.0, 7.0]);
    let square = heart.clone().sampling(Sampling::Nearest);
    for (x, sprite) in [(8.0, heart.tint(RED)), (115.0, square.clone().tint(RED)), (222.0, square.tint(TEAL))] {
        scene.add(group, sprite).set_frame([x, 0.0, 70.0, 70.0]);
    }
    let frame = Picture::new(sheet()).region([7.0, 0.0, 7.0, 7.0]).fit(ImageFit::NineSlice([3.0; 4]));
    scene.add(group, frame.sampling(Sampling::Nearest).tint(BLUE)).set_frame([0.0, 90.0, 50.0, 10.0]).set_scale(6.0);

    let stage =
        card(scene, page, cell(2, [2, 2]), "Icons", "Copies share their paths, and take the colour they are given.");
    let group = centered(scene, stage, [320.0, 110.0]);
    for (x, (bytes, color)) in (0..).zip(ICONS.into_iter().zip([RED, BLUE, AMBER, VIOLET, TEAL])) {
        let Ok(icon) = Svg::parse(bytes) else { continue };
        let x = f64::from(x) * 66.0;
        scene.add(group, icon.clone().color(color)).set_frame([x, 0.0, 56.0, 56.0]);
        scene.add(group, icon.color(Color::hex(0x8b93a5))).set_frame([x + 18.0, 84.0, 20.0, 20.0]);
    }

    let stage =
        card(scene, page, cell(3, [2, 2]), "An SVG as nodes", "Each element is a node. Point at one to fade it.");
    let Ok(document) = Document::from_svg(DUSK) else { return };
    let group = centered(scene, stage, document.size().into());
    let loaded = document.add_to(scene, group);
    let parts: Vec<_> = scene.node(loaded.group).subtree().filter_map(|node| scene.typed::<Shape>(node)).collect();
    for part in parts {
        scene
            .node_mut(part)
            .on(|_: &PointerEntered, cx| _ = cx.node().set_opacity(0.6))
            .on(|_: &PointerLeft, cx| _ = cx.node().set_opacity(1.0));
    }
}

/// A heart and a frame, side by side, in white so that they can be tinted.
fn sheet() -> Image {
    const ROWS: [&[u8; 14]; 7] = [
        b".##.##...###..",
        b"#######.#+++#.",
        b"#+######+++++#",
        b"########+++++#",
        b".#####.#+++++#",
        b"..###...#+++#.",
        b"...#.....###..",
    ];
    Image::from_fn(14, 7, |x, y| match ROWS[y as usize][x as usize] {
        b'#' => Color::WHITE,
        b'+' => Color::WHITE.fade(0.25),
        _ => Color::TRANSPARENT,
    })
}

pub fn checks() -> Image {
    Image::from_fn(2, 2, |x, y| if x == y { TEAL } else { TEAL.fade(0.3) })
}
