//! `film` at 720p against its two halves, drawing and encoding, each done alone. Times are wall time.

#[expect(dead_code, reason = "only the options for ffmpeg are wanted")]
#[path = "../../standalone/src/commands/film/encoding.rs"]
mod encoding;

use std::fs::File;
use std::time::Instant;

use encoding::{Container, picture_input, picture_options};
use rorschach_organism::Organism;
use rorschach_tests::{Outcome, Sandbox};
use rorschach_visual::{Headless, Moment, Picture};

const SIZE: [u32; 2] = [1280, 720];
const FPS: u32 = 30;
const SECONDS: u32 = 8;

fn seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

fn draw(name: &str) {
    let organism = Organism::builtin(name).expect("it is built in");
    let headless = Headless::new().expect("OpenGL");
    let (gl, shader) = (headless.gl(), organism.shader().expect("it has a shader"));
    let mut picture = Picture::build(gl, shader, organism.id().seed(), true).expect("it builds");
    for index in 0..SECONDS * FPS {
        let time = f64::from(index) / f64::from(FPS);
        picture.draw(gl, &Moment { time, ..Moment::default() }, SIZE);
        std::hint::black_box(picture.read_pixels(gl));
    }
}

fn ffmpeg(dir: &Sandbox, input: &str, options: &str) {
    let input = File::open(dir.path(input)).expect("the input was made");
    let mut ffmpeg = dir.program("ffmpeg");
    Outcome::of(ffmpeg.args(["-v", "error", "-y"]).args(options.split_whitespace()).stdin(input))
        .ok();
}

fn main() {
    let (dir, [width, height]) = (Sandbox::new(), SIZE);
    println!("{SECONDS} s of film    drawing  encoding      film  film / both");
    for name in ["bauhaus", "inkblot", "shallows"] {
        let call = format!(
            "film {name} --from 30 --seconds {SECONDS} --size {width}x{height} --fps {FPS} --force -o a.mp4"
        );
        let film = seconds(|| drop(dir.run(&call).ok()));
        let drawing = seconds(|| draw(name));
        ffmpeg(
            &dir,
            "a.mp4",
            "-i a.mp4 -pix_fmt rgba -f rawvideo pictures -c:a pcm_f32le -f wav sound",
        );
        let encoding = seconds(|| {
            ffmpeg(&dir, "sound", &format!("{} b.mp4", Container::Mp4.sound_options()));
            let options = format!("{} {} c.mp4", picture_input(SIZE, FPS), picture_options(18));
            ffmpeg(&dir, "pictures", &options);
        });
        let ratio = film / (drawing + encoding);
        println!("{name:<12} {drawing:>7.2} s {encoding:>7.2} s {film:>7.2} s {ratio:>12.2}");
    }
}
