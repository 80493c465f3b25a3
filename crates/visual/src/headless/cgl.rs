//! On macOS. glutin would wait for the main thread, which in a review waits for this one.

use std::ffi::c_void;
use std::ptr;

use libloading::Library;

use super::NO_DRIVER;

/// It gives the newest core profile that the machine has.
const CORE_PROFILE: cgl::CGLPixelFormatAttribute = 0x3200;

pub struct Context {
    context: cgl::CGLContextObj,
    library: Library,
}

impl Context {
    pub fn new() -> Result<Self, &'static str> {
        // An offline renderer is a card with no display on it.
        let wanted =
            [cgl::kCGLPFAOpenGLProfile, CORE_PROFILE, cgl::kCGLPFAAllowOfflineRenderers, 0];
        let (mut format, mut count, mut context) = (ptr::null_mut(), 0, ptr::null_mut());
        // SAFETY: the library is the system's own, the list ends in zero, and each object is used
        // only once CGL has made it.
        unsafe {
            let library = Library::new("/System/Library/Frameworks/OpenGL.framework/OpenGL")
                .map_err(|_| "the OpenGL framework was not found")?;
            cgl::CGLChoosePixelFormat(wanted.as_ptr(), &raw mut format, &raw mut count);
            if format.is_null() {
                return Err(NO_DRIVER);
            }
            let outcome = cgl::CGLCreateContext(format, ptr::null_mut(), &raw mut context);
            cgl::CGLReleasePixelFormat(format);
            let made = (outcome == cgl::kCGLNoError).then(|| Self { context, library });
            made.filter(|_| cgl::CGLSetCurrentContext(context) == cgl::kCGLNoError).ok_or(NO_DRIVER)
        }
    }

    pub fn address(&self, name: &str) -> *const c_void {
        // SAFETY: the symbol is taken only as an address.
        unsafe { self.library.get(name.as_bytes()) }.map_or(ptr::null(), |symbol| *symbol)
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        // SAFETY: the context is ours, and nothing uses it after this.
        unsafe {
            if cgl::CGLGetCurrentContext() == self.context {
                cgl::CGLSetCurrentContext(ptr::null_mut());
            }
            cgl::CGLDestroyContext(self.context);
        }
    }
}
