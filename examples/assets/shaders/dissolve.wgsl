// Burns a surface away. Its shadow and its outline go with it.

// From 0, whole, to 1, gone.
var<uniform> amount: f32 = 0.4;
// Patches to a unit.
var<uniform> grain: f32 = 3.0;
var<uniform> ember: vec3f = vec3f(1.0, 0.45, 0.06);

fn surface(s: Surface) -> Surface {
    var out = s;
    let left = noise(s.local * grain) - amount;
    if left <= 0.0 {
        out.color.a = 0.0;
    } else if left < 0.06 && amount > 0.0 {
        out.color = vec4f(0.0, 0.0, 0.0, s.color.a);
        out.emissive = ember;
    }
    return out;
}
