// An old television. Run it at the "window" stage, where a texel is several pixels high.

var<uniform> curve: f32 = 0.06;
var<uniform> scanlines: f32 = 0.45;
var<uniform> vignette: f32 = 0.5;

fn post(p: Pixel) -> vec3f {
    let centred = p.uv * 2.0 - 1.0;
    let bent = centred * (1.0 + curve * centred.yx * centred.yx);
    if any(abs(bent) > vec2f(1.0)) {
        return vec3f(0.0);
    }
    let uv = bent * 0.5 + 0.5;
    // The three guns do not quite meet.
    let apart = vec2f(1.0 / p.size.x, 0.0);
    let color = vec3f(picture(uv + apart).r, picture(uv).g, picture(uv - apart).b);
    let gap = smoothstep(0.45, 0.85, fract(p.texel.y));
    let corners = dot(centred, centred) * 0.5;
    return color * (1.0 + scanlines * (0.35 - gap)) * (1.0 - vignette * corners * corners);
}
