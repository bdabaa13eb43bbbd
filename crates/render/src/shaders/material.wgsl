// A material's textures, and its block in the stage table, which `stage/material_block.rs` writes.

@group(1) @binding(0) var color_texture: texture_2d<f32>;
@group(1) @binding(1) var color_sampler: sampler;
@group(1) @binding(2) var glow_texture: texture_2d<f32>;
@group(1) @binding(3) var glow_sampler: sampler;

const COLOR_AT = 0u;
const GLOW_AT = 1u;    // and the alpha below which it is cut away
const SHADING_AT = 2u; // bands, hue shift, dither, edge strength
const OPTIONS_AT = 3u; // flags and cover, edge rule, length of the ramp, the texture's tones
const DEFORM_AT = 4u;  // joints and morph weights within the pose, morph targets and their address
const COLOR_UV_AT = 5u;
const GLOW_UV_AT = 6u;
const UV_OFFSETS_AT = 7u;
const RAMP_AT = 8u;    // the shader's parameters follow the ramp

const UNLIT = 1u;
const RECEIVES_SHADOWS = 2u;
const FADES = 4u;
const IGNORES_ALPHA = 8u;

// The address of the grass, leaves or water that lie over a material's mesh.
fn cover_of(block: u32) -> u32 {
    return stage_word(block + OPTIONS_AT).x >> 4u;
}

const RULE_DARK_SILHOUETTES = 0u;
const RULE_LIGHT = 1u;
const RULE_RAMP = 2u;
const RULE_NONE = 3u;
const RULE_OF_CAMERA = 4u;
