//! The analyser, by tones and against a browser's.

use std::f64::consts::TAU;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Duration;

use rorschach_core::{Band, Draws, Essence, Id, Levels, Settings, Stream};
use rorschach_voice::{Analyser, End, Length, Take, TakePlan};

fn tones(rate: u32, seconds: f64, hz: &[f64]) -> Vec<f32> {
    let sample = |at: u32| {
        hz.iter().map(|hz| (TAU * hz * f64::from(at) / f64::from(rate)).sin()).sum::<f64>()
    };
    (0..(seconds * f64::from(rate)) as u32).map(|at| 0.05 * sample(at) as f32).collect()
}

fn levels_of(rate: u32, hz: &[f64]) -> Levels {
    let (mut analyser, sound) = (Analyser::new(rate), tones(rate, 2.0, hz));
    analyser.feed(&sound, &sound);
    analyser.levels()
}

#[test]
fn each_band_hears_only_its_own_tones() {
    let raised = |hz: f64| {
        // Soft, so that the window's side lobes stay under the analyser's floor.
        let soft: Vec<f32> = tones(48_000, 7.0, &[hz]).iter().map(|sample| sample / 10.0).collect();
        let mut analyser = Analyser::new(48_000);
        analyser.feed(&soft, &soft);
        let levels = analyser.levels();
        Band::ALL.into_iter().filter(|band| levels.get(*band) > 0.0).collect::<Vec<_>>()
    };
    assert_eq!(raised(90.0), [Band::Level, Band::Bass]);
    assert_eq!(raised(420.0), [Band::Level, Band::Mid]);
    assert_eq!(raised(1830.0), [Band::Level, Band::Mid]);
    assert_eq!(raised(2170.0), [Band::Level, Band::High]);
    assert_eq!(raised(7800.0), [Band::Level, Band::High]);
    assert_eq!(raised(8200.0), [Band::High]);
    assert_eq!(raised(10_000.0), [Band::High]);
    assert_eq!(raised(11_800.0), [Band::High]);
    assert_eq!(raised(12_200.0), []);
}

/// A chord that reaches every band.
fn chord() -> Vec<f64> {
    (1..60).map(|harmonic| 65.0 * f64::from(harmonic)).collect()
}

#[test]
fn levels_rise_quickly_and_fall_slowly() {
    let (sound, mut analyser) = (tones(48_000, 0.15, &chord()), Analyser::new(48_000));
    let settled = levels_of(48_000, &chord());
    analyser.feed(&sound, &sound);
    let risen = analyser.levels();
    analyser.feed(&[0.0; 7200], &[0.0; 7200]);
    for band in Band::ALL {
        assert!(risen.get(band) > 0.85 * settled.get(band), "{band:?}");
        let kept = analyser.levels().get(band) / risen.get(band);
        assert!((0.5..0.98).contains(&kept), "{band:?} kept {kept}");
    }
    analyser.feed(&vec![0.0; 480_000], &vec![0.0; 480_000]);
    assert_eq!(analyser.levels(), Levels::default());
}

#[test]
fn sound_off_gives_zeros_at_once() {
    let (sound, mut analyser) = (tones(48_000, 0.5, &chord()), Analyser::new(48_000));
    analyser.feed(&sound, &sound);
    assert!(analyser.levels().0.iter().all(|level| (0.1..=1.0).contains(level)));
    analyser.silence();
    for _ in 0..2 {
        assert_eq!(analyser.levels(), Levels::default());
        assert!(analyser.spectrum().iter().all(|byte| *byte == 0));
        assert!(analyser.waveform().iter().all(|byte| *byte == 128));
        analyser.feed(&[0.0; 800], &[0.0; 800]);
    }
}

#[test]
fn how_it_is_fed_changes_nothing() {
    let sound = tones(44_100, 0.3, &chord());
    let fed_by = |block: usize| {
        let mut analyser = Analyser::new(44_100);
        sound.chunks(block).for_each(|block| analyser.feed(block, block));
        (analyser.levels(), analyser.spectrum().to_vec())
    };
    assert!([1, 64, 735, 1001].into_iter().all(|block| fed_by(block) == fed_by(sound.len())));
}

#[test]
fn its_size_follows_the_rate() {
    for (rate, size) in
        [(8000, 256), (22_050, 1024), (44_100, 2048), (48_000, 2048), (192_000, 8192)]
    {
        assert_eq!(Analyser::new(rate).spectrum().len(), size / 2, "{rate} Hz");
    }
    let (low, high) = (levels_of(48_000, &chord()), levels_of(192_000, &chord()));
    assert!(Band::ALL.iter().all(|band| (low.get(*band) - high.get(*band)).abs() < 0.01));
}

#[test]
fn a_bad_sample_is_forgotten() {
    let (sound, mut analyser) = (tones(48_000, 2.0, &chord()), Analyser::new(48_000));
    analyser.feed(&[f32::NAN; 800], &[f32::INFINITY; 800]);
    analyser.feed(&sound, &sound);
    let mut clean = Analyser::new(48_000);
    clean.feed(&sound, &sound);
    assert_eq!(analyser.spectrum(), clean.spectrum());
    assert!(analyser.levels().0.iter().all(|level| (0.1..=1.0).contains(level)));
}

#[test]
fn a_steady_sound_settles_where_louder_is_higher() {
    let settled = |gain: f32| {
        let second: Vec<f32> =
            tones(8000, 1.0, &chord()).iter().map(|sample| sample * gain).collect();
        let mut analyser = Analyser::new(8000);
        (0..Analyser::MEMORY_SECONDS).for_each(|_| analyser.feed(&second, &second));
        analyser.levels().get(Band::Mid)
    };
    let [soft, loud] = [0.01, 0.1].map(settled);
    // 20 dB of the spectrum's 70, at the band's gain.
    assert!((loud - soft - 0.8 * 20.0 / 70.0).abs() < 0.03, "{soft}, {loud}");
}

#[test]
fn on_real_pieces_every_level_travels() {
    let plan = TakePlan { length: Length::Seconds(120.0), end: End::Cut, ..TakePlan::default() };
    for id in 101..=110 {
        let mut take = Take::new(&Essence::bare(&Id::from(id)), &Settings::default(), &plan);
        let (mut analyser, mut heard) = (Analyser::new(plan.rate), Vec::new());
        while let Some(chunk) = take.next_chunk() {
            analyser.feed(chunk.mix[0], chunk.mix[1]);
            heard.push(analyser.levels());
        }
        for band in Band::ALL {
            // Without the opening, whose rise from silence would be travel enough.
            let mut levels: Vec<f32> =
                heard[heard.len() / 12..].iter().map(|it| it.get(band)).collect();
            levels.sort_by(f32::total_cmp);
            let travel = levels[levels.len() * 95 / 100] - levels[levels.len() * 5 / 100];
            assert!(travel >= 0.3, "id {id}: {band:?} travels {travel}");
        }
    }
}

/// Runs a script in Chromium and returns what it logs after `ANSWER`.
fn ask_chromium(script: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let page = folder.path().join("page.html");
    std::fs::write(&page, format!("<script>{script}</script>")).unwrap();
    let mut chromium = Command::new("chromium")
        .args(["--headless", "--disable-gpu", "--no-first-run", "--enable-logging=stderr"])
        .args(["--disable-background-networking", "--disable-component-update", "--disable-sync"])
        .args(is_root().then_some("--no-sandbox"))
        .arg(format!("--user-data-dir={}", folder.path().display()))
        .arg(page)
        .stderr(Stdio::piped())
        .spawn()
        .expect("this test needs chromium on the PATH");
    let log = BufReader::new(chromium.stderr.take().unwrap());
    let (send, answers) = std::sync::mpsc::channel();
    std::thread::spawn(move || {
        let answer =
            |line: String| Some(line.split_once("ANSWER ")?.1.split('"').next()?.to_owned());
        send.send(log.lines().map_while(Result::ok).find_map(answer))
    });
    let answer = answers.recv_timeout(Duration::from_secs(120));
    chromium.kill().unwrap();
    chromium.wait().unwrap();
    answer.ok().flatten().expect("Chromium gave no answer")
}

/// Chromium will not start its sandbox as root.
fn is_root() -> bool {
    Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout.trim_ascii() == b"0")
}

#[test]
fn it_agrees_with_chromium_within_one_step_of_a_byte() {
    // A browser pauses only between quanta of 128 frames. At this rate a step is six of them.
    let (rate, step, steps) = (46_080, 768, 40);
    let mut draws = Draws::new(3, Stream::Dither, 0);
    let left = tones(rate, 1.0, &[55.0, 440.0, 447.0, 3000.0, 15_000.0])[..step * steps].to_vec();
    let burst = |at: usize| draws.between(-0.9, 0.9) * (-((at % 9000) as f32) / 700.0).exp();
    let right: Vec<f32> = (0..left.len()).map(burst).collect();

    let answer = ask_chromium(&format!(
        "const context = new OfflineAudioContext(2, {step} * ({steps} + 1), {rate});
         const buffer = context.createBuffer(2, {step} * {steps}, {rate});
         [{left:?}, {right:?}].forEach((side, index) => buffer.getChannelData(index).set(side));
         const source = new AudioBufferSourceNode(context, {{ buffer }});
         const analyser = new AnalyserNode(context, {{ fftSize: 2048, smoothingTimeConstant: 0.6 }});
         source.connect(analyser).connect(context.destination);
         source.start();
         const bytes = [], spectrum = new Uint8Array(1024), waveform = new Uint8Array(2048);
         for (let at = 1; at <= {steps}; at++) context.suspend((at * {step} - 0.5) / {rate}).then(() => {{
           analyser.getByteFrequencyData(spectrum);
           analyser.getByteTimeDomainData(waveform);
           bytes.push(...spectrum, ...waveform);
           context.resume();
         }});
         context.startRendering().then(() => console.log('ANSWER ' + bytes.join(' ')));"
    ));
    let theirs: Vec<u8> = answer.split(' ').map(|byte| byte.parse().unwrap()).collect();

    let (mut analyser, mut ours) = (Analyser::new(rate), Vec::new());
    for (left, right) in left.chunks(step).zip(right.chunks(step)) {
        analyser.feed(left, right);
        ours.extend([analyser.spectrum(), analyser.waveform()].concat());
    }
    assert_eq!(ours.len(), theirs.len());
    let gaps: Vec<u8> =
        ours.iter().zip(&theirs).map(|(ours, theirs)| ours.abs_diff(*theirs)).collect();
    println!("{} of {} bytes differ", gaps.iter().filter(|gap| **gap > 0).count(), gaps.len());
    assert!(gaps.iter().all(|gap| *gap <= 1), "apart by {:?}", gaps.iter().max());
}
