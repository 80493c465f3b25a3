use egui::Key;
use egui_kittest::kittest::{NodeT, Queryable};
use rorschach_core::Feature;
use rorschach_voice::Identity;

use crate::window::{Disk, GOOD, RICHER};

#[test]
fn each_allele_is_lit_on_its_own_line_with_its_band() {
    let shader = GOOD.replace("float wave", "\t/* é ü */ float wave").replace('\n', "\r\n");
    let mut window = Disk::new().app_with(&shader);
    window.press(Key::Num4);
    window.until_shown("mainImage");
    let alleles = window.chosen().code().unwrap().alleles(window.chosen().id().seed());
    assert!(alleles.len() >= 3);
    for allele in alleles {
        let words = format!("({} follows {},", allele.text, allele.band.name());
        let row = window.harness.get_by_label_contains(&words).accesskit_node().value().unwrap();
        assert_eq!(row.contains("float wave"), allele.line == 2, "{row}");
    }
}

#[test]
fn a_feature_shows_its_count_its_places_and_what_it_did() {
    let mut window = Disk::new().app_with(RICHER);
    window.press(Key::Num4);
    assert!(window.shows("loop iterations: 24") && window.shows("1 place"));
    window.press(Key::ArrowUp);
    assert!(window.shows("What detail did"));
    window.click("tiling");
    let identity = Identity::new(&window.chosen().essence(), &window.chosen().settings);
    assert!(window.shows(&identity.story(Feature::Tiling)[1..]));
}

#[test]
fn a_long_file_opens_at_its_first_place_and_steps_to_the_next() {
    let padding = "// padding\n".repeat(3000);
    let helper = "float sum() { float s = 0.; for (int k = 0; k < 7; k++) s += .1; return s; }\n";
    let main = RICHER.replace("0.2", "sum()");
    let mut window = Disk::new().app_with(&format!("{padding}{helper}{padding}{main}"));
    window.press(Key::Num4);
    window.until_shown("k < 7");
    assert!(!window.shows("i < 24"));
    window.press(Key::Enter);
    assert!(window.shows("i < 24"));
}
