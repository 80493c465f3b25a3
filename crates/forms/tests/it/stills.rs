use std::collections::HashSet;

use image::RgbImage;
use rorschach_forms::{Epicycles, Julia, Lsystem, Mandelbrot, Reaction, Recipe, Walk};
use usvg::{Node, Tree};

const SIZE: [u32; 2] = [400, 300];

fn picture(recipe: &Recipe, size: [u32; 2]) -> RgbImage {
    image::load_from_memory(&recipe.grow(1).unwrap().form.still(size).png()).unwrap().into_rgb8()
}

fn sprig(generations: u32) -> Recipe {
    Recipe::Lsystem(Lsystem { generations, ..Lsystem::classic("sprig").unwrap() })
}

#[test]
fn a_plant_has_three_greens_by_depth_and_smooth_edges() {
    let picture = picture(&sprig(3), [900, 900]);
    let colours: HashSet<[u8; 3]> = picture.pixels().map(|pixel| pixel.0).collect();
    let foot: HashSet<[u8; 3]> = (0..900).map(|x| picture.get_pixel(x, 835).0).collect();
    assert!(foot.contains(&[0x25, 0x4c, 0x39]) && !foot.contains(&[0x4c, 0x78, 0x41]));
    assert!(colours.contains(&[0x4c, 0x78, 0x41]) && colours.contains(&[0x90, 0xa8, 0x58]));
    assert!(colours.len() > 50, "{} shades cannot be antialiased", colours.len());
}

#[test]
fn an_svg_holds_every_segment() {
    let svg = sprig(3).grow(1).unwrap().form.still(SIZE).svg();
    let tree = Tree::from_str(&svg, &Default::default(), &Default::default()).unwrap();
    let Node::Group(pens) = &tree.root().children()[1] else { panic!("{svg}") };
    let lines = |node: &Node| match node {
        Node::Path(path) => {
            path.data().verbs().iter().filter(|verb| format!("{verb:?}") == "Line").count()
        }
        _ => 0,
    };
    assert_eq!(pens.children().iter().map(lines).sum::<usize>(), 125);
}

#[test]
fn the_innermost_band_of_the_disc_is_the_unit_circle() {
    let disc = Recipe::Julia(Julia { c: [0.0, 0.0], ..Julia::default() });
    let svg = disc.grow(1).unwrap().form.still(SIZE).svg();
    let tree = Tree::from_str(&svg, &Default::default(), &Default::default()).unwrap();
    let Some(Node::Path(inside)) = tree.root().children().last() else { panic!("no bands") };
    assert!(inside.data().points().len() > 1000);
    for point in inside.data().points() {
        crate::assert_near((point.x - 200.0).hypot(point.y - 150.0).into(), 120.0, 0.6);
    }
}

#[test]
fn every_family_fills_its_picture_and_survives_a_tiny_one() {
    for recipe in [
        sprig(7),
        Recipe::Lsystem(Lsystem { generations: 17, ..Lsystem::classic("dragon").unwrap() }),
        Recipe::Walk(Walk::default()),
        Recipe::Julia(Julia::default()),
        Recipe::Mandelbrot(Mandelbrot::default()),
        Recipe::Epicycles(Epicycles::default()),
        Recipe::Reaction(Reaction { steps: 500, ..Reaction::default() }),
    ] {
        let still = picture(&recipe, SIZE);
        let inked: Vec<_> = still.enumerate_pixels().filter(|(.., pixel)| pixel[2] < 200).collect();
        let spread = |at: Vec<u32>| at.iter().max().unwrap() - at.iter().min().unwrap();
        let wide = spread(inked.iter().map(|pixel| pixel.0).collect());
        let tall = spread(inked.iter().map(|pixel| pixel.1).collect());
        assert!(wide > 320 || tall > 240, "{}: {wide} by {tall}", recipe.name());
        assert_eq!(picture(&recipe, [1, 2]).dimensions(), (1, 2));
    }
}

#[test]
fn a_bush_that_overdraws_itself_keeps_its_trunk() {
    let bush = Lsystem { generations: 17, turn: 9.0, ..Lsystem::new("X", &["X=F[+X][-X]"]) };
    let picture = picture(&Recipe::Lsystem(bush), SIZE);
    assert!(
        (225..270).all(|row| (0..SIZE[0]).any(|column| picture.get_pixel(column, row)[2] < 150))
    );
}

#[test]
fn a_star_traced_a_thousand_times_looks_as_if_traced_once() {
    let star = |generations| Lsystem { generations, turn: 179.0, ..Lsystem::new("F", &["F=F+F"]) };
    let [once, often] =
        [9, 19].map(|generations| picture(&Recipe::Lsystem(star(generations)), [900, 900]));
    assert!(once.iter().zip(often.iter()).all(|(once, often)| once.abs_diff(*often) <= 1));
}
