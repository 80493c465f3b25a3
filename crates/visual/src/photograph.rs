//! Decodes the PNG and JPEG files that a shader names.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, ImageResult, Limits, RgbaImage};
use rorschach_shader::Shader;

use crate::{BuildError, Size};

/// From the header alone.
pub fn size(shader: &Shader, path: &str) -> Result<[u32; 2], BuildError> {
    Ok(open(shader, path).map_err(|cause| undecodable(path, &cause))?.dimensions().into())
}

/// Turned as its EXIF tag says, as a browser shows it.
pub fn decode(shader: &Shader, path: &str) -> Result<RgbaImage, BuildError> {
    let decoded = open(shader, path).and_then(|mut decoder| {
        let orientation = decoder.orientation()?;
        let mut image = DynamicImage::from_decoder(decoder)?;
        image.apply_orientation(orientation);
        Ok(image.into_rgba8())
    });
    decoded.map_err(|cause| undecodable(path, &cause))
}

fn open(shader: &Shader, path: &str) -> ImageResult<impl ImageDecoder> {
    let bytes = shader.sources().images.get(path).map_or(&[][..], Vec::as_slice);
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    let mut limits = Limits::default();
    (limits.max_image_width, limits.max_image_height) =
        (Some(Size::LONGEST_SIDE), Some(Size::LONGEST_SIDE));
    reader.limits(limits);
    reader.into_decoder()
}

fn undecodable(path: &str, cause: &ImageError) -> BuildError {
    let side = Size::LONGEST_SIDE;
    let message = format!("{cause}. Save it as a PNG or JPEG of at most {side} pixels a side");
    BuildError::in_file(path, message)
}
