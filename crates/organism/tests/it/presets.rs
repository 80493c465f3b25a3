use rorschach_core::{Draws, Feature, Id, Mode, Setting, Settings, Stream};
use rorschach_forms::{Epicycles, Julia, Mandelbrot, Reaction, Recipe, Walk};
use rorschach_organism::{Cause, DEFAULT_BUILTIN, Organism, builtins};

use crate::{FORM_PRESET, SHADER_PRESET, assert_same, assert_says};

fn preset(text: &str) -> Organism {
    Organism::from_preset(text).unwrap()
}

#[track_caller]
fn assert_survives_saving(organism: &Organism) {
    assert_same(organism, &preset(&organism.to_preset()));
}

/// A stored preset must keep its music, so how code is read and a form's own code must not drift.
#[track_caller]
fn assert_genome(organism: &Organism, thousandths: [u16; 10]) {
    let genome = organism.essence().genome.unwrap();
    assert_eq!(Feature::ALL.map(|it| (genome.get(it) * 1000.0).round() as u16), thousandths);
}

#[test]
fn a_format_1_shader_opens_whole() {
    let organism = preset(SHADER_PRESET);
    assert_eq!((&*organism.name, organism.id().text()), ("Tide pool", "étang 7"));
    let settings = Settings::default()
        .with(Setting::Variation, 12.0)
        .with(Setting::Genome, 0.75)
        .with(Setting::Key, 4.0)
        .with(Setting::Mode, 3.0)
        .with(Setting::PadLevel, -4.5)
        .with(Setting::TickMute, 1.0)
        .with(Setting::EndBar, 64.0)
        .with(Setting::Pace, 2.0)
        .with(Setting::Tempo, 72.5)
        .with(Setting::Period, 0.0);
    assert_eq!(organism.settings, settings);
    assert_eq!((settings.key(), settings.mode()), (Some(3), Some(Mode::Dorian)));
    let counts = organism.essence().genome.unwrap().counts;
    assert_eq!((counts.iterations, counts.functions), (5, 1));
    assert_genome(&organism, [501, 207, 780, 0, 0, 0, 729, 997, 694, 539]);
    let shader = organism.shader().unwrap();
    assert!(shader.fault().is_none());
    let alleles = shader.alleles(organism.id().seed()).into_iter();
    let alleles = alleles.map(|it| format!("{} {} {:.3}", it.text, it.band.name(), it.sensitivity));
    let pinned = "1.7 bass 0.661, 0.2 mid 0.326, 0.5 high 0.377, 0.7 high 0.633, \
        0.1 level 0.438, 0.2 high 0.774, 9.0 bass 0.417";
    assert_eq!(Vec::from_iter(alleles).join(", "), pinned);
    assert!(shader.sources().images["grain.png"].ends_with(b"IEND\xae\x42\x60\x82"));
    assert_survives_saving(&organism);
}

#[test]
fn a_format_1_shader_that_holds_one_file_under_two_spellings_keeps_both() {
    let organism = preset(include_str!("../fixtures/format-1-two-spellings.toml"));
    assert_genome(&organism, [918, 372, 909, 0, 615, 0, 0, 991, 374, 495]);
    assert_eq!(organism.shader().unwrap().alleles(organism.id().seed()).len(), 7);
}

#[test]
fn a_format_1_form_opens_whole() {
    let organism = preset(FORM_PRESET);
    let Some(Recipe::Lsystem(plant)) = organism.recipe() else { panic!("not an L-system") };
    assert_eq!((plant.rules.len(), plant.generations, plant.turn), (2, 3, 22.5));
    assert_eq!((organism.essence().seed, organism.settings.get(Setting::Density)), (4701, 0.3));
    assert!(organism.essence().contour.motif.is_some());
    assert_genome(&organism, [243, 902, 547, 600, 367, 904, 530, 539, 395, 638]);
    assert_survives_saving(&organism);
}

#[test]
fn every_built_in_is_described_and_survives_saving() {
    assert_eq!(Organism::default_builtin().name, DEFAULT_BUILTIN);
    for builtin in builtins() {
        assert!(
            !builtin.description.is_empty(),
            "{} has no comment on its first line",
            builtin.name
        );
        assert_eq!(builtins().filter(|other| other.name == builtin.name).count(), 1);
        assert_survives_saving(&builtin.load());
    }
}

#[test]
fn every_kind_of_form_draws_the_same_after_saving() {
    for recipe in [
        Recipe::Walk(Walk::default()),
        Recipe::Julia(Julia::default()),
        Recipe::Mandelbrot(Mandelbrot::default()),
        Recipe::Epicycles(Epicycles::default()),
        Recipe::Reaction(Reaction { steps: 50, ..Reaction::default() }),
    ] {
        let grown = Organism::from_recipe(recipe, 9.into()).unwrap();
        let saved = preset(&grown.to_preset());
        assert_same(&grown, &saved);
        assert!(saved.shader().unwrap().sources().images == grown.grown().unwrap().images());
    }
}

#[test]
fn another_id_grows_the_form_again() {
    let walk = |id: u64| Organism::from_recipe(Recipe::Walk(Walk::default()), id.into()).unwrap();
    assert_ne!(walk(1).essence().contour, walk(2).essence().contour);
    assert_same(&walk(1).with_id(2.into()).unwrap(), &walk(2));
}

#[test]
fn any_settings_survive_saving() {
    for round in 0..500 {
        let mut draws = Draws::new(1, Stream::Identity, round);
        let mut organism = Organism::bare(round.into());
        for setting in Setting::ALL {
            let (low, high) = setting.definition().kind.range();
            let anywhere = draws.between(low, high);
            let near_the_bottom = low + (anywhere - low) / 100.0;
            organism.settings.set(setting, draws.pick([low, high, anywhere, near_the_bottom]));
        }
        assert_survives_saving(&organism);
    }
}

#[test]
fn awkward_text_survives_saving() {
    for text in ["", "007", "18446744073709551615", "'''\"\"\"\\", "\n[form]\n", " 墨\t\u{7f} "] {
        assert_survives_saving(&Organism::bare(Id::new(text)));
        let source = format!("\n/* {text} */ void main() {{}} // \\\r\n\r{text}");
        assert_survives_saving(&Organism::from_text("a.frag", &source).unwrap());
    }
}

#[test]
fn values_typed_by_hand_mean_the_same() {
    let clean = preset("format = 1\nid = \"42\"\n[settings]\ndensity = \"70%\"\nstart-bar = 9");
    for typed in [
        "```toml\rformat = 1\rid = 42\r[settings]\rdensity = 0.7\rstart-bar = 9\r```\r",
        "format = 1.0\nid = 42\n[settings]\ndensity = 0.7\nstart-bar = 9.0",
        "format = \"1\"\nid = '42'\nsettings = { Density = 70, start_bar = \"9\" }",
        "\u{feff}# mine\r\nid = 42 # this one\r\nformat=1\r\n[settings]\r\ndensity = '0,7'\r\n\"Start bar\" = +9\r\n",
    ] {
        assert_same(&clean, &Organism::from_text("untitled", typed).unwrap());
    }
    assert_eq!(preset("format = 1\nid = 18446744073709551615").essence().seed, u64::MAX);
    let swapped = FORM_PRESET.replace("generations = 3", "generations = 3.0").replace("6.0", "6");
    let swapped = swapped.replace("22.5", "'22.5'");
    assert_same(&preset(FORM_PRESET), &preset(&swapped));
    assert_same(&preset(SHADER_PRESET), &preset(&SHADER_PRESET.replace('\n', "\r\n")));
}

#[test]
fn a_mistake_is_named_with_its_line() {
    let cases: [(&str, &[&str]); 12] = [
        ("[setings]", &["line 2", "did you mean settings?"]),
        ("id =\u{a0}7", &["line 2", "\\u{a0}", "no-break"]),
        ("tempo = 90", &["line 2", "move `tempo` under [settings]"]),
        ("[settings]\ntemop = 90", &["line 3", "did you mean tempo?"]),
        ("[settings]\ntempo = 900", &["line 3", "20 to 240"]),
        ("[settings]\nkey = D", &["line 3", "quoted"]),
        ("[settings]\nend-bar = 9\nend_bar = 8", &["end-bar is set twice"]),
        ("[shader]\nsource = ''\n\nkey = 'D'", &["line 5", "under [settings]"]),
        ("[shader]\nfile = 'a.glsl'", &["needs its `source`"]),
        ("[shader]\nsource = ''\nimages.a = '?'", &["line 4", "base64"]),
        ("[shader]\n[form]", &["not both"]),
        ("[form]\nkind = 'fern'", &["line 2", "fern", "lsystem"]),
    ];
    for (text, words) in cases {
        assert_says(Organism::from_preset(&format!("format = 1\n{text}")).unwrap_err(), words);
    }
    for other in ["", "[package]\nname = 'a'"] {
        assert_says(Organism::from_preset(other).unwrap_err(), &["not a preset"]);
    }
}

#[test]
fn a_mistake_in_a_pasted_preset_is_not_played_as_a_shader() {
    for text in ["format = 1\nid = tide", "name = Tide pool\nformat = 1", "format = one"] {
        assert_says(Organism::from_text("pasted", text).unwrap_err(), &["line"]);
    }
    let shader = Organism::from_text("pasted", "#define W 2\nformat = 1; o += float(format);");
    assert!(shader.unwrap().code().is_some());
}

#[test]
fn a_flood_of_values_is_refused_before_it_is_parsed() {
    let flood = format!("format = 1\nid = [{}]", "1,".repeat(1 << 20));
    assert_says(Organism::from_preset(&flood).unwrap_err(), &["this many keys and values"]);
}

#[test]
fn a_newer_format_is_refused_by_name() {
    let error = Organism::from_preset("format = 2\nlayers = 9\n[shader]\nwgsl = ''").unwrap_err();
    assert!(matches!(error.cause, Cause::NewerFormat(_)));
    assert_says(error, &["format 2", "update rorschach"]);
}
