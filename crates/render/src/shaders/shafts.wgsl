// Shafts of sunlight. A texel's ray is sampled where it crosses planes that are fixed in the world
// and hold the sun's direction, so a shaft has straight sides and stays put in a pan.
//
// Sunlit air everywhere would be only a haze. So air glows where it has shade on all sides, as it
// does behind a window or under a crown, and in a few stray beams.

const SHAFT_SAMPLES = 24;
// The widest gap whose middle glows, in units.
const GAP_WIDTH = 2.6;

// A beam shines where its noise is past this. At a cloud's rim, the noise gains a little.
const BEAM_FROM = 0.86;
const RIM_GAIN = 0.09;

fn is_in_gap(sun: u32, world: vec3f, to_sun: vec3f, sideways: vec3f, across: vec3f) -> bool {
    for (var k = 0; k < 4; k++) {
        let aside = sideways * (f32(k & 1) - 0.5) + across * (f32(k >> 1u) - 0.5);
        if map_shadow(sun, world + aside * GAP_WIDTH, vec3f(0.0), to_sun) > 0.0 {
            return false;
        }
    }
    return true;
}

fn air_glow(world: vec3f, to_sun: vec3f, sideways: vec3f, across: vec3f) -> f32 {
    let sun = veiled(u32(frame.shaft_shape.w));
    let drift = frame.seconds * 0.035;
    let section = vec2f(dot(world, sideways), dot(world, across));
    let bundle = plane_noise(section * vec2f(0.13, 0.1) + vec2f(drift * 0.4, 17.0));
    let streak = plane_noise(section * vec2f(1.15, 0.04) + vec2f(0.0, drift * 3.0));
    let beam = select(0.0, bundle * 0.47 + streak * 0.53 + frame.shaft_shape.z * 0.4, frame.shaft_shape.z > 0.0);
    let in_gap = is_in_gap(sun, world, to_sun, sideways, across);
    // Most air is neither, and needs no more work.
    if !in_gap && beam + RIM_GAIN <= BEAM_FROM {
        return 0.0;
    }
    var cloud = 0.0;
    if CLOUDS && sun == frame.cloud_sun {
        cloud = cloud_over(world);
    }
    let glow = select(f32(beam + min(cloud * 0.3, RIM_GAIN) > BEAM_FROM) * 0.16, 0.75, in_gap);
    return glow * (1.0 - cloud) * map_shadow(sun, world, vec3f(0.0), to_sun);
}

@fragment
fn light_shafts(covered: Cover) -> @location(0) vec4f {
    let at = covered.at.xy;
    let sun = arriving_light(veiled(u32(frame.shaft_shape.w)), vec3f(0.0));
    let forward = frame.distance.xyz;
    let is_perspective = frame.camera.origin.w != 0.0;
    // An orthographic ray is measured from the world's origin, which a pan does not round.
    let eye_at = select(-frame.distance.w, 0.0, is_perspective);
    let start = world_at(at, -eye_at);
    let ray = select(forward, world_at(at, 1.0) - start, is_perspective);
    let here = read_texel(vec2i(at));
    let reach = frame.shaft_shape.x / max(abs(forward.y), 0.35);
    let to_floor = select(eye_at + reach * 4.0, (frame.shaft_shape.y - start.y) / ray.y, ray.y < -0.05);
    var end = select(here.ahead + eye_at, to_floor, here.group == 0u);
    // Far away, shafts would be thinner than a texel.
    end = select(end, min(end, reach * 2.5), is_perspective);

    let beside = cross(forward, sun.direction);
    let is_aslant = length(beside) > 0.05;
    let sideways = select(normalize(frame.camera.right.xyz), normalize(beside), is_aslant);
    let upright = normalize(cross(sun.direction, sideways));
    let across = select(forward, upright, is_aslant && !is_perspective);
    let stride = reach / f32(SHAFT_SAMPLES);
    let first_plane = -dot(across, start) / dot(across, ray);
    let last = floor((end - first_plane) / stride);
    var sum = 0.0;
    for (var k = 0; k < SHAFT_SAMPLES; k++) {
        let along = first_plane + (last - f32(k)) * stride;
        let back = end - along;
        // Both ends fade, so that nothing jumps when the surface passes a plane.
        let weight = saturate(back / stride - 0.2) * saturate((1.0 - back / reach) * 1.6);
        if weight > 0.0 && along > eye_at {
            sum += weight * air_glow(start + ray * along, sun.direction, sideways, upright);
        }
    }
    let amount = in_steps(saturate(sum * stride * 1.013), frame.shafts.y, 0.0);
    let color = textureLoad(source, vec2i(at), 0).rgb;
    // A pale light is given a stronger colour, or its shafts would be grey.
    let hue = sun.color / brightest(sun.color);
    let glow = sqrt(mix(hue, hue * hue * hue * hue * hue, hue.r * hue.g * hue.b));
    let seen = sqrt(color);
    let lifted = seen + (0.95 - seen * 0.25) * glow * amount * frame.shafts.x * pow(saturate(brightest(sun.color)), 0.7);
    return vec4f(select(color, lifted * lifted, amount > 0.0), 1.0);
}
