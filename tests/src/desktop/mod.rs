//! The app on a desktop of its own: Xvfb, openbox and a JACK dummy server, worked by xdotool.

mod screen;

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

pub use self::screen::Screen;
use crate::{Outcome, Sandbox, Wav, binary};

/// Ended when dropped, and gently, so that a server removes its sockets.
pub struct Process(Child);

impl Process {
    pub fn spawn(command: &mut Command) -> Self {
        Self(command.spawn().unwrap_or_else(|error| panic!("{command:?}: {error}")))
    }

    pub fn is_running(&mut self) -> bool {
        self.0.try_wait().expect("a child").is_none()
    }

    /// Sends a signal, such as `INT`, and waits for the end.
    pub fn end(&mut self, signal: &str) -> ExitStatus {
        if self.is_running() {
            let kill = format!("kill -{signal} {}", self.0.id());
            Outcome::of(Command::new("sh").args(["-c", &kill]));
        }
        self.0.wait().expect("a child")
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end("TERM");
    }
}

#[track_caller]
pub fn until(what: &str, mut is_so: impl FnMut() -> bool) {
    let started = Instant::now();
    while !is_so() {
        assert!(started.elapsed().as_secs() < 60, "never: {what}");
        thread::sleep(Duration::from_millis(20));
    }
}

pub struct Desktop {
    jack: Option<Process>,
    /// Openbox, then the server that it needs.
    session: Vec<Process>,
    display: String,
    pub files: Sandbox,
}

/// Windows have no frame and open in the corner, so a point of the window is one of the screen.
const OPENBOX: &str = r#"<openbox_config xmlns="http://openbox.org/3.4/rc">
<theme><keepBorder>no</keepBorder></theme><applications>
<application class="*"><decor>no</decor><focus>yes</focus><position force="yes"><x>0</x><y>0</y></position></application>
</applications></openbox_config>"#;

impl Desktop {
    pub fn start([width, height]: [u32; 2]) -> Self {
        let files = Sandbox::new();
        // With no ALSA device the tests can never sound through a real card.
        files.write("alsa.conf", "");
        files.write("openbox.xml", OPENBOX);
        let size = format!("{width}x{height}x24");
        let arguments = [
            "-displayfd",
            "1",
            "-nolisten",
            "tcp",
            "-noreset",
            "-fbdir",
            ".",
            "-screen",
            "0",
            &size,
        ];
        let mut server = Process::spawn(
            files.program("Xvfb").args(arguments).stdout(Stdio::piped()).stderr(Stdio::null()),
        );
        let mut number = String::new();
        BufReader::new(server.0.stdout.take().expect("a pipe"))
            .read_line(&mut number)
            .expect("a display");
        let display = format!(":{}", number.trim());
        let mut desktop = Self { jack: None, session: vec![server], display, files };
        let arguments = ["--config-file", "openbox.xml", "--startup", "touch managed"];
        let openbox =
            Process::spawn(desktop.program("openbox").args(arguments).stderr(Stdio::null()));
        desktop.session.insert(0, openbox);
        until("openbox starts", || desktop.files.path("managed").exists());
        desktop
    }

    pub fn program(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = self.files.program(program);
        command
            .env("DISPLAY", &self.display)
            .env_remove("WAYLAND_DISPLAY")
            .env("WINIT_X11_SCALE_FACTOR", "1");
        command
            .env("HOME", self.files.path(""))
            .env("ALSA_CONFIG_PATH", self.files.path("alsa.conf"));
        // JACK has room for eight servers, so the names are few.
        command.env(
            "JACK_DEFAULT_SERVER",
            format!("rorschach-test{}", self.display.replace(':', "-")),
        );
        command.env("JACK_NO_AUDIO_RESERVATION", "1").env("JACK_NO_START_SERVER", "1");
        command
    }

    pub fn plug_in(&mut self) {
        let arguments = ["-r", "-d", "dummy", "-r", "48000", "-p", "2048"];
        self.jack = Some(Process::spawn(
            self.program("jackd").args(arguments).stdout(Stdio::null()).stderr(Stdio::null()),
        ));
        until("JACK starts", || self.ports().iter().any(|port| port.starts_with("system:")));
    }

    pub fn unplug(&mut self) {
        self.jack = None;
    }

    fn ports(&self) -> Vec<String> {
        let listing = Outcome::of(&mut self.program("jack_lsp")).stdout;
        String::from_utf8_lossy(&listing).lines().map(String::from).collect()
    }

    /// The app's outputs, while it has a device open.
    pub fn outputs(&self) -> Vec<String> {
        self.ports().into_iter().filter(|port| port.contains(":out_")).collect()
    }

    pub fn record(&self, seconds: u32) -> Wav {
        let arguments =
            ["-f", "heard.wav", "-b", "24", "-B", "1000000", "-d", &seconds.to_string()];
        Outcome::of(self.program("jack_rec").args(arguments).args(self.outputs())).ok();
        Wav::read(self.files.path("heard.wav"))
    }

    /// Its messages go to `app.log`.
    pub fn launch(&self, arguments: &[&str]) -> Process {
        let log = fs::File::create(self.files.path("app.log")).expect("a log");
        Process::spawn(self.program(binary()).args(arguments).stderr(log))
    }

    /// Another program holds the file's text on the clipboard, for as long as it runs.
    pub fn copy(&self, file: &str) -> Process {
        let arguments = ["-quiet", "-selection", "clipboard", file];
        let owner = Process::spawn(self.program("xclip").args(arguments).stderr(Stdio::null()));
        until("the text is copied", || {
            Outcome::of(self.program("xclip").args(["-o", "-selection", "clipboard"])).stdout
                == self.files.read(file)
        });
        owner
    }

    pub fn screen(&self) -> Screen {
        Screen::from_xwd(&self.files.read("Xvfb_screen0"))
    }

    pub fn xdotool(&self, arguments: &[&str]) {
        Outcome::of(self.program("xdotool").args(arguments)).ok();
    }

    pub fn point(&self, [x, y]: [u32; 2]) {
        self.xdotool(&["mousemove", &x.to_string(), &y.to_string()]);
    }

    pub fn click(&self, at: [u32; 2]) {
        self.point(at);
        self.xdotool(&["click", "1"]);
    }

    pub fn press(&self, key: &str) {
        self.xdotool(&["key", key]);
    }

    pub fn enter(&self, words: &str) {
        self.xdotool(&["type", &format!("{words}\r")]);
    }
}
