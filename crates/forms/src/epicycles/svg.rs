//! Turns a drawing into one closed outline.

use std::io::Read;

use kurbo::{BezPath, PathEl, Point, Rect, Vec2};
use usvg::tiny_skia_path::{self, PathSegment};
use usvg::{Group, ImageHrefResolver, Node, Options, Resolvers, Tree};

use super::Outline;
use super::tour::{Piece, sample_tour, sides};
use crate::FormError;

/// The largest drawing that is read, in bytes.
const SVG_LIMIT: u64 = 32 << 20;

impl Outline {
    /// Every visible path and shape of an SVG file, joined, centred and scaled to reach 1.
    pub fn from_svg(file: impl Read) -> Result<Self, FormError> {
        let fault = |problem: &str| FormError::Outline(problem.to_owned());
        let mut bytes = Vec::new();
        let length = file.take(SVG_LIMIT + 1).read_to_end(&mut bytes);
        if length.map_err(|error| fault(&format!("it cannot be read: {error}")))? as u64 > SVG_LIMIT
        {
            return Err(fault("it is larger than 32 MiB: save the outline alone, as plain SVG"));
        }
        // A drawing's pictures have no outline, so no other file is ever opened.
        let image_href = ImageHrefResolver {
            resolve_data: Box::new(|_, _, _, _| None),
            resolve_string: Box::new(|_, _, _| None),
        };
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        let tree =
            Tree::from_str(text.trim_start(), &Options::default(), &Resolvers { image_href })
                .map_err(|error| fault(&format!("{error}: save it as plain, uncompressed SVG")))?;

        let mut shapes = Vec::new();
        collect(tree.root(), &mut shapes);
        let page = Rect::new(0.0, 0.0, tree.size().width().into(), tree.size().height().into());
        while shapes.len() > 1 && is_backdrop(&shapes[0], page) {
            shapes.remove(0);
        }
        let points = sample_tour(shapes.into_iter().flatten().collect()).ok_or_else(|| {
            fault("it has no visible path or shape: convert text to paths, and trace any image")
        })?;
        Ok(Self::Points(points))
    }
}

fn collect(group: &Group, shapes: &mut Vec<Vec<Piece>>) {
    for node in group.children() {
        match node {
            Node::Group(group) if group.opacity().get() > 0.0 => collect(group, shapes),
            Node::Path(path) if path.is_visible() => {
                let placed = path.data().clone().transform(path.abs_transform());
                shapes.extend(placed.map(|placed| pieces(&placed, path.fill().is_some())));
            }
            _ => {}
        }
    }
}

/// Figma and Illustrator paint a page's background as a rectangle under everything else.
fn is_backdrop(shape: &[Piece], page: Rect) -> bool {
    let [Piece { points, is_filled: true }] = shape else { return false };
    let on_page = |at: Point| Vec2::new(at.x.clamp(0.0, page.x1), at.y.clamp(0.0, page.y1));
    let area = sides(points).map(|(from, to)| on_page(from).cross(on_page(to))).sum::<f64>() / 2.0;
    area.abs() > 0.97 * page.area()
}

fn pieces(path: &tiny_skia_path::Path, is_filled: bool) -> Vec<Piece> {
    let point = |at: tiny_skia_path::Point| Point::new(at.x.into(), at.y.into());
    let curves: BezPath = (path.segments())
        .map(|segment| match segment {
            PathSegment::MoveTo(to) => PathEl::MoveTo(point(to)),
            PathSegment::LineTo(to) => PathEl::LineTo(point(to)),
            PathSegment::QuadTo(handle, to) => PathEl::QuadTo(point(handle), point(to)),
            PathSegment::CubicTo(one, other, to) => {
                PathEl::CurveTo(point(one), point(other), point(to))
            }
            PathSegment::Close => PathEl::ClosePath,
        })
        .collect();
    let extent = f64::from(path.bounds().width().max(path.bounds().height()));
    let mut pieces: Vec<Piece> = Vec::new();
    kurbo::flatten(curves, (extent * 1e-4).max(1e-9), |element| {
        match (element, pieces.last_mut()) {
            (PathEl::MoveTo(to), _) => pieces.push(Piece { points: vec![to], is_filled }),
            (PathEl::LineTo(to), Some(piece)) => piece.points.push(to),
            (PathEl::ClosePath, Some(piece)) => piece.points.push(piece.points[0]),
            _ => {}
        }
    });
    pieces
}
