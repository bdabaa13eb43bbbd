use super::*;

const SURFACE: &str = "fn surface(s: Surface) -> Surface { return s; }";

fn fault_of(user: &str) -> (Option<u32>, String) {
    let Err(fault) = Program::compile(user) else { panic!("this compiled:\n{user}") };
    (fault.line, fault.cause)
}

#[test]
fn the_engines_own_shaders_are_valid() {
    faults::validate(&Program::standard().source, &Program::standard().source).unwrap();
    let outdoors = Program::standard().source.clone() + outdoor_passes();
    faults::validate(&outdoors, &outdoors).unwrap();
    faults::validate(&screen_passes(), &screen_passes()).unwrap();
    Program::compile("fn post(p: Pixel) -> vec3f { return picture(p.uv); }").unwrap();
}

#[test]
fn a_user_may_take_any_name_that_is_not_a_hook() {
    let user = "const frame = 1.0; struct Ramp { a: f32 }\nfn project() -> f32 { return frame; }\n\
                fn noise(x: f32) -> f32 { return x; }\nvar<uniform> at: f32; var<uniform> time: f32;";
    Program::compile(&format!("{user}\n{SURFACE}")).unwrap();
}

#[test]
fn faults_name_the_users_line_and_the_cause() {
    let inside =
        |body| format!("// one\nfn surface(s: Surface) -> Surface {{\n{body}\nreturn s;\n}}\n");
    let cases = [
        (inside("let a = sine(1.0);"), 3, "sine"),
        (inside("let a = s.colour;"), 3, "colour"),
        (inside("let a: f32 = s.color;"), 3, "f32"),
        (inside("let a = s.color + s.uv;"), 3, "vec2<f32>"),
        (inside("if true {"), 2, "never closed"),
        (format!("{SURFACE}\n\nconst a = 1"), 3, ";"),
        ("\nfn surface(s: Surface) -> vec4f { return s.color; }".to_owned(), 2, "-> Surface"),
        ("\nfn light(l: Light) -> vec3f { return l.color; }".to_owned(), 2, "s: Surface, l: Light"),
        ("\n\nfn surfcae(s: Surface) -> Surface { return s; }".to_owned(), 3, "hook \"surface\""),
        (format!("var<uniform> m: mat4x4f;\n{SURFACE}"), 1, "vec4f"),
        (format!("{SURFACE}\n@group(0) @binding(0) var t: texture_2d<f32>;"), 2, "@group"),
        (format!("{SURFACE}\nvar s: sampler;"), 2, "texture_sampler"),
        (format!("{SURFACE}\nfn post(p: Pixel) -> vec3f {{ return p.color; }}"), 2, "own"),
        (inside(&"(".repeat(100_000)), 3, "nest"),
    ];
    for (user, line, word) in cases {
        let (found_line, cause) = fault_of(&user);
        assert!(found_line == Some(line) && cause.contains(word), "{word}: {found_line:?} {cause}");
    }
    assert!(fault_of("// nothing").1.contains("no hook"));
}

#[test]
fn declarations_in_comments_do_not_count() {
    let user = format!("/* a /* nested */ fn vertex() */ // fn post(\r\n{SURFACE}");
    let program = Program::compile(&user).unwrap();
    assert!(program.hooks_surface && !program.hooks_vertex && program.kind == ProgramKind::Mesh);
}

/// Native GL has more than WebGL2, so the picture tests alone would let such a feature slip in.
#[test]
fn every_entry_point_translates_to_webgl2() {
    use naga::back::glsl;

    let post = "fn post(p: Pixel) -> vec3f { return light_at(scene_position(p.uv), p.color); }";
    let post = Program::compile(post).unwrap();
    let options = glsl::Options {
        version: glsl::Version::Embedded { version: 300, is_webgl: true },
        ..Default::default()
    };
    let mut translated = 0;
    let meshes = Program::standard().source.clone() + outdoor_passes();
    for source in [&meshes, &post.source, &screen_passes()] {
        let module = naga::front::wgsl::parse_str(source).unwrap();
        let info =
            naga::valid::Validator::new(Default::default(), naga::valid::Capabilities::all())
                .validate(&module)
                .unwrap();
        let all_on =
            module.overrides.iter().map(|(_, item)| (item.name.clone().unwrap(), 1.0)).collect();
        for entry in &module.entry_points {
            let chosen = Some((entry.stage, entry.name.as_str()));
            let (module, info) =
                naga::back::pipeline_constants::process_overrides(&module, &info, chosen, &all_on)
                    .unwrap();
            let stage = glsl::PipelineOptions {
                shader_stage: entry.stage,
                entry_point: entry.name.clone(),
                multiview: None,
            };
            let mut text = String::new();
            glsl::Writer::new(&mut text, &module, &info, &options, &stage, Default::default())
                .and_then(|mut writer| writer.write())
                .unwrap_or_else(|error| panic!("{}: {error}", entry.name));
            for newer in
                ["findLSB", "findMSB", "bitCount", "bitfield", "packUnorm4x8", "textureGather"]
            {
                assert!(!text.contains(newer), "{} uses {newer}", entry.name);
            }
            translated += 1;
        }
    }
    assert!(translated > 26);
}
