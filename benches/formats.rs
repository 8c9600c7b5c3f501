//! Times each reader and writer on two random squares, one with ten times the cells of the other.

use std::io;

use divan::Bencher;
use divan::counter::BytesCount;
use flate2::Compression;
use flate2::read::GzEncoder;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use retrolife::format::{self, Document, Format};
use retrolife::host::files;
use retrolife::life::{Area, Cell, Pattern};

const SIDES: [i32; 2] = [1295, 4096];

fn main() {
    divan::main();
}

/// A square of cells, half of them alive.
fn soup(side: i32) -> Document {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut cells = Pattern::default();
    for word in Area::new(0, 0, side / 64 + 1, side).points() {
        cells.set_word(Cell::new(word.x * 64, word.y), random.next_u64());
    }
    Document::of(cells.clipped(Area::new(0, 0, side, side)))
}

fn text(side: i32, format: Format) -> Vec<u8> {
    let mut bytes = Vec::new();
    format::write(&soup(side), format, &mut bytes).unwrap();
    bytes
}

/// Writes the node at `at` after its quarters, and gives its number.
fn macrocell_node(cells: &Pattern, at: Cell, level: u32, nodes: &mut Vec<String>) -> usize {
    let half = 1 << (level - 1);
    let line = if level == 3 {
        let symbol = |x, y| {
            if x == 8 {
                '$'
            } else if cells.get(at.offset(x, y)) {
                '*'
            } else {
                '.'
            }
        };
        Area::new(0, 0, 9, 8).points().map(|cell| symbol(cell.x, cell.y)).collect()
    } else {
        let quarters = [(0, 0), (half, 0), (0, half), (half, half)];
        let [nw, ne, sw, se] =
            quarters.map(|(x, y)| macrocell_node(cells, at.offset(x, y), level - 1, nodes));
        format!("{level} {nw} {ne} {sw} {se}")
    };
    if line == format!("{level} 0 0 0 0") || level == 3 && !line.contains('*') {
        return 0;
    }
    nodes.push(line);
    nodes.len()
}

fn time_reading(bencher: Bencher, bytes: &[u8]) {
    let bencher = bencher.counter(BytesCount::of_slice(bytes));
    bencher.bench(|| format::read(bytes, "soup", usize::MAX).unwrap());
}

const FORMATS: [Format; 4] = [Format::Rle, Format::Plaintext, Format::Life105, Format::Life106];

#[divan::bench(consts = SIDES, args = FORMATS, sample_count = 5)]
fn read<const SIDE: i32>(bencher: Bencher, format: Format) {
    time_reading(bencher, &text(SIDE, format));
}

#[divan::bench(args = SIDES, sample_count = 5)]
fn read_gzip(bencher: Bencher, side: i32) {
    let (plain, mut zipped) = (text(side, Format::Rle), Vec::new());
    io::copy(&mut GzEncoder::new(&plain[..], Compression::fast()), &mut zipped).unwrap();
    time_reading(bencher, &zipped);
}

#[divan::bench(args = SIDES, sample_count = 5)]
fn read_macrocell(bencher: Bencher, side: i32) {
    let mut nodes = Vec::new();
    macrocell_node(&soup(side).cells, Cell::ORIGIN, side.ilog2() + 1, &mut nodes);
    time_reading(bencher, format!("[M2]\n{}", nodes.join("\n")).as_bytes());
}

/// One block of pictures, included with a turn.
#[divan::bench(args = SIDES, sample_count = 5)]
fn read_xlife(bencher: Bencher, side: i32) {
    let pictures = text(side, Format::Life105);
    let pictures = pictures.strip_prefix(b"#Life 1.05\n").unwrap();
    time_reading(bencher, &[b"#I :soup 0 0 1\n#B soup\n", pictures].concat());
}

#[divan::bench(consts = SIDES, args = FORMATS, sample_count = 5)]
fn write<const SIDE: i32>(bencher: Bencher, format: Format) {
    let document = soup(SIDE);
    bencher.bench(|| format::write(&document, format, &mut io::sink()).unwrap());
}

/// Includes waiting for the disc.
#[divan::bench(args = SIDES, sample_count = 10)]
fn save_rle(bencher: Bencher, side: i32) {
    let (document, folder) = (soup(side), tempfile::tempdir().unwrap());
    bencher.bench(|| files::save(folder.path().join("soup.rle"), &document, Format::Rle).unwrap());
}

/// Only the first call does any work, so there is one sample.
#[divan::bench(sample_count = 1, sample_size = 1)]
fn list_library() -> usize {
    format::library::all().len()
}
