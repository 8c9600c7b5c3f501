//! Sending the changed parts of a picture to the window.

use anyhow::{Result, bail};
use x11rb::connection::{Connection, RequestConnection};
use x11rb::protocol::xproto::{
    ChangeGCAux, ConnectionExt as _, Gcontext, ImageFormat, Rectangle, VisualClass, Window,
};
use x11rb::wrapper::ConnectionExt as _;

use super::link::Link;
use crate::gfx::{Picture, WindowRect};
use crate::host::native::busy::Painter;

/// The depth of a window with an alpha channel, which a server converts to whatever its screen has.
const WITH_ALPHA: u8 = 32;

const OPAQUE: u32 = 0xFF00_0000;

pub struct Surface {
    depth: u8,
    context: Gcontext,
}

impl Surface {
    /// Chooses a depth with eight bits to each colour. minifb crashes at 16, and is wrong at 30.
    pub fn new(link: &Link) -> Result<Self> {
        let screen = link.screen();
        let suits = |depth: u8| {
            let mut visuals = screen
                .allowed_depths
                .iter()
                .filter(|it| it.depth == depth)
                .flat_map(|it| &it.visuals);
            visuals.any(|it| it.class == VisualClass::TRUE_COLOR && it.red_mask == 0xFF_0000)
        };
        let Some(depth) = [screen.root_depth, WITH_ALPHA].into_iter().find(|&it| suits(it)) else {
            bail!("the display has {}-bit colour, and 24-bit is needed", screen.root_depth)
        };
        Ok(Self { depth, context: link.connection.generate_id()? })
    }

    pub fn has_alpha(&self) -> bool {
        self.depth == WITH_ALPHA
    }

    pub fn adopt(&self, link: &Link) -> Result<()> {
        link.connection.create_gc(self.context, link.window, &Default::default())?;
        Ok(())
    }

    pub fn present(&self, link: &Link, picture: &Picture, damage: &[WindowRect]) -> Result<()> {
        // Small requests stay in the cache, and are within every server's limit.
        let most_pixels = (link.connection.maximum_request_bytes().min(256 << 10) / 4 - 16) as i32;
        let opaque = if self.has_alpha() { OPAQUE } else { 0 };
        let mut pixels = Vec::new();
        for rect in damage.iter().filter(|rect| !rect.is_empty()) {
            let rows = (most_pixels / rect.width).max(1);
            for top in (0..rect.height).step_by(rows as usize) {
                let band = rect.top_edge(rows).offset(0, top).intersection(*rect);
                pixels.clear();
                for row in picture.rows(band) {
                    pixels.extend(row.iter().map(|pixel| pixel | opaque));
                }
                link.connection.put_image(
                    ImageFormat::Z_PIXMAP,
                    link.window,
                    self.context,
                    band.width as u16,
                    band.height as u16,
                    band.x as i16,
                    band.y as i16,
                    0,
                    self.depth,
                    bytemuck::cast_slice(&pixels),
                )?;
            }
        }
        Ok(link.connection.flush()?)
    }
}

/// One with a connection of its own, so that it takes no event that the window is waiting for.
pub fn painter(window: Window) -> Result<Painter> {
    let (connection, _) = x11rb::connect(None)?;
    let context = connection.generate_id()?;
    connection.create_gc(context, window, &Default::default())?;
    // The window's own thread will find that the display has gone.
    Ok(Box::new(move |parts| {
        for &(WindowRect { x, y, width, height, .. }, colour) in parts {
            let rectangle =
                Rectangle { x: x as i16, y: y as i16, width: width as u16, height: height as u16 };
            _ = connection.change_gc(context, &ChangeGCAux::new().foreground(colour | OPAQUE));
            _ = connection.poly_fill_rectangle(window, context, &[rectangle]);
        }
        _ = connection.sync();
    }))
}
