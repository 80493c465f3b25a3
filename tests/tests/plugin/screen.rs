//! An X display of a test's own, and a host's frames on it.

use std::collections::HashSet;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, thread};

use clack_extensions::gui::{GuiApiType, GuiConfiguration, GuiSize, PluginGui, Window};
use rorschach_tests::host::{Instance, bundle};
use rorschach_tests::{Outcome, Sandbox, binary};
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    ConfigureWindowAux, ConnectionExt, CreateWindowAux, ImageFormat, WindowClass,
};
use x11rb::rust_connection::RustConnection;

pub struct Screen(RustConnection);

/// The host's window around an open editor.
pub struct Frame {
    id: u32,
    pub size: [u32; 2],
}

impl Screen {
    /// Runs the calling test again, alone in a process under Xvfb, where this gives the screen.
    pub fn of_own_process() -> Option<Self> {
        if env::var_os("RORSCHACH_TEST_SCREEN").is_some() {
            return Some(Self(x11rb::connect(None).unwrap().0));
        }
        let folder = Sandbox::new();
        let mut again = folder.program("xvfb-run");
        again.args(["--auto-servernum", "--server-args=-screen 0 2800x1000x24 -noreset"]);
        again.arg(env::current_exe().unwrap()).arg(thread::current().name().unwrap());
        again.args(["--exact", "--include-ignored", "--nocapture"]);
        again.env("RORSCHACH_TEST_SCREEN", "1").env("RORSCHACH_CLAP", bundle());
        // Otherwise glibc keeps what each new thread frees, and the process looks as if it leaks.
        again.env("MALLOC_ARENA_MAX", "1").env("MALLOC_MMAP_THRESHOLD_", "131072");
        let report = Outcome::of(again.env("RORSCHACH_BIN", binary())).text();
        assert!(report.contains("1 passed"), "{report}");
        println!("{report}");
        None
    }

    /// Opens the editor in the order that the CLAP specification gives, and as slowly as a busy
    /// host might. The frame's left edge is at `x`.
    #[allow(unsafe_code)]
    pub fn open(&self, instance: &mut Instance, x: i16, pause: Duration) -> Frame {
        let gui: PluginGui = instance.extension();
        let plugin = instance.plugin.plugin_handle();
        gui.create(&plugin, GuiConfiguration { api_type: GuiApiType::X11, is_floating: false })
            .unwrap();
        gui.set_scale(&plugin, 1.0).unwrap();
        let size = gui.get_size(&plugin).unwrap();
        gui.set_size(&plugin, size).unwrap();

        let (id, root) = (self.0.generate_id().unwrap(), self.0.setup().roots[0].root);
        let (width, height, plain) =
            (size.width as u16, size.height as u16, CreateWindowAux::new());
        let plain = plain.background_pixel(0);
        self.0
            .create_window(
                0,
                id,
                root,
                x,
                0,
                width,
                height,
                0,
                WindowClass::INPUT_OUTPUT,
                0,
                &plain,
            )
            .unwrap();
        self.0.map_window(id).unwrap().check().unwrap();
        thread::sleep(pause);
        // SAFETY: the window lives until `close` has destroyed the editor.
        unsafe { gui.set_parent(&plugin, Window::from_x11_handle(id.into())) }.unwrap();
        thread::sleep(pause);
        gui.show(&plugin).unwrap();
        Frame { id, size: [size.width, size.height] }
    }

    /// As when a user drags the frame's corner.
    pub fn resize(&self, instance: &mut Instance, frame: &mut Frame, [width, height]: [u32; 2]) {
        let gui: PluginGui = instance.extension();
        let plugin = instance.plugin.plugin_handle();
        let size = gui.adjust_size(&plugin, GuiSize { width, height }).unwrap();
        let change = ConfigureWindowAux::new().width(size.width).height(size.height);
        self.0.configure_window(frame.id, &change).unwrap().check().unwrap();
        gui.set_size(&plugin, size).unwrap();
        frame.size = [size.width, size.height];
    }

    /// Hides the frame or shows it again, and tells the plugin nothing, as Ardour does.
    pub fn set_mapped(&self, frame: &Frame, mapped: bool) {
        let request =
            if mapped { self.0.map_window(frame.id) } else { self.0.unmap_window(frame.id) };
        request.unwrap().check().unwrap();
    }

    pub fn close(&self, instance: &mut Instance, frame: Frame) {
        instance.extension::<PluginGui>().destroy(&instance.plugin.plugin_handle());
        let is_empty =
            |_: &mut _| self.0.query_tree(frame.id).unwrap().reply().unwrap().children.is_empty();
        wait_for(instance, "the window to go", is_empty);
        self.0.destroy_window(frame.id).unwrap().check().unwrap();
    }

    /// Whether the editor fills its frame and shows more than a few flat colours.
    pub fn is_drawn(&self, frame: &Frame) -> bool {
        let [width, height] = frame.size.map(|side| side as u16);
        let editor = self.0.query_tree(frame.id).unwrap().reply().unwrap().children[0];
        let place = self.0.get_geometry(editor).unwrap().reply().unwrap();
        let image = self.0.get_image(ImageFormat::Z_PIXMAP, frame.id, 0, 0, width, height, !0);
        let pixels = image.unwrap().reply().unwrap().data;
        let colours: HashSet<_> = pixels.chunks(4).step_by(7).map(|pixel| &pixel[..3]).collect();
        (place.width, place.height) == (width, height) && colours.len() > 20
    }

    /// Moves the mouse and types, in xdotool's words.
    pub fn act(&self, words: &str) {
        Outcome::of(Command::new("xdotool").args(words.split(' '))).ok();
    }
}

/// Serves the plugin's main thread until something is so.
#[track_caller]
pub fn wait_for(instance: &mut Instance, what: &str, mut is_so: impl FnMut(&mut Instance) -> bool) {
    let start = Instant::now();
    while !is_so(instance) {
        assert!(start.elapsed() < Duration::from_secs(30), "gave up waiting for {what}");
        thread::sleep(Duration::from_millis(50));
        instance.plugin.call_on_main_thread_callback();
    }
}
