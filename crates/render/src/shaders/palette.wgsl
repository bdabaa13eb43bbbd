// Gives each texel the palette's nearest colour. An entry is its Oklab, then its linear colour.

// `oklab` in `plan/palette.rs` is the same.
fn oklab(color: vec3f) -> vec3f {
    let cones = color * mat3x3f(
        0.4122214708, 0.5363325363, 0.0514459929,
        0.2119034982, 0.6806995451, 0.1073969566,
        0.0883024619, 0.2817188376, 0.6299787005,
    );
    return pow(max(cones, vec3f(1e-12)), vec3f(1.0 / 3.0)) * mat3x3f(
        0.2104542553, 0.7936177850, -0.0040720468,
        1.9779984951, -2.4285922050, 0.4505937099,
        0.0259040371, 0.7827717662, -0.8086757660,
    );
}

@fragment
fn map_to_palette(covered: Cover) -> @location(0) vec4f {
    let wanted = oklab(textureLoad(source, vec2i(covered.at.xy), 0).rgb);
    var best = 0u;
    var least = 1e9;
    for (var entry = 0u; entry < veiled(frame.palette_count); entry++) {
        let off = frame_floats(frame.palette + entry * 2u).xyz - wanted;
        if dot(off, off) < least {
            best = entry;
            least = dot(off, off);
        }
    }
    return frame_floats(frame.palette + best * 2u + 1u);
}
