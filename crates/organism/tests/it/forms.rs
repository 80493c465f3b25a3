//! A preset stores only a form's recipe, so these pin what each kind makes of it. A failure here
//! means that saved presets and projects would sound different, here or on another platform.

use rorschach_core::Feature;
use rorschach_organism::Organism;

/// A `[form]` table of format 1, then its contour and its genome in 16 bits.
const PINNED: [(&str, &[u8], [u16; 10]); 7] = [
    (
        "kind = 'lsystem'
        axiom = 'X'
        rules = ['X=F[+X][-X]FX', 'X=F[-X]+X', 'F=FF']
        generations = 5
        turn = 25.7
        segment = 3",
        &[81, 18, 147, 81, 237, 18, 237],
        [22332, 60460, 35877, 41242, 24275, 59268, 42172, 35321, 25916, 43766],
    ),
    (
        "kind = 'lsystem'
        axiom = 'F'
        rules = ['F=F+F--F+F']
        generations = 4
        turn = 60
        segment = 3",
        &[61, 200, 103, 61, 12, 103, 243],
        [22332, 57454, 28785, 47449, 36686, 57455, 14462, 44361, 23828, 41738],
    ),
    (
        "kind = 'walk'
        steps = 700
        amplitude = 0.4
        frequency = 0.012",
        &[101, 76, 194, 170, 154, 61, 95],
        [40747, 55338, 43830, 35005, 13485, 61081, 43180, 53573, 18897, 39218],
    ),
    (
        "kind = 'julia'
        c = [-0.8, 0.156]
        view = { centre = [0, 0], zoom = 1, iterations = 200 }",
        &[80, 157, 99, 124, 86, 64, 191],
        [65535, 45048, 53843, 24586, 42879, 57919, 47348, 45026, 21894, 43437],
    ),
    (
        "kind = 'mandelbrot'
        view = { centre = [-0.7, 0], zoom = 3, iterations = 90, orbit = [-0.75, 0.1] }",
        &[12, 58, 17, 22, 31, 14, 243],
        [65535, 45048, 52647, 27689, 42870, 57912, 47340, 45017, 21888, 43666],
    ),
    (
        "kind = 'epicycles'
        harmonics = 14
        outline = 'star'",
        &[255, 5, 2, 129, 2, 86, 3, 5, 28, 4, 23, 5, 2, 37, 0, 0],
        [64194, 55338, 50481, 36168, 18079, 43063, 26803, 21481, 55379, 45407],
    ),
    (
        "kind = 'reaction'
        feed = 0.014
        kill = 0.044
        steps = 3000
        grid = 50",
        &[255, 71, 9, 8, 154, 16, 220, 71, 25, 30, 49, 155, 248, 0, 0, 1],
        [40747, 39684, 30672, 53604, 41506, 56932, 48719, 46432, 37884, 33547],
    ),
];

#[test]
fn every_kind_of_form_sounds_as_it_did_when_it_was_saved() {
    for (form, contour, genome) in PINNED {
        let organism =
            Organism::from_preset(&format!("format = 1\nid = 4701\n[form]\n{form}")).unwrap();
        let (_, gift) = organism.grown().unwrap().gifts().next().unwrap();
        let read = organism.essence().genome.unwrap();
        let read = Feature::ALL.map(|feature| (read.get(feature) * 65536.0) as u16);
        assert_eq!((gift, read), (contour, genome), "{form}");
    }
}
