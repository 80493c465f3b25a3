//! Draws four minutes of an id as `piano-roll.svg` and `spectrogram.jpg`, for the manual.
//!
//! `cargo run -p rorschach-voice --example portrait -- ID FOLDER`

use std::error::Error;
use std::fmt::Write;
use std::path::PathBuf;

use image::{Rgb, RgbImage};
use rorschach_voice::{Analyser, Essence, Id, Layer, Length, Score, Settings, Take, TakePlan};

const SECONDS: f64 = 240.0;
const WIDTH: u32 = 1200;
const HEIGHT: u32 = 320;
const COLOURS: [&str; 6] = ["#8d8fa3", "#5b9cf0", "#ff6b7d", "#c9c9d2", "#63d69b", "#e0a94f"];
/// Ticks have no pitch, so they get the top row.
const TOP_PITCH: u8 = 97;

fn piano_roll(score: &Score) -> Result<String, std::fmt::Error> {
    let x = |tick| score.seconds(tick) / SECONDS * f64::from(WIDTH);
    let end = score.tick_at(SECONDS);
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} 340" font-family="sans-serif" font-size="14"><rect width="100%" height="100%" fill="#111118"/>"##
    );
    let sections =
        std::iter::successors(Some(score.section_at(0)), |last| Some(score.section_at(last.end)));
    for section in sections.take_while(|section| section.start < end) {
        let (left, seconds) = (x(section.start), score.seconds(section.start));
        writeln!(
            svg,
            r##"<path d="M{left:.0} 0v312" stroke="#34343f"/><text x="{:.0}" y="18" fill="#c9c9d2">{}, {seconds:.0} s</text>"##,
            left + 6.0,
            section.name
        )?;
    }
    for note in score.notes(0..end) {
        let (left, width) = (x(note.start), (x(note.length) - 0.5).max(1.0));
        let top = 30 + 4 * i32::from(TOP_PITCH.saturating_sub(note.pitch.unwrap_or(TOP_PITCH)));
        writeln!(
            svg,
            r#"<rect x="{left:.1}" y="{top}" width="{width:.1}" height="3" fill="{}"/>"#,
            COLOURS[note.layer as usize]
        )?;
    }
    for (index, (layer, colour)) in Layer::ALL.into_iter().zip(COLOURS).enumerate() {
        writeln!(
            svg,
            r#"<text x="{}" y="330" fill="{colour}">{}</text>"#,
            8 + 80 * index,
            layer.name()
        )?;
    }
    Ok(svg + "</svg>\n")
}

/// From 50 Hz at the bottom to 12.8 kHz at the top, forty pixels to an octave.
fn spectrogram(take: &mut Take) -> RgbImage {
    let (mut picture, mut analyser, mut heard) =
        (RgbImage::new(WIDTH, HEIGHT), Analyser::new(48_000), 0);
    let frames = take.frames();
    while let Some(chunk) = take.next_chunk() {
        analyser.feed(chunk.mix[0], chunk.mix[1]);
        let (column, bins) = ((heard * u64::from(WIDTH) / frames) as u32, analyser.spectrum());
        heard += chunk.mix[0].len() as u64;
        for row in 0..HEIGHT {
            let bin = 50.0 * (row as f32 / 40.0).exp2() / 24_000.0 * bins.len() as f32;
            let [below, above] = [0, 1].map(|next| f32::from(bins[bin as usize + next]) / 255.0);
            let heat = below + (above - below) * bin.fract();
            let colour = [
                1.1 * heat.powf(0.9),
                heat.powi(3),
                0.1 + 1.6 * heat * (1.0 - heat) + 0.5 * heat.powi(6),
            ];
            picture.put_pixel(
                column,
                HEIGHT - 1 - row,
                Rgb(colour.map(|part| (255.0 * part) as u8)),
            );
        }
    }
    picture
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let (id, folder) = arguments
        .next()
        .zip(arguments.next().map(PathBuf::from))
        .ok_or("give an id and a folder")?;
    let plan = TakePlan { length: Length::Seconds(SECONDS), ..TakePlan::default() };
    let mut take = Take::new(&Essence::bare(&Id::new(&id)), &Settings::default(), &plan);
    std::fs::write(folder.join("piano-roll.svg"), piano_roll(take.score())?)?;
    Ok(spectrogram(&mut take).save(folder.join("spectrogram.jpg"))?)
}
