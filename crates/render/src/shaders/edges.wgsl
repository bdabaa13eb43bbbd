// One-texel lines, in three passes.
//
// The first finds slivers: bevels and grooves thinner than a texel, which show as dotted lines and
// specks. The second marks silhouettes and ridges from depth, normals and groups, as if the slivers
// were not there. The third paints the marks in the colours that the surface's own shader left for
// them, joins dotted grooves into lines, and covers the other slivers and specks.

const RIDGE = 1u;
const SILHOUETTE = 2u;
// A silhouette against the background, which is never dropped.
const OUTER = 3u;

// A sliver's kind lies above the mark. It is covered by the texel above or below it.
const MARK_BITS = 3u;
const LIKE_ABOVE = 4u;
const LIKE_BELOW = 8u;
// The surface goes on, unbent, on its other side.
const GROOVE = 16u;
// How far a sliver's normal is from those of all four of its neighbours.
const SLIVER_BEND = 0.21;
// How many texels it may be off the surface that covers it.
const SLIVER_DEPTH = 1.61;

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

// The argument holds the flags that a texel needs in order to be looked at.
fn takes_lines(here: Texel, covered: Cover) -> bool {
    let wanted = covered.argument << 28u;
    return (here.flags & (wanted | FADING)) == wanted;
}

// How many texels `here` lies behind the plane of the face that is this many rows above it.
fn behind_face(here: Texel, face: Texel, rows: f32) -> f32 {
    return (here.ahead - face.ahead) / texel_size(frame.camera, here.ahead) - face.slope.y * rows;
}

@fragment
fn find_slivers(covered: Cover) -> @location(0) u32 {
    let at = vec2i(covered.at.xy);
    let here = read_texel(at);
    if !takes_lines(here, covered) {
        return 0u;
    }
    for (var k = 0; k < 4; k++) {
        let other = read_texel(at + select(vec2i(k * 2 - 1, 0), vec2i(0, k * 2 - 5), k > 1));
        if other.group == 0u || distance(other.normal, here.normal) < SLIVER_BEND {
            return 0u;
        }
    }
    let above = read_texel(at - vec2i(0, 1));
    let below = read_texel(at + vec2i(0, 1));
    // A thin thing that stands before a surface, or that belongs to neither side, is no part of it.
    let is_own = here.group == above.group || here.group == below.group;
    let off = vec2f(behind_face(here, above, 1.0), behind_face(here, below, -1.0));
    let is_step_down = off.x > 0.0 && off.y < SLIVER_DEPTH;
    if is_own && (abs(off.x) < SLIVER_DEPTH || is_step_down) {
        return LIKE_ABOVE | select(0u, GROOVE, distance(above.normal, below.normal) < SLIVER_BEND);
    }
    return select(0u, LIKE_BELOW, is_own && abs(off.y) < SLIVER_DEPTH);
}

fn mark_at(at: vec2i) -> u32 {
    return textureLoad(first_input, in_picture_bounds(at), 0).x;
}

// The way to the texel that stands in for this one.
fn cover_step(mark: u32) -> vec2i {
    return vec2i(0, i32((mark & LIKE_BELOW) != 0u) - i32((mark & LIKE_ABOVE) != 0u));
}

fn mended_texel(at: vec2i) -> Texel {
    let rows = cover_step(mark_at(at));
    var found = read_texel(at + rows);
    if rows.y != 0 {
        found.ahead -= found.slope.y * f32(rows.y) * texel_size(frame.camera, found.ahead);
    }
    return found;
}

@fragment
fn mark_edges(covered: Cover) -> @location(0) u32 {
    let at = vec2i(covered.at.xy);
    let here = mended_texel(at);
    if !takes_lines(here, covered) {
        return 0u;
    }
    let left = mended_texel(at - vec2i(1, 0));
    let right = mended_texel(at + vec2i(1, 0));
    let above = mended_texel(at - vec2i(0, 1));
    let below = mended_texel(at + vec2i(0, 1));
    return mark_at(at) | max(
        max(mark_toward(here, left, right, vec2f(-1.0, 0.0)), mark_toward(here, right, left, vec2f(1.0, 0.0))),
        max(mark_toward(here, above, below, vec2f(0.0, -1.0)), mark_toward(here, below, above, vec2f(0.0, 1.0))),
    );
}

// A mark counts if it is part of a run: detail smaller than a texel leaves lone ones.
fn kept_mark(at: vec2i) -> u32 {
    let mark = mark_at(at) & MARK_BITS;
    if mark == 0u || mark == OUTER {
        return mark;
    }
    var company = 0u;
    for (var k = 0; k < 9; k++) {
        company += u32((mark_at(at + vec2i(k % 3 - 1, k / 3 - 1)) & MARK_BITS) != 0u);
    }
    return select(0u, mark, company > 1u);
}

fn is_groove(at: vec2i) -> bool {
    return (mark_at(at) & GROOVE) != 0u;
}

// Whether there is another dot of a groove a row up or down, and this many columns away.
fn groove_goes_on(at: vec2i, columns: i32) -> bool {
    return is_groove(at + vec2i(columns, -1)) || is_groove(at + vec2i(columns, 1));
}

fn color_at(at: vec2i) -> vec3f {
    return textureLoad(source, in_picture_bounds(at), 0).rgb;
}

// One texel of a bump that catches a light which the flat ground around it does not.
fn is_speck(at: vec2i) -> bool {
    let own = color_at(at);
    let around = color_at(at - vec2i(0, 1));
    if all(own == around) {
        return false;
    }
    var plain = 0u;
    for (var k = 0; k < 9; k++) {
        let other = color_at(at + vec2i(k % 3 - 1, k / 3 - 1));
        if k != 4 && all(other == own) {
            return false;
        }
        plain += u32(all(other == around));
    }
    let here = read_texel(at);
    let corners = array(read_texel(at + vec2i(-1, -1)), read_texel(at + vec2i(1, 1)), read_texel(at + vec2i(1, -1)), read_texel(at + vec2i(-1, 1)));
    let is_flat = min(distance(corners[0].normal, corners[1].normal), distance(corners[2].normal, corners[3].normal)) < 0.011;
    let bend = max(distance(here.normal, corners[0].normal), distance(here.normal, corners[2].normal));
    return plain >= 6u && is_flat && bend > 0.07 && (here.flags & LINED) != 0u && here.group == corners[0].group;
}

// The texel whose colour this one takes, where it has no line.
fn color_source(at: vec2i) -> vec2i {
    let mark = mark_at(at);
    if (mark & GROOVE) != 0u
        && (groove_goes_on(at, -2) || groove_goes_on(at, -1) || groove_goes_on(at, 1) || groove_goes_on(at, 2)) {
        return at;
    }
    // The gap between two dots on a 2:1 slope, which is how level lines run under the usual camera.
    let left = at - vec2i(1, 0);
    if is_groove(left) && groove_goes_on(left, 2) {
        return left;
    }
    if mark == 0u && is_speck(at) {
        return at - vec2i(0, 1);
    }
    return at + cover_step(mark);
}

@fragment
fn paint_edges(covered: Cover) -> @location(0) vec4f {
    let at = vec2i(covered.at.xy);
    let mark = kept_mark(at);
    if mark == 0u {
        return vec4f(color_at(color_source(at)), 1.0);
    }
    let colors = textureLoad(second_input, in_picture_bounds(at + cover_step(mark_at(at))), 0);
    let packed = select(colors.y, colors.x, mark == RIDGE);
    let bytes = vec3u(packed, packed >> 8u, packed >> 16u) & vec3u(255u);
    return vec4f(decode_srgb(vec3f(bytes) / 255.0), 1.0);
}
