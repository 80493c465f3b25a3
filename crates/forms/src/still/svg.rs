//! A still as vectors: every stroke of a line form, or a relief as stacked bands.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use kurbo::Point;

use super::isolines::Heights;
use super::relief::Relief;
use super::{Colour, PAPER, Still, Subject, ramp};
use crate::picture::lines::Lines;

const BANDS: u32 = 12;
/// Squares along the longer side of the grid that bands are traced on.
const GRID: f64 = 800.0;

fn hex([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

impl Still<'_> {
    pub fn svg(&self) -> String {
        let mut svg = String::new();
        self.write_svg(&mut svg).expect("a string takes any text");
        svg
    }

    fn write_svg(&self, svg: &mut String) -> fmt::Result {
        let ([width, height], paper) = (self.size, hex(PAPER));
        writeln!(
            svg,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">"#
        )?;
        writeln!(svg, r#"<rect width="{width}" height="{height}" fill="{paper}"/>"#)?;
        match self.subject {
            Subject::Lines(lines, inks) => self.write_strokes(svg, lines, inks)?,
            Subject::Relief(relief) => self.write_bands(svg, relief)?,
        }
        writeln!(svg, "</svg>")
    }

    /// One path for each ink and width, the lightest ink underneath.
    fn write_strokes(&self, svg: &mut String, lines: Lines, inks: [Colour; 3]) -> fmt::Result {
        let place = self.place(lines);
        let mut pens: BTreeMap<(u8, u32), (Option<Point>, String)> = BTreeMap::new();
        let mut written = Ok(());
        lines.for_each(|stroke| {
            let fifths = (10.0 * stroke.half_width).round() as u32;
            let (pen, path) = pens.entry((stroke.tone, fifths)).or_default();
            let (from, to) = (place * stroke.from, place * stroke.to);
            if pen.replace(to) != Some(from) {
                written = written.and(write!(path, "\nM{:.2} {:.2}", from.x, from.y));
            }
            written = written.and(write!(path, " {:.2} {:.2}", to.x, to.y));
        });
        writeln!(svg, r#"<g fill="none" stroke-linecap="round" stroke-linejoin="round">"#)?;
        for (&(tone, fifths), (_, path)) in pens.iter().rev() {
            let (ink, width) = (hex(inks[usize::from(tone)]), f64::from(fifths) / 5.0 * self.pen());
            writeln!(svg, r#"<path stroke="{ink}" stroke-width="{width:.3}" d="{path}"/>"#)?;
        }
        written.and(writeln!(svg, "</g>"))
    }

    fn write_bands(&self, svg: &mut String, relief: Relief) -> fmt::Result {
        let size = self.size.map(f64::from);
        let square = size[0].max(size[1]) / GRID;
        // The picture's own grid points, and a ring outside them that lies below every level.
        let [columns, rows] = size.map(|side| (side / square).ceil() as usize + 3);
        let pixel = |at: f64| (at - 1.0) * square;
        let height = |index: usize| {
            let (column, row) = (index % columns, index / columns);
            let inside = (1..columns - 1).contains(&column) && (1..rows - 1).contains(&row);
            if inside { relief.at([pixel(column as f64), pixel(row as f64)], size) } else { -1.0 }
        };
        let heights = Heights { columns, values: (0..columns * rows).map(height).collect() };
        for band in 1..=BANDS {
            let level = (f64::from(band) - 0.5) / f64::from(BANDS);
            let fill = hex(ramp(f64::from(band) / f64::from(BANDS)));
            write!(svg, r#"<path fill="{fill}" fill-rule="evenodd" d=""#)?;
            for line in heights.lines_round(level) {
                svg.push_str("\nM");
                line.iter()
                    .try_for_each(|at| write!(svg, "{:.1} {:.1} ", pixel(at.x), pixel(at.y)))?;
                svg.push('Z');
            }
            writeln!(svg, r#""/>"#)?;
        }
        Ok(())
    }
}
