use std::{fs, io};

use dotglade_storage::write_atomically;

#[test]
fn a_write_that_fails_halfway_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new/out.txt");
    write_atomically(&path, |file| file.write_all(b"old")).unwrap();
    let problem = write_atomically(&path, |file| {
        file.write_all(&[0; 100_000])?;
        Err(io::ErrorKind::StorageFull.into())
    });
    assert!(problem.unwrap_err().to_string().contains("out.txt: cannot write this: no storage"));
    assert_eq!(fs::read(&path).unwrap(), b"old");
    assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 1);
}
