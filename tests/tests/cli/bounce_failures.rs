//! Whatever goes wrong, a bounce says why, leaves nothing half written and overwrites nothing.

use rorschach_tests::Sandbox;

#[test]
fn a_nonsensical_flag_is_a_wrong_call() {
    let dir = Sandbox::new();
    for (flags, word) in [
        ("-o a.wav", "--seconds"),
        ("--seconds 0 -o a.wav", "above zero"),
        ("--seconds -5 -o a.wav", "--seconds"),
        ("--seconds nan -o a.wav", "--seconds"),
        ("--seconds 25h -o a.wav", "24 hours"),
        ("--bars 4000000000 -o a.wav", "24 hours"),
        ("--bars 2 --seconds 2 -o a.wav", "--bars"),
        ("--seconds 1 -o a.mp3", ".flac"),
        ("--seconds 1 --format ogg -o a.wav", "--format"),
        ("--seconds 1 --rate 44 -o a.wav", "8000 to 384000"),
        ("--seconds 1 --rate 384000 -o a.ogg", "384000 Hz"),
        ("--seconds 1 --bits 8 -o a.wav", "16, 24 or 32"),
        ("--seconds 1 --bits 32 -o a.flac", "16 or 24"),
        ("--seconds 1 --block 0 -o a.wav", "block"),
        ("--seconds 1 --lufs 14 -o a.wav", "-60 to 0"),
        ("--seconds 1 --lufs nan -o a.wav", "-60 to 0"),
        ("--seconds 1 --loop --end cut -o a.wav", "--loop"),
        ("--seconds 0.2 --loop -o a.wav", "loop"),
        ("--seconds 1 --stems -o -", "stems"),
        ("--seconds 1 --min-stars 3 -o a.wav", "--ratings"),
    ] {
        dir.run(&format!("bounce --id 1 {flags}")).fails(2, &[word]);
    }
    assert!(dir.files().is_empty());
}

#[test]
fn one_stem_that_exists_stops_them_all_unless_forced() {
    let dir = Sandbox::new();
    dir.write("a.echo.wav", "mine");
    dir.run("bounce --id 1 --seconds 1 --stems -o a.wav").fails(1, &["a.echo.wav", "--force"]);
    assert_eq!((dir.files(), dir.read("a.echo.wav")), (vec!["a.echo.wav".into()], b"mine".into()));
    dir.run("bounce --id 1 --seconds 1 --stems -o a.wav --force").ok();
    assert_eq!(dir.files().len(), 9);
    assert!(dir.read("a.echo.wav").starts_with(b"RIFF"));
}

#[cfg(unix)]
#[test]
fn running_out_of_room_keeps_the_old_file() {
    use rorschach_tests::{Outcome, binary};

    for file in ["a.wav", "a.flac", "a.ogg"] {
        let dir = Sandbox::new();
        dir.write(file, "mine");
        let script = format!(
            "ulimit -f 20; exec \"$0\" bounce --id 1 --seconds 4 --stems --force -o {file}"
        );
        Outcome::of(dir.program("sh").args(["-c", &script]).arg(binary()))
            .fails(1, &["cannot write a."]);
        assert_eq!((dir.files(), dir.read(file)), (vec![file.into()], b"mine".into()));
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_the_old_file() {
    use std::process::Stdio;

    use rorschach_tests::Outcome;

    let dir = Sandbox::new();
    dir.write("a.wav", "mine");
    let mut command = dir.command();
    command.args("bounce --id 1 --seconds 20m --stems --force -o a.wav".split(' '));
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    while dir.files().len() < 10 && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    crate::audio_tools::tool(&dir, &format!("kill -INT {}", child.id()));
    Outcome::from(child.wait_with_output().unwrap()).fails(130, &["interrupted"]);
    assert_eq!((dir.files(), dir.read("a.wav")), (vec!["a.wav".into()], b"mine".into()));
}
