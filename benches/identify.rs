//! `retrolife identify` as a shell would run it, from launch to exit.

use std::ffi::OsStr;
use std::fs;
use std::process::{Command, Stdio};

use divan::Bencher;
use rand::{RngExt, SeedableRng};
use retrolife::format::library;
use retrolife::program::Random;

fn main() {
    divan::main();
}

fn identify(patterns: impl IntoIterator<Item = impl AsRef<OsStr>>) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_retrolife"));
    command.args(["identify", "--json"]).args(patterns).stdout(Stdio::null());
    assert!(command.status().unwrap().success());
}

#[divan::bench(args = ["r-pentomino", "acorn", "rabbits", "glider-gun", "breeder"], sample_count = 10)]
fn one(name: &str) {
    identify([name]);
}

fn files(bencher: Bencher, texts: impl Iterator<Item = String>) {
    let folder = tempfile::tempdir().unwrap();
    let paths = Vec::from_iter((0..1000).map(|number| folder.path().join(format!("{number}.rle"))));
    paths.iter().zip(texts).for_each(|(path, text)| fs::write(path, text).unwrap());
    bencher.bench(|| identify(&paths));
}

/// The library's patterns of up to 40 cells a side, over and over.
#[divan::bench(sample_count = 3)]
fn a_thousand_small_patterns(bencher: Bencher) {
    let small = library::all().iter().filter(|it| it.width.max(it.height) <= 40);
    files(bencher, small.cycle().map(|lifeform| lifeform.text.to_owned()));
}

#[divan::bench(sample_count = 3, args = [8, 16])]
fn a_thousand_soups(bencher: Bencher, side: usize) {
    let mut random = Random::seed_from_u64(0);
    let mut row =
        move || String::from_iter((0..side).map(|_| if random.random() { 'o' } else { 'b' }));
    let soup = || {
        format!("x = {side}, y = {side}\n{}!", Vec::from_iter((0..side).map(|_| row())).join("$"))
    };
    files(bencher, std::iter::repeat_with(soup));
}
