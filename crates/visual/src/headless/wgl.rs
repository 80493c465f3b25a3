//! On Windows, where only a window leads to the driver. This one is never shown.

use std::ffi::{CString, c_void};
use std::ptr;

use windows_sys::Win32::Foundation::HWND;
use windows_sys::Win32::Graphics::Gdi::{GetDC, HDC, ReleaseDC};
use windows_sys::Win32::Graphics::OpenGL as wgl;
use windows_sys::Win32::System::LibraryLoader::{GetModuleHandleA, GetProcAddress};
use windows_sys::Win32::UI::WindowsAndMessaging as windows;
use windows_sys::s;

use super::NO_DRIVER;

pub struct Context {
    window: HWND,
    device: HDC,
    context: wgl::HGLRC,
}

impl Context {
    /// A driver answers with the newest version that it has, in the compatibility profile.
    pub fn new() -> Result<Self, &'static str> {
        let wanted = wgl::PIXELFORMATDESCRIPTOR {
            nSize: size_of::<wgl::PIXELFORMATDESCRIPTOR>() as u16,
            nVersion: 1,
            dwFlags: wgl::PFD_DRAW_TO_WINDOW | wgl::PFD_SUPPORT_OPENGL | wgl::PFD_DOUBLEBUFFER,
            iPixelType: wgl::PFD_TYPE_RGBA,
            cColorBits: 24,
            ..Default::default()
        };
        let style = windows::WS_POPUP | windows::WS_CLIPSIBLINGS | windows::WS_CLIPCHILDREN;
        let none = ptr::null_mut();
        // SAFETY: the class is one of the system's, and each call fails cleanly on a null handle
        // from the one before.
        unsafe {
            let window = windows::CreateWindowExA(
                0,
                s!("STATIC"),
                s!(""),
                style,
                0,
                0,
                1,
                1,
                none,
                none,
                none,
                none,
            );
            if window.is_null() {
                return Err("this session has no desktop");
            }
            let device = GetDC(window);
            wgl::SetPixelFormat(device, wgl::ChoosePixelFormat(device, &wanted), &wanted);
            let made = Self { window, device, context: wgl::wglCreateContext(device) };
            let is_current =
                !made.context.is_null() && wgl::wglMakeCurrent(device, made.context) != 0;
            if is_current { Ok(made) } else { Err(NO_DRIVER) }
        }
    }

    /// The functions of OpenGL 1.1 are in the system's library, and all later ones in the driver.
    pub fn address(&self, name: &str) -> *const c_void {
        let name = CString::new(name).unwrap_or_default();
        let name = name.as_ptr().cast();
        // SAFETY: the name ends in a NUL, and the library is loaded since we link to it.
        let function = unsafe {
            GetProcAddress(GetModuleHandleA(s!("opengl32.dll")), name)
                .or_else(|| wgl::wglGetProcAddress(name))
        };
        function.map_or(ptr::null(), |function| function as *const c_void)
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        // SAFETY: all three are ours, and deleting a current context first lets go of it.
        unsafe {
            wgl::wglDeleteContext(self.context);
            ReleaseDC(self.window, self.device);
            windows::DestroyWindow(self.window);
        }
    }
}
