use std::io::Read;
use std::process::Stdio;

use rorschach_tests::{Sandbox, Wav};

use crate::audio_tools::{decode, loudness, probe, tool};

const STEMS: [&str; 8] = ["drone", "pad", "melody", "tick", "blip", "thump", "echo", "reverb"];

fn rms(samples: &[f32]) -> f32 {
    (samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32).sqrt()
}

#[test]
fn every_format_has_the_exact_length_the_same_sound_and_its_tags() {
    let dir = Sandbox::new();
    let piece = "bounce --id 7 --key F# --mode dorian --tempo 66.5 --seconds 2.5 --rate 44100";
    dir.run(&format!("{piece} --bits 32 -o float.wav")).ok();
    let sound = Wav::read(dir.path("float.wav")).left;
    assert!(rms(&sound) > 0.005);
    for (file, bits, codec, error) in [
        ("a.wav", 32, "pcm_f32le", 1e-9),
        ("b.wav", 24, "pcm_s24le", 1e-7),
        ("c.WAV", 16, "pcm_s16le", 2e-5),
        ("d.flac", 24, "flac", 1e-7),
        ("e.flac", 16, "flac", 2e-5),
        ("f.ogg", 24, "vorbis", 0.1 * rms(&sound)),
    ] {
        dir.run(&format!("{piece} --bits {bits} -o {file}")).ok();
        let stream = probe(&dir, file);
        assert_eq!(
            (&stream["codec_name"], &stream["duration_ts"]),
            (&codec.into(), &110_250.into())
        );
        assert_eq!(stream["tags"]["title"], "7");
        assert_eq!(stream["tags"]["comment"], "F# dorian, 66.5 BPM, id 7");
        assert_eq!(tool(&dir, &format!("sox --i -s {file}")).text().trim(), "110250");
        assert!(
            tool(&dir, &format!("sndfile-info {file}")).text().contains("Frames      : 110250")
        );
        let difference: Vec<f32> =
            decode(&dir, file).iter().zip(&sound).map(|(a, b)| a - b).collect();
        assert!(rms(&difference) < error, "{file}: {}", rms(&difference));
    }
}

#[test]
fn a_pipe_carries_what_a_file_would() {
    let dir = Sandbox::new();
    for format in ["wav", "flac", "ogg"] {
        dir.run(&format!("bounce --id 3 --seconds 1 -o file.{format}")).ok();
        dir.write(
            "piped",
            dir.run(&format!("bounce --id 3 --seconds 1 --format {format} -o -")).ok().stdout,
        );
        assert!(decode(&dir, "piped") == decode(&dir, &format!("file.{format}")), "{format}");
    }
}

#[test]
fn a_wav_past_4_gib_is_rf64_and_a_reader_may_leave_early() {
    let dir = Sandbox::new();
    let mut command = dir.command();
    command.args("bounce --id 3 --seconds 4h --bits 32 -o -".split(' ')).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut opening = vec![0; 1 << 16];
    child.stdout.take().unwrap().read_exact(&mut opening).unwrap();
    assert!(child.wait().unwrap().success());

    // The rest of the sound is left as a hole in the file, which takes no space. sox would spend
    // minutes searching such silence for tags, so it is not asked.
    assert!(opening.starts_with(b"RF64"));
    let length = 8 + u64::from_le_bytes(opening[20..28].try_into().unwrap());
    std::fs::File::options()
        .write(true)
        .open(dir.write("long.wav", opening))
        .unwrap()
        .set_len(length)
        .unwrap();
    assert_eq!(probe(&dir, "long.wav")["duration_ts"], 691_200_000);
    assert!(tool(&dir, "sndfile-info long.wav").text().contains("Frames      : 691200000"));
}

#[test]
fn stems_sum_to_the_mix_which_they_leave_unchanged() {
    let dir = Sandbox::new();
    let piece = "bounce --id 5 --from 70 --seconds 4 --bits 32 --lufs -20";
    dir.run(&format!("{piece} --stems -o v1.2.wav")).ok();
    dir.run(&format!("{piece} --block 61 -o alone.wav")).ok();
    let mut rest = Wav::read(dir.path("v1.2.wav")).left;
    assert!(rest == Wav::read(dir.path("alone.wav")).left);
    let level = rms(&rest);
    for stem in STEMS {
        let stem = Wav::read(dir.path(format!("v1.2.{stem}.wav")));
        rest.iter_mut().zip(stem.left).for_each(|(rest, sample)| *rest -= sample);
    }
    assert!(rms(&rest) < level * 10_f32.powf(-90.0 / 20.0), "{} of {level}", rms(&rest));
}

#[test]
fn a_loop_played_twice_has_no_click_or_hole_and_says_where_it_loops() {
    let dir = Sandbox::new();
    for (id, file) in [(1, "a.wav"), (2, "b.wav"), (3, "c.flac"), (4, "d.wav")] {
        dir.run(&format!("bounce --id {id} --bars 4 --tempo 80 --loop -o {file}")).ok();
        let twice = decode(&dir, file).repeat(2);
        let seam = 576_000;
        assert_eq!(twice.len(), 2 * seam);
        let bend = |at: usize| (twice[at + 1] - 2.0 * twice[at] + twice[at - 1]).abs();
        let nearby =
            (seam - 2400..seam - 4).chain(seam + 4..seam + 2400).map(bend).fold(0.0, f32::max);
        assert!(bend(seam).max(bend(seam - 1)) <= nearby, "id {id} clicks");
        let quietest = twice[seam - 9600..seam + 9600].chunks(2400).map(rms).fold(1.0, f32::min);
        assert!(quietest > 0.25 * rms(&twice), "id {id} has a hole");
    }
    let described = tool(&dir, "sndfile-info a.wav").text();
    let described: String = described.split_whitespace().collect();
    assert!(
        described.contains("Start:0End:575999") && described.contains("Beats:16"),
        "{described}"
    );
    assert_eq!(probe(&dir, "c.flac")["tags"]["looplength"], "576000");
}

#[test]
fn a_loop_that_moves_the_tempo_far_says_so() {
    let dir = Sandbox::new();
    let told = dir.run("bounce --id 1 --tempo 60 --seconds 5 --loop -o a.wav").ok().stderr;
    assert!(told.contains("from 60 to 48.0 BPM") && told.contains("4.00 s a bar"), "{told}");
    let told = dir.run("bounce --id 1 --tempo 60 --seconds 8.1 --loop -o b.wav").ok().stderr;
    assert!(!told.contains("moved"), "{told}");
}

#[test]
fn lufs_reaches_its_target_or_says_that_the_ceiling_prevents_it() {
    let dir = Sandbox::new();
    dir.run("bounce --id 9 --seconds 12 --lufs -23 -o quiet.flac").ok();
    let (lufs, _) = loudness(&dir, "quiet.flac");
    assert!((lufs + 23.0).abs() < 0.1, "{lufs}");

    let told = dir.run("bounce --id 9 --seconds 12 --lufs -3 -o loud.wav").ok().stderr;
    let (lufs, peak) = loudness(&dir, "loud.wav");
    assert!(told.contains("ceiling prevents -3 LUFS") && lufs < -4.0, "{told}");
    assert!((-1.2..=-0.9).contains(&peak), "{peak}");

    dir.run("bounce --id 9 --seconds 2 --set output=off --lufs -16 -o none.wav")
        .fails(1, &["silent"]);
    assert_eq!(dir.files(), ["loud.wav", "quiet.flac"]);
}

#[test]
fn any_id_stays_text_in_the_tags() {
    let dir = Sandbox::new();
    for (id, file) in
        [("<b>=1+1 '墨' \"x\"", "a.wav"), ("a\nARTIST=b", "a.flac"), ("../клякса=", "a.ogg")]
    {
        dir.run_args(["bounce", "--id", id, "--seconds", "0.1", "-o", file]).ok();
        let tags = &probe(&dir, file)["tags"];
        assert_eq!(tags["title"], id.replace('\n', " "));
        assert!(tags["artist"].is_null());
    }
}
