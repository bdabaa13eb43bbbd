// Draws the UI's quads, which `Quad` in the simulation describes. UI is blended in sRGB, as in a
// paint program, and its colours are multiplied by alpha. `source` is the glyph atlas.
//
// A UI view holds 2 / its size in `right.w` and `up.w`, like any other. Its `origin` holds where its
// corner is in the window, how many pixels wide a cell is, and 1 if its cells are the pixels.

const SOLID = 0u;
const SHARP_IMAGE = 1u;
const SMOOTH_IMAGE = 2u;
const PIXEL_GLYPH = 3u;
const FIELD_GLYPH = 4u;

struct QuadAttributes {
    @location(0) origin_and_across: vec4f,
    @location(1) down_and_repeat: vec4f,
    @location(2) region: vec4f,
    @location(3) clip: vec4f,
    @location(4) turned_clip: vec4f,
    @location(5) detail: vec4f,
    @location(6) turned_clip_offset: vec2f,
    @location(7) color: vec4f,
    @location(8) kind: u32,
}

struct QuadPoint {
    @builtin(position) at: vec4f,
    // Counted in copies of the region.
    @location(0) tiles: vec2f,
    @location(1) in_turned_clip: vec2f,
    @location(2) @interpolate(flat, either) region: vec4f,
    @location(3) @interpolate(flat, either) clip: vec4f,
    @location(4) @interpolate(flat, either) detail: vec4f,
    @location(5) @interpolate(flat, either) color: vec4f,
    // How many pixels of the region a cell spans.
    @location(6) @interpolate(flat, either) footprint: vec2f,
    @location(7) @interpolate(flat, either) kind: u32,
}

@vertex
fn quad_vertex(@builtin(vertex_index) corner: u32, quad: QuadAttributes) -> QuadPoint {
    let side = vec2f(f32(corner & 1u), f32(corner >> 1u));
    let across = quad.origin_and_across.zw;
    let down = quad.down_and_repeat.xy;
    let copies = quad.down_and_repeat.zw;
    let cell = quad.origin_and_across.xy + across * side.x + down * side.y;
    let clip = cell * vec2f(view.right.w, -view.up.w) + vec2f(-1.0, 1.0);
    return QuadPoint(
        vec4f(clip, 0.0, 1.0),
        side * copies,
        cell.x * quad.turned_clip.xy + cell.y * quad.turned_clip.zw + quad.turned_clip_offset,
        quad.region,
        quad.clip,
        quad.detail,
        quad.color,
        abs(quad.region.zw - quad.region.xy) * copies / max(vec2f(length(across), length(down)), vec2f(1e-6)),
        quad.kind,
    );
}

// The first of the two pixels that a box covers on each axis, and the share that lies in the second.
fn box_shares(centre: vec2f, width: vec2f) -> vec4f {
    let start = centre - width * 0.5;
    return vec4f(floor(start), saturate((start + width - floor(start) - 1.0) / width));
}

fn blend_box(taps: array<vec4f, 4>, shares: vec2f) -> vec4f {
    return mix(mix(taps[0], taps[1], shares.x), mix(taps[2], taps[3], shares.x), shares.y);
}

// Never outside the region, so that neighbours in a sheet do not bleed in.
fn region_pixel(point: QuadPoint, at: vec2f) -> vec4f {
    let low = floor(min(point.region.xy, point.region.zw) + 0.001);
    let high = ceil(max(point.region.xy, point.region.zw) - 0.001) - 1.0;
    let inside = vec2i(clamp(at, low, max(low, high)));
    if point.kind == PIXEL_GLYPH {
        return vec4f(textureLoad(source, inside, 0).a);
    }
    let painted = textureLoad(color_texture, clamp(inside, vec2i(0), vec2i(textureDimensions(color_texture)) - 1), 0);
    return vec4f(encode_srgb(painted.rgb) * painted.a, painted.a);
}

// On the window, pixels are averaged by area, so that they keep one size at any scale.
fn sharp_pixels(point: QuadPoint, at: vec2f) -> vec4f {
    if veiled(u32(view.origin.w)) == 0u {
        // Where a centre falls exactly between two pixels, rounding must not pick at random.
        return region_pixel(point, floor(at + 0.002));
    }
    let shares = box_shares(at, clamp(point.footprint, vec2f(1e-4), vec2f(1.0)));
    let first = shares.xy;
    let taps = array(
        region_pixel(point, first),
        region_pixel(point, first + vec2f(1.0, 0.0)),
        region_pixel(point, first + vec2f(0.0, 1.0)),
        region_pixel(point, first + 1.0),
    );
    return blend_box(taps, shares.zw);
}

fn smooth_pixels(point: QuadPoint, at: vec2f) -> vec4f {
    let inside = clamp(at, min(point.region.xy, point.region.zw) + 0.5, max(point.region.xy, point.region.zw) - 0.5);
    let level = log2(max(max(point.footprint.x, point.footprint.y), 1.0));
    let painted = textureSampleLevel(color_texture, color_sampler, inside / vec2f(textureDimensions(color_texture)), level);
    return vec4f(encode_srgb(painted.rgb) * painted.a, painted.a);
}

fn field_coverage(point: QuadPoint, at: vec2f) -> f32 {
    let field = textureSampleLevel(source, source_sampler, at / vec2f(textureDimensions(source)), 0.0);
    let median = max(min(field.r, field.g), min(max(field.r, field.g), field.b));
    let depth = (select(field.a, median, point.kind == FIELD_GLYPH) - 0.5) * point.detail.x + point.detail.y;
    let cell = (point.footprint.x + point.footprint.y) * 0.5;
    let coverage = saturate(depth / max(cell, point.detail.z) + 0.5);
    // Where the field ends it reads 0, which must be clear however small the text is.
    return select(coverage, smoothstep(0.0, 1.0, coverage), point.detail.z > cell) * f32(field.a > 0.0);
}

fn radial_coverage(point: QuadPoint) -> f32 {
    const TURN = 6.2831853;
    let sweep = abs(point.detail.w);
    if sweep >= 1.0 || sweep == 0.0 {
        return saturate(sweep);
    }
    let offset = point.at.xy - point.detail.xy + vec2f(1e-4, 0.0);
    let turns = fract((atan2(offset.x, -offset.y) / TURN - point.detail.z) * sign(point.detail.w));
    let inside = select(-min(turns - sweep, 1.0 - turns), min(turns, sweep - turns), turns < sweep);
    return select(f32(turns < sweep), saturate(inside * TURN * length(offset) + 0.5), view.origin.w != 0.0);
}

fn to_linear_light(color: vec4f) -> vec4f {
    return vec4f(decode_srgb(color.rgb / max(color.a, 1e-4)) * color.a, color.a);
}

// The rare window that offers only an sRGB format blends in linear light instead.
fn for_ui_target(color: vec4f) -> vec4f {
    return select(to_linear_light(color), color, ENCODES);
}

@fragment
fn quad_fragment(point: QuadPoint) -> @location(0) vec4f {
    if any(point.at.xy < point.clip.xy) || any(point.at.xy >= point.clip.zw)
        || any(abs(point.in_turned_clip - 0.5) > vec2f(0.5)) {
        discard;
    }
    let tint = vec4f(point.color.rgb * point.color.a, point.color.a);
    let at = mix(point.region.xy, point.region.zw, fract(max(point.tiles - 1e-6, vec2f(0.0))));
    if point.kind >= FIELD_GLYPH {
        return for_ui_target(tint * field_coverage(point, at));
    }
    var painted = vec4f(1.0);
    if point.kind == SMOOTH_IMAGE {
        painted = smooth_pixels(point, at);
    } else if point.kind != SOLID {
        painted = sharp_pixels(point, at);
    }
    return for_ui_target(tint * painted * radial_coverage(point));
}

fn layer_texel(at: vec2f) -> vec4f {
    return to_linear_light(textureLoad(source, clamp(vec2i(at), vec2i(0), vec2i(textureDimensions(source)) - 1), 0));
}

// Lays a layer of texels over the window, each pixel an average by area, in linear light.
@fragment
fn enlarge_layer(covered: Cover) -> @location(0) vec4f {
    let shares = box_shares((covered.at.xy - view.origin.xy) / view.origin.z, vec2f(min(1.0 / view.origin.z, 1.0)));
    let first = shares.xy;
    let taps = array(
        layer_texel(first),
        layer_texel(first + vec2f(1.0, 0.0)),
        layer_texel(first + vec2f(0.0, 1.0)),
        layer_texel(first + 1.0),
    );
    let average = blend_box(taps, shares.zw);
    if average.a == 0.0 {
        discard;
    }
    return vec4f(for_target(average.rgb / average.a).rgb, 1.0) * average.a;
}
