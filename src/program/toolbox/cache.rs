//! Finished builds, each in a folder named by a hash of all that went into it.
//!
//! Which headers a source includes is known only after a build, so there are two steps. The key of
//! the source and the command names a list of files. That key and the files' contents name the
//! build. Both appear by one rename and never change in place, so runs can share a cache unlocked.

use std::collections::HashSet;
use std::env;
use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{self, Path, PathBuf};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use etcetera::base_strategy::{BaseStrategy, Xdg};
use tempfile::{NamedTempFile, TempDir};

use crate::program::backend::scratch::private_folder;
use crate::program::sources::Stamp;

const KEPT_UNUSED: Duration = Duration::from_secs(14 * 24 * 3600);
const NAME_LENGTH: usize = 32;
/// A C++ program includes megabytes of headers from these, which only a package manager changes.
const SYSTEM_FOLDERS: [&str; 4] = ["/usr", "/Library", "/Applications", "/opt/homebrew"];
/// A dependency that is larger, such as an interpreter or a library, is known by its stamp.
const LARGEST_HASHED_BYTES: u64 = 1 << 20;

#[derive(Debug, Clone)]
pub struct Key(blake3::Hasher);

impl Key {
    /// `kind` keeps the keys of different kinds of entry apart.
    pub fn new(kind: &str) -> Key {
        let mut key = Key(blake3::Hasher::new());
        key.add(kind);
        key.add(env!("CARGO_PKG_VERSION"));
        key
    }

    pub fn add(&mut self, part: impl AsRef<[u8]>) {
        let part = part.as_ref();
        self.0.update(&part.len().to_le_bytes()).update(part);
    }

    pub fn add_words(&mut self, words: &[impl AsRef<OsStr>]) {
        self.add(words.len().to_le_bytes());
        words.iter().for_each(|word| self.add(word.as_ref().as_bytes()));
    }

    pub fn add_key(&mut self, other: &Key) {
        self.add(other.name());
    }

    /// A file's path and what it holds, or that it is missing.
    pub fn add_contents(&mut self, file: &Path) {
        let contents = fs::read(file).ok().map(OsString::from_vec);
        self.add_words(&[file]);
        self.add_words(contents.as_slice());
    }

    /// A file's path, size and times, or that it is missing.
    pub fn add_stamp(&mut self, file: &Path) {
        self.add_words(&[file]);
        self.add(format!("{:?}", Stamp::of(file)));
    }

    fn name(&self) -> String {
        self.0.finalize().to_hex()[..NAME_LENGTH].to_owned()
    }
}

#[derive(Debug)]
pub struct Entry {
    pub folder: PathBuf,
    /// The files that it was made from.
    pub dependencies: Vec<PathBuf>,
}

#[derive(Debug)]
pub struct Cache {
    folder: PathBuf,
    /// Set where no lasting folder could be written.
    pub temporary: Option<Arc<TempDir>>,
    locked: Mutex<HashSet<String>>,
    unlocked: Condvar,
    /// The keys that this run was the first to ask for.
    first_wanted: Mutex<HashSet<String>>,
}

/// While it lives, no other thread gets a lock for the same key.
pub struct KeyLock<'a> {
    cache: &'a Cache,
    name: String,
}

impl Cache {
    pub fn usual_place() -> Option<PathBuf> {
        match env::var_os("COUNTERPLAY_CACHE") {
            Some(folder) if !folder.is_empty() => Some(folder.into()),
            _ => Some(Xdg::new().ok()?.cache_dir().join("counterplay")),
        }
    }

    pub fn open(place: Option<&Path>) -> io::Result<Cache> {
        let lasting = place.and_then(|place| path::absolute(place.join("builds")).ok());
        let is_usable = |folder: &PathBuf| {
            fs::create_dir_all(folder).is_ok()
                && rustix::fs::access(folder, rustix::fs::Access::WRITE_OK).is_ok()
        };
        let (folder, temporary) = match lasting.filter(is_usable) {
            Some(folder) => (folder, None),
            None => {
                let temporary = private_folder(&env::temp_dir())?;
                (temporary.path().to_owned(), Some(Arc::new(temporary)))
            }
        };
        Ok(Cache {
            folder,
            temporary,
            locked: Mutex::default(),
            unlocked: Condvar::new(),
            first_wanted: Mutex::default(),
        })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Held from a `find` to its `store`, so that threads that need the same entry make it once.
    pub fn lock(&self, key: &Key) -> KeyLock<'_> {
        let name = key.name();
        let waited = self.unlocked.wait_while(lock(&self.locked), |names| names.contains(&name));
        waited.unwrap_or_else(PoisonError::into_inner).insert(name.clone());
        KeyLock { cache: self, name }
    }

    pub fn find(&self, key: &Key) -> Option<Entry> {
        let list = self.list(key);
        let bytes = fs::read(&list).ok()?;
        let names = bytes.split(|&byte| byte == 0).filter(|name| !name.is_empty());
        let entry = self.entry(key, names.map(|name| OsStr::from_bytes(name).into()).collect());
        for used in [&list, &entry.folder] {
            let _ = File::open(used).ok()?.set_modified(SystemTime::now());
        }
        Some(entry)
    }

    /// Moves the folder `built` into the cache.
    pub fn store(&self, key: &Key, dependencies: Vec<PathBuf>, built: &Path) -> io::Result<Entry> {
        let entry = self.entry(key, dependencies);
        // Another run may have finished the same build first.
        if let Err(error) = fs::rename(built, &entry.folder)
            && !entry.folder.is_dir()
        {
            return Err(error);
        }
        let names: Vec<_> = entry.dependencies.iter().map(|it| it.as_os_str().as_bytes()).collect();
        let mut list = NamedTempFile::new_in(&self.folder)?;
        list.write_all(&names.join(&0))?;
        list.persist(self.list(key))?;
        self.remove_unused();
        Ok(entry)
    }

    /// Notes that `key` is wanted, and says whether an earlier run wanted it too.
    pub fn was_wanted_before(&self, key: &Key) -> bool {
        let mut first_wanted = lock(&self.first_wanted);
        let note = self.folder.join(key.name()).with_extension("wanted");
        match File::create_new(note) {
            Ok(_) => {
                first_wanted.insert(key.name());
                false
            }
            Err(error) => {
                error.kind() == io::ErrorKind::AlreadyExists && !first_wanted.contains(&key.name())
            }
        }
    }

    fn list(&self, key: &Key) -> PathBuf {
        self.folder.join(key.name()).with_extension("files")
    }

    fn entry(&self, key: &Key, dependencies: Vec<PathBuf>) -> Entry {
        let mut key = key.clone();
        for file in &dependencies {
            match fs::metadata(file) {
                Ok(found)
                    if SYSTEM_FOLDERS.iter().any(|it| file.starts_with(it))
                        || found.len() > LARGEST_HASHED_BYTES =>
                {
                    key.add_stamp(file);
                }
                Ok(_) => key.add_contents(file),
                // A file that is missing never matches, so the build is made afresh.
                Err(_) => key.add(format!("{:?}", SystemTime::now())),
            }
        }
        Entry { folder: self.folder.join(key.name()), dependencies }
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

impl Drop for KeyLock<'_> {
    fn drop(&mut self) {
        lock(&self.cache.locked).remove(&self.name);
        self.cache.unlocked.notify_all();
    }
}

fn lock(names: &Mutex<HashSet<String>>) -> MutexGuard<'_, HashSet<String>> {
    names.lock().unwrap_or_else(PoisonError::into_inner)
}
