//! Textures, and the framebuffers that draw into them.

use glow::{Context, HasContext, PixelPackData, PixelUnpackData};
use rorschach_shader::{Filter, Wrap};

use crate::BuildError;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Bytes,
    Floats,
    /// One float, which every colour reads.
    Grey,
    Counts,
}

impl Format {
    pub fn bytes(self) -> usize {
        self.names().3
    }

    /// OpenGL's internal format, layout and type, and the bytes in a pixel.
    fn names(self) -> (u32, u32, u32, usize) {
        match self {
            Self::Bytes => (glow::RGBA8, glow::RGBA, glow::UNSIGNED_BYTE, 4),
            Self::Floats => (glow::RGBA32F, glow::RGBA, glow::FLOAT, 16),
            Self::Grey => (glow::R32F, glow::RED, glow::FLOAT, 4),
            Self::Counts => (glow::R32UI, glow::RED_INTEGER, glow::UNSIGNED_INT, 4),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Texture {
    pub id: glow::Texture,
    /// `TEXTURE_2D` or one of its kin. A volume is as deep as it is high.
    pub shape: u32,
    pub format: Format,
    pub size: [u32; 2],
}

impl Texture {
    pub fn new(gl: &Context, shape: u32, format: Format) -> Result<Self, BuildError> {
        // SAFETY: the context is current.
        let id = unsafe { gl.create_texture() }.map_err(BuildError::NoOpenGl)?;
        Ok(Self { id, shape, format, size: [0; 2] })
    }

    /// Gives it a size, and pixels if there are any. Each face of a cube gets the same ones.
    pub fn fill(&mut self, gl: &Context, size: [u32; 2], pixels: Option<&[u8]>) {
        let (internal, layout, kind, bytes) = self.format.names();
        let depth = if self.shape == glow::TEXTURE_3D { size[1] } else { 1 };
        let needed = (size[0] * size[1] * depth) as usize * bytes;
        let data = || PixelUnpackData::Slice(pixels.map(|pixels| &pixels[..needed]));
        let (shape, internal, [width, height]) =
            (self.shape, internal as i32, size.map(|it| it as i32));
        self.size = size;
        self.bind(gl, Filter::Linear, Wrap::Clamp);
        // SAFETY: the slice was cut to the length that this size and format read, tightly packed.
        unsafe {
            let flat =
                |face| gl.tex_image_2d(face, 0, internal, width, height, 0, layout, kind, data());
            match shape {
                glow::TEXTURE_1D => {
                    gl.tex_image_1d(shape, 0, internal, width, 0, layout, kind, data())
                }
                glow::TEXTURE_3D => {
                    gl.tex_image_3d(
                        shape,
                        0,
                        internal,
                        width,
                        height,
                        height,
                        0,
                        layout,
                        kind,
                        data(),
                    );
                }
                glow::TEXTURE_CUBE_MAP => {
                    (glow::TEXTURE_CUBE_MAP_POSITIVE_X..).take(6).for_each(flat)
                }
                _ => flat(shape),
            }
            if self.format == Format::Grey && shape == glow::TEXTURE_2D {
                for colour in [glow::TEXTURE_SWIZZLE_G, glow::TEXTURE_SWIZZLE_B] {
                    gl.tex_parameter_i32(shape, colour, glow::RED as i32);
                }
            }
        }
    }

    /// Binds it to the active unit.
    pub fn bind(&self, gl: &Context, filter: Filter, wrap: Wrap) {
        let (shrinking, growing) = match filter {
            _ if self.format == Format::Counts => (glow::NEAREST, glow::NEAREST),
            Filter::Nearest => (glow::NEAREST, glow::NEAREST),
            Filter::Linear => (glow::LINEAR, glow::LINEAR),
            Filter::Mipmap => (glow::LINEAR_MIPMAP_LINEAR, glow::LINEAR),
        };
        let wrap = match wrap {
            Wrap::Clamp => glow::CLAMP_TO_EDGE,
            Wrap::Repeat => glow::REPEAT,
            Wrap::Mirror => glow::MIRRORED_REPEAT,
        };
        let settings = [
            (glow::TEXTURE_MIN_FILTER, shrinking),
            (glow::TEXTURE_MAG_FILTER, growing),
            (glow::TEXTURE_WRAP_S, wrap),
            (glow::TEXTURE_WRAP_T, wrap),
            (glow::TEXTURE_WRAP_R, wrap),
        ];
        // SAFETY: the texture is alive in the current context.
        unsafe {
            gl.bind_texture(self.shape, Some(self.id));
            for (name, value) in settings {
                gl.tex_parameter_i32(self.shape, name, value as i32);
            }
        }
    }

    /// It must be bound.
    pub fn make_mipmaps(&self, gl: &Context) {
        // SAFETY: the context is current.
        unsafe { gl.generate_mipmap(self.shape) }
    }

    pub fn destroy(&self, gl: &Context) {
        // SAFETY: its owner is being destroyed, and does not use it again.
        unsafe { gl.delete_texture(self.id) }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Target {
    pub texture: Texture,
    framebuffer: glow::Framebuffer,
}

impl Target {
    pub fn new(gl: &Context, format: Format) -> Result<Self, BuildError> {
        let texture = Texture::new(gl, glow::TEXTURE_2D, format)?;
        // SAFETY: the context is current.
        let framebuffer = unsafe { gl.create_framebuffer() }.map_err(BuildError::NoOpenGl)?;
        Ok(Self { texture, framebuffer })
    }

    /// Says whether the size changed, which loses the pixels.
    pub fn resize(&mut self, gl: &Context, size: [u32; 2]) -> bool {
        let is_new = self.texture.size != size;
        if is_new {
            self.texture.fill(gl, size, None);
            self.bind(gl);
            let (slot, texture) = (glow::COLOR_ATTACHMENT0, Some(self.texture.id));
            // SAFETY: both objects are alive in the current context.
            unsafe {
                gl.framebuffer_texture_2d(glow::FRAMEBUFFER, slot, glow::TEXTURE_2D, texture, 0)
            }
        }
        is_new
    }

    pub fn bind(&self, gl: &Context) {
        let [width, height] = self.texture.size.map(|side| side as i32);
        // SAFETY: the framebuffer is alive in the current context.
        unsafe {
            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(self.framebuffer));
            gl.viewport(0, 0, width, height);
        }
    }

    /// Binds it, and fills it with black of this alpha.
    pub fn clear(&self, gl: &Context, alpha: f32) {
        self.bind(gl);
        // SAFETY: a colour is four values, of the attachment's type.
        unsafe {
            match self.texture.format {
                Format::Counts => gl.clear_buffer_u32_slice(glow::COLOR, 0, &[0; 4]),
                _ => gl.clear_buffer_f32_slice(glow::COLOR, 0, &[0.0, 0.0, 0.0, alpha]),
            }
        }
    }

    /// RGBA bytes, bottom row first.
    pub fn read(&self, gl: &Context) -> Vec<u8> {
        let [width, height] = self.texture.size;
        let mut pixels = vec![0; (width * height) as usize * 4];
        self.bind(gl);
        let into = PixelPackData::Slice(Some(&mut pixels));
        // SAFETY: the vector holds exactly that many tightly packed pixels.
        unsafe {
            gl.read_pixels(0, 0, width as i32, height as i32, glow::RGBA, glow::UNSIGNED_BYTE, into)
        }
        pixels
    }

    pub fn destroy(&self, gl: &Context) {
        self.texture.destroy(gl);
        // SAFETY: its owner is being destroyed, and does not use it again.
        unsafe { gl.delete_framebuffer(self.framebuffer) }
    }
}
