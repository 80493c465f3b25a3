use std::io::Cursor;
use std::process::Command;

use rorschach_core::{Draws, Mode, Stream};
use rorschach_export::{Bits, Encoder, Format, Layout, Tags, file_stem};

use crate::tone;

fn layout(format: Format, bits: Bits, rate: u32, frames: usize) -> Layout {
    let (title, id) = ("test".into(), "1".into());
    let tags = Tags { title, id, root: 2, mode: Mode::Dorian, tempo: 60.0, looped: false };
    Layout { format, bits, rate, frames: frames as u64, tags, seed: 1, ogg_quality: 0.6 }
}

fn encode(layout: &Layout, [left, right]: [&[f32]; 2], chunk: usize) -> Vec<u8> {
    let mut encoder = Encoder::new(layout, 1.0, Cursor::new(Vec::new())).unwrap();
    for chunk in left.chunks(chunk).zip(right.chunks(chunk)) {
        encoder.write(chunk.into()).unwrap();
    }
    encoder.finish().unwrap().into_inner()
}

/// Interleaved, as sox reads it.
fn decode(bytes: &[u8]) -> Vec<f32> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    let run = Command::new("sox").arg(file.path()).args(["-t", "f32", "-"]).output();
    let run = run.expect("sox is installed");
    assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));
    run.stdout.as_chunks().0.iter().map(|sample| f32::from_ne_bytes(*sample)).collect()
}

#[test]
fn flac_holds_the_samples_of_a_wav_at_awkward_lengths_and_high_rates() {
    for (frames, rate) in
        [(1, 48_000), (4096, 8000), (4099, 384_000), (8259, 44_100), (9000, 192_000)]
    {
        let (left, right) = (tone(frames, 0.01, 1.0, 0.8), tone(frames, 0.23, 2.0, 0.5));
        for bits in [Bits::Int16, Bits::Int24] {
            let [wav, flac] = [Format::Wav, Format::Flac].map(|format| {
                decode(&encode(&layout(format, bits, rate, frames), [&left, &right], 1000))
            });
            assert_eq!(flac.len(), 2 * frames);
            assert!(wav == flac, "{frames} frames at {rate} Hz, {bits:?}");
            let step = 0.5_f32.powi(bits as i32 - 1);
            assert!(
                (wav[0] - left[0]).abs() < 1.6 * step && (wav[1] - right[0]).abs() < 1.6 * step
            );
        }
    }
}

/// Has the reference encoder's program check a FLAC file's frames and checksum, then decode it.
fn unpack(bytes: &[u8]) -> Vec<u8> {
    let file = tempfile::Builder::new().suffix(".flac").tempfile().unwrap();
    std::fs::write(&file, bytes).unwrap();
    let raw = "--decode --stdout --silent --force-raw-format --endian=little --sign=signed";
    let run = Command::new("flac").args(raw.split(' ')).arg(file.path()).output();
    let run = run.expect("flac is installed");
    assert!(
        run.status.success() && run.stderr.is_empty(),
        "{}",
        String::from_utf8_lossy(&run.stderr)
    );
    run.stdout
}

#[test]
fn flac_loses_nothing_of_any_signal() {
    let mut draws = Draws::new(3, Stream::Dither, 0);
    for round in 0..60 {
        // The last rounds end on and after the edge of a batch of blocks.
        let frames = match round {
            58 => 32 * 4096,
            59 => 70 * 4096 + 5,
            _ => [1 + draws.below(20), 4096 + draws.below(20), draws.below(13_000) + 1][round % 3],
        };
        let mut signal = || -> Vec<f32> {
            let (level, at) = (2.0 * draws.unit().powi(4), draws.below(frames));
            let smooth = tone(frames, 0.5 * f64::from(draws.unit()).powi(4), 1.0, level);
            match draws.below(6) {
                0 => vec![level - 1.0; frames],
                1 => (0..frames).map(|_| draws.between(-level, level)).collect(),
                2 => (0..frames).map(|frame| f32::from(frame == at)).collect(),
                3 => smooth.iter().map(|sample| sample.signum()).collect(),
                // A leap where no window looks, and which no predictor expects.
                4 => (0..frames)
                    .map(|it| if it < 20 { [1.0, -1.0][it % 2] } else { smooth[it] })
                    .collect(),
                _ => smooth,
            }
        };
        let (left, mut right) = (signal(), signal());
        let shared = [0.0, 1.0, -1.0, 0.999][round % 4];
        right
            .iter_mut()
            .zip(&left)
            .for_each(|(it, left)| *it += shared * left - shared.abs() * *it);
        for bits in [Bits::Int16, Bits::Int24] {
            let [wav, flac] = [Format::Wav, Format::Flac]
                .map(|format| encode(&layout(format, bits, 48_000, frames), [&left, &right], 999));
            let samples = &wav[wav.len() - frames * bits as usize / 4..];
            assert!(unpack(&flac) == samples, "round {round}, {bits:?}");
        }
    }
}

#[test]
fn dither_carries_a_tone_below_the_last_bit_and_leaves_silence_silent() {
    let (frames, step) = (48_000, 1.0 / 32_768.0);
    let (faint, silence) = (tone(frames, 0.013, 0.1, 0.3 * step), vec![0.0; frames]);
    let layout = layout(Format::Wav, Bits::Int16, 48_000, frames);
    let bytes = encode(&layout, [&faint, &silence], 4096);
    assert!(
        bytes == encode(&layout, [&faint, &silence], 77),
        "the chunks' size changed the dither"
    );

    let heard = decode(&bytes);
    assert!(heard.iter().skip(1).step_by(2).all(|&sample| sample == 0.0));
    let pairs =
        || heard.iter().step_by(2).zip(&faint).map(|(heard, sent)| (heard / step, sent / step));
    let carried =
        pairs().map(|(a, b)| a * b).sum::<f32>() / pairs().map(|(_, b)| b * b).sum::<f32>();
    assert!((carried - 1.0).abs() < 0.05, "{carried}");
    // Triangular dither and rounding together leave a quarter of a step squared.
    let noise = pairs().map(|(a, b)| (a - b).powi(2)).sum::<f32>() / frames as f32;
    assert!((noise - 0.25).abs() < 0.01, "{noise}");
}

#[test]
fn integers_clip_past_full_scale_and_do_not_wrap() {
    for bits in [Bits::Int16, Bits::Int24] {
        let heard = decode(&encode(&layout(Format::Wav, bits, 48_000, 1), [&[1.5], &[-1.5]], 1));
        assert!(heard[0] > 0.999 && heard[1] < -0.999, "{heard:?}");
    }
}

#[test]
fn a_file_name_is_one_plain_word() {
    let cases = [
        ("../x", "x"),
        ("-o", "o"),
        ("con", "con_"),
        ("LPT1", "LPT1_"),
        ("CON.txt", "CON-txt"),
        ("<script>", "script"),
        ("it's \"$(ok)\"", "it-s-ok"),
        ("墨 клякса", "墨-клякса"),
        ("...", "organism"),
    ];
    for (text, name) in cases {
        assert_eq!(file_stem(text), name);
    }
    assert!(file_stem(&"墨".repeat(1000)).len() <= 64);
}
