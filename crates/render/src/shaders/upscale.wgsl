// Each pixel of the window is the average of the texels under it, by area and in linear light.

// A box no wider than a texel covers two at most on each axis, so one bilinear read is exact.
fn box_average(start: vec2f, width: f32) -> vec3f {
    let first = floor(start);
    let in_second = saturate((start + width - first - 1.0) / width);
    return textureSampleLevel(source, source_sampler, (first + 0.5 + in_second) / frame.texels, 0.0).rgb;
}

@fragment
fn upscale(covered: Cover) -> @location(0) vec4f {
    let start = (floor(covered.at.xy) - frame.corner) / frame.pixels_per_texel;
    // A window smaller than the picture needs several boxes for each pixel.
    let boxes = f32(veiled(u32(min(ceil(0.999 / frame.pixels_per_texel), 8.0))));
    let width = 1.0 / (frame.pixels_per_texel * boxes);
    var sum = vec3f(0.0);
    for (var y = 0.0; y < boxes; y += 1.0) {
        for (var x = 0.0; x < boxes; x += 1.0) {
            sum += box_average(start + vec2f(x, y) * width, width);
        }
    }
    return for_target(sum / (boxes * boxes));
}
