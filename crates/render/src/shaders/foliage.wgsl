// Tufts of grass and leaves. A sprite gives only a shape: each of its texels is shaded as the mesh
// is at its root, through the same hooks. An instance is a page, which `stage/scatter.rs` lays out.

// After a cover's settings. `stage/cover.rs` lays them out.
const PETALS_AT = 1u;
const SPRITES_AT = 9u;

// What a sprite's pixel does with its colour, in the top byte. 0 is clear.
const TINTS_ROOT = 1u;
const TINTS_PETAL = 3u;

// A sprite's style: a bit for lighter and one for darker, three for its petals' colour, and these.
const ACCENTS = 3u;
const FLIPPED = 32u;
const FLOWERS = 64u;

struct Sprig {
    @builtin(position) clip: vec4f,
    // In the sprite's pixels, from its bottom left corner.
    @location(0) within: vec2f,
    @location(1) @interpolate(flat, either) world: vec3f,
    @location(2) @interpolate(flat, either) normal: vec3f,
    @location(3) @interpolate(flat, either) local: vec3f,
    @location(4) @interpolate(flat, either) uvs: vec4f,
    @location(5) @interpolate(flat, either) color: vec4f,
    @location(6) @interpolate(flat, either) info: vec4u,
    // The root's texel in the camera's picture; how far the tip leans; what is left of its height.
    @location(7) @interpolate(flat, either) pose: vec4f,
    // The address of its pixels, its width and height, and its style.
    @location(8) @interpolate(flat, either) sprite: vec4u,
}

// Not yet placed. It has no width if the page ends before it.
fn read_sprig(page: u32, index: u32) -> Sprig {
    var sprig: Sprig;
    sprig.clip = NOWHERE;
    let header = stage_word(page);
    let number = index / 6u;
    if number >= header.y {
        return sprig;
    }
    let place = stage_word(page + 1u + number * 2u);
    let paint = stage_word(page + 2u + number * 2u);
    let color = vec3f(vec3u(paint.z & 0xffffu, paint.z >> 16u, paint.w & 0xffffu)) / 65535.0;
    let normal = vec4f(unpack_normal(place.w), 0.0);
    let given = Attributes(0u, header.x, bitcast<vec3f>(place.xyz), normal, bitcast<vec2f>(paint.xy).xyxy, vec4f(color, 1.0));
    let root = place_vertex(given, false, vec4u(), vec4f());
    let sheet = cover_of(root.info.x);
    let sprite = stage_word(sheet + SPRITES_AT + ((paint.w >> 16u) & 63u));
    return Sprig(
        NOWHERE,
        vec2f(),
        root.world,
        root.normal,
        root.local,
        root.uvs,
        root.color,
        root.info,
        vec4f(floor(picture_place(frame.camera, root.world)) + 0.5, 0.0, 1.0),
        vec4u(sheet + sprite.x, sprite.yz, paint.w >> 22u),
    );
}

// How many texels wide a sprite's pixel is.
fn sprite_scale(world: vec3f) -> f32 {
    return frame.sprite_scale / select(1.0, max(distance_ahead(world), 0.05), frame.camera.origin.w != 0.0);
}

fn sprig_randoms(sprig: Sprig) -> vec4f {
    let bits = bitcast<vec3u>(sprig.local);
    return randoms(bits.x + scramble(bits.y + scramble(bits.z)));
}

// How far the wind pushes to the right of the picture, in pixels. Between gusts, all is nearly still.
fn sway(world: vec3f, phase: f32) -> f32 {
    let gust = smoothstep(0.42, 0.8, plane_noise(world.xz * 0.14 - frame.gusts.xy));
    let flutter = sin(frame.gusts.z + phase * 6.283);
    return frame.gusts.w * (gust * 1.5 + flutter * (0.4 + gust * 0.5));
}

// Whether something low lies over the root, as a paving stone or the foot of a wall does.
fn is_buried(sprig: Sprig, pixel: f32) -> bool {
    let at = vec2i(floor(sprig.pose.xy));
    if any(at != in_picture_bounds(at)) {
        return false;
    }
    let over = read_texel(at);
    let nearer = distance_ahead(sprig.world) - over.ahead;
    let is_ground = over.group == sprig.info.y && dot(over.normal, sprig.normal) > 0.8;
    let rise = nearer * max(abs(frame.distance.y), 0.2);
    // The texel's centre lies up to half a texel from the root.
    let rounding = (abs(over.slope.x) + abs(over.slope.y)) * 0.5 * texel_size(frame.camera, over.ahead);
    return over.group != 0u && !is_ground && nearer > -min(rounding, pixel * 2.0) && rise < f32(sprig.sprite.z) * pixel;
}

@vertex
fn tuft_vertex(@builtin(vertex_index) index: u32, @location(0) page: u32) -> Sprig {
    var sprig = read_sprig(page, index);
    let scale = sprite_scale(sprig.world);
    let pixel = scale * texel_size(frame.camera, distance_ahead(sprig.world));
    let random = sprig_randoms(sprig);
    // In perspective they thin out with distance, and are gone where the stage stops scattering.
    if sprig.sprite.y == 0u || scale < frame.least_sprite_scale * (1.0 + random.y) || is_buried(sprig, pixel) {
        return sprig;
    }
    var lean = sway(sprig.world, random.x);
    var height = 1.0;
    for (var k = 0u; k < veiled(frame.walker_count); k++) {
        let walker = frame_floats(frame.walkers + k);
        let away = (sprig.world - walker.xyz) * vec3f(1.0, 0.5, 1.0);
        let pressed = saturate((1.0 - length(away) / walker.w) * 2.5);
        lean = mix(lean, select(-3.4, 3.4, dot(away, frame.camera.right.xyz) > 0.0), pressed);
        height = min(height, 1.0 - round(pressed * 2.0) * 0.2);
    }
    // In steps, so that rounding cannot tell one place in the picture from another.
    lean = round(lean * 2.0) * 0.5;
    sprig.pose = vec4f(sprig.pose.xy, lean, height);

    let size = vec2f(sprig.sprite.yz);
    let low = vec2f(min(floor(lean), 0.0), 0.0);
    sprig.within = mix(low, size + vec2f(max(ceil(lean), 0.0), 0.0), quad_corner(index));
    let offset = (sprig.within - vec2f(floor(size.x * 0.5), 0.0)) * scale - 0.5;
    // Upright, so that it does not lean into the wall behind, and just clear of its own ground. An
    // accent or a flower also clears the plain tufts before it, which would cut it into specks.
    let clearance = select(2.0, 10.0, (sprig.sprite.w & (ACCENTS | FLOWERS)) != 0u);
    let depth_of = sprig.world + (vec3f(0.0, sprig.within.y, 0.0) + toward_eye(sprig.world) * clearance) * pixel;
    sprig.clip = hang(sprig.world, offset, depth_of);
    return sprig;
}

@vertex
fn leaf_vertex(@builtin(vertex_index) index: u32, @location(0) page: u32) -> Sprig {
    var sprig = read_sprig(page, index);
    let scale = sprite_scale(sprig.world);
    let pixel = scale * texel_size(frame.camera, distance_ahead(sprig.world));
    let random = sprig_randoms(sprig);
    let to_eye = toward_eye(sprig.world) * vec3f(1.0, select(1.0, -1.0, MIRROR), 1.0);
    let is_behind = dot(sprig.normal, to_eye) < -0.55;
    if sprig.sprite.y == 0u || scale < frame.least_sprite_scale * (1.0 + random.y) || is_behind || is_under_mirror(sprig.world) {
        return sprig;
    }
    let size = vec2f(sprig.sprite.yz);
    sprig.within = size * quad_corner(index);
    let blown = clamp(round(sway(sprig.world, random.x) * (0.4 + f32(random.w > 0.88))), -1.0, 1.0);
    let offset = (sprig.within - floor(size * 0.5) + vec2f(blown, 0.0)) * scale - 0.5;
    // Some stand out from the mass, which makes its outline ragged.
    sprig.world += sprig.normal * (1.0 + random.z * random.z * 2.0) * pixel;
    let is_blossom = (sprig.sprite.w & FLOWERS) != 0u;
    // Those that face the sky lie over the darker ones below, so that their whole shapes show.
    let clearance = select(size.y * 0.4, 7.0, is_blossom) + saturate(sprig.normal.y) * 8.0;
    sprig.clip = hang(sprig.world, offset, sprig.world + to_eye * clearance * pixel);
    // It is lit a little farther out, where its neighbours do not speckle it with shadow.
    sprig.world += sprig.normal * 2.0 * pixel;
    return sprig;
}

// The mesh at the sprig's root.
fn root_of(sprig: Sprig) -> Varyings {
    return Varyings(vec4f(sprig.pose.xy, 0.0, 1.0), sprig.world, sprig.normal, sprig.local, sprig.uvs, sprig.color, sprig.info);
}

// Discards what is clear.
fn sprig_surface(sprig: Sprig) -> Surface {
    let size = vec2i(sprig.sprite.yz);
    let row = floor(sprig.within.y / sprig.pose.w + 0.01);
    let style = sprig.sprite.w;
    // A blade curves. A flower's head moves as one, or it would fall apart.
    let along = select(row / max(f32(size.y) - 1.0, 1.0), min(row, 2.0) * 0.33, (style & FLOWERS) != 0u);
    let at = vec2i(i32(floor(sprig.within.x + 0.01) - round(sprig.pose.z * along * (0.37 + 0.62 * along))), i32(row));
    let inside = clamp(at, vec2i(0), size - 1);
    let number = u32(inside.y * size.x + select(inside.x, size.x - 1 - inside.x, (style & FLIPPED) != 0u));
    let pixel = stage_word(sprig.sprite.x + number / 4u)[number % 4u];
    if any(at != inside) || pixel == 0u {
        discard;
    }
    accent = f32(style & 1u) - f32((style >> 1u) & 1u);
    var point = surface_at(root_of(sprig), true);
    let own = decode_srgb(vec3f(vec3u(pixel, pixel >> 8u, pixel >> 16u) & vec3u(255u)) / 255.0);
    var under = vec3f(1.0);
    if pixel >> 24u == TINTS_ROOT {
        under = point.color.rgb;
    } else if pixel >> 24u == TINTS_PETAL {
        under = stage_floats(cover_of(sprig.info.x) + PETALS_AT + ((style >> 2u) & 7u)).rgb;
    }
    point.color = vec4f(select(under * own, under, (pixel & 0xffffffu) == 0xffffffu), 1.0);
    return point;
}

fn sprig_color(sprig: Sprig) -> vec3f {
    let point = sprig_surface(sprig);
    let root = root_of(sprig);
    _ = open_holes(root);
    return plain_color(point, sprig.info.x, sprig.pose.xy, dither_threshold(root));
}

@fragment
fn tuft_fragment(sprig: Sprig) -> @location(0) vec4f {
    return vec4f(sprig_color(sprig), 1.0);
}

// A crown has a place and a size, so water, shafts of light and the camera's passes are told of it.
@fragment
fn leaf_fragment(sprig: Sprig) -> OpaqueTargets {
    let normal = pack_normal(clamp(sprig.normal, vec3f(-1.0), vec3f(1.0)));
    let geometry = vec4u(bitcast<u32>(distance_ahead(sprig.world)), 0u, normal, sprig.info.y);
    return OpaqueTargets(vec4f(sprig_color(sprig), 1.0), geometry, vec2u());
}

@fragment
fn mirrored_leaf_fragment(sprig: Sprig) -> @location(0) vec4f {
    return vec4f(sprig_color(sprig), 0.0);
}

@fragment
fn leaf_mask_fragment(sprig: Sprig) -> @location(0) vec2u {
    _ = sprig_surface(sprig);
    return vec2u(sprig.info.z, bitcast<u32>(distance_ahead(sprig.world)));
}
