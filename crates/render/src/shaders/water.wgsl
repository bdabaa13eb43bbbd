// Water, over the finished opaque picture (`source`) and its mirror image (`mirror_texture`), whose
// alpha is 1 where nothing is mirrored. `stage/cover.rs` lays the settings out.

const DEEP_AT = 0u;     // and the depth at which the bed is lost
const SHALLOWS_AT = 1u; // and the number of bands
const FOAM_AT = 2u;
const MOTION_AT = 3u;   // refraction, reflection, ripples, glints

// Water moves in steps, as a drawn animation does.
const WATER_STEPS_PER_SECOND = 8.0;

@fragment
fn mirror_fragment(from_vertex: Varyings, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let point = surface_at(from_vertex, front);
    if is_under_mirror(from_vertex.world) {
        discard;
    }
    let in_picture = picture_place(frame.camera, from_vertex.world);
    return vec4f(plain_color(point, from_vertex.info.x, in_picture, dither_threshold(from_vertex)), 0.0);
}

// The water's face at one texel.
struct WaterFace {
    at: vec2i,
    ahead: f32,
    // How much farther it gets with each texel to the right, and down.
    slope: vec2f,
    // How much deeper a ray gets for each unit that it goes.
    steepness: f32,
    texel: f32,
}

// How far under the surface the thing at a nearby texel is. It is negative for what stands out.
fn depth_beside(face: WaterFace, offset: vec2i) -> f32 {
    let behind = read_texel(face.at + offset).ahead - face.ahead - dot(face.slope, vec2f(offset));
    return min(behind, 1e6) * face.steepness + face.texel * 0.007;
}

// Whether something rises out of the water at the next texel. What merely stands before it does not.
fn is_shore(face: WaterFace) -> bool {
    var found = false;
    for (var k = 0; k < 4; k++) {
        let depth = depth_beside(face, select(vec2i(k * 2 - 1, 0), vec2i(0, k * 2 - 5), k > 1));
        found = found || (depth < 0.0 && depth > face.texel * -2.3);
    }
    return found;
}

// A place on the water in sprite pixels, right and down, which is fixed in the world.
fn water_pixel(at: vec2f, world: vec3f) -> vec2f {
    let on_grid = (vec2f(grid_texel(at)) + 0.5) / frame.sprite_scale;
    let pixels_per_unit = length(frame.camera.right.xyz) / frame.sprite_scale;
    return floor(select(on_grid, world.xz * vec2f(1.0, 0.6) * pixels_per_unit, frame.camera.origin.w != 0.0));
}

// Whether a pixel is on its cell's level stroke, which grows and shrinks, and comes back elsewhere.
// Strokes gather in drifting shoals, and `share` says how large those are.
fn is_on_stroke(pixel: vec2f, cell_size: vec2f, longest: f32, clock: f32, share: f32) -> bool {
    let row = floor(pixel.y / cell_size.y);
    let shifted = pixel + vec2f(floor(row * 0.618 * cell_size.x), 0.0);
    let cell = floor((shifted + 0.5) / cell_size);
    let name = bitcast<u32>(i32(cell.x)) + scramble(bitcast<u32>(i32(cell.y)));
    let life = clock + randoms(name).x;
    let random = randoms(name + u32(life) * 977u + 1u);
    let shoal = plane_noise(cell * cell_size * vec2f(0.013, 0.03) + longest + floor(life) * 0.11);
    let span = round(sin(fract(life) * 3.1416) * longest * (0.55 + random.z * 0.45));
    let centre = floor(vec2f(longest * 0.5, 0.0) + random.xy * (cell_size - vec2f(longest + 2.0, 1.0)));
    let off = shifted - cell * cell_size - centre - vec2f(floor(fract(life) * 3.0), 0.0);
    return off.y == 0.0 && abs(off.x + 0.25) < span * 0.5 && shoal + random.w * 0.3 > 1.15 - share * 0.85;
}

// How strong the broken rings are that spread from what stands in the water: 0, a half or 1.
fn rings_at(world: vec3f, face: WaterFace, pixel_size: f32, seconds: f32) -> f32 {
    var found = 0.0;
    for (var k = 0u; k < veiled(frame.wader_count); k++) {
        // Its centre and half its size along X and Z, then the water's height and a phase.
        let area = frame_floats(frame.waders + k * 2u);
        let more = frame_floats(frame.waders + k * 2u + 1u);
        let offset = world.xz - area.xy;
        let radius = min(area.z, area.w);
        let past = max(abs(offset) - area.zw + radius, vec2f(0.0));
        let gap = length(past) - radius;
        let age = fract(seconds * 0.31 + more.y);
        if abs(world.y - more.x) > 0.3 || gap > 1.2 || gap < 0.0 {
            continue;
        }
        // How much the gap changes from one pixel to the next, so that the ring is one pixel thick.
        let outward = vec3f(past.x * sign(offset.x), 0.0, past.y * sign(offset.y)) / max(length(past), 1e-6);
        let sideways = abs(dot(outward, normalize(frame.camera.right.xyz)));
        let thickness = pixel_size * max(sideways, sqrt(saturate(1.0 - sideways * sideways)) / face.steepness);
        let is_whole = plane_noise(outward.xz * 2.3 + more.y * 90.0 + floor(seconds * 0.31 + more.y) * 7.0) > age * 0.75;
        if abs(gap - 0.1 - age * (1.3 - age * 0.55)) < thickness * 0.5 && is_whole {
            found = max(found, select(0.5, 1.0, age < 0.55));
        }
    }
    return found;
}

fn seen_mix(a: vec3f, b: vec3f, amount: f32) -> vec3f {
    return fogged(a, max(b, vec3f(0.0)), amount);
}

// A colour keeps its brightness and takes on much of the water's hue. A plain mix would be mud.
// What is very bright, as a flame is, keeps its own.
fn seen_through(color: vec3f, water: vec3f) -> vec3f {
    let brightness = dot(color, vec3f(0.3, 0.5, 0.2));
    let tinted = hue_of(water, vec3f(1.0)) * brightness * 1.4;
    return mix(color, tinted, 0.6 * saturate(2.6 - brightest(color) * 2.6));
}

@fragment
fn water_fragment(from_vertex: Varyings, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let world = from_vertex.world;
    let ahead = distance_ahead(world);
    let slope = vec2f(dpdx(ahead), dpdy(ahead));
    var point = surface_at(from_vertex, front);
    let texel = texel_size(frame.camera, ahead);
    let steepness = max(abs(dot(point.to_eye, point.normal)), 0.1);
    let face = WaterFace(vec2i(from_vertex.clip.xy), ahead, slope, steepness, texel);
    if depth_beside(face, vec2i(0)) < 0.0 {
        discard;
    }
    let block = from_vertex.info.x;
    let deep = stage_floats(cover_of(block) + DEEP_AT);
    let shallows = stage_floats(cover_of(block) + SHALLOWS_AT);
    let foam = stage_floats(cover_of(block) + FOAM_AT);
    let motion = stage_floats(cover_of(block) + MOTION_AT);
    let seconds = floor(frame.seconds * WATER_STEPS_PER_SECOND + 0.01) / WATER_STEPS_PER_SECOND;
    let pixel = water_pixel(from_vertex.clip.xy, world);
    let scale = sprite_scale(world);
    let is_level = point.normal.y > 0.9;

    // Rows slide sideways by whole texels.
    let swell = plane_noise(pixel * vec2f(0.021, 0.11) + vec2f(seconds * 0.13, 0.0));
    let wave = sin(pixel.y * 0.83 - seconds * 2.6 + swell * 7.0);
    let wobble = vec2i(i32(round(wave * motion.x * (0.55 + swell * 0.9)) * scale), 0);
    let bent = select(vec2i(0), wobble, depth_beside(face, wobble) > 0.0);
    // Beds lie at round depths, so the steps do not.
    let depth = depth_beside(face, bent) / deep.w * 1.0137;
    let band = min(floor(pow(depth, 0.8) * shallows.w), shallows.w) / shallows.w;

    // A ripple is the same water, some way toward foam.
    var froth = 0.0;
    if is_level && motion.z > 0.0 {
        let strokes = f32(is_on_stroke(pixel, vec2f(23.0, 6.0), 11.0, seconds * 0.29, motion.z)) * 0.5;
        let lap = fract(seconds * 0.23 + plane_noise(world.xz * 0.13));
        let reach = (1.0 - lap) * 0.3 + 0.03;
        let laps = depth_beside(face, vec2i(0)) > reach && depth_beside(face, vec2i(0, -1)) <= reach
            && depth_beside(face, vec2i(0, -1)) > reach - texel * 0.6
            && plane_noise(world.xz * 0.9 + 31.0) > 0.85 - lap * 0.55;
        froth = max(max(strokes, f32(laps) * 0.5), rings_at(world, face, texel * scale, seconds)) * motion.z;
    }
    if is_shore(face) {
        froth = max(froth, foam.a);
    }

    let threshold = dither_threshold(from_vertex);
    let own = point.color.rgb;
    point.color = vec4f(seen_mix(own * seen_mix(shallows.rgb, deep.rgb, band), foam.rgb, froth), 1.0);
    // Foam catches the sky, so it shows in the shade too.
    point.emissive += foam.rgb * frame.ambient * froth * froth * 0.7;
    var color = plain_color(point, block, from_vertex.clip.xy, threshold);
    let bed = textureLoad(source, in_picture_bounds(face.at + bent), 0).rgb;
    // The bed and the mirror are fogged already, and tinting them would tint the fog.
    let fog = fog_amount(world, threshold);
    let shows = (1.0 - froth) * (1.0 - fog);
    let clear = shows * (1.0 - band);
    color = seen_mix(color, seen_through(bed, shallows.rgb), clear * 0.45);

    let mirrored = textureLoad(mirror_texture, min(in_picture_bounds(face.at + wobble), vec2i(textureDimensions(mirror_texture)) - 1), 0);
    color = seen_mix(color, seen_through(posterized(mirrored.rgb, 6.0), mix(deep.rgb, shallows.rgb, 0.2)), f32(is_level) * (1.0 - mirrored.a) * motion.y * shows);

    if (is_level & (motion.w > 0.0) & (frame.sun_count > 0u)) && is_on_stroke(pixel, vec2f(31.0, 13.0), 4.0, seconds * 0.9, motion.w * 0.8) {
        let sun = arriving_light(first_sun(), world);
        if sun.direction.y > 0.0 && shadow_of(first_sun(), world, point.normal, sun.direction) > 0.9 {
            let sparkle = foam.rgb * sqrt(saturate(sun.color + frame.ambient));
            color = max(color, fogged(sparkle, frame.fog_color.rgb, fog));
        }
    }
    return vec4f(color, 1.0);
}
