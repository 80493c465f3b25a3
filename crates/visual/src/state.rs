//! Borrows a context from whoever owns it, and gives it back as it was.

use glow::{Context, HasContext};

/// Each of these would cut or recolour what is drawn.
const SWITCHES: [u32; 7] = [
    glow::BLEND,
    glow::CULL_FACE,
    glow::DEPTH_TEST,
    glow::DITHER,
    glow::FRAMEBUFFER_SRGB,
    glow::SCISSOR_TEST,
    glow::STENCIL_TEST,
];
const BLENDING: [u32; 6] = [
    glow::BLEND_SRC_RGB,
    glow::BLEND_DST_RGB,
    glow::BLEND_SRC_ALPHA,
    glow::BLEND_DST_ALPHA,
    glow::BLEND_EQUATION_RGB,
    glow::BLEND_EQUATION_ALPHA,
];
/// How rows of pixels lie in memory, each with the value that packs them tightly.
const PACKING: [(u32, i32); 4] = [
    (glow::PACK_ALIGNMENT, 1),
    (glow::PACK_ROW_LENGTH, 0),
    (glow::UNPACK_ALIGNMENT, 1),
    (glow::UNPACK_ROW_LENGTH, 0),
];

pub struct Borrowed<'gl> {
    gl: &'gl Context,
    switches: [bool; SWITCHES.len()],
    blending: [u32; BLENDING.len()],
    packing: [i32; PACKING.len()],
    blend_colour: [f32; 4],
    colour_mask: [bool; 4],
    viewport: [i32; 4],
    framebuffers: [Option<glow::Framebuffer>; 2],
    program: Option<glow::Program>,
    vertex_array: Option<glow::VertexArray>,
    active_unit: u32,
    textures: Vec<Option<glow::Texture>>,
}

impl<'gl> Borrowed<'gl> {
    /// Leaves a plain state behind, with texture unit 0 active. `units` is how many will be used.
    pub fn new(gl: &'gl Context, units: usize) -> Self {
        // SAFETY: the context is current, and each query is given room for its answer.
        unsafe {
            let active_unit = gl.get_parameter_i32(glow::ACTIVE_TEXTURE) as u32;
            let bound_to = |unit: u32| {
                gl.active_texture(glow::TEXTURE0 + unit);
                gl.get_parameter_texture(glow::TEXTURE_BINDING_2D)
            };
            let mut saved = Self {
                gl,
                switches: SWITCHES.map(|switch| gl.is_enabled(switch)),
                blending: BLENDING.map(|name| gl.get_parameter_i32(name) as u32),
                packing: PACKING.map(|(name, _)| gl.get_parameter_i32(name)),
                blend_colour: [0.0; 4],
                colour_mask: gl.get_parameter_bool_array(glow::COLOR_WRITEMASK),
                viewport: [0; 4],
                framebuffers: [glow::DRAW_FRAMEBUFFER_BINDING, glow::READ_FRAMEBUFFER_BINDING]
                    .map(|binding| gl.get_parameter_framebuffer(binding)),
                program: gl.get_parameter_program(glow::CURRENT_PROGRAM),
                vertex_array: gl.get_parameter_vertex_array(glow::VERTEX_ARRAY_BINDING),
                active_unit,
                textures: (0..units.max(1) as u32).map(bound_to).collect(),
            };
            gl.get_parameter_f32_slice(glow::BLEND_COLOR, &mut saved.blend_colour);
            gl.get_parameter_i32_slice(glow::VIEWPORT, &mut saved.viewport);
            SWITCHES.into_iter().for_each(|switch| gl.disable(switch));
            PACKING.into_iter().for_each(|(name, tight)| gl.pixel_store_i32(name, tight));
            gl.color_mask(true, true, true, true);
            gl.active_texture(glow::TEXTURE0);
            saved
        }
    }
}

impl Drop for Borrowed<'_> {
    fn drop(&mut self) {
        let gl = self.gl;
        // SAFETY: the context is still current, and every value came from it. A texture may have
        // been one of ours and deleted since, so it is checked.
        unsafe {
            for (switch, was_on) in SWITCHES.into_iter().zip(self.switches) {
                if was_on { gl.enable(switch) } else { gl.disable(switch) }
            }
            for ((name, _), value) in PACKING.into_iter().zip(self.packing) {
                gl.pixel_store_i32(name, value);
            }
            for (unit, texture) in (glow::TEXTURE0..).zip(&self.textures) {
                gl.active_texture(unit);
                gl.bind_texture(glow::TEXTURE_2D, texture.filter(|&it| gl.is_texture(it)));
            }
            gl.active_texture(self.active_unit);
            let [source, destination, source_alpha, destination_alpha, rgb, alpha] = self.blending;
            gl.blend_func_separate(source, destination, source_alpha, destination_alpha);
            gl.blend_equation_separate(rgb, alpha);
            let [red, green, blue, alpha] = self.blend_colour;
            gl.blend_color(red, green, blue, alpha);
            let [red, green, blue, alpha] = self.colour_mask;
            gl.color_mask(red, green, blue, alpha);
            let [x, y, width, height] = self.viewport;
            gl.viewport(x, y, width, height);
            gl.bind_framebuffer(glow::DRAW_FRAMEBUFFER, self.framebuffers[0]);
            gl.bind_framebuffer(glow::READ_FRAMEBUFFER, self.framebuffers[1]);
            gl.use_program(self.program);
            gl.bind_vertex_array(self.vertex_array);
        }
    }
}
