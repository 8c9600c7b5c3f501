//! Carrying out an XLife file's includes. A few lines can ask for any amount of work, so they are
//! all listed and counted before a cell is drawn.

use std::collections::HashMap;
use std::io::Read;
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use super::{Block, INCLUDE_LIMIT, Include, MAX_INCLUDES, Parts, Placing};
use crate::format::canvas::Canvas;
use crate::format::document::{Draft, Omitted};
use crate::format::lines::Lines;
use crate::format::{Document, Error, Fault};
use crate::life::{Budget, Edit, Grid, OutOfMemory, Plane};

const MAX_DEPTH: usize = 64;
const MAX_CELLS: u64 = 10_000_000;
const MAX_DELAY: u64 = 100_000;
/// The most that the population, summed over the generations of delay, may come to.
const MAX_WORK: u64 = 100_000_000;

/// The files that a pattern may include.
pub trait Files {
    /// Where a file really is, once links are followed. `None` if there is no such file.
    fn find(&self, path: &Path) -> Option<PathBuf>;

    /// The bytes of a file.
    fn open(&self, path: &Path) -> Result<Box<dyn Read + '_>, Fault>;
}

/// A file, with what lies outside its blocks as the block with no name.
struct Source {
    name: String,
    /// Where the files that it includes must be. A stream has no folder.
    folder: Option<PathBuf>,
    blocks: HashMap<String, Rc<Block>>,
}

impl Source {
    fn new(name: String, path: Option<&Path>, parts: Parts, cells: Canvas) -> Rc<Self> {
        let folder = path.and_then(Path::parent).map(PathBuf::from);
        let outside = (String::new(), Block { cells, includes: parts.includes });
        let blocks = parts.blocks.into_iter().chain([outside]);
        Rc::new(Self {
            name,
            folder,
            blocks: blocks.map(|(name, block)| (name, block.into())).collect(),
        })
    }

    /// The file that an include names, provided that it is inside this one's folder.
    fn neighbour(&self, file: &str, files: &dyn Files) -> Result<PathBuf, Fault> {
        let refuse = |why: &str| Fault::Syntax(format!("cannot include {file}: {why}"));
        let outside = || refuse("it is outside the folder of this file");
        let folder = self.folder.as_ref().ok_or_else(|| refuse("its folder cannot be found"))?;
        let descends = |part| matches!(part, Component::Normal(_) | Component::CurDir);
        if !Path::new(file).components().all(descends) {
            return Err(outside());
        }
        let names = [format!("{file}.life"), file.into()];
        let path = names.iter().find_map(|name| files.find(&folder.join(name)));
        let path =
            path.ok_or_else(|| refuse(&format!("there is no {} beside this file", names[0])))?;
        // A link may still lead out.
        if path.starts_with(folder) { Ok(path) } else { Err(outside()) }
    }
}

/// The list of every block to be drawn.
#[derive(Default)]
struct Plan<'a> {
    files: Option<&'a dyn Files>,
    sources: HashMap<PathBuf, Rc<Source>>,
    placed: Vec<(Rc<Block>, Placing)>,
    /// The blocks that are being expanded, outermost first.
    within: Vec<Rc<Block>>,
    cells: u64,
    memory: usize,
}

impl Plan<'_> {
    fn expand(
        &mut self,
        source: &Rc<Source>,
        block: Rc<Block>,
        placing: Placing,
    ) -> Result<(), Error> {
        self.within.push(block.clone());
        for include in &block.includes {
            let placing = placing.of(include.placing);
            let blame =
                |fault| Error { line: Some(include.line), ..Error::new(&source.name, fault) };
            let (source, block) = self.admit(source, include, placing).map_err(blame)?;
            self.expand(&source, block, placing)?;
        }
        self.within.pop();
        Ok(())
    }

    /// Finds the block that an include names, and lists it if the limits allow.
    fn admit(
        &mut self,
        source: &Rc<Source>,
        include: &Include,
        placing: Placing,
    ) -> Result<(Rc<Source>, Rc<Block>), Fault> {
        let Include { file, block: name, .. } = include;
        let source = match self.files {
            _ if file.is_empty() => source.clone(),
            Some(files) => self.load(source.neighbour(file, files)?, files)?,
            None => {
                let advice = "put both files in a folder, and open the pattern by its path";
                return Err(Fault::Syntax(format!("cannot include {file}: {advice}")));
            }
        };
        let missing = || Fault::Syntax(format!("{} has no block called {name}", source.name));
        let block = source.blocks.get(name).ok_or_else(missing)?.clone();
        if self.within.iter().any(|outer| Rc::ptr_eq(outer, &block)) {
            let name = format!("{file}:{name}");
            let name = name.trim_end_matches(':');
            return Err(Fault::Syntax(format!("include cycle: {name} includes itself")));
        }
        self.cells += block.cells.population();
        self.placed.push((block.clone(), placing));
        let limits = [
            (self.placed.len() > MAX_INCLUDES, INCLUDE_LIMIT),
            (self.within.len() > MAX_DEPTH, Fault::Limit("64 includes inside one another")),
            (self.cells > MAX_CELLS, Fault::Limit("10,000,000 included cells")),
            (placing.delay > MAX_DELAY, Fault::Limit("100,000 generations of delay")),
        ];
        limits
            .into_iter()
            .find(|(passed, _)| *passed)
            .map_or(Ok((source, block)), |(_, limit)| Err(limit))
    }

    fn load(&mut self, path: PathBuf, files: &dyn Files) -> Result<Rc<Source>, Fault> {
        if let Some(source) = self.sources.get(&path) {
            return Ok(source.clone());
        }
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let mut draft = Draft::new(self.memory);
        let mut lines = Lines::new(files.open(&path)?)?;
        let parts = super::read(&mut lines, &mut draft);
        let parts =
            parts.map_err(|fault| Fault::Syntax(format!("in {}", lines.blame(&name, fault))))?;
        let used = draft.canvas.memory() + parts.memory;
        self.memory = self.memory.checked_sub(used).ok_or(OutOfMemory)?;
        let source = Source::new(name, Some(&path), parts, draft.canvas);
        Ok(self.sources.entry(path).or_insert(source).clone())
    }

    /// Draws the blocks on `canvas` in order of time, running what is there until each is due.
    fn carry_out(mut self, mut canvas: Canvas, document: &Document) -> Result<Canvas, Fault> {
        let draw = |placed: &[(Rc<Block>, Placing)], canvas: &mut Canvas| {
            placed.iter().try_for_each(|(block, placing)| {
                block.cells.places().try_for_each(|place| canvas.add_word(placing.apply(place), 1))
            })
        };
        self.placed.sort_by_key(|(_, placing)| placing.delay);
        let at_once = self.placed.partition_point(|(_, placing)| placing.delay == 0);
        let (first, later) = self.placed.split_at(at_once);
        draw(first, &mut canvas)?;
        if later.is_empty() {
            return Ok(canvas);
        }
        let off_plane = || Fault::Limit("32,767 on a co-ordinate in a file with delays");
        let mut plane = Plane::new(Grid::FULL, document.rule, self.memory);
        plane.apply(Edit::Add(canvas.on_plane().ok_or_else(off_plane)?))?;
        let mut work = 0;
        for placed in later.chunk_by(|a, b| a.1.delay == b.1.delay) {
            while plane.generation() < placed[0].1.delay {
                work += plane.population();
                if work > MAX_WORK {
                    return Err(Fault::Limit("100,000,000 cell-generations of delay"));
                }
                plane.advance(1, Budget::UNLIMITED)?;
            }
            let mut canvas = Canvas::new(self.memory);
            draw(placed, &mut canvas)?;
            plane.apply(Edit::Add(canvas.on_plane().ok_or_else(off_plane)?))?;
        }
        Ok(Canvas::holding(plane.cells(), self.memory))
    }
}

/// Adds to `draft` all that its file includes. Other files are looked for in its `home`.
pub fn assemble(
    parts: Parts,
    draft: &mut Draft,
    name: &str,
    home: Option<(&dyn Files, &Path)>,
) -> Result<(), Error> {
    let memory = draft.canvas.spare_memory().saturating_sub(parts.memory);
    let path = home.and_then(|(files, path)| files.find(path));
    let mut plan = Plan { files: home.map(|(files, _)| files), memory, ..Plan::default() };
    if !parts.blocks.is_empty() || !parts.includes.is_empty() {
        draft.omit(Omitted::Blocks);
    }
    let source = Source::new(name.into(), path.as_deref(), parts, draft.canvas.clone());
    plan.expand(&source, source.blocks[""].clone(), Placing::default())?;
    let canvas = plan.carry_out(draft.canvas.clone(), &draft.document);
    draft.canvas = canvas.map_err(|fault| Error::new(name, fault))?;
    Ok(())
}
