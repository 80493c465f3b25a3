#![expect(unsafe_code, reason = "it sets and reads OpenGL state, as a user interface would")]

use rorschach_shader::{Shader, Sources};
use rorschach_visual::glow::{self, HasContext};
use rorschach_visual::{BuildError, Headless, Picture, Size, Status};

use crate::{Easel, SIZE, assert_colour, at, gather, toy};

fn failure(sources: Sources) -> BuildError {
    Easel::build(sources, true).err().expect("it should not build")
}

#[test]
fn a_compile_error_shows_the_users_file_line_and_text() {
    let main = "// first\r\n#include \"lib/wave.glsl\"\r\n#define TWICE(x) \\\r\n  (x + x)\r\nvoid mainImage(out vec4 c, vec2 p) {\r\n  c = TWICE(gone) * 1.5;\r\n}";
    let wave = "\n\nfloat wave(float x) { return sine(x); }";
    let error = failure(gather("art/a.glsl", main, &mut |_| Ok(wave.into())));
    let BuildError::Shader(problems) = &error else { panic!("{error}") };
    let places: Vec<_> = problems.iter().map(|it| (&*it.file, it.line, it.text.as_str())).collect();
    assert_eq!(
        places,
        [
            ("art/lib/wave.glsl", Some(3), wave.trim()),
            ("art/a.glsl", Some(6), "c = TWICE(gone) * 1.5;")
        ]
    );
    assert!(error.to_string().starts_with("shader error in art/lib/wave.glsl:3: "), "{error}");
}

#[test]
fn a_link_error_is_named_as_one() {
    let error = failure(Sources::from_text(
        "a.glsl",
        format!("float promised(); {}", toy("c.r = promised();")),
    ));
    assert!(error.to_string().starts_with("link error in a.glsl: "), "{error}");
    assert!(error.to_string().contains("promised"), "{error}");
}

#[test]
fn a_shader_that_only_its_alleles_break_is_drawn_pristine() {
    // The component to gather must be constant, and no rule knows that.
    let text = "#version 400\nuniform sampler2D art; out vec4 c;
        void main() { c.r = .5 + 0. * textureGather(art, vec2(0), int(1.5)).x; }";
    let mut easel = Easel::new(text);
    assert_eq!((easel.picture.status(), easel.picture.alleles()), (Status::Pristine, &[][..]));
    assert_colour(easel.corner(&at(0.0)), [0.5, 0.0, 0.0], text);
    assert_eq!(Easel::new(&toy("c++;")).picture.status(), Status::NoAlleles);
}

#[test]
fn a_discarded_pixel_is_opaque_black() {
    let mut easel = Easel::new(&toy("if (iTime > 1.) discard; c += 1.;"));
    assert_eq!([0.0, 2.0].map(|time| easel.corner(&at(time))), [[255; 4], [0, 0, 0, 255]]);
}

#[test]
fn another_owners_state_neither_spoils_the_picture_nor_is_lost() {
    let headless = Headless::new().unwrap();
    let gl = headless.gl();
    let text =
        toy("c.r = iTime / 25. + 0. * texture(iChannel0, p).x + 0. * texture(iChannel1, p).x;");
    let shader = Shader::read(Sources::from_text("a.glsl", text)).unwrap();
    let names = [
        glow::ACTIVE_TEXTURE,
        glow::BLEND,
        glow::BLEND_SRC_RGB,
        glow::CURRENT_PROGRAM,
        glow::FRAMEBUFFER_BINDING,
        glow::PACK_ROW_LENGTH,
        glow::SCISSOR_TEST,
        glow::TEXTURE_BINDING_2D,
        glow::VERTEX_ARRAY_BINDING,
        glow::VIEWPORT,
        glow::COLOR_WRITEMASK,
    ];
    // SAFETY: the context is current, and no query answers with more than four numbers.
    unsafe {
        let query = |name: u32| {
            let mut answer = [0; 4];
            gl.get_parameter_i32_slice(name, &mut answer);
            answer
        };
        gl.active_texture(glow::TEXTURE1);
        gl.bind_texture(glow::TEXTURE_2D, gl.create_texture().ok());
        gl.bind_vertex_array(gl.create_vertex_array().ok());
        gl.enable(glow::SCISSOR_TEST);
        gl.scissor(0, 0, 1, 1);
        gl.enable(glow::BLEND);
        gl.blend_func(glow::ZERO, glow::ONE);
        gl.color_mask(false, true, true, true);
        gl.pixel_store_i32(glow::PACK_ROW_LENGTH, 2);
        gl.viewport(1, 2, 3, 4);
        let before = names.map(query);

        let mut picture = Picture::build(gl, &shader, 1, true).unwrap();
        picture.draw(gl, &at(20.5), SIZE);
        let pixels = picture.read_pixels(gl);
        picture.destroy(gl);

        pixels
            .as_chunks()
            .0
            .iter()
            .for_each(|pixel| assert_colour(*pixel, [0.42, 0.0, 0.0], "dissolve"));
        assert_eq!(names.map(query), before);
        assert_eq!(gl.get_error(), glow::NO_ERROR);
    }
}

#[test]
fn contexts_come_and_go_on_several_threads() {
    let draw =
        || (0..3).for_each(|_| assert_eq!(Easel::new(&toy("c++;")).corner(&at(0.0)), [255; 4]));
    std::thread::scope(|scope| (0..3).for_each(|_| drop(scope.spawn(draw))));
}

#[test]
fn sizes_stop_at_8192() {
    assert_eq!("8192X1".parse(), Ok(Size([8192, 1])));
    for text in ["8193x1", "0x4", "720", "-1x4", "4x4x4"] {
        assert!(text.parse::<Size>().is_err(), "{text}");
    }
}
