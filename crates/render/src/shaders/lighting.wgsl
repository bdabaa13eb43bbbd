// The lights that reach a point, and their shadows. `plan/lights.rs` lays the records out.

@group(2) @binding(0) var shadow_atlas: texture_depth_2d_array;
@group(2) @binding(1) var shadow_sampler: sampler_comparison;

override CLOUDS: bool = false;

const LIGHT_WORDS = 4u;
const SHADOW_VIEW_WORDS = 5u;

// One light as it arrives at one point.
struct Light {
    // Toward the light.
    direction: vec3f,
    // Linear, times the intensity.
    color: vec3f,
    // From 1 down to 0, with distance and across a spot's cone.
    falloff: f32,
    // 1 in the open, 0 in shadow.
    shadow: f32,
}

// 1 in the open, 0 in shadow, and -1 where the view does not reach.
fn shadow_in_view(address: u32, world: vec3f, normal: vec3f, to_light: vec3f) -> f32 {
    let through = Projector(
        frame_floats(address),
        frame_floats(address + 1u),
        frame_floats(address + 2u),
        frame_floats(address + 3u),
    );
    let size = texel_size(through, dot(through.ahead.xyz, world - through.origin.xyz));
    // A surface lies at most a texel behind its own picture in the map, at any slant.
    let clip = project(through, world + (normal * 1.1 + to_light * 0.5) * size);
    let at = clip.xyz / clip.w;
    if clip.w <= 0.0 || any(abs(at.xy) > 1.0 - vec2f(through.right.w, through.up.w)) {
        return -1.0;
    }
    // The tile's centre and half its size, in the atlas's UVs, and its layer.
    let tile = frame_floats(address + 4u);
    let uv = tile.xy + at.xy * vec2f(tile.z, -tile.z);
    // Cutting the filtered value gives a hard border that is smoother than the map's own stairs.
    let open = textureSampleCompareLevel(shadow_atlas, shadow_sampler, uv, i32(tile.w), max(at.z, 0.0));
    return step(0.5, open);
}

fn cube_face(away: vec3f) -> u32 {
    let size = abs(away);
    if size.x >= size.y && size.x >= size.z {
        return u32(away.x < 0.0);
    }
    return select(4u + u32(away.z < 0.0), 2u + u32(away.y < 0.0), size.y >= size.z);
}

// `index` counts the suns first, then the other lights.
fn map_shadow(index: u32, world: vec3f, normal: vec3f, to_light: vec3f) -> f32 {
    let views = frame_word(frame.lights + index * LIGHT_WORDS + 3u).xy;
    var first = 0u;
    var end = views.y;
    if views.y == 6u {
        // The face is chosen for a point a little off the surface, as the map is read there.
        first = cube_face(normal * 0.01 - to_light);
        end = first + 1u;
    }
    // A sun's cascades run from fine to coarse.
    for (var k = first; k < end; k++) {
        let open = shadow_in_view(views.x + k * SHADOW_VIEW_WORDS, world, normal, to_light);
        if open >= 0.0 {
            return open;
        }
    }
    return 1.0;
}

// From 0 under the open sky to 1 under a cloud. The finer layers drift at other speeds, so that a
// cloud slowly changes its shape.
fn cloud_over(world: vec3f) -> f32 {
    let broad = (world.xz - world.y * frame.cloud_shape.xy) * frame.clouds.z - frame.clouds.xy;
    let middle = next_octave(broad) - frame.clouds.xy;
    let density = plane_noise(broad) * 0.62 + plane_noise(middle) * 0.27 + plane_noise(next_octave(middle)) * 0.11;
    return saturate((density - frame.clouds.w) * frame.cloud_shape.w + 0.5);
}

fn shadow_of(index: u32, world: vec3f, normal: vec3f, to_light: vec3f) -> f32 {
    var open = map_shadow(index, world, normal, to_light);
    if CLOUDS && index == frame.cloud_sun {
        open *= 1.0 - cloud_over(world) * frame.cloud_shape.z;
    }
    return open;
}

fn first_sun() -> u32 {
    return veiled(1u) - 1u;
}

// The light with no shadow applied.
fn arriving_light(index: u32, world: vec3f) -> Light {
    let address = frame.lights + index * LIGHT_WORDS;
    let place = frame_floats(address);
    if index < frame.sun_count {
        return Light(place.xyz, frame_floats(address + 1u).rgb, 1.0, 1.0);
    }
    let offset = place.xyz - world;
    let left = 1.0 - dot(offset, offset) * place.w;
    if left <= 0.0 {
        return Light(vec3f(0.0, 1.0, 0.0), vec3f(0.0), 0.0, 1.0);
    }
    let direction = offset / max(length(offset), 1e-6);
    let cone = frame_floats(address + 2u);
    let across = saturate(dot(cone.xyz, direction) + cone.w);
    return Light(direction, frame_floats(address + 1u).rgb, left * left * left * across, 1.0);
}

// Walks over the suns, then over the lights whose bits are set in a texel's bin.
struct LightWalk {
    bin: u32,
    word: u32,
    bits: u32,
    // Where bit 0 of `bits` is among all lights.
    base: u32,
}

const NO_LIGHT = 0xffffffffu;

fn bin_of(in_picture: vec2f) -> u32 {
    let cell = vec2u(clamp(in_picture, vec2f(0.0), frame.texels - 1.0)) / frame.bin_size;
    return frame.bins + (cell.y * frame.bin_columns + cell.x) * 2u;
}

fn walk_lights(in_picture: vec2f) -> LightWalk {
    return LightWalk(bin_of(in_picture), 0u, (1u << frame.sun_count) - 1u, 0u);
}

fn next_light(walk: ptr<function, LightWalk>) -> u32 {
    while (*walk).bits == 0u && (*walk).word * 32u < frame.local_count {
        let word = (*walk).word;
        (*walk).bits = frame_word((*walk).bin + word / 4u)[word % 4u];
        (*walk).base = frame.sun_count + word * 32u;
        (*walk).word = word + 1u;
    }
    let lowest = (*walk).bits & (~(*walk).bits + 1u);
    (*walk).bits ^= lowest;
    // WebGL2 has no `firstTrailingBit`, but a power of two's exponent says the same.
    let bit = (bitcast<u32>(f32(lowest)) >> 23u) - 127u;
    return select((*walk).base + bit, NO_LIGHT, lowest == 0u);
}
