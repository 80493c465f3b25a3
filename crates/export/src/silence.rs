//! Settings can leave a stretch of a piece with nothing in it. That is allowed, but never unsaid.

use rorschach_core::{Layer, Setting};
use rorschach_organism::Organism;
use rorschach_voice::{Identity, Score, TICKS_PER_BAR, TakePlan, Tick};

/// -60 dBFS.
const FAINTEST: f32 = 0.001;
/// Less silence than this after a piece's end passes for its last breath.
const NOTICEABLE_SECONDS: f64 = 5.0;

/// Listens to a take for where its sound stops.
#[derive(Default)]
pub(crate) struct SilenceWatch {
    frames: u64,
    sounding_frames: u64,
}

impl SilenceWatch {
    pub fn hear(&mut self, channels: [&[f32]; 2], gain: f32) {
        self.frames += channels[0].len() as u64;
        if channels.into_iter().flatten().any(|sample| sample.abs() * gain >= FAINTEST) {
            self.sounding_frames = self.frames;
        }
    }

    /// `None` where it sounds to its end, or rests of its own accord.
    pub fn verdict(&self, organism: &Organism, plan: &TakePlan) -> Option<String> {
        if self.sounding_frames == 0 {
            return Some(format!("is silent: {}", why_silent(organism, plan.from_seconds)));
        }
        let [sounding, all] =
            [self.sounding_frames, self.frames].map(|frames| frames as f64 / f64::from(plan.rate));
        let ending = ended_by(organism, plan.from_seconds + sounding + NOTICEABLE_SECONDS)?;
        (all - sounding >= NOTICEABLE_SECONDS)
            .then(|| format!("is silent after {sounding:.0} of its {all:.0} seconds: {ending}"))
    }
}

/// Why nothing is heard from this time on, and the way out.
pub fn why_silent(organism: &Organism, from_seconds: f64) -> String {
    let settings = &organism.settings;
    let levels = Identity::new(&organism.essence(), settings).levels;
    let open = Layer::ALL.into_iter().filter(|layer| settings.layer_gain(*layer) > 0.0);
    let (played, lacking): (Vec<_>, Vec<_>) = open.partition(|layer| levels[*layer as usize] > 0.0);
    let names = |layers: &[Layer]| Vec::from_iter(layers.iter().map(|it| it.name())).join(" or ");
    if let Some(ending) = ended_by(organism, from_seconds) {
        ending
    } else if settings.gain(Setting::Output) <= 10.0 * FAINTEST {
        let level = Setting::Output.show(settings.get(Setting::Output));
        format!("its output is at {level}; add --set output=0")
    } else if played.is_empty() && lacking.is_empty() {
        "every layer is muted or turned down; try --set pad-mute=off --set pad-level=0".into()
    } else if played.is_empty() {
        format!("this piece has no {}, and its other layers are muted", names(&lacking))
    } else {
        format!(
            "no {} is heard in this stretch; make it longer, or look at the levels",
            names(&played)
        )
    }
}

/// Says so, with the way out, where the piece has reached its End bar by this time.
pub fn ended_by(organism: &Organism, seconds: f64) -> Option<String> {
    let [start, end] =
        [Setting::StartBar, Setting::EndBar].map(|it| organism.settings.get(it) as Tick);
    let score = || Score::new(&organism.essence(), &organism.settings);
    (end > 0 && score().tick_at(seconds) > (end - start) * TICKS_PER_BAR)
        .then(|| format!("the piece ends on bar {end}; add --set end-bar=never to go on"))
}
