// One-texel lines. The first pass marks texels from depth, normals and groups. The second drops
// stray marks and paints the rest in the colours that the surface's own shader left for them.

const RIDGE = 1u;
const SILHOUETTE = 2u;
// A silhouette against the background, which is never dropped.
const OUTER = 3u;

// All in texels. A part of the same object has to stand further off than another object does.
const STEP_WITHIN = 2.43;
const STEP_BETWEEN = 0.93;
// How far apart two normals are at a ridge: about 35°.
const RIDGE_BEND = 0.61;
// Of a ridge's two sides, the one that faces more this way is marked: the top, else the left.
const MARKED_SIDE = vec3f(-0.23, -0.93, 0.29);

// How many texels `other` lies behind what the faces at both texels would lead one to expect.
// On any unbroken surface, the depth between two texels changes by something between their slopes.
fn drop_to(here: Texel, other: Texel, toward: vec2f) -> f32 {
    let gap = (other.ahead - here.ahead) / texel_size(frame.camera, here.ahead);
    let theirs = dot(other.slope, toward);
    // At a round rim the slope grows without limit, and would explain away any gap.
    let steepest = max(theirs, 0.0) + select(1.0, 4.0, here.group == other.group);
    return min(gap - max(theirs, min(dot(here.slope, toward), steepest)), gap * 2.0);
}

fn stands_before(here: Texel, other: Texel, toward: vec2f) -> bool {
    return drop_to(here, other, toward) > select(STEP_BETWEEN, STEP_WITHIN, here.group == other.group);
}

// Positive where the normals spread apart, as on a ridge, and negative in a valley.
fn spread(here: Texel, other: Texel, toward: vec2f) -> f32 {
    return dot(in_view_space(other.normal - here.normal).xy, toward);
}

fn owns_ridge(here: Texel, other: Texel, toward: vec2f) -> bool {
    let bend = here.normal - other.normal;
    return length(bend) > RIDGE_BEND
        && spread(here, other, toward) > 0.11
        && dot(in_view_space(bend), MARKED_SIDE) > 0.0
        && !stands_before(other, here, -toward);
}

// Where one object rests on another, the one that stands takes the line and the ground stays clean.
fn rests_on(here: Texel, other: Texel, toward: vec2f) -> bool {
    let flatter = other.normal.y - here.normal.y;
    return here.group != other.group
        && dot(here.normal, other.normal) < 0.57
        && spread(here, other, toward) < 0.11
        && select(flatter > 0.0, here.group > other.group, abs(flatter) < 0.13)
        && !stands_before(other, here, -toward);
}

fn mark_toward(here: Texel, other: Texel, opposite: Texel, toward: vec2f) -> u32 {
    if other.group == 0u {
        return OUTER;
    }
    if (other.flags & FADING) != 0u {
        return 0u;
    }
    if stands_before(here, other, toward) || rests_on(here, other, toward) {
        return SILHOUETTE;
    }
    // A bevel is two ridges a texel apart, and only the first is drawn.
    let second = opposite.group != 0u && owns_ridge(opposite, here, toward)
        && !stands_before(opposite, here, toward);
    return select(0u, RIDGE, owns_ridge(here, other, toward) && !second);
}

// The argument holds the flags that a texel needs to be marked.
@fragment
fn mark_edges(covered: Cover) -> @location(0) u32 {
    let at = vec2i(covered.at.xy);
    let here = read_texel(at);
    let wanted = covered.argument << 28u;
    if (here.flags & (wanted | FADING)) != wanted {
        return 0u;
    }
    let left = read_texel(at - vec2i(1, 0));
    let right = read_texel(at + vec2i(1, 0));
    let above = read_texel(at - vec2i(0, 1));
    let below = read_texel(at + vec2i(0, 1));
    return max(
        max(mark_toward(here, left, right, vec2f(-1.0, 0.0)), mark_toward(here, right, left, vec2f(1.0, 0.0))),
        max(mark_toward(here, above, below, vec2f(0.0, -1.0)), mark_toward(here, below, above, vec2f(0.0, 1.0))),
    );
}

fn mark_at(at: vec2i) -> u32 {
    return textureLoad(first_input, in_picture_bounds(at), 0).x;
}

// A mark counts if it is part of a run: detail smaller than a texel leaves lone ones.
fn kept_mark(at: vec2i) -> u32 {
    let mark = mark_at(at);
    if mark == 0u || mark == OUTER {
        return mark;
    }
    var company = 0u;
    for (var k = 0; k < 9; k++) {
        company += u32(mark_at(at + vec2i(k % 3 - 1, k / 3 - 1)) != 0u);
    }
    return select(0u, mark, company > 1u);
}

@fragment
fn paint_edges(covered: Cover) -> @location(0) vec4f {
    let at = vec2i(covered.at.xy);
    let mark = kept_mark(at);
    if mark == 0u {
        discard;
    }
    let colors = textureLoad(second_input, at, 0);
    let packed = select(colors.y, colors.x, mark == RIDGE);
    let bytes = vec3u(packed, packed >> 8u, packed >> 16u) & vec3u(255u);
    return vec4f(decode_srgb(vec3f(bytes) / 255.0), 1.0);
}
