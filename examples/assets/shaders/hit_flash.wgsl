// Paints a surface one flat colour for a moment. Set `flash` to 1 on a hit, and let it fall to 0.

var<uniform> flash: f32 = 0.0;
var<uniform> flash_color: vec3f = vec3f(1.0);

fn surface(s: Surface) -> Surface {
    var out = s;
    // In three steps, as it would be drawn by hand.
    let strength = ceil(saturate(flash) * 3.0) / 3.0;
    out.color = vec4f(s.color.rgb * (1.0 - strength), s.color.a);
    out.emissive = mix(s.emissive, flash_color, strength);
    return out;
}
