//! A folder of the host as a disc.

use std::fs;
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
                Some(Entry {
                    name: entry.file_name().into_string().ok()?,
                    is_folder: entry.path().is_dir(),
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
    fn a_failed_save_leaves_the_old_file_and_no_path_leaves_the_disc() {
        let folder = tempfile::tempdir().unwrap();
        for drive in [Folder::drive(folder.path()), RamDisc::drive(1 << 20)] {
            drive.save("a/b", |file| file.write_all(b"old")).unwrap();
            let failure =
                drive.save("a/b", |file| file.write_all(b"new").and(Err(io::Error::other("no"))));
            assert!(failure.is_err());
            assert_eq!(read(&drive, "a/b"), "old");
            assert_eq!(drive.list(""), [Entry { name: "a".into(), is_folder: true }]);
            assert_eq!(drive.list("a"), [Entry { name: "b".into(), is_folder: false }]);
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
