use rorschach_forms::{Count, FormError, Lsystem, Plant, Recipe, Segment};

use crate::assert_near;

fn classic(name: &str, generations: u32) -> Lsystem {
    Lsystem { generations, ..Lsystem::classic(name).unwrap() }
}

fn own(axiom: &str, rules: &[&str], generations: u32) -> Lsystem {
    Lsystem { generations, ..Lsystem::new(axiom, rules) }
}

fn text(lsystem: &Lsystem, seed: u64) -> String {
    String::from_utf8(lsystem.grow(seed).unwrap().string().to_vec()).unwrap()
}

fn segments(plant: &Plant) -> Vec<Segment> {
    let mut segments = Vec::new();
    plant.for_each_segment(|segment| segments.push(segment));
    segments
}

#[test]
fn rewriting_is_parallel() {
    assert_eq!(text(&classic("sprig", 0), 0), "F");
    assert_eq!(text(&classic("sprig", 1), 0), "F[+F]F[-F]F");
    assert_eq!(
        text(&classic("sprig", 2), 0),
        "F[+F]F[-F]F[+F[+F]F[-F]F]F[+F]F[-F]F[-F[+F]F[-F]F]F[+F]F[-F]F"
    );
    assert_eq!(text(&classic("dragon", 2), 0), "FX+YF++-FX-YF+");
    assert_eq!(text(&classic("sierpinski", 2), 0), "A+B+A-B-A-B-A+B+A");
}

#[test]
fn the_sprigs_census_to_generation_twelve() {
    // Characters, Fs, brackets, straight run, and ink over height.
    let table: [(u128, u128, u128, u128, f64); 13] = [
        (1, 1, 0, 1, 1.00),
        (11, 5, 2, 3, 1.67),
        (61, 25, 12, 9, 2.78),
        (311, 125, 62, 27, 4.63),
        (1561, 625, 312, 81, 7.72),
        (7811, 3125, 1562, 243, 12.86),
        (39061, 15625, 7812, 729, 21.43),
        (195311, 78125, 39062, 2187, 35.72),
        (976561, 390625, 195312, 6561, 59.54),
        (4882811, 1953125, 976562, 19683, 99.23),
        (24414061, 9765625, 4882812, 59049, 165.38),
        (122070311, 48828125, 24414062, 177147, 275.64),
        (610351561, 244140625, 122070312, 531441, 459.39),
    ];
    for ((characters, drawn, brackets, run, ink), generation) in table.into_iter().zip(0..) {
        let census = classic("sprig", generation).census().unwrap();
        let counts = [census.characters, census.segments, census.branches];
        assert_eq!(counts, [characters, drawn, brackets].map(Count::Exact));
        assert!(!census.guess);
        // The stalk is what is left of the rule without its branches.
        let stalk = own("F", &["F=FFF"], generation).census().unwrap().segments.whole().unwrap();
        assert_eq!(stalk, run);
        assert_near(census.segments.whole().unwrap() as f64 / stalk as f64, ink, 0.005);
        if generation <= 8 {
            let plant = classic("sprig", generation).grow(0).unwrap();
            assert_eq!(
                [plant.string().len(), plant.segments],
                [characters, drawn].map(|n| n as usize)
            );
            assert_eq!(plant.bounds.height(), 3.0 * run as f64);
        }
    }
}

#[test]
#[expect(clippy::approx_constant, reason = "the headings as a table prints them")]
fn the_turtles_trace() {
    let plant = Lsystem { segment: 10.0, ..classic("sprig", 1) }.grow(0).unwrap();
    let trace = [
        ([0.0, 0.0], [0.0, -10.0], 1.5708, 0),
        ([0.0, -10.0], [-7.0711, -17.0711], 2.3562, 1),
        ([0.0, -10.0], [0.0, -20.0], 1.5708, 0),
        ([0.0, -20.0], [7.0711, -27.0711], 0.7854, 1),
        ([0.0, -20.0], [0.0, -30.0], 1.5708, 0),
    ];
    assert_eq!(plant.segments, trace.len());
    for (segment, (from, to, heading, depth)) in segments(&plant).into_iter().zip(trace) {
        assert_near(segment.from.distance((from[0], from[1]).into()), 0.0, 1e-4);
        assert_near(segment.to.distance((to[0], to[1]).into()), 0.0, 1e-4);
        assert_near(segment.heading.to_radians(), heading, 1e-4);
        assert_eq!(segment.depth, depth);
    }
}

fn summary(lsystem: Lsystem) -> (usize, usize, u32, f64, f64) {
    let plant = lsystem.grow(0).unwrap();
    let size = plant.bounds.size().round();
    (plant.string().len(), plant.segments, plant.depth, size.width, size.height)
}

#[test]
fn the_four_sprigs_and_the_weed() {
    for (part, width) in [(8.0, 41.0), (24.0, 17.0), (12.0, 31.0), (6.0, 47.0)] {
        let sprig = Lsystem { turn: 360.0 / part, ..classic("sprig", 3) };
        assert_eq!(summary(sprig), (311, 125, 3, width, 81.0));
    }
    assert_eq!(summary(classic("weed", 4)), (491, 130, 4, 62.0, 84.0));
}

#[test]
fn koch_fits_more_length_into_its_span() {
    for (generation, count, length) in
        [(0, 1, 1.0), (1, 4, 4.0 / 3.0), (2, 16, 16.0 / 9.0), (3, 64, 64.0 / 27.0)]
    {
        let segments = segments(&classic("koch", generation).grow(0).unwrap());
        assert_eq!(segments.len(), count);
        let span = segments[0].from.distance(segments[count - 1].to);
        assert_near(3.0 * count as f64 / span, length, 1e-12);
    }
}

#[test]
fn only_the_drawing_letters_draw() {
    let drawn = |lsystem: Lsystem| lsystem.grow(0).unwrap().segments;
    assert_eq!(drawn(classic("dragon", 10)), 1024);
    assert_eq!(drawn(classic("sierpinski", 5)), 243);
    let triangle = own("F-G-G", &["F=F-G+F+G-F", "G=GG"], 1);
    assert_eq!(drawn(triangle.clone()), 3);
    assert_eq!(drawn(Lsystem { draw: Some("F, G".into()), ..triangle }), 9);
}

#[test]
fn a_small_f_moves_and_a_bar_turns_round() {
    let ends: Vec<f64> =
        segments(&own("FfF|F", &[], 0).grow(0).unwrap()).iter().map(|it| it.to.y).collect();
    assert_eq!(ends, [-3.0, -9.0, -6.0]);
}

#[test]
fn a_negative_turn_is_the_mirror_image() {
    let [left, right] =
        [36.0, -36.0].map(|turn| Lsystem { turn, ..classic("weed", 4) }.grow(0).unwrap());
    for (left, right) in segments(&left).into_iter().zip(segments(&right)) {
        assert_near(left.to.x, -right.to.x, 1e-9);
        assert_near(left.to.y, right.to.y, 1e-9);
    }
}

const CHOICES: [&str; 3] = ["F=F[+F]F[-F]F", "F=F[+F]F", "F=F[-F]F"];

#[test]
fn the_seed_makes_the_choices_and_the_census_calls_them_a_guess() {
    let lsystem = own("F", &CHOICES, 4);
    assert_eq!(text(&lsystem, 7), text(&lsystem, 7));
    assert_ne!(text(&lsystem, 7), text(&lsystem, 8));

    let census = lsystem.census().unwrap();
    assert!(census.guess);
    assert_eq!([census.fewest_characters, census.most_characters], [201, 1561].map(Count::Exact));
    let mean = (0..400).map(|seed| text(&lsystem, seed).len()).sum::<usize>() as f64 / 400.0;
    assert_near(census.characters.whole().unwrap() as f64, mean, 0.05 * mean);
    // Mirror images have one size, so there is nothing to guess.
    assert!(!own("F", &CHOICES[1..], 4).census().unwrap().guess);
}

#[test]
fn an_older_plant_keeps_its_earlier_choices() {
    let choices = |generations| text(&own("X", &["X=aX", "X=bX"], generations), 5).replace('X', "");
    assert!(choices(30).starts_with(&choices(20)));
    assert!(choices(20).contains("ab") && choices(20).contains("ba"));
}

#[test]
fn a_string_past_the_limit_is_refused_with_its_size() {
    let refusal = |lsystem: Lsystem| lsystem.grow(0).unwrap_err().to_string();
    assert_eq!(
        refusal(classic("sprig", 10)),
        "generation 10 would hold 24,414,061 characters and the limit is 16,000,000: \
         ask for 9 generations or fewer"
    );
    // 2.5 * 5^g, past 64 bits, past 128 bits, and past the largest float.
    assert!(refusal(classic("sprig", 30)).contains("2,328,306,436,538,696,289,061"));
    assert!(refusal(classic("sprig", 100)).contains("about 1.972e70"));
    assert!(
        refusal(classic("sprig", u32::MAX)).contains("generation 1000 would hold about 2.333e699")
    );
    assert!(refusal(own("F", &CHOICES, 14)).contains("would hold about 198,"));
}

#[test]
fn choices_that_outgrow_their_census_are_stopped() {
    // Half of all ids die at once, so the average fits where the survivors do not.
    let gamble = own("X", &["X=", "X=F", "F=FF"], 25);
    let outcomes: Vec<_> =
        (0..8).map(|seed| gamble.grow(seed).map(|plant| plant.segments)).collect();
    assert!(outcomes.contains(&Ok(0)));
    assert!(
        outcomes.iter().any(|it| matches!(it, Err(FormError::Outgrown { generation: 25, .. })))
    );
}

#[test]
fn the_motif_follows_the_turtles_headings() {
    let motif = |lsystem| Recipe::Lsystem(lsystem).grow(0).unwrap().contour.motif.unwrap();
    let fan = |turn| motif(Lsystem { turn, ..own("F+F+F+F+F+F+F", &[], 0) });
    assert!(fan(10.0).is_sorted_by(|low, high| low < high));
    assert!(fan(-10.0).is_sorted_by(|high, low| high > low));
    assert!(fan(3.0)[6] - fan(3.0)[0] < fan(10.0)[6] - fan(10.0)[0]);
    for (name, lsystem) in Lsystem::classics() {
        assert!(motif(lsystem).windows(2).filter(|pair| pair[0] != pair[1]).count() >= 4, "{name}");
    }
    assert_ne!(motif(classic("weed", 5)), motif(classic("weed", 6)));
}
