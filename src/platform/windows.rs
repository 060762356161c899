//! Windows.

use std::cell::Cell;
use std::ffi::{OsString, c_void};
use std::mem::zeroed;
use std::os::windows::ffi::OsStringExt;
use std::path::PathBuf;
use std::process::Command;
use std::ptr::null_mut;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use windows_registry::CURRENT_USER;
use windows_sys::Win32::Foundation::{HWND, LPARAM, RECT};
use windows_sys::Win32::Graphics::Gdi::{
    BITMAPINFO, BITMAPINFOHEADER, DIB_RGB_COLORS, EnumDisplayMonitors, GetDC, GetMonitorInfoW, HDC,
    HMONITOR, MONITORINFOEXW, ReleaseDC, SetDIBitsToDevice, WindowFromDC,
};
use windows_sys::Win32::Graphics::OpenGL::wglGetCurrentDC;
use windows_sys::Win32::System::Power::{GetSystemPowerStatus, SYSTEM_POWER_STATUS};
use windows_sys::Win32::System::SystemInformation::GetTickCount;
use windows_sys::Win32::UI::HiDpi::{
    GetDpiForMonitor, MDT_EFFECTIVE_DPI, PROCESS_PER_MONITOR_DPI_AWARE, SetProcessDpiAwareness,
};
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{GetLastInputInfo, LASTINPUTINFO};
use windows_sys::Win32::UI::Shell::{
    DefSubclassProc, DragAcceptFiles, DragFinish, DragQueryFileW, HDROP, SetWindowSubclass,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    GWL_STYLE, GetClientRect, GetQueueStatus, GetWindowRect, HWND_NOTOPMOST, HWND_TOP,
    HWND_TOPMOST, IsIconic, MONITORINFOF_PRIMARY, QS_ALLINPUT, SPI_SETSCREENSAVEACTIVE,
    SPI_SETSCREENSAVETIMEOUT, SPIF_SENDCHANGE, SWP_FRAMECHANGED, SWP_SHOWWINDOW,
    SetForegroundWindow, SetWindowLongW, SetWindowPos, SystemParametersInfoW, WM_DROPFILES,
    WS_OVERLAPPEDWINDOW, WS_POPUP, WS_VISIBLE,
};

use super::{TITLE, command};
use crate::app::dismissal::Input;
use crate::app::monitors;
use crate::app::monitors::{Abilities, Monitor, WindowPlacement};
use crate::base::geometry::{Rect, Size};
use crate::platform::{RegistryValue, System};

pub const SYSTEM: System = System::Windows;
pub const COMMAND_KEY: &str = "Ctrl";
pub const WHEEL_NOTCH: f32 = 120.0;
pub const OPENGL_ADVICE: &str =
    "Check that your graphics card's driver, with OpenGL 2.1 or later, is installed.";

fn rect(RECT { left, top, right, bottom }: RECT) -> Rect {
    Rect { left: left.into(), top: top.into(), right: right.into(), bottom: bottom.into() }
}

thread_local!(static DROPPED: Cell<Option<PathBuf>> = const { Cell::new(None) });

/// Sees the window's messages before miniquad does, which takes no dropped files here.
unsafe extern "system" fn catch_drop(
    window: HWND,
    message: u32,
    first: usize,
    second: LPARAM,
    _: usize,
    _: usize,
) -> isize {
    // SAFETY: other messages are passed on as they came. This one carries a drop's handle, which
    // is freed after its last use, and the buffer's length is given with it.
    unsafe {
        if message != WM_DROPFILES {
            return DefSubclassProc(window, message, first, second);
        }
        let mut path = vec![0; 1 << 15];
        let length = DragQueryFileW(first as HDROP, 0, path.as_mut_ptr(), path.len() as u32);
        DROPPED.set(Some(OsString::from_wide(&path[..length as usize]).into()));
        DragFinish(first as HDROP);
    }
    0
}

/// See the Linux one for what each method is for.
pub struct Desktop {
    window: HWND,
}

impl Desktop {
    pub fn connect() -> Result<Self> {
        // SAFETY: takes no pointers. It makes all sizes true pixels, and fails harmlessly if set.
        unsafe { SetProcessDpiAwareness(PROCESS_PER_MONITOR_DPI_AWARE) };
        Ok(Self { window: null_mut() })
    }

    pub fn is_wayland(&self) -> bool {
        false
    }

    pub fn monitors(&self) -> Vec<Monitor> {
        unsafe extern "system" fn add(handle: HMONITOR, _: HDC, _: *mut RECT, list: LPARAM) -> i32 {
            // SAFETY: `list` is the vector below, which outlives the enumeration. The structure is
            // plain data, with its size filled in as the call requires.
            unsafe {
                let (mut about, mut dpi, mut unused): (MONITORINFOEXW, _, _) = (zeroed(), 96, 96);
                about.monitorInfo.cbSize = size_of::<MONITORINFOEXW>() as u32;
                GetMonitorInfoW(handle, (&raw mut about).cast());
                GetDpiForMonitor(handle, MDT_EFFECTIVE_DPI, &mut dpi, &mut unused);
                (*(list as *mut Vec<Monitor>)).push(Monitor {
                    name: String::from_utf16_lossy(&about.szDevice)
                        .trim_matches(['\0', '\\', '.'])
                        .to_owned(),
                    area: rect(about.monitorInfo.rcMonitor),
                    density: f64::from(dpi.max(24)) / 96.0,
                    is_main: about.monitorInfo.dwFlags & MONITORINFOF_PRIMARY != 0,
                });
            }
            1
        }
        let mut found: Vec<Monitor> = Vec::new();
        // SAFETY: the callback runs before this returns, and takes the pointer for what it is.
        unsafe { EnumDisplayMonitors(null_mut(), null_mut(), Some(add), &raw mut found as LPARAM) };
        monitors::normalised(found)
    }

    pub fn abilities(&self) -> Abilities {
        Abilities { covers: true, spans: true, has_fullscreen: true, chooses: true }
    }

    pub fn title(&self) -> String {
        TITLE.to_owned()
    }

    pub fn place(&mut self, placement: &WindowPlacement, _view: *mut c_void) -> Result<()> {
        // SAFETY: takes no pointers; the current context is that of miniquad's window.
        self.window = unsafe { WindowFromDC(wglGetCurrentDC()) };
        // SAFETY: the procedure has the signature that is asked for, and lives for ever.
        unsafe {
            SetWindowSubclass(self.window, Some(catch_drop), 0, 0);
            DragAcceptFiles(self.window, 1);
        }
        match *placement {
            WindowPlacement::Cover(area) => self.reshape(area, WS_POPUP, HWND_TOPMOST),
            WindowPlacement::Fullscreen(Some(area)) => self.reshape(area, WS_POPUP, HWND_TOP),
            _ => {}
        }
        Ok(())
    }

    fn reshape(&self, area: Rect, style: u32, level: HWND) {
        let [x, y, width, height] =
            [area.left, area.top, area.width(), area.height()].map(|it| it as i32);
        // SAFETY: these take no pointers, and fail harmlessly on a wrong handle.
        unsafe {
            SetWindowLongW(self.window, GWL_STYLE, (style | WS_VISIBLE).cast_signed());
            SetWindowPos(
                self.window,
                level,
                x,
                y,
                width,
                height,
                SWP_FRAMECHANGED | SWP_SHOWWINDOW,
            );
            SetForegroundWindow(self.window);
        }
    }

    /// miniquad's own way would keep the monitor awake.
    pub fn set_fullscreen(&mut self, fullscreen: bool) -> Result<bool> {
        let (monitors, mut frame) = (self.monitors(), RECT::default());
        // SAFETY: the pointer is to a live RECT.
        unsafe { GetWindowRect(self.window, &mut frame) };
        let monitor =
            monitors.iter().find(|it| it.area.contains(rect(frame).centre())).or(monitors.first());
        match monitor.filter(|_| fullscreen) {
            Some(monitor) => self.reshape(monitor.area, WS_POPUP, HWND_TOP),
            None => self.reshape(monitors::windowed(monitor), WS_OVERLAPPEDWINDOW, HWND_NOTOPMOST),
        }
        Ok(true)
    }

    pub fn take_dropped(&self) -> Option<PathBuf> {
        DROPPED.take()
    }

    pub fn keep_place(&self) {}

    pub fn is_seen(&self) -> bool {
        // SAFETY: takes no pointers.
        unsafe { IsIconic(self.window) == 0 }
    }

    pub fn needs_attention(&self, _lately: Duration) -> bool {
        // SAFETY: takes no pointers. The high word says what is waiting in this thread's queue.
        unsafe { GetQueueStatus(QS_ALLINPUT) >> 16 != 0 }
    }

    pub fn input_elsewhere(&self, _open_for: Duration) -> Option<Input> {
        None
    }

    pub fn host_window(&self) -> Result<(u64, Rect)> {
        bail!("--root is for X11")
    }

    pub fn preview(self, window: u64) -> Result<Preview> {
        let preview = Preview(window as HWND);
        ensure!(preview.size().is_some(), "there is no window {window}");
        Ok(preview)
    }
}

pub struct Preview(HWND);

impl Preview {
    /// `None` once the window is gone.
    pub fn size(&self) -> Option<Size> {
        let mut area = RECT::default();
        // SAFETY: the pointer is to a live structure; a wrong handle makes it fail.
        (unsafe { GetClientRect(self.0, &mut area) } != 0).then(|| rect(area).size())
    }

    /// Takes BGRA.
    pub fn present(&self, Size { width, height }: Size, bytes: &[u8]) {
        assert_eq!(bytes.len(), width as usize * height as usize * 4);
        let header = BITMAPINFOHEADER {
            biSize: size_of::<BITMAPINFOHEADER>() as u32,
            biWidth: width as i32,
            // A negative height puts the first row at the top.
            biHeight: -(height as i32),
            biPlanes: 1,
            biBitCount: 32,
            ..Default::default()
        };
        let format = BITMAPINFO { bmiHeader: header, ..Default::default() };
        // SAFETY: `bytes` is as long as `format` says, and the context is released after use.
        unsafe {
            let context = GetDC(self.0);
            SetDIBitsToDevice(
                context,
                0,
                0,
                width,
                height,
                0,
                0,
                0,
                height,
                bytes.as_ptr().cast(),
                &format,
                DIB_RGB_COLORS,
            );
            ReleaseDC(self.0, context);
        }
    }
}

/// Windows starts a `.scr` by itself; this is for those who would rather not install one.
pub struct IdleSource;

impl IdleSource {
    pub fn connect() -> Result<Self> {
        Ok(Self)
    }

    pub fn wait(&mut self, after: Duration) -> Result<()> {
        let idle_time = || {
            let mut last = LASTINPUTINFO { cbSize: size_of::<LASTINPUTINFO>() as u32, dwTime: 0 };
            // SAFETY: the pointer is to a live structure with its size filled in.
            let (told, now) = unsafe { (GetLastInputInfo(&mut last) != 0, GetTickCount()) };
            ensure!(told, "Windows does not tell the idle time");
            Ok(Duration::from_millis(now.wrapping_sub(last.dwTime).into()))
        };
        crate::app::idle::poll_until_idle(after, idle_time, || false, std::thread::sleep)
    }
}

pub fn on_battery() -> bool {
    let mut status = SYSTEM_POWER_STATUS::default();
    // SAFETY: the pointer is to a live structure.
    unsafe { GetSystemPowerStatus(&mut status) != 0 && status.ACLineStatus == 0 }
}

pub fn opener() -> Command {
    command("notepad", &[])
}

pub fn read_setting(RegistryValue { key, name }: RegistryValue) -> Option<String> {
    CURRENT_USER.open(key).ok()?.get_string(name).ok()
}

/// Sets a value of the user's registry, or with `None` removes it.
pub fn write_setting(
    RegistryValue { key, name }: RegistryValue,
    value: Option<&str>,
) -> Result<()> {
    let opened = CURRENT_USER.create(key)?;
    value.map_or_else(|| opened.remove_value(name), |value| opened.set_string(name, value))?;
    // These two are otherwise read only at login.
    let action = match name {
        "ScreenSaveActive" => SPI_SETSCREENSAVEACTIVE,
        "ScreenSaveTimeOut" => SPI_SETSCREENSAVETIMEOUT,
        _ => return Ok(()),
    };
    if let Some(number) =
        value.and_then(|it| it.parse().ok()).filter(|_| key == crate::platform::DESKTOP_KEY)
    {
        // SAFETY: these actions take a number and no pointer.
        unsafe { SystemParametersInfoW(action, number, null_mut(), SPIF_SENDCHANGE) };
    }
    Ok(())
}
