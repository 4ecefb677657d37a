//! What applies to a whole subtree: clips, masks, opacity, shadows and blurs.

use thumbtack::prelude::*;

use super::Page;
use crate::kit::*;

pub const PAGE: Page = Page {
    name: "effects",
    title: "Clips and effects",
    summary: "Each applies to a node and its descendants as one picture. Drag the frosted glass.",
    build,
};

const SIZE: [f64; 2] = [200.0, 150.0];

fn build(scene: &mut Scene, page: NodeId) {
    let stage = |scene: &mut Scene, index, title, text| {
        let stage = card(scene, page, cell(index, [3, 2]), title, text);
        centered(scene, stage, SIZE)
    };

    let group = stage(scene, 0, "Clips", "A turned, rounded clip, and a ring-shaped one inside it.");
    let mut outer = scene.add(group, Panel::new().fill(tint(BLUE)));
    let outer =
        outer.set_size([170.0, 110.0]).dock(Anchors::CENTER).set_rotation(-0.2).set_clip(Clip::rounded(22.0)).handle();
    let ring = Path::builder().circle([110.0, 70.0], 80.0).circle([110.0, 70.0], 30.0).build();
    stripes(scene, outer.id()).set_clip(Clip::Path(ring, FillRule::EvenOdd));

    let group = stage(scene, 1, "Masks", "Text masks by its alpha, and a gradient by its luminance.");
    let word = scene.add_detached(Label::new("Mask").size(76.0).bold()).dock(Anchors::TOP).handle().id();
    let fade =
        Panel::new().fill(Gradient::linear([0.0, 0.0], [1.0, 0.0]).colors([Color::WHITE, Color::BLACK])).radius(12.0);
    let fade = scene.add_detached(fade).set_frame([4.0, 96.0, 196.0, 46.0]).handle().id();
    for (mask, mode) in [(word, MaskMode::Alpha), (fade, MaskMode::Luminance)] {
        stripes(scene, group).set_mask(mask, mode).ok();
    }

    let group = stage(scene, 2, "Group opacity", "On the left the group fades. On the right each disc does.");
    for (x, of_group, of_each) in [(-38.0, 0.5, 1.0), (72.0, 1.0, 0.5)] {
        let trio = discs(scene, group).set_scale(0.8).set_position([x - 6.0, 16.0]).set_opacity(of_group).handle();
        for disc in scene.node(trio).children() {
            scene.node_mut(disc).set_opacity(of_each);
        }
    }

    let group = stage(scene, 3, "Shadows", "A box's shadow is one quad. Any other shape casts a drop shadow.");
    let shadow = Shadow::new(Color::BLACK.fade(0.35), [0.0, 8.0], 18.0);
    scene.add(group, Panel::new().fill(BLUE).radius(16.0).shadow(shadow)).set_frame([0.0, 30.0, 84.0, 84.0]);
    discs(scene, group).set_scale(0.8).set_position([70.0, 14.0]).set_drop_shadow(shadow);

    let group = stage(scene, 4, "Blur", "The blurred picture is kept, so it moves and fades for one quad.");
    discs(scene, group).set_blur(6.0);

    let group = stage(scene, 5, "Backdrop blur", "It blurs whatever is behind it.");
    discs(scene, group);
    let glass = Panel::new().fill(Color::WHITE.fade(0.2)).border(1.0, Color::WHITE.fade(0.6)).radius(14.0);
    let mut glass = scene.add(group, glass);
    glass.set_frame([84.0, 52.0, 116.0, 76.0]).set_clip(Clip::rounded(14.0)).set_backdrop_blur(7.0);
    glass.set_cursor(CursorIcon::Grab).on(|drag: &Dragged, cx| {
        let position = cx.node().placement().position() + drag.parent_delta;
        cx.node().set_position(position);
    });
}

fn stripes(scene: &mut Scene, parent: NodeId) -> NodeMut<'_, Panel> {
    let colors =
        Gradient::linear([0.0, 0.0], [0.3, 0.3]).colors([BLUE, VIOLET, RED, AMBER]).extend(ExtendMode::Reflect);
    let mut stripes = scene.add(parent, Panel::new().fill(colors));
    stripes.set_size(SIZE);
    stripes
}

fn discs(scene: &mut Scene, parent: NodeId) -> NodeMut<'_, Group> {
    let group = scene.add(parent, Group).handle();
    for (centre, color) in [([100.0, 52.0], RED), ([76.0, 94.0], AMBER), ([124.0, 94.0], TEAL)] {
        scene.add(group, Shape::new(Path::circle(centre, 38.0)).fill(color));
    }
    scene.node_mut(group)
}
