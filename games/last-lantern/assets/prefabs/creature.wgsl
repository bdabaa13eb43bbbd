// Lets a creature be made out in the dark, flashes it when it is hit, and shrouds the Snuffer.

var<uniform> flash: f32 = 0.0;
var<uniform> shroud: f32 = 0.0;
var<uniform> glow: f32 = 0.07;

fn surface(s: Surface) -> Surface {
    var out = s;
    let rim = step(dot(s.normal, s.to_eye), 0.5);
    let veil = from_srgb(mix(vec3f(0.2, 0.15, 0.32), vec3f(0.66, 0.42, 0.85), rim));
    let own = s.emissive + mix(s.color.rgb * glow, veil, shroud);
    let white = step(0.01, flash);
    out.color = vec4f(s.color.rgb * (1.0 - white) * (1.0 - 0.85 * shroud), s.color.a);
    out.emissive = mix(own, vec3f(1.0, 0.94, 0.8), white);
    return out;
}
