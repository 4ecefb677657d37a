//! Draws the manual's diagrams to PNGs, with no window: `cargo run --release --example diagrams -- FOLDER`.
//!
//! Each box is placed by the very calls that its caption names.

use std::path::PathBuf;

use thumbtack::prelude::*;

const BLUE: Color = Color::hex(0x3563e9);
const RED: Color = Color::hex(0xe5484d);
const PARENT: [f64; 2] = [220.0, 150.0];

fn main() -> Result<(), thumbtack::Error> {
    let folder = PathBuf::from(std::env::args_os().nth(1).unwrap_or("target/diagrams".into()));
    std::fs::create_dir_all(&folder)?;
    let mut headless = Headless::new()?;
    for (name, mut scene) in [("pin", pin()), ("anchors", anchors()), ("spaces", spaces())] {
        let path = folder.join(name).with_extension("png");
        headless.render(&mut scene, 2.0)?.save_png(&path)?;
        println!("Wrote {}", path.display());
    }
    Ok(())
}

fn pin() -> Scene {
    let mut scene = page();
    for (index, (point, rotation)) in [([0.0, 0.0], 0.0), ([0.5, 0.5], 0.0), ([0.5, 0.0], -0.4)].into_iter().enumerate()
    {
        let calls = format!("position [110, 65]\nanchor_point {point:?}, rotation {rotation}");
        let parent =
            figure(&mut scene, index, ["By its corner", "By its middle", "Turned about the pin"][index], calls);
        let way = Shape::new(Path::polyline([[0.0, 0.0], [110.0, 65.0]]));
        scene.add(parent, way.stroke(Stroke::new(1.0).dashes([4.0, 4.0]), RED));
        let mut sheet = sheet(&mut scene, parent, point);
        sheet.set_size([90.0, 56.0]).set_position([110.0, 65.0]).set_rotation(rotation);
    }
    scene
}

fn anchors() -> Scene {
    let mut scene = page();
    let cases = [
        ("Together: it keeps its size", [0.5, 0.5], [0.5, 0.5], [-45.0, -28.0], [45.0, 28.0]),
        ("Apart in x: its width follows", [0.0, 1.0], [1.0, 1.0], [20.0, -60.0], [-20.0, -20.0]),
        ("Apart in both", [0.5, 0.0], [1.0, 1.0], [20.0, 20.0], [-20.0, -20.0]),
    ];
    for (index, (title, min, max, offset_min, offset_max)) in cases.into_iter().enumerate() {
        let calls = format!("anchors {min:?}, {max:?}\noffsets {offset_min:?}, {offset_max:?}").replace(".0", "");
        let parent = figure(&mut scene, index, title, calls);
        scene.add(parent, paper()).set_anchors(Anchors::new(min, max)).set_offsets(offset_min, offset_max);
        for (anchor, offset) in [(min, offset_min), (max, offset_max)] {
            let diamond = Path::polygon([[0.0, -6.0], [6.0, 0.0], [0.0, 6.0], [-6.0, 0.0]]);
            let mark = scene.add(parent, Shape::new(diamond).fill(RED)).set_normalized_position(anchor).handle();
            scene.add(mark, Shape::new(Path::polyline([[0.0, 0.0], offset])).stroke(1.5, RED));
        }
    }
    scene
}

fn spaces() -> Scene {
    let mut scene = page();
    let cases = [("Y down", YAxis::Down, "the default"), ("Y up", YAxis::Up, "the parent's y_axis is Up")];
    for (index, (title, y_axis, note)) in cases.into_iter().enumerate() {
        let parent = figure(&mut scene, index, title, format!("position [50, 30]\n{note}"));
        scene.node_mut(parent).set_y_axis(y_axis);
        let arrows = Path::builder()
            .polyline([[0.0, 44.0], [0.0, 0.0], [44.0, 0.0]])
            .polyline([[-5.0, 37.0], [0.0, 44.0], [5.0, 37.0]])
            .polyline([[37.0, -5.0], [44.0, 0.0], [37.0, 5.0]])
            .build();
        scene.add(parent, Shape::new(arrows).stroke(2.0, Token::Text));
        sheet(&mut scene, parent, [0.0, 0.0]).set_size([90.0, 56.0]).set_position([50.0, 30.0]);
    }

    let parent = figure(&mut scene, 2, "The frame", "the box around a turned node,\nin its parent's space".into());
    let mut sheet = sheet(&mut scene, parent, [0.5, 0.5]);
    let frame = sheet.set_size([110.0, 56.0]).set_position([110.0, 75.0]).set_rotation(0.5).frame();
    scene.add(parent, Shape::new(Path::rect(frame)).stroke(Stroke::new(1.0).dashes([4.0, 4.0]), RED));
    scene
}

fn page() -> Scene {
    let mut scene = Scene::new([780.0, 264.0]);
    scene.set_background(Color::WHITE);
    scene
}

/// Adds one of a page's three parents, with a caption under it.
fn figure(scene: &mut Scene, index: usize, title: &str, text: String) -> NodeId {
    let corner = DVec2::new(24.0 + 256.0 * index as f64, 20.0);
    let caption = StyledText::from("").span(title, TextStyle::new().bold().size(14.0).color(Token::Text));
    let caption = Label::new(caption.plain(&format!("\n{text}"))).size(12.5).line_height(1.5).color(Token::MutedText);
    scene.add(Scene::ROOT, caption).set_position(corner + DVec2::new(0.0, PARENT[1] + 16.0));
    let parent = Panel::new().fill(Token::Background).border(1.0, Token::Border);
    scene.add(Scene::ROOT, parent).set_position(corner).set_size(PARENT).handle().id()
}

fn paper() -> Panel {
    Panel::new().fill(BLUE.fade(0.16)).border(1.5, BLUE)
}

/// Adds a sheet of paper with a pin through its anchor point.
fn sheet(scene: &mut Scene, parent: NodeId, anchor_point: [f64; 2]) -> NodeMut<'_, Panel> {
    let sheet = scene.add(parent, paper()).set_anchor_point(anchor_point).handle();
    let head = Shape::new(Path::circle([0.0, 0.0], 6.0)).fill(RED).stroke(2.0, Color::WHITE);
    scene.add(sheet, head).set_normalized_position(anchor_point);
    scene.node_mut(sheet)
}
