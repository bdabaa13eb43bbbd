// Draws meshes. Every pass places a vertex and cuts a surface through the same functions, and so
// through the same hooks: colour, depth, shadows and outlines cannot disagree.

override MORPHED: bool = false;
override TEXTURED: bool = false;
override GLOWS: bool = false;
override CUTOUT: bool = false;
override HOLES: bool = false;
// What a transparent colour is faded toward: 0 mixes by alpha, 1 adds, 2 multiplies.
override MIXING: u32 = 0u;
// What grows on the mesh: 1 for grass, 2 for leaves.
override GROWTH: u32 = 0u;

// An object's record is three rows of its matrix, then these in one word.
const RECORD_INFO_AT = 3u; // material block, group, pose, flags and outline style
const SNAPPED = 0x10000u;
const MIRRORED = 0x20000u;

struct Vertex {
    position: vec3f,
    normal: vec3f,
    uv: vec2f,
    color: vec4f,
    local: vec3f,
    origin: vec3f,
}

struct Surface {
    color: vec4f,
    emissive: vec3f,
    normal: vec3f,
    position: vec3f,
    local: vec3f,
    uv: vec2f,
    to_eye: vec3f,
}

struct Attributes {
    @builtin(vertex_index) index: u32,
    @location(0) record: u32,
    @location(1) position: vec3f,
    @location(2) normal: vec4f,
    @location(3) uvs: vec4f,
    @location(4) color: vec4f,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) world: vec3f,
    @location(1) normal: vec3f,
    @location(2) local: vec3f,
    @location(3) uvs: vec4f,
    @location(4) color: vec4f,
    // Material block, group, outline style, and the origin of the dither pattern.
    @location(5) @interpolate(flat, either) info: vec4u,
}

// Its columns are the rows of an affine matrix, so a point is multiplied from the left.
fn read_matrix(address: u32) -> mat3x4f {
    return mat3x4f(stage_floats(address), stage_floats(address + 1u), stage_floats(address + 2u));
}

// By the cofactors, which keep a normal square to its face under any scale. A mirror flips it.
fn turn_normal(rows: mat3x4f, normal: vec3f) -> vec3f {
    let x = rows[0].xyz;
    let y = rows[1].xyz;
    let z = rows[2].xyz;
    return normal * mat3x3f(cross(y, z), cross(z, x), cross(x, y));
}

// Most vertices follow one or two joints, and reading matrices is most of what a vertex costs. The
// loop's test is at its end for the reason given at `gather_light`.
fn blend_joints(addresses: vec4u, weights: vec4f) -> mat3x4f {
    var blend = mat3x4f();
    var at = addresses;
    var left = weights;
    loop {
        blend += read_matrix(at.x) * left.x;
        at = at.yzwx;
        left = vec4f(left.yzw, 0.0);
        if all(left == vec4f()) {
            break;
        }
    }
    return blend;
}

fn place_vertex(given: Attributes, skinned: bool, joints: vec4u, weights: vec4f) -> Varyings {
    let info = stage_word(given.record + RECORD_INFO_AT);
    var local = given.position;
    var normal = given.normal.xyz;
    if MORPHED || skinned {
        let deform = stage_word(info.x + DEFORM_AT);
        for (var k = 0u; MORPHED && k < deform.z; k++) {
            let weight = stage_floats(info.z + deform.y + k).x;
            let deltas = deform.w + (given.index * deform.z + k) * 2u;
            local += stage_floats(deltas).xyz * weight;
            normal += stage_floats(deltas + 1u).xyz * weight;
        }
        if skinned {
            let bend = blend_joints(info.z + deform.x + joints * 3u, weights);
            local = vec4f(local, 1.0) * bend;
            normal = turn_normal(bend, normal);
        }
    }
    let rows = read_matrix(given.record);
    normal = turn_normal(rows, normal) * select(1.0, -1.0, (info.w & MIRRORED) != 0u);
    normal *= inverseSqrt(max(dot(normal, normal), 1e-36));
    let origin = vec3f(rows[0].w, rows[1].w, rows[2].w);
    var point = Vertex(vec4f(local, 1.0) * rows, normal, given.uvs.xy, given.color, given.position, origin);
    if HOOKS_VERTEX {
        load_material_params(info.x);
        point = vertex(point);
    }

    // A mover carries its dither with it.
    var phase = 0u;
    if (info.w & SNAPPED) != 0u {
        let at = vec2f(dot(frame.camera.right.xyz, origin), -dot(frame.camera.up.xyz, origin));
        let cell = vec2u(vec2i(round(at)) & vec2i(3));
        phase = cell.x | (cell.y << 2u);
    }
    return Varyings(
        project(view, point.position),
        point.position,
        point.normal,
        point.local,
        vec4f(point.uv, given.uvs.zw),
        point.color,
        vec4u(info.xy, info.w & 0xffffu, phase),
    );
}

@vertex
fn rigid_vertex(given: Attributes) -> Varyings {
    return place_vertex(given, false, vec4u(), vec4f());
}

@vertex
fn skinned_vertex(given: Attributes, @location(5) joints: vec4u, @location(6) weights: vec4f) -> Varyings {
    return place_vertex(given, true, joints, weights);
}

fn load_material_params(block: u32) {
    load_params(block + RAMP_AT + stage_word(block + OPTIONS_AT).z);
}

fn param_word(address: u32) -> vec4u {
    return stage_word(address);
}

fn moved_uv(uv: vec2f, columns: vec4f, offset: vec2f) -> vec2f {
    return columns.xy * uv.x + columns.zw * uv.y + offset;
}

// How many tones lighter than its root a tuft is.
var<private> accent: f32;

// Plants come in a few tones, lighter toward yellow and darker toward blue: a meadow by its broad
// patches, and a crown by how much of the sky it faces.
fn plant_tint(point: Surface, block: u32, is_overgrown: bool) -> vec3f {
    let settings = stage_floats(cover_of(block));
    var tone = 0.0;
    if GROWTH == 2u {
        tone = f32(point.normal.y > 0.77) - f32(point.normal.y < 0.17);
    } else if settings.x > 0.0 && point.normal.y > 0.6 {
        let at = point.position.xz * 0.13 + 40.0;
        let lushness = plane_noise(at) * 0.7 + plane_noise(next_octave(at)) * 0.3 - 0.5;
        tone = sign(lushness) * f32(abs(lushness) > 0.33 * (1.0 - sqrt(settings.x)) + 0.04) * 0.7;
    }
    return exp2((tone * f32(is_overgrown) + accent * 1.4) * settings.y * vec3f(1.3, 0.9, 0.1));
}

// Discards what is cut away.
fn surface_at(from_vertex: Varyings, front: bool) -> Surface {
    let block = from_vertex.info.x;
    let glow = stage_floats(block + GLOW_AT);
    var point: Surface;
    point.color = stage_floats(block + COLOR_AT) * from_vertex.color;
    point.emissive = glow.rgb;
    point.normal = from_vertex.normal * select(-1.0, 1.0, front);
    point.normal *= inverseSqrt(max(dot(point.normal, point.normal), 1e-12));
    point.position = from_vertex.world;
    point.local = from_vertex.local;
    point.uv = from_vertex.uvs.xy;
    point.to_eye = toward_eye(from_vertex.world);
    if TEXTURED {
        let offset = stage_floats(block + UV_OFFSETS_AT).xy;
        let uv = moved_uv(point.uv, stage_floats(block + COLOR_UV_AT), offset);
        let painted = textureSample(color_texture, color_sampler, uv);
        let steps = f32(stage_word(block + OPTIONS_AT).w);
        point.color *= vec4f(select(painted.rgb, posterized(painted.rgb, steps), steps > 0.0), painted.a);
    }
    if GLOWS {
        let offset = stage_floats(block + UV_OFFSETS_AT).zw;
        let uv = moved_uv(from_vertex.uvs.zw, stage_floats(block + GLOW_UV_AT), offset);
        point.emissive *= textureSample(glow_texture, glow_sampler, uv).rgb;
    }
    if HOOKS_SURFACE || HOOKS_LIGHT {
        load_material_params(block);
    }
    if HOOKS_SURFACE {
        if (stage_word(block + OPTIONS_AT).x & IGNORES_ALPHA) != 0u {
            point.color.a = 1.0;
        }
        point = surface(point);
    }
    if CUTOUT && point.color.a < glow.a {
        discard;
    }
    if GROWTH != 0u {
        point.color *= vec4f(plant_tint(point, block, from_vertex.color.a > 0.5), 1.0);
    }
    return point;
}

fn dither_threshold(from_vertex: Varyings) -> f32 {
    let phase = vec2i(vec2u(from_vertex.info.w, from_vertex.info.w >> 2u));
    return bayer(grid_texel(from_vertex.clip.xy) - phase);
}

// Discards what hides a `SeeThrough` entity. Returns whether the point is in a hole's dithered rim.
fn open_holes(from_vertex: Varyings) -> bool {
    var open = 0.0;
    if HOLES && (stage_word(from_vertex.info.x + OPTIONS_AT).x & FADES) != 0u {
        for (var k = 0u; k < veiled(frame.hole_count); k++) {
            // The layout is `Hole` in `stage/holes.rs`.
            let circle = frame_floats(frame.holes + k * 3u);
            let front = frame_floats(frame.holes + k * 3u + 1u);
            let heights = frame_floats(frame.holes + k * 3u + 2u);
            let world = from_vertex.world;
            let in_the_way = dot(front.xyz, world) + front.w > 0.0 || world.y > heights.y;
            if in_the_way && world.y > heights.x && from_vertex.info.y != frame_word(frame.holes + k * 3u).w {
                open = max(open, (1.0 - distance(from_vertex.clip.xy, circle.xy) / circle.z) * 2.5);
            }
        }
        if open > dither_threshold(from_vertex) {
            discard;
        }
    }
    return open > 0.0;
}

struct Drawn {
    color: vec4f,
    geometry: vec4u,
    line_colors: vec2u,
}

fn draw(from_vertex: Varyings, front: bool) -> Drawn {
    let ahead = distance_ahead(from_vertex.world);
    let slope = vec2f(dpdx(ahead), dpdy(ahead)) / texel_size(frame.camera, ahead);
    let curved = dot(fwidth(from_vertex.normal), vec3f(1.0)) > 1e-3;
    let point = surface_at(from_vertex, front);
    let fading = open_holes(from_vertex);

    let block = from_vertex.info.x;
    var rule = stage_word(block + OPTIONS_AT).y;
    rule = select(rule, frame.edge_rule, rule == RULE_OF_CAMERA);
    let threshold = dither_threshold(from_vertex);
    let shaded = shade(point, block, from_vertex.clip.xy, rule, threshold, curved);
    let fog = fog_amount(point.position, threshold);
    // Fog takes away what is added or multiplied, instead of colouring it.
    var fog_color = frame.fog_color.rgb;
    if MIXING != 0u {
        fog_color = vec3f(f32(MIXING == 2u));
    }

    let flags = select(LINED, 0u, rule == RULE_NONE) | select(0u, FADING, fading);
    return Drawn(
        vec4f(fogged(shaded.color, fog_color, fog), saturate(point.color.a)),
        vec4u(
            bitcast<u32>(ahead),
            pack2x16float(clamp(slope, vec2f(-6e4), vec2f(6e4))),
            pack_normal(clamp(point.normal, vec3f(-1.0), vec3f(1.0))),
            from_vertex.info.y | flags,
        ),
        vec2u(
            pack_line_color(fogged(shaded.ridge, frame.fog_color.rgb, fog)),
            pack_line_color(fogged(shaded.silhouette, frame.fog_color.rgb, fog)),
        ),
    );
}

fn pack_line_color(color: vec3f) -> u32 {
    let bytes = vec3u(round(encode_srgb(color) * 255.0));
    return bytes.r | (bytes.g << 8u) | (bytes.b << 16u);
}

struct OpaqueTargets {
    @location(0) color: vec4f,
    @location(1) geometry: vec4u,
    @location(2) line_colors: vec2u,
}

@fragment
fn opaque_fragment(from_vertex: Varyings, @builtin(front_facing) front: bool) -> OpaqueTargets {
    let drawn = draw(from_vertex, front);
    return OpaqueTargets(vec4f(drawn.color.rgb, 1.0), drawn.geometry, drawn.line_colors);
}

@fragment
fn transparent_fragment(from_vertex: Varyings, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let color = draw(from_vertex, front).color;
    if MIXING == 2u {
        return vec4f(mix(vec3f(1.0), color.rgb, color.a), 1.0);
    }
    return color;
}

struct LineTargets {
    @location(0) geometry: vec4u,
    @location(1) line_colors: vec2u,
}

@fragment
fn transparent_lines_fragment(from_vertex: Varyings, @builtin(front_facing) front: bool) -> LineTargets {
    let drawn = draw(from_vertex, front);
    if drawn.color.a < 0.02 {
        discard;
    }
    return LineTargets(drawn.geometry | vec4u(0u, 0u, 0u, TRANSPARENT), drawn.line_colors);
}

@fragment
fn depth_fragment(from_vertex: Varyings, @builtin(front_facing) front: bool) {
    _ = surface_at(from_vertex, front);
    _ = open_holes(from_vertex);
}

@fragment
fn mask_fragment(from_vertex: Varyings, @builtin(front_facing) front: bool) -> @location(0) vec2u {
    _ = surface_at(from_vertex, front);
    return vec2u(from_vertex.info.z, bitcast<u32>(distance_ahead(from_vertex.world)));
}
