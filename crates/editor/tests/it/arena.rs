use egui::Key;
use egui_kittest::kittest::{NodeT, Queryable};

use crate::window::{BROKEN, Disk, GOOD, Window};

/// Waits for a pair, and gives each side's "NAME, id ID".
fn pair(window: &mut Window) -> Vec<String> {
    window.until_shown("Pick the left");
    let pictures = window.harness.query_all_by_label_contains("Picture of ");
    pictures.map(|node| node.accesskit_node().label().unwrap().replace("Picture of ", "")).collect()
}

fn voiced(window: &Window) -> String {
    format!("{}, id {}", window.voiced().name, window.voiced().id())
}

fn among_ids(disk: &Disk, shader: &str) -> Window {
    let mut window = disk.app_with(shader);
    window.press(Key::Num3);
    window.press(Key::G);
    window
}

#[test]
fn the_voice_and_the_ring_follow_the_pointer_and_leave_with_it() {
    let mut window = among_ids(&Disk::new(), GOOD);
    window.host_mut().is_playing = true;
    let sides = pair(&mut window);
    for side in [1, 0] {
        window.point_at(&format!("Picture of {}", sides[side]));
        assert_eq!(voiced(&window), sides[side]);
        assert_eq!(
            window.find(&format!("Ring on {}", sides[side])).rect().center().x > 440.0,
            side == 1
        );
    }
    window.press(Key::Num1);
    assert!(window.host().previewed.is_none());
    assert_eq!(voiced(&window), "mine, id mine");
}

#[test]
fn a_pick_is_on_disk_at_once_and_can_be_taken_back() {
    let disk = Disk::new();
    let mut window = among_ids(&disk, GOOD);
    let sides = pair(&mut window);
    window.click(&format!("Picture of {}", sides[1]));
    let line: serde_json::Value = serde_json::from_str(&disk.read("home/arena.jsonl")).unwrap();
    assert_eq!(format!("mine, id {}", line["winner"]["id"].as_str().unwrap()), sides[1]);

    pair(&mut window);
    window.press(Key::A);
    pair(&mut window);
    window.press(Key::Backspace);
    window.press(Key::Backspace);
    assert_eq!(pair(&mut window), sides);
    window.press(Key::B);

    let mut later = disk.app();
    later.press(Key::Num3);
    later.until_shown("Ranking · 1 pick");
}

#[test]
fn a_pair_with_a_side_that_will_not_build_is_skipped_with_a_strike() {
    let disk = Disk::new().shelve(&[("alder", GOOD), ("birch", GOOD), ("cracked", BROKEN)]);
    // The built-in ones have all met before, so the folder's go first.
    let met = rorschach_organism::builtins().map(|builtin| {
        let who = serde_json::json!({"name": builtin.name, "id": builtin.name});
        format!(
            "{}\n",
            serde_json::json!({"format": 1, "event": "pick", "winner": who, "loser": who})
        )
    });
    disk.write("home/arena.jsonl", &met.collect::<String>());
    let mut window = disk.app();
    window.press(Key::Num3);
    for _ in 0..3 {
        assert!(!pair(&mut window).concat().contains("cracked"));
        window.press(Key::X);
    }
    let record = disk.read("home/arena.jsonl");
    let strikes: Vec<&str> = record.lines().filter(|line| line.contains("strike")).collect();
    assert!(
        matches!(strikes[..], [line] if line.contains("cracked") && line.contains("nonesuch")),
        "{strikes:?}"
    );
    assert!(disk.path("shelf/cracked.glsl").exists());
}

#[test]
fn saving_keeps_the_side_that_is_heard_but_not_once_the_arena_is_left() {
    let disk = Disk::new();
    let mut window = among_ids(&disk, GOOD);
    let stranger = pair(&mut window).into_iter().find(|side| side != "mine, id mine").unwrap();
    window.point_at(&format!("Picture of {stranger}"));
    window.name_file(Key::S, &disk.path("found.toml"));
    window.until_shown("Saved");
    let saved = rorschach_organism::Organism::open(disk.path("found.toml")).unwrap();
    assert_eq!(format!("mine, id {}", saved.id()), stranger);

    window.harness.key_down(Key::Num1);
    window.name_file(Key::S, &disk.path("staged.toml"));

    window.until("it is written", |window| window.disk.path("staged.toml").exists());
    assert_eq!(
        rorschach_organism::Organism::open(disk.path("staged.toml")).unwrap().id().text(),
        "mine"
    );
}

#[test]
fn ids_of_a_broken_organism_stop_at_one_strike() {
    let disk = Disk::new();
    let mut window = among_ids(&disk, BROKEN);
    window.until_shown("does not build");
    assert_eq!(disk.read("home/arena.jsonl").lines().count(), 1);
}

#[test]
fn a_format_1_record_gives_its_ranking_as_a_sheet_with_no_live_formula() {
    let disk = Disk::new();
    disk.write("home/arena.jsonl", include_str!("../fixtures/arena-1.jsonl"));
    let mut window = disk.app();
    window.press(Key::Num3);
    window.until_shown("Ranking · 2 picks");
    window.name_file(Key::K, &disk.path("ranking"));
    window.until_shown("Saved");
    // With moss at strength 1, two wins in three games against strength 1 make heron's 2.
    let expected = "\u{feff}rank,name,id,score,wins,losses,strikes,file
1,heron,heron,66.7,1,0,0,
2,moss,moss,50.0,1,1,0,/shaders/moss.glsl
3,\"'=cmd, \"\"é\"\"\",7,33.3,0,1,0,
4,torn,torn,0.0,0,0,1,/shaders/torn.glsl
";
    assert_eq!(disk.read("ranking.csv"), expected);
}

#[test]
fn picks_of_a_shader_of_tabs_add_up_under_its_folders_name() {
    let disk = Disk::new();
    let pick = |name: &str| {
        let winner = format!(r#"{{"name":"{name}","id":"Image","file":"/tides/Image.glsl"}}"#);
        format!(
            r#"{{"format":1,"event":"pick","winner":{winner},"loser":{{"name":"7","id":"7"}}}}"#
        )
    };
    disk.write("home/arena.jsonl", &["Image", "tides"].map(pick).join("\n"));
    let mut window = disk.app();
    window.press(Key::Num3);
    window.until_shown("Ranking · 2 picks");
    window.name_file(Key::K, &disk.path("ranking"));
    window.until_shown("Saved");
    let sheet = disk.read("ranking.csv");
    let best = sheet.lines().nth(1).unwrap();
    assert!(best.starts_with("1,tides,Image,") && best.contains(",2,0,0,"), "{sheet}");
}

#[test]
fn a_torn_last_line_costs_no_other_pick() {
    let disk = Disk::new();
    let torn = format!("{}{{\"format\":1,\"eve", include_str!("../fixtures/arena-1.jsonl"));
    disk.write("home/arena.jsonl", &torn);
    let mut window = among_ids(&disk, GOOD);
    pair(&mut window);
    window.press(Key::A);
    assert!(disk.read("home/arena.jsonl").starts_with(&torn));

    let mut later = disk.app();
    later.press(Key::Num3);
    later.until_shown("Ranking · 3 picks");
}

#[test]
fn a_newer_record_is_refused_by_name_and_left_alone() {
    let disk = Disk::new();
    let newer = "{\"format\":2,\"event\":\"draw\"}\n";
    disk.write("home/arena.jsonl", newer);
    let mut window = disk.app();
    window.press(Key::Num3);
    window.until_shown("format 2");
    window.press(Key::A);
    assert_eq!(disk.read("home/arena.jsonl"), newer);
}

#[test]
fn the_first_side_heard_is_the_one_under_a_resting_pointer() {
    let mut window = Disk::new().app();
    window.host_mut().is_playing = true;
    window.send(egui::Event::PointerMoved(egui::pos2(700.0, 250.0)));
    window.press(Key::Num3);
    window.until_shown("Ring on");
    assert!(window.harness.get_by_label_contains("Ring on").rect().left() > 400.0);
}
