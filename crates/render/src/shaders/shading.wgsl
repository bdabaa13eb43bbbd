// From the light on a surface to its colour, and the colours that its lines would have.
//
// All lights are added up, and the sum is put in a band once. Bands are even steps in the square
// root of the light, which is close to even steps for the eye.

struct Received {
    sun: vec3f,
    local: vec3f,
    // The one local light that gives most.
    strongest: vec3f,
}

struct Shade {
    color: vec3f,
    ridge: vec3f,
    silhouette: vec3f,
}

// What turns a band into a colour.
struct Ramp {
    albedo: vec3f,
    // The band that a light of 1 reaches.
    top: f32,
    // The address of the material's own colours, or 0.
    colors: u32,
    hue_shift: f32,
    sun_hue: vec3f,
    local_hue: vec3f,
    // The suns' light, and the band that they would reach alone.
    sun_amount: f32,
    sun_band: f32,
    is_banded: bool,
}

// Smooth light is treated as if it had this many bands, where a step is needed.
const SMOOTH_STEPS = 6.0;
// With this many bands, the last is kept for glare: lamplight well past 1, at the heart of a pool.
const BANDS_FOR_GLARE = 6.0;
const GLARE_FROM = 1.35;
const GLARE = 1.5;

fn with_light(so_far: Received, index: u32, amount: vec3f) -> Received {
    var received = so_far;
    if index < frame.sun_count {
        received.sun += amount;
    } else {
        received.local += amount;
        if brightest(amount) > brightest(received.strongest) {
            received.strongest = amount;
        }
    }
    return received;
}

// The loop's test is at its end. A software driver runs a loop's body to its end even after every
// texel has left it, so a test at the start would cost as much as one more light.
fn gather_light(point: Surface, in_picture: vec2f, shadowed: bool) -> Received {
    var received = Received();
    var walk = walk_lights(in_picture);
    var index = next_light(&walk);
    if index == NO_LIGHT {
        return received;
    }
    loop {
        var arriving = arriving_light(index, point.position);
        if arriving.falloff > 0.0 && (HOOKS_LIGHT || dot(arriving.direction, point.normal) > 0.0) {
            if shadowed {
                arriving.shadow = shadow_of(index, point.position, point.normal, arriving.direction);
            }
            received = with_light(received, index, max(light(point, arriving), vec3f(0.0)));
        }
        index = next_light(&walk);
        if index == NO_LIGHT {
            break;
        }
    }
    return received;
}

fn dimmest(color: vec3f) -> f32 {
    return min(color.r, min(color.g, color.b));
}

fn hue_of(amount: vec3f, otherwise: vec3f) -> vec3f {
    let peak = brightest(amount);
    return select(otherwise, amount / peak, peak > 1e-7);
}

// The light's colour changes only where the band does, or gradients would come back. It leans to
// whichever gives more, the suns or the lamps, so that a pool of lamplight has the lamp's colour.
fn light_hue(ramp: Ramp, band: f32, energy: f32) -> vec3f {
    var sun_share = saturate(ramp.sun_amount / max(energy, 1e-9));
    if ramp.is_banded {
        sun_share = select(round(smoothstep(0.13, 0.83, sun_share) * 4.0) / 4.0, 1.0, band <= ramp.sun_band);
    }
    // Dim lamplight is given a deeper colour, as firelight reddens toward the edge of its pool.
    let deepening = ramp.hue_shift * saturate(1.4 - band / ramp.top * 1.3);
    return mix(ramp.local_hue * mix(vec3f(1.0), ramp.local_hue, deepening), ramp.sun_hue, sun_share);
}

fn ramp_color(ramp: Ramp, band: f32) -> vec3f {
    let energy = band * band / (ramp.top * ramp.top);
    let hue = light_hue(ramp, band, energy);
    if ramp.colors != 0u {
        let tint = select(vec3f(1.0), hue, band > 0.0);
        return ramp.albedo * stage_floats(ramp.colors + u32(band)).rgb * tint;
    }
    // Near-greys take on a strong light's colour. Bluish stone would turn olive by a torch.
    let greyness = saturate(dimmest(hue_of(ramp.albedo, vec3f(1.0))) * 3.0 - 0.8);
    let taken = greyness * ramp.hue_shift * (1.0 - dimmest(hue)) * min(band, 1.0);
    let albedo = mix(ramp.albedo, vec3f(brightest(ramp.albedo)), taken);
    if band > ramp.top {
        return albedo * (frame.ambient + (1.0 - frame.ambient) * mix(hue, sqrt(hue), 0.3)) * GLARE;
    }
    let total = frame.ambient + (1.0 - frame.ambient) * hue * energy;
    // A painter's shade is richer and cooler than the lit colour, not a grey version of it.
    let shift = ramp.hue_shift * (1.0 - sqrt(brightest(total)));
    let richer = mix(vec3f(1.0), hue_of(albedo, vec3f(1.0)), shift * 0.5);
    // Blue is added, not only multiplied, so that green turns toward teal and red toward crimson.
    let bluer = vec3f(0.0, 0.0, (brightest(albedo) - albedo.b) * shift * 0.4);
    return (albedo * richer + bluer) * total * mix(vec3f(1.0), vec3f(0.85, 0.97, 1.2), shift);
}

// Both work on the square root of the colour. Bright channels gain most, so that a highlight keeps
// its hue, and blue loses least, so that a dark line is cool.
fn toward_white(color: vec3f, strength: f32) -> vec3f {
    let seen = sqrt(saturate(color));
    let moved = mix(seen, vec3f(1.0), strength * (0.06 + 0.8 * seen));
    return moved * moved;
}

fn toward_black(color: vec3f, strength: f32) -> vec3f {
    let kept = pow(vec3f(max(1.0 - strength, 1e-6)), vec3f(1.1, 1.1, 0.85));
    return saturate(color) * kept * kept;
}

fn with_lines(color: vec3f, lit: bool, rule: u32, strength: f32) -> Shade {
    let lighter = toward_white(color, strength);
    let darker = toward_black(color, strength);
    let ridge = select(toward_black(color, strength * 0.6), lighter, lit);
    // White cannot lighten and black cannot darken, yet their silhouettes must show.
    let is_white = dimmest(color) > 0.9;
    let is_black = brightest(color) < 0.003;
    let lightens = is_black || (rule == RULE_LIGHT && lit && !is_white);
    return Shade(color, ridge, select(darker, lighter, lightens));
}

// Turns a texture's gradients into a few flat tones. Lightness takes most of the steps.
fn posterized(color: vec3f, steps: f32) -> vec3f {
    let seen = sqrt(color);
    let lightness = dot(seen, vec3f(0.3, 0.55, 0.15));
    let tint = vec2f(seen.r - seen.b, seen.g - (seen.r + seen.b) * 0.5);
    let stepped = round(tint * steps * vec2f(2.0, 4.0)) / (steps * vec2f(2.0, 4.0));
    let offsets = vec3f(stepped.x * 0.5, stepped.y, stepped.x * -0.5);
    let result = saturate(offsets + round(lightness * steps) / steps - dot(offsets, vec3f(0.3, 0.55, 0.15)));
    return result * result;
}

// `curved` says whether the normal changes across the surface. Where it does not, a sun lights the
// whole face evenly, and dither would cover all of it instead of a border.
fn shade(point: Surface, block: u32, in_picture: vec2f, rule: u32, threshold: f32, curved: bool) -> Shade {
    let shading = stage_floats(block + SHADING_AT);
    let options = stage_word(block + OPTIONS_AT);
    let strength = select(shading.w, frame.edge_strength, shading.w < 0.0);
    if (options.x & UNLIT) != 0u {
        // A ridge is a matter of light, so an unlit surface has only its silhouette.
        var plain = with_lines(point.color.rgb + point.emissive, true, rule, strength);
        plain.ridge = plain.color;
        return plain;
    }

    let received = gather_light(point, in_picture, (options.x & RECEIVES_SHADOWS) != 0u);
    return band_light(point, received, vec4f(shading.xyz, strength), vec2u(block + RAMP_AT, options.z), rule, threshold, curved);
}

// `shading` is as a material's block has it, and `colors` the address and length of its ramp.
fn band_light(point: Surface, received: Received, shading: vec4f, colors: vec2u, rule: u32, threshold: f32, curved: bool) -> Shade {
    let banded = shading.x > 0.0;
    var ramp: Ramp;
    ramp.albedo = point.color.rgb;
    let glares = shading.x >= BANDS_FOR_GLARE && colors.y == 0u;
    ramp.top = select(SMOOTH_STEPS, max(shading.x - 1.0 - f32(glares), 1.0), banded);
    ramp.colors = select(0u, colors.x, colors.y > 0u);
    ramp.hue_shift = shading.y;
    ramp.sun_hue = hue_of(received.sun, vec3f(1.0));
    ramp.local_hue = hue_of(received.local, ramp.sun_hue);
    ramp.is_banded = banded;
    ramp.sun_amount = brightest(received.sun);
    ramp.sun_band = sqrt(saturate(ramp.sun_amount)) * ramp.top;
    var band = sqrt(saturate(ramp.sun_amount + brightest(received.local))) * ramp.top;
    if banded {
        let nudge = (threshold - 0.5) * shading.z;
        let local_reach = saturate((band - ramp.sun_band) * 4.0);
        ramp.sun_band = round(ramp.sun_band + select(0.0, nudge, curved));
        band = max(round(band + nudge * select(local_reach, 1.0, curved)), ramp.sun_band);
        if glares && brightest(received.local) + ramp.sun_amount * 0.4 > GLARE_FROM - nudge * 0.5 {
            band = ramp.top + 1.0;
        }
        // Where lamps of different colours meet, they mix in a few steps.
        let main_hue = hue_of(received.strongest, ramp.local_hue);
        ramp.local_hue = saturate(main_hue + round((ramp.local_hue - main_hue) * 3.0) / 3.0);
        if shading.x == 1.0 {
            band = 0.0;
        }
    }

    let color = ramp_color(ramp, band) + point.emissive;
    if rule != RULE_RAMP {
        return with_lines(color, band >= 0.5, rule, shading.w);
    }
    // At either end of the ramp, the only neighbour lies the other way.
    let brighter = select(band + 1.0, band - 1.0, band + 1.0 > ramp.top);
    let darker = select(band - 1.0, band + 1.0, band < 1.0);
    let last = select(ramp.top, f32(colors.y) - 1.0, colors.y > 0u);
    return Shade(
        color,
        ramp_color(ramp, min(brighter, last)) + point.emissive,
        ramp_color(ramp, min(darker, last)) + point.emissive,
    );
}

// How much of the fog's colour a point takes.
fn fog_amount(world: vec3f, threshold: f32) -> f32 {
    let amount = saturate(dot(frame.fog_plane.xyz, world) + frame.fog_plane.w);
    return in_steps(amount, frame.fog_bands, (threshold - 0.5) * frame.fog_dither) * frame.fog_color.a;
}

// Mixed in the square root, so that the fog's steps look even.
fn fogged(color: vec3f, fog: vec3f, amount: f32) -> vec3f {
    let mixed = mix(sqrt(max(color, vec3f(0.0))), sqrt(fog), amount);
    return select(color, mixed * mixed, amount > 0.0);
}
