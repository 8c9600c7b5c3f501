//! A title and comments, as lines that any format can hold.

use std::iter::successors;

use super::error::one_line;
use super::{Comment, Document};

/// A text in one or more pieces, since Golly takes the tail of a very long comment for cells.
pub fn pieces(text: &str) -> impl Iterator<Item = &str> {
    fn cut(text: &str) -> (&str, &str) {
        text.split_at(text.floor_char_boundary(1000))
    }
    successors(Some(cut(text)), |(_, rest)| (!rest.is_empty()).then(|| cut(rest)))
        .map(|(piece, _)| piece)
}

/// As much of the title as a plain comment can hold.
pub fn title_line<C>(document: &Document<C>) -> String {
    pieces(&document.title).take(1).map(one_line).collect::<String>().trim().into()
}

/// The comments, each piece fit for a line of its own.
pub fn comment_lines<C>(document: &Document<C>) -> impl Iterator<Item = String> {
    document.comments.iter().flat_map(|comment| {
        let label = if matches!(comment, Comment::Author(_)) { "Author: " } else { "" };
        pieces(comment.text()).map(move |piece| format!("{label}{}", one_line(piece)))
    })
}
