use std::io::Cursor;

use image::{GrayImage, ImageFormat};
use rorschach_shader::Sources;

use crate::{Easel, assert_colour, at, gather, toy};

fn refusal(sources: Sources) -> String {
    Easel::build(sources, true).err().expect("it should be refused").to_string()
}

#[test]
fn buffers_as_large_as_the_picture_keep_their_size_however_many() {
    let pass = |n| format!(r#"{{"TARGET": "b{n}", "FLOAT": true, "PERSISTENT": true}},"#);
    let passes: String = (0..9).map(pass).collect();
    let reads: String = (0..9).map(|n| format!("+ 0. * IMG_THIS_PIXEL(b{n}).r")).collect();
    let main = format!("void main() {{ gl_FragColor.r = IMG_SIZE(b8).x / RENDERSIZE.x {reads}; }}");
    let text = format!(r#"/*{{"PASSES": [{passes} {{}}]}}*/ {main}"#);
    assert_colour(Easel::new(&text).corner(&at(0.0)), [1.0, 0.0, 0.0], &text);
}

#[test]
fn a_buffer_that_would_pass_512_mib_is_halved() {
    let text = r#"/*{"PASSES": [
        {"TARGET": "b", "FLOAT": true, "WIDTH": "$WIDTH < 99 ? 8192 : 1", "HEIGHT": 4100}, {}]}*/
        void main() { gl_FragColor.r = PASSINDEX == 0 ? 0. : IMG_SIZE(b).x / 8192.; }"#;
    assert_colour(Easel::new(text).corner(&at(0.0)), [0.5, 0.0, 0.0], text);
}

#[test]
fn images_past_four_of_the_largest_are_refused_by_their_headers() {
    let mut jpeg = Cursor::new(Vec::new());
    GrayImage::new(8, 8).write_to(&mut jpeg, ImageFormat::Jpeg).unwrap();
    let mut jpeg = jpeg.into_inner();
    let frame_header = jpeg.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    jpeg[frame_header + 5..][..4].copy_from_slice(&[0x20, 0, 0x20, 0]);
    // The mistake in the code stops whatever passes the limit before it is decoded.
    let refusal_of = |names: [&str; 5]| {
        let wires = (0..).zip(names).map(|(n, name)| format!("#iChannel{n} \"{name}.jpg\"\n"));
        let reads: String = (0..5).map(|n| format!(" + texture(iChannel{n}, p)")).collect();
        let text = wires.collect::<String>() + &toy(&format!("c = oops{reads};"));
        refusal(gather("a.glsl", &text, &mut |_| Ok(jpeg.clone())))
    };
    assert!(refusal_of(["a", "b", "c", "d", "e"]).contains("336 million pixels together"));
    assert!(refusal_of(["a", "b", "c", "d", "a"]).contains("oops"));
}
