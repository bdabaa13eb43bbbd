//! Unsaved work after a crash. Dropping a session tidies nothing, so that is one.

use dotglade_editor::{Place, SaveError};
use dotglade_game::Recipe;

use super::dragging::frame;
use super::styles::styles;
use super::*;

fn crash_after_an_edit(project: &Project) {
    let (mut session, context) = (project.open("level.json"), egui::Context::default());
    set_range(&mut session, "lamp", 3.0);
    session.new_scene();
    session.insert("Add", Place::End, r#"{"id": "idea"}"#);
    (0..70).for_each(|_| frame(&context, &mut session, Vec::new(), |_| {}));
    assert!(project.open("level.json").recoverable().is_empty(), "it is still running");
}

fn files_kept(project: &Project) -> usize {
    std::fs::read_dir(project.recovery()).unwrap().count()
}

#[test]
fn work_is_offered_until_it_is_saved() {
    let project = project_with(&styles()[2].1);
    crash_after_an_edit(&project);
    drop(project.open("level.json"));
    let mut session = project.open("level.json");
    assert_eq!(session.recoverable(), ["level.json", "untitled.json"]);
    session.recover();
    drop(session);

    let mut session = project.session(Recipe::default());
    session.recover();
    assert!(session.find("idea").is_some() && session.tabs()[1].is_untitled());
    session.close(1);
    assert_eq!((range(&session, "lamp"), session.unsaved()), (3.0, vec![0]));
    session.save(0).unwrap();
    assert_eq!((files_kept(&project), &project.bytes("level.json")[..2]), (0, &[0xff, 0xfe][..]));
}

#[test]
fn discarded_work_is_not_offered_again() {
    let project = project_with(LEVEL);
    crash_after_an_edit(&project);
    let mut session = project.open("level.json");
    session.discard_recovery();
    assert_eq!((files_kept(&project), session.text()), (0, LEVEL));
    set_range(&mut session, "lamp", 3.0);
    session.keep_recovery();
    assert_ne!(files_kept(&project), 0);
    session.discard_all();
    assert_eq!(files_kept(&project), 0);
}

#[test]
fn work_on_a_file_that_has_changed_since_is_a_conflict() {
    let project = project_with(LEVEL);
    crash_after_an_edit(&project);
    project.write("level.json", format!("// Newer\n{LEVEL}"));
    let mut session = project.open("level.json");
    session.recover();
    assert_eq!(session.save(0), Err(SaveError::Conflict));
}

#[test]
fn another_folders_work_is_left_alone() {
    let (project, other) = (project_with(LEVEL), project_with(LEVEL));
    crash_after_an_edit(&project);
    let source = dotglade_assets::FolderSource::game(other.root());
    Session::new(Recipe::default(), other.root(), source, Some(project.recovery()))
        .discard_recovery();
    assert_eq!(project.open("level.json").recoverable().len(), 2);
}

#[test]
fn a_copy_that_cannot_be_kept_is_told_of() {
    let (project, mut session) = open_level();
    std::fs::write(project.recovery(), "in the way").unwrap();
    set_range(&mut session, "lamp", 3.0);
    session.keep_recovery();
    assert_refused(&session, "crash");
}
