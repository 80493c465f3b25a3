//! Films, decoded again and measured.

use rorschach_tests::{Outcome, Sandbox, Wav};
use serde_json::Value;

/// A sandbox with `a.glsl`, which fills the picture with one colour.
fn showing(colour: &str) -> Sandbox {
    let dir = Sandbox::new();
    let body = format!("colour = vec4({colour}, 1); // rorschach: still");
    dir.write("a.glsl", format!("void mainImage(out vec4 colour, vec2 at) {{\n{body}\n}}\n"));
    dir
}

fn decode(dir: &Sandbox, options: &str) -> Vec<u8> {
    let mut ffmpeg = dir.program("ffmpeg");
    Outcome::of(ffmpeg.args(["-v", "error"]).args(options.split_whitespace()).arg("-")).ok().stdout
}

/// The colour of each picture, as a player that obeys the file's tags shows it.
fn colours(dir: &Sandbox, film: &str) -> Vec<[f64; 3]> {
    let bytes = decode(dir, &format!("-i {film} -vf format=rgb24,crop=1:1 -f rawvideo"));
    bytes.as_chunks().0.iter().map(|pixel: &[u8; 3]| pixel.map(f64::from)).collect()
}

fn mono(dir: &Sandbox, film: &str) -> Vec<f32> {
    let bytes =
        decode(dir, &format!("-i {film} -af aformat=flt,pan=mono|c0=0.5*c0+0.5*c1 -f f32le"));
    bytes.as_chunks().0.iter().map(|sample| f32::from_le_bytes(*sample)).collect()
}

fn streams(dir: &Sandbox, film: &str) -> [Value; 2] {
    let options = ["-v", "error", "-show_streams", "-of", "json", film];
    let probe = Outcome::of(dir.program("ffprobe").args(options)).json();
    [0, 1].map(|index| probe["streams"][index].clone())
}

fn seconds(stream: &Value, field: &str) -> f64 {
    stream[field].as_str().unwrap().parse().unwrap()
}

fn apart_db(heard: &[f32], meant: &[f32]) -> f32 {
    let error: f32 = heard.iter().zip(meant).map(|(heard, meant)| (heard - meant).powi(2)).sum();
    10.0 * (error / meant.iter().map(|sample| sample * sample).sum::<f32>()).log10()
}

fn apart(one: &[f64; 3], other: &[f64; 3]) -> f64 {
    one.iter().zip(other).map(|(one, other)| (one - other).abs()).fold(0.0, f64::max)
}

fn largest_step<'a>(colours: impl Iterator<Item = &'a [f64; 3]> + Clone) -> f64 {
    colours.clone().zip(colours.skip(1)).map(|(one, next)| apart(one, next)).fold(0.0, f64::max)
}

#[test]
fn a_film_is_in_the_form_that_plays_everywhere() {
    let dir = showing("0.8, 0.2, 0.4");
    dir.run("film a.glsl --seconds 2 --size 64x36 -o a.mp4").ok();
    assert_eq!(dir.files(), ["a.glsl", "a.mp4"]);
    let [picture, sound] = streams(&dir, "a.mp4");
    let fields = [
        "codec_name",
        "pix_fmt",
        "color_range",
        "color_space",
        "color_primaries",
        "color_transfer",
    ];
    assert_eq!(
        fields.map(|field| &picture[field]),
        ["h264", "yuv420p", "tv", "bt709", "bt709", "bt709"]
    );
    assert_eq!(
        [&picture["nb_frames"], &sound["codec_name"], &sound["sample_rate"]],
        ["60", "aac", "48000"]
    );
    for stream in [picture, sound] {
        assert_eq!([seconds(&stream, "start_time"), seconds(&stream, "duration")], [0.0, 2.0]);
    }
    let bytes = dir.read("a.mp4");
    let [index, data] =
        [b"moov", b"mdat"].map(|name| bytes.windows(4).position(|four| four == name));
    assert!(index < data, "it cannot start before it has loaded");
    assert!(apart(&colours(&dir, "a.mp4")[30], &[204.0, 51.0, 102.0]) <= 3.0);
}

#[test]
fn the_picture_is_upright() {
    let dir = showing("vec3(at.y / iResolution.y)");
    dir.run("film a.glsl --seconds 0.1 --size 32x32 -o a.mp4").ok();
    let pixels = decode(&dir, "-i a.mp4 -frames:v 1 -pix_fmt gray -f rawvideo");
    assert!(pixels[0] > 240 && pixels[32 * 31] < 15);
}

#[test]
fn its_sound_is_the_bounce_to_the_sample() {
    let dir = showing("0, 0, 0");
    let span = "a.glsl --id 5 --from 20 --seconds 3";
    dir.run(&format!("bounce {span} --bits 32 -o a.wav")).ok();
    let Wav { left, right, .. } = Wav::read(dir.path("a.wav"));
    let bounce: Vec<f32> =
        left.iter().zip(right).map(|(left, right)| (left + right) / 2.0).collect();
    for (film, within_db) in [("a.mov", -100.0), ("a.mp4", -25.0)] {
        dir.run(&format!("film {span} --size 16x16 -o {film}")).ok();
        let sound = mono(&dir, film);
        let at = |lag: usize| apart_db(&sound[lag..], &bounce[1..]);
        assert!(at(1) < within_db && at(1) < at(0).min(at(2)), "{film}: {} dB", at(1));
    }
}

#[test]
fn lufs_sets_the_loudness_and_leaves_the_picture_alone() {
    let dir = showing("u_audio.xyz");
    dir.run("film a.glsl --seconds 6 --size 16x16 -o plain.mp4").ok();
    dir.run("film a.glsl --seconds 6 --size 16x16 --lufs -27 -o quiet.mp4").ok();
    let (lufs, _) = crate::audio_tools::loudness(&dir, "quiet.mp4");
    assert!((lufs + 27.0).abs() < 0.2, "{lufs}");
    assert_eq!(colours(&dir, "quiet.mp4"), colours(&dir, "plain.mp4"));
}

#[test]
fn picture_and_sound_are_in_step_after_ten_minutes() {
    // The picture shows one sample of the waveform that the analyser last took: the oldest.
    let dir = Sandbox::new();
    dir.write(
        "a.glsl",
        "#iChannel0 \"audio\"
         void mainImage(out vec4 colour, vec2 at) {
           colour = vec4(texelFetch(iChannel0, ivec2(0, 1), 0).xxx, 1);
         }",
    );
    dir.run("film a.glsl --seconds 10:00 --end cut --size 16x16 --fps 29.97 --crf 1 -o a.mov").ok();
    let (colours, sound) = (colours(&dir, "a.mov"), mono(&dir, "a.mov"));
    assert_eq!((colours.len(), sound.len()), (17_983, 28_800_000));
    let error = |shift: usize| {
        let gaps = (17_680..17_980).map(|picture: usize| {
            let step = (picture + shift - 1) * 48_000 * 1001 / 30_000 / 800 * 800;
            (colours[picture][1] - 128.0 * f64::from(1.0 + sound[step - 2048])).abs()
        });
        gaps.sum::<f64>() / 300.0
    };
    let [early, in_step, late] = [0, 1, 2].map(error);
    assert!(in_step < 1.5 && early.min(late) > 3.0 * in_step, "{early}, {in_step}, {late}");
}

#[test]
fn levels_are_those_of_the_whole_piece_at_any_frame_rate() {
    let dir = showing("u_audio.xyz");
    dir.run("film a.glsl --seconds 73 --end cut --size 16x16 --fps 20 --crf 1 -o whole.mov").ok();
    dir.run(
        "film a.glsl --from 70 --seconds 3 --end cut --size 16x16 --fps 60 --crf 1 -o part.mov",
    )
    .ok();
    let (whole, part) = (colours(&dir, "whole.mov"), colours(&dir, "part.mov"));
    assert!(apart(&whole[0], &[0.0; 3]) <= 1.0 && apart(&part[0], &[0.0; 3]) > 30.0);
    for (part, whole) in part.iter().step_by(3).zip(&whole[1400..]) {
        assert!(apart(part, whole) <= 4.0, "{part:?} and {whole:?}");
    }
}

#[test]
fn loudness_pushes_time_and_the_wrap_does_not_jump() {
    let dir = showing("vec3(iTime / 24.)");
    dir.run("film a.glsl --from 30 --seconds 24 --end cut --size 16x16 -o a.mp4").ok();
    let colours = colours(&dir, "a.mp4");
    let wrap =
        colours.windows(2).position(|pair| pair[1][1] < pair[0][1] - 3.0).expect("time wraps");
    assert!((230..570).contains(&wrap), "it wraps at picture {wrap}");
    assert!(largest_step(colours.iter()) < 30.0, "a bare wrap would be 212");
}

#[test]
fn a_loop_joins_in_picture_and_in_sound() {
    let dir = showing("iTime / 40., u_audio.xz");
    dir.run("film a.glsl --bars 2 --loop --size 16x16 --fps 24 --set period=off -o a.mov").ok();
    let (colours, sound) = (colours(&dir, "a.mov"), mono(&dir, "a.mov"));
    assert_eq!(sound.len(), colours.len() * 2000);
    let reds = || colours.iter().map(|colour| colour[0]);
    assert!(reds().fold(0.0, f64::max) - reds().fold(255.0, f64::min) > 20.0);
    let last = colours.len() - 1;
    assert!((colours[last][0] - colours[0][0]).abs() <= 4.0);
    assert!(apart(&colours[last], &colours[0]) <= largest_step(colours.iter()));

    let bend = |three: &[f32]| (three[0] - 2.0 * three[1] + three[2]).abs();
    let across = [&sound[sound.len() - 2..], &sound[..2]].concat();
    let near = sound[..4800].windows(3).map(bend).fold(0.0, f32::max);
    assert!(across.windows(3).all(|three| bend(three) <= near), "it clicks");
    assert!(sound[..4800].iter().any(|sample| sample.abs() > 0.01), "it starts from silence");
}

#[test]
fn a_looped_mov_claims_no_more_time_than_its_sound_fills() {
    let dir = showing("0, 0, 0");
    dir.run("film a.glsl --seconds 3.1 --loop --size 16x16 --fps 29.97 -o a.mov").ok();
    let frames = mono(&dir, "a.mov").len() as u64;
    assert_ne!(frames % 48, 0, "whole milliseconds would hide a rounding");
    // A player goes round at the length in the movie's header.
    let bytes = dir.read("a.mov");
    let header = &bytes[bytes.windows(4).position(|name| name == b"mvhd").unwrap()..];
    let field = |index: usize| u64::from(u32::from_be_bytes(header.as_chunks().0[index]));
    let (ticks_a_second, ticks) = (field(4), field(5));
    assert_eq!(ticks * 48_000, frames * ticks_a_second);
}

#[test]
fn a_periodic_shader_loops_with_no_dissolve_to_see() {
    // A colour that goes round a circle, which any dissolve would cut across.
    let dir = showing("0.5 + 0.4 * vec2(cos(iTime * 1.5707963), sin(iTime * 1.5707963)), 0.5");
    dir.run("film a.glsl --seconds 11 --loop --size 16x16 --crf 1 --set period=4 -o a.mov").ok();
    let colours = colours(&dir, "a.mov");
    assert_eq!(colours.len(), 330);
    for [red, green, _] in colours {
        assert!(((red - 127.5).hypot(green - 127.5) - 102.0).abs() < 4.0, "{red}, {green}");
    }
}

#[test]
fn wrong_calls_are_refused_and_leave_nothing() {
    let dir = showing("0, 0, 0");
    dir.write("kept.mp4", "mine");
    dir.write("broken.glsl", "void main() {\n  gl_FragColor = nothing;\n}");
    dir.run("film a.glsl --seconds 1 --size 65x36 -o a.mp4").fails(2, &["even", "66x36"]);
    dir.run("film a.glsl --seconds 1 -o a.gif").fails(2, &["a.gif", ".mp4", ".mov"]);
    dir.run("film a.glsl --seconds 1 --fps 0 -o a.mp4").fails(2, &["1 to 240"]);
    dir.run("film a.glsl --seconds 25h -o a.mp4").fails(2, &["24 hours"]);
    dir.run("film --id 7 --seconds 1 -o a.mp4").fails(2, &["no picture"]);
    dir.run("film a.glsl --seconds 1 -o kept.mp4").fails(1, &["kept.mp4", "--force"]);
    dir.run("film broken.glsl --seconds 1 -o a.mp4").fails(1, &["broken.glsl:2", "nothing"]);
    assert_eq!(dir.files(), ["a.glsl", "broken.glsl", "kept.mp4"]);
    assert_eq!(dir.read("kept.mp4"), b"mine");
}

#[test]
fn any_name_will_do() {
    let dir = showing("0, 0, 0");
    let name = "-take 1: 100%d é.MP4";
    dir.write(name, "old");
    let output = format!("--output={name}");
    dir.run_args(["film", "a.glsl", "--seconds=0.2", "--size=16x16", "--force", &output]).ok();
    assert_eq!(dir.files(), [name, "a.glsl"]);
    assert_eq!(&dir.read(name)[4..8], b"ftyp");
}

#[test]
fn a_missing_ffmpeg_says_what_to_install() {
    let dir = showing("0, 0, 0");
    let call = ["film", "a.glsl", "--seconds=1", "-o", "a.mp4"];
    Outcome::of(dir.command().args(call).env("PATH", dir.path("none")))
        .fails(1, &["apt install ffmpeg"]);
    assert_eq!(dir.files(), ["a.glsl"]);
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_keeps_the_old_film() {
    let dir = showing("fract(sin(at.xyx * at.yxx + iTime) * 999.)");
    dir.write("a.mp4", "old");
    // Room for the sound, but not for the pictures.
    let line = "ulimit -f 400; exec \"$0\" film a.glsl --seconds 2 --size 320x180 --force -o a.mp4";
    let mut shell = dir.program("sh");
    Outcome::of(shell.args(["-c", line]).arg(rorschach_tests::binary()))
        .fails(1, &["cannot write a.mp4"]);
    assert_eq!(dir.files(), ["a.glsl", "a.mp4"]);
    assert_eq!(dir.read("a.mp4"), b"old");
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_nothing() {
    use std::process::Stdio;
    use std::time::{Duration, Instant};

    let dir = showing("u_audio.xyz");
    let call = ["film", "a.glsl", "--seconds=60", "--fps=240", "-o", "a.mp4"];
    let film = dir.command().args(call).stderr(Stdio::piped()).spawn().unwrap();
    let is_begun = |name: &&String| name.starts_with('.') && !dir.read(name).is_empty();
    let started = Instant::now();
    while dir.files().iter().filter(is_begun).count() < 2 && started.elapsed().as_secs() < 60 {
        std::thread::sleep(Duration::from_millis(50));
    }
    Outcome::of(dir.program("sh").args(["-c", &format!("kill -INT {}", film.id())])).ok();
    Outcome::from(film.wait_with_output().unwrap()).fails(130, &["interrupted"]);
    assert_eq!(dir.files(), ["a.glsl"]);
}
