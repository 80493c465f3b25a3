//! `list`, `inspect`, `score` and `save` as whole processes, on usual inputs and far larger ones.

use std::process::Stdio;
use std::time::Instant;

use rorschach_core::{Draws, Stream};
use rorschach_tests::Sandbox;

const RUNS: usize = 7;

const CALLS: [&str; 14] = [
    "list",
    "inspect inkblot",
    "inspect 20kb.glsl",
    "inspect 2mb.glsl",
    "score inkblot --seconds 1h --json",
    "score inkblot --seconds 10h --json",
    "score inkblot --from 10000h --seconds 1h --json",
    "score inkblot --seconds 10h",
    "score inkblot --seconds 1h --force -o a.mid",
    "score inkblot --seconds 10h --force -o a.mid",
    "save 20kb.glsl --force -o small.toml",
    "save 12mb-image.glsl --force -o large.toml",
    "inspect small.toml",
    "inspect large.toml",
];

fn shader(functions: usize) -> String {
    let define = |n| {
        format!(
            "float f{n}(vec2 p) {{ return smoothstep(0.{n}, 1.5, abs(sin(length(p) * {n}.25))); }}\n"
        )
    };
    let definitions: String = (0..functions).map(define).collect();
    let calls: String = (0..functions).map(|n| format!("    c += f{n}(p);\n")).collect();
    format!(
        "{definitions}void mainImage(out vec4 c, vec2 p) {{\n{calls}    c *= texture(iChannel0, p);\n}}\n"
    )
}

fn main() {
    let dir = Sandbox::new();
    dir.write("20kb.glsl", shader(200));
    dir.write("2mb.glsl", shader(18_000));
    dir.write("12mb-image.glsl", format!("#iChannel0 \"noise.png\"\n{}", shader(200)));
    let mut draws = Draws::new(0, Stream::Dither, 0);
    let noise = image::GrayImage::from_fn(4096, 3072, |_, _| image::Luma([draws.bits() as u8]));
    noise.save(dir.path("noise.png")).expect("the image is written");

    println!("{:<52} best of {RUNS}", "rorschach");
    for call in CALLS {
        let milliseconds = (0..RUNS).map(|_| {
            let mut command = dir.command();
            command.args(call.split(' ')).stdout(Stdio::null()).stderr(Stdio::null());
            let start = Instant::now();
            assert!(command.status().is_ok_and(|status| status.success()), "{call} failed");
            start.elapsed().as_secs_f64() * 1000.0
        });
        println!("{call:<52} {:>6.1} ms", milliseconds.fold(f64::INFINITY, f64::min));
    }
}
