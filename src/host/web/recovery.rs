//! Unsaved work in the browser's storage: this tab's, and what closed tabs left.
//!
//! Each app that a tab starts is an owner, called `TAB-NUMBER`, and writes only its own files.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::dom;
use crate::app::Found;
use crate::app::recovery_file::{self, Written};
use crate::disc::Store;
use crate::workspace::{Work, Workspace};

/// The bytes of memory from which writing a pattern takes a noticeable time, and from which it is
/// not worth trying.
const SLOW: usize = 256 << 10;
const HOPELESS: usize = 16 << 20;

/// How long it is before a slow pattern that did not fit is tried again.
const RETRY: Duration = Duration::from_secs(60);

pub struct Recovery {
    /// `None` if the browser refuses storage.
    store: Option<Rc<dyn Store>>,
    tab: String,
    apps: u32,
    written: Written,
    /// The work that was last sent to be written.
    latest: Vec<Work>,
    /// The files of earlier owners. Those of this tab's are also held here, in case they could not
    /// be written.
    orphans: BTreeMap<String, Option<Work>>,
    /// Orphans that can go once their work has been written anew.
    recovered: Vec<String>,
    /// For each family that did not fit, the population that did not, and when.
    too_large: HashMap<u64, (u64, Duration)>,
    is_safe: bool,
}

impl Recovery {
    pub fn new(store: Option<Rc<dyn Store>>, tab: String, open_tabs: &[String]) -> Self {
        let names = store.iter().flat_map(|store| store.list()).map(|(name, _)| name);
        let orphans = names.filter(|name| !open_tabs.iter().any(|tab| name.starts_with(tab)));
        Self {
            orphans: orphans.map(|name| (name, None)).collect(),
            store,
            tab,
            apps: 0,
            written: Written::default(),
            latest: Vec::new(),
            recovered: Vec::new(),
            too_large: HashMap::new(),
            is_safe: true,
        }
    }

    pub fn owner(&self) -> String {
        format!("{}-{:04}", self.tab, self.apps)
    }

    pub fn is_refused(&self) -> bool {
        self.store.is_none()
    }

    /// Whether closing the tab would lose work.
    pub fn is_at_risk(&self) -> bool {
        let names = self.names();
        let is_only_held = |(name, held): (_, &Option<_>)| held.is_some() && !names.contains(name);
        !self.is_safe && !self.latest.is_empty() || self.orphans.iter().any(is_only_held)
    }

    pub fn has_orphans(&self) -> bool {
        !self.orphans.is_empty()
    }

    /// Whether any orphan is not this owner's.
    pub fn has_orphans_besides(&self, owner: &str) -> bool {
        self.orphans.keys().any(|name| !name.starts_with(owner))
    }

    /// Makes orphans of this owner's work, and becomes the next.
    pub fn change_owner(&mut self) {
        let owner = self.owner();
        let stored = self.names().into_iter().filter(|name| name.starts_with(&owner));
        self.orphans.extend(stored.map(|name| (name, None)));
        let held = self.latest.drain(..).map(|it| (recovery_file::name(&owner, it.id), Some(it)));
        self.orphans.extend(held);
        (self.apps, self.written) = (self.apps + 1, Written::default());
    }

    fn names(&self) -> HashSet<String> {
        self.store.iter().flat_map(|store| store.list()).map(|(name, _)| name).collect()
    }

    /// Reads the orphans whose names start so, newest first. Another tab may have taken some.
    pub fn read_orphans(&mut self, start: &str, workspace: &Workspace) -> Vec<Found> {
        let names = self.names();
        self.orphans.retain(|name, held| held.is_some() || names.contains(name));
        let read = |name: &str| {
            let bytes = self.store.as_ref().context("there is no storage")?.get(name)?;
            recovery_file::read(&bytes[..], name, workspace.profiles(), workspace.machine().memory)
        };
        let found = |(name, held): (&String, &Option<Work>)| Found {
            name: name.clone(),
            works: held.clone().map_or_else(|| read(name), |work| Ok(vec![work])),
        };
        self.orphans.iter().rev().filter(|(name, _)| name.starts_with(start)).map(found).collect()
    }

    pub fn delete_orphans(&mut self) {
        let orphans = std::mem::take(&mut self.orphans);
        self.delete(orphans.into_keys());
    }

    fn delete(&self, names: impl IntoIterator<Item = String>) {
        if let Some(store) = &self.store {
            names.into_iter().for_each(|name| _ = store.remove(&name));
        }
    }

    /// Makes this owner's files hold just these works, and then deletes the `recovered` orphans.
    /// Says whether all of them fitted.
    pub fn write(&mut self, works: Vec<Work>, recovered: Vec<String>) -> bool {
        self.orphans.retain(|name, _| !recovered.contains(name));
        (self.is_safe, self.latest) = (self.update(&works), works);
        if !self.is_safe && !recovered.is_empty() {
            self.is_safe = self.update_in_place_of(&recovered);
        }
        self.recovered.extend(recovered);
        if self.is_safe {
            let recovered = std::mem::take(&mut self.recovered);
            self.delete(recovered);
        }
        self.is_safe
    }

    fn update(&mut self, works: &[Work]) -> bool {
        let (owner, present, mut written) =
            (self.owner(), self.names(), std::mem::take(&mut self.written));
        let name = |id| recovery_file::name(&owner, id);
        let (outcome, obsolete) = written.update(works, |work| match name(work.id) {
            name if present.contains(&name) => Ok(()),
            name => self.write_one(&name, work),
        });
        self.written = written;
        self.delete(obsolete.into_iter().map(name));
        outcome.is_ok()
    }

    /// Tries again without the files that the work came from, since there may not be room for it
    /// twice. They go back if that fails.
    fn update_in_place_of(&mut self, recovered: &[String]) -> bool {
        let Some(store) = self.store.clone() else { return false };
        let files =
            Vec::from_iter(recovered.iter().filter_map(|name| Some((name, store.get(name).ok()?))));
        self.delete(recovered.iter().cloned());
        self.too_large.clear();
        let has_fitted = self.update(&self.latest.clone());
        for (name, bytes) in files.iter().filter(|_| !has_fitted) {
            _ = store.put(name, &mut |file| file.write_all(bytes));
        }
        has_fitted
    }

    fn write_one(&mut self, name: &str, work: &Work) -> Result<()> {
        let store = self.store.as_ref().context("there is no storage")?;
        // Trying again every few seconds would make a run stutter.
        let is_hopeless =
            |&(cells, then): &(u64, _)| work.population > cells / 2 && dom::now() < then + RETRY;
        let has_failed = self.too_large.get(&work.family).is_some_and(is_hopeless);
        if work.memory() > if has_failed { SLOW } else { HOPELESS } {
            bail!("it is too large");
        }
        let outcome = store.put(name, &mut |file| recovery_file::write(work, file));
        Ok(outcome.inspect_err(|_| {
            _ = self.too_large.insert(work.family, (work.population, dom::now()))
        })?)
    }
}
