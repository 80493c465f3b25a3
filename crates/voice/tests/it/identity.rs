use std::collections::HashMap;

use rorschach_core::{Feature, Mode};
use rorschach_voice::{Identity, Layer, Setting};

use crate::listen::*;

const PERCUSSION: [Layer; 3] = [Layer::Tick, Layer::Blip, Layer::Thump];

fn sounding(identity: &Identity) -> [bool; 3] {
    PERCUSSION.map(|layer| identity.levels[layer as usize] > 0.0)
}

fn ramp() -> [f64; 10] {
    std::array::from_fn(|feature| 0.05 + 0.1 * feature as f64)
}

#[test]
fn each_scalar_is_six_parts_genome_to_four_parts_seed_and_stays_in_range() {
    for (id, features) in (1..60).zip([ramp(), [0.0; 10], [1.0; 10]].into_iter().cycle()) {
        let identity = Identity::new(&with_genome(id, features, 3), &drawn());
        for scalar in identity.blend() {
            let wanted = (0.6 * scalar.genome + 0.4 * scalar.seed).clamp(scalar.min, scalar.max);
            assert!(
                (scalar.value - wanted).abs() <= 1e-5 * (scalar.max - scalar.min),
                "{scalar:?}"
            );
            if scalar.name == "tempo" {
                assert!((f64::from(scalar.value) - identity.tempo).abs() < 1e-4);
            }
        }
    }
}

#[test]
fn the_blend_draws_nothing_so_the_seed_keeps_its_own_choices() {
    for id in 1..60 {
        let alone = Identity::new(&bare(id), &drawn());
        let [low, high] =
            [0.0, 1.0].map(|value| Identity::new(&with_genome(id, [value; 10], 0), &drawn()));
        assert!(alone.blend().is_empty());
        assert_eq!([low.root, high.root], [alone.root; 2]);
        assert_eq!(
            Layer::ALL.map(|layer| high.timbre(layer)),
            Layer::ALL.map(|layer| alone.timbre(layer))
        );
        assert!(low.blend().iter().zip(high.blend()).all(|(low, high)| low.seed == high.seed));
    }
}

#[test]
fn with_the_genome_turned_down_a_shader_plays_its_bare_id() {
    for id in 1..20 {
        let turned_down =
            notes(&with_genome(id, ramp(), 9), &drawn().with(Setting::Genome, 0.0), 200.0);
        assert_eq!(turned_down, notes(&bare(id), &drawn(), 200.0));
    }
}

#[test]
fn the_mode_is_the_seeds_position_blended_with_the_codes_brightness() {
    let mut light = [0.0; 10];
    light[Feature::Colour as usize] = 0.9;
    let mut shade = [0.0; 10];
    shade[Feature::Edges as usize] = 0.9;
    for id in 1..60 {
        let position = Identity::new(&bare(id), &drawn()).mode as usize;
        let mode = |features| Identity::new(&with_genome(id, features, 0), &drawn()).mode;
        assert_eq!(mode(shade), Mode::ALL[[0, 0, 0, 1, 1, 2][position]]);
        assert_eq!(mode(light), Mode::ALL[[3, 4, 4, 5, 5, 5][position]]);
    }
}

#[test]
fn about_one_identity_in_five_lacks_each_percussive_voice_and_none_lacks_all() {
    let all: Vec<[bool; 3]> =
        (1..=4000).map(|id| sounding(&Identity::new(&bare(id), &drawn()))).collect();
    for layer in 0..3 {
        let share = mean(all.iter().map(|sounding| f64::from(!sounding[layer])));
        assert!((0.17..0.23).contains(&share), "{share}");
    }
    assert!(!all.contains(&[false; 3]));
}

#[test]
fn two_functions_restore_a_blip_three_a_tick_and_four_a_thump() {
    for id in 1..400 {
        let [tick, blip, thump] = sounding(&Identity::new(&bare(id), &drawn()));
        for functions in 0..6 {
            let wanted = [tick || functions >= 3, blip || functions >= 2, thump || functions >= 4];
            assert_eq!(
                sounding(&Identity::new(&with_genome(id, [0.0; 10], functions), &drawn())),
                wanted
            );
        }
    }
}

#[test]
fn a_silent_voice_plays_no_note_and_a_sounding_one_does() {
    for id in 1..40 {
        let piece = notes(&bare(id), &drawn(), 900.0);
        assert_eq!(
            PERCUSSION.map(|layer| !of(layer, &piece).is_empty()),
            sounding(&Identity::new(&bare(id), &drawn()))
        );
    }
}

#[test]
fn every_mode_and_family_has_its_share_of_500_ids() {
    let mut counts = HashMap::<_, u32>::new();
    for identity in (1..=500).map(|id| Identity::new(&bare(id), &drawn())) {
        *counts.entry(("mode", identity.mode.name())).or_default() += 1;
        for layer in Layer::ALL {
            *counts.entry((layer.name(), identity.timbre(layer))).or_default() += 1;
        }
    }
    for (kind, choices) in [("mode", 6), ("pad", 6), ("melody", 6), ("drone", 4)] {
        assert_eq!(counts.keys().filter(|(of, _)| *of == kind).count(), choices);
    }
    assert!(counts.values().all(|&count| count >= 50), "{counts:?}");
}

#[test]
fn the_story_names_what_a_feature_did() {
    let story = |value| {
        Identity::new(&with_genome(3, [value; 10], 0), &drawn().with(Setting::Genome, 1.0))
            .story(Feature::Motion)
    };
    assert!(
        story(1.0).contains("a quicker pulse") && story(1.0).contains("96.0 BPM"),
        "{}",
        story(1.0)
    );
    assert!(story(0.0).contains("48.0 BPM"), "{}", story(0.0));
}

#[test]
fn the_story_says_when_the_tick_that_it_describes_is_silent() {
    for identity in (1..40).map(|id| Identity::new(&with_genome(id, [0.9; 10], 0), &drawn())) {
        let says_so = identity.story(Feature::Iterations).contains("tick is silent");
        assert_eq!(says_so, !sounding(&identity)[0]);
    }
}
