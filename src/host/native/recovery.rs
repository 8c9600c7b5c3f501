//! The recovery folder: this process's unsaved work, and what earlier ones left.
//!
//! A process writes each pattern once, to `OWNER.ID.rle`, and holds `OWNER.lock` while it lives.
//! Files whose lock can be had are orphans.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::{Context, Result};

use super::files::{self, Folder};
use crate::app::Found;
use crate::app::recovery_file::{self, Written};
use crate::workspace::{Work, Workspace};

/// Holding this makes a process the owner of the files named after it.
struct Lock {
    path: PathBuf,
    file: File,
}

impl Lock {
    fn take(folder: &Path, owner: &str) -> io::Result<Self> {
        let path = folder.join(format!("{owner}.lock"));
        let file = File::create(&path)?;
        file.try_lock()?;
        Ok(Self { path, file })
    }

    /// Lets go, and gives the path of the file.
    fn release(self) -> PathBuf {
        self.path.clone()
    }
}

impl Drop for Lock {
    /// Closing is not enough while a child process that is being started has a copy of the file.
    fn drop(&mut self) {
        _ = self.file.unlock();
    }
}

/// A file that will not go is offered again, which loses nothing.
fn delete(path: impl AsRef<Path>) {
    _ = fs::remove_file(path);
}

/// What the files should now hold, and other files that can go once they do.
struct Job {
    works: Vec<Work>,
    obsolete: Vec<PathBuf>,
}

pub struct Recovery {
    /// The files of each earlier process, newest first.
    orphans: Vec<(Lock, Vec<PathBuf>)>,
    jobs: Sender<Job>,
    outcomes: Receiver<Result<()>>,
    writer: JoinHandle<()>,
}

impl Recovery {
    /// Touches nothing of its own in `folder` until there is work to keep.
    pub fn start(folder: &Path) -> Self {
        // Names begin with the time and end with the id, so they sort by age.
        let mut by_owner = BTreeMap::<_, Vec<_>>::new();
        for (stem, name) in Folder::drive(folder).files_in("", ".rle").into_iter().rev() {
            let owner = stem.split('.').next().unwrap_or_default().to_owned();
            by_owner.entry(owner).or_default().push(folder.join(name));
        }
        let claim = |(owner, files): (String, _)| Some((Lock::take(folder, &owner).ok()?, files));
        let orphans = by_owner.into_iter().rev().filter_map(claim).collect();

        let time = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_micros();
        let owner = format!("{}-{}-{:03}", time / 1000, std::process::id(), time % 1000);
        let mut own =
            OwnFiles { folder: folder.to_owned(), owner, lock: None, written: Written::default() };
        let ((jobs, queue), (report, outcomes)) = (mpsc::channel::<Job>(), mpsc::channel());
        let writer = thread::spawn(move || {
            let mut obsolete = Vec::new();
            while let Ok(first) = queue.recv() {
                let mut works = Vec::new();
                for job in [first].into_iter().chain(queue.try_iter()) {
                    works = job.works;
                    obsolete.extend(job.obsolete);
                }
                let outcome = own.write(works).map(|()| obsolete.drain(..).for_each(delete));
                _ = report.send(outcome);
            }
        });
        Self { orphans, jobs, outcomes, writer }
    }

    pub fn has_orphans(&self) -> bool {
        !self.orphans.is_empty()
    }

    pub fn read_orphans(&self, workspace: &Workspace) -> Vec<Found> {
        let read = |path: &PathBuf| {
            let (name, memory) = (path.display().to_string(), workspace.machine().memory);
            let file = File::open(path).with_context(|| name.clone());
            let works = file
                .and_then(|file| recovery_file::read(file, &name, workspace.profiles(), memory));
            Found { name, works }
        };
        self.orphans.iter().flat_map(|(_, files)| files).map(read).collect()
    }

    pub fn delete_orphans(&mut self) {
        self.give_up(|_| true).into_iter().for_each(delete);
    }

    /// Has these works written, and then the `recovered` orphans deleted.
    pub fn write(&mut self, works: Vec<Work>, recovered: &[String]) {
        let obsolete = self.give_up(|path| recovered.contains(&path.display().to_string()));
        _ = self.jobs.send(Job { works, obsolete });
    }

    /// Stops offering some orphans, and gives their paths and those of locks with no more use.
    fn give_up(&mut self, is_picked: impl Fn(&Path) -> bool) -> Vec<PathBuf> {
        let mut paths = Vec::new();
        for (_, files) in &mut self.orphans {
            paths.extend(files.extract_if(.., |path| is_picked(path)));
        }
        paths.extend(
            self.orphans
                .extract_if(.., |(_, files)| files.is_empty())
                .map(|(lock, _)| lock.release()),
        );
        paths
    }

    /// How the latest write went, if any has ended since this was last asked.
    pub fn outcome(&self) -> Option<Result<()>> {
        self.outcomes.try_iter().last()
    }

    /// Waits for the last write.
    pub fn close(self) -> Result<()> {
        drop(self.jobs);
        self.writer.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        self.outcomes.try_iter().last().unwrap_or(Ok(()))
    }
}

struct OwnFiles {
    folder: PathBuf,
    owner: String,
    lock: Option<Lock>,
    written: Written,
}

impl OwnFiles {
    fn path(&self, id: u64) -> PathBuf {
        self.folder.join(recovery_file::name(&self.owner, id))
    }

    fn write(&mut self, works: Vec<Work>) -> Result<()> {
        let mut written = std::mem::take(&mut self.written);
        let (outcome, obsolete) = written.update(&works, |work| self.write_one(work));
        self.written = written;
        obsolete.into_iter().for_each(|id| delete(self.path(id)));
        if let Some(lock) = self.lock.take_if(|_| self.written.is_empty()) {
            delete(lock.release());
        }
        outcome
    }

    fn write_one(&mut self, work: &Work) -> Result<()> {
        let path = self.path(work.id);
        if path.exists() {
            return Ok(());
        }
        if !self.lock.as_ref().is_some_and(|lock| lock.path.exists()) {
            let lock = fs::create_dir_all(&self.folder)
                .and_then(|()| Lock::take(&self.folder, &self.owner));
            self.lock = Some(lock.with_context(|| files::cannot_save(&self.folder))?);
        }
        files::replace(&path, |file| Ok(recovery_file::write(work, file)?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lock_is_let_go_even_while_a_copy_of_its_file_is_open() {
        let folder = tempfile::tempdir().unwrap();
        let take = || Lock::take(folder.path(), "owner");
        let lock = take().unwrap();
        let _copy = lock.file.try_clone().unwrap();
        assert!(take().is_err());
        drop(lock);
        assert!(take().is_ok());
    }
}
