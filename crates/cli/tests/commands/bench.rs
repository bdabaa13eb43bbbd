//! `dotglade bench`.

use serde_json::Value;

use crate::content::{SQUARE, scene};
use crate::sandbox::{Sandbox, assert_has};

fn names(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|row| row["name"].as_str().unwrap()).collect()
}

#[test]
fn it_reports_both_times() {
    let sandbox = Sandbox::with(&[("a.json", &scene(SQUARE))]);
    let said = sandbox.run(0, "bench a.json --json --size 80x60 --frames 3");
    let report: Value = serde_json::from_str(&said.out).unwrap();
    let figure = |key: &str| report[key].as_f64().unwrap();
    assert_eq!(report["frames"], 3);
    // The clock of CPU time may be too coarse to see so little work.
    assert!(figure("cpu_ms") >= 0.0 && figure("cpu_p99_ms") >= figure("cpu_median_ms"));
    assert!(figure("frame_ms") > 0.0 && figure("first_frame_ms") > figure("load_ms"));
    assert_eq!(report.get("spans"), None);
}

#[test]
fn a_profile_names_the_passes_and_a_trace_holds_every_span() {
    let sandbox = Sandbox::with(&[("a.json", &scene(SQUARE))]);
    let line = "bench a.json --size 80x60 --frames 3 --profile";
    assert_has(&sandbox.run(0, line).out, &["CPU, ms a frame", "GPU, ms a frame"]);
    let said = sandbox.run(0, &format!("{line} --json --trace trace.json"));
    let report: Value = serde_json::from_str(&said.out).unwrap();
    // Not every device has a clock.
    let passes = names(&report["passes"]);
    assert!(passes.is_empty() || passes == ["depth", "opaque", "window"], "{passes:?}");
    let spans = names(&report["spans"]);
    assert!(spans.contains(&"draw") && !spans.contains(&"load"), "{spans:?}");

    let trace: Value = serde_json::from_slice(&sandbox.read("trace.json")).unwrap();
    let events = names(&trace["traceEvents"]);
    let count = |name| events.iter().filter(|&&event| event == name).count();
    // Four frames are the warm-up.
    assert_eq!([count("load"), count("tick"), count("draw")], [1, 7, 7]);
}

/// `veiled` in `common.wgsl` says how a shader can make the driver grow, by megabytes a frame.
#[cfg(target_os = "linux")]
#[test]
fn the_driver_takes_no_more_memory_for_more_frames() {
    let scene = r#"{"entities": [
        {"Transform": {"position": [8, 7, 8], "rotation": [-30, 45, 0]}, "Fog": {},
         "Camera": {"resolution": 24, "texels_per_unit": 4}, "Velocity": {"linear": [1, 0, 0]}},
        {"Transform": {"rotation": [-50, 20, 0]}, "Sun": {}, "Clouds": {}, "LightShafts": {}},
        {"Transform": {"scale": [4, 1, 4]}, "Shape": {}, "Grass": {}},
        {"Transform": {"scale": [9, 1, 9]}, "Shape": {"kind": "plane"}, "Water": {}},
        {"Transform": {"position": [0, 1, 0]}, "Shape": {}, "SeeThrough": {}, "Outline": {},
         "Particles": {}, "Velocity": {"angular": [0, 90, 0]}},
        {"UiNode": {}, "Text": {"text": "A"}, "Canvas": {"resolution": "window"}}
    ]}"#;
    let sandbox = Sandbox::with(&[("a.json", scene)]);
    let peak_kib = |frames: u32| {
        let mut command = sandbox.command(&format!("bench a.json --size 32x24 --frames {frames}"));
        let mut child = command.stdout(std::process::Stdio::null()).spawn().unwrap();
        let (status, mut peak) = (format!("/proc/{}/status", child.id()), 0);
        while child.try_wait().unwrap().is_none() {
            let text = std::fs::read_to_string(&status).unwrap_or_default();
            let line = text.lines().find_map(|line| line.strip_prefix("VmHWM:"));
            peak = line.map_or(peak, |line| line.trim_end_matches("kB").trim().parse().unwrap());
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        assert!(child.wait().unwrap().success());
        peak
    };
    // The first run fills the driver's cache, which takes memory of its own.
    let [_, few, many] = [1, 10, 70].map(peak_kib);
    assert!(many < few + 30_000, "{few} KiB, and then {many}");
}
