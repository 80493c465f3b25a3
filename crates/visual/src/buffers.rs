//! The textures that passes draw into and read back.

use glow::{Context, HasContext};
use rorschach_shader::{Buffer, Plan, Source};

use crate::BuildError;
use crate::memory::{self, Demand};
use crate::texture::{Format, Target, Texture};

/// Bonzomatic's `computeTex` is three integer images.
pub const SCRATCH_IMAGES: usize = 3;

struct Slot {
    buffer: Buffer,
    /// The first holds the latest pixels. There is a second where a pass reads what it writes.
    targets: Vec<Target>,
}

#[derive(Default)]
pub struct Buffers {
    slots: Vec<Slot>,
    /// This frame's images, then the last frame's.
    scratch: Vec<Target>,
    /// The size of picture that they were last made for.
    picture: [u32; 2],
}

impl Buffers {
    pub fn create(&mut self, gl: &Context, plan: &Plan) -> Result<(), BuildError> {
        let sources =
            |program: usize| plan.programs[program].channels.iter().map(|(_, it)| &it.source);
        let targets = |count: usize, format: Format| -> Result<Vec<_>, _> {
            (0..count).map(|_| Target::new(gl, format)).collect()
        };
        for (index, buffer) in plan.buffers.iter().enumerate() {
            let mut writers = plan.passes.iter().filter(|pass| pass.target == Some(index));
            let reads_itself =
                writers.any(|pass| sources(pass.program).any(|it| *it == Source::Buffer(index)));
            let format = if buffer.is_float { Format::Floats } else { Format::Bytes };
            let targets = targets(1 + usize::from(reads_itself), format)?;
            self.slots.push(Slot { buffer: buffer.clone(), targets });
        }
        let mut all = (0..plan.programs.len()).flat_map(sources);
        if all.any(|source| matches!(source, Source::Scratch | Source::LastScratch)) {
            self.scratch = targets(2 * SCRATCH_IMAGES, Format::Counts)?;
        }
        Ok(())
    }

    /// Those of the slots. Scratch images are few, and as large as the picture.
    fn demands(&self) -> Vec<Demand<'_>> {
        let bytes = |slot: &Slot| slot.targets.iter().map(|it| it.texture.format.bytes()).sum();
        self.slots.iter().map(|slot| (&slot.buffer, bytes(slot))).collect()
    }

    fn all(&self) -> impl Iterator<Item = &Target> {
        self.slots.iter().flat_map(|slot| &slot.targets).chain(&self.scratch)
    }

    /// Says whether any buffer changed its size.
    pub fn resize(&mut self, gl: &Context, picture: [u32; 2]) -> bool {
        if std::mem::replace(&mut self.picture, picture) == picture {
            return false;
        }
        let (sizes, mut changed) = (memory::buffer_sizes(&self.demands(), picture), false);
        for (slot, size) in self.slots.iter_mut().zip(sizes) {
            slot.targets.iter_mut().for_each(|target| changed |= target.resize(gl, size));
        }
        self.scratch.iter_mut().for_each(|target| changed |= target.resize(gl, picture));
        changed
    }

    pub fn clear(&self, gl: &Context) {
        self.all().for_each(|target| target.clear(gl, 0.0));
    }

    pub fn begin_frame(&mut self, gl: &Context) {
        let temporary = self.slots.iter().filter(|slot| slot.buffer.is_temporary);
        temporary.for_each(|slot| slot.targets[0].clear(gl, 0.0));
        if self.scratch.is_empty() {
            return;
        }
        self.scratch.rotate_left(SCRATCH_IMAGES);
        // SAFETY: a shader that uses images has compiled, so the context has these functions.
        unsafe {
            gl.memory_barrier(glow::ALL_BARRIER_BITS);
            self.scratch[..SCRATCH_IMAGES].iter().for_each(|target| target.clear(gl, 0.0));
            for (unit, target) in (0..).zip(&self.scratch) {
                let texture = Some(target.texture.id);
                gl.bind_image_texture(unit, texture, 0, false, 0, glow::READ_WRITE, glow::R32UI);
            }
        }
    }

    pub fn latest(&self, buffer: usize) -> Texture {
        self.slots[buffer].targets[0].texture
    }

    /// The target to draw into now, which becomes the latest. Bind what the pass reads first.
    pub fn advance(&mut self, buffer: usize) -> Target {
        let targets = &mut self.slots[buffer].targets;
        targets.rotate_left(1);
        targets[0]
    }

    pub fn destroy(&self, gl: &Context) {
        self.all().for_each(|target| target.destroy(gl));
    }
}
