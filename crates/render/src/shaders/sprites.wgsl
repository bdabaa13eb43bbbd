// What tufts, leaves and particles share: a small rectangle of texels that hangs on one point of
// the world, and is lit there.

// Set where the view is the water's mirror image of the camera's.
override MIRROR: bool = false;

// Outside every view.
const NOWHERE = vec4f(2.0, 2.0, 2.0, 1.0);

// From the top left corner of the picture.
fn picture_place(through: Projector, world: vec3f) -> vec2f {
    let clip = project(through, world);
    return (clip.xy / max(clip.w, 1e-6) * vec2f(1.0, -1.0)) / vec2f(through.right.w, through.up.w) + frame.texels * 0.5;
}

// Which corner of its rectangle a vertex is, for two triangles.
fn quad_corner(index: u32) -> vec2f {
    let corner = index % 6u;
    return vec2f(f32((0x16u >> corner) & 1u), f32((0x34u >> corner) & 1u));
}

// A point `offset` texels right of and above the middle of the texel that `anchor` is on. It is as
// far away as `depth_of` is.
fn hang(anchor: vec3f, offset: vec2f, depth_of: vec3f) -> vec4f {
    let to_clip = vec2f(view.right.w, view.up.w);
    let clip = project(view, anchor);
    let depth = project(view, depth_of);
    if min(clip.w, depth.w) <= 0.0 {
        return NOWHERE;
    }
    let texel = floor(clip.xy / clip.w / to_clip) + 0.5;
    var nearness = depth.z / depth.w;
    // An orthographic view's depth is fitted to the meshes, and smoke or rain may be outside them.
    if (view.origin.w == 0.0) & (distance_ahead(anchor) > 0.0) {
        nearness = select(saturate(nearness), max(nearness, 0.0), MIRROR);
    }
    return vec4f((texel + offset * vec2f(1.0, select(1.0, -1.0, MIRROR))) * to_clip, nearness, 1.0);
}

// An orthographic mirror's near plane is the water, so only a perspective one has to ask.
fn is_under_mirror(world: vec3f) -> bool {
    return MIRROR && ((view.origin.w != 0.0) & (world.y < (view.origin.y + frame.camera.origin.y) * 0.5));
}

// Four numbers from 0 to 1.
fn randoms(seed: u32) -> vec4f {
    let bits = scramble(scramble(seed));
    return (vec4f(vec4u(bits, bits >> 8u, bits >> 16u, bits >> 24u) & vec4u(255u)) + 0.5) / 256.0;
}

// The colour of a surface with no lines, lit as if it were drawn at a place in the picture.
fn plain_color(point: Surface, block: u32, in_picture: vec2f, threshold: f32) -> vec3f {
    let color = shade(point, block, in_picture, RULE_NONE, threshold, false).color;
    return fogged(color, frame.fog_color.rgb, fog_amount(point.position, threshold));
}
