//! Reads and draws many shaders, to see how the rules fare on real code.
//!
//!     cargo run --release -p rorschach-visual --example survey -- LIST [SHEET.png]
//!
//! LIST names one shader a line. The genome's medians are always printed, with the `k` that would
//! put each at 0.5. With a sheet, each shader is also drawn in silence and at full levels.

use std::error::Error;
use std::io::{Write, stdout};
use std::path::Path;
use std::{env, fs};

use image::{RgbaImage, imageops};
use rorschach_core::{Feature, Id, Levels};
use rorschach_shader::Shader;
use rorschach_visual::glow::Context;
use rorschach_visual::{BuildError, Headless, Moment, Picture, Status};

const SIZE: [u32; 2] = [96, 54];
const TIMES: [f64; 2] = [3.0, 11.0];
const PAIRS_IN_A_ROW: u32 = 10;

type Fallible<T> = Result<T, Box<dyn Error>>;

fn main() -> Fallible<()> {
    let list = fs::read_to_string(env::args().nth(1).ok_or("name a list of shaders")?)?;
    let shaders: Vec<Shader> =
        list.lines().map(|path| read(Path::new(path))).collect::<Fallible<_>>()?;
    let mut out = stdout();
    writeln!(out, "{} genomes\n{:<12} {:>8} {:>8} {:>8}", shaders.len(), "", "x", "reads", "k")?;
    for feature in Feature::ALL {
        let mut measures: Vec<_> = shaders.iter().map(Shader::measures).collect();
        measures.sort_by(|a, b| a[feature].total_cmp(&b[feature]));
        let median = measures.get(measures.len() / 2).ok_or("the list is empty")?;
        let (x, reads) = (median[feature], median.genome().get(feature));
        writeln!(out, "{:<12} {x:8.2} {reads:8.2} {:8.2}", feature.name(), x / 2_f64.ln())?;
    }
    let Some(sheet_path) = env::args().nth(2) else { return Ok(()) };
    let headless = Headless::new()?;
    let rows = (shaders.len() as u32).div_ceil(PAIRS_IN_A_ROW);
    let mut sheet = RgbaImage::new(PAIRS_IN_A_ROW * (2 * SIZE[0] + 4), rows * (SIZE[1] + 4));
    for (index, shader) in (0..).zip(&shaders) {
        write!(out, "{index}\t{}\t{}\t", shader.sources().name, shader.dialect().name())?;
        match judge(headless.gl(), shader) {
            Ok((verdict, pair)) => {
                writeln!(out, "{verdict}")?;
                let (column, row) = (index % PAIRS_IN_A_ROW, index / PAIRS_IN_A_ROW);
                for (side, picture) in (0..).zip(&pair) {
                    let x = column * (2 * SIZE[0] + 4) + side * SIZE[0];
                    imageops::replace(&mut sheet, picture, x.into(), (row * (SIZE[1] + 4)).into());
                }
            }
            Err(error) => writeln!(out, "failed\t{}", error.to_string().replace('\n', " "))?,
        }
    }
    Ok(sheet.save(sheet_path)?)
}

fn read(path: &Path) -> Fallible<Shader> {
    let text = String::from_utf8_lossy(&fs::read(path)?).into_owned();
    let mut beside = |name: &str| fs::read(path.with_file_name(name));
    Ok(Shader::gather(&path.to_string_lossy(), &text, &mut beside)?)
}

/// A line of findings, and the pictures in silence and at full levels.
fn judge(gl: &Context, shader: &Shader) -> Result<(String, [RgbaImage; 2]), BuildError> {
    let stem = Path::new(&shader.sources().name).file_stem().unwrap_or_default();
    let seed = Id::new(&stem.to_string_lossy()).seed();
    let pictures = |instrument: bool, level: f32| -> Result<(Status, [RgbaImage; 2]), BuildError> {
        let mut picture = Picture::build(gl, shader, seed, instrument)?;
        let drawn = TIMES.map(|time| {
            picture.draw(
                gl,
                &Moment { time, levels: Levels([level; 4]), ..Moment::default() },
                SIZE,
            );
            RgbaImage::from_raw(SIZE[0], SIZE[1], picture.read_pixels(gl)).unwrap_or_default()
        });
        let status = picture.status();
        picture.destroy(gl);
        Ok((status, drawn))
    };
    let (status, silent) = pictures(true, 0.0)?;
    let Status::Instrumented(alleles) = status else {
        let why = if shader.plan().feeds_back { "feeds back" } else { "" };
        let [_, last] = silent;
        return Ok((format!("{}\t{why}", status.name()), [last.clone(), last]));
    };
    let ((_, pristine), (_, loud)) = (pictures(false, 0.0)?, pictures(true, 1.0)?);
    let most = |of: &dyn Fn(usize) -> f64| of(0).max(of(1));
    let drift = most(&|at| difference(&silent[at], &pristine[at]));
    let change = most(&|at| difference(&silent[at], &loud[at]));
    let moved = most(&|at| share_moved(&silent[at], &loud[at]));
    let black = RgbaImage::from_pixel(SIZE[0], SIZE[1], image::Rgba([0, 0, 0, 255]));
    let light = |picture: &RgbaImage| difference(picture, &black);
    let goes_black = (0..2).any(|at| light(&silent[at]) > 4.0 && light(&loud[at]) < 1.0);
    let turns_to_noise =
        (0..2).any(|at| roughness(&loud[at]) > 2.0 * roughness(&silent[at]) + 10.0);
    let flags = [
        (goes_black, "BLACK"),
        (turns_to_noise, "NOISE"),
        (light(&silent[0]).max(light(&silent[1])) < 0.1, "dark"),
    ];
    let flags: Vec<&str> = flags.into_iter().filter(|flag| flag.0).map(|flag| flag.1).collect();
    let verdict = format!(
        "instrumented\t{alleles}\t{drift:.3}\t{change:.2}\t{moved:.3}\t{}",
        flags.join(" ")
    );
    let ([_, silent], [_, loud]) = (silent, loud);
    Ok((verdict, [silent, loud]))
}

/// The mean over red, green and blue, in 255ths.
fn difference(a: &RgbaImage, b: &RgbaImage) -> f64 {
    let sum: f64 = a.iter().zip(b.iter()).map(|(a, b)| f64::from(a.abs_diff(*b))).sum();
    sum / (a.len() as f64 * 0.75)
}

/// The share of pixels in which some colour differs by more than 8/255.
fn share_moved(a: &RgbaImage, b: &RgbaImage) -> f64 {
    let moved =
        a.pixels().zip(b.pixels()).filter(|(a, b)| (0..3).any(|it| a[it].abs_diff(b[it]) > 8));
    moved.count() as f64 / (a.len() / 4) as f64
}

/// How much each pixel differs from its neighbour.
fn roughness(picture: &RgbaImage) -> f64 {
    let part = |x: u32| imageops::crop_imm(picture, x, 0, SIZE[0] - 1, SIZE[1]).to_image();
    difference(&part(0), &part(1))
}
