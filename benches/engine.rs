//! How fast planes run, and how long it takes to look at one.

use divan::Bencher;
use divan::counter::ItemsCount;
use retrolife::life::{Area, Budget, Cell, Edges, Edit, Grid, Plane, Rule, World};

const GENERATIONS: u64 = 128;

fn main() {
    divan::main();
}

/// A square of random cells that is to run on one thread.
fn soup(grid: Grid, side: i32) -> Plane {
    let mut plane = Plane::new(grid, Rule::CONWAY, usize::MAX);
    let area = Area::around(Cell::ORIGIN, side, side);
    plane.apply(Edit::Random { area, percent: 50, seed: 1, merge: false }).unwrap();
    plane.set_threads(1);
    plane
}

/// Times `GENERATIONS` of a soup, asked for `at_a_time`, and counts the cells of the square.
fn time_run(bencher: Bencher, plane: &Plane, at_a_time: u64) {
    let area = plane.bounds().unwrap();
    let updates = ItemsCount::new((area.width * area.height) as u64 * GENERATIONS);
    bencher.counter(updates).with_inputs(|| plane.clone()).bench_local_refs(|plane| {
        for _ in 0..GENERATIONS / at_a_time {
            plane.advance(at_a_time, Budget::UNLIMITED).unwrap();
        }
    });
}

#[divan::bench(args = [1, GENERATIONS], sample_count = 10)]
fn generations_at_a_time(bencher: Bencher, at_a_time: u64) {
    time_run(bencher, &soup(Grid::FULL, 2048), at_a_time);
}

#[divan::bench(args = [Edges::Dead, Edges::Wrap], sample_count = 10)]
fn grid_of_odd_size(bencher: Bencher, edges: Edges) {
    time_run(bencher, &soup(Grid { width: 2047, height: 2019, edges }, 2048), GENERATIONS);
}

#[divan::bench(consts = [512, 2048, 4096], args = [1, 2], sample_count = 10)]
fn side_and_threads<const SIDE: i32>(bencher: Bencher, threads: usize) {
    let mut plane = soup(Grid::FULL, SIDE);
    plane.set_threads(threads);
    time_run(bencher, &plane, GENERATIONS);
}

#[divan::bench(sample_count = 10)]
fn step_back_after_a_long_run(bencher: Bencher) {
    let mut world = World::new(Grid::FULL, Rule::CONWAY, usize::MAX);
    world.load(&soup(Grid::FULL, 512).cells(), 0).unwrap();
    world.advance(2000, Budget::UNLIMITED).unwrap();
    bencher.with_inputs(|| world.clone()).bench_local_refs(World::step_back);
}

/// Five million cells, packed into a fresh soup or spread thin by running one.
#[divan::bench_group(sample_count = 20)]
mod five_million_cells {
    use super::*;

    const SCALES: [i32; 8] = [1, 2, 4, 8, 16, 32, 128, 1024];

    thread_local! {
        static DENSE: Plane = soup(Grid::FULL, 3163);
        static SPARSE: Plane = {
            let mut plane = soup(Grid::FULL, 10_900);
            plane.advance(1024, Budget::UNLIMITED).unwrap();
            assert!(plane.population() >= 5_000_000);
            plane
        };
    }

    fn time_screenful(bencher: Bencher, plane: &Plane, scale: i32) {
        bencher
            .bench_local(|| plane.sample(Cell::new(-320 * scale, -240 * scale), scale, 640, 480));
    }

    #[divan::bench(args = SCALES)]
    fn sample_dense(bencher: Bencher, scale: i32) {
        DENSE.with(|plane| time_screenful(bencher, plane, scale));
    }

    #[divan::bench(args = SCALES)]
    fn sample_sparse(bencher: Bencher, scale: i32) {
        SPARSE.with(|plane| time_screenful(bencher, plane, scale));
    }

    #[divan::bench]
    fn population_after_a_generation(bencher: Bencher) {
        let mut plane = DENSE.with(Plane::clone);
        let next = || {
            plane.advance(1, Budget::UNLIMITED).unwrap();
            plane.clone()
        };
        bencher.with_inputs(next).bench_local_refs(|plane| plane.population());
    }
}
