//! What it costs to grow each form, to rasterise it for its shader, and to sketch it.
#![expect(clippy::print_stdout, reason = "a benchmark prints its table")]

use std::hint::black_box;
use std::time::Instant;

use rorschach_forms::{
    Epicycles, Julia, Lsystem, Mandelbrot, Outline, Reaction, Recipe, Shape, Walk,
};

/// The least of several runs, which is the one that other programs disturbed least.
fn milliseconds<T>(mut work: impl FnMut() -> T) -> f64 {
    let run = |_| {
        let start = Instant::now();
        black_box(work());
        start.elapsed().as_secs_f64() * 1e3
    };
    (0..5).map(run).fold(f64::INFINITY, f64::min)
}

fn main() {
    let classic = |name| Lsystem::classic(name).expect("a classic");
    let older = |name, generations| Recipe::Lsystem(Lsystem { generations, ..classic(name) });
    let choices = Lsystem::new("F", &["F=F[+F]F[-F]F", "F=F[+F][-F]FF"]);
    let star = Epicycles { harmonics: 64, outline: Outline::Shape(Shape::Star) };
    let mut patient = Mandelbrot::default();
    patient.view.iterations = 1000;
    let large = Reaction { grid: 256, steps: 1000, ..Reaction::default() };

    println!(
        "{:<34}{:>10}{:>12}{:>12}{:>12}",
        "form", "grow ms", "images ms", "sketch ms", "draft ms"
    );
    for (name, recipe) in [
        ("weed, 4,118 segments", older("weed", 7)),
        ("koch, 1,048,576 segments", older("koch", 10)),
        ("dragon, 1,048,576 segments", older("dragon", 20)),
        ("sprig, 1,953,125 segments", older("sprig", 9)),
        ("choices, 1,953,125 segments", Recipe::Lsystem(Lsystem { generations: 9, ..choices })),
        ("walk, 700 steps", Recipe::Walk(Walk::default())),
        ("walk, 1,000,000 steps", Recipe::Walk(Walk { steps: 1_000_000, ..Walk::default() })),
        ("julia", Recipe::Julia(Julia::default())),
        ("mandelbrot, 1,000 iterations", Recipe::Mandelbrot(patient)),
        ("star, 64 harmonics", Recipe::Epicycles(star)),
        ("reaction, 96 cells, 3,000 steps", Recipe::Reaction(Reaction::default())),
    ] {
        // Timed first, since a reaction that is in use is not run again.
        let grow = milliseconds(|| recipe.grow(1));
        let grown = recipe.grow(1).expect("it grows");
        let images = milliseconds(|| grown.images());
        let sketch = milliseconds(|| grown.form.still([400, 300]).sketch());
        let draft = milliseconds(|| grown.form.still(grown.form.draft_size([400, 300])).sketch());
        println!("{name:<34}{grow:>10.2}{images:>12.1}{sketch:>12.1}{draft:>12.1}");
    }
    let steps_a_second = 1e3 * f64::from(large.steps) / milliseconds(|| large.grow(1));
    println!("reaction, 256 by 256: {steps_a_second:.0} steps a second on one core");
}
