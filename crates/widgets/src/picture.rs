//! An image.

use glam::{DAffine2, DVec2};
use thumbtack_paint::{BoxStyle, Brush, Canvas, Color, CornerRadii, ExtendMode, Image, Pattern, Rect, Sampling, YAxis};
use thumbtack_tree::{AccessContext, KnownSize, Node, Role};

/// How a picture is sized within its node's bounds.
#[doc(alias("contentsGravity", "ObjectFit"))]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum ImageFit {
    /// As large as fits, keeping its aspect.
    #[default]
    Contain,
    /// As small as covers the bounds, keeping its aspect. The rest is cut off.
    Cover,
    /// Stretched over the bounds.
    Fill,
    /// One pixel to a unit. What does not fit is cut off.
    Original,
    /// Like [`ImageFit::Contain`], but never enlarged.
    ScaleDown,
    /// Repeated from the top left corner, one pixel to a unit.
    Tile,
    /// Stretched over the bounds, except for margins of so many pixels at the top, right, bottom and left. Corners
    /// keep their size, and shrink together only where the bounds are too small for them.
    #[doc(alias("Scale9Sprite", "contentsCenter"))]
    NineSlice([f64; 4]),
}

/// Shows an [`Image`]. Until its size is set it measures one unit to a pixel; given one side, it keeps its aspect. A
/// container that is short of room shrinks it.
///
/// ```
/// # use thumbtack_paint::Image;
/// # use thumbtack_tree::Scene;
/// # use thumbtack_widgets::{ImageFit, Picture};
/// let photo = Image::from_rgba(4, 2, vec![255; 4 * 2 * 4])?;
/// let mut scene = Scene::new([200.0, 100.0]);
/// let mut avatar = scene.add(Scene::ROOT, Picture::new(photo).fit(ImageFit::Cover).radius(8.0));
/// assert_eq!(avatar.set_width(80.0).size().y, 40.0);
///
/// // Pixels may change on every frame.
/// avatar.image.edit().fill(128);
/// # Ok::<(), thumbtack_paint::ImageError>(())
/// ```
#[doc(alias("Sprite", "UIImageView", "RawImage"))]
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    /// The pixels.
    pub image: Image,
    /// The part of the image to show, in its pixels, such as one frame of a sprite sheet. `None` is all of it.
    pub region: Option<Rect>,
    /// How it is sized.
    pub fit: ImageFit,
    /// Where it sits when it is not the size of the bounds, from `[0, 0]` at the top left to `[1, 1]`.
    pub align: DVec2,
    /// Multiplies every pixel.
    pub tint: Color,
    /// How it is read between its pixels.
    pub sampling: Sampling,
    /// Rounds the corners of what shows, clockwise from the top left.
    pub radii: CornerRadii,
}

impl Picture {
    /// The whole image, centred, as large as fits.
    pub fn new(image: Image) -> Self {
        Self {
            image,
            region: None,
            fit: ImageFit::Contain,
            align: DVec2::splat(0.5),
            tint: Color::WHITE,
            sampling: Sampling::Smooth,
            radii: CornerRadii::ZERO,
        }
    }

    /// With only this part of the image, in its pixels.
    #[doc(alias("SpriteFrame", "contentsRect"))]
    #[must_use]
    pub fn region(self, region: impl Into<Rect>) -> Self {
        Self { region: Some(region.into()), ..self }
    }

    /// With this way of sizing it.
    #[must_use]
    pub fn fit(self, fit: ImageFit) -> Self {
        Self { fit, ..self }
    }

    /// With this alignment, from `[0, 0]` at the top left to `[1, 1]`.
    #[must_use]
    pub fn align(self, align: impl Into<DVec2>) -> Self {
        Self { align: align.into(), ..self }
    }

    /// With every pixel multiplied by this colour.
    #[must_use]
    pub fn tint(self, tint: Color) -> Self {
        Self { tint, ..self }
    }

    /// With this way of reading between pixels.
    #[must_use]
    pub fn sampling(self, sampling: Sampling) -> Self {
        Self { sampling, ..self }
    }

    /// With these corner radii: one number, or four.
    #[must_use]
    pub fn radius(self, radii: impl Into<CornerRadii>) -> Self {
        Self { radii: radii.into(), ..self }
    }

    fn source(&self) -> Rect {
        self.region.map_or(self.image.bounds(), |region| region.intersection(self.image.bounds()))
    }

    /// Paints what shows within `window` of the pixels `source`, stretched over `target`.
    fn paint_piece(&self, canvas: &mut Canvas, source: Rect, target: Rect, window: Rect, radii: CornerRadii) {
        if source.area() == 0.0 || target.area() == 0.0 || window.area() == 0.0 {
            return;
        }
        let scale = target.size() / source.size();
        let pattern = Pattern::new(self.image.clone())
            .region(source)
            .transform(DAffine2::from_scale_angle_translation(scale, 0.0, target.min - source.min * scale))
            .extend(if self.fit == ImageFit::Tile { ExtendMode::Repeat } else { ExtendMode::Pad })
            .sampling(self.sampling);
        let fill = Brush { color: self.tint, ..pattern.into() };
        canvas.draw_box(window, &BoxStyle { fill, radii, ..BoxStyle::default() });
    }

    fn paint_slices(&self, canvas: &mut Canvas, margins: [f64; 4]) {
        let [top, right, bottom, left] = margins.map(|margin| margin.max(0.0));
        let cuts = |rect: Rect, near: DVec2, far: DVec2| {
            let shrink = (rect.size() / (near + far).max(DVec2::splat(f64::MIN_POSITIVE))).min_element().min(1.0);
            [rect.min, rect.min + near * shrink, rect.max - far * shrink, rect.max]
        };
        let (source, bounds) = (self.source(), canvas.bounds());
        let from = cuts(source, DVec2::new(left, top), DVec2::new(right, bottom));
        let to = cuts(bounds, from[1] - from[0], from[3] - from[2]);
        for (column, row) in (0..9).map(|cell| (cell % 3, cell / 3)) {
            let cell = |cuts: [DVec2; 4]| Rect {
                min: DVec2::new(cuts[column].x, cuts[row].y),
                max: DVec2::new(cuts[column + 1].x, cuts[row + 1].y),
            };
            let target = cell(to);
            let is_outer = |corner: usize| target.corners()[corner] == bounds.corners()[corner];
            let radii = std::array::from_fn(|corner| if is_outer(corner) { self.radii.0[corner] } else { 0.0 });
            self.paint_piece(canvas, cell(from), target, target, CornerRadii(radii));
        }
    }

    fn paint_upright(&self, canvas: &mut Canvas) {
        let (source, bounds) = (self.source(), canvas.bounds());
        let stretch = bounds.size() / source.size();
        let size = match self.fit {
            ImageFit::Contain => source.size() * stretch.min_element(),
            ImageFit::Cover => source.size() * stretch.max_element(),
            ImageFit::Fill => bounds.size(),
            ImageFit::Original => source.size(),
            ImageFit::ScaleDown => source.size() * stretch.min_element().min(1.0),
            ImageFit::Tile => {
                let first = Rect::from_origin_size(bounds.min, source.size());
                return self.paint_piece(canvas, source, first, bounds, self.radii);
            }
            ImageFit::NineSlice(margins) => return self.paint_slices(canvas, margins),
        };
        let target = Rect::from_origin_size(bounds.min + (bounds.size() - size) * self.align, size);
        self.paint_piece(canvas, source, target, target.intersection(bounds), self.radii);
    }
}

impl Node for Picture {
    fn measure(&mut self, known: KnownSize) -> Option<DVec2> {
        let source = self.source();
        if source.area() == 0.0 {
            return Some(DVec2::ZERO);
        }
        let size = source.size();
        let keeps_aspect = !matches!(self.fit, ImageFit::Original | ImageFit::Tile | ImageFit::NineSlice(_));
        let scale = known.width.map(|width| width / size.x).or(known.height.map(|height| height / size.y));
        Some(size * scale.filter(|_| keeps_aspect).unwrap_or(1.0))
    }

    fn min_width(&mut self) -> Option<f64> {
        Some(0.0)
    }

    fn paint(&self, canvas: &mut Canvas) {
        canvas.with_y_down(canvas.bounds().center(), |canvas| self.paint_upright(canvas));
    }

    fn accessibility(&self, cx: &mut AccessContext<'_>) {
        cx.set_role(Role::Image);
    }

    fn y_axis(&self) -> Option<YAxis> {
        Some(YAxis::Down)
    }
}

#[cfg(test)]
mod tests {
    use thumbtack_paint::{Item, Source};
    use thumbtack_tree::{Align, Flex, Group, Scene};

    use super::*;

    fn picture() -> Picture {
        Picture::new(Image::from_rgba(40, 20, vec![255; 40 * 20 * 4]).unwrap())
    }

    /// Each painted box, with the pixels that it shows.
    fn pieces(picture: &Picture, width: f64, height: f64) -> Vec<[[f64; 4]; 2]> {
        let mut canvas = Canvas::new(Rect::new(0.0, 0.0, width, height));
        picture.paint(&mut canvas);
        let piece = |item: &Item| {
            let Item::Box(item) = item else { panic!("{item:?} is no box") };
            let Some(Source::Pattern(pattern)) = item.source.as_deref() else { panic!("{item:?} has no image") };
            let pixels = item.rect.transform(&pattern.transform.inverse());
            [item.rect, pixels].map(|rect| rect.to_array().map(|number| (number * 1e6).round() / 1e6))
        };
        canvas.finish().unwrap().items().iter().map(piece).collect()
    }

    #[test]
    fn each_fit_shows_the_right_pixels_in_the_right_place() {
        let (whole, bounds) = ([0.0, 0.0, 40.0, 20.0], [0.0, 0.0, 80.0, 80.0]);
        for (fit, expected) in [
            (ImageFit::Contain, [[0.0, 20.0, 80.0, 40.0], whole]),
            (ImageFit::Cover, [bounds, [10.0, 0.0, 20.0, 20.0]]),
            (ImageFit::Fill, [bounds, whole]),
            (ImageFit::Original, [[20.0, 30.0, 40.0, 20.0], whole]),
            (ImageFit::ScaleDown, [[20.0, 30.0, 40.0, 20.0], whole]),
            (ImageFit::Tile, [bounds, bounds]),
        ] {
            assert_eq!(pieces(&picture().fit(fit), 80.0, 80.0), [expected], "{fit:?}");
        }
        let right = picture().fit(ImageFit::Cover).align([1.0, 0.0]);
        assert_eq!(pieces(&right, 80.0, 80.0), [[bounds, [20.0, 0.0, 20.0, 20.0]]]);
    }

    #[test]
    fn nine_slice_corners_keep_their_size_until_they_meet() {
        let frame = picture().region([20.0, 0.0, 20.0, 20.0]).fit(ImageFit::NineSlice([2.0, 4.0, 6.0, 8.0]));
        let large = pieces(&frame, 100.0, 50.0);
        assert_eq!(large[0], [[0.0, 0.0, 8.0, 2.0], [20.0, 0.0, 8.0, 2.0]]);
        assert_eq!(large[4], [[8.0, 2.0, 88.0, 42.0], [28.0, 2.0, 8.0, 12.0]]);
        assert_eq!(large[8], [[96.0, 44.0, 4.0, 6.0], [36.0, 14.0, 4.0, 6.0]]);
        assert_eq!(pieces(&frame, 6.0, 50.0)[0], [[0.0, 0.0, 4.0, 1.0], [20.0, 0.0, 8.0, 2.0]]);
    }

    #[test]
    fn it_measures_its_region_and_keeps_its_aspect() {
        let mut scene = Scene::new([100.0, 100.0]);
        let mut node = scene.add(Scene::ROOT, picture());
        assert_eq!(node.size(), DVec2::new(40.0, 20.0));
        node.region = Some(Rect::new(30.0, 0.0, 50.0, 20.0));
        assert_eq!(node.size(), DVec2::new(10.0, 20.0));
        assert_eq!(node.set_height(60.0).size(), DVec2::new(30.0, 60.0));
    }

    #[test]
    fn it_shrinks_in_a_narrow_row_and_keeps_its_aspect() {
        let mut scene = Scene::new([100.0, 100.0]);
        let row = scene.add(Scene::ROOT, Group).set_layout(Flex::row().align(Align::Start)).set_width(30.0).handle();
        scene.add(row, Group).set_width(10.0);
        assert_eq!(scene.add(row, picture()).size(), DVec2::new(20.0, 10.0));
    }

    #[test]
    fn a_region_off_the_image_paints_nothing() {
        for fit in [ImageFit::Contain, ImageFit::Cover, ImageFit::Tile, ImageFit::NineSlice([2.0; 4])] {
            assert!(pieces(&picture().fit(fit).region([50.0, 0.0, 5.0, 5.0]), 80.0, 80.0).is_empty(), "{fit:?}");
        }
    }
}
