//! `dotglade inspect`.

use serde_json::{Value, json};

use crate::content::write_kite;
use crate::sandbox::{Sandbox, assert_has};

#[test]
fn a_model_is_described_at_rest_and_in_a_clip() {
    let sandbox = Sandbox::with(&[]);
    write_kite(&sandbox);
    let report = |flags: &str| -> Value {
        let said = sandbox.run(0, &format!("inspect kite.gltf --json {flags}"));
        serde_json::from_str(&said.out).unwrap()
    };
    let rest = report("");
    assert_eq!(rest["triangles"], 1);
    assert_eq!(rest["clips"], json!([{"name": "Fly", "duration": 0.5}]));
    assert_eq!(rest["bounds"], json!({"min": [0.0, 0.0, 0.0], "max": [1.0, 1.0, 0.0]}));
    for clip in ["0", "fly"] {
        let halfway = report(&format!("--clip {clip} --time 0.25"));
        assert_eq!(halfway["bounds"], json!({"min": [5.0, 0.0, 0.0], "max": [6.0, 1.0, 0.0]}));
    }
    let text = sandbox.run(0, "inspect kite.gltf").out;
    assert_has(&text, &["Triangles: 1", "0.50 s  Fly", "Sail  [mesh]", "[camera]"]);
}

#[test]
fn a_clip_or_camera_that_the_model_lacks_is_told_with_those_it_has() {
    let sandbox = Sandbox::with(&[]);
    write_kite(&sandbox);
    for command in ["inspect", "run", "render --out a.png"] {
        let said = sandbox.run(1, &format!("{command} kite.gltf --clip Fli"));
        assert_has(&said.err, &["kite.gltf: ", "Did you mean \"Fly\"?", "0 Fly"]);
    }
    let said = sandbox.run(1, "render kite.gltf --camera 1 --out a.png");
    assert_has(&said.err, &["kite.gltf: it has no camera 1: it has 1"]);
}
