//! The look of a cathode-ray tube: scan lines, glow and afterglow.

use super::palette::blend;
use super::{Canvas, Colour, Picture, WindowRect};

/// How many pixels across and down the glow of one reaches, with one to spare for smoothing.
pub(super) const REACH: (i32, i32) = (3, 1);

/// How strong each effect is, in 256ths.
struct Look {
    glow: u32,
    scan_lines: f32,
}

/// A CGA monitor had wide gaps between its 200 lines, and later ones hardly any.
const CGA: Look = Look { glow: 150, scan_lines: 150.0 };
const LATER: Look = Look { glow: 72, scan_lines: 52.0 };

fn mean(a: u32, b: u32) -> u32 {
    (a & b) + (((a ^ b) & 0xFE_FEFE) >> 1)
}

/// The brighter of two colours in each of red, green and blue.
fn brighter(a: u32, b: u32) -> u32 {
    let pick = |mask: u32| ((a & mask) as i32).max((b & mask) as i32) as u32;
    pick(0xFF_0000) | pick(0xFF00) | pick(0xFF)
}

/// Rows of a canvas in true colour, between two columns, with light spilt from bright to dark.
struct Glow<'a> {
    canvas: &'a Canvas,
    palette: [u32; 256],
    strength: u32,
    /// The columns that are read: those wanted, and two more on each side.
    columns: Vec<usize>,
    /// The rows above, at and below `y`, before they glow.
    rows: [Vec<u32>; 3],
    y: i32,
    blurred: Vec<u32>,
    lit: Vec<u32>,
}

impl<'a> Glow<'a> {
    fn new(canvas: &'a Canvas, first: i32, last: i32, strength: u32) -> Self {
        let edge = canvas.screen().width - 1;
        let columns = Vec::from_iter((first - 2..=last + 2).map(|x| x.clamp(0, edge) as usize));
        let blank = vec![0; columns.len()];
        Self {
            canvas,
            palette: canvas.colour_table(),
            strength,
            rows: [blank.clone(), blank.clone(), blank.clone()],
            y: i32::MIN,
            lit: blank[4..].to_vec(),
            blurred: blank,
            columns,
        }
    }

    fn row(&mut self, y: i32) -> &[u32] {
        let bottom = self.canvas.screen().height - 1;
        for fresh in if y == self.y + 1 { y + 1 } else { y - 1 }..=y + 1 {
            self.rows.rotate_left(1);
            let source = self.canvas.row(fresh.clamp(0, bottom));
            for (pixel, &x) in self.rows[2].iter_mut().zip(&self.columns) {
                *pixel = self.palette[usize::from(source[x])];
            }
        }
        self.y = y;
        let [above, own, below] = &self.rows;
        for (pixel, ((&above, &own), &below)) in
            self.blurred.iter_mut().zip(above.iter().zip(own).zip(below))
        {
            *pixel = mean(own, mean(above, below));
        }
        for ((pixel, &own), near) in
            self.lit.iter_mut().zip(&own[2..]).zip(self.blurred.array_windows())
        {
            let &[a, b, c, d, e] = near;
            let blurred = mean(mean(b, d), mean(c, mean(a, e)));
            *pixel = brighter(own, blend(0, blurred, self.strength));
        }
        &self.lit
    }
}

/// Paints as much of a canvas as falls inside `clip`, which lies inside `target` and the picture.
pub(super) fn paint(canvas: &Canvas, target: WindowRect, picture: &mut Picture, clip: WindowRect) {
    let screen = canvas.screen();
    let look = if screen.is_cga() { CGA } else { LATER };
    // For each column of the picture, the canvas pixel to its left and the share of the next. The
    // beam takes half a pixel to change.
    let taps = Vec::from_iter((clip.x - target.x..clip.right() - target.x).map(|x| {
        let place = (i64::from(2 * x + 1) * i64::from(screen.width) * 128 / i64::from(target.width))
            as i32
            - 128;
        let place = (place & !255) + (2 * (place & 255) - 128).clamp(0, 256);
        (place >> 8, place as u32 & 255)
    }));
    let first = taps[0].0;
    let mut glow = Glow::new(canvas, first, taps[taps.len() - 1].0 + 1, look.glow);
    let pitch = target.height as f32 / screen.height as f32;
    let (mut widened, mut widened_row) = (vec![0; taps.len()], None);
    for (y, line) in (clip.y - target.y..).zip(picture.rows_mut(clip)) {
        let row = (((y as f32 + 0.5) / pitch) as i32).min(screen.height - 1);
        if widened_row.replace(row) != Some(row) {
            let lit = glow.row(row);
            for (pixel, &(x, share)) in widened.iter_mut().zip(&taps) {
                let at = (x - first) as usize;
                *pixel = match share {
                    0 => lit[at],
                    _ => blend(lit[at], lit[at + 1], share),
                };
            }
        }
        match (look.scan_lines * gap(y, pitch)) as u32 {
            0 => line.copy_from_slice(&widened),
            darkness => line
                .iter_mut()
                .zip(&widened)
                .for_each(|(pixel, &lit)| *pixel = blend(lit, 0, darkness)),
        }
    }
}

/// How far, from 0 to 1, a row of the picture lies in the gap between lines that are `pitch` apart.
fn gap(y: i32, pitch: f32) -> f32 {
    match pitch {
        ..1.75 => 0.0,
        // Lines so close would beat against the picture's rows and make bands, so they keep step.
        ..3.0 => (y % 2) as f32,
        _ => (1.0 - (((y as f32 + 0.5) / pitch + 0.7).fract() - 0.5).abs() / 0.45).max(0.0),
    }
}

/// The light that a CGA monitor goes on giving for a moment where the beam has stopped.
#[derive(Default)]
pub struct Afterglow {
    /// How long it is until what glows next fades, while anything does.
    fades_in: Option<u64>,
}

impl Afterglow {
    /// In 256ths, for each step of the fading.
    const LEVELS: [u32; 2] = [88, 32];
    const STEP: u64 = 50;
    /// A faded colour's number is this much higher at each step.
    const COLOURS: Colour = 16;

    pub fn pass(&mut self, time: u64) {
        self.fades_in = self.fades_in.map(|left| left.saturating_sub(time));
    }

    /// How long it is until the screen should be drawn again.
    pub fn idle_for(&self) -> Option<u64> {
        self.fades_in.filter(|&left| left > 0)
    }

    /// Adds to a fresh canvas what is left of the one that was shown before it.
    pub fn add(&mut self, canvas: &mut Canvas, before: &Canvas) {
        let screen = canvas.screen();
        if !screen.is_cga() {
            return;
        }
        let colours = canvas.colours_mut();
        colours.resize(Self::COLOURS.into(), 0);
        let faded =
            Self::LEVELS.map(|level| Vec::from_iter(colours.iter().map(|&it| blend(0, it, level))));
        colours.extend(faded.concat());
        let (end, waiting) = (colours.len() as Colour, self.idle_for());
        let mut glows = false;
        if before.screen() == screen {
            canvas.paint_rows(screen.bounds(), |start, row| {
                for (pixel, &old) in row.iter_mut().zip(before.row(start.y)) {
                    let fades = old < Self::COLOURS || waiting.is_none();
                    let faded = if fades { old + Self::COLOURS } else { old };
                    let shows = *pixel == 0 && old != 0 && faded < end;
                    (*pixel, glows) = (if shows { faded } else { *pixel }, glows | shows);
                }
            });
        }
        self.fades_in = glows.then(|| waiting.unwrap_or(Self::STEP));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gfx::{Glass, Point, Projection, Rect, Screen};

    fn with_dot(dot: Option<Point>) -> Canvas {
        let mut canvas = Canvas::default();
        canvas.reset(Screen { width: 320, height: 200, palette: &[0, 0xFF] });
        canvas.fill(dot.map_or(Rect::new(0, 0, 0, 0), |at| Rect::at(at, 1, 1)), 1);
        canvas
    }

    #[test]
    fn a_dot_glows_and_all_of_that_is_in_its_image() {
        let (dot, mut whole) = (Point::new(100, 50), Picture::new(1440, 1080));
        let (canvas, mut part) = (with_dot(Some(dot)), whole.clone());
        let projection = Projection { target: whole.bounds(), glass: Glass::Tube };
        projection.paint(&canvas, &mut whole, projection.target);
        projection.paint(&canvas, &mut part, projection.image_of(&canvas, Rect::at(dot, 1, 1)));
        assert!(whole == part);
        let blue = |x: usize, y: usize| whole.pixels[y * 1440 + x];
        let (middle, gap, beside, far) =
            (blue(452, 271), blue(452, 274), blue(457, 271), blue(470, 271));
        assert!(middle == 255 && (80..160).contains(&gap) && (8..40).contains(&beside) && far == 0);
    }

    #[test]
    fn a_dot_that_goes_out_fades_in_two_steps_and_then_lets_the_host_sleep() {
        let (mut afterglow, mut shown) = (Afterglow::default(), with_dot(Some(Point::ORIGIN)));
        let seen = [0, 20, 30, 50].map(|time| {
            afterglow.pass(time);
            let before = std::mem::replace(&mut shown, with_dot(None));
            afterglow.add(&mut shown, &before);
            (shown.colours()[usize::from(shown.row(0)[0])], afterglow.idle_for())
        });
        assert_eq!(seen, [(87, Some(50)), (87, Some(30)), (31, Some(50)), (0, None)]);
    }
}
