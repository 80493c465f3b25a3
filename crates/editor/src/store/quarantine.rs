//! Shaders that were being drawn when a run died.
//!
//! While a shader is drawn, a locked file bears its fingerprint. The system lifts the lock when a
//! process dies, so a file without one names a suspect.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::SystemTime;

use rorschach_shader::Shader;

use super::Home;

#[derive(Clone, Debug)]
pub struct Quarantine(PathBuf);

/// Dropping it says that the shader did no harm.
pub struct Marker {
    path: PathBuf,
    _locked: File,
}

fn fingerprint(shader: &Shader) -> String {
    let mut hasher = DefaultHasher::new();
    (&shader.sources().text, &shader.sources().includes).hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

impl Quarantine {
    pub fn new(home: &Home) -> Self {
        Self(home.0.join("drawing"))
    }

    /// `None` where the folder cannot be written, which is no reason not to draw.
    pub fn mark(&self, shader: &Shader) -> Option<Marker> {
        static MARKS: AtomicU64 = AtomicU64::new(0);
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        let own = format!("{now}-{}", MARKS.fetch_add(1, Ordering::Relaxed));
        let (draft, path) = (self.0.join(&own), self.0.join(fingerprint(shader) + "-" + &own));
        fs::create_dir_all(&self.0).ok()?;
        // It takes its name only once locked, or another window could read it as a suspect's.
        let file = File::create(&draft).ok()?;
        let _ = file.lock();
        fs::rename(draft, &path).ok()?;
        Some(Marker { path, _locked: file })
    }

    pub fn holds(&self, shader: &Shader) -> bool {
        self.left_by_the_dead(shader).next().is_some()
    }

    pub fn release(&self, shader: &Shader) {
        for path in self.left_by_the_dead(shader) {
            let _ = fs::remove_file(path);
        }
    }

    fn left_by_the_dead(&self, shader: &Shader) -> impl Iterator<Item = PathBuf> {
        let fingerprint = fingerprint(shader);
        let is_unlocked = |path: &PathBuf| {
            // The second look is for a marker that was dropped between the opening and the locking.
            File::open(path).is_ok_and(|file| file.try_lock_shared().is_ok()) && path.exists()
        };
        let entries = fs::read_dir(&self.0).into_iter().flatten().flatten();
        entries
            .filter(move |entry| entry.file_name().to_string_lossy().starts_with(&fingerprint))
            .map(|entry| entry.path())
            .filter(is_unlocked)
    }
}

impl Drop for Marker {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}
