//! The thread that keeps the devices as the user asked, whatever is unplugged meanwhile.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, RecvTimeoutError, Sender, bounded, unbounded};
use rorschach_editor::{RigState, Wiring};

use super::callback::Mailbox;
use super::midi::Midi;
use super::output_device::{self, Output};

const WATCH: Duration = Duration::from_millis(200);
const RETRY: Duration = Duration::from_secs(1);
/// A stream that asks for nothing for this long has died.
const SILENCE: Duration = Duration::from_secs(4);
/// The engine's fade, so that closing a device does not click.
const FADE: Duration = Duration::from_millis(250);

enum Request {
    Connect(Wiring),
    Scan,
    End(Sender<()>),
}

pub struct Devices {
    requests: Sender<Request>,
    state: Arc<Mutex<RigState>>,
}

fn lock(state: &Mutex<RigState>) -> MutexGuard<'_, RigState> {
    state.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Devices {
    pub fn new(mailbox: Arc<Mailbox>) -> Self {
        let (requests, requests_out) = unbounded();
        let state = Arc::<Mutex<RigState>>::default();
        let theirs = state.clone();
        thread::spawn(move || Minder::new(mailbox, theirs).run(&requests_out));
        Self { requests, state }
    }

    pub fn connect(&self, wiring: &Wiring) {
        self.ask(Request::Connect(wiring.clone()));
    }

    pub fn scan(&self) {
        self.ask(Request::Scan);
    }

    pub fn state(&self) -> RigState {
        lock(&self.state).clone()
    }

    fn ask(&self, request: Request) {
        if self.requests.send(request).is_err() {
            lock(&self.state).trouble = Some("No sound: the audio driver has failed.".into());
        }
    }
}

/// Waits for the fade, but not for a driver that hangs.
impl Drop for Devices {
    fn drop(&mut self) {
        let (alive, ended) = bounded(0);
        self.ask(Request::End(alive));
        let _ = ended.recv_timeout(4 * FADE);
    }
}

struct Minder {
    mailbox: Arc<Mailbox>,
    state: Arc<Mutex<RigState>>,
    wiring: Wiring,
    output: Option<Output>,
    midi: Midi,
    midi_trouble: Option<String>,
    audio_trouble: Option<String>,
    alive_at: Instant,
    tried_at: Option<Instant>,
}

impl Minder {
    fn new(mailbox: Arc<Mailbox>, state: Arc<Mutex<RigState>>) -> Self {
        let (wiring, output, midi, midi_trouble, audio_trouble, tried_at) = Default::default();
        Self {
            mailbox,
            state,
            wiring,
            output,
            midi,
            midi_trouble,
            audio_trouble,
            alive_at: Instant::now(),
            tried_at,
        }
    }

    fn run(mut self, requests: &Receiver<Request>) {
        loop {
            // ALSA would print eight lines for each try at an absent card. This empties them too.
            #[cfg(target_os = "linux")]
            let _ = alsa::Output::local_error_handler();
            match requests.recv_timeout(WATCH) {
                Ok(Request::Connect(wiring)) => self.rewire(wiring),
                Ok(Request::Scan) => {
                    let found = (output_device::names(), self.midi.names());
                    let mut state = lock(&self.state);
                    (state.audio_devices, state.midi_inputs) = found;
                }
                Ok(Request::End(_alive)) => return self.rewire(Wiring::default()),
                Err(RecvTimeoutError::Disconnected) => return,
                Err(RecvTimeoutError::Timeout) => {}
            }
            self.notice_loss();
            if self.wiring.sound && self.tried_at.is_none_or(|tried| tried.elapsed() > RETRY) {
                self.mend();
                self.tried_at = Some(Instant::now());
            }
            let wanted = self.wiring.midi_input.as_deref().filter(|_| self.wiring.sound);
            let followed = self.midi.follow(wanted, &self.mailbox);
            self.midi_trouble = followed.err().map(|error| format!("No MIDI: {error:#}."));
            self.publish();
        }
    }

    fn rewire(&mut self, wiring: Wiring) {
        if !wiring.sound || wiring.audio_device != self.wiring.audio_device {
            self.mailbox.is_sound_on.store(false, Relaxed);
            self.output.take().inspect(|_| thread::sleep(FADE));
            self.audio_trouble = None;
        }
        (self.wiring, self.tried_at) = (wiring, None);
    }

    fn notice_loss(&mut self) {
        if self.mailbox.is_alive.swap(false, Relaxed) {
            self.alive_at = Instant::now();
        }
        let is_lost =
            |open: &mut Output| open.losses.try_recv().is_ok() || self.alive_at.elapsed() > SILENCE;
        if let Some(lost) = self.output.take_if(is_lost) {
            self.audio_trouble = Some(format!("No sound: {} has gone away.", lost.name));
            self.tried_at = Some(Instant::now());
            // Said before the stream is closed, which can take a dead driver a while.
            self.publish();
        }
    }

    fn mend(&mut self) {
        if self.output.is_none() {
            self.mailbox.is_sound_on.store(true, Relaxed);
            match output_device::open(self.wiring.audio_device.as_deref(), &self.mailbox) {
                Ok(output) => (self.output, self.audio_trouble) = (Some(output), None),
                Err(error) => _ = self.audio_trouble.get_or_insert(format!("No sound: {error:#}.")),
            }
            self.alive_at = Instant::now();
        }
    }

    fn publish(&self) {
        let mut state = lock(&self.state);
        state.output = self.output.as_ref().map(|output| output.name.clone());
        state.trouble = self.audio_trouble.clone().or(self.midi_trouble.clone());
    }
}
