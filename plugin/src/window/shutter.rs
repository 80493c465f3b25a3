//! Whether anyone can see the window.
//!
//! Ardour closes an editor by unmapping the window around it, and tells the plugin nothing.

#[cfg(target_os = "linux")]
pub use x11::Shutter;

#[cfg(target_os = "linux")]
mod x11 {
    use nice_plug::editor::ParentWindowHandle;
    use x11rb::protocol::xproto::{ConnectionExt, MapState, Window};
    use x11rb::rust_connection::RustConnection;

    pub struct Shutter(Option<(RustConnection, Window)>);

    impl Shutter {
        pub fn of(parent: ParentWindowHandle) -> Self {
            let ParentWindowHandle::XlibWindow(window) = parent else { return Self(None) };
            Self(x11rb::connect(None).ok().map(|(display, _)| (display, window as Window)))
        }

        pub fn is_shut(&self) -> bool {
            let state = self.0.as_ref().and_then(|(display, window)| {
                Some(display.get_window_attributes(*window).ok()?.reply().ok()?.map_state)
            });
            state.is_some_and(|state| state != MapState::VIEWABLE)
        }
    }
}

#[cfg(not(target_os = "linux"))]
pub struct Shutter;

#[cfg(not(target_os = "linux"))]
impl Shutter {
    pub fn of(_: nice_plug::editor::ParentWindowHandle) -> Self {
        Self
    }

    pub fn is_shut(&self) -> bool {
        false
    }
}
