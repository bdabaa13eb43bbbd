// Wide outlines by jump flooding. The mask (`first_input`) holds each outlined texel's style and
// distance ahead. A seed (`second_input`) is a place in the mask, a width in 256ths, and a style.
// The mask and the seeds reach past the picture by a margin, for objects that are just out of view.

// Styles are numbered from 1: a colour, then width, softness and whether it shows through walls.
fn style_numbers(style: u32) -> vec4f {
    return frame_floats(frame.outline_styles + style * 2u - 1u);
}

// The style of the outlined mesh that shows at a place in the mask, or 0. What is sunk in the floor
// does not show, so the band runs along the floor and stays closed.
fn style_showing(at: vec2i) -> u32 {
    let mask = textureLoad(first_input, at, 0).xy;
    if mask.x == 0u {
        return 0u;
    }
    let in_picture = at - frame.outline_margin;
    let ahead = bitcast<f32>(mask.y);
    let covered_up = all(in_picture == in_picture_bounds(in_picture))
        && read_texel(in_picture).ahead < ahead - texel_size(frame.camera, ahead) * 0.1;
    return select(mask.x, 0u, covered_up && style_numbers(mask.x).z == 0.0);
}

@fragment
fn seed_outlines(covered: Cover) -> @location(0) vec4u {
    let at = vec2i(covered.at.xy);
    let style = style_showing(at);
    if style == 0u {
        return vec4u();
    }
    return vec4u(vec2u(at), u32(style_numbers(style).x * 256.0), style);
}

// The argument is the length of the jump. Of the bands that reach a texel, the thinnest lies on top,
// so that a wide one does not swallow it. Until one does, distance counts from each band's rim, so
// that a thin outline does not cut into a wide one beside it.
@fragment
fn flood_outlines(covered: Cover) -> @location(0) vec4u {
    let at = vec2i(covered.at.xy);
    var best = vec4u();
    var least = vec2f(1e9);
    for (var k = 0; k < 9; k++) {
        let tap = at + vec2i(k % 3 - 1, k / 3 - 1) * i32(covered.argument);
        if any(tap < frame.flood_area.xy) || any(tap >= frame.flood_area.zw) {
            continue;
        }
        let seed = textureLoad(second_input, tap, 0);
        let beyond = distance(vec2f(seed.xy), vec2f(at)) - f32(seed.z) / 256.0;
        let rank = vec2f(select(1e6, f32(seed.z), beyond <= 0.001), beyond);
        if seed.w != 0u && (rank.x < least.x || (rank.x == least.x && rank.y < least.y)) {
            best = seed;
            least = rank;
        }
    }
    return best;
}

// The floor before an object's feet is nearer than the object, yet must not hide its band.
fn hides_band(scene: Texel, seed_ahead: f32, to_seed: vec2f) -> bool {
    let nearer = (seed_ahead - scene.ahead) / texel_size(frame.camera, seed_ahead);
    if scene.normal.y < 0.3 {
        return nearer > 1.5;
    }
    let nearer_at_seed = nearer - dot(scene.slope, to_seed);
    return nearer > 2.0 + length(to_seed) * 1.8 && nearer_at_seed > 1.5;
}

@fragment
fn paint_outlines(covered: Cover) -> @location(0) vec4f {
    let at = vec2i(covered.at.xy) + frame.outline_margin;
    let seed = textureLoad(second_input, at, 0);
    if seed.w == 0u || style_showing(at) != 0u {
        discard;
    }
    let style = style_numbers(seed.w);
    let to_seed = vec2f(seed.xy) - vec2f(at);
    let seed_ahead = bitcast<f32>(textureLoad(first_input, seed.xy, 0).y);
    let hidden = style.z == 0.0 && hides_band(read_texel(vec2i(covered.at.xy)), seed_ahead, to_seed);
    if hidden || length(to_seed) > style.x + 0.001 {
        discard;
    }
    let color = frame_floats(frame.outline_styles + seed.w * 2u - 2u);
    let fade = saturate((style.x + 1.001 - length(to_seed)) / (style.y * style.x + 1.0));
    return vec4f(color.rgb, color.a * fade * fade);
}
