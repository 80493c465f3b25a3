//! A shader that is ready to draw.

use glow::{Context, HasContext};
use rorschach_shader::{Allele, Filter, Pass, Shader, Source};

use crate::buffers::Buffers;
use crate::channels::Channels;
use crate::feeds::{Drag, Feeds};
use crate::program::{Linked, Sampler};
use crate::state::Borrowed;
use crate::texture::{Format, Target, Texture};
use crate::{BuildError, Moment, STEPS_PER_SECOND, Size, Status, memory};

/// The last step that a shader which feeds back has taken.
#[derive(Clone, Copy)]
struct Step {
    frame: u64,
    /// In steps since time zero. It runs ahead of `frame` where steps were dropped.
    tick: i64,
}

/// OpenGL objects cannot free themselves without their context: call [`Picture::destroy`].
pub struct Picture {
    status: Status,
    alleles: Vec<Allele>,
    programs: Vec<Linked>,
    passes: Vec<Pass>,
    feeds_back: bool,
    channels: Channels,
    buffers: Buffers,
    display: Target,
    vertex_array: glow::VertexArray,
    drag: Drag,
    last_step: Option<Step>,
}

impl Picture {
    /// `seed` chooses the alleles. If they stop it building, the pristine code gets one attempt.
    pub fn build(
        gl: &Context,
        shader: &Shader,
        seed: u64,
        instrument: bool,
    ) -> Result<Self, BuildError> {
        if let Some(fault) = shader.fault() {
            return Err(BuildError::Shader(vec![fault.clone()]));
        }
        let glow::Version { major, minor, is_embedded, .. } = *gl.version();
        if is_embedded || (major, minor) < (3, 2) {
            return Err(BuildError::NoOpenGl("this context is not desktop OpenGL 3.3".to_owned()));
        }
        let _borrowed = Borrowed::new(gl, 1);
        let mut picture = Self {
            status: Status::NoAlleles,
            alleles: if instrument { shader.alleles(seed) } else { Vec::new() },
            programs: Vec::new(),
            passes: shader.plan().passes.clone(),
            feeds_back: shader.plan().feeds_back,
            channels: Channels::default(),
            buffers: Buffers::default(),
            display: Target::new(gl, Format::Bytes)?,
            // SAFETY: the context is current.
            vertex_array: unsafe { gl.create_vertex_array() }.map_err(BuildError::NoOpenGl)?,
            drag: Drag::default(),
            last_step: None,
        };
        match picture.assemble(gl, shader) {
            Ok(()) => Ok(picture),
            Err(error) => {
                picture.destroy(gl);
                Err(error)
            }
        }
    }

    fn assemble(&mut self, gl: &Context, shader: &Shader) -> Result<(), BuildError> {
        memory::allow_images(shader)?;
        self.buffers.create(gl, shader.plan())?;
        let mut linked = self.link(gl, shader);
        if !self.alleles.is_empty() {
            self.status = Status::Instrumented(self.alleles.len());
            if linked.is_err() {
                (self.status, self.alleles) = (Status::Pristine, Vec::new());
                linked = self.link(gl, shader);
            }
        }
        linked?;
        let samplers = self.programs.iter().flat_map(|program| &program.samplers);
        for sampler in samplers.filter(|sampler| !is_drawn(sampler)) {
            self.channels.load(gl, shader, sampler)?;
        }
        Ok(())
    }

    fn link(&mut self, gl: &Context, shader: &Shader) -> Result<(), BuildError> {
        self.programs.drain(..).for_each(|program| program.destroy(gl));
        for program in &shader.plan().programs {
            self.programs.push(Linked::new(gl, shader, program, &self.alleles)?);
        }
        Ok(())
    }

    pub fn status(&self) -> Status {
        self.status
    }

    /// Those that are in the program.
    pub fn alleles(&self) -> &[Allele] {
        &self.alleles
    }

    /// Whether each frame depends on the last. Such a picture does not wrap; it starts again when
    /// time goes back or its buffers change size.
    pub fn feeds_back(&self) -> bool {
        self.feeds_back
    }

    /// Draws into the picture's own texture, which is opaque RGBA with its bottom row first.
    pub fn draw(&mut self, gl: &Context, moment: &Moment, size: [u32; 2]) -> glow::Texture {
        let units = self.programs.iter().map(|program| program.samplers.len()).max();
        let _borrowed = Borrowed::new(gl, units.unwrap_or_default());
        // SAFETY: the vertex array is alive in the current context.
        unsafe { gl.bind_vertex_array(Some(self.vertex_array)) }
        self.display.resize(gl, Size::fit(size));
        if self.buffers.resize(gl, Size::fit(size)) {
            self.last_step = None;
        }
        self.channels.hear(gl, moment);
        self.drag.follow(moment.mouse);
        self.display.clear(gl, 1.0);
        if self.feeds_back {
            let frame = self.catch_up(gl, moment);
            self.show(gl, moment, moment.time, frame, None);
        } else {
            let (time, overrun) = moment.wrapped();
            for (time, share) in
                [(time, None)].into_iter().chain(overrun.map(|(it, share)| (it, Some(share))))
            {
                let frame = (time * STEPS_PER_SECOND).round() as u64;
                self.buffers.clear(gl);
                self.step(gl, moment, time, frame);
                self.show(gl, moment, time, frame, share);
            }
        }
        self.display.texture.id
    }

    /// Takes the steps that are due, and returns the number of the last.
    fn catch_up(&mut self, gl: &Context, moment: &Moment) -> u64 {
        let tick = (moment.time * STEPS_PER_SECOND).round() as i64;
        let (first, due) = match self.last_step.filter(|last| last.tick <= tick) {
            Some(last) => (last.frame + 1, tick.abs_diff(last.tick).min(moment.max_steps.into())),
            None => {
                self.buffers.clear(gl);
                (0, 1)
            }
        };
        for taken in 0..due {
            let time = (tick as f64 - (due - 1 - taken) as f64) / STEPS_PER_SECOND;
            self.step(gl, moment, time, first + taken);
        }
        self.last_step.insert(Step { frame: first + due - 1, tick }).frame
    }

    /// Draws every pass but the last.
    fn step(&mut self, gl: &Context, moment: &Moment, time: f64, frame: u64) {
        self.buffers.begin_frame(gl);
        (0..self.passes.len() - 1).for_each(|pass| self.run(gl, moment, pass, time, frame));
    }

    /// Draws the last pass, blended over what is there if it has only a share of the picture.
    fn show(&mut self, gl: &Context, moment: &Moment, time: f64, frame: u64, share: Option<f32>) {
        // SAFETY: these only set state, and the context is borrowed.
        unsafe {
            // Alpha stays at the 1 that it was cleared to.
            gl.color_mask(true, true, true, false);
            if let Some(share) = share {
                gl.enable(glow::BLEND);
                gl.blend_equation(glow::FUNC_ADD);
                gl.blend_func(glow::CONSTANT_ALPHA, glow::ONE_MINUS_CONSTANT_ALPHA);
                gl.blend_color(0.0, 0.0, 0.0, share);
            }
            self.run(gl, moment, self.passes.len() - 1, time, frame);
            gl.color_mask(true, true, true, true);
        }
    }

    fn run(&mut self, gl: &Context, moment: &Moment, pass: usize, time: f64, frame: u64) {
        let Pass { program, target } = self.passes[pass];
        let program = &self.programs[program];
        let bind = |(unit, sampler): (u32, &Sampler)| -> Option<Texture> {
            let texture = match sampler.channel.source {
                Source::Buffer(buffer) => self.buffers.latest(buffer),
                _ => self.channels.get(sampler)?,
            };
            // SAFETY: the unit is among those that were borrowed.
            unsafe { gl.active_texture(unit) }
            texture.bind(gl, sampler.channel.filter, sampler.channel.wrap);
            if sampler.channel.filter == Filter::Mipmap
                && (is_drawn(sampler) || texture.format == Format::Grey)
            {
                texture.make_mipmaps(gl);
            }
            Some(texture)
        };
        let sizes = (glow::TEXTURE0..)
            .zip(&program.samplers)
            .map(bind)
            .map(|it| it.map_or([1; 2], |it| it.size));
        let channels: Vec<_> =
            program.samplers.iter().map(|it| it.name.as_str()).zip(sizes).collect();
        let target = target.map_or(self.display, |buffer| self.buffers.advance(buffer));
        target.bind(gl);
        let (alleles, drag, size) = (&self.alleles[..], self.drag, target.texture.size);
        program.draw(
            gl,
            &Feeds { moment, alleles, drag, time, frame, pass, size, channels: &channels },
        );
    }

    /// The last picture drawn, as RGBA bytes with the top row first.
    pub fn read_pixels(&self, gl: &Context) -> Vec<u8> {
        let [width, height] = self.display.texture.size.map(|side| side as usize);
        if width == 0 {
            return Vec::new();
        }
        let _borrowed = Borrowed::new(gl, 1);
        let mut pixels = self.display.read(gl);
        let (lower, upper) = pixels.split_at_mut(height / 2 * width * 4);
        let pairs = lower.chunks_exact_mut(width * 4).zip(upper.rchunks_exact_mut(width * 4));
        pairs.for_each(|(low, high)| low.swap_with_slice(high));
        pixels
    }

    pub fn destroy(self, gl: &Context) {
        self.programs.iter().for_each(|program| program.destroy(gl));
        self.channels.destroy(gl);
        self.buffers.destroy(gl);
        self.display.destroy(gl);
        // SAFETY: the picture is consumed, so nothing uses it again.
        unsafe { gl.delete_vertex_array(self.vertex_array) }
    }
}

/// Whether passes fill it, and not a file or the voice.
fn is_drawn(sampler: &Sampler) -> bool {
    matches!(sampler.channel.source, Source::Buffer(_) | Source::Scratch | Source::LastScratch)
}
