//! How long edits take on a block of 4096×4096 cells, and on one of ten times as many.

use divan::Bencher;
use retrolife::life::{Area, Block, Budget, Cell, Edit, Grid, Rule, Turn, World};

const SIDES: [i32; 2] = [4096, 12_953];

fn main() {
    divan::Divan::default().sample_count(5).config_with_args().main();
}

fn square(side: i32) -> Area {
    Area::around(Cell::ORIGIN, side, side)
}

fn random_fill(side: i32) -> Edit {
    Edit::Random { area: square(side), percent: 35, seed: 1, merge: false }
}

fn empty() -> World {
    World::new(Grid::FULL, Rule::CONWAY, usize::MAX)
}

fn soup(side: i32) -> World {
    let mut world = empty();
    world.apply(random_fill(side)).unwrap();
    world
}

fn time_edit(bencher: Bencher, world: impl FnMut() -> World, edit: &Edit) {
    bencher.with_inputs(world).bench_local_refs(|world| world.apply(edit.clone()).unwrap());
}

#[divan::bench(args = SIDES)]
fn fill(bencher: Bencher, side: i32) {
    time_edit(bencher, empty, &Edit::Fill(square(side)));
}

#[divan::bench(args = SIDES)]
fn random(bencher: Bencher, side: i32) {
    time_edit(bencher, empty, &random_fill(side));
}

#[divan::bench(args = SIDES)]
fn clear(bencher: Bencher, side: i32) {
    time_edit(bencher, || soup(side), &Edit::Clear(square(side)));
}

#[divan::bench(args = SIDES)]
fn move_block(bencher: Bencher, side: i32) {
    bencher.with_inputs(|| soup(side)).bench_local_refs(|world| {
        let from = square(side);
        let block = Block { area: from, cells: world.plane().copy(from) }.moved_to(Cell::new(3, 5));
        world.apply(Edit::Move { from, block, merge: false }).unwrap();
    });
}

#[divan::bench(args = SIDES)]
fn copy_turn_and_place(bencher: Bencher, side: i32) {
    bencher.with_inputs(|| soup(side)).bench_local_refs(|world| {
        let block = Block { area: square(side), cells: world.plane().copy(square(side)) };
        world.apply(Edit::Place(block.turned(Turn::Clockwise))).unwrap();
    });
}

#[divan::bench(args = SIDES)]
fn reset(bencher: Bencher, side: i32) {
    let after_a_step = || {
        let mut world = soup(side);
        world.advance(1, Budget::UNLIMITED).unwrap();
        world
    };
    bencher.with_inputs(after_a_step).bench_local_refs(|world| world.reset().unwrap());
}
