//! What a recovery file holds: patterns as RLE, each followed by a form feed.
//!
//! RLE takes ten times as long as a copy and has a limit on its length. So a large pattern's text
//! has no cells, and after its form feed come its cells and any start point as bits: for each, a
//! count of words, and then each word's x, y and 64 cells, all little-endian.

use std::collections::{HashMap, HashSet};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};

use anyhow::{Context, Result, ensure};

use crate::format::{self, Document, Format};
use crate::life::{Cell, OutOfMemory, Pattern};
use crate::program::Profile;
use crate::workspace::{Work, Worth};

const SEPARATOR: u8 = 0x0C;
/// The bytes of memory from which a pattern is large.
const LARGE: usize = 8 << 20;
/// Settings: the program that a pattern was in, its worth, and how many sets of bits follow.
const PROGRAM: &str = "recovered-from";
const WORTH: &str = "recovered-worth";
const BITS: &str = "recovered-bits";

/// What the file of one owner's work is called. Names sort by age if their owners' do.
pub fn name(owner: &str, id: u64) -> String {
    format!("{owner}.{id:010}.rle")
}

/// The family of each work that has a file, by its id.
#[derive(Default)]
pub struct Written(HashMap<u64, u64>);

impl Written {
    /// Has each work written, and gives the ids of the files that can then go. The smallest go
    /// first, and one that fails does not stop the others.
    pub fn update(
        &mut self,
        works: &[Work],
        mut write: impl FnMut(&Work) -> Result<()>,
    ) -> (Result<()>, Vec<u64>) {
        let mut works = Vec::from_iter(works);
        works.sort_by_key(|work| work.memory());
        let (mut outcome, mut unsafe_families) = (Ok(()), HashSet::new());
        for work in &works {
            match write(work) {
                Ok(()) => _ = self.0.insert(work.id, work.family),
                Err(error) => {
                    outcome = Err(error);
                    unsafe_families.insert(work.family);
                }
            }
        }
        // An older version stays until its successor is safe.
        let is_obsolete = |id: &u64, family: &mut u64| {
            !unsafe_families.contains(family) && works.iter().all(|work| work.id != *id)
        };
        (outcome, self.0.extract_if(is_obsolete).map(|(id, _)| id).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

pub fn write(work: &Work, out: &mut dyn Write) -> io::Result<()> {
    let (mut document, mut out) = (Document::clone(&work.document), BufWriter::new(out));
    document.settings.insert(PROGRAM.into(), work.program.into());
    document.settings.insert(WORTH.into(), serde_json::to_string(&work.worth)?);
    let mut as_bits = Vec::new();
    if work.memory() >= LARGE {
        as_bits.push(std::mem::take(&mut document.cells));
        as_bits.extend(document.start.take());
        document.settings.insert(BITS.into(), as_bits.len().to_string());
    }
    format::write(&document, Format::Rle, &mut out)?;
    out.write_all(&[SEPARATOR])?;
    for cells in as_bits {
        out.write_all(&(cells.words().count() as u64).to_le_bytes())?;
        for (Cell { x, y, .. }, bits) in cells.words() {
            let word = u128::from(x as u32) | u128::from(y as u32) << 32 | u128::from(bits) << 64;
            out.write_all(&word.to_le_bytes())?;
        }
    }
    out.flush()
}

/// Reads every pattern in a file, each within `memory` bytes. Errors call it `name`.
pub fn read(
    input: impl Read,
    name: &str,
    programs: &[&Profile],
    memory: usize,
) -> Result<Vec<Work>> {
    let (mut input, mut works, mut text) = (BufReader::new(input), Vec::new(), Vec::new());
    while input.read_until(SEPARATOR, &mut text).with_context(|| name.to_owned())? > 0 {
        text.pop_if(|last| *last == SEPARATOR);
        let mut document = format::read(&std::mem::take(&mut text)[..], name, memory)?;
        let [program, worth, bits] =
            [PROGRAM, WORTH, BITS].map(|key| document.settings.remove(key));
        let profile = programs.iter().find(|profile| Some(profile.name) == program.as_deref());
        let program = profile.with_context(|| format!("{name}: not a recovery file"))?.name;
        if let Some(sets) = bits {
            let mut next = || read_bits(&mut input, memory).with_context(|| name.to_owned());
            (document.cells, document.positioned) = (next()?, true);
            document.start = (sets == "2").then(next).transpose()?;
        }
        let worth = worth.and_then(|worth| serde_json::from_str(&worth).ok());
        works.push(Work::new(program, document, worth.unwrap_or(Worth::Drawn)));
    }
    Ok(works)
}

fn read_bits(input: &mut impl Read, memory: usize) -> Result<Pattern> {
    let (mut cells, mut count, mut word) = (Pattern::default(), [0; 8], [0; 16]);
    input.read_exact(&mut count).context("the file is cut short")?;
    for _ in 0..u64::from_le_bytes(count) {
        input.read_exact(&mut word).context("the file is cut short")?;
        let word = u128::from_le_bytes(word);
        let at = Cell::new(word as i32, (word >> 32) as i32);
        ensure!(crate::life::Grid::FULL.area().contains(at), "the file is damaged");
        cells.set_word(at, (word >> 64) as u64);
        ensure!(cells.memory() <= memory, OutOfMemory);
    }
    Ok(cells)
}
