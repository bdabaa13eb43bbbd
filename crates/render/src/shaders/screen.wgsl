// What passes over the whole picture share. A pass binds only the inputs that it reads.

@group(3) @binding(0) var source: texture_2d<f32>;
@group(3) @binding(1) var source_sampler: sampler;
@group(3) @binding(2) var geometry_texture: texture_2d<u32>;
@group(3) @binding(3) var first_input: texture_2d<u32>;
@group(3) @binding(4) var second_input: texture_2d<u32>;
@group(3) @binding(5) var mirror_texture: texture_2d<f32>;

// Set for a target that does not turn linear light into sRGB itself.
override ENCODES: bool = false;

struct Cover {
    @builtin(position) at: vec4f,
    // A number that the pass gives as its first instance, which saves a buffer for each pass.
    @location(0) @interpolate(flat, either) argument: u32,
}

// One triangle over the whole target, at the far plane.
@vertex
fn cover(@builtin(vertex_index) corner: u32, @builtin(instance_index) argument: u32) -> Cover {
    let at = vec2f(f32(corner & 1u), f32(corner >> 1u)) * 4.0 - 1.0;
    return Cover(vec4f(at, 0.0, 1.0), argument);
}

// A tile of the shadow atlas, at the far plane. The frame table has its left, top, right and bottom.
@vertex
fn reset_tile(@builtin(vertex_index) corner: u32, @builtin(instance_index) address: u32) -> @builtin(position) vec4f {
    let sides = frame_floats(address);
    let at = select(sides.xy, sides.zw, vec2(corner & 1u, corner >> 1u) != vec2(0u));
    return vec4f(at * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0), 0.0, 1.0);
}

fn for_target(color: vec3f) -> vec4f {
    if ENCODES {
        return vec4f(encode_srgb(color), 1.0);
    }
    return vec4f(color, 1.0);
}

// The surface that the opaque pass left at a texel.
struct Texel {
    ahead: f32,
    // How many texels deeper the face gets with each texel to the right, and down.
    slope: vec2f,
    normal: vec3f,
    // 0 for the background.
    group: u32,
    flags: u32,
}

fn in_picture_bounds(at: vec2i) -> vec2i {
    return clamp(at, vec2i(0), vec2i(frame.texels) - 1);
}

fn read_texel(at: vec2i) -> Texel {
    let word = textureLoad(geometry_texture, in_picture_bounds(at), 0);
    let ahead = select(bitcast<f32>(word.x), 1e30, word.w == 0u);
    return Texel(ahead, unpack2x16float(word.y), unpack_normal(word.z), word.w & GROUP_BITS, word.w);
}

fn world_at(in_picture: vec2f, ahead: f32) -> vec3f {
    let camera = frame.camera;
    let from_centre = (in_picture - frame.texels * 0.5) * vec2f(1.0, -1.0);
    let axes = mat2x3f(camera.right.xyz, camera.up.xyz) * (1.0 / dot(camera.right.xyz, camera.right.xyz));
    return select(
        axes * (from_centre + camera.origin.xy) + frame.distance.xyz * (ahead - frame.distance.w),
        camera.origin.xyz + (axes * from_centre + frame.distance.xyz) * ahead,
        camera.origin.w != 0.0,
    );
}

// Right, down and toward the camera.
fn in_view_space(normal: vec3f) -> vec3f {
    let right = normalize(frame.camera.right.xyz);
    let up = normalize(frame.camera.up.xyz);
    return normal * mat3x3f(right, -up, -frame.distance.xyz);
}
