// Particles, as whole texels around a snapped centre. `plan/outdoors.rs` lays the records out.

const DISC = 1u;
const RING = 2u;
const SPARK = 3u;
const PARTICLE_GLOWS = 4u;
const LIES_FLAT = 8u;

const LONGEST_STREAK = 256.0;
// As a default material has them: bands, hue shift, dither and edge strength.
const PARTICLE_SHADING = vec4f(6.0, 0.6, 0.0, 0.0);

struct Mote {
    @builtin(position) clip: vec4f,
    // In texels, right of and above the centre's texel.
    @location(0) within: vec2f,
    @location(1) @interpolate(flat, either) world: vec3f,
    @location(2) @interpolate(flat, either) color: vec4f,
    // Its width and height, and where its tail is.
    @location(3) @interpolate(flat, either) form: vec4f,
    @location(4) @interpolate(flat, either) flags: u32,
}

@vertex
fn particle_vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) number: u32) -> Mote {
    let address = frame.particles + number * 3u;
    let place = frame_floats(address);
    let streak = frame_floats(address + 1u).xyz;
    let flags = frame_word(address + 1u).w;
    let color = frame_floats(address + 2u);
    let world = place.xyz;
    let texel = texel_size(frame.camera, distance_ahead(world));
    let width = clamp(round(place.w / texel), max(round(sprite_scale(world)), 1.0), 1024.0);
    let lies_flat = (flags & LIES_FLAT) != 0u;
    let squash = select(1.0, max(abs(toward_eye(world).y), 0.1), lies_flat);
    let size = vec2f(width, max(round(width * squash), 1.0));
    var tail = select(
        vec2f(dot(frame.camera.right.xyz, streak), dot(view.up.xyz, streak) * select(1.0, -1.0, MIRROR)),
        (picture_place(view, world + streak) - picture_place(view, world)) * vec2f(1.0, select(-1.0, 1.0, MIRROR)),
        view.origin.w != 0.0,
    );
    tail = round(tail * min(LONGEST_STREAK / max(length(tail), 1e-6), 1.0));

    let low = -floor(size * 0.5) - 0.5;
    let within = mix(min(low, tail - 0.5), max(low + size, tail + 0.5), quad_corner(index));
    // One that lies flat is as near as its nearest edge, so that the ground does not cut it.
    let clearance = select(0.0, place.w * 0.5 + texel * (1.0 + 1.5 / squash), lies_flat);
    var clip = hang(world, within, world + toward_eye(world) * clearance);
    if is_under_mirror(world) || (MIRROR && lies_flat) {
        clip = NOWHERE;
    }
    return Mote(clip, within, world, vec4f(decode_srgb(color.rgb), color.a), vec4f(size, tail), flags);
}

fn is_in_oval(from_centre: vec2f, size: vec2f) -> bool {
    // A little under the true radius, which makes a cross of three texels and no square.
    return length(from_centre / max(size * 0.5 - 0.15, vec2f(0.75))) <= 1.0;
}

fn mote_covers(at: vec2f, size: vec2f, shape: u32) -> bool {
    let from_centre = abs(at + floor(size * 0.5) + 0.5 - size * 0.5);
    if shape == SPARK {
        return all(from_centre < size * 0.5) && any(at == vec2f(0.0));
    }
    if shape == DISC || shape == RING {
        let is_inner = is_in_oval(from_centre + vec2f(1.0, 0.0), size) && is_in_oval(from_centre + vec2f(0.0, 1.0), size);
        return is_in_oval(from_centre, size) && !(shape == RING && is_inner);
    }
    return all(from_centre < size * 0.5);
}

// One texel for each step along the longer axis.
fn streak_covers(at: vec2f, tail: vec2f) -> bool {
    let steps = max(abs(tail.x), abs(tail.y));
    let taken = select(at.y * sign(tail.y), at.x * sign(tail.x), abs(tail.x) > abs(tail.y));
    return taken > 0.0 && taken <= steps && all(at == floor(tail * taken / max(steps, 1.0) + 0.501));
}

// A particle has no faces, so every light reaches it alike.
fn light_on_mote(world: vec3f, lies_flat: bool) -> Received {
    var received = Received();
    var walk = walk_lights(picture_place(frame.camera, world));
    for (var index = next_light(&walk); index != NO_LIGHT; index = next_light(&walk)) {
        let arriving = arriving_light(index, world);
        if arriving.falloff > 0.0 {
            let open = shadow_of(index, world, vec3f(0.0, f32(lies_flat), 0.0), arriving.direction);
            received = with_light(received, index, arriving.color * arriving.falloff * open);
        }
    }
    return received;
}

@fragment
fn particle_fragment(mote: Mote) -> @location(0) vec4f {
    let at = floor(mote.within + 0.5);
    // The pattern goes with the particle, and its centre lasts for two thirds of the fade.
    let threshold = bayer(vec2i(at) + 3);
    if !(mote_covers(at, mote.form.xy, mote.flags & 3u) || streak_covers(at, mote.form.zw)) || mote.color.a <= threshold {
        discard;
    }
    var color = mote.color.rgb;
    if (mote.flags & PARTICLE_GLOWS) == 0u {
        var point: Surface;
        point.color = mote.color;
        let received = light_on_mote(mote.world, (mote.flags & LIES_FLAT) != 0u);
        color = band_light(point, received, PARTICLE_SHADING, vec2u(), RULE_NONE, 0.5, false).color;
    }
    return vec4f(fogged(color, frame.fog_color.rgb, fog_amount(mote.world, 0.5)), f32(!MIRROR));
}
