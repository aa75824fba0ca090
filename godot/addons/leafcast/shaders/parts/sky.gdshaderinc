// The sky, on the faces that the map marks for it: a box, or with CLOUDS Quake's two layers.
#include "common.gdshaderinc"

render_mode unshaded, fog_disabled;

#ifdef CLOUDS
uniform sampler2D side0 : filter_linear;
uniform sampler2D side1 : filter_linear;
#else
// Toward the map's +X, -X, +Y, -Y, +Z and -Z.
uniform sampler2D side0 : filter_linear, repeat_disable;
uniform sampler2D side1 : filter_linear, repeat_disable;
uniform sampler2D side2 : filter_linear, repeat_disable;
uniform sampler2D side3 : filter_linear, repeat_disable;
uniform sampler2D side4 : filter_linear, repeat_disable;
uniform sampler2D side5 : filter_linear, repeat_disable;
#endif
// If a script sets this, it is shown in place of the map's sky.
uniform samplerCube sky_cubemap : filter_linear;
// The share of the sky that fog hides, in saved scenes that have no `fog_texture`.
uniform float sky_fog = 0.0;

varying vec3 ray;

void vertex() {
	ray = VERTEX - inverse(MODELVIEW_MATRIX)[3].xyz;
}

vec3 sky_along(vec3 d) {
#ifdef CLOUDS
	vec2 on_dome = normalize(d * vec3(1.0, 1.0, 3.0)).xy * (6.0 * 63.0 / 128.0);
	vec4 near = textureLod(side1, on_dome + fract(TIME / 8.0), 0.0);
	return mix(textureLod(side0, on_dome + fract(TIME / 16.0), 0.0).rgb, near.rgb, near.a);
#else
	vec3 size = abs(d);
	d *= 0.5 / max(size.x, max(size.y, size.z));
	if (size.x >= size.y && size.x >= size.z) {
		return d.x > 0.0 ? textureLod(side0, 0.5 - d.yz, 0.0).rgb : textureLod(side1, 0.5 + vec2(d.y, -d.z), 0.0).rgb;
	}
	if (size.y >= size.z) {
		return d.y > 0.0 ? textureLod(side2, 0.5 + vec2(d.x, -d.z), 0.0).rgb : textureLod(side3, 0.5 - d.xz, 0.0).rgb;
	}
	return d.z > 0.0 ? textureLod(side4, 0.5 + vec2(-d.y, d.x), 0.0).rgb : textureLod(side5, 0.5 - d.yx, 0.0).rgb;
#endif
}

void fragment() {
	// Godot's stand-in for no cube map is four texels wide.
	vec3 color = textureSize(sky_cubemap, 0).x > 4 ? texture(sky_cubemap, ray).rgb : sky_along(swapped(ray));
	ALBEDO = emitted(mix(color_of_fog(), color, texelFetch(fog_texture, ivec2(0, 0), 0).a - sky_fog), 1.0, OUTPUT_IS_SRGB, SCREEN_UV).rgb;
}
