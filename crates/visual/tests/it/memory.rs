use std::io::Cursor;

use image::{GrayImage, ImageFormat};
use rorschach_shader::Sources;

use crate::{Easel, assert_colour, at, gather, toy};

fn refusal(sources: Sources) -> String {
    Easel::build(sources, true).err().expect("it should be refused").to_string()
}

/// Float buffers that each read their own last frame.
fn isf(buffers: usize, size: &str) -> String {
    let pass = |n| format!(r#"{{"TARGET": "b{n}", "FLOAT": true, "PERSISTENT": true {size}}},"#);
    let passes: String = (0..buffers).map(pass).collect();
    let reads: String = (0..buffers).map(|n| format!("+ 0. * IMG_THIS_PIXEL(b{n}).r")).collect();
    let main = format!("void main() {{ gl_FragColor.r = 0. {reads}; }}");
    format!(r#"/*{{"PASSES": [{passes} {{}}]}}*/ {main}"#)
}

#[test]
fn buffers_past_512_mib_are_refused() {
    let glsl_viewer = "uniform sampler2D u_buffer0; // 8192x8192
        void main() { gl_FragColor = texture(u_buffer0, vec2(0)); }";
    let greedy = [
        (isf(9, ""), 570),
        (isf(1, r#", "WIDTH": 4096, "HEIGHT": 4097"#), 513),
        (isf(30, r#", "WIDTH": "$WIDTH * 99", "HEIGHT": 1e9"#), 61_440),
        (glsl_viewer.to_owned(), 2048),
    ];
    for (text, mebibytes) in greedy {
        let message = refusal(Sources::from_text("a.fs", text));
        assert!(
            message.contains(&format!("a.fs: its buffers would take {mebibytes} MiB")),
            "{message}"
        );
    }
    Easel::new(&isf(8, ""));
    Easel::new(&isf(1, r#", "WIDTH": 4096, "HEIGHT": 4096"#));
}

#[test]
fn a_formula_that_is_greedy_only_at_another_size_is_held_to_the_limit() {
    let text = r#"/*{"PASSES": [
        {"TARGET": "b", "FLOAT": true, "WIDTH": "$WIDTH < 99 ? 8192 : 1", "HEIGHT": 4100}, {}]}*/
        void main() { gl_FragColor.r = PASSINDEX == 0 ? 0. : IMG_SIZE(b).x / 8192.; }"#;
    assert_colour(Easel::new(text).corner(&at(0.0)), [0.5, 0.0, 0.0], text);
}

#[test]
fn images_past_two_of_the_largest_are_refused_by_their_headers() {
    let mut jpeg = Cursor::new(Vec::new());
    GrayImage::new(8, 8).write_to(&mut jpeg, ImageFormat::Jpeg).unwrap();
    let mut jpeg = jpeg.into_inner();
    let frame_header = jpeg.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    jpeg[frame_header + 5..][..4].copy_from_slice(&[0x20, 0, 0x20, 0]);
    // The mistake in the code stops whatever passes the limit before it is decoded.
    let refusal_of = |names: [&str; 3]| {
        let wires = (0..).zip(names).map(|(n, name)| format!("#iChannel{n} \"{name}.jpg\"\n"));
        let body = "c = texture(iChannel0, p) + texture(iChannel1, p) + texture(iChannel2, oops);";
        let text = wires.collect::<String>() + &toy(body);
        refusal(gather("a.glsl", &text, &mut |_| Ok(jpeg.clone())))
    };
    assert!(refusal_of(["a", "b", "c"]).contains("202 million pixels together"));
    assert!(refusal_of(["a", "b", "a"]).contains("oops"));
}
