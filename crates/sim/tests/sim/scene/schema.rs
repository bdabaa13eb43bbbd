use serde_json::{Value, json};

use super::Game;

#[test]
fn a_games_own_component_is_described() {
    let schema = Game::with(&[]).scenes.schema();
    let definitions = &schema["definitions"];
    assert_eq!(
        definitions["an-entity"]["properties"]["Guard"],
        json!({"$ref": "#/definitions/Guard"})
    );
    assert_eq!(definitions["Guard"]["description"], "A game's own component.");
    let fields = &definitions["Guard"]["properties"];
    let health = json!({
        "type": "integer", "minimum": 1, "maximum": 100, "default": 10,
        "description": "Hits that it can take.",
    });
    assert_eq!(fields["health"], health);
    let docs = ["Lets anyone pass.", ""];
    assert_eq!(
        fields["mood"],
        json!({"enum": ["calm", "on_edge"], "enumDescriptions": docs, "default": "calm"})
    );
    assert_eq!(fields["weapon"]["default"]["damage"], 5);
}

#[test]
fn every_link_leads_somewhere() {
    let schema = Game::with(&[]).scenes.schema();
    let (mut unvisited, mut links) = (vec![&schema], 0);
    while let Some(part) = unvisited.pop() {
        if let Some(link) = part.get("$ref").and_then(Value::as_str) {
            assert!(schema.pointer(&link[1..]).is_some(), "{link}");
            links += 1;
        }
        unvisited.extend(part.as_array().into_iter().flatten());
        unvisited.extend(part.as_object().into_iter().flat_map(|object| object.values()));
    }
    assert!(links > 20);
}

#[test]
fn each_default_reads_back_as_the_default() {
    let game = Game::with(&[]);
    let schema = game.scenes.schema();
    for info in game.scenes.registry().components() {
        let fields = schema["definitions"][info.name()]["properties"].as_object().unwrap();
        let defaults: Value =
            fields.iter().map(|(name, field)| (name, field["default"].clone())).collect();
        let game =
            Game::playing(&[("a.json", &json!({"id": "a", info.name(): defaults}).to_string())]);
        assert_eq!(info.read(&game.world, game.entity("a")), Some(info.table().defaults()));
    }
}
