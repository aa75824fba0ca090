// A model's skin: lit by a map, or with LIT_BY_GODOT by Godot's lights alone.
#include "common.gdshaderinc"

uniform sampler2D albedo_texture : filter_linear_mipmap, hint_default_white;
uniform sampler2D glow_texture : filter_linear_mipmap, hint_default_black;
uniform bool clamped = false;
uniform float chrome = 0.0;
// 0 for a shaded skin, 1 for one that is lit evenly, 2 for one that takes only the light's hue, 3
// for an unlit one.
uniform float shading = 0.0;
// The map's light. Column 0 is its hue, and in w the shade of an evenly lit skin. Column 1's xyz is
// the direction toward it. The other nine numbers are shades, from a normal that faces away to one
// that faces the light.
uniform mat4 level_light;
uniform bool takes_level_light = false;
// An ambient cube along the map's axes, used in place of `level_light` by saved scenes that have no
// Look node.
uniform vec3 light_east = vec3(1.0);
uniform vec3 light_west = vec3(1.0);
uniform vec3 light_north = vec3(1.0);
uniform vec3 light_south = vec3(1.0);
uniform vec3 light_up = vec3(1.0);
uniform vec3 light_down = vec3(1.0);

varying vec3 light;

vec3 level_light_on(vec3 normal) {
	if (shading > 0.5) {
		return shading > 2.5 ? vec3(1.0) : level_light[0].rgb * (shading > 1.5 ? 1.0 : level_light[0].a);
	}
	vec4 away = level_light[2];
	vec4 toward = level_light[3];
	float shades[9] = {level_light[1].w, away.x, away.y, away.z, away.w, toward.x, toward.y, toward.z, toward.w};
	float place = clamp(4.0 + 4.0 * dot(normal, level_light[1].xyz), 0.0, 7.999);
	return level_light[0].rgb * mix(shades[int(place)], shades[int(place) + 1], fract(place));
}

void vertex() {
	vec3 normal = normalize(MODEL_NORMAL_MATRIX * NORMAL);
	vec3 n = swapped(normal);
	light = takes_level_light ? level_light_on(normal)
			: n.x * n.x * (n.x > 0.0 ? light_east : light_west) + n.y * n.y * (n.y > 0.0 ? light_north : light_south)
					+ n.z * n.z * (n.z > 0.0 ? light_up : light_down);
	if (chrome > 0.0) {
		vec3 toward = normalize((MODELVIEW_MATRIX * vec4(VERTEX, 1.0)).xyz);
		vec3 seen = normalize(MODELVIEW_NORMAL_MATRIX * NORMAL);
		vec3 down = normalize(cross(toward, vec3(1.0, 0.0, 0.0)));
		UV = 32.0 * (1.0 + vec2(dot(seen, cross(down, toward)), dot(seen, down))) / vec2(textureSize(albedo_texture, 0));
	}
}

void fragment() {
	vec2 edge = 0.5 / vec2(textureSize(albedo_texture, 0));
	vec4 texel = texel_of(albedo_texture, clamped ? clamp(UV, edge, 1.0 - edge) : UV);
	vec3 color = texel_of(glow_texture, UV).rgb;
#ifndef LIT_BY_GODOT
	color += texel.rgb * tint.rgb * light;
#endif
	vec4 result = emitted(fogged(min(color, 1.0), -VERTEX.z), alpha_of(texel.a), OUTPUT_IS_SRGB, SCREEN_UV);
	ALBEDO = albedo_of(texel.rgb, OUTPUT_IS_SRGB);
	EMISSION = result.rgb;
#ifdef TRANSLUCENT
	ALPHA = result.a;
#endif
#ifndef OPAQUE
	if (texel.a < alpha_scissor_threshold) {
		discard;
	}
#endif
}
