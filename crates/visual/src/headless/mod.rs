//! An OpenGL context with no window to be seen. Each system has its own way to one.

#[cfg_attr(target_os = "macos", path = "cgl.rs")]
#[cfg_attr(windows, path = "wgl.rs")]
#[cfg_attr(not(any(target_os = "macos", windows)), path = "egl.rs")]
mod system;

use glow::HasContext;

use crate::BuildError;

const NO_DRIVER: &str = "no driver offers OpenGL 3.3";

/// Current on the thread that made it, until it is dropped. A thread has one at a time.
pub struct Headless {
    gl: glow::Context,
    _context: system::Context,
}

impl Headless {
    pub fn new() -> Result<Self, BuildError> {
        let context = system::Context::new().map_err(|why| BuildError::NoOpenGl(why.into()))?;
        // SAFETY: the context is current, and the addresses are those of its own functions.
        let gl = unsafe { glow::Context::from_loader_function(|name| context.address(name)) };
        if (gl.version().major, gl.version().minor) < (3, 3) {
            return Err(BuildError::NoOpenGl(NO_DRIVER.into()));
        }
        Ok(Self { gl, _context: context })
    }

    pub fn gl(&self) -> &glow::Context {
        &self.gl
    }
}
