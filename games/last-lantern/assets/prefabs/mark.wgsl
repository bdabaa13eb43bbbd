// Paints a glowing model one flat colour, for rings on the ground.

var<uniform> tint: vec3f = vec3f(1.0);
// The share of its alpha that comes and goes.
var<uniform> pulse: f32 = 0.0;

fn surface(s: Surface) -> Surface {
    var out = s;
    out.color = vec4f(tint, s.color.a * (1.0 - pulse * (0.5 - 0.5 * cos(time() * 4.0))));
    out.emissive = vec3f(0.0);
    return out;
}
