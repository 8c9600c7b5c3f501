//! Writing a file so that a failure leaves whatever was there as it was.
//!
//! The new contents go to a file with no name, which the system removes however the process ends.
//! It is named only for the moment before it takes the old file's place.

use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, ErrorKind, Seek, Write};
use std::iter::successors;
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::{Builder, TempPath};

const TEMPORARY_PREFIX: &str = ".retrolife-";
const TEMPORARY_SUFFIX: &str = ".tmp";

/// A buffered file that takes the old one's place only when it is committed.
pub struct SafeFile {
    out: BufWriter<File>,
    /// `None` for a device, a pipe or an open descriptor, which can only be written to.
    target: Option<PathBuf>,
}

impl SafeFile {
    /// Follows links, and refuses to replace a file that is read-only or another user's.
    pub fn create(path: &Path) -> io::Result<Self> {
        // Windows has devices such as NUL in every folder, and they have no metadata.
        if cfg!(windows) && std::path::absolute(path)?.to_string_lossy().starts_with(r"\\.\") {
            let device = File::options().write(true).open(path)?;
            return Ok(Self { out: BufWriter::new(device), target: None });
        }
        let old = match path.metadata() {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            old => Some(old?),
        };
        let stream = match (descriptor(path), &old) {
            (Some(number), _) => Some(open_descriptor(number, path)?),
            (_, Some(old)) if !old.is_file() => Some(File::options().write(true).open(path)?),
            _ => None,
        };
        if let Some(stream) = stream {
            return Ok(Self { out: BufWriter::new(stream), target: None });
        }
        // Renaming over a link would replace it, and not what it leads to.
        let target = links(path).last().unwrap_or_else(|| path.into());
        if target.to_string_lossy().ends_with(std::path::is_separator) || !folder(&target).is_dir()
        {
            return Err(io::Error::new(ErrorKind::NotFound, "its folder does not exist"));
        }
        let file = tempfile::tempfile_in(folder(&target))?;
        if let Some(old) = old {
            if old.permissions().readonly() {
                return Err(io::Error::other("the file is read-only"));
            }
            inherit(&file, &old)?;
            // A rename needs only the folder's permission, so the file's is asked for here.
            File::options().write(true).open(&target)?;
        }
        Ok(Self { out: BufWriter::new(file), target: Some(target) })
    }

    /// The file that a commit would replace or make.
    pub fn target(&self) -> Option<&Path> {
        self.target.as_deref()
    }

    pub fn commit(self) -> io::Result<()> {
        let file = self.out.into_inner()?;
        let Some(target) = self.target else { return Ok(()) };
        let mut names = Builder::new();
        names.prefix(TEMPORARY_PREFIX).suffix(TEMPORARY_SUFFIX);
        let named = link(&file, &names, &target).or_else(|error| match error.kind() {
            ErrorKind::Unsupported => copy(&file, &names, &target),
            _ => Err(error),
        });
        named?.persist(&target)?;
        // This makes the new name outlast a power cut, where folders can be opened.
        let _ = File::open(folder(&target)).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

impl Write for SafeFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A path, then each that it leads to in turn. The last need not exist.
fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    let next = |path: &PathBuf| Some(folder(path).join(path.read_link().ok()?));
    successors(Some(path.to_owned()), next).take(64)
}

/// The open descriptor that a path such as `/dev/stdout` stands for.
fn descriptor(path: &Path) -> Option<u32> {
    let descriptors = Path::new("/dev/fd").canonicalize().ok()?;
    let is_listed = |path: &PathBuf| folder(path).canonicalize().is_ok_and(|at| at == descriptors);
    links(path).find(is_listed)?.file_name()?.to_str()?.parse().ok()
}

/// Whether a path is `-`, `/dev/stdout` or another name for standard output.
pub fn is_standard_output(path: &Path) -> bool {
    path == "-" || descriptor(path) == Some(1)
}

/// Opening a descriptor afresh would start at the top of a file that the shell is adding to.
fn open_descriptor(number: u32, path: &Path) -> io::Result<File> {
    match number {
        #[cfg(unix)]
        1 => Ok(std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned()?.into()),
        #[cfg(unix)]
        2 => Ok(std::os::fd::AsFd::as_fd(&io::stderr()).try_clone_to_owned()?.into()),
        _ => File::options().append(true).open(path),
    }
}

/// Gives a new file the old one's owner and permissions.
fn inherit(new: &File, old: &Metadata) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        if new.metadata()?.uid() != old.uid() {
            let refusal = |_| io::Error::other("the file belongs to another user");
            fchown(new, Some(old.uid()), None).map_err(refusal)?;
        }
        // Users may own a file in a group that they are not in, and some discs have no permissions.
        let _ = fchown(new, None, Some(old.gid()));
        let _ = new.set_permissions(old.permissions());
    }
    #[cfg(not(unix))]
    let _ = (new, old);
    Ok(())
}

/// Names a finished file beside `target`, where the system can.
fn link(file: &File, names: &Builder, target: &Path) -> io::Result<TempPath> {
    #[cfg(target_os = "linux")]
    {
        use rustix::fs::{AtFlags, CWD, linkat};
        file.sync_all()?;
        let open = format!("/proc/self/fd/{}", std::os::fd::AsRawFd::as_raw_fd(file));
        let link = |name: &Path| Ok(linkat(CWD, &open, CWD, name, AtFlags::SYMLINK_FOLLOW)?);
        if let Ok(named) = names.make_in(folder(target), link) {
            return Ok(named.into_temp_path());
        }
    }
    #[cfg(not(target_os = "linux"))]
    let _ = (file, names, target);
    Err(ErrorKind::Unsupported.into())
}

/// Copies a finished file to a new name beside `target`.
fn copy(mut file: &File, names: &Builder, target: &Path) -> io::Result<TempPath> {
    let mut named = names.make_in(folder(target), |name| File::create_new(name))?;
    if let Ok(old) = target.metadata() {
        inherit(named.as_file(), &old)?;
    }
    file.rewind()?;
    io::copy(&mut file, named.as_file_mut())?;
    named.as_file().sync_all()?;
    Ok(named.into_temp_path())
}

/// Removes the temporary files that saves cut off by a crash have left in and below a folder.
pub fn clear_stale(folder: &Path) {
    clear_stale_within(folder, 8);
}

fn clear_stale_within(folder: &Path, depth: u32) {
    /// A file written to more lately than this may belong to a save that is still going on.
    const STALE: Duration = Duration::from_secs(60);
    let is_stale = |file: Metadata| file.modified().ok()?.elapsed().ok().map(|age| age > STALE);
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let (name, Ok(kind)) = (entry.file_name(), entry.file_type()) else { continue };
        let name = name.to_string_lossy();
        if kind.is_dir() && depth > 0 && !name.starts_with('.') {
            clear_stale_within(&entry.path(), depth - 1);
        } else if kind.is_file()
            && is_temporary(&name, folder)
            && entry.metadata().ok().and_then(is_stale) == Some(true)
        {
            // One that will not go does no harm.
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Whether a name in a folder is one that only a save would have made.
fn is_temporary(name: &str, folder: &Path) -> bool {
    if name.starts_with(TEMPORARY_PREFIX) {
        return name.ends_with(TEMPORARY_SUFFIX);
    }
    // Version 0.1 wrote `.NAME.` and six random characters. People write `.NAME.backup`, so the
    // ending must look random, and NAME like something that was being saved.
    let Some((saved, ending)) = name.strip_prefix('.').and_then(|name| name.rsplit_once('.'))
    else {
        return false;
    };
    let is_jumbled = |pair: &[u8]| {
        !pair[0].is_ascii_uppercase() && pair[1].is_ascii_uppercase()
            || pair[0].is_ascii_digit() && pair[1].is_ascii_alphabetic()
            || pair.iter().all(u8::is_ascii_uppercase) && ending.contains(char::is_lowercase)
    };
    let is_random = ending.len() == 6
        && ending.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && (folder.ends_with("recovery") || ending.as_bytes().windows(2).any(is_jumbled));
    let extension = saved.rsplit('.').next().unwrap_or_default().to_ascii_lowercase();
    is_random
        && (["rle", "lif", "cells", "png", "gif"].contains(&extension.as_str())
            || folder.iter().any(|part| part == "macrolife"))
}

#[cfg(test)]
mod tests {
    use std::time::SystemTime;

    use super::*;

    fn names(folder: &Path) -> Vec<String> {
        let entries = fs::read_dir(folder).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    fn holding(path: &Path, text: &str) -> SafeFile {
        let mut file = SafeFile::create(path).unwrap();
        file.write_all(text.as_bytes()).and_then(|()| file.flush()).unwrap();
        file
    }

    #[cfg(unix)]
    #[test]
    fn an_unfinished_file_has_no_name_to_leave_behind() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("kept");
        fs::write(&path, "old").unwrap();
        let file = holding(&path, "new");
        assert_eq!(names(folder.path()), ["kept"]);
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        file.commit().unwrap();
        assert_eq!(names(folder.path()), ["kept"]);
        assert_eq!(fs::read_to_string(&path).unwrap(), "new");
    }

    #[test]
    fn a_failed_commit_leaves_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("taken");
        let file = holding(&path, "new");
        fs::create_dir(&path).unwrap();
        assert!(file.commit().is_err());
        assert_eq!(names(folder.path()), ["taken"]);
    }

    #[test]
    fn a_file_that_cannot_be_linked_is_copied_whole() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new");
        let file = holding(&path, "contents");
        let named = copy(file.out.get_ref(), &Builder::new(), &path).unwrap();
        assert_eq!(fs::read_to_string(named).unwrap(), "contents");
    }

    #[cfg(unix)]
    #[test]
    fn a_dangling_link_leads_to_an_ordinary_new_file_and_an_old_file_keeps_its_mode() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        let mode = |name| path(name).metadata().unwrap().permissions().mode();
        symlink("new", path("link")).unwrap();
        fs::write(path("ordinary"), "").unwrap();
        holding(&path("link"), "first").commit().unwrap();
        assert!(path("link").is_symlink());
        assert_eq!(mode("new"), mode("ordinary"));

        fs::set_permissions(path("new"), PermissionsExt::from_mode(0o640)).unwrap();
        holding(&path("link"), "second").commit().unwrap();
        assert_eq!(fs::read_to_string(path("new")).unwrap(), "second");
        assert_eq!(mode("new") & 0o777, 0o640);
    }

    #[cfg(unix)]
    #[test]
    fn an_open_descriptor_is_added_to() {
        use std::os::fd::AsRawFd;
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, "first ").unwrap();
        let open = File::options().append(true).open(&file).unwrap();
        holding(format!("/dev/fd/{}", open.as_raw_fd()).as_ref(), "second").commit().unwrap();
        assert_eq!(fs::read_to_string(&file).unwrap(), "first second");
        assert!(is_standard_output("/dev/stdout".as_ref()));
        assert!(!is_standard_output("/dev/stderr".as_ref()));
    }

    #[test]
    fn only_old_temporary_files_are_cleared() {
        let root = tempfile::tempdir().unwrap();
        let folder = root.path().join("macrolife");
        fs::create_dir(&folder).unwrap();
        let stale =
            [".retrolife-a1B2c3.tmp", ".MINE.RLE.x7Kq2b", ".Kept plane.AbC123", ".Choices.k3m9xq"];
        let kept = [".MINE.RLE.Backup", ".MINE.RLE.202401", ".MINE.LIF.backup", "MINE.RLE"];
        for name in stale.iter().chain(&kept) {
            let yesterday = SystemTime::now() - Duration::from_secs(86_400);
            File::create(folder.join(name)).unwrap().set_modified(yesterday).unwrap();
        }
        fs::write(folder.join(".retrolife-inUse1.tmp"), "").unwrap();
        clear_stale(root.path());
        let mut expected = [&kept[..], &[".retrolife-inUse1.tmp"]].concat();
        expected.sort();
        assert_eq!(names(&folder), expected);
    }
}
