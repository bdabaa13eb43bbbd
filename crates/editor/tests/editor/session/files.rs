//! Saving, and files that change elsewhere.

use std::fs;
use std::path::Path;

use dotglade_assets::FolderSource;
use dotglade_editor::{Place, SaveError};
use dotglade_game::Recipe;

use super::*;

fn theirs() -> String {
    LEVEL.replace(r##""color": "#ffb060""##, r#""range": 20"#)
}

#[test]
fn opening_and_saving_changes_no_byte_of_any_shipped_scene() {
    let mut count = 0;
    for folder in ["examples/assets", "games/last-lantern/assets"] {
        let (root, project) =
            (Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(folder), Project::new(&[]));
        let mut scenes = Vec::new();
        for entry in walkdir::WalkDir::new(&root).into_iter().map(Result::unwrap) {
            let name = entry.path().strip_prefix(&root).unwrap().to_str().unwrap().to_owned();
            let text = name.ends_with(".json").then(|| fs::read_to_string(entry.path()).unwrap());
            if let Some(text) = text.filter(|text| text.contains("\"entities\"")) {
                project.write(&name, &text);
                scenes.push((name, text));
            }
        }
        let mut session = Session::new(
            Recipe::default(),
            project.root(),
            FolderSource::game(project.root()),
            None,
        );
        for (name, text) in scenes {
            session.open(&*name).unwrap();
            assert!(session.fault().is_none() && session.unsaved().is_empty(), "{name}");
            assert!(session.document().keys().all(|key| session.entity(key).is_some()), "{name}");
            // With its file gone, the save has to write it.
            fs::remove_file(project.root().join(&name)).unwrap();
            session.save(0).unwrap();
            assert_eq!(project.file(&name), text, "{name}");
            session.close(0);
            count += 1;
        }
    }
    assert!(count > 50, "{count}");
}

#[test]
fn a_failed_save_leaves_the_old_file_and_the_work() {
    let (project, mut session) = open_level();
    set_range(&mut session, "lamp", 3.0);
    let file = project.root().join("level.json");
    let usual = fs::metadata(&file).unwrap().permissions();
    let mut read_only = usual.clone();
    read_only.set_readonly(true);
    fs::set_permissions(&file, read_only).unwrap();
    assert!(matches!(session.save(0), Err(SaveError::Failed(_))));
    assert_refused(&session, "read-only");
    assert!(matches!(session.save_as(0, "level.json/a", false), Err(SaveError::Failed(_))));
    assert_eq!((&*project.file("level.json"), session.unsaved()), (LEVEL, vec![0]));
    assert_eq!(session.path().as_str(), "level.json");

    fs::set_permissions(&file, usual).unwrap();
    session.save(0).unwrap();
    assert_eq!((&*project.file("level.json"), session.unsaved()), (session.text(), vec![]));
}

#[test]
fn undoing_to_the_saved_text_leaves_nothing_unsaved() {
    let (_project, mut session) = open_level();
    set_range(&mut session, "lamp", 3.0);
    session.new_scene();
    assert_eq!(session.unsaved(), [0]);
    session.insert("Add", Place::End, "{}");
    assert_eq!((session.unsaved(), session.save(1)), (vec![0, 1], Err(SaveError::Untitled)));
    session.switch_to(0);
    session.undo();
    assert_eq!(session.unsaved(), [1]);
}

#[test]
fn saving_elsewhere_keeps_paths_and_asks_before_replacing() {
    let (project, mut session) = open_level();
    assert_eq!(session.save_as(0, "THINGS/torch", false), Err(SaveError::Exists));
    assert!(matches!(session.save_as(0, "../out.json", true), Err(SaveError::Failed(_))));
    session.save_as(0, "caves/deep", false).unwrap();
    assert_eq!(project.file("caves/deep.json"), LEVEL.replace("things/", "../things/"));
    assert_eq!((session.path().as_str(), session.unsaved()), ("caves/deep.json", vec![]));
    assert_eq!((range(&session, "gate/flame"), &*project.file("level.json")), (6.0, LEVEL));
}

#[test]
fn an_untitled_scene_can_be_undone_after_it_is_saved_in_a_folder() {
    let project = Project::new(&[]);
    let mut session = project.session(Recipe::default());
    session.insert("Add", Place::End, "{}");
    session.save_as(0, "levels/first", false).unwrap();
    assert_eq!(session.undo_name(), Some("Add"));
}

#[test]
fn a_name_in_another_letter_case_is_the_same_file() {
    let (_project, mut session) = open_level();
    session.open("Level.JSON").unwrap();
    assert_eq!((session.tabs().len(), session.path().as_str()), (1, "level.json"));
}

#[test]
fn a_clean_scene_follows_its_file_and_its_prefabs() {
    let (project, mut session) = open_level();
    let lamp = key(&session, "lamp");
    session.select([lamp]);
    project.write("level.json", theirs());
    session.check_files();
    assert_eq!((range(&session, "lamp"), session.selection()), (20.0, &[lamp][..]));
    project.write("things/torch.json", TORCH.replace('6', "17"));
    session.check_files();
    assert_eq!((range(&session, "gate/flame"), session.unsaved()), (17.0, vec![]));
    let loads = session.loads();
    set_range(&mut session, "lamp", 3.0);
    drop(session.assets());
    session.check_files();
    assert_eq!(session.loads(), loads);
}

#[test]
fn a_save_never_overwrites_an_outside_change_unasked() {
    let (project, mut session) = open_level();
    set_range(&mut session, "lamp", 3.0);
    project.write("level.json", theirs());
    assert_eq!(session.save(0), Err(SaveError::Conflict));
    assert_eq!(session.save_as(0, "level.json", true), Err(SaveError::Conflict));
    assert_eq!((project.file("level.json"), range(&session, "lamp")), (theirs(), 3.0));

    session.keep_mine(0);
    project.write("level.json", format!("// Again\n{}", theirs()));
    assert_eq!(session.save(0), Err(SaveError::Conflict));
    session.keep_mine(0);
    session.save(0).unwrap();
    assert_eq!(project.file("level.json"), session.text());
}

#[test]
fn taking_their_side_of_a_conflict_can_be_undone() {
    let (project, mut session) = open_level();
    set_range(&mut session, "lamp", 3.0);
    project.write("level.json", theirs());
    session.check_files();
    assert!(session.tabs()[0].has_conflict());
    session.take_theirs(0);
    assert_eq!((range(&session, "lamp"), session.unsaved()), (20.0, vec![]));
    session.undo();
    assert_eq!((range(&session, "lamp"), session.unsaved()), (3.0, vec![0]));
}

#[test]
fn a_scene_is_unsaved_for_as_long_as_its_file_is_gone() {
    let (project, mut session) = open_level();
    fs::remove_file(project.root().join("level.json")).unwrap();
    session.check_files();
    assert_eq!((session.text(), session.unsaved()), (LEVEL, vec![0]));
    project.write("level.json", theirs());
    session.check_files();
    assert_eq!((range(&session, "lamp"), session.unsaved()), (20.0, vec![]));
}

/// It runs itself again where no file may grow past a few kilobytes.
#[cfg(unix)]
#[test]
fn a_full_disk_leaves_the_old_file_whole() {
    if std::env::var_os("DOTGLADE_DISK_IS_SMALL").is_none() {
        let test = "session::files::a_full_disk_leaves_the_old_file_whole";
        let mut again = std::process::Command::new("sh");
        again.args(["-c", r#"trap '' XFSZ; ulimit -f 8; exec "$0" --exact "$1""#]);
        again.arg(std::env::current_exe().unwrap()).arg(test).env("DOTGLADE_DISK_IS_SMALL", "1");
        let said = String::from_utf8(again.output().unwrap().stdout).unwrap();
        return assert!(said.contains("ok. 1 passed"), "{said}");
    }
    let (project, mut session) = open_level();
    session.set(key(&session, "sign"), "Text", &["text"], Value::Text("long ".repeat(10_000)));
    assert!(matches!(session.save(0), Err(SaveError::Failed(_))));
    assert_refused(&session, "level.json: cannot write");
    assert_eq!((&*project.file("level.json"), session.unsaved()), (LEVEL, vec![0]));
    assert_eq!(fs::read_dir(project.root()).unwrap().count(), 2, "nothing is left behind");
}

#[test]
fn a_file_that_cannot_be_read_shows_why_and_is_never_overwritten() {
    let newer = LEVEL.replace("\"version\": 1", "\"version\": 2");
    for (broken, line) in [(LEVEL.replace(", \"Sun\"", " \"Sun\""), 5), (newer, 2)] {
        let (project, mut session) = open_level();
        project.write("level.json", &broken);
        session.check_files();
        for session in [&mut session, &mut project.open("level.json")] {
            assert_eq!(session.fault().unwrap().line, Some(line));
            session.undo();
            session.insert("Add", Place::End, "{}");
            assert_refused(session, "Mend the file");
            session.save(0).unwrap();
            assert_eq!(project.file("level.json"), broken);
        }
        project.write("level.json", LEVEL);
        session.check_files();
        assert_eq!((session.fault(), range(&session, "lamp")), (None, 8.0));
    }
    let project = project_with(b"{\"entities\": [{\"id\": \"caf\xe9\"}]}");
    let problem = project.session(Recipe::default()).open("level.json").unwrap_err();
    assert!(problem.cause.contains("UTF-8"), "{problem}");
}
