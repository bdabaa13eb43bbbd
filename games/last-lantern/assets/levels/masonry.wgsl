// Cuts plain stone into flagstones and courses of blocks, in the world's space, so that they run on
// from one wall to the next. Other colours, such as bone, brass and cloth, are left as they are.

// Lays a floor in rings round the world's origin, and not in rows.
var<uniform> rings: bool = false;

// One texel at the game's zoom and angle, along the ground and up a wall.
const JOINT = vec2f(0.0707, 0.0577);
const FLAGSTONE = vec2f(1.414, 0.99);
const BLOCK = vec2f(0.848, 0.404);

fn chance(cell: vec2f, salt: f32) -> f32 {
    return noise(vec3f(cell * 7.0, salt));
}

fn in_rings(point: vec2f) -> vec2f {
    let radius = length(point);
    let stones = 4.0 + floor(radius / FLAGSTONE.y) * 4.0;
    return vec2f(atan2(point.x, point.y) / radians(360.0) * stones * FLAGSTONE.x, radius);
}

fn surface(s: Surface) -> Surface {
    let is_floor = s.normal.y > 0.9;
    let is_wall = abs(s.normal.y) < 0.3;
    // The palette's slate and stone. Its mist is lighter, and is kept for carved trim.
    let is_stone = s.color.b > s.color.r && s.color.b > 0.12 && s.color.b < 0.36;
    if !is_stone || !(is_floor || is_wall) {
        return s;
    }
    var point = vec2f(dot(s.position.xz, vec2f(s.normal.z, -s.normal.x)), s.position.y + 0.03);
    if is_floor {
        point = select(s.position.xz, in_rings(s.position.xz), rings);
    }
    let size = select(BLOCK, FLAGSTONE, is_floor);
    point.x += floor(point.y / size.y) * size.x * 0.5;
    let cell = floor(point / size);
    let within = point - cell * size;

    // Joints come and go in broad patches, which leaves calm ground between them.
    let wear = noise(s.position * 0.33) + noise(s.position * 1.7) * 0.25;
    let is_joint = any(within < select(JOINT, JOINT.xx, is_floor)) && wear > select(0.4, 0.52, is_floor);
    let tone = select(1.0, 0.84, chance(cell, 0.0) > 0.74);

    var out = s;
    out.color = vec4f(s.color.rgb * select(tone, 0.6, is_joint), s.color.a);
    // Each stone lies a little askew, so that a pool of light ends along joints and not in a ring.
    let tilt = vec3f(chance(cell, 1.0), chance(cell, 2.0), chance(cell, 3.0)) - 0.5;
    out.normal = normalize(s.normal + tilt * 0.14);
    return out;
}
