//! Turning a scene into pixels. A pixel's colour never depends on which part is being painted.

use zeno::{Cap, Join, Mask, Stroke, Transform};

use super::text::{Fonts, Setting};
use super::{Item, Scene, Shape, Source};
use crate::gfx::palette::blend;
use crate::gfx::{Align, Canvas, Picture, Projection, WindowRect, paint_shrunk};

/// Paints as much of a scene as falls inside `area`, with these pictures of its historic screens.
pub fn paint(
    scene: &Scene,
    fonts: &Fonts,
    screens: &[(Source, Canvas)],
    picture: &mut Picture,
    area: WindowRect,
) {
    let hides_all = |item: &Item| match item.shape {
        Shape::Fill { radius, .. } => {
            item.rect.inset(radius).intersection(item.clip).encloses(area)
        }
        Shape::Screen { .. } => item.reach().encloses(area),
        _ => false,
    };
    for item in &scene.items[scene.items.iter().rposition(hides_all).unwrap_or(0)..] {
        let (rect, clip) = (item.rect, item.reach().intersection(area));
        match &item.shape {
            _ if clip.is_empty() => {}
            &Shape::Fill { colour, radius } => fill(picture, rect, radius, colour, clip),
            Shape::Text { block, colour, .. } => {
                let corner = rect.top_left() - block.extent.top_left();
                fonts.masks(block, corner, |glyph, mask| {
                    stencil(picture, glyph, mask, *colour, clip)
                });
            }
            &Shape::Icon { icon, colour } => {
                let scale = rect.width as f32 / 24.0;
                let pen = *Stroke::new(1.8).cap(Cap::Round).join(Join::Round);
                for (path, style) in
                    [(icon.solid, zeno::Fill::NonZero.into()), (icon.lines, zeno::Style::from(pen))]
                {
                    let mut mask = Mask::new(path);
                    mask.style(style).transform(Some(Transform::scale(scale, scale)));
                    stencil(
                        picture,
                        rect,
                        &mask.size(rect.width as u32, rect.height as u32).render().0,
                        colour,
                        clip,
                    );
                }
            }
            &Shape::Dots { ref dots, side, gap, colour } => {
                for (x, y) in dots.ones() {
                    let dot = WindowRect::new(
                        rect.x + x * side,
                        rect.y + y * side,
                        side - gap,
                        side - gap,
                    );
                    picture.fill(dot.intersection(clip), colour);
                }
            }
            &Shape::Curve { ref columns, pen, colour } => {
                curve(picture, rect, (columns, pen), colour, clip)
            }
            Shape::Image(image) => {
                let colour = |x, y, behind| {
                    let pixel = image.pixels[(y * image.width + x) as usize];
                    blend(behind, pixel, opacity((pixel >> 24) as u8))
                };
                paint_shrunk((image.width, image.height), colour, (rect, clip), picture);
            }
            &Shape::Screen { source, glass } => {
                let Some((_, canvas)) = screens.iter().find(|(own, _)| *own == source) else {
                    continue;
                };
                let screen = canvas.screen();
                if rect.width >= screen.width && rect.height >= screen.height {
                    Projection { target: rect, glass }.paint(canvas, picture, clip);
                } else {
                    let colour = |x, y, _| canvas.colours()[usize::from(canvas.row(y)[x as usize])];
                    paint_shrunk((screen.width, screen.height), colour, (rect, clip), picture);
                }
            }
        }
    }
}

/// A line of text in the middle of a room, in a picture that has no scene.
pub fn paint_label(fonts: &Fonts, picture: &mut Picture, room: WindowRect, text: &str, ink: u32) {
    let block = fonts.set(text, Setting::new(room.height / 2, false, Align::Centre, room.width));
    let (corner, clip) =
        (room.top_left().offset(0, (room.height - block.extent.height) / 2), picture.bounds());
    fonts.masks(&block, corner, |glyph, mask| stencil(picture, glyph, mask, ink, clip));
}

fn curve(
    picture: &mut Picture,
    rect: WindowRect,
    (columns, pen): (&[[f32; 2]], i32),
    colour: u32,
    clip: WindowRect,
) {
    const TINT: f32 = 0.16;
    let part = rect.left_edge(columns.len() as i32 + pen - 1).intersection(clip);
    // The pen is as wide as it is tall.
    let spans = Vec::from_iter((part.x - rect.x..part.right() - rect.x).map(|x| {
        let under = &columns[(x + 1 - pen).max(0) as usize..columns.len().min(x as usize + 1)];
        under.iter().fold([f32::MAX, f32::MIN], |all, it| [all[0].min(it[0]), all[1].max(it[1])])
    }));
    for (y, row) in (part.y - rect.y..).zip(picture.rows_mut(part)) {
        for (pixel, [top, bottom]) in row.iter_mut().zip(&spans) {
            let below = |edge: f32| (y as f32 + 1.0 - edge).clamp(0.0, 1.0);
            let covered = below(*top) - below(bottom + pen as f32) * (1.0 - TINT);
            *pixel = blend(*pixel, colour, (covered * 256.0) as u32);
        }
    }
}

/// From 255ths to the 256ths that `blend` takes.
fn opacity(byte: u8) -> u32 {
    u32::from(byte) + u32::from(byte >> 7)
}

/// Paints a colour through a mask that has an opacity for each pixel of `rect`.
fn stencil(picture: &mut Picture, rect: WindowRect, mask: &[u8], colour: u32, clip: WindowRect) {
    let part = rect.intersection(clip);
    for (y, row) in (part.y..).zip(picture.rows_mut(part)) {
        let mask = &mask[((y - rect.y) * rect.width + part.x - rect.x) as usize..];
        row.iter_mut()
            .zip(mask)
            .for_each(|(pixel, &byte)| *pixel = blend(*pixel, colour, opacity(byte)));
    }
}

/// A rectangle with round corners.
fn fill(picture: &mut Picture, rect: WindowRect, radius: i32, colour: u32, clip: WindowRect) {
    let radius = radius.min(rect.width / 2).min(rect.height / 2);
    picture.fill(rect.trimmed(0, radius, 0, radius).intersection(clip), colour);
    for band in [rect.top_edge(radius), rect.bottom_edge(radius)] {
        picture.fill(band.trimmed(radius, 0, radius, 0).intersection(clip), colour);
        for corner in [band.left_edge(radius), band.right_edge(radius)]
            .map(|corner| corner.intersection(clip))
        {
            for (y, row) in (corner.y..).zip(picture.rows_mut(corner)) {
                for (x, pixel) in (corner.x..).zip(row) {
                    let beyond = |at: i32, from: i32, to: i32| {
                        (from + radius - at).max(at + 1 + radius - to) as f32 - 0.5
                    };
                    let distance =
                        beyond(x, rect.x, rect.right()).hypot(beyond(y, rect.y, rect.bottom()));
                    let covered = (radius as f32 - distance + 0.5).clamp(0.0, 1.0);
                    *pixel = blend(*pixel, colour, (covered * 256.0) as u32);
                }
            }
        }
    }
}
