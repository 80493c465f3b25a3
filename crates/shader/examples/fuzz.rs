//! Feeds the reader mutated shaders, and stops at the first panic or slow read.
//!
//!     cargo run -p rorschach-shader --example fuzz -- SECONDS [FIRST_SEED [SHADER...]]
//!
//! A development build also catches overflow. The input to blame is left in `fuzz-finding.glsl`.

#[path = "../tests/it/mutation.rs"]
mod mutation;

use std::error::Error;
use std::time::{Duration, Instant};
use std::{env, fs, panic};

/// Generous, since the machine may be busy.
const SLOW: Duration = Duration::from_secs(10);

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = env::args().skip(1);
    let seconds: u64 = arguments.next().ok_or("say how many seconds")?.parse()?;
    let first: u64 = arguments.next().map_or(Ok(0), |seed| seed.parse())?;
    let read = |path| Ok(String::from_utf8_lossy(&fs::read(path)?).into_owned());
    let others = arguments.map(read).collect::<std::io::Result<Vec<String>>>()?;
    let others: Vec<&str> = others.iter().map(String::as_str).collect();
    let (began, mut seed) = (Instant::now(), first);
    while began.elapsed().as_secs() < seconds {
        // Small inputs are quick, so they get most of the turns.
        let corpus =
            if seed % 8 == 0 && !others.is_empty() { &others[..] } else { &mutation::SEEDS };
        let (text, start) = (mutation::mutate(seed, corpus), Instant::now());
        if panic::catch_unwind(|| mutation::exercise(&text)).is_err() || start.elapsed() > SLOW {
            fs::write("fuzz-finding.glsl", text)?;
            return Err(format!("seed {seed} panicked or was slow").into());
        }
        seed += 1;
    }
    println!("{} inputs, no finding", seed - first);
    Ok(())
}
