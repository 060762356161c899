//! X windows that show software-rendered pixels, sent by shared memory or else over the socket.

use anyhow::{Result, bail, ensure};
use x11rb::connection::{Connection, RequestConnection};
use x11rb::protocol::shape::{ConnectionExt as _, SK, SO};
use x11rb::protocol::shm::{self, ConnectionExt as _};
use x11rb::protocol::xproto::{
    ClipOrdering, ConnectionExt, CreateGCAux, CreateWindowAux, EventMask, ImageFormat, ImageOrder,
    Rectangle, Window, WindowClass,
};
use x11rb::wrapper::ConnectionExt as _;

use super::X11;
use crate::app::monitors::WindowPlacement;
use crate::base::geometry::{Point, Rect};
use crate::platform::system::memory::SharedPixels;
use crate::platform::{Draw, SurfaceState, SurfaceSupport, variable};
use crate::render::camera::Screen;

const DEPTH: u8 = 24;

pub struct Surface {
    pub window: Window,
    pub placement: WindowPlacement,
    screen: Screen,
    context: u32,
    buffers: Vec<Buffer>,
}

struct Buffer {
    area: Rect,
    pixels: SharedPixels,
    segment: Option<u32>,
}

impl X11 {
    pub fn surface_support(&self) -> SurfaceSupport {
        let setup = self.connection.setup();
        let has = |name| self.connection.extension_information(name).is_ok_and(|it| it.is_some());
        if self.is_xwayland
            || self.screen().root_depth != DEPTH
            || setup.image_byte_order != ImageOrder::LSB_FIRST
        {
            SurfaceSupport::None
        } else if ["DRI3", "DRI2", "NV-GLX"].into_iter().any(has) {
            SurfaceSupport::Possible
        } else {
            SurfaceSupport::NoCard
        }
    }

    pub fn open_surface(&mut self, placement: &WindowPlacement) -> Result<()> {
        let x = &self.connection;
        let screen = self.screen();
        let depth = screen.root_depth;
        ensure!(depth == DEPTH, "the screen has {depth} bits of colour, and not 24");
        let mut events = EventMask::VISIBILITY_CHANGE | EventMask::EXPOSURE;
        let (host, area) = match *placement {
            WindowPlacement::Cover(area) | WindowPlacement::Behind(area) => (None, area),
            WindowPlacement::Inside(host) => (Some(host), self.area_of(host)?.size().into()),
            _ => bail!("a window with a frame needs OpenGL"),
        };
        let mut cursor = None;
        if let WindowPlacement::Cover(_) = placement {
            // Select presses, so that they do not reach the windows underneath.
            events = events | EventMask::KEY_PRESS | EventMask::BUTTON_PRESS;
            cursor = Some(self.blank_cursor()?);
        }
        // Set the colours and colormap explicitly, since the host's window may have another visual.
        let attributes = CreateWindowAux::new()
            .override_redirect(1)
            .background_pixel(screen.black_pixel)
            .border_pixel(screen.black_pixel)
            .colormap(screen.default_colormap)
            .cursor(cursor)
            .event_mask(events);
        let window = x.generate_id()?;
        let context = x.generate_id()?;
        let parent = host.map_or(self.root, |it| it as Window);
        let [left, top, width, height] = sides(area);
        let class = WindowClass::INPUT_OUTPUT;
        let visual = screen.root_visual;
        x.create_window(
            DEPTH,
            window,
            parent,
            left,
            top,
            width as u16,
            height as u16,
            0,
            class,
            visual,
            &attributes,
        )?
        .check()?;
        x.create_gc(context, window, &CreateGCAux::new())?;
        self.set_title(window)?;
        self.set_class(window, b"dusklife\0dusklife\0")?;
        if host == Some(self.root.into()) {
            self.lower(window)?;
        }
        match placement {
            WindowPlacement::Behind(_) => self.show_behind(window, area)?,
            _ => x.map_window(window)?.check()?,
        }
        let screen = Screen { pixels: area.size(), density: self.density() };
        let placement = placement.clone();
        self.surfaces.push(Surface { window, placement, screen, context, buffers: Vec::new() });
        Ok(())
    }

    /// Opens a surface that lies over everything but takes no input. Returns its index.
    pub fn open_overlay(&mut self, area: Rect) -> Result<usize> {
        self.open_surface(&WindowPlacement::Cover(area))?;
        let index = self.surfaces.len() - 1;
        let window = self.surfaces[index].window;
        self.let_input_through(window)?;
        // Cut out one pixel, since GNOME gives a rectangle a shadow, which falls on the next monitor.
        let corner = [Rectangle { x: 0, y: 0, width: 1, height: 1 }];
        let order = ClipOrdering::UNSORTED;
        self.connection.shape_rectangles(
            SO::SUBTRACT,
            SK::BOUNDING,
            order,
            window,
            0,
            0,
            &corner,
        )?;
        Ok(index)
    }

    pub(super) fn let_input_through(&self, window: Window) -> Result<()> {
        let x = &self.connection;
        Ok(x.shape_rectangles(SO::SET, SK::INPUT, ClipOrdering::UNSORTED, window, 0, 0, &[])?
            .check()?)
    }

    fn blank_cursor(&self) -> Result<u32> {
        let x = &self.connection;
        let cursor = x.generate_id()?;
        let mask = x.generate_id()?;
        let context = x.generate_id()?;
        x.create_pixmap(1, mask, self.root, 1, 1)?;
        // Clear the mask's one pixel, since a new pixmap's content is undefined.
        x.create_gc(context, mask, &CreateGCAux::new().foreground(0))?;
        x.poly_point(Default::default(), mask, context, &[Default::default()])?;
        x.create_cursor(cursor, mask, mask, 0, 0, 0, 0, 0, 0, 0, 0)?;
        Ok(cursor)
    }

    pub fn serve_surfaces(&self) -> Result<()> {
        self.redraw_exposed()?;
        match self.surfaces.first().filter(|it| matches!(it.placement, WindowPlacement::Cover(_))) {
            Some(surface) => self.take_focus(surface.window),
            None => Ok(()),
        }
    }

    pub fn redraw_exposed(&self) -> Result<()> {
        let exposed = std::mem::take(&mut self.read_news()?.exposed);
        for (window, area) in exposed {
            for surface in self.surfaces.iter().filter(|it| it.window == window) {
                for buffer in surface.buffers.iter().filter(|it| it.area.overlaps(area)) {
                    let part = buffer.area.intersection(area);
                    self.send(surface, buffer, part.moved(Point::ORIGIN - buffer.area.corner()))?;
                }
            }
        }
        Ok(self.connection.flush()?)
    }

    /// Whether any surface needs redrawing. Check this before waiting on the socket, since events
    /// that arrived with a reply have already been read from it.
    pub fn has_exposures(&self) -> bool {
        !self.read_news().is_ok_and(|news| news.exposed.is_empty())
    }

    pub fn surface_state(&mut self, index: usize) -> Result<SurfaceState> {
        let Surface { window, screen, .. } = self.surfaces[index];
        if let WindowPlacement::Inside(host) = self.surfaces[index].placement {
            let size = self.area_of(host)?.size();
            if size != screen.pixels {
                self.set_area(window, size.into())?;
                self.surfaces[index].screen.pixels = size;
            }
        }
        Ok(SurfaceState { screen: self.surfaces[index].screen, is_seen: self.shows(window)? })
    }

    pub fn paint(&mut self, index: usize, area: Rect, draw: Draw) -> Result<()> {
        let buffers = &mut self.surfaces[index].buffers;
        let found = buffers.iter().position(|it| it.area.corner() == area.corner());
        let mut buffer = match found.map(|it| buffers.swap_remove(it)) {
            Some(buffer) if buffer.area == area => buffer,
            outgrown => {
                if let Some(segment) = outgrown.and_then(|it| it.segment) {
                    self.connection.shm_detach(segment)?;
                }
                let pixels = SharedPixels::new(area.size())?;
                Buffer { area, segment: self.share(&pixels).ok(), pixels }
            }
        };
        // Wait for a reply, by which time the server has finished reading the last picture.
        self.connection.sync()?;
        let mut damage = Vec::new();
        buffer.pixels.draw(draw, &mut damage);
        for part in damage {
            self.send(&self.surfaces[index], &buffer, part)?;
        }
        self.surfaces[index].buffers.push(buffer);
        Ok(self.connection.flush()?)
    }

    fn share(&self, pixels: &SharedPixels) -> Result<u32> {
        ensure!(variable("DISPLAY").is_some_and(|it| it.starts_with(':')), "the display is remote");
        let segment = self.connection.generate_id()?;
        self.connection
            .shm_attach_fd(segment, pixels.descriptor().try_clone_to_owned()?, true)?
            .check()?;
        Ok(segment)
    }

    fn send(&self, surface: &Surface, buffer: &Buffer, part: Rect) -> Result<()> {
        const ROWS: usize = 32;
        let Surface { window, context, .. } = *surface;
        let x = &self.connection;
        let format = ImageFormat::Z_PIXMAP;
        let [corner_x, corner_y, full_width, full_height] = sides(buffer.area);
        let [left, top, width, height] = sides(part);
        if let Some(segment) = buffer.segment {
            x.send_trait_request_without_reply(shm::PutImageRequest {
                drawable: window,
                gc: context,
                total_width: full_width as u16,
                total_height: full_height as u16,
                src_x: left as u16,
                src_y: top as u16,
                src_width: width as u16,
                src_height: height as u16,
                dst_x: corner_x + left,
                dst_y: corner_y + top,
                depth: DEPTH,
                format: format.into(),
                send_event: false,
                shmseg: segment,
                offset: 0,
            })?;
            return Ok(());
        }
        let row = 4 * full_width as usize;
        let rows = &buffer.pixels.bytes()[part.top as usize * row..part.bottom as usize * row];
        for (y, band) in (corner_y + top..).step_by(ROWS).zip(rows.chunks(ROWS * row)) {
            let width = full_width as u16;
            let height = (band.len() / row) as u16;
            x.put_image(format, window, context, width, height, corner_x, y, 0, DEPTH, band)?;
        }
        Ok(())
    }
}

fn sides(area: Rect) -> [i16; 4] {
    crate::platform::sides(area).map(|it| it as i16)
}
