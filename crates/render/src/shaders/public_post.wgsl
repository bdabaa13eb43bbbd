alias Pixel = dg_Pixel;

// The picture so far, in linear light, with no blending between its pixels.
fn picture(uv: vec2f) -> vec3f {
    return picture_at(uv);
}

// Whether any opaque surface is there.
fn scene_has_surface(uv: vec2f) -> bool {
    return texel_at(uv).group != 0u;
}

// The distance ahead of the camera, in units.
fn scene_depth(uv: vec2f) -> f32 {
    return texel_at(uv).ahead;
}

fn scene_normal(uv: vec2f) -> vec3f {
    return texel_at(uv).normal;
}

fn scene_position(uv: vec2f) -> vec3f {
    return world_at(floor(uv_to_texels(uv)) + 0.5, texel_at(uv).ahead);
}

// 1 where the first sun reaches a point, and 0 in its shadow. The normal may be zero, for air.
fn sun_shadow(position: vec3f, normal: vec3f) -> f32 {
    return first_sun_shadow(position, normal);
}

// All the light that reaches a point in view, shadows included, whichever way it faces.
fn light_at(position: vec3f, normal: vec3f) -> vec3f {
    return light_reaching(position, normal);
}
