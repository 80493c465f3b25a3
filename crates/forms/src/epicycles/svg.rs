//! Turns a drawing into one closed outline.

use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use kurbo::{PathEl, Point, Rect, Vec2};
use usvg::roxmltree::{Document, ParsingOptions};
use usvg::tiny_skia_path::{self, PathSegment};
use usvg::{Group, ImageHrefResolver, Node, Options, Resolvers, Tree};

use super::Outline;
use super::tour::{Piece, sample_tour, sides};
use super::vetting::{SVG_LIMIT, vet};
use crate::FormError;

/// None of these is part of an outline, and each can hold more of itself, level upon level.
const UNADORNED: &str = "* { marker: none !important; clip-path: none !important; \
    mask: none !important; filter: none !important } \
    pattern * { fill: black !important; stroke: none !important }";

/// A drawing of more segments than this is followed less closely, since few samples are taken.
const FINE_SEGMENTS: f64 = 10_000.0;

/// usvg's own limit on nesting needs more stack than a thread has.
const DEEPEST: u32 = 256;

fn fault(problem: impl Display) -> FormError {
    FormError::Outline(problem.to_string())
}

impl Outline {
    pub fn from_svg_file(path: &Path) -> Result<Self, FormError> {
        let unopened = |error| fault(format!("cannot open the outline; check its path: {error}"));
        Self::from_svg(File::open(path).map_err(unopened)?)
    }

    /// Every visible path and shape of an SVG file, joined, centred and scaled to reach 1.
    pub fn from_svg(file: impl Read) -> Result<Self, FormError> {
        let tree = read_tree(file)?;
        let mut paths = Vec::new();
        collect(tree.root(), &mut paths);
        let segments: usize = paths.iter().map(|path| path.data().len()).sum();
        let tolerance = (1e-4 * (segments as f64 / FINE_SEGMENTS).powi(2)).clamp(1e-4, 0.02);
        let placed = |path: &usvg::Path| {
            let placed = path.data().clone().transform(path.abs_transform())?;
            Some(pieces(&placed, path.fill().is_some(), tolerance))
        };
        let mut shapes = paths.into_iter().filter_map(placed).peekable();

        let page = Rect::new(0.0, 0.0, tree.size().width().into(), tree.size().height().into());
        let backdrops = std::iter::from_fn(|| shapes.next_if(|shape| is_backdrop(shape, page)));
        let backdrop = backdrops.last();
        let lone_backdrop = backdrop.filter(|_| shapes.peek().is_none());
        let points = sample_tour(shapes.chain(lone_backdrop).flatten()).ok_or_else(|| {
            fault("it has no visible path or shape: convert text to paths, and trace any image")
        })?;
        Ok(Self::Points(points))
    }
}

fn read_tree(file: impl Read) -> Result<Tree, FormError> {
    let mut bytes = Vec::new();
    let length = file.take(SVG_LIMIT as u64 + 1).read_to_end(&mut bytes);
    if length.map_err(|error| fault(format!("it cannot be read: {error}")))? > SVG_LIMIT {
        return Err(fault("it is larger than 32 MiB: save the outline alone, as plain SVG"));
    }
    let not_svg = |error| fault(format!("{error}: save it as plain, uncompressed SVG"));
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    let parsing = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text.trim_start(), parsing)
        .map_err(|error| not_svg(usvg::Error::ParsingFailed(error)))?;
    vet(&document).map_err(fault)?;
    // A drawing's pictures have no outline, so no other file is ever opened.
    let image_href = ImageHrefResolver {
        resolve_data: Box::new(|_, _, _, _| None),
        resolve_string: Box::new(|_, _, _| None),
    };
    let options =
        Options { style_sheet: Some(UNADORNED.into()), max_depth: DEEPEST, ..Options::default() };
    Tree::from_xmltree(&document, &options, &Resolvers { image_href }).map_err(not_svg)
}

fn collect<'a>(group: &'a Group, paths: &mut Vec<&'a usvg::Path>) {
    for node in group.children() {
        match node {
            Node::Group(group) if group.opacity().get() > 0.0 => collect(group, paths),
            Node::Path(path) if path.is_visible() => paths.push(path),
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

/// `tolerance` is a share of the path's size.
fn pieces(path: &tiny_skia_path::Path, is_filled: bool, tolerance: f64) -> Vec<Piece> {
    let point = |at: tiny_skia_path::Point| Point::new(at.x.into(), at.y.into());
    let curves = path.segments().map(|segment| match segment {
        PathSegment::MoveTo(to) => PathEl::MoveTo(point(to)),
        PathSegment::LineTo(to) => PathEl::LineTo(point(to)),
        PathSegment::QuadTo(handle, to) => PathEl::QuadTo(point(handle), point(to)),
        PathSegment::CubicTo(one, other, to) => {
            PathEl::CurveTo(point(one), point(other), point(to))
        }
        PathSegment::Close => PathEl::ClosePath,
    });
    let extent = f64::from(path.bounds().width().max(path.bounds().height()));
    let mut pieces: Vec<Piece> = Vec::new();
    kurbo::flatten(curves, (extent * tolerance).max(1e-9), |element| {
        match (element, pieces.last_mut()) {
            (PathEl::MoveTo(to), _) => pieces.push(Piece { points: vec![to], is_filled }),
            (PathEl::LineTo(to), Some(piece)) => piece.points.push(to),
            (PathEl::ClosePath, Some(piece)) => piece.points.push(piece.points[0]),
            _ => {}
        }
    });
    pieces
}
