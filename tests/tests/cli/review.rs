use std::fs;
use std::process::Stdio;

use rorschach_core::{Draws, Stream};
use rorschach_tests::{Outcome, Sandbox};
use serde_json::Value;

use crate::audio_tools::loudness;

const RED: &str = "void mainImage(out vec4 c, in vec2 p) { c = vec4(0.9, 0.1, 0.1, 1.0); }";
const WAVY: &str =
    "void mainImage(out vec4 c, in vec2 p) { c = vec4(sin(p.x + iTime), 0.2, 0.7, 1.0); }";
/// The cheapest previews, for tests that do not listen.
const QUICK: &str = "--seconds 1 --format wav";

fn catalogue(dir: &Sandbox, folder: &str) -> Value {
    serde_json::from_slice(&dir.read(format!("{folder}/catalogue.json"))).unwrap()
}

fn entries(dir: &Sandbox, folder: &str) -> Vec<Value> {
    catalogue(dir, folder)["organisms"].as_array().unwrap().clone()
}

fn file(entry: &Value, field: &str) -> String {
    format!("out/{}", entry[field].as_str().unwrap())
}

#[test]
fn previews_are_matched_in_loudness_as_the_catalogue_says() {
    let dir = Sandbox::new();
    dir.run("review --ids 1-5 --seconds 10 -o out").ok();
    let entries = entries(&dir, "out");
    assert_eq!(
        (entries.len(), &entries[0]["id"], &entries[0]["audio"]),
        (5, &"1".into(), &"audio/1.ogg".into())
    );
    for entry in &entries {
        let (lufs, peak) = loudness(&dir, &file(entry, "audio"));
        assert!((lufs + 20.0).abs() < 0.2, "{lufs}");
        assert!((lufs - entry["lufs"].as_f64().unwrap()).abs() <= 0.1, "{lufs}: {entry}");
        assert!((peak - entry["true_peak_db"].as_f64().unwrap()).abs() <= 0.15, "{peak}: {entry}");
        let score = dir.run(&format!(
            "score --id {} --from {} --seconds 10 --json",
            entry["id"].as_str().unwrap(),
            entry["from"]
        ));
        assert!(
            score.json()["notes"].as_array().unwrap().iter().any(|note| note["layer"] == "melody")
        );
    }
}

#[test]
fn a_rerun_redoes_only_what_changed_and_goes_on_past_a_bad_file() {
    let dir = Sandbox::new();
    dir.write("a/same.glsl", RED);
    dir.write("b/same.glsl", WAVY);
    dir.write("b/broken.glsl", "void mainImage(out vec4 c, in vec2 p) { c = nothing; }");
    dir.write("bad.glsl", [0, 159, 146, 150, 0]);
    let review = || dir.run(&format!("review . {QUICK} -o out"));
    review().fails(1, &["Made 3 new", "bad.glsl", "binary", "No picture for broken"]);
    assert!(catalogue(&dir, "out")["failures"][0].as_str().unwrap().contains("bad.glsl"));
    let before = entries(&dir, "out");
    assert_eq!(before.iter().filter(|entry| entry["name"] == "same").count(), 2);
    assert_ne!(before[0]["rating_key"], before[2]["rating_key"]);
    let pixel = format!(
        "ffmpeg -v error -i {} -s 1x1 -f rawvideo -pix_fmt rgb24 -",
        file(&before[0], "thumbnail")
    );
    assert!(matches!(crate::audio_tools::tool(&dir, &pixel).stdout[..], [210..=255, 0..50, 0..50]));

    fs::remove_file(dir.path("bad.glsl")).unwrap();
    assert!(review().ok().stderr.contains("Made 0 new; the catalogue holds 3"));
    dir.write("a/same.glsl", format!("// reformatted\n{}", RED.replace(' ', "  ")));
    fs::remove_file(dir.path(file(&before[2], "audio"))).unwrap();
    assert!(review().ok().stderr.contains("Made 2 new; the catalogue holds 3"));
    assert_eq!(entries(&dir, "out"), before);
    assert!(
        dir.run(&format!("review . {QUICK} --key F# -o out")).ok().stderr.contains("Made 3 new")
    );
}

#[test]
fn shards_at_once_and_a_killed_run_both_end_in_the_catalogue_of_one_run() {
    let dir = Sandbox::new();
    let review = |flags: &str| {
        let line = format!("review --ids 1-9 {QUICK} --shortlist 3 --jobs 1 {flags}");
        dir.command()
            .args(line.split(' '))
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap()
    };
    let finish = |child: std::process::Child| Outcome::from(child.wait_with_output().unwrap()).ok();
    finish(review("-o whole"));
    assert!(finish(review("-o parts --shard 2/3")).stderr.contains("waits for 6"));
    for shard in ["-o parts --shard 1/3", "-o parts --shard 3/3"].map(review) {
        finish(shard);
    }
    assert_eq!(catalogue(&dir, "parts"), catalogue(&dir, "whole"));

    let mut killed = review("-o out");
    while !dir.path("out/records/2.json").exists() && killed.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
    killed.kill().and_then(|()| killed.wait()).unwrap();
    assert!(!finish(review("-o out")).stderr.contains("Made 9"));
    assert_eq!(catalogue(&dir, "out"), catalogue(&dir, "whole"));
}

#[test]
fn a_shortlist_is_twice_as_spread_as_chance_and_twins_are_pointed_out() {
    let dir = Sandbox::new();
    // 007 is the id 7 under another name.
    let printed =
        dir.run("review --ids 101-220,7,007 --seconds 6 --format wav --shortlist 10 -o out").text();
    let entries = entries(&dir, "out");
    assert_eq!((&entries[120]["twin"], &entries[121]["twin"]), (&121.into(), &120.into()));
    assert!(entries.iter().filter(|entry| !entry["twin"].is_null()).count() < 20);

    let traits =
        |index: usize| entries[index]["traits"].as_array().unwrap().iter().flat_map(Value::as_f64);
    let distance =
        |a, b| traits(a).zip(traits(b)).map(|(a, b)| (a - b).powi(2)).sum::<f64>().sqrt();
    let closest = |picked: &[usize]| {
        let pairs = picked
            .iter()
            .enumerate()
            .flat_map(|(at, &a)| picked[..at].iter().map(move |&b| distance(a, b)));
        pairs.fold(f64::MAX, f64::min)
    };
    let shortlist: Vec<_> =
        (0..entries.len()).filter(|&index| entries[index]["shortlisted"] == true).collect();
    assert_eq!((shortlist.len(), printed.lines().count()), (10, 10));
    let by_chance = |round| {
        let (mut draws, mut left) = (Draws::new(0, Stream::Growth, round), Vec::from_iter(0..120));
        closest(&[(); 10].map(|()| left.swap_remove(draws.below(left.len()))))
    };
    let chance = (0..200).map(by_chance).sum::<f64>() / 200.0;
    assert!(closest(&shortlist) >= 2.0 * chance, "{} against {chance}", closest(&shortlist));
}

#[cfg(unix)]
#[test]
fn awkward_names_stay_text_and_the_shown_command_plays_the_piece() {
    use rorschach_tests::{Wav, binary};

    use crate::audio_tools::probe;

    let dir = Sandbox::new();
    let ids =
        ["</script><b>", "=1+1", "../../x", "-o", "CON", "it's \"$(touch x)\", `ok`", "墨", "a;@b"];
    let flags = ids.map(|id| format!("--id={id}"));
    dir.run_args(
        format!("review {QUICK} -o out").split(' ').chain(flags.iter().map(String::as_str)),
    )
    .ok();
    assert_eq!(dir.files(), ["out"]);
    assert!(!String::from_utf8(dir.read("out/index.html")).unwrap().contains("<b>"));
    let table = String::from_utf8(dir.read("out/catalogue.csv")).unwrap();
    assert!(
        [",'=1+1,", ",'-o,", ",墨,", ",a;'@b,"].iter().all(|cell| table.contains(cell)),
        "{table}"
    );

    for (entry, id) in entries(&dir, "out").iter().zip(ids) {
        assert_eq!(entry["id"], id);
        assert_eq!(probe(&dir, &file(entry, "audio"))["tags"]["title"], id);
        let command = entry["command"].as_str().unwrap().replace("--seconds 300", "--seconds 0.2");
        let script = format!("cd out && {}", command.replacen("rorschach", "\"$0\"", 1));
        Outcome::of(dir.program("sh").args(["-c", &script]).arg(binary())).ok();
        dir.run_args([
            "bounce",
            &format!("--id={id}"),
            "--seconds=0.2",
            "--force",
            "-o",
            "direct.wav",
        ])
        .ok();
        let written = format!("out/{}", command.rsplit(' ').next().unwrap());
        assert!(Wav::read(dir.path(written)) == Wav::read(dir.path("direct.wav")), "{id}");
    }
    assert!(!dir.path("out/x").exists());
}

#[test]
fn mistakes_are_refused_before_anything_is_written() {
    let dir = Sandbox::new();
    dir.write("site/index.html", "mine");
    dir.run("review --ids 1 -o site").fails(1, &["index.html", "--force"]);
    assert_eq!(dir.read("site/index.html"), b"mine");
    dir.run("review site -o out").fails(1, &["no shaders"]);
    dir.run("review shaderz/ -o out").fails(1, &["shaderz"]);
    for flags in [
        "",
        "--ids 9-1",
        "--ids 1-",
        "--ids 1-1,000",
        "--ids 1-99999999999",
        "--ids 1 --shard 0/4",
        "--ids 1 --jobs 0",
    ] {
        dir.run(&format!("review {flags} -o out")).fails(2, &[]);
    }
    assert_eq!(dir.files(), ["site"]);
}

#[test]
fn files_that_a_folder_holds_besides_shaders_are_named_but_a_reviews_own_are_not() {
    let dir = Sandbox::new();
    dir.write("red.glsl", RED);
    dir.write("wavy.shd", WAVY);
    for _ in 0..2 {
        let outcome = dir.run(&format!("review . {QUICK} --tempo 92.5 --shortlist 1 -o out")).ok();
        let note = outcome.stderr.lines().next().unwrap();
        assert!(note.contains("wavy.shd. If") && !note.contains("files"), "{note}");
        // As the page rounds it.
        assert!(outcome.text().contains("93 BPM"));
    }
}

#[test]
fn a_list_of_ids_is_read_as_people_paste_it() {
    let dir = Sandbox::new();
    for list in [
        "1\u{2014}3,dawn",
        "1...3, dawn",
        "1 to 3\ndawn",
        "1\t2\t3\tdawn\r\n",
        "\"1\",\"2\",\"3\",\"dawn\"",
        "[1, 2, 3, 'dawn']",
        "(1, 2, 3, “dawn”)",
        "\"1-3,dawn\"",
    ] {
        dir.run_args(format!("review {QUICK} -o out --ids").split(' ').chain([list])).ok();
        let ids = Vec::from_iter(entries(&dir, "out").iter().map(|entry| entry["id"].clone()));
        assert_eq!(ids, ["1", "2", "3", "dawn"], "{list}");
    }
    dir.run("review --ids ids.txt -o out").fails(2, &["$(cat ids.txt)"]);
    dir.run("review --ids 1.0,2.0 -o out").fails(2, &["write 1,"]);
    dir.run("review 1-500 -o out").fails(2, &["--ids 1-500"]);
    dir.run("review shaders/a,b.glsl -o out").fails(1, &["no such file"]);
}

#[test]
fn the_keys_that_browsers_hold_ratings_under_never_change() {
    let dir = Sandbox::new();
    dir.write("wavy.glsl", WAVY);
    dir.run(&format!("review --ids 7 {QUICK} -o bare")).ok();
    dir.run(&format!("review wavy.glsl --ids 7 {QUICK} -o out")).ok();
    assert_eq!(
        ["bare", "out"].map(|folder| entries(&dir, folder)[0]["rating_key"].clone()),
        ["70027c70f164f8e4", "63d13eabea6be521"]
    );
}

#[test]
fn a_spreadsheet_is_kept_from_taking_an_id_for_a_date() {
    let dir = Sandbox::new();
    dir.run("review --id dec-1 --id March3 --id marble3 --id may --seconds 1 -o out").ok();
    let table = String::from_utf8(dir.read("out/catalogue.csv")).unwrap();
    let ids: Vec<_> = table.lines().skip(1).flat_map(|row| row.split(',').nth(1)).collect();
    assert_eq!(ids, ["'dec-1", "'March3", "marble3", "may"]);
}
