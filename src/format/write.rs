//! Choosing a format to write.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use super::lines::{MAX_TEXT, TEXT_LIMIT};
use super::plaintext::too_large;
use super::{Cells, Document, RuleOnGrid, life105, macrocell, plaintext, rle};

/// A format that can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// RLE (.rle): keeps everything
    Rle,
    /// Macrocell (.mc): for huge, regular patterns
    #[value(alias = "mc")]
    Macrocell,
    /// Plaintext (.cells): keeps the shape
    #[value(alias = "cells")]
    Plaintext,
    /// Life 1.05 (.lif): keeps the position and rule
    #[value(alias = "lif")]
    Life105,
    /// Life 1.06: keeps the position
    Life106,
}

impl Format {
    /// The format that a file's extension stands for, before any `.gz`.
    pub fn of_path(path: &Path) -> Option<Self> {
        let path = if is_gzip(path) { Path::new(path.file_stem()?) } else { path };
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "rle" => Some(Self::Rle),
            "mc" => Some(Self::Macrocell),
            "cells" => Some(Self::Plaintext),
            "lif" | "life" => Some(Self::Life105),
            _ => None,
        }
    }

    /// Whether a file in this format would be read back with this rule and grid.
    pub fn keeps(self, rule: RuleOnGrid) -> bool {
        matches!(self, Self::Rle | Self::Macrocell | Self::Life105) || rule == RuleOnGrid::default()
    }
}

/// Whether a file's name asks for it to be compressed.
pub fn is_gzip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}

/// Writes as much of a document as the format can hold. `out` needs no buffer.
pub fn write(
    document: &Document<impl Cells>,
    format: Format,
    out: &mut dyn Write,
) -> io::Result<()> {
    if format != Format::Macrocell && document.cells.least_text() > MAX_TEXT.into() {
        return Err(too_large());
    }
    let out = &mut BufWriter::with_capacity(1 << 16, Capped { out, format, written: 0 });
    match format {
        Format::Rle => rle::write(document, out),
        Format::Macrocell => macrocell::write(document, &document.cells.tree(), out),
        Format::Plaintext => plaintext::write(document, out),
        Format::Life105 => life105::write_pictures(document, out),
        Format::Life106 => life105::write_pairs(document, out),
    }?;
    out.flush()
}

/// Fails rather than write a file too long to be read back.
struct Capped<'a> {
    out: &'a mut dyn Write,
    format: Format,
    written: u64,
}

impl Write for Capped<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.written + bytes.len() as u64 > MAX_TEXT {
            return Err(if self.format == Format::Macrocell {
                io::Error::other(TEXT_LIMIT)
            } else {
                too_large()
            });
        }
        self.out.write(bytes).inspect(|&length| self.written += length as u64)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
