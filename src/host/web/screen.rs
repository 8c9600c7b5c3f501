//! The canvas, which has one pixel for each of the device's.

use wasm_bindgen::{Clamped, JsCast};
use web_sys::{
    CanvasRenderingContext2d, ContextAttributes2d, HtmlCanvasElement, HtmlElement, ImageData,
};

use super::dom;
use crate::frame::Window;
use crate::gfx::{Picture, WindowPoint, WindowRect};

/// The most pixels that every browser allows a canvas.
const MOST_PIXELS: f64 = 4096.0 * 4096.0 - 16_384.0;

pub struct Screen {
    pub canvas: HtmlCanvasElement,
    context: CanvasRenderingContext2d,
    pub window: Window,
    /// Whether the canvas has lost what was on it.
    pub is_blank: bool,
    /// The pixels being sent, in the canvas's order of colours.
    spare: Vec<u32>,
}

impl Screen {
    pub fn new() -> Self {
        let (canvas, options) =
            (dom::element::<HtmlCanvasElement>("screen"), ContextAttributes2d::new());
        options.set_alpha(false);
        // This keeps it in main memory, where the pixels come from.
        options.set_will_read_frequently(true);
        let context = canvas.get_context_with_context_options("2d", &options).ok().flatten();
        let context = context.expect("every browser has a canvas").unchecked_into();
        let mut screen =
            Self { canvas, context, window: Window::new(0, 0), is_blank: true, spare: Vec::new() };
        screen.fit();
        screen
    }

    /// Follows the page's size and zoom, and says whether they had changed.
    pub fn fit(&mut self) -> bool {
        let room = dom::element::<HtmlElement>("page").get_bounding_client_rect();
        let most = (MOST_PIXELS / (room.width() * room.height())).sqrt();
        let density = dom::window().device_pixel_ratio().min(most);
        let [width, height] =
            [room.width(), room.height()].map(|side| ((side * density).round() as i32).max(1));
        let window = Window { width, height, density: density as f32 };
        if window == self.window {
            return false;
        }
        (self.window, self.is_blank) = (window, true);
        self.canvas.set_width(width as u32);
        self.canvas.set_height(height as u32);
        self.place(&self.canvas, WindowRect::new(0, 0, width, height));
        true
    }

    /// Puts an element over part of the picture.
    pub fn place(&self, element: &HtmlElement, rect: WindowRect) {
        let sides =
            [("left", rect.x), ("top", rect.y), ("width", rect.width), ("height", rect.height)];
        for (side, pixels) in sides {
            let length = f64::from(pixels) / f64::from(self.window.density);
            _ = element.style().set_property(side, &format!("{length}px"));
        }
    }

    /// A distance in the page, in the picture's pixels.
    pub fn scaled(&self, x: f64, y: f64) -> WindowPoint {
        let scaled =
            |length: f64| (length * f64::from(self.window.density)).clamp(-1e5, 1e5) as i32;
        WindowPoint::new(scaled(x), scaled(y))
    }

    pub fn present(&mut self, picture: &Picture, mut damage: Vec<WindowRect>) {
        if std::mem::take(&mut self.is_blank) {
            damage = vec![picture.bounds()];
        }
        for rect in damage {
            self.spare.clear();
            for row in picture.rows(rect) {
                self.spare.extend(row.iter().map(|colour| (colour << 8 | 0xFF).to_be()));
            }
            let bytes = Clamped(bytemuck::cast_slice(&self.spare));
            _ = ImageData::new_with_u8_clamped_array(bytes, rect.width as u32).and_then(|image| {
                self.context.put_image_data(&image, rect.x.into(), rect.y.into())
            });
        }
    }
}
