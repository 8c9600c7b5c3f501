//! Macrocell files, written and read back here and by Golly.

use std::process::Command;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use retrolife::format::{self, Comment, Document, Format, library};
use retrolife::host::files;
use retrolife::life::{Budget, Cell, Pattern, Tree, Universe};

const MEMORY: usize = 256 << 20;

fn read(text: &[u8]) -> Result<Document<Tree>, format::Error> {
    format::read_among(text, "test", None, MEMORY)
}

fn written(document: &Document<impl format::Cells>, format: Format) -> Vec<u8> {
    let mut bytes = Vec::new();
    format::write(document, format, &mut bytes).unwrap();
    bytes
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(2005),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_macrocell_reads_back_in_either_form(
        runs in proptest::collection::vec((-300..300, -40..40, 1..70), 0..60),
        generation: u64,
    ) {
        let mut cells = Pattern::default();
        runs.into_iter().for_each(|(x, y, length)| cells.set_run(Cell::new(x, y), length));
        let document = Document {
            rule: "B3/S2-i34q".parse()?,
            generation,
            title: "A title".into(),
            comments: vec![Comment::Text("4 1 1 1 1".into())],
            ..Document::of(cells)
        };
        let text = written(&document, Format::Macrocell);
        prop_assert_eq!(&format::read(&text[..], "test", MEMORY)?, &document);
        prop_assert_eq!(written(&read(&text)?, Format::Rle), written(&document, Format::Rle));
    }
}

#[test]
fn a_root_may_be_any_size_if_its_cells_lie_on_the_plane() {
    let nested = |quarters: fn(u32) -> String| {
        let levels = (4..100).map(|level| format!("{level} {}\n", quarters(level - 3)));
        format!("[M2]\n**$**$\n{}100 0 0 0 97\n", levels.collect::<String>())
    };
    let central = read(nested(|below| format!("{below} 0 0 0")).as_bytes()).unwrap().cells;
    assert_eq!((central.population(), central.bounds().unwrap().least), (4, (0, 1)));
    let remote = read(nested(|below| format!("0 0 0 {below}")).as_bytes()).unwrap_err();
    assert!(remote.to_string().contains("2^62"), "{remote}");
}

#[test]
#[ignore = "needs golly"]
fn golly_runs_a_macrocell_to_the_same_cells() {
    let folder = tempfile::tempdir().unwrap();
    let (ours, theirs) = (folder.path().join("ours.mc.gz"), folder.path().join("theirs.mc"));
    for (name, rule, first, then) in [
        ("glider-gun", "B3/S23", 1_000_000_007, 1_000_003),
        ("acorn", "B3/S2-i34q", 3, 999),
        ("acorn", "B2n3/S23-q", 50, 77),
        ("acorn", "MAPES8b30uHV9JLZSeFkgCknw", 20, 33),
        ("block", "B13/S13V", 1001, 500),
        ("acorn", "B3/S23:T70,50", 100, 100),
    ] {
        let format::RuleOnGrid { rule, grid } = rule.parse().unwrap();
        let (document, cells) = library::find(name).unwrap().document().with_cells(());
        let document = Document { rule, grid, generation: 0, ..document };
        let mut universe = Universe::new(cells.into(), rule, grid, MEMORY);
        universe.advance(first, Budget::UNLIMITED).unwrap();
        let saved = document.with_cells(universe.clone().into_tree()).0;
        files::Output::create(&ours).unwrap().save(&saved, Format::Macrocell).unwrap();
        let mut golly = Command::new("bgolly");
        golly.args(["-a", "HashLife", "-m", &then.to_string(), "-o"]).args([&theirs, &ours]);
        assert!(golly.output().unwrap().status.success(), "{name} under {rule}");

        universe.advance(then, Budget::UNLIMITED).unwrap();
        let bare = |cells| {
            written(&Document::of(Pattern::default()).with_cells(cells).0, Format::Macrocell)
        };
        let result = files::open_as::<Tree>(&theirs, MEMORY).unwrap().cells;
        assert!(!result.is_empty());
        assert!(bare(result) == bare(universe.into_tree()), "{name} under {rule}");
    }
}
