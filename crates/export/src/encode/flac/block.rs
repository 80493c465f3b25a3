//! One block of stereo as two subframes: which pair of channels, and the bits of each.

use flacenc::bitsink::{BitSink, MemSink};
use flacenc::component::ChannelAssignment;

use super::predictor::{ORDER, PRECISION, Predictor};

const CONSTANT: u64 = 0;
const VERBATIM: u64 = 1;
const PREDICTED: u64 = 31 + ORDER as u64;
/// The fewest samples that share a Rice parameter. A tick is not much longer.
const PARTITION: usize = 256;

pub struct Channel {
    samples: Vec<i32>,
    bits: usize,
    predictor: Predictor,
}

/// The two of left, right, mid and side that take the least room.
pub fn best_pair([left, right]: [Vec<i32>; 2], bits: usize) -> (ChannelAssignment, [Channel; 2]) {
    let mid = left.iter().zip(&right).map(|(left, right)| (left + right) >> 1).collect();
    let side = left.iter().zip(&right).map(|(left, right)| left - right).collect();
    let channel =
        |samples: Vec<i32>, bits| Channel { predictor: Predictor::fit(&samples), samples, bits };
    let [left, right, mid] = [left, right, mid].map(|samples| channel(samples, bits));
    let side = channel(side, bits + 1);
    // A channel's size goes with the logarithm of its error.
    let [of_left, of_right, of_mid, of_side] =
        [&left, &right, &mid, &side].map(|it| it.predictor.error);
    match of_left.min(of_right).min(of_mid) {
        least if of_left * of_right <= least * of_side => {
            (ChannelAssignment::Independent(2), [left, right])
        }
        least if least == of_left => (ChannelAssignment::LeftSide, [left, side]),
        least if least == of_right => (ChannelAssignment::RightSide, [side, right]),
        _ => (ChannelAssignment::MidSide, [mid, side]),
    }
}

impl Channel {
    pub fn write(&self, out: &mut MemSink<u64>) {
        let Self { samples, bits, predictor } = self;
        let mut begin = |kind: u64, plain: &[i32]| {
            put(out, kind << 1, 8);
            plain.iter().for_each(|&sample| put(out, sample as u64, *bits));
        };
        if samples.iter().all(|sample| *sample == samples[0]) {
            return begin(CONSTANT, &samples[..1]);
        }
        let Some(misses) = predictor.misses(samples).filter(|misses| !misses.is_empty()) else {
            return begin(VERBATIM, samples);
        };
        begin(PREDICTED, &samples[..ORDER]);
        put(out, PRECISION as u64 - 1, 4);
        put(out, predictor.shift as u64, 5);
        predictor.weights.iter().for_each(|&weight| put(out, weight as u64, PRECISION));
        // Players that take only 16 bits may not know the wider parameters.
        write_rice(&misses, if *bits >= 24 { 5 } else { 4 }, out);
    }
}

fn write_rice(misses: &[u32], parameter_bits: usize, out: &mut MemSink<u64>) {
    let count = ORDER + misses.len();
    let halvings = (count / PARTITION).max(1).ilog2().min(count.trailing_zeros());
    put(out, parameter_bits as u64 - 4, 2);
    put(out, halvings.into(), 4);
    for part in misses.rchunks(count >> halvings).rev() {
        let mean = part.iter().map(|&miss| u64::from(miss)).sum::<u64>() / part.len() as u64;
        let parameter = (mean.max(1).ilog2() as usize).min((1 << parameter_bits) - 2);
        put(out, parameter as u64, parameter_bits);
        for miss in part.iter().map(|&miss| u64::from(miss)) {
            let mut zeros = (miss >> parameter) as usize;
            if zeros > 32 {
                let Ok(()) = out.write_zeros(std::mem::take(&mut zeros));
            }
            let stop = 1 << parameter;
            put(out, stop | (miss & (stop - 1)), zeros + 1 + parameter);
        }
    }
}

fn put(out: &mut MemSink<u64>, value: u64, bits: usize) {
    let Ok(()) = out.write_lsbs(value, bits);
}
