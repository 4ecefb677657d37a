use std::{fs, io::Write};

use glam::DVec2;
use thumbtack_paint::{Canvas, Color, Image, Item, Rect, Source};
use thumbtack_tree::{Node, Scene};
use thumbtack_widgets::{Picture, Shape};

use crate::{Document, Svg};

/// A GIF of one white pixel.
const GIF: &[u8] = b"GIF89a\x01\0\x01\0\x80\0\0\xff\xff\xff\0\0\0,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0;";

fn svg(body: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{body}</svg>"#)
}

fn show(document: &Document) -> Scene {
    let mut scene = Scene::new(document.size());
    document.add_to(&mut scene, Scene::ROOT);
    scene
}

fn load(body: &str) -> Scene {
    show(&Document::from_svg(svg(body)).unwrap())
}

fn refusal(text: impl AsRef<[u8]>) -> String {
    Document::from_svg(text).unwrap_err().cause
}

fn warnings(scene: &mut Scene) -> String {
    scene.take_problems().iter().map(|problem| format!("{problem}\n")).collect()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn data_url(bytes: &[u8]) -> String {
    format!("data:,{}", percent_encoding::percent_encode(bytes, percent_encoding::NON_ALPHANUMERIC))
}

#[test]
fn parts_are_found_by_id_have_true_frames_and_take_hits() {
    let mut scene = load(
        r#"<g id="arm" transform="translate(50 0) scale(2)"><rect id="hand" x="5" y="10" width="10" height="20"/></g>"#,
    );
    let (arm, hand) = (scene.find("arm").unwrap(), scene.find_as::<Shape>("hand").unwrap());
    assert_eq!(scene.node_mut(hand).frame().to_array(), [5.0, 10.0, 10.0, 20.0]);
    assert_eq!(scene.node_mut(arm).frame().to_array(), [60.0, 20.0, 20.0, 40.0]);
    assert_eq!([scene.hit_test([61.0, 21.0]), scene.hit_test([59.0, 21.0])], [Some(hand.id()), None]);
}

#[test]
fn clips_of_one_shape_and_of_several_limit_hits() {
    for shapes in
        [r#"<rect width="20" height="20"/>"#, r#"<rect width="20" height="20"/><circle cx="90" cy="90" r="5"/>"#]
    {
        let mut scene = load(&format!(
            r#"<clipPath id="c" transform="translate(10 0)">{shapes}</clipPath>
               <rect id="it" width="100" height="100" clip-path="url(#c)"/>"#
        ));
        assert_eq!([scene.hit_test([25.0, 5.0]), scene.hit_test([5.0, 5.0])], [scene.find("it"), None]);
    }
}

#[test]
fn a_blur_goes_inside_the_clip_and_other_filters_are_named() {
    let mut scene = load(
        r#"<filter id="soft"><feGaussianBlur stdDeviation="2 3"/></filter>
           <filter id="noise"><feTurbulence/></filter>
           <clipPath id="c"><circle r="30"/></clipPath>
           <g id="outer" filter="url(#soft)" clip-path="url(#c)"><rect width="40" height="40"/></g>
           <g filter="url(#noise)"><rect id="plain" x="50" width="40" height="40"/></g>"#,
    );
    let outer = scene.node(scene.find("outer").unwrap());
    assert!(outer.clip().is_some() && outer.effects().blur == DVec2::ZERO);
    assert!(outer.subtree().any(|node| scene.node(node).effects().blur == DVec2::new(2.0, 3.0)));
    assert!(warnings(&mut scene).contains("\"noise\" was left out: it uses feTurbulence"));
    assert_eq!(scene.hit_test([60.0, 10.0]), scene.find("plain"));
}

#[test]
fn a_repeating_pattern_is_drawn_into_an_image() {
    let scene = load(
        r#"<linearGradient id="g"><stop stop-color="black"/><stop offset="1" stop-color="lime"/></linearGradient>
           <pattern id="p" x="3" width="10" height="10" patternUnits="userSpaceOnUse">
             <rect width="5" height="5" fill="red" opacity="0.5"/><rect y="8" width="10" height="2" fill="url(#g)"/>
           </pattern>
           <rect id="it" width="100" height="100" fill="url(#p)"/>"#,
    );
    let fill = scene.node(scene.find_as::<Shape>("it").unwrap()).fill.clone().unwrap();
    let Some(Source::Pattern(pattern)) = fill.source.as_deref() else { panic!("no pattern") };
    let at = |x, y| {
        let pixel = pattern.transform.inverse().transform_point2(DVec2::new(x, y)).as_uvec2();
        pattern.image.pixels().as_chunks::<4>().0[(pixel.y * pattern.image.size().x + pixel.x) as usize]
    };
    assert_eq!([at(7.0, 2.0), at(9.0, 2.0), at(5.51, 9.0)], [[255, 0, 0, 128], [0; 4], [0, 64, 0, 255]]);
}

#[test]
fn an_image_is_decoded_once_however_often_it_is_used() {
    let scene = load(&format!(r##"<image id="a" href="{}"/><use href="#a" x="5"/>"##, data_url(GIF)));
    let pictures = scene.node(Scene::ROOT).subtree().filter_map(|node| scene.typed::<Picture>(node));
    let images: Vec<Image> = pictures.map(|picture| scene.node(picture).image.clone()).collect();
    assert_eq!((images.len(), images[0].pixels()), (2, &[255; 4][..]));
    assert_eq!(images[0], images[1]);
}

#[test]
fn only_files_in_its_own_folder_are_read() {
    let top = tempfile::tempdir().unwrap();
    let (folder, outside) = (top.path().join("art"), top.path().join("outside.gif"));
    fs::create_dir_all(folder.join("sub")).unwrap();
    fs::write(folder.join("sub/my é.gif"), GIF).unwrap();
    fs::write(&outside, GIF).unwrap();
    let shows = |href: &str| {
        let file = folder.join("drawing.SVG");
        fs::write(&file, svg(&format!(r#"<image id="it" href="{href}"/>"#))).unwrap();
        let mut scene = show(&Document::open(&file).unwrap());
        assert_eq!(scene.find("it").is_none(), warnings(&mut scene).contains(href), "{href}");
        scene.find("it").is_some()
    };
    assert!(shows("sub/my%20é.gif"));
    for href in ["../outside.gif", "sub/%2e%2e/../outside.gif", outside.to_str().unwrap(), "missing.gif", "sub"] {
        assert!(!shows(href), "{href}");
    }
    assert!(!shows(&format!("file://{}", outside.display())));
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&outside, folder.join("link.gif")).unwrap();
        assert!(!shows("link.gif"));
    }
}

#[test]
fn the_same_drawing_loads_however_it_was_saved() {
    let text = format!("<?xml version='1.0'?>\r\n<!-- é -->\r\n{}", svg(r#"<rect id="é" width="5" height="5"/>"#));
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [format!("\u{feff}{text}").into_bytes(), gzip(text.as_bytes()), utf16] {
        assert!(show(&Document::from_svg(bytes).unwrap()).find("é").is_some());
    }
}

#[test]
fn broken_files_are_refused_with_their_cause() {
    let good = svg("<rect/>");
    for (bytes, cause) in [
        (&b" \n"[..], "empty"),
        (GIF, "not an SVG"),
        (b"<html/>", "root element is <html>"),
        (&good.as_bytes()[..good.len() - 6], "cut short"),
        (&gzip(good.as_bytes())[..30], "cannot decompress"),
        (br#"<svg width="0" height="5"/>"#, "above zero"),
    ] {
        assert!(refusal(bytes).contains(cause), "{}", refusal(bytes));
    }
    assert_eq!(Document::from_svg(svg("\n<g>\n</a>")).unwrap_err().position, Some((3, 1)));
}

#[test]
fn runaway_expansion_is_refused() {
    let levels = |level: &dyn Fn(usize, usize) -> String| (1..12).map(|n| level(n, n - 1)).collect::<String>();
    let ten = |element: String| element.repeat(10);
    let line = r#"d="M0 0 1 1 2 2 3 3 4 4 5 5 6 6 7 7 8 8 9 9""#;
    for body in [
        levels(&|n, m| format!("<g id='{n}'>{}</g>", ten(format!("<use href='#{m}'/>")))),
        levels(&|n, m| format!("<g marker-mid='url(#{m})'><marker id='{n}'><path {line}/></marker></g>")),
        format!("<text>{}</text>", "word ".repeat(20_000)),
        levels(&|n, m| format!("<mask id='{n}'>{}</mask>", ten(format!("<path {line} mask='url(#{m})'/>")))),
        levels(&|n, m| format!("<pattern id='{n}' fill='url(#{m})'>{}</pattern>", ten(format!("<path {line}/>")))),
        levels(&|n, m| {
            format!("<style>#p{n}{{marker:url(#{m})}}</style><marker id='{n}'><path id='p{n}' {line}/></marker>")
        }),
    ] {
        assert!(refusal(svg(&body)).contains("over the limit"), "{body}");
    }
    let entity = format!("<!DOCTYPE svg [<!ENTITY e '{}'>]>", "x".repeat(100_000));
    assert!(refusal(entity.clone() + &svg(&"&e;".repeat(10_000))).contains("entities expand"));
    assert!(Document::from_svg(entity + &svg("&e;")).is_ok());

    let mut huge = GIF.to_vec();
    huge[6..10].fill(0xff);
    assert!(refusal(svg(&format!("<image href='{}'/>", data_url(&huge)))).contains("images are over the limit"));
}

#[test]
fn nesting_is_limited_through_references_too() {
    let nested =
        |depth: usize| svg(&("<g opacity='.9'>".repeat(depth) + "<circle id='it' r='9'/>" + &"</g>".repeat(depth)));
    assert!(show(&Document::from_svg(nested(1000)).unwrap()).find("it").is_some());
    assert!(refusal(nested(100_000)).contains("nests deeper"));
    let chain: String = (0..5000).map(|n| format!("<mask id='{}' mask='url(#{n})'/>", n + 1)).collect();
    assert!(refusal(svg(&chain)).contains("nests deeper"));
}

#[test]
fn icons_share_paths_and_change_only_current_color() {
    let icon = Svg::parse(svg(
        r#"<circle cx="50" cy="50" r="9" fill="currentColor" fill-opacity="0.5"/><rect width="5" height="5"/>
           <rect width="5" height="5" color="blue" fill="currentColor"/>"#,
    ))
    .unwrap();
    let painted = |icon: Svg| {
        let mut canvas = Canvas::new(Rect::new(0.0, 0.0, 24.0, 24.0));
        icon.paint(&mut canvas);
        let fill =
            |item: &Item| if let Item::Path { path, brush, .. } = item { Some((path.id(), brush.color)) } else { None };
        canvas.finish().unwrap().items().iter().filter_map(fill).collect::<(Vec<_>, Vec<_>)>()
    };
    let ((paths, colors), (other_paths, _)) = (painted(icon.clone().color(Color::hex(0xff0000))), painted(icon));
    assert_eq!(paths, other_paths);
    assert_eq!(colors, [Color::rgba(255, 0, 0, 128), Color::BLACK, Color::hex(0x0000ff)]);
}

#[test]
fn an_icon_with_effects_follows_its_size_and_color() {
    let icon = Svg::parse(svg(r#"<g opacity="0.5"><rect width="50" height="50" fill="currentColor"/></g>"#)).unwrap();
    let mut scene = Scene::new([100.0, 100.0]);
    let icon = scene.add(Scene::ROOT, icon).handle();
    let mut counts = Vec::new();
    for (color, width) in [(Color::WHITE, 20.0), (Color::hex(0x123456), 60.0)] {
        scene.node_mut(icon).set_size([width, 20.0]).set_color(color);
        assert_eq!(scene.hit_test([width / 2.0 - 1.0, 9.0]), Some(icon.id()));
        let shape = scene.node(icon).subtree().find_map(|node| scene.typed::<Shape>(node)).unwrap();
        assert_eq!(scene.node(shape).fill, Some(color.into()));
        assert_eq!(scene.node_mut(shape).world_corners()[2], DVec2::new(width / 2.0, 10.0));
        counts.push(scene.node_count());
    }
    assert_eq!(counts[0], counts[1]);
}

#[test]
fn an_aria_label_or_else_a_title_becomes_the_accessible_label() {
    let svg = r#"<svg viewBox="0 0 9 9">
        <circle id="a" r="1" aria-label="Andorra"><title>A circle</title></circle>
        <g id="b"><title> Belize </title><circle id="c" r="1"/></g>
    </svg>"#;
    let mut scene = Scene::new([9.0, 9.0]);
    Document::from_svg(svg).unwrap().add_to(&mut scene, Scene::ROOT);
    let labels = ["a", "b", "c"].map(|id| scene.node(scene.find(id).unwrap()).accessible_label());
    assert_eq!(labels, [Some("Andorra"), Some("Belize"), None]);
}

#[test]
fn a_non_scaling_stroke_is_reported() {
    let line = |style: &str| warnings(&mut load(&format!(r#"<path d="M0 0h9" stroke="red" {style}/>"#)));
    assert!(line(r#"style="vector-effect: non-scaling-stroke""#).contains("`vector-effect"));
    assert_eq!(line(r#"vector-effect="none""#), "");
}
