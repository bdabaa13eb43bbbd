// Runs a user's `post` hook over the picture. UVs span the window, whichever picture is the source.

override AFTER_UPSCALE: bool = false;

struct Pixel {
    color: vec3f,
    uv: vec2f,
    // In pixels of the picture that this pass draws.
    position: vec2f,
    size: vec2f,
    // On the grid that is fixed in the world. The fraction is the place within the texel.
    texel: vec2f,
}

fn param_word(address: u32) -> vec4u {
    return frame_word(address);
}

fn uv_to_texels(uv: vec2f) -> vec2f {
    return (uv * frame.pixels - frame.corner) / frame.pixels_per_texel;
}

// The upscaled picture is kept in sRGB, which the UI is blended in.
fn source_at(at: vec2f) -> vec3f {
    let stored = textureLoad(source, clamp(vec2i(floor(at)), vec2i(0), vec2i(textureDimensions(source)) - 1), 0).rgb;
    return select(stored, decode_srgb(stored), AFTER_UPSCALE);
}

fn picture_at(uv: vec2f) -> vec3f {
    let at = select(uv_to_texels(uv), uv * frame.pixels, AFTER_UPSCALE);
    return source_at(at);
}

fn texel_at(uv: vec2f) -> Texel {
    return read_texel(vec2i(floor(uv_to_texels(uv))));
}

fn first_sun_shadow(world: vec3f, normal: vec3f) -> f32 {
    if veiled(frame.sun_count) == 0u {
        return 0.0;
    }
    return shadow_of(first_sun(), world, normal, arriving_light(first_sun(), world).direction);
}

fn light_reaching(world: vec3f, normal: vec3f) -> vec3f {
    let clip = project(frame.camera, world);
    var walk = walk_lights((clip.xy / clip.w * vec2f(0.5, -0.5) + 0.5) * frame.texels);
    var sum = vec3f(0.0);
    for (var index = next_light(&walk); index != NO_LIGHT; index = next_light(&walk)) {
        let arriving = arriving_light(index, world);
        if arriving.falloff > 0.0 {
            sum += arriving.color * arriving.falloff * shadow_of(index, world, normal, arriving.direction);
        }
    }
    return sum;
}

// The argument is the address of the pass's parameters.
@fragment
fn run_post(covered: Cover) -> @location(0) vec4f {
    load_params(covered.argument);
    let at = covered.at.xy;
    let uv = select(at * frame.pixels_per_texel + frame.corner, at, AFTER_UPSCALE) / frame.pixels;
    let in_picture = uv_to_texels(uv);
    return for_target(post(Pixel(
        source_at(at),
        uv,
        at,
        select(frame.texels, frame.pixels, AFTER_UPSCALE),
        vec2f(grid_texel(in_picture)) + fract(in_picture),
    )));
}
