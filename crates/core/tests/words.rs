use rorschach_core::{Draws, Feature, Id, Measures, Setting, Settings, Stream};

#[test]
fn digits_are_their_number_and_other_ids_fold_the_same_way_for_ever() {
    let seed = |text| Id::new(text).seed();
    assert_eq!(["42", "007", "18446744073709551615"].map(seed), [42, 7, u64::MAX]);
    assert_eq!(
        ["inkblot", "+1", "18446744073709551616"].map(seed),
        [12539523366690154545, 10852975212337594764, 696970643521801805]
    );
    assert_eq!(seed("caf\u{e9}"), seed("cafe\u{301}"));
}

#[test]
fn a_draw_depends_on_its_seed_its_stream_and_its_step() {
    let keys =
        [(1, Stream::Motif, 1), (2, Stream::Motif, 1), (1, Stream::Form, 1), (1, Stream::Motif, 2)];
    assert_eq!(
        keys.map(|(seed, stream, step)| Draws::new(seed, stream, step).bits()),
        [2580587511, 1010150779, 3051624851, 365084681]
    );
}

#[test]
fn a_feature_approaches_one_without_reaching_it() {
    assert_eq!(Measures::default().genome().get(Feature::Detail), 0.0);
    let most = Measures([1e30; 10]).genome().get(Feature::Detail);
    assert!(most > 0.9999 && most < 1.0);
}

#[test]
fn every_setting_reads_back_what_it_shows() {
    for setting in Setting::ALL {
        let (low, high) = setting.definition().kind.range();
        for step in 0..=200 {
            let value = Settings::default()
                .with(setting, low + (high - low) * step as f32 / 200.0)
                .get(setting);
            assert_eq!(setting.parse(&setting.show(value)), Ok(value), "{setting:?}");
        }
    }
}

#[test]
fn settings_are_read_as_people_type_them() {
    let typed = [
        ("Start bar", " 37 ", "37"),
        ("genome", "0.25", "25%"),
        ("genome", "25", "25%"),
        ("GENOME", "0,25", "25%"),
        ("key", "d#", "Eb"),
        ("key", "B\u{266d}", "Bb"),
        ("mode", "Minor Pentatonic", "minor-pentatonic"),
        ("pad_level", "\u{2212}6dB", "-6 dB"),
        ("pace", "0.25", "1/4"),
        ("tempo", "72.5 bpm", "72.5 BPM"),
        ("tick-mute", "true", "on"),
    ];
    for (name, text, shown) in typed {
        let setting = Setting::named(name).unwrap();
        assert_eq!(setting.show(setting.parse(text).unwrap()), shown);
    }
}

#[test]
fn a_wrong_value_is_refused_with_what_would_do() {
    let wrong = [
        ("tempo", "5"),
        ("variation", "1,000"),
        ("variation", "1.5"),
        ("genome", "1.5"),
        ("output", "nan"),
        ("key", "H"),
        ("pace", "3"),
    ];
    for (name, text) in wrong {
        let message = Settings::default().set_text(name, text).unwrap_err().to_string();
        assert!(message.contains(name) && message.contains("it takes"), "{message}");
    }
    assert!(Settings::default().set_text("reverb", "1").unwrap_err().to_string().contains("space"));
}
