//! On Linux, through EGL, which needs no display.

use std::ffi::c_void;
use std::ptr;
use std::sync::OnceLock;

use khronos_egl as egl;

use super::NO_DRIVER;

const PLATFORM_DEVICE: egl::Enum = 0x313F;
const PLATFORM_SURFACELESS: egl::Enum = 0x31DD;

type Egl = egl::DynamicInstance<egl::EGL1_5>;

pub struct Context {
    egl: &'static Egl,
    display: egl::Display,
    context: egl::Context,
}

impl Context {
    pub fn new() -> Result<Self, &'static str> {
        static LIBRARY: OnceLock<Option<Egl>> = OnceLock::new();
        // SAFETY: the system's EGL is trusted to have the functions that its name promises.
        let load = || unsafe { Egl::load_required() }.ok();
        let egl = LIBRARY.get_or_init(load).as_ref().ok_or("EGL 1.5 was not found")?;
        // Mesa's surfaceless platform picks a card or its software driver. NVIDIA's own driver
        // lists its cards as devices, and must come first or Mesa would draw in software beside it.
        let (vendors_own, others): (Vec<_>, Vec<_>) = devices(egl).into_iter().partition(|it| it.1);
        let on_device = |(device, _)| (PLATFORM_DEVICE, device);
        let mut platforms = (vendors_own.into_iter().map(on_device))
            .chain([(PLATFORM_SURFACELESS, ptr::null_mut())])
            .chain(others.into_iter().map(on_device));
        platforms.find_map(|(platform, native)| Self::open(egl, platform, native)).ok_or(NO_DRIVER)
    }

    fn open(egl: &'static Egl, platform: egl::Enum, native: *mut c_void) -> Option<Self> {
        let client = egl.query_string(None, egl::EXTENSIONS).ok()?.to_string_lossy();
        if platform == PLATFORM_SURFACELESS && !client.contains("EGL_MESA_platform_surfaceless") {
            return None;
        }
        // SAFETY: `native` is null or a device that this library listed, as the platform requires.
        let display =
            unsafe { egl.get_platform_display(platform, native, &[egl::ATTRIB_NONE]) }.ok()?;
        egl.initialize(display).ok()?;
        egl.bind_api(egl::OPENGL_API).ok()?;
        let wanted =
            [egl::SURFACE_TYPE, egl::PBUFFER_BIT, egl::RENDERABLE_TYPE, egl::OPENGL_BIT, egl::NONE];
        let config = egl.choose_first_config(display, &wanted).ok()??;
        // Drivers answer with the newest version that they have.
        let version = [
            [egl::CONTEXT_MAJOR_VERSION, 3],
            [egl::CONTEXT_MINOR_VERSION, 3],
            [egl::CONTEXT_OPENGL_PROFILE_MASK, egl::CONTEXT_OPENGL_CORE_PROFILE_BIT],
            [egl::NONE; 2],
        ];
        let context =
            egl.create_context(display, config, None, &version.as_flattened()[..7]).ok()?;
        let made = Self { egl, display, context };
        egl.make_current(display, None, None, Some(context)).ok().map(|()| made)
    }

    pub fn address(&self, name: &str) -> *const c_void {
        self.egl.get_proc_address(name).map_or(ptr::null(), |function| function as *const c_void)
    }
}

impl Drop for Context {
    /// The display is left open: it is one for the process, and other contexts may be using it.
    fn drop(&mut self) {
        if self.egl.get_current_context() == Some(self.context) {
            _ = self.egl.make_current(self.display, None, None, None);
        }
        _ = self.egl.destroy_context(self.display, self.context);
    }
}

/// Each device that EGL lists, and whether NVIDIA's own driver runs it.
fn devices(egl: &Egl) -> Vec<(*mut c_void, bool)> {
    type List =
        unsafe extern "system" fn(egl::Int, *mut *mut c_void, *mut egl::Int) -> egl::Boolean;
    type Describe = unsafe extern "system" fn(*mut c_void, egl::Int) -> *const std::ffi::c_char;
    let functions = egl
        .get_proc_address("eglQueryDevicesEXT")
        .zip(egl.get_proc_address("eglQueryDeviceStringEXT"));
    let Some((list, describe)) = functions else { return Vec::new() };
    let (mut found, mut count) = ([ptr::null_mut(); 16], 0);
    // SAFETY: the signatures are those of EGL_EXT_device_enumeration and EGL_EXT_device_query.
    // The list is told its room, and a description is null or a string that the library keeps.
    unsafe {
        let list = std::mem::transmute::<extern "system" fn(), List>(list);
        let describe = std::mem::transmute::<extern "system" fn(), Describe>(describe);
        list(found.len() as egl::Int, found.as_mut_ptr(), &raw mut count);
        let is_nvidia = |device| {
            let extensions = describe(device, egl::EXTENSIONS);
            !extensions.is_null()
                && std::ffi::CStr::from_ptr(extensions)
                    .to_string_lossy()
                    .contains("EGL_NV_device_cuda")
        };
        found.into_iter().take(count as usize).map(|device| (device, is_nvidia(device))).collect()
    }
}
