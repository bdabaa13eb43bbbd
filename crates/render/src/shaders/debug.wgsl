// Pictures of the renderer's own data. The cases follow `DebugView`.

// A depth texture can only be compared with, on GL, so its value is found by halving.
fn atlas_depth(uv: vec2f, layer: i32) -> f32 {
    var depth = 0.0;
    for (var jump = 0.5; jump > 1e-4; jump *= 0.5) {
        let open = textureSampleCompareLevel(shadow_atlas, shadow_sampler, uv, layer, depth + jump);
        depth += select(jump, 0.0, open > 0.5);
    }
    return depth;
}

// A tile that no light has any more keeps what was last drawn in it.
fn is_in_a_tile(uv: vec2f, layer: i32) -> bool {
    for (var index = 0u; index < veiled(frame.sun_count + frame.local_count); index++) {
        let views = frame_word(frame.lights + index * LIGHT_WORDS + 3u).xy;
        for (var k = 0u; k < views.y; k++) {
            let tile = frame_floats(views.x + (k + 1u) * SHADOW_VIEW_WORDS - 1u);
            if i32(tile.w) == layer && all(abs(uv - tile.xy) <= vec2f(tile.z)) {
                return true;
            }
        }
    }
    return false;
}

fn atlas_picture(at: vec2f) -> vec3f {
    let side = min(frame.texels.x, frame.texels.y) - 16.0;
    let in_layers = ((at - frame.texels * 0.5) / side + 0.5) * 2.0;
    if any(in_layers < vec2f(0.0)) || any(in_layers >= vec2f(2.0)) {
        return vec3f(0.15, 0.15, 0.25);
    }
    let layer = i32(in_layers.x) + 2 * i32(in_layers.y);
    if !is_in_a_tile(fract(in_layers), layer) {
        return vec3f(0.08, 0.08, 0.14);
    }
    return vec3f(pow(atlas_depth(fract(in_layers), layer), 0.35));
}

fn bins_picture(at: vec2f) -> vec3f {
    var walk = walk_lights(at);
    var count = -f32(frame.sun_count);
    while next_light(&walk) != NO_LIGHT {
        count += 1.0;
    }
    let heat = log2(1.0 + count) / 5.0;
    let shown = saturate(vec3f(heat * 2.0 - 0.5, 1.2 - abs(heat * 3.0 - 1.5), 0.7 - heat * 2.0));
    return mix(encode_srgb(textureLoad(source, vec2i(at), 0).rgb), shown, select(0.0, 0.7, count > 0.0));
}

fn debug_picture(at: vec2f) -> vec3f {
    let here = read_texel(vec2i(at));
    let drawn = f32(here.group != 0u);
    switch frame.debug_view {
        case 1u: {
            return (here.normal * 0.5 + 0.5) * drawn;
        }
        case 2u: {
            // Darker with distance, with a contour at every unit.
            return vec3f(40.0 / (40.0 + here.ahead) * (0.85 + 0.15 * fract(here.ahead))) * drawn;
        }
        case 3u: {
            let bits = scramble(here.group);
            return (vec3f(vec3u(bits, bits >> 8u, bits >> 16u) & vec3u(255u)) / 320.0 + 0.2) * drawn;
        }
        case 4u: {
            let mark = kept_mark(vec2i(at));
            return select(vec3f(0.15 * drawn), vec3f(1.0, 1.0, f32(mark != RIDGE)), mark != 0u);
        }
        case 5u: {
            return bins_picture(at);
        }
        default: {
            return atlas_picture(at);
        }
    }
}

@fragment
fn show_debug(covered: Cover) -> @location(0) vec4f {
    return vec4f(decode_srgb(debug_picture(covered.at.xy)), 1.0);
}
