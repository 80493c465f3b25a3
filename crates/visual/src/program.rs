//! Compiles and links one program, and sets its uniforms.

use glow::{ActiveUniform, Context, HasContext, UniformLocation};
use rorschach_shader::{Allele, Channel, Code, Feed, Program, Shader, Source};

use crate::BuildError;
use crate::buffers::SCRATCH_IMAGES;
use crate::feeds::Feeds;

/// One of the program's channels. Its index is its texture unit.
pub struct Sampler {
    pub name: String,
    pub channel: Channel,
    /// The kind of texture that the shader declares it to be.
    pub shape: u32,
}

struct Uniform {
    feed: Feed,
    location: UniformLocation,
    kind: u32,
    length: usize,
}

pub struct Linked {
    id: glow::Program,
    uniforms: Vec<Uniform>,
    pub samplers: Vec<Sampler>,
}

impl Linked {
    pub fn new(
        gl: &Context,
        shader: &Shader,
        program: &Program,
        alleles: &[Allele],
    ) -> Result<Self, BuildError> {
        // SAFETY: the context is current, and the program is deleted only when it is not returned.
        unsafe {
            let id = gl.create_program().map_err(BuildError::NoOpenGl)?;
            let built = attach(gl, id, glow::FRAGMENT_SHADER, shader, &program.fragment, alleles)
                .and_then(|()| attach(gl, id, glow::VERTEX_SHADER, shader, &program.vertex, &[]))
                .and_then(|()| link(gl, id, shader));
            built.map(|()| Self::inspect(gl, id, program)).inspect_err(|_| gl.delete_program(id))
        }
    }

    /// Finds the uniforms that survived linking. Those that did not are never uploaded.
    fn inspect(gl: &Context, id: glow::Program, program: &Program) -> Self {
        let sampler = |(name, channel): &(String, Channel)| Sampler {
            name: name.clone(),
            channel: channel.clone(),
            shape: glow::TEXTURE_2D,
        };
        let mut linked = Self {
            id,
            uniforms: Vec::new(),
            samplers: program.channels.iter().map(sampler).collect(),
        };
        // SAFETY: the program is linked, and no array is given more values than it has entries.
        unsafe {
            gl.use_program(Some(id));
            let active =
                (0..gl.get_active_uniforms(id)).filter_map(|it| gl.get_active_uniform(id, it));
            for ActiveUniform { name, size, utype: kind } in active {
                let name = name.trim_end_matches("[0]");
                let Some(location) = gl.get_uniform_location(id, name) else { continue };
                let feed = program.feeds.iter().find(|(fed, _)| fed == name).map(|&(_, feed)| feed);
                if let Some(feed) = feed.or((name == "u_gene").then_some(Feed::Genes)) {
                    linked.uniforms.push(Uniform { feed, location, kind, length: size as usize });
                } else if let Some(unit) = linked.samplers.iter().position(|it| it.name == name) {
                    let sampler = &mut linked.samplers[unit];
                    let units: Vec<i32> = match sampler.channel.source {
                        Source::Scratch => (0..).take(SCRATCH_IMAGES).collect(),
                        Source::LastScratch => {
                            (0..).skip(SCRATCH_IMAGES).take(SCRATCH_IMAGES).collect()
                        }
                        _ => vec![unit as i32; size as usize],
                    };
                    gl.uniform_1_i32_slice(
                        Some(&location),
                        &units[..units.len().min(size as usize)],
                    );
                    sampler.shape = match kind {
                        glow::SAMPLER_1D => glow::TEXTURE_1D,
                        glow::SAMPLER_3D => glow::TEXTURE_3D,
                        glow::SAMPLER_CUBE => glow::TEXTURE_CUBE_MAP,
                        _ => glow::TEXTURE_2D,
                    };
                }
            }
        }
        linked
    }

    /// Covers the bound framebuffer.
    pub fn draw(&self, gl: &Context, feeds: &Feeds) {
        // SAFETY: the program is alive, and each slice is a whole number of the uniform's type.
        unsafe {
            gl.use_program(Some(self.id));
            for Uniform { feed, location, kind, length } in &self.uniforms {
                let (values, at) = (feeds.values(*feed), Some(location));
                let floats = |width: usize| &values[..width * (*length).min(values.len() / width)];
                let integers = values.map(|value| value as i32);
                match *kind {
                    glow::FLOAT => gl.uniform_1_f32_slice(at, floats(1)),
                    glow::FLOAT_VEC2 => gl.uniform_2_f32_slice(at, floats(2)),
                    glow::FLOAT_VEC3 => gl.uniform_3_f32_slice(at, floats(3)),
                    glow::FLOAT_VEC4 => gl.uniform_4_f32_slice(at, floats(4)),
                    glow::INT => gl.uniform_1_i32(at, integers[0]),
                    glow::INT_VEC2 => gl.uniform_2_i32_slice(at, &integers[..2]),
                    glow::UNSIGNED_INT => gl.uniform_1_u32(at, values[0] as u32),
                    _ => {}
                }
            }
            gl.draw_arrays(glow::TRIANGLE_STRIP, 0, 4);
        }
    }

    pub fn destroy(&self, gl: &Context) {
        // SAFETY: its owner is being destroyed, and does not use it again.
        unsafe { gl.delete_program(self.id) }
    }
}

fn attach(
    gl: &Context,
    program: glow::Program,
    side: u32,
    shader: &Shader,
    code: &Code,
    alleles: &[Allele],
) -> Result<(), BuildError> {
    // SAFETY: the context is current. Deleting an attached shader only hands it to its program.
    unsafe {
        let id = gl.create_shader(side).map_err(BuildError::NoOpenGl)?;
        let newest = (gl.version().major * 100 + gl.version().minor * 10).max(330);
        gl.shader_source(id, &code.instrumented(alleles, newest));
        gl.compile_shader(id);
        gl.attach_shader(program, id);
        gl.delete_shader(id);
        if gl.get_shader_compile_status(id) {
            return Ok(());
        }
        Err(BuildError::Shader(shader.explain(code, &gl.get_shader_info_log(id))))
    }
}

fn link(gl: &Context, program: glow::Program, shader: &Shader) -> Result<(), BuildError> {
    // SAFETY: the program is alive in the current context.
    unsafe {
        gl.link_program(program);
        if gl.get_program_link_status(program) {
            return Ok(());
        }
        let log = gl.get_program_info_log(program);
        let log = log.trim().trim_start_matches("error: ");
        Err(BuildError::Link(format!("{}: {log}", shader.sources().name)))
    }
}
