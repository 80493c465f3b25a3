//! The time to read and instrument a shader, by its size, and for input built to be slow.

use std::hint::black_box;
use std::time::Instant;

use rorschach_shader::{Shader, Sources};

const PEBBLES: &str = include_str!("../tests/fixtures/pebbles.glsl");

/// Copies of one shader under new names, each called by the next, so that all of it runs.
fn shader_of(bytes: usize) -> String {
    let (head, body) = PEBBLES.split_at(PEBBLES.find("float scatter").unwrap_or_default());
    let mut text = format!("{head}void layer0(out vec4 colour, vec2 at) {{}}\n");
    let mut copies = 0;
    while text.len() < bytes {
        let call = format!("layer{copies}(colour, at); vec3 tint;");
        copies += 1;
        let renamed = body
            .replace("scatter", &format!("scatter{copies}"))
            .replace("pebble", &format!("pebble{copies}"));
        text +=
            &renamed.replace("mainImage", &format!("layer{copies}")).replace("vec3 tint;", &call);
    }
    text + &format!("void mainImage(out vec4 c, vec2 p) {{ layer{copies}(c, p); }}")
}

/// One statement or fragment over and over, on one line of 2 MB.
fn repeated(piece: &str) -> String {
    format!("void main() {{ float a; {} }}", piece.repeat(2_000_000 / piece.len()))
}

fn main() {
    let doubling: String = (0..60).map(|n| format!("#define M{n} M{0} M{0}\n", n + 1)).collect();
    let cases = [
        ("typical", shader_of(2_000)),
        ("typical", shader_of(20_000)),
        ("typical", shader_of(200_000)),
        ("typical", shader_of(2_000_000)),
        ("chained assignments", repeated("a=")),
        ("chained comparisons", repeated("a==2.*")),
        ("unbraced loops", repeated("for(a=0.;a<2.;a++)")),
        ("else-if chain", repeated("if(true)a=1.5;else ")),
        ("declarations", repeated("mat4 b[99];")),
        ("one uniform many times", format!("uniform float {}u;", "time,".repeat(400_000))),
        ("many qualifiers", "highp ".repeat(150_000) + "const float " + &"a=1.,".repeat(200_000)),
        ("hashes", repeated("a=fract(sin(a)*1e4);")),
        ("doubling macros (refused)", doubling + "M0"),
        ("self-including (refused)", "#include \"a.glsl\"".to_owned()),
    ];
    println!("{:<28} {:>8} {:>10} {:>9}", "read and instrument", "KB", "best ms", "ms/20 KB");
    for (name, text) in cases {
        let once = |_| {
            let (sources, start) = (Sources::from_text("a.glsl", text.as_str()), Instant::now());
            if let Ok(shader) = black_box(Shader::read(sources)) {
                black_box(shader.plan().programs[0].fragment.instrumented(&shader.alleles(1), 330));
            }
            start.elapsed().as_secs_f64() * 1e3
        };
        let runs = if text.len() > 100_000 || name.contains("refused") { 3 } else { 200 };
        let (best, size) = ((0..runs).map(once).fold(f64::MAX, f64::min), text.len() as f64 / 1e3);
        let rate = if name.contains("refused") {
            String::new()
        } else {
            format!("{:.2}", best * 20.0 / size)
        };
        println!("{name:<28} {size:8.1} {best:10.2} {rate:>9}");
    }
}
