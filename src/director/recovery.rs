//! Keeping unsaved work on disk as it goes, and offering back what an earlier process left.
//!
//! A process has one `.rle` file, which holds its patterns with a form feed after each, and a
//! `.lock` file that it holds while it lives. A file whose lock can be had is an orphan.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::{Context, Error, Result};

use crate::disc::{Disc, Folder, files_in};
use crate::exhibit::{Exhibit, Work};
use crate::format::{self, Format};
use crate::ui::Millis;

/// How long after an edit, and after a generation of a run, the file is written.
const AFTER_EDIT: Millis = 1000;
const WHILE_RUNNING: Millis = 20_000;
const SEPARATOR: u8 = 0x0C;
/// The setting that names the program that a pattern was in.
const PROGRAM: &str = "recovered-from";

/// A recovery file that this process has the lock of.
struct Claim {
    path: PathBuf,
    _lock: File,
}

impl Claim {
    fn take(path: PathBuf) -> io::Result<Self> {
        let lock = File::create(path.with_extension("lock"))?;
        lock.try_lock()?;
        Ok(Self { path, _lock: lock })
    }

    /// A file that will not go is offered again, which loses nothing.
    fn delete(self) {
        _ = fs::remove_file(&self.path);
        _ = fs::remove_file(self.path.with_extension("lock"));
    }
}

/// What the file should now hold, and orphans that can go once it does.
struct Job(Vec<Work>, Vec<Claim>);

pub struct Recovery {
    orphans: Vec<Claim>,
    jobs: Sender<Job>,
    failures: Receiver<Error>,
    writer: JoinHandle<Result<()>>,
    /// The exhibit's revision when the file was last written.
    written: Option<(u64, u64)>,
    due_in: Option<Millis>,
}

impl Recovery {
    /// Touches nothing of its own in `folder` until there is work to keep.
    pub fn start(folder: &Path) -> Self {
        // Names begin with the time, so this is newest first.
        let files = files_in(folder, ".rle").into_iter().rev();
        let orphans = files.filter_map(|(_, path)| Claim::take(path).ok()).collect();

        let time = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis();
        let mut file = OwnFile {
            folder: folder.to_owned(),
            name: format!("{time}-{}.rle", std::process::id()),
            claim: None,
        };
        let ((jobs, queue), (report, failures)) = (mpsc::channel::<Job>(), mpsc::channel());
        let writer = thread::spawn(move || {
            let mut outcome = Ok(());
            while let Ok(first) = queue.recv() {
                let latest =
                    queue.try_iter().fold(first, |Job(_, mut orphans), Job(work, more)| {
                        orphans.extend(more);
                        Job(work, orphans)
                    });
                outcome = file.write(latest);
                if let Err(error) = &outcome {
                    _ = report.send(anyhow::anyhow!("{error:#}"));
                }
            }
            outcome
        });
        Self { orphans, jobs, failures, writer, written: None, due_in: None }
    }

    pub(super) fn has_offer(&self) -> bool {
        !self.orphans.is_empty()
    }

    pub(super) fn pass(&mut self, time: Millis) {
        self.due_in = self.due_in.map(|due_in| due_in.saturating_sub(time));
    }

    pub(super) fn idle_for(&self) -> Option<Millis> {
        self.due_in
    }

    /// Notices changes, and writes the file when it is due.
    pub(super) fn follow(&mut self, exhibit: &mut Exhibit) {
        let revision = exhibit.unsaved_revision();
        if self.written != Some(revision) {
            let only_ran = exhibit.status().running
                && self.written.is_some_and(|written| written.0 == revision.0);
            let delay = if only_ran { WHILE_RUNNING } else { AFTER_EDIT };
            self.due_in = Some(self.due_in.map_or(delay, |due_in| due_in.min(delay)));
        }
        if self.due_in == Some(0) {
            self.write(exhibit, Vec::new());
        }
        if let Some(failure) = self.failures.try_iter().last() {
            exhibit.notice(failure.to_string());
        }
    }

    /// Brings back or deletes everything on offer. A file stays on offer unless all of it is back.
    pub(super) fn answer(&mut self, wanted: bool, exhibit: &mut Exhibit) {
        if !wanted {
            return self.orphans.drain(..).for_each(Claim::delete);
        }
        let contents: Vec<_> =
            self.orphans.iter().map(|orphan| read(&orphan.path, exhibit)).collect();
        exhibit.recover(contents.iter().flatten().flatten().cloned().collect());
        let (held, mut recovered) = (exhibit.unsaved(), Vec::new());
        let is_held =
            |work: &Work| held.iter().any(|own| own.document.cells == work.document.cells);
        for (orphan, content) in std::mem::take(&mut self.orphans).into_iter().zip(contents) {
            match content {
                Ok(work) if work.iter().all(is_held) => {
                    recovered.push(orphan);
                    continue;
                }
                Ok(_) => exhibit.notice(format!(
                    "Not all of it fits. It is still in {}",
                    orphan.path.display()
                )),
                Err(error) => exhibit.notice(format!("{error:#}")),
            }
            self.orphans.push(orphan);
        }
        self.write(exhibit, recovered);
    }

    /// Writes the file a last time, and waits for it.
    pub(super) fn close(mut self, exhibit: &Exhibit) -> Result<()> {
        self.write(exhibit, Vec::new());
        drop(self.jobs);
        self.writer.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }

    fn write(&mut self, exhibit: &Exhibit, recovered: Vec<Claim>) {
        (self.written, self.due_in) = (Some(exhibit.unsaved_revision()), None);
        _ = self.jobs.send(Job(exhibit.unsaved(), recovered));
    }
}

struct OwnFile {
    folder: PathBuf,
    name: String,
    claim: Option<Claim>,
}

impl OwnFile {
    fn write(&mut self, Job(work, recovered): Job) -> Result<()> {
        if work.is_empty() {
            self.claim.take().into_iter().for_each(Claim::delete);
        } else {
            self.save(work).with_context(|| {
                format!("Unsaved work cannot be kept in {}", self.folder.display())
            })?;
        }
        recovered.into_iter().for_each(Claim::delete);
        Ok(())
    }

    fn save(&mut self, mut work: Vec<Work>) -> io::Result<()> {
        if self.claim.is_none() {
            fs::create_dir_all(&self.folder)?;
            self.claim = Some(Claim::take(self.folder.join(&self.name))?);
        }
        Folder(self.folder.clone()).save(&self.name, &mut |file| {
            work.iter_mut().try_for_each(|Work { program, document }| {
                document.settings.insert(PROGRAM.to_owned(), program.to_string());
                format::write(document, Format::Rle, file)?;
                file.write_all(&[SEPARATOR])
            })
        })
    }
}

fn read(path: &Path, exhibit: &Exhibit) -> Result<Vec<Work>> {
    let (name, setup) = (path.to_string_lossy(), exhibit.setup());
    let patterns =
        BufReader::new(File::open(path).with_context(|| name.to_string())?).split(SEPARATOR);
    let work = |text: io::Result<Vec<u8>>| {
        let mut document = format::read(&text?[..], &name, setup.memory)?;
        let program = document.settings.remove(PROGRAM);
        let profile =
            setup.programs.iter().find(|profile| Some(profile.name) == program.as_deref());
        Ok(Work {
            program: profile.with_context(|| format!("{name}: not a recovery file"))?.name,
            document,
        })
    };
    patterns.map(work).collect()
}
