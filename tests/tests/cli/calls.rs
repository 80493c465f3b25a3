//! What all commands share: naming an organism, help, wrong calls and failing cleanly.

use rorschach_core::Setting;
use rorschach_tests::Sandbox;

use crate::inspect::WAVES;

#[test]
fn every_listed_name_is_an_organism() {
    let dir = Sandbox::new();
    let list = dir.run("list").text();
    let names = Vec::from_iter(list.lines().filter_map(|line| line.split(' ').next()));
    assert!(names.contains(&"inkblot"));
    for name in names {
        let outcome = dir.run(&format!("inspect {name} --json")).ok();
        assert_eq!(outcome.stderr, "");
        assert_eq!(outcome.json()["name"], name);
    }
}

#[test]
fn every_setting_is_listed_with_a_default_that_set_takes() {
    let dir = Sandbox::new();
    let list = dir.run("list --settings").text();
    assert_eq!(list.lines().count(), Setting::COUNT);
    let defaults = list.lines().map(|line| {
        let (name, default) = (line.split(' ').next(), line.split("Default: ").nth(1));
        format!("--set={}={}", name.unwrap(), default.unwrap())
    });
    let call = ["inspect", "inkblot"].map(String::from).into_iter().chain(defaults);
    assert_eq!(dir.run_args(call).text(), dir.run("inspect inkblot").text());
}

#[test]
fn a_file_wins_over_a_built_in_of_its_name_but_a_folder_does_not() {
    let [with_file, with_folder] = [Sandbox::new(), Sandbox::new()];
    with_file.write("inkblot", WAVES);
    with_folder.write("inkblot/take.wav", "");
    assert_eq!(with_file.run("inspect inkblot --json").json()["counts"]["iterations"], 12);
    assert_eq!(
        with_folder.run("inspect inkblot").text(),
        Sandbox::new().run("inspect inkblot").text()
    );
}

#[test]
fn an_id_from_a_windows_list_is_the_same_id() {
    let dir = Sandbox::new();
    assert_eq!(dir.run_args(["inspect", "--id", "42\r"]).text(), dir.run("inspect --id 42").text());
    dir.run_args(["inspect", "--id", ""]).fails(2, &["cannot be empty"]);
}

#[test]
fn a_bad_file_fails_with_its_name_and_cause_and_writes_nothing() {
    let dir = Sandbox::new();
    dir.write("binary.glsl", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR");
    dir.write("huge.glsl", " ".repeat(5 << 20));
    dir.write("folder/a.glsl", WAVES);
    dir.write("typo.toml", "format = 1\n[settings]\ndensty = 1");
    let before = dir.files();
    for (name, cause) in [
        ("gone.glsl", "no such file"),
        ("42", "--id 42"),
        ("binary.glsl", "binary"),
        ("huge.glsl", "4 MiB"),
        ("folder", "a folder"),
        ("typo.toml", "line 3"),
    ] {
        for call in ["inspect", "score --seconds 9 -o a.mid", "save -o a.toml"] {
            let outcome = dir.run(&format!("{call} {name}")).fails(1, &[name, cause]);
            assert_eq!((outcome.stdout.len(), outcome.stderr.lines().count()), (0, 1));
        }
    }
    assert_eq!(dir.files(), before);
}

#[test]
fn a_wrong_call_exits_2_and_shows_the_way_out() {
    let dir = Sandbox::new();
    for (call, way_out) in [
        ("inspect", "--id 42"),
        ("inspcet inkblot", "inspect"),
        ("inspect inkblot --key H", "C#"),
        ("inspect inkblot --mode sad", "dorian"),
        ("inspect inkblot --tempo -5", "20 to 240"),
        ("inspect inkblot --set density", "NAME=VALUE"),
        ("inspect inkblot --set loudness=3", "output"),
        ("inspect inkblot --set density=nan", "100%"),
        ("score inkblot", "--seconds"),
        ("score inkblot --seconds 0", "above zero"),
        ("score inkblot --seconds -3", "such as"),
        ("score inkblot --seconds nan", "such as"),
        ("score inkblot --seconds 1:75", "such as"),
        ("score inkblot --seconds 9 --from inf", "such as"),
        ("score inkblot --seconds 9 -o a.wav", ".mid"),
        ("score inkblot --seconds 25h -o a.mid", "24 hours"),
    ] {
        dir.run(call).fails(2, &[way_out]);
    }
    assert!(dir.files().is_empty());
}

#[test]
fn an_organism_with_no_command_goes_to_play() {
    let dir = Sandbox::new();
    for call in ["inkblot --help", "a.glsl --help", "42 --help", "--id 3 --help"] {
        assert_eq!(dir.run(call).text(), dir.run("play --help").text());
    }
}

#[test]
fn help_completions_and_the_manual_know_every_command() {
    let dir = Sandbox::new();
    for call in ["--help", "completions bash", "completions zsh", "completions fish", "manual"] {
        let text = dir.run(call).text().to_lowercase();
        for command in "play list inspect score bounce save frame check film grow review".split(' ')
        {
            assert!(text.contains(command), "`{call}` lacks {command}");
        }
    }
}

#[cfg(unix)]
mod unix {
    use std::io::Read;
    use std::process::{Child, ChildStdout, Command, Stdio};

    use rorschach_tests::{Outcome, Sandbox, binary};

    /// A limit on file sizes fails a write half way, as a full disk does, and needs no privileges.
    #[test]
    fn a_write_that_fails_half_way_keeps_the_old_file() {
        for (call, name) in [("save inkblot", "a.toml"), ("score inkblot --seconds 1h", "a.mid")] {
            let dir = Sandbox::new();
            dir.write(name, "mine");
            let script = format!("ulimit -f 1; exec \"$0\" {call} --force -o {name}");
            let outcome = Outcome::of(dir.program("sh").args(["-c", &script]).arg(binary()));
            outcome.fails(1, &["cannot write", name]);
            assert_eq!((dir.files(), dir.read(name)), (vec![name.into()], b"mine".into()));
        }
    }

    /// Starts a command that prints for years, and signals it once it has begun.
    fn signalled(mut command: Command, signal: &str) -> (Child, ChildStdout) {
        command.args(["score", "--id", "5", "--seconds", "20000h"]);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut notes = child.stdout.take().unwrap();
        notes.read_exact(&mut [0]).unwrap();
        Outcome::of(Command::new("sh").args(["-c", &format!("kill -{signal} {}", child.id())]))
            .ok();
        (child, notes)
    }

    #[test]
    fn ctrl_c_or_a_scheduler_ends_a_command_that_is_blocked() {
        let dir = Sandbox::new();
        for signal in ["INT", "TERM"] {
            let (child, _unread) = signalled(dir.command(), signal);
            Outcome::from(child.wait_with_output().unwrap()).fails(130, &["interrupted"]);
        }
    }

    #[test]
    fn under_nohup_a_command_outlives_its_terminal() {
        let dir = Sandbox::new();
        let mut nohup = dir.program("nohup");
        nohup.arg(binary()).stdin(Stdio::null());
        let (mut child, _unread) = signalled(nohup, "HUP");
        std::thread::sleep(std::time::Duration::from_millis(300));
        assert_eq!(child.try_wait().unwrap(), None);
        child.kill().and_then(|()| child.wait()).unwrap();
    }
}
