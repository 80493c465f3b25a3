//! The textures that a picture reads but does not draw: images, stand-ins and the voice.

use std::collections::HashMap;

use glow::Context;
use rorschach_shader::{Shader, Source};

use crate::program::Sampler;
use crate::stand_in::{SIDE, SOLID_SIDE, clouds, grain};
use crate::texture::{Format, Texture};
use crate::{BuildError, Moment, STEPS_PER_SECOND, photograph, sound};

/// A source, the shape that it is read as, whether it is upright, and its most columns.
type Key = (Source, u32, bool, Option<u32>);

fn key(sampler: &Sampler) -> Key {
    let channel = &sampler.channel;
    (channel.source.clone(), sampler.shape, channel.is_upright, channel.columns)
}

#[derive(Default)]
pub struct Channels {
    /// Each with the values last put in it, if it holds sound.
    textures: HashMap<Key, (Texture, Vec<f32>)>,
    heard_at: Option<f64>,
}

impl Channels {
    pub fn load(
        &mut self,
        gl: &Context,
        shader: &Shader,
        sampler: &Sampler,
    ) -> Result<(), BuildError> {
        if self.textures.contains_key(&key(sampler)) {
            return Ok(());
        }
        let (source, shape) = (&sampler.channel.source, sampler.shape);
        let is_flat = matches!(shape, glow::TEXTURE_1D | glow::TEXTURE_2D);
        if sound::is_sound(source) && is_flat {
            self.textures
                .insert(key(sampler), (Texture::new(gl, shape, Format::Grey)?, Vec::new()));
            return Ok(());
        }
        let (size, pixels) = match (source, shape) {
            (Source::Blank, _) => ([1; 2], vec![0; 4]),
            (_, glow::TEXTURE_3D) => ([SOLID_SIDE; 2], grain(SOLID_SIDE, SOLID_SIDE * SOLID_SIDE)),
            (_, glow::TEXTURE_CUBE_MAP) => ([SIDE / 4; 2], clouds(SIDE / 4, 0)),
            (_, glow::TEXTURE_1D) => ([SIDE, 1], grain(SIDE, 1)),
            (Source::Image(path), _) => {
                let mut image = photograph::decode(shader, path)?;
                if sampler.channel.is_upright {
                    image::imageops::flip_vertical_in_place(&mut image);
                }
                (image.dimensions().into(), image.into_raw())
            }
            (&Source::Clouds(number), _) => ([SIDE; 2], clouds(SIDE, number as u32)),
            _ => ([SIDE; 2], grain(SIDE, SIDE)),
        };
        let mut texture = Texture::new(gl, shape, Format::Bytes)?;
        texture.fill(gl, size, Some(&pixels));
        texture.make_mipmaps(gl);
        self.textures.insert(key(sampler), (texture, Vec::new()));
        Ok(())
    }

    pub fn get(&self, sampler: &Sampler) -> Option<Texture> {
        self.textures.get(&key(sampler)).map(|(texture, _)| *texture)
    }

    pub fn hear(&mut self, gl: &Context, moment: &Moment) {
        let elapsed = self.heard_at.replace(moment.time).map(|before| moment.time - before);
        let steps =
            elapsed.map_or(1.0, |seconds| seconds.clamp(0.0, 1.0) * STEPS_PER_SECOND) as f32;
        for ((source, .., columns), (texture, values)) in &mut self.textures {
            if texture.format == Format::Grey {
                let [width, height] = sound::update(source, values, moment, steps);
                let height = if texture.shape == glow::TEXTURE_1D { 1 } else { height };
                let fewer = columns.filter(|&columns| columns < width);
                let narrowed = fewer.map(|columns| sound::narrowed(values, columns as usize));
                let pixels = bytemuck::cast_slice(narrowed.as_ref().unwrap_or(values));
                texture.fill(gl, [fewer.unwrap_or(width), height], Some(pixels));
            }
        }
    }

    pub fn destroy(&self, gl: &Context) {
        self.textures.values().for_each(|(texture, _)| texture.destroy(gl));
    }
}
