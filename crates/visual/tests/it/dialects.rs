use rorschach_visual::{Moment, Mouse, Status};

use crate::{Easel, assert_colour, at, gather, toy};

#[test]
fn every_dialect_gets_its_coordinates_and_its_time() {
    let shaders = [
        &toy("c = vec4(p / iResolution.xy, iTime * .1, 0);"),
        &toy("c = vec4(p / iResolution.xy, float(iFrame) * iTimeDelta * .1, 0);"),
        "precision mediump float; uniform float time; uniform vec2 resolution;
            void main(void) { gl_FragColor = vec4(gl_FragCoord.xy / resolution, time * .1, 1); }",
        "uniform float time; varying vec2 surfacePosition; uniform vec2 surfaceSize;
            void main() { gl_FragData[0].xyz = vec3(surfacePosition / surfaceSize + .5, time * .1); }",
        "/* licence */\n#version 300 es\nprecision highp sampler2D; uniform highp vec2 u_resolution; uniform float u_time;
            out vec4 pixel; void main() { pixel.rgb += vec3(gl_FragCoord.xy / u_resolution, u_time * .1); }",
        "#version 460 core\nuniform float fGlobalTime; in vec2 out_texcoord; layout(location = 0) out vec4 out_color;
            void main() { out_color = vec4(out_texcoord, fGlobalTime * .1, 1); }",
        "/*{\"ISFVSN\": \"2\"}*/ void main() { gl_FragColor = vec4(isf_FragNormCoord, TIME * .1, 1); }",
        "/*{\"INPUTS\": []}*/ void main() { gl_FragColor = vec4(vv_FragNormCoord, TIME * .1, 1); }",
        "o.xy += FC.xy / r; o.z += t * .1;",
        "void main() { gl_FragColor = vec4(gl_FragCoord.xy / r, t * .1, 1); }",
        "varying vec2 vUv; uniform float uTime; void main() { gl_FragColor = vec4(vUv, uTime * .1, 1); }",
    ];
    for text in shaders {
        let mut easel = Easel::new(text);
        assert!(matches!(easel.picture.status(), Status::Instrumented(_)), "{text}");
        assert_colour(easel.corner(&at(3.0)), [0.5 / 8.0, 3.5 / 4.0, 0.3], text);
    }
}

/// Each of these draws 0.25 in red where it was written.
#[test]
fn the_habits_of_other_hosts_draw_as_they_did_there() {
    let sandbox =
        |globals: &str, red: &str| format!("{globals}\nvoid main() {{ gl_FragColor.r = {red}; }}");
    let shaders = [
        toy("float a, b[3]; mat2 m; bool no; for (int i; i < 2; i++) { vec2 v; v += .125; a += v.x; } c.r += a + b[2] + m[0][0] + float(no);"),
        "struct A { float x[2]; }; struct B { A a; int i; } held; void add(out float x) { x += .25; }".to_owned()
            + &toy("B b; float x = 1.; add(x); c.r = x + b.a.x[1] + float(held.i);"),
        "void hit(bool does, out float x); void hit(bool does, out float x) { if (does) x = 1.; }".to_owned()
            + &toy("float x = .25; hit(p.x < 0., x); c.r = x;"),
        sandbox("int round(float x) { return 1; } float noise2(vec2 p) { return .25; }", "float(round(9.)) * noise2(vec2(0))"),
        sandbox("float smooth(float flat) { float sample = flat, inverse = 1.; return sample * inverse; }", "smooth(.25)"),
        sandbox("uniform sampler2D texture;", ".25 + 0. * texture2D(texture, vec2(0)).x"),
        sandbox("float a = .125; float b = a + a;", "b"),
        sandbox("precision highp float;\n#extension GL_OES_standard_derivatives : require", ".25 * fwidth(gl_FragCoord.x)"),
        sandbox("#ifdef GL_ES\n#define RED .25\n#endif", "RED"),
        sandbox("#version 410\nconst float ROW = gl_FragCoord.y; bool cast(float long) { return long > 0; }", "cast(ROW) ? 1f / 4 : 0"),
        toy("c.r = unpackHalf2x16(packHalf2x16(vec2(.25))).x + 0. * texture(iChannel0, vec3(1)).x; st_assert(true);"),
    ];
    for text in shaders {
        assert_colour(Easel::new(&text).corner(&at(0.0)), [0.25, 0.0, 0.0], &text);
    }
}

#[test]
fn isf_inputs_take_their_defaults() {
    let text = r#"/*{"INPUTS": [
        {"NAME": "smooth", "TYPE": "float", "MIN": 0.2, "MAX": 0.6},
        {"NAME": "tint", "TYPE": "color", "DEFAULT": [0, 0.5, 0, 1]},
        {"NAME": "spot", "TYPE": "point2D", "DEFAULT": [0, 0.1]},
        {"NAME": "count", "TYPE": "long", "VALUES": [2, 3], "DEFAULT": "3"},
        {"NAME": "on", "TYPE": "bool", "DEFAULT": 1},
        {"NAME": "flash", "TYPE": "event"},
    ]}*/
    void main() { if (on && !flash) gl_FragColor = vec4(smooth, tint.g, spot.y * float(count), 1); }"#;
    assert_colour(Easel::new(text).corner(&at(0.0)), [0.4, 0.5, 0.3], text);
}

#[test]
fn an_isf_transition_is_played() {
    let mut easel = Easel::new(
        r#"/*{"INPUTS": [{"NAME": "startImage", "TYPE": "image"}, {"NAME": "endImage", "TYPE": "image"},
        {"NAME": "progress", "TYPE": "float", "DEFAULT": 0}]}*/ void main() { gl_FragColor.r = progress; }"#,
    );
    assert_eq!([0.0, 5.0, 10.0].map(|time| easel.corner(&at(time))[0]), [0, 255, 0]);
}

#[test]
fn an_isf_vertex_shader_is_used() {
    let fragment =
        "/*{\"INPUTS\": []}*/ varying vec2 turned; void main() { gl_FragColor.rg = turned; }";
    let vertex = "varying vec2 turned; void main() { isf_vertShaderInit(); turned = isf_FragNormCoord.yx * RENDERSIZE / 8.; }";
    let sources = gather("a.fs", fragment, &mut |_| Ok(vertex.into()));
    assert_colour(
        Easel::build(sources, true).unwrap().corner(&at(0.0)),
        [0.875, 0.031, 0.0],
        vertex,
    );
}

#[test]
fn twigl_has_its_helpers() {
    let cases = [
        ("o.rgb = hsv(1. / 3., .5, .8);", [0.4, 0.8, 0.4]),
        ("o.rg = rotate2D(PI / 2.) * vec2(1, 0); o.b = PI2 / 10.;", [0.0, 1.0, 0.628]),
        ("o.rgb = rotate3D(PI / 2., vec3(3, 0, 0)) * vec3(0, 1, 0);", [0.0, 0.0, 1.0]),
    ];
    for (text, colour) in cases {
        assert_colour(Easel::new(text).corner(&at(0.0)), colour, text);
    }
    let noises = "vec4 p = FC.xyxy * vec4(.02, .02, .013, .007) - 1.1;
        o.rgb = .5 + .45 * vec3(snoise2D(p.xy), snoise3D(p.xyz), snoise4D(p));";
    let pixels = Easel::new(noises).draw_sized(&at(0.0), [256, 64]);
    for colour in 0..3 {
        let values: Vec<u8> = pixels.iter().map(|pixel| pixel[colour]).collect();
        let steps =
            values.chunks(256).flat_map(|row| row.windows(2)).map(|it| it[0].abs_diff(it[1]));
        assert!(steps.max() < Some(24), "noise {colour} is smooth");
        assert!(
            values.iter().min() < Some(&80) && values.iter().max() > Some(&175),
            "noise {colour} varies"
        );
    }
}

#[test]
fn the_mouse_arrives_in_each_dialects_units() {
    let moment =
        |pressed_at| Moment { mouse: Mouse { position: [0.25, 0.5], pressed_at }, ..at(0.0) };
    for text in [
        "o.xy = m;",
        "uniform vec2 u_mouse; void main() { gl_FragColor.xy = u_mouse / vec2(8, 4); }",
    ] {
        assert_colour(Easel::new(text).corner(&moment(None)), [0.25, 0.5, 0.0], text);
    }
    let mut easel = Easel::new(&toy("c.rgb = iMouse.xyz / vec3(8, 4, 8);"));
    assert_colour(easel.corner(&moment(None)), [0.0; 3], "Shadertoy ignores hovering");
    assert_colour(easel.corner(&moment(Some([0.75, 0.0]))), [0.25, 0.5, 0.75], "a drag");
    assert_colour(easel.corner(&at(0.0)), [0.25, 0.5, 0.0], "the place is kept after it");
}
