// Seconds of game time.
fn time() -> f32 {
    return frame.seconds;
}

// Smooth noise from 0 to 1, with features about one unit apart.
fn noise(point: vec3f) -> f32 {
    return value_noise(point);
}

fn to_srgb(color: vec3f) -> vec3f {
    return encode_srgb(color);
}

fn from_srgb(color: vec3f) -> vec3f {
    return decode_srgb(color);
}

@group(1) @binding(4) var texture_sampler: sampler;
