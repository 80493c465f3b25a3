use rorschach_tests::{Sandbox, root};

fn with_ratings() -> Sandbox {
    let dir = Sandbox::new();
    let fixture = root().join("crates/review/page/test/ratings-format-1.json");
    std::fs::copy(fixture, dir.path("ratings.json")).unwrap();
    dir
}

fn delivered(dir: &Sandbox) -> Vec<String> {
    let files = std::fs::read_dir(dir.path("keepers")).unwrap().flatten();
    let mut names: Vec<String> =
        files.map(|file| file.file_name().to_string_lossy().into()).collect();
    names.sort();
    names
}

#[test]
fn format_1_ratings_deliver_each_keeper_with_the_preset_that_plays_it() {
    let dir = with_ratings();
    dir.run("bounce --ratings ratings.json --min-stars 4 --seconds 1 -o keepers").ok();
    let stems = ["7", "waves-x", "waves-x_2"];
    assert_eq!(
        delivered(&dir),
        stems.map(|stem| [format!("{stem}.toml"), format!("{stem}.wav")]).concat()
    );
    for stem in stems {
        let again = dir.run(&format!("bounce keepers/{stem}.toml --seconds 1 -o -")).ok().stdout;
        assert!(again == dir.read(format!("keepers/{stem}.wav")), "{stem}");
    }
    assert!(dir.read("keepers/waves-x.wav") != dir.read("keepers/waves-x_2.wav"));
    assert_eq!(dir.files(), ["keepers", "ratings.json"]);
}

#[test]
fn a_file_in_the_way_stops_the_delivery_before_it_starts() {
    let dir = with_ratings();
    dir.write("keepers/waves-x_2.toml", "mine");
    dir.run("bounce --ratings ratings.json -o keepers").fails(1, &["waves-x_2.toml", "--force"]);
    assert_eq!(delivered(&dir), ["waves-x_2.toml"]);
}

#[test]
fn ratings_that_cannot_be_delivered_say_why() {
    let dir = Sandbox::new();
    for (text, word) in [
        (r#"{"format": 2, "ratings": "another shape"}"#, "format 2"),
        (r#"{"format": 1, "ratings": [{"id": 7, "stars": 3}]}"#, "--min-stars 3"),
        (r#"{"format": 1, "ratings": [{"id": "a", "stars": 5, "genome": {}}]}"#, "no preset"),
        (r#"{"format": 1, "organisms": []}"#, "not a file of ratings"),
        ("id,stars", "not a file of ratings"),
    ] {
        dir.write("ratings.json", text);
        dir.run("bounce --ratings ratings.json -o keepers").fails(1, &["ratings.json", word]);
    }
    assert_eq!(dir.files(), ["ratings.json"]);
}

#[test]
fn ratings_converted_from_a_sheet_may_have_their_numbers_in_quotes() {
    let dir = Sandbox::new();
    let rows =
        r#"[{"id": "7", "stars": "5"}, {"id": "8", "stars": ""}, {"id": "9", "stars": "3"}]"#;
    dir.write("sheet.json", format!(r#"{{"format": "1", "ratings": {rows}}}"#));
    dir.run("bounce --ratings sheet.json --seconds 0.1 -o keepers").ok();
    let written = ["7", "8", "9"].map(|id| dir.path(format!("keepers/{id}.wav")).exists());
    assert_eq!(written, [true, false, false]);
}

#[test]
fn each_keeper_is_reported_as_its_own_bounce_would_be() {
    let dir = Sandbox::new();
    dir.write("ratings.json", r#"{"format": 1, "ratings": [{"id": 7, "stars": 5}]}"#);
    let flags = "--tempo 60 --seconds 5 --loop --lufs -20 --force";
    let delivered = dir.run(&format!("bounce --ratings ratings.json {flags} -o keepers")).ok();
    assert!(delivered.stderr.contains("from 60 to 48.0 BPM"), "{}", delivered.stderr);
    let alone = dir.run(&format!("bounce --id 7 {flags} -o keepers/7.wav")).ok();
    assert_eq!(delivered.stderr.replace('\\', "/"), alone.stderr);
}
