//! Folders and memory as sources.

use std::fs;

use dotglade_assets::*;
use tempfile::TempDir;

use crate::fixtures::assert_says;

/// `outside.txt` and `game/Art/Hero.txt`.
fn folder() -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::create_dir_all(folder.path().join("game/Art")).unwrap();
    fs::write(folder.path().join("game/Art/Hero.txt"), "hero").unwrap();
    fs::write(folder.path().join("outside.txt"), "outside").unwrap();
    folder
}

#[test]
fn only_a_loose_path_may_leave_its_folder() {
    let folder = folder();
    let root = folder.path().join("game");
    let absolute = folder.path().join("outside.txt").display().to_string();
    for path in ["../outside.txt", "Art/../../outside.txt", &absolute].map(AssetPath::new) {
        assert_says(FolderSource::game(&root).read(&path).unwrap_err(), "out of the game's folder");
        assert_eq!(FolderSource::game(&root).version(&path), None);
        assert_eq!(FolderSource::loose(&root).read(&path).unwrap(), b"outside");
    }
}

#[cfg(unix)]
#[test]
fn a_link_may_not_lead_out_of_a_game() {
    use std::os::unix::fs::symlink;
    let folder = folder();
    let root = folder.path().join("game");
    symlink("../outside.txt", root.join("file")).unwrap();
    symlink("..", root.join("up")).unwrap();
    symlink("Art/Hero.txt", root.join("within")).unwrap();
    symlink("game", folder.path().join("linked-game")).unwrap();
    let source = FolderSource::game(folder.path().join("linked-game"));
    for path in ["file", "up/outside.txt", "UP/Outside.txt"] {
        assert_says(source.read(&path.into()).unwrap_err(), "a symbolic link");
    }
    assert_eq!(source.read(&"within".into()).unwrap(), b"hero");
}

#[test]
fn letter_case_is_forgiven_and_slips_are_pointed_out() {
    let folder = folder();
    let (disk, memory) = (FolderSource::game(folder.path().join("game")), MemorySource::new());
    memory.insert("Art/Hero.txt", "hero");
    for source in [&disk as &dyn Source, &memory] {
        assert_eq!(source.read(&"art\\HERO.TXT".into()).unwrap(), b"hero");
        assert!(source.version(&"art/hero.txt".into()).is_some());
        assert_says(source.read(&"Art/Hreo.txt".into()).unwrap_err(), "Hero.txt\"?");
        assert_eq!(source.read(&"Art/castle.glb".into()).unwrap_err().to_string(), "no such file");
    }
    assert_says(
        disk.read(&"Arts/Hero.txt".into()).unwrap_err(),
        "no folder \"Arts\". Did you mean \"Art\"?",
    );
}

#[cfg(target_os = "linux")]
#[test]
fn two_files_that_differ_only_in_case_are_not_guessed_between() {
    let folder = folder();
    fs::write(folder.path().join("game/Art/hero.txt"), "other").unwrap();
    let source = FolderSource::game(folder.path().join("game"));
    assert_eq!(source.read(&"Art/hero.txt".into()).unwrap(), b"other");
    assert_says(
        source.read(&"Art/HERO.txt".into()).unwrap_err(),
        "could mean \"Hero.txt\" or \"hero.txt\"",
    );
}

#[test]
fn only_regular_files_within_the_limit_are_read() {
    let folder = folder();
    let source = FolderSource::loose(folder.path());
    assert_says(source.read(&"game".into()).unwrap_err(), "a folder, not a file");
    #[cfg(unix)]
    {
        fs::File::create(folder.path().join("huge")).unwrap().set_len((1 << 30) + 1).unwrap();
        assert_says(source.read(&"huge".into()).unwrap_err(), "limit of 1 GiB");
        let _socket = std::os::unix::net::UnixListener::bind(folder.path().join("socket")).unwrap();
        assert_says(source.read(&"socket".into()).unwrap_err(), "not a regular file");
    }
}

#[test]
fn a_version_changes_when_a_file_appears_or_is_renamed_over() {
    let folder = folder();
    let (source, path) = (FolderSource::game(folder.path()), AssetPath::new("a.txt"));
    let (file, draft) = (folder.path().join("a.txt"), folder.path().join("draft"));
    assert_eq!(source.version(&path), None);
    fs::write(&file, "one").unwrap();
    let first = source.version(&path).unwrap();
    assert_eq!(source.version(&path), Some(first));

    fs::write(&draft, "two").unwrap();
    let same_date = file.metadata().unwrap().modified().unwrap();
    fs::File::options().write(true).open(&draft).unwrap().set_modified(same_date).unwrap();
    fs::rename(draft, file).unwrap();
    assert_ne!(source.version(&path).unwrap(), first);
}

#[test]
fn a_file_is_described_as_the_user_would_type_it() {
    let path = AssetPath::new("art/a.png");
    assert_eq!(FolderSource::game("game").describe(&path).replace('\\', "/"), "game/art/a.png");
    assert_eq!(FolderSource::loose("").describe(&path), "art/a.png");
    assert_eq!(FolderSource::loose(".").describe(&path), "art/a.png");
}
