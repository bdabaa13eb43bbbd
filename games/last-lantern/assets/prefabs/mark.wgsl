// Paints a glowing model one flat colour, for rings on the ground.

var<uniform> tint: vec3f = vec3f(1.0);

fn surface(s: Surface) -> Surface {
    var out = s;
    out.color = vec4f(tint, s.color.a);
    out.emissive = vec3f(0.0);
    return out;
}
