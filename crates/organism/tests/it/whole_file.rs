use std::fs;
use std::io::Write;

use rorschach_organism::WholeFile;
use tempfile::TempDir;

use crate::assert_says;

fn count(folder: &TempDir) -> usize {
    fs::read_dir(folder.path()).unwrap().count()
}

#[test]
fn the_old_file_stays_until_the_new_one_is_whole() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("take.wav");
    fs::write(&path, "old").unwrap();
    for (commits, expected) in [(false, "old"), (true, "new")] {
        let mut file = WholeFile::create(&path, true).unwrap();
        file.write_all(b"new").and_then(|()| file.flush()).unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        if commits {
            file.commit().unwrap()
        } else {
            drop(file)
        }
        assert_eq!((&*fs::read_to_string(&path).unwrap(), count(&folder)), (expected, 1));
    }
}

#[test]
fn a_file_that_appears_meanwhile_is_kept() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("take.wav");
    let file = WholeFile::create(&path, false).unwrap();
    fs::write(&path, "theirs").unwrap();
    assert_says(file.commit().unwrap_err(), &["take.wav", "already exists"]);
    assert_eq!((&*fs::read_to_string(&path).unwrap(), count(&folder)), ("theirs", 1));
}

#[test]
fn files_that_belong_together_arrive_together() {
    let folder = TempDir::new().unwrap();
    let names = ["take.wav", "take.pad.wav"];
    let mut files = names.map(|name| WholeFile::create(folder.path().join(name), false).unwrap());
    files.iter_mut().zip(names).for_each(|(file, name)| write!(file, "{name}").unwrap());
    WholeFile::commit_all(files).unwrap();
    assert_eq!(names.map(|name| fs::read_to_string(folder.path().join(name)).unwrap()), names);
    assert_eq!(count(&folder), 2);
}

#[test]
fn another_program_can_write_the_draft() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join(format!("{}.mp4", "long".repeat(40)));
    let file = WholeFile::create(&path, false).unwrap();
    assert_eq!(file.path().extension(), path.extension());
    fs::write(file.path(), "frames").unwrap();
    file.commit().unwrap();
    assert_eq!(fs::read(&path).unwrap(), b"frames");
}

#[test]
fn an_impossible_destination_is_refused_before_any_work() {
    let folder = TempDir::new().unwrap();
    let refusal = |name: &str| WholeFile::create(folder.path().join(name), true).err().unwrap();
    assert_says(refusal("gone/a.wav"), &["a.wav", "folder does not exist"]);
    assert_says(refusal("."), &["is a folder"]);
    assert_says(refusal("new/"), &["is a folder"]);
    assert_eq!(count(&folder), 0);
}

#[cfg(unix)]
#[test]
fn links_pipes_and_permissions_are_respected() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = TempDir::new().unwrap();
    let [plain, new, link, pipe] =
        ["plain", "new", "link", "pipe"].map(|it| folder.path().join(it));
    let mode = |path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    fs::write(&plain, "old").unwrap();
    WholeFile::save(&new, false, b"new").unwrap();
    assert_eq!(mode(&new), mode(&plain));

    fs::set_permissions(&plain, fs::Permissions::from_mode(0o600)).unwrap();
    symlink(&plain, &link).unwrap();
    WholeFile::save(&link, true, b"through").unwrap();
    assert!(link.is_symlink());
    assert_eq!((&*fs::read_to_string(&plain).unwrap(), mode(&plain)), ("through", 0o600));

    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    assert_says(WholeFile::save(&pipe, true, b"").unwrap_err(), &["a pipe"]);
}
