// What every shader shares: the view, the frame and the two tables.
// The structs mirror `plan/uniforms.rs` and `Projector::words`.

struct Projector {
    // Scaled so that a step along them is counted in texels.
    right: vec4f, // w: 2 / width
    up: vec4f,    // w: 2 / height
    // Orthographic: the plane whose distance is the depth value. Perspective: forward, and near.
    ahead: vec4f,
    // Orthographic: the grid's texel at the centre. Perspective: the eye. w: 1 for perspective.
    origin: vec4f,
}

struct Frame {
    camera: Projector,
    // The plane from which distance ahead of the camera is measured.
    distance: vec4f,
    ambient: vec3f,
    seconds: f32,
    fog_color: vec4f,
    fog_plane: vec4f,
    fog_bands: f32,
    fog_dither: f32,
    edge_rule: u32,
    edge_strength: f32,
    texels: vec2f,
    pixels: vec2f,
    // Where the texel picture's top left corner lies in the window.
    corner: vec2f,
    pixels_per_texel: f32,
    debug_view: u32,
    lights: u32,
    sun_count: u32,
    local_count: u32,
    bins: u32,
    bin_columns: u32,
    bin_size: u32,
    palette: u32,
    palette_count: u32,
    outline_styles: u32,
    outline_margin: i32,
    holes: u32,
    hole_count: u32,
    flood_area: vec4i,
    // The rest is `Weather` in `plan/outdoors/weather.rs`.
    // How far the noise has drifted, its features to a unit, and the value at a cloud's rim.
    clouds: vec4f,
    // How far a sun's ray slants for each unit of height, darkness, and how sharp the rim is.
    cloud_shape: vec4f,
    // How far the noise has drifted, the flutter's phase, and the strength to the right.
    gusts: vec4f,
    // Strength and bands.
    shafts: vec4f,
    // Height, where the ground is if nothing is drawn, stray beams, and which sun.
    shaft_shape: vec4f,
    cloud_sun: u32,
    // Texels to a sprite's pixel: in perspective, at a distance of 1.
    sprite_scale: f32,
    least_sprite_scale: f32,
    particles: u32,
    walkers: u32,
    walker_count: u32,
    waders: u32,
    wader_count: u32,
}

@group(0) @binding(0) var<uniform> view: Projector;
@group(0) @binding(1) var<uniform> frame: Frame;
// Kept from frame to frame: objects, materials and poses.
@group(0) @binding(2) var stage_table: texture_2d<u32>;
// Made each frame: lights, bins, shadow views, the palette and the like.
@group(0) @binding(3) var frame_table: texture_2d<u32>;

// What a texel's `group` word holds above the group's number.
const GROUP_BITS = 0x0fffffffu;
const LINED = 0x10000000u;
const FADING = 0x20000000u;
const TRANSPARENT = 0x40000000u;

fn table_place(address: u32) -> vec2u {
    return vec2u(address & 2047u, address >> 11u);
}

fn stage_word(address: u32) -> vec4u {
    return textureLoad(stage_table, table_place(address), 0);
}

fn stage_floats(address: u32) -> vec4f {
    return bitcast<vec4f>(stage_word(address));
}

fn frame_word(address: u32) -> vec4u {
    return textureLoad(frame_table, table_place(address), 0);
}

fn frame_floats(address: u32) -> vec4f {
    return bitcast<vec4f>(frame_word(address));
}

// A number up to 2048, for an `if` or a loop that would depend on the view or the frame alone.
// Mesa 22's software driver compiles such a shader again for every view and frame, and never frees
// it. It cannot see through this, and does not mind a `select`.
fn veiled(number: u32) -> u32 {
    return min(number, textureDimensions(frame_table).x);
}

// An orthographic view puts each vertex on a fine grid that is fixed in the world, and only then
// takes away the camera's whole texels. That subtraction is exact, so a pan moves every triangle
// by whole texels and nothing else. The small offset keeps edges off the centres of texels.
fn project(through: Projector, world: vec3f) -> vec4f {
    let is_perspective = through.origin.w != 0.0;
    let offset = world - select(vec3f(0.0), through.origin.xyz, is_perspective);
    let texels = vec2f(dot(through.right.xyz, offset), dot(through.up.xyz, offset));
    let ahead = dot(through.ahead.xyz, offset);
    let on_grid = round(texels * 64.0) / 64.0 - through.origin.xy + vec2f(1.0, 2.0) / 256.0;
    let place = select(vec4f(on_grid, ahead + through.ahead.w, 1.0), vec4f(texels, through.ahead.w, ahead), is_perspective);
    return place * vec4f(through.right.w, through.up.w, 1.0, 1.0);
}

fn distance_ahead(world: vec3f) -> f32 {
    return dot(frame.distance.xyz, world) + frame.distance.w;
}

// The width in the world of one of a view's texels, at a distance ahead of it.
fn texel_size(through: Projector, ahead: f32) -> f32 {
    return select(1.0, ahead, through.origin.w != 0.0) / length(through.right.xyz);
}

fn toward_eye(world: vec3f) -> vec3f {
    let perspective = frame.camera.origin.w != 0.0;
    return select(-frame.distance.xyz, normalize(frame.camera.origin.xyz - world), perspective);
}

// A texel's place on the grid that is fixed in the world.
fn grid_texel(in_picture: vec2f) -> vec2i {
    let centre = select(vec2f(0.0), frame.camera.origin.xy, frame.camera.origin.w == 0.0);
    return vec2i(floor(in_picture)) - vec2i(frame.texels * 0.5) + vec2i(centre * vec2f(1.0, -1.0));
}

// The 4 × 4 ordered dither threshold, between 0 and 1.
fn bayer(at: vec2i) -> f32 {
    let row = vec2u(at & vec2i(3));
    let crossed = row.x ^ row.y;
    let rank = (crossed & 1u) * 8u + (row.y & 1u) * 4u + (crossed & 2u) + (row.y >> 1u);
    return (f32(rank) + 0.5) / 16.0;
}

// With no steps it stays smooth. `nudge` is counted in steps.
fn in_steps(amount: f32, steps: f32, nudge: f32) -> f32 {
    return select(amount, round(amount * steps + nudge) / max(steps, 1.0), steps > 0.0);
}

fn brightest(color: vec3f) -> f32 {
    return max(color.r, max(color.g, color.b));
}

fn encode_srgb(color: vec3f) -> vec3f {
    let c = saturate(color);
    return select(1.055 * pow(c, vec3f(1.0 / 2.4)) - 0.055, c * 12.92, c <= vec3f(0.0031308));
}

fn decode_srgb(c: vec3f) -> vec3f {
    return select(pow((c + 0.055) / 1.055, vec3f(2.4)), c / 12.92, c <= vec3f(0.04045));
}

fn pack_normal(normal: vec3f) -> u32 {
    let parts = vec3u(round(normal * 511.0) + 511.0);
    return parts.x | (parts.y << 10u) | (parts.z << 20u);
}

fn unpack_normal(packed: u32) -> vec3f {
    return vec3f(vec3u(packed, packed >> 10u, packed >> 20u) & vec3u(1023u)) / 511.0 - 1.0;
}

fn scramble(seed: u32) -> u32 {
    var bits = seed * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15u)) * 0x85ebca6bu;
    return bits ^ (bits >> 13u);
}

// Smooth noise from 0 to 1, which repeats after 256.
fn plane_noise(point: vec2f) -> f32 {
    let cell = bitcast<vec2u>(vec2i(floor(point)));
    var bits = ((cell.xxxx + vec4u(0u, 1u, 0u, 1u)) & vec4u(255u)) + ((cell.yyyy + vec4u(0u, 0u, 1u, 1u)) & vec4u(255u)) * 256u;
    bits = (bits + 77u) * 0x9e3779b1u;
    bits = (bits ^ (bits >> vec4u(15u))) * 0x85ebca6bu;
    bits = (bits ^ (bits >> vec4u(13u))) * 0xc2b2ae35u;
    let corners = vec4f(bits >> vec4u(8u)) / 16777216.0;
    let along = smoothstep(vec2f(0.0), vec2f(1.0), fract(point));
    let sides = mix(corners.xy, corners.zw, along.y);
    return mix(sides.x, sides.y, along.x);
}

// Turns a point and takes it about twice as far, in a way that keeps the noise's period.
fn next_octave(point: vec2f) -> vec2f {
    return vec2f(2.0 * point.x + point.y, 2.0 * point.y - point.x);
}

fn value_noise(point: vec3f) -> f32 {
    let cell = vec3i(floor(point));
    let along = smoothstep(vec3f(0.0), vec3f(1.0), fract(point));
    var sum = 0.0;
    for (var corner = 0; corner < 8; corner++) {
        let side = vec3i(corner & 1, (corner >> 1u) & 1, corner >> 2u);
        let at = bitcast<vec3u>(cell + side);
        let weight = mix(1.0 - along, along, vec3f(side));
        let random = f32(scramble(at.x + scramble(at.y + scramble(at.z + 1u))) >> 8u) / 16777216.0;
        sum += random * weight.x * weight.y * weight.z;
    }
    return sum;
}
