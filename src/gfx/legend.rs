//! What a drawing says: its strings and its labelled controls. It is gathered by the code that
//! draws them, so a script can never see or press what a person could not.

use super::Rect;

#[derive(Clone, Default, Debug)]
pub struct Legend {
    /// Every string on show, in the order drawn.
    pub texts: Vec<(Rect, String)>,
    /// Every control on show, from back to front.
    pub controls: Vec<(Rect, String)>,
}

impl Legend {
    /// Forgets what lies under something opaque.
    pub(super) fn cover(&mut self, opaque: Rect) {
        self.texts.retain(|(rect, _)| !opaque.encloses(*rect));
        self.controls.retain_mut(|(rect, _)| {
            if opaque.contains(rect.centre()) {
                let parts = rect.parts_outside(opaque).into_iter();
                *rect = parts.max_by_key(|part| part.width * part.height).unwrap_or(*rect);
            }
            !rect.is_empty()
        });
    }

    pub fn strings(&self) -> impl Iterator<Item = &str> {
        self.texts.iter().map(|(_, text)| text.as_str())
    }

    pub fn labels(&self) -> impl Iterator<Item = &str> {
        self.controls.iter().map(|(_, label)| label.as_str())
    }

    /// The frontmost control with this label, ignoring case and a trailing `...`.
    pub fn control(&self, label: &str) -> Option<Rect> {
        let plain = |label: &str| label.trim_end_matches("...").to_lowercase();
        let wanted = plain(label);
        self.controls.iter().rev().find(|(_, label)| plain(label) == wanted).map(|&(rect, _)| rect)
    }
}
