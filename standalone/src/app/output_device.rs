//! Finding an audio output, and opening it.

use std::sync::Arc;

use anyhow::Context;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{ErrorKind, FromSample, SampleFormat, SizedSample};
use crossbeam_channel::{Receiver, Sender, bounded};
use rorschach_voice::Engine;

use super::callback::{Callback, Mailbox};

const JACK: &str = "JACK";

pub struct Output {
    pub name: String,
    /// Why the stream has ended.
    pub losses: Receiver<cpal::Error>,
    _stream: cpal::Stream,
}

/// JACK comes first: where its server runs, it has the sound card.
fn hosts() -> impl Iterator<Item = cpal::Host> {
    let mut ids = cpal::available_hosts();
    ids.sort_by_key(|id| id.name() != JACK);
    ids.into_iter().filter_map(|id| cpal::host_from_id(id).ok())
}

/// A name that lasts from run to run. ALSA gives many devices of one card the same description.
/// One that has just been unplugged has none, and its `to_string` would panic.
fn name_of(host: &cpal::Host, device: &cpal::Device) -> Option<String> {
    let description = device.description().ok()?;
    Some(match (host.id().name(), device.id()) {
        (JACK, _) => JACK.into(),
        ("ALSA", Ok(id)) => format!("{} ({id})", description.name()),
        _ => description.name().into(),
    })
}

fn all() -> impl Iterator<Item = (String, cpal::Device)> {
    hosts().flat_map(|host| {
        let devices = host.output_devices().into_iter().flatten();
        devices.filter_map(|device| Some((name_of(&host, &device)?, device))).collect::<Vec<_>>()
    })
}

pub fn names() -> Vec<String> {
    all().map(|(name, _)| name).collect()
}

/// A named device is never swapped for another: headphones must not turn into loudspeakers.
pub fn open(wanted: Option<&str>, mailbox: &Arc<Mailbox>) -> anyhow::Result<Output> {
    let default = |host: cpal::Host| {
        let device = host.default_output_device()?;
        device.default_output_config().ok()?;
        Some((name_of(&host, &device)?, device))
    };
    let (name, device) = match wanted {
        Some(wanted) => all()
            .find(|(name, _)| name == wanted)
            .with_context(|| format!("{wanted} is not there"))?,
        None => hosts().find_map(default).context("no audio device was found")?,
    };
    let (lose, losses) = bounded(1);
    let stream = start(&device, mailbox, lose).with_context(|| format!("{name} will not open"))?;
    Ok(Output { name, losses, _stream: stream })
}

fn start(
    device: &cpal::Device,
    mailbox: &Arc<Mailbox>,
    lose: Sender<cpal::Error>,
) -> anyhow::Result<cpal::Stream> {
    let offered = device.default_output_config()?;
    let (config, rate) = (offered.config(), offered.sample_rate());
    anyhow::ensure!(Engine::RATES.contains(&rate) && config.channels > 0, "it runs at {rate} Hz");
    let callback = Callback::new(mailbox.clone(), rate, config.channels.into());
    let build = match offered.sample_format() {
        SampleFormat::F32 => build::<f32>,
        SampleFormat::F64 => build::<f64>,
        SampleFormat::I16 => build::<i16>,
        SampleFormat::I24 => build::<cpal::I24>,
        SampleFormat::I32 => build::<i32>,
        SampleFormat::U16 => build::<u16>,
        other => anyhow::bail!("it takes only {other} samples"),
    };
    let stream = build(device, config, callback, lose)?;
    stream.play()?;
    Ok(stream)
}

fn build<T: SizedSample + FromSample<f32>>(
    device: &cpal::Device,
    config: cpal::StreamConfig,
    mut callback: Callback,
    lose: Sender<cpal::Error>,
) -> Result<cpal::Stream, cpal::Error> {
    let on_error = move |error: cpal::Error| {
        // After these three the stream runs on.
        if !matches!(
            error.kind(),
            ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied
        ) {
            let _ = lose.try_send(error);
        }
    };
    device.build_output_stream(
        config,
        move |samples: &mut [T], _| callback.fill(samples),
        on_error,
        None,
    )
}
