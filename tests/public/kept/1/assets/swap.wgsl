var<uniform> share: f32 = 0.0;

fn post(p: Pixel) -> vec3f {
    let position = scene_position(p.uv);
    let normal = scene_normal(p.uv);
    let lit = light_at(position, normal) * sun_shadow(position, normal) * scene_depth(p.uv);
    let grid = vec2f(p.texel) + vec2f(p.position) / vec2f(p.size);
    let other = select(picture(p.uv), lit + vec3f(grid, 0.0), scene_has_surface(p.uv));
    return select(other, p.color.grb, share > 0.5);
}
