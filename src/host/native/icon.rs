//! The window's icon, which is a glider.

use crate::gfx::WindowRect;

pub const SIDE: i32 = 64;

/// Row by row, as `0xAARRGGBB`.
pub fn pixels() -> impl Iterator<Item = u32> {
    const GLIDER: [(i32, i32); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
    WindowRect::new(0, 0, SIDE, SIDE).points().map(|at| {
        let is_cell = GLIDER
            .iter()
            .any(|&(x, y)| WindowRect::new(6 + 18 * x, 6 + 18 * y, 16, 16).contains(at));
        if is_cell { 0xFF55_FFFF } else { 0xFF17_181C }
    })
}
