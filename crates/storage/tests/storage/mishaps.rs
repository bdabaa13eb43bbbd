//! Kills and full disks, which happen to a child process: this test binary, run again.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs};

use dotglade_storage::Storage;

use crate::game::*;

const FOLDER: &str = "DOTGLADE_TEST_FOLDER";

/// Runs the test `name` under `wrapper`, with the variable that makes it act as the child.
fn child(wrapper: &[&str], name: &str, folder: &Path) -> Command {
    let mut command = Command::new("env");
    command.args(wrapper).arg(env::current_exe().unwrap());
    command.args(["--exact", &format!("mishaps::{name}"), "--nocapture"]).env(FOLDER, folder);
    command
}

fn numbered(number: u64, length: usize) -> Progress {
    Progress { diary: format!("{number:7} ").repeat(length / 8), ..coins(number) }
}

#[test]
fn a_kill_at_any_moment_of_saving_never_loses_the_last_good_save() {
    const LENGTH: usize = 20_000;
    if let Some(folder) = env::var_os(FOLDER) {
        let game = Game::new(Storage::folder(folder));
        for number in game.saves.peek::<Progress>("a").unwrap().coins + 1..100_000 {
            game.save("a", &numbered(number, LENGTH)).unwrap();
            println!("\nsaved {number}");
        }
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::new(Storage::folder(folder.path()));
    game.save("a", &numbered(0, LENGTH)).unwrap();
    let (mut rng, mut caught_writing) = (fastrand::Rng::with_seed(6), 0);
    for _ in 0..300 {
        let name = "a_kill_at_any_moment_of_saving_never_loses_the_last_good_save";
        let mut child = child(&[], name, folder.path()).stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        let mut saved = lines.filter_map(|line| line.strip_prefix("saved ")?.parse::<u64>().ok());
        let first = saved.next().unwrap();
        std::thread::sleep(Duration::from_micros(rng.u64(..8000)));
        child.kill().unwrap();
        child.wait().unwrap();
        let last = saved.last().unwrap_or(first);

        let restored = game.load::<Progress>("a").unwrap();
        let number = restored.data.coins;
        assert!(restored.notes.is_empty() && (last..=last + 1).contains(&number));
        assert_eq!(restored.data, numbered(number, LENGTH));
        let previous = fs::read_to_string(folder.path().join("save-a.json.previous")).unwrap();
        let holds = |number| previous.contains(&numbered(number, LENGTH).diary);
        assert!((holds(number) || holds(number - 1)) && previous.ends_with("}\n"));
        let unfinished = listing(folder.path()).len() - 2;
        assert!(unfinished <= 1, "each run clears what the one before left");
        caught_writing += unfinished;
    }
    println!("{caught_writing} of 300 kills came in the middle of a write");
    assert!(caught_writing > 0);
    game.save("a", &coins(0)).unwrap();
    assert_eq!(listing(folder.path()), ["save-a.json", "save-a.json.previous"]);
}

/// Saves more and more until it fails, and then again and again.
fn fill_the_disk(folder: &Path, cause: &str) {
    let mut game = Game::new(Storage::folder(folder));
    let data = |number: u64| numbered(number, number as usize * 3000);
    let failed = (1..1000).find(|&number| game.save("a", &data(number)).is_err()).unwrap();
    assert!(failed > 2);
    for slot in ["a", "b", "a"] {
        let problems = game.save(slot, &data(failed * 4)).unwrap_err();
        assert_says(problems, &[&format!("save-{slot}.json"), "cannot write this", cause]);
        let restored = game.load::<Progress>("a").unwrap();
        assert!(restored.data == data(failed - 1) && restored.notes.is_empty());
        assert_eq!(listing(folder), ["save-a.json", "save-a.json.previous"]);
    }
    println!("the old save is whole");
}

#[track_caller]
fn assert_survives(mut child: Command) {
    let output = child.output().unwrap();
    let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(output.status.success() && said.contains("the old save is whole"), "{said}");
}

#[test]
fn a_limit_on_file_size_leaves_the_old_save_whole() {
    if let Some(folder) = env::var_os(FOLDER) {
        return fill_the_disk(folder.as_ref(), "File too large");
    }
    let folder = tempfile::tempdir().unwrap();
    let limited = ["sh", "-c", "trap '' XFSZ; ulimit -f 40; exec \"$@\"", "sh"];
    assert_survives(child(
        &limited,
        "a_limit_on_file_size_leaves_the_old_save_whole",
        folder.path(),
    ));
}

#[test]
fn a_full_disk_leaves_the_old_save_whole() {
    if let Some(folder) = env::var_os(FOLDER) {
        return fill_the_disk(folder.as_ref(), "No space left");
    }
    let folder = tempfile::tempdir().unwrap();
    // In a namespace of its own, so that the mount ends with the child.
    let script = format!("mount -t tmpfs -o size=256k tmpfs \"${FOLDER}\" && exec \"$@\"");
    let mounted = ["unshare", "--map-root-user", "--mount", "sh", "-c", &script, "sh"];
    let trial = Command::new("env").args(mounted).arg("true").env(FOLDER, folder.path()).output();
    if !trial.unwrap().status.success() {
        return println!("skipped: a tmpfs cannot be mounted here");
    }
    assert_survives(child(&mounted, "a_full_disk_leaves_the_old_save_whole", folder.path()));
}
