use std::io::{Cursor, ErrorKind};

use image::{ImageFormat, Rgb, RgbImage};
use rorschach_shader::Sources;
use rorschach_visual::Moment;

use crate::{Easel, SIZE, assert_colour, at, gather, toy};

fn with_file(text: &str, bytes: &[u8]) -> Sources {
    let mut open = |path: &str| {
        if path == "a.vs" { Err(ErrorKind::NotFound.into()) } else { Ok(bytes.to_vec()) }
    };
    gather("a.glsl", text, &mut open)
}

#[test]
fn a_named_image_is_upright_and_knows_its_size() {
    let image = RgbImage::from_fn(8, 4, |x, y| Rgb([if (x, y) == (0, 0) { 255 } else { 0 }, 0, 0]));
    let mut png = Cursor::new(Vec::new());
    image.write_to(&mut png, ImageFormat::Png).unwrap();
    let shaders = [
        &format!("#iChannel1 \"file://a.png\"\n{}", toy("c = texture(iChannel1, p / vec2(8, 4)); c.g = iChannelResolution[1].x / 16.;")),
        "uniform sampler2D u_tex0; // art/a.png\nuniform vec2 u_tex0Resolution;
            void main() { gl_FragColor = texture2D(u_tex0, gl_FragCoord.xy / u_tex0Resolution); gl_FragColor.g = .5; }",
        "/*{\"IMPORTED\": {\"art\": {\"PATH\": \"./a.PNG\"}}}*/
            void main() { gl_FragColor = IMG_THIS_PIXEL(art); gl_FragColor.g = IMG_SIZE(art).y / _art_imgRect.z; }",
    ];
    for text in shaders {
        let mut easel = Easel::build(with_file(text, png.get_ref()), true).unwrap();
        assert_colour(easel.corner(&at(0.0)), [1.0, 0.5, 0.0], text);
        let error = Easel::build(with_file(text, b"not an image"), true).err().unwrap().to_string();
        assert!(error.contains("Save it as a PNG or JPEG"), "{error}");
    }
}

#[test]
fn noise_stands_in_for_a_channel_of_any_shape() {
    for (shape, place) in [("1D", "uv.x"), ("2D", "uv"), ("3D", "uv.xyx"), ("Cube", "vec3(uv, 1)")]
    {
        let text = format!(
            "uniform sampler{shape} art; in vec2 uv; void main() {{ gl_FragColor = texture(art, {place}); }}"
        );
        let pixels = Easel::new(&text).draw_sized(&at(0.0), [32, 32]);
        assert!(pixels.iter().any(|pixel| pixel[0].abs_diff(pixels[0][0]) > 8), "{shape}");
    }
}

#[test]
fn the_voice_reaches_each_dialects_audio_texture() {
    let (mut spectrum, waveform) = ([0; 1024], [51; 2048]);
    spectrum[3] = 255;
    let moment = Moment { spectrum: &spectrum, waveform: &waveform, ..at(0.0) };
    let rows =
        "for (int i; i < 3; i++) c[i] = texelFetch(iChannel0, ivec2(3 + i / 2, i % 2), 0).x;";
    let mut easel = Easel::new(&format!("#iChannel0 \"audio\"\n{}", toy(rows)));
    assert_colour(easel.corner(&moment), [1.0, 0.2, 0.0], "spectrum, then waveform");
    assert_colour(easel.corner(&at(0.0)), [0.0, 0.5, 0.0], "silence");

    let mut easel = Easel::new(
        "#version 410 core\nuniform sampler1D texFFT, texFFTSmoothed, texFFTIntegrated; out vec4 c;\n\
        #define BIN(of) texelFetch(of, 3, 0).x\n\
        void main() { c.rgb = vec3(BIN(texFFT), BIN(texFFTSmoothed), BIN(texFFTIntegrated)); }",
    );
    assert_colour(easel.corner(&moment), [0.15, 0.015, 0.15], "-30 dB, one step on");
    assert_colour(
        easel.corner(&Moment { time: 1.0 / 60.0, ..moment }),
        [0.15, 0.029, 0.3],
        "two steps on",
    );
}

/// Each adds 5/255 to its own last frame.
const COUNTERS: [&str; 7] = [
    "uniform vec2 resolution; uniform sampler2D bb; void main() { gl_FragColor.r = texture2D(bb, vec2(.5)).r + 5. / 255.; }",
    "o.r = texture(b, FC.xy / r).r + 5. / 255.;",
    "#iChannel0 \"self\"\nvoid mainImage(out vec4 c, vec2 p) { c.r = texture(iChannel0, p).r + 5. / 255.; }",
    "uniform sampler2D u_buffer0; // 2x2\nvoid main() { gl_FragColor.r = texture2D(u_buffer0, vec2(0)).r;\n\
        #ifdef BUFFER_0\ngl_FragColor.r += 10. / 255. / float(textureSize(u_buffer0, 0).x);\n#endif\n}",
    r#"/*{"PASSES": [{"TARGET": "kept", "PERSISTENT": true}]}*/ void main() { gl_FragColor.r = IMG_THIS_PIXEL(kept).r + 5. / 255.; }"#,
    r#"{"renderpass": [
        {"type": "image", "name": "Image", "inputs": [{"channel": 2, "ctype": "buffer", "id": 258}],
         "code": "void mainImage(out vec4 c, vec2 p) { c.r = READ(iChannel2) / 255.; }"},
        {"type": "buffer", "name": "Buf B", "outputs": [{"id": 258}], "inputs": [{"channel": 0, "ctype": "buffer", "id": 257}],
         "code": "void mainImage(out vec4 c, vec2 p) { c.r = READ(iChannel0) * 5.; }"},
        {"type": "buffer", "name": "Buf A", "outputs": [{"id": 257}], "inputs": [{"channel": 0, "ctype": "buffer", "id": 257}],
         "code": "void mainImage(out vec4 c, vec2 p) { c.r = iFrame == 0 ? 1. : READ(iChannel0) + 1.; }"},
        {"type": "common", "code": "\n#define READ(from) texelFetch(from, ivec2(p), 0).r"}]}"#,
    "#version 420 core\nlayout(r32ui) uniform coherent uimage2D[3] computeTex;\n\
        layout(r32ui) uniform coherent uimage2D[3] computeTexBack; out vec4 c;\n\
        void main() { ivec2 at = ivec2(gl_FragCoord.xy); uint count = imageLoad(computeTexBack[1], at).x + 5u;\n\
        imageAtomicAdd(computeTex[1], at, count); c.r = count / 255.; }",
];

#[test]
fn feedback_steps_sixty_times_a_second_and_never_wraps() {
    for text in COUNTERS {
        let mut easel = Easel::new(text);
        let mut steps = |moment: Moment| easel.corner(&moment)[0] / 5;
        assert_eq!(
            [0.0, 0.0, 0.1, 0.104, 0.2].map(|time| steps(at(time))),
            [1, 1, 7, 7, 13],
            "{text}"
        );
        assert_eq!(steps(Moment { max_steps: 2, ..at(20.5) }), 15, "{text}");
        assert_eq!(steps(at(0.0)), 1, "going back starts again: {text}");
    }
}

#[test]
fn a_buffer_in_another_file_is_drawn_first() {
    let main = format!(
        "#iChannel0 \"b.glsl\"\n{}",
        toy("c = texture(iChannel0, p / iResolution.xy) / 40.;")
    );
    let mut easel =
        Easel::build(with_file(&main, toy("c.r = iTime * 10.;").as_bytes()), true).unwrap();
    assert!(!easel.picture.feeds_back());
    assert_colour(easel.corner(&at(22.0)), [0.5, 0.0, 0.0], "floats, and wrapped time");
}

#[test]
fn isf_passes_have_their_own_index_and_size() {
    let text = r#"/*{"INPUTS": [{"NAME": "shrink", "TYPE": "float", "DEFAULT": 2}],
        "PASSES": [{"TARGET": "small", "FLOAT": true, "WIDTH": "floor($WIDTH / $shrink)", "HEIGHT": 1}, {}]}*/
        void main() { gl_FragColor = PASSINDEX == 0 ? vec4(RENDERSIZE, 0, 1) : IMG_THIS_PIXEL(small) / 8.; }"#;
    let mut easel = Easel::new(text);
    assert_colour(easel.corner(&at(0.0)), [0.5, 0.125, 0.0], text);
    assert_colour(easel.draw_sized(&at(0.0), [SIZE[0] * 2, 3])[0], [1.0, 0.125, 0.0], text);
}

#[test]
fn an_isf_buffers_formula_has_no_integer_division() {
    let text = r#"/*{"PASSES": [{"TARGET": "half", "WIDTH": "1/2*$WIDTH", "HEIGHT": "$HEIGHT*(3/4)"}, {}]}*/
        void main() { gl_FragColor = vec4(IMG_SIZE(half) / 8., 0, 1); }"#;
    assert_colour(Easel::new(text).corner(&at(0.0)), [0.5, 0.375, 0.0], text);
}

#[test]
fn an_isf_sound_input_is_averaged_into_the_columns_that_it_asks_for() {
    let mut waveform = [0; 2048];
    waveform[256..384].fill(255);
    let text = r#"/*{"INPUTS": [{"NAME": "wave", "TYPE": "audio", "MAX": 4},
        {"NAME": "whole", "TYPE": "audio", "MAX": 9999}, {"NAME": "bins", "TYPE": "audioFFT", "MAX": 3}]}*/
        void main() { gl_FragColor = vec4(IMG_PIXEL(wave, vec2(1.5, .5)).r, IMG_SIZE(bins).x / 4., IMG_SIZE(whole).x / 4096., 1); }"#;
    let moment = Moment { waveform: &waveform, ..at(0.0) };
    assert_colour(Easel::new(text).corner(&moment), [0.5, 0.75, 0.25], text);
}

#[test]
fn an_image_that_isf_imports_does_not_wrap() {
    let image = RgbImage::from_fn(2, 1, |x, _| Rgb([255 * x as u8, 0, 0]));
    let mut png = Cursor::new(Vec::new());
    image.write_to(&mut png, ImageFormat::Png).unwrap();
    let text = r#"/*{"IMPORTED": {"art": {"PATH": "../a.png"}}}*/
        void main() { gl_FragColor = IMG_NORM_PIXEL(art, vec2(1.25, .5)); }"#;
    let mut easel = Easel::build(with_file(text, png.get_ref()), false).unwrap();
    assert_colour(easel.corner(&at(0.0)), [1.0, 0.0, 0.0], text);
}

#[test]
fn no_time_has_passed_in_isfs_first_frame() {
    let text = r#"/*{"ISFVSN": "2"}*/ void main() { gl_FragColor.r = TIMEDELTA * 60.; }"#;
    let mut easel = Easel::new(text);
    assert_eq!([0.0, 1.0].map(|time| easel.corner(&at(time))[0]), [0, 255]);
}
