//! The asset browser.

use crate::hierarchy::TORCH;
use crate::project::Project;
use crate::rig::Rig;

const LEVEL: &str = r#"{"entities": [{"id": "wall", "Material": {}}]}"#;

fn with_assets() -> Rig {
    let project = Project::new(&[
        ("level.json", LEVEL),
        ("input.json", r#"{"actions": {}}"#),
        ("notes.txt", ""),
        (".git/hidden.json", LEVEL),
        ("props/lit/torch.json", TORCH),
    ]);
    project.write("props/Gem.GLB", include_bytes!("../../../starter/assets/gem.glb"));
    let brick = image::RgbaImage::from_pixel(4, 4, image::Rgba([170, 80, 60, 255]));
    brick.save(project.root().join("props/brick.png")).unwrap();
    let session = project.open("level.json");
    Rig::over(project, session, false)
}

fn tiles(rig: &Rig) -> Vec<String> {
    rig.labels().into_iter().filter(|label| label.starts_with('/')).collect()
}

#[test]
fn folders_open_and_a_search_looks_in_all_of_them() {
    let mut rig = with_assets();
    assert_eq!(tiles(&rig), ["/props", "/input.json", "/level.json"]);
    rig.double_click("/props");
    assert_eq!(tiles(&rig), ["/props/lit", "/props/brick.png", "/props/Gem.GLB"]);
    rig.screenshot("browser");
    rig.click("Unfold props");
    rig.click("Go to /props/lit");
    assert_eq!(tiles(&rig), ["/props/lit/torch.json"]);
    rig.click("Up a folder");
    rig.type_into("Search files", "scene");
    assert_eq!(tiles(&rig), ["/level.json", "/props/lit/torch.json"]);
}

#[test]
fn a_double_click_opens_a_scene_and_no_other_json() {
    let mut rig = with_assets();
    rig.double_click("/input.json");
    assert_eq!(rig.session().path().as_str(), "level.json");
    rig.type_into("Search files", "TORCH");
    rig.double_click("/props/lit/torch.json");
    assert_eq!(rig.text(), TORCH);
    assert!(rig.has("flame") && !rig.has("wall"));
}

#[test]
fn files_are_dropped_on_the_tree_and_on_fields_of_their_kind() {
    let mut rig = with_assets();
    rig.click("wall");
    rig.type_into("Search files", "props");
    let mut drop_on = |file: &str, label: &str| {
        rig.drag(rig.rect(file).center(), rig.rect(label).center());
        serde_json::from_str::<serde_json::Value>(&rig.text()).unwrap()["entities"].take()
    };
    assert!(drop_on("/props/Gem.GLB", "Material.texture")[0]["Material"]["texture"].is_null());
    assert_eq!(
        drop_on("/props/brick.png", "Material.texture")[0]["Material"]["texture"],
        "props/brick.png"
    );
    assert_eq!(
        drop_on("/props/Gem.GLB", "wall")[0]["children"][0]["Model"]["path"],
        "props/Gem.GLB"
    );
    assert_eq!(
        drop_on("/props/lit/torch.json", "Select nothing")[1]["prefab"],
        "props/lit/torch.json"
    );
    assert_eq!(rig.session().findings(), []);
}

#[test]
fn files_that_come_and_go_are_noticed_but_not_in_every_frame() {
    let mut rig = with_assets();
    rig.click("Go to /props");
    rig.wait(2.0);
    rig.write("props/new.wgsl", "");
    rig.run();
    assert!(!rig.has("/props/new.wgsl"));
    rig.wait(2.0);
    assert!(rig.has("/props/new.wgsl"));
    std::fs::remove_dir_all(rig.root().join("props")).unwrap();
    rig.wait(2.0);
    assert_eq!(tiles(&rig), ["/input.json", "/level.json"]);
}
