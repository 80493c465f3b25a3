//! A still of a shader.

use std::sync::Arc;

use image::RgbImage;
use image::buffer::ConvertBuffer;
use rorschach_core::Levels;
use rorschach_organism::Organism;
use rorschach_shader::Shader;
use rorschach_visual::{Headless, Moment, Picture};

pub(super) const WIDTH: usize = 384;
pub(super) const HEIGHT: usize = 288;

/// OpenGL is started by the first shader, so a review of bare ids never needs it.
#[derive(Default)]
pub(super) struct Camera {
    /// Building costs more than drawing, and all of a shader's ids come in a row.
    built: Option<(Arc<Shader>, Result<Picture, String>)>,
    context: Option<Result<Headless, String>>,
}

impl Camera {
    /// `None` for a bare id.
    pub(super) fn photograph(&mut self, organism: &Organism) -> Option<Result<RgbImage, String>> {
        organism.shader().map(|shader| self.draw(organism, shader))
    }

    fn draw(&mut self, organism: &Organism, shader: &Arc<Shader>) -> Result<RgbImage, String> {
        let start = || Headless::new().map_err(|error| error.to_string());
        let gl = self.context.get_or_insert_with(start).as_ref()?.gl();
        if let Some((_, Ok(old))) = self.built.take_if(|(built, _)| !Arc::ptr_eq(built, shader)) {
            old.destroy(gl);
        }
        let build = || Picture::build(gl, shader, 0, false).map_err(|error| error.to_string());
        let (_, picture) = self.built.get_or_insert_with(|| (shader.clone(), build()));
        let picture = picture.as_mut().map_err(|error| error.clone())?;
        // Past any fade from black, and another moment for each id.
        let time = 4.0 + (organism.id().seed() % 97) as f64 * 0.618 % 1.0 * 12.0;
        let moment = Moment::new(time, Levels([0.3; 4]), &organism.settings);
        let size = [WIDTH as u32, HEIGHT as u32];
        if picture.feeds_back() {
            // It starts from nothing, and has drawn something after two seconds of its steps.
            picture.draw(gl, &Moment { time: 0.0, ..moment }, size);
            picture.draw(gl, &Moment { time: 2.0, max_steps: u32::MAX, ..moment }, size);
        } else {
            picture.draw(gl, &moment, size);
        }
        let pixels = image::RgbaImage::from_raw(size[0], size[1], picture.read_pixels(gl));
        Ok(pixels.ok_or("OpenGL returned a picture of another size")?.convert())
    }
}
