//! Take it home: a QR code that opens the visitor's pattern on their phone.

use std::rc::Rc;

use fast_qr::{ECL, QRBuilder};

use super::Shape;
use super::builder::{Builder, PADDING};
use super::theme::NEWS;
use crate::gfx::{Align, WindowRect};
use crate::life::Bitmap;

/// A phone struggles to read a longer address from a screen.
const LONGEST: usize = 1200;
/// The blank border that a reader needs, in dots.
const BORDER: i32 = 4;

pub fn qr_code(address: &str) -> Option<Rc<Bitmap>> {
    let address = Some(address).filter(|address| address.len() <= LONGEST)?;
    let code = QRBuilder::new(address).ecl(ECL::L).build().ok()?;
    let side = code.size as i32;
    let mut dots = Bitmap::new(side, side);
    for (index, module) in (0..side * side).zip(&code.data) {
        dots.add_word(index % side, index / side, module.value().into());
    }
    Some(Rc::new(dots))
}

pub fn page(b: &mut Builder, body: WindowRect) {
    let (style, gap) = (NEWS.sized(24.0), b.px(PADDING));
    let Some(dots) = b.context.state.qr_code.clone() else {
        return b.fitted(body, &b.say("too-large-to-take"), style, Align::Centre);
    };
    let is_wide = body.width > body.height;
    let most = if is_wide {
        body.height.min(body.width * 3 / 5)
    } else {
        body.width.min(body.height * 2 / 3)
    };
    let side = (most.min(b.px(560.0)) / (dots.width + 2 * BORDER)).max(1);
    let (size, whole) = (side * dots.width, side * (dots.width + 2 * BORDER));
    let (code, words) = if is_wide {
        let both = WindowRect::around(body.centre(), body.width.min(2 * whole + gap), whole);
        (both.left_edge(whole), both.trimmed(whole + gap, 0, 0, 0))
    } else {
        let both = WindowRect::around(body.centre(), body.width, body.height.min(whole * 3 / 2));
        (
            WindowRect::around(both.top_edge(whole).centre(), whole, whole),
            both.trimmed(0, whole + gap, 0, 0),
        )
    };
    b.fill(code, 0xFF_FFFF, 0.0);
    b.add(
        WindowRect::around(code.centre(), size, size),
        Shape::Dots { dots, side, gap: 0, colour: 0 },
    );
    b.fitted(words, &b.say("about-take-it-home"), style, Align::Centre);
}
