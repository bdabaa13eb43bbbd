var<uniform> lift: f32 = 0.0;
var<uniform> paint: vec3f = vec3f(1.0);
var<uniform> flutter: f32 = 0.0;
var pattern: texture_2d<f32>;

fn vertex(v: Vertex) -> Vertex {
    var out = v;
    let wave = noise(v.local + v.origin + v.color.rgb + vec3f(v.uv, time()));
    out.position += vec3f(0.0, lift, 0.0) + v.normal * wave * flutter;
    return out;
}

fn surface(s: Surface) -> Surface {
    var out = s;
    let woven = from_srgb(to_srgb(textureSample(pattern, texture_sampler, s.uv).rgb));
    out.color = vec4f(paint * woven, s.color.a);
    out.emissive = s.emissive + (s.position + s.local + s.to_eye) * flutter;
    return out;
}

fn light(s: Surface, l: Light) -> vec3f {
    return l.color * l.falloff * l.shadow * abs(dot(s.normal, l.direction));
}
