//! Finished builds, each in a folder named by a hash of all that went into it.
//!
//! Which headers a source includes is known only after a build, so there are two steps. The key of
//! the source and the command names a list of files. That key and the files' contents name the
//! build. Both appear by one rename and never change in place, so runs can share a cache unlocked.

use std::env;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::ffi::OsStringExt;
use std::path::{self, Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use tempfile::{NamedTempFile, TempDir};

/// Where a compiler lists the files that it read, in the syntax of `make`.
pub const DEPFILE: &str = "depfile";

const KEPT_UNUSED: Duration = Duration::from_secs(14 * 24 * 3600);
const NAME_LENGTH: usize = 32;

#[derive(Debug, Clone, Default)]
pub struct Key(blake3::Hasher);

impl Key {
    pub fn add(&mut self, part: impl AsRef<[u8]>) {
        let part = part.as_ref();
        self.0.update(&part.len().to_le_bytes()).update(part);
    }

    fn name(&self) -> String {
        self.0.finalize().to_hex()[..NAME_LENGTH].to_owned()
    }
}

#[derive(Debug)]
pub struct Cache {
    folder: PathBuf,
    /// Set where no lasting folder could be written.
    pub temporary: Option<Arc<TempDir>>,
}

impl Cache {
    pub fn usual_place() -> Option<PathBuf> {
        let variable = |name| env::var_os(name).filter(|it| !it.is_empty()).map(PathBuf::from);
        let caches = variable("XDG_CACHE_HOME").filter(|folder| folder.is_absolute());
        let caches = caches.or_else(|| Some(variable("HOME")?.join(".cache")));
        variable("COUNTERPLAY_CACHE").or_else(|| Some(caches?.join("counterplay")))
    }

    pub fn open(place: Option<&Path>) -> io::Result<Cache> {
        let lasting = place.and_then(|place| path::absolute(place.join("builds")).ok());
        if let Some(folder) = lasting
            && fs::create_dir_all(&folder).is_ok()
            && rustix::fs::access(&folder, rustix::fs::Access::WRITE_OK).is_ok()
        {
            return Ok(Cache { folder, temporary: None });
        }
        let temporary = crate::program::backend::linux::helper::private_folder(&env::temp_dir())?;
        Ok(Cache { folder: temporary.path().to_owned(), temporary: Some(Arc::new(temporary)) })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn find(&self, key: &Key) -> Option<PathBuf> {
        let list = self.list(key);
        let bytes = fs::read(&list).ok()?;
        let names = bytes.split(|&byte| byte == 0).filter(|name| !name.is_empty());
        let files: Vec<_> = names.map(|name| OsString::from_vec(name.into()).into()).collect();
        let build = self.build(key, &files);
        for used in [&list, &build] {
            let _ = File::open(used).ok()?.set_modified(SystemTime::now());
        }
        Some(build)
    }

    /// Moves `built`, which was made from `files`, into the cache.
    pub fn store(&self, key: &Key, files: &[PathBuf], built: &Path) -> io::Result<PathBuf> {
        let build = self.build(key, files);
        // Another run may have finished the same build first.
        fs::rename(built, &build).or_else(|e| if build.is_dir() { Ok(()) } else { Err(e) })?;
        let mut list = NamedTempFile::new_in(&self.folder)?;
        for file in files {
            list.write_all(&[file.as_os_str().as_encoded_bytes(), b"\0"].concat())?;
        }
        list.persist(self.list(key))?;
        self.remove_unused();
        Ok(build)
    }

    fn list(&self, key: &Key) -> PathBuf {
        self.folder.join(key.name()).with_extension("files")
    }

    fn build(&self, key: &Key, files: &[PathBuf]) -> PathBuf {
        let mut key = key.clone();
        for file in files {
            key.add(file.as_os_str().as_encoded_bytes());
            // A file that cannot be read never matches, so the build is made afresh.
            key.add(fs::read(file).unwrap_or_else(|_| format!("{:?}", SystemTime::now()).into()));
        }
        self.folder.join(key.name())
    }

    fn remove_unused(&self) {
        for entry in fs::read_dir(&self.folder).into_iter().flatten().flatten() {
            let path = entry.path();
            let stem = path.file_stem().unwrap_or_default().as_encoded_bytes();
            let ours = stem.len() == NAME_LENGTH && stem.iter().all(u8::is_ascii_hexdigit);
            let age = entry.metadata().and_then(|it| it.modified()).map(|time| time.elapsed());
            if ours && matches!(age, Ok(Ok(age)) if age > KEPT_UNUSED) {
                let _ = fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path));
            }
        }
    }
}

/// The files that the first rule of a depfile depends on.
pub fn dependencies(depfile: &[u8]) -> Vec<PathBuf> {
    let start =
        depfile.windows(2).position(|pair| pair == b": ").map_or(depfile.len(), |at| at + 2);
    let mut rest = &depfile[start..];
    let mut names = vec![Vec::new()];
    loop {
        let (byte, length) = match rest {
            [] | [b'\n', ..] => break,
            [b'\\', b'\n', ..] => (None, 2),
            [b' ', ..] => (None, 1),
            [b'\\', byte @ (b' ' | b'\t' | b'#' | b':'), ..] | [b'$', byte @ b'$', ..] => {
                (Some(*byte), 2)
            }
            [byte, ..] => (Some(*byte), 1),
        };
        match (byte, names.last_mut()) {
            (Some(byte), Some(name)) => name.push(byte),
            _ => names.push(Vec::new()),
        }
        rest = &rest[length..];
    }
    names
        .into_iter()
        .filter(|name| !name.is_empty())
        .map(|it| OsString::from_vec(it).into())
        .collect()
}
