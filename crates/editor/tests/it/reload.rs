use std::fs;

use egui::Key;
use rorschach_core::Setting;
use rorschach_organism::Organism;

use crate::window::{BROKEN, Disk, GOOD, RICHER, Window};

fn plays(window: &Window, shader: &str) -> bool {
    window.chosen().essence().genome == Organism::from_text("any", shader).unwrap().essence().genome
}

#[test]
fn a_save_in_place_or_by_rename_changes_the_music_and_keeps_id_and_settings() {
    let disk = Disk::new();
    let mut window = disk.app_with(GOOD);
    window.press(Key::N);
    window.click("Pad mute");
    let id = window.chosen().id().clone();

    fs::rename(disk.write("work/.mine.tmp", RICHER), disk.path("work/mine.glsl")).unwrap();
    window.until("the renamed save plays", |window| plays(window, RICHER));
    disk.write("work/mine.glsl", GOOD);
    window.until("the save in place plays", |window| plays(window, GOOD));
    assert_eq!((window.chosen().id(), window.chosen().settings.get(Setting::PadMute)), (&id, 1.0));
}

#[test]
fn a_broken_save_keeps_the_last_good_one_and_shows_the_error_until_it_is_mended() {
    let disk = Disk::new();
    let mut window = disk.app_with(GOOD);
    disk.write("work/mine.glsl", BROKEN);
    window.until_shown("nonesuch");
    assert!(window.shows("mine.glsl:2") && plays(&window, GOOD));

    disk.write("work/mine.glsl", RICHER);
    window.until("the mended save plays", |window| plays(window, RICHER));
    assert!(!window.shows("nonesuch"));
}

#[test]
fn undoing_a_change_of_id_keeps_the_newest_code() {
    let disk = Disk::new();
    let mut window = disk.app_with(GOOD);
    window.press(Key::N);
    disk.write("work/mine.glsl", RICHER);
    window.until("the save plays", |window| plays(window, RICHER));
    window.press(Key::Z);
    window.until("it plays on", |window| plays(window, RICHER));
    assert_eq!(window.chosen().id().text(), "mine");
}

#[test]
fn an_included_file_in_another_folder_is_followed() {
    let disk = Disk::new();
    disk.write("work/lib/body.glsl", GOOD);
    let mut window = disk.app_with("#include \"lib/body.glsl\"\n");
    window.frames(3);
    disk.write("work/lib/body.glsl", RICHER);
    window.until("the include plays", |window| plays(window, RICHER));
}

#[test]
fn a_deleted_file_plays_on_and_is_followed_when_it_returns() {
    let disk = Disk::new();
    let mut window = disk.app_with(GOOD);
    fs::remove_file(disk.path("work/mine.glsl")).unwrap();
    window.until_shown("no such file");
    assert!(plays(&window, GOOD));
    disk.write("work/mine.glsl", RICHER);
    window.until("the new file plays", |window| plays(window, RICHER));
}

#[test]
fn the_lock_holds_the_music_while_the_code_changes() {
    let disk = Disk::new();
    let mut window = disk.app_with(GOOD);
    window.press(Key::L);
    window.press(Key::Num4);
    disk.write("work/mine.glsl", RICHER);
    window.until_shown("i < 24");
    assert!(plays(&window, GOOD));
    window.press(Key::L);
    assert!(plays(&window, RICHER));
}

#[test]
fn a_shader_that_was_on_show_when_a_run_died_is_drawn_only_when_asked() {
    let (dead, next) = (Disk::new(), Disk::new());
    let markers =
        |disk: &Disk| fs::read_dir(disk.path("home/drawing")).into_iter().flatten().flatten();
    let mut window = dead.app_with(GOOD);
    window.until("it is drawn", |window| markers(&window.disk).count() == 1);
    // A copy has no lock, like the file that a killed process leaves.
    for marker in markers(&dead) {
        next.write(&format!("home/drawing/{}", marker.file_name().display()), "");
    }
    let mut beside = dead.app_with(GOOD);
    beside.until("a second window draws it too", |window| markers(&window.disk).count() == 2);
    drop((window, beside));
    assert_eq!(markers(&dead).count(), 0);

    let mut window = next.app_with(GOOD);
    window.until_shown("stopped abruptly");
    window.press(Key::W);
    window.until("it is drawn again", |window| markers(&window.disk).count() == 1);
    assert!(!window.shows("stopped abruptly"));
}

#[test]
fn a_file_that_cannot_be_read_at_the_start_is_taken_once_its_include_is_mended() {
    let disk = Disk::new();
    let file = disk.write("work/mine.glsl", "#include \"lib/body.glsl\"\n");
    let kept = Organism::from_text("mine", GOOD).unwrap().following(Some(file));
    let mut window = Window::open(&disk, true, kept);
    window.until_shown("lib/body.glsl");
    assert!(plays(&window, GOOD));
    disk.write("work/lib/body.glsl", RICHER);
    window.until("the include plays", |window| plays(window, RICHER));
}

#[test]
fn a_folder_that_is_replaced_is_still_followed() {
    let disk = Disk::new();
    let mut window = disk.app_with(BROKEN);
    disk.write("work/mine.glsl", GOOD);
    window.until("it is followed", |window| plays(window, GOOD));
    fs::remove_dir_all(disk.path("work")).unwrap();
    window.until_shown("no such file");
    for shader in [RICHER, GOOD] {
        disk.write("work/mine.glsl", shader);
        window.until("the save plays", |window| plays(window, shader));
    }
}

#[test]
fn with_no_good_save_to_keep_only_the_newest_error_shows() {
    let disk = Disk::new();
    let mut window = disk.app_with(BROKEN);
    window.until_shown("nonesuch");
    disk.write("work/mine.glsl", &BROKEN.replace("nonesuch", "otherwise"));
    window.until("the error changes", |it| it.shows("otherwise") && !it.shows("nonesuch"));
    assert!(!window.shows("The last good one"));
}
