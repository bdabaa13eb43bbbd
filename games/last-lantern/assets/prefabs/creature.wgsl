// Lets a creature be made out in the dark, flashes it when it is hit, and shrouds the Snuffer.

var<uniform> flash: f32 = 0.0;
var<uniform> shroud: f32 = 0.0;
var<uniform> glow: f32 = 0.13;

fn surface(s: Surface) -> Surface {
    var out = s;
    let rim = step(dot(s.normal, s.to_eye), 0.5);
    let veil = from_srgb(mix(vec3f(0.14, 0.12, 0.22), vec3f(0.48, 0.31, 0.69), rim));
    let own = s.emissive + mix(s.color.rgb * glow, veil, shroud);
    // In three steps, as it would be drawn by hand.
    let white = ceil(saturate(flash) * 3.0) / 3.0;
    out.color = vec4f(s.color.rgb * (1.0 - white) * (1.0 - 0.85 * shroud), s.color.a);
    out.emissive = mix(own, vec3f(1.0, 0.94, 0.8), white);
    return out;
}
