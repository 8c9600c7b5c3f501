//! A folder of the host as a disc.

use std::fs::{self, Metadata};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::SafeFile;
use crate::disc::{Contents, Disc, Drive, Entry};

/// A folder of the host, which need not exist until something is saved.
pub struct Folder(PathBuf);

impl Folder {
    pub fn drive(path: &Path) -> Drive {
        Drive::new(Rc::new(Self(path.to_owned())))
    }
}

impl Disc for Folder {
    fn entries(&self, folder: &str) -> Vec<Entry> {
        let entries = fs::read_dir(self.0.join(folder)).into_iter().flatten().flatten();
        entries
            .filter_map(|entry| {
                let facts = entry.path().metadata().ok();
                Some(Entry {
                    name: entry.file_name().into_string().ok()?,
                    is_folder: facts.as_ref().is_some_and(Metadata::is_dir),
                    bytes: facts.filter(Metadata::is_file).map_or(0, |facts| facts.len()),
                })
            })
            .collect()
    }

    fn open(&self, path: &str) -> io::Result<Box<dyn Read>> {
        Ok(Box::new(fs::File::open(self.0.join(path))?))
    }

    fn save(&self, path: &str, contents: Contents) -> io::Result<()> {
        let path = self.0.join(path);
        fs::create_dir_all(path.parent().unwrap_or(&self.0))?;
        let mut file = SafeFile::create(&path)?;
        contents(&mut file)?;
        file.commit()
    }

    fn make_folder(&self, path: &str) -> io::Result<()> {
        fs::create_dir_all(self.0.join(path))
    }

    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        let to = self.0.join(to);
        fs::create_dir_all(to.parent().unwrap_or(&self.0))?;
        fs::rename(self.0.join(from), to)
    }

    /// A link goes, and what it leads to stays.
    fn delete(&self, path: &str) -> io::Result<()> {
        let path = self.0.join(path);
        match path.metadata() {
            Ok(facts) if facts.permissions().readonly() => Err(io::Error::other("it is read-only")),
            Ok(facts) if facts.is_dir() => fs::remove_dir_all(path),
            _ => fs::remove_file(path),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::ErrorKind;

    use super::*;
    use crate::disc::RamDisc;

    fn read(drive: &Drive, path: &str) -> String {
        io::read_to_string(drive.open(path).unwrap()).unwrap()
    }

    #[test]
    fn files_and_folders_are_copied_moved_and_deleted_and_nothing_is_replaced() {
        let folder = tempfile::tempdir().unwrap();
        for drive in [Folder::drive(folder.path()), RamDisc::drive(1 << 20)] {
            let names = |folder| Vec::from_iter(drive.list(folder).into_iter().map(|it| it.name));
            drive.save("a/b", |file| file.write_all(b"one")).unwrap();
            drive.save("ab", |file| file.write_all(b"two")).unwrap();
            drive.make_folder("a/empty").unwrap();
            drive.copy("a", "c").unwrap();
            drive.rename("a", "d/e").unwrap();
            assert_eq!(names(""), ["ab", "c", "d"]);
            assert_eq!([names("c"), names("d/e")], [["b", "empty"]; 2]);
            for (from, to) in [("ab", "c/b"), ("c", "d"), ("c", "c/f"), ("no", "g"), ("ab", "../g")]
            {
                assert!(drive.copy(from, to).is_err() && drive.rename(from, to).is_err(), "{to}");
            }
            assert!(drive.make_folder("ab").is_err() && drive.delete("c/..").is_err());
            drive.delete("d/e").unwrap();
            assert!(names("d").is_empty());
            assert_eq!(names(""), ["ab", "c", "d"]);
            assert_eq!([read(&drive, "ab"), read(&drive, "c/b")], ["two", "one"]);
        }
    }

    #[test]
    fn a_failed_save_leaves_the_old_file_and_no_path_leaves_the_disc() {
        let folder = tempfile::tempdir().unwrap();
        for drive in [Folder::drive(folder.path()), RamDisc::drive(1 << 20)] {
            drive.save("a/b", |file| file.write_all(b"old")).unwrap();
            let failure =
                drive.save("a/b", |file| file.write_all(b"new").and(Err(io::Error::other("no"))));
            assert!(failure.is_err());
            assert_eq!(read(&drive, "a/b"), "old");
            assert_eq!(drive.list(""), [Entry { name: "a".into(), is_folder: true, bytes: 0 }]);
            assert_eq!(drive.list("a"), [Entry { name: "b".into(), is_folder: false, bytes: 3 }]);
            for path in ["../b", "/b", "a/../../b", "c:b", "a\\b", ""] {
                assert_eq!(
                    drive.save(path, |_| Ok(())).unwrap_err().kind(),
                    ErrorKind::InvalidFilename
                );
            }
        }
        // A drive does not list hidden files, and a temporary one would be.
        assert_eq!(fs::read_dir(folder.path().join("a")).unwrap().count(), 1);
    }
}
