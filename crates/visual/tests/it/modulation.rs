use rorschach_core::{Band, Levels};
use rorschach_shader::Sources;
use rorschach_visual::{Moment, ShaderClock};

use crate::{Easel, assert_colour, at, toy};

const PEBBLES: &str = include_str!("../../../shader/tests/fixtures/pebbles.glsl");

#[test]
fn silence_draws_the_pristine_picture_and_sound_another() {
    let draw = |instrument: bool, level: f32| {
        let mut easel = Easel::build(Sources::from_text("a.glsl", PEBBLES), instrument).unwrap();
        easel.draw_sized(&Moment { levels: Levels([level; 4]), ..at(2.0) }, [64, 36])
    };
    let pristine = draw(false, 1.0);
    let moved = |level: f32| {
        let pairs = draw(true, level).into_iter().zip(&pristine);
        pairs.filter(|(a, b)| (0..3).any(|it| a[it].abs_diff(b[it]) > 1)).count()
    };
    assert_eq!(moved(0.0), 0);
    assert!(moved(1.0) > pristine.len() / 4);
}

#[test]
fn an_allele_follows_its_own_band_by_its_sensitivity_and_the_depth() {
    let mut easel = Easel::new(&toy("c.r = .6;"));
    let allele = easel.picture.alleles()[0].clone();
    for (band, depth) in
        Band::ALL.into_iter().flat_map(|band| [(band, 0.0), (band, 1.0), (band, 4.0)])
    {
        let levels = Levels(Band::ALL.map(|other| if other == band { 0.9 } else { 0.0 }));
        let travel =
            if band == allele.band { 0.12 * allele.sensitivity * 0.9 * depth } else { 0.0 };
        let pixel = easel.corner(&Moment { levels, depth, ..at(0.0) });
        assert_colour(pixel, [0.6 * (1.0 + f64::from(travel)), 0.0, 0.0], band.name());
    }
}

#[test]
fn u_audio_holds_the_levels_and_an_own_u_gene_holds_ones() {
    let moment = Moment { levels: Levels([0.1, 0.2, 0.3, 0.4]), ..at(0.0) };
    for declared in ["", "uniform vec4 u_audio; uniform float u_gene[12];"] {
        let text = format!("{declared} {}", toy("c.rgb = u_audio.xyw * u_gene[11];"));
        assert_colour(Easel::new(&text).corner(&moment), [0.1, 0.2, 0.4], &text);
    }
}

#[test]
fn time_is_capped_pushed_by_loudness_and_never_goes_back() {
    let step =
        |seconds: f64, level: f32| ShaderClock::starting_at(1.0).advance(seconds, level) - 1.0;
    let cases = [
        (0.02, 0.0, 0.02),
        (0.02, 0.5, 0.036),
        (5.0, 0.0, 0.1),
        (5.0, 1.0, 0.26),
        (-1.0, 1.0, 0.0),
        (0.02, f32::NAN, 0.0),
    ];
    for (seconds, level, expected) in cases {
        assert!((step(seconds, level) - expected).abs() < 1e-9, "{seconds} {level}");
    }
}

#[test]
fn time_wraps_through_a_dissolve_of_one_second() {
    let mut easel = Easel::new(&toy("c.r = iTime / 25.;"));
    let expected = [
        (0.5, 0.5),
        (19.99, 19.99),
        (20.0, 20.0),
        (20.5, 10.5),
        (21.0, 1.0),
        (25.0, 5.0),
        (60.5, 10.5),
    ];
    for (time, seen) in expected {
        assert_colour(easel.corner(&at(time)), [seen / 25.0, 0.0, 0.0], &time.to_string());
    }
    assert_colour(easel.corner(&Moment { period: None, ..at(23.0) }), [0.92, 0.0, 0.0], "off");
    assert_colour(easel.corner(&Moment { period: Some(8.0), ..at(23.0) }), [0.28, 0.0, 0.0], "8 s");
}
