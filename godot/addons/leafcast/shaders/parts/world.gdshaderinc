// A map's faces, water and decals.
#include "common.gdshaderinc"

uniform sampler2D albedo_texture : filter_linear_mipmap, hint_default_white;
// Quake's fullbright texels.
uniform sampler2D glow_texture : filter_linear_mipmap, hint_default_black;
uniform bool clamped = false;
uniform float depth_slot = 0.0;
// The UVs' scale in xy, and their offset in zw.
uniform vec4 uv_placing = vec4(1.0, 1.0, 0.0, 0.0);
// How fast the texture scrolls, in repeats a second.
uniform float scroll_speed = 0.0;

// A lightmap atlas for each of a face's four light styles. The vertex colour holds the styles'
// numbers.
uniform sampler2D lm_layer0 : filter_linear, repeat_disable, hint_default_black;
uniform sampler2D lm_layer1 : filter_linear, repeat_disable, hint_default_black;
uniform sampler2D lm_layer2 : filter_linear, repeat_disable, hint_default_black;
uniform sampler2D lm_layer3 : filter_linear, repeat_disable, hint_default_black;
uniform sampler2D lightstyle_tex : filter_nearest, repeat_disable, hint_default_white;
// What a style of brightness 1 multiplies its layer by.
uniform float style_unit = 1.0;
// What full light multiplies a texel by; 0 for a face that takes none.
uniform float light_gain = 0.0;
uniform float overbright = 1.0;

// The warp of water's UVs: its amplitude in repeats, its frequency in radians a repeat, and its
// speed in radians a second.
uniform float wave_amplitude = 0.0;
uniform float wave_frequency = 0.0;
uniform float wave_speed = 1.0;
// 1 warps water at each pixel, as Quake does; 0 at each vertex, as Half-Life does.
uniform float sways_by_pixel = 0.0;
// The entity's wave height.
uniform float swell = 0.0;
uniform float water_alpha = 1.0;

varying flat vec4 brightness;

// The games count 256 steps a turn.
float wave(float steps) {
	return 4.0 * sin(steps * TAU / 256.0) + 8.0;
}

vec2 swayed(vec2 place) {
	return place + wave_amplitude * sin(place.yx * wave_frequency + TIME * wave_speed);
}

void vertex() {
	for (int i = 0; i < 4; i++) {
		brightness[i] = style_unit * textureLod(lightstyle_tex, vec2((COLOR[i] * 255.0 + 0.5) / 64.0, 0.5), 0.0).r;
	}
	UV = UV * uv_placing.xy + uv_placing.zw;
	if (sways_by_pixel == 0.0) {
		UV = swayed(UV);
	}
	UV.x += fract(scroll_speed * TIME);
	if (swell != 0.0) {
		vec3 place = swapped(VERTEX) / unit;
		// The wave moves toward the eye, so that the surface is never seen from the wrong side.
		float side = (MODEL_MATRIX * vec4(VERTEX, 1.0)).y < INV_VIEW_MATRIX[3].y ? 1.0 : -1.0;
		VERTEX.y += side * swell * unit * (wave(160.0 * TIME + place.x + place.y) + 0.8 * wave(171.0 * TIME + 5.0 * place.x - place.y));
	}
	MODELVIEW_MATRIX = lifted(MODELVIEW_MATRIX, depth_slot);
}

void fragment() {
	vec2 place = sways_by_pixel == 0.0 ? UV : swayed(UV);
	vec2 edge = 0.5 / vec2(textureSize(albedo_texture, 0));
	vec4 texel = untextured ? vec4(1.0) : texel_of(albedo_texture, clamped ? clamp(place, edge, 1.0 - edge) : place);
	texel.rgb *= tint.rgb;
	vec3 light = vec3(1.0);
	if (light_gain > 0.0) {
		light = textureLod(lm_layer0, UV2, 0.0).rgb * brightness.x + textureLod(lm_layer1, UV2, 0.0).rgb * brightness.y
				+ textureLod(lm_layer2, UV2, 0.0).rgb * brightness.z + textureLod(lm_layer3, UV2, 0.0).rgb * brightness.w;
		light = min(light, 1.0) * light_gain * overbright;
	}
	vec3 color = fogged(min(texel.rgb * light + texel_of(glow_texture, place).rgb, 1.0), -VERTEX.z);
#ifndef TRANSLUCENT
	if (light_gain > 0.0 && texelFetch(fog_texture, ivec2(1, 0), 0).a == 0.0) {
		float kept = kept_at(-VERTEX.z);
		vec3 haze = (1.0 - kept) * pow(color_of_fog() / 2.0, vec3(1.0 / 3.0));
		color = (kept * texel.rgb + haze) * (kept * light + haze) * (kept + 2.0 * haze);
	}
#endif
	vec4 result = emitted(color, alpha_of(texel.a) * water_alpha, OUTPUT_IS_SRGB, SCREEN_UV);
	ALBEDO = albedo_of(texel.rgb, OUTPUT_IS_SRGB);
	EMISSION = result.rgb;
#ifdef TRANSLUCENT
	ALPHA = result.a;
#endif
#ifdef MASKED
	if (texel.a < alpha_scissor_threshold) {
		discard;
	}
#endif
}
