//! How much memory a shader's buffers and images may take. A line of ISF or a blank PNG of a few
//! kilobytes could otherwise ask for gigabytes, inside someone's DAW.

use std::collections::HashSet;

use rorschach_shader::{Buffer, Shader, Source};

use crate::{BuildError, Size, photograph};

/// What buffers may take in any picture, however small.
const BUFFER_BYTES: u64 = 512 << 20;
/// Four images of the largest size, which take 1 GiB.
const IMAGE_PIXELS: u64 = 4 * (Size::LONGEST_SIDE as u64).pow(2);

/// A buffer, and the bytes that one pixel takes in all its copies.
pub type Demand<'a> = (&'a Buffer, usize);

/// Buffers as large as the picture always fit. Where larger ones do not, all are halved.
pub fn buffer_sizes(demands: &[Demand], picture: [u32; 2]) -> Vec<[u32; 2]> {
    let allowance = BUFFER_BYTES.max(bytes(demands, &vec![picture; demands.len()]));
    let mut sizes = wanted_sizes(demands, picture);
    while bytes(demands, &sizes) > allowance {
        sizes.as_flattened_mut().iter_mut().for_each(|side| *side = side.div_ceil(2));
    }
    sizes
}

/// Judges by the images' headers, before any is decoded.
pub fn allow_images(shader: &Shader) -> Result<(), BuildError> {
    let channels = shader.plan().programs.iter().flat_map(|program| &program.channels);
    let textures = channels.filter_map(|(_, channel)| match &channel.source {
        Source::Image(path) => Some((path, channel.is_upright)),
        _ => None,
    });
    let (mut seen, mut pixels) = (HashSet::new(), 0);
    for (path, _) in textures.filter(|texture| seen.insert(*texture)) {
        pixels += area(photograph::size(shader, path)?);
    }
    if pixels <= IMAGE_PIXELS {
        return Ok(());
    }
    let message = format!(
        "its images have {} million pixels together, and the limit is {} million. Scale them down",
        pixels.div_ceil(1_000_000),
        IMAGE_PIXELS / 1_000_000
    );
    Err(BuildError::in_file(&shader.sources().name, message))
}

fn wanted_sizes(demands: &[Demand], picture: [u32; 2]) -> Vec<[u32; 2]> {
    let size = |(buffer, _): &Demand| {
        let width = buffer.width.pixels(picture).unwrap_or(picture[0]);
        Size::fit([width, buffer.height.pixels(picture).unwrap_or(picture[1])])
    };
    demands.iter().map(size).collect()
}

fn bytes(demands: &[Demand], sizes: &[[u32; 2]]) -> u64 {
    demands.iter().zip(sizes).map(|(&(_, bytes), &size)| bytes as u64 * area(size)).sum()
}

fn area([width, height]: [u32; 2]) -> u64 {
    u64::from(width) * u64::from(height)
}
