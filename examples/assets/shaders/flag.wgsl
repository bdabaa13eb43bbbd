// Waves a cloth that hangs from its edge at u = 0. The mesh needs enough vertices to bend.

var<uniform> height: f32 = 0.22;
var<uniform> waves: f32 = 1.3;
var<uniform> speed: f32 = 1.0;

const TURN = 6.2831853;

fn vertex(v: Vertex) -> Vertex {
    var out = v;
    // Twelve poses a second, like the characters.
    let now = floor(time() * 12.0) / 12.0;
    let phase = (v.uv.x * waves + v.uv.y * 0.25 - now * speed) * TURN;
    out.position += v.normal * sin(phase) * height * v.uv.x;
    let along = cross(vec3f(0.0, 1.0, 0.0), v.normal);
    out.normal = normalize(v.normal - along * cos(phase) * height * waves * 3.5 * v.uv.x);
    return out;
}
