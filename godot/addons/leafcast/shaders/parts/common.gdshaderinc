// The games multiply and blend colours in sRGB. These shaders do the same, and then convert the
// result so that Godot displays it unchanged. Each shader defines one of OPAQUE, MASKED, BLENDED
// and ADDED as its blend mode.

#ifdef ADDED
render_mode blend_add, depth_draw_never, fog_disabled;
#endif
#if defined(ADDED) || defined(BLENDED)
#define TRANSLUCENT
#define READS_SCREEN
#endif
// The Compatibility renderer blends in sRGB, as the games do, so it need not read the screen.
// Before Godot 4.4, the renderer is known only at run time.
#if defined(CURRENT_RENDERER) && defined(READS_SCREEN)
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
#undef READS_SCREEN
#endif
#endif
#ifndef LIT_BY_GODOT
render_mode ambient_light_disabled;
#endif
render_mode specular_disabled;

// Multiplies the texture's colour. Alpha is the entity's render amount.
uniform vec4 tint = vec4(1.0);
uniform float alpha_scissor_threshold = -1.0;
uniform bool adds_by_alpha = false;
// The size of a map unit, in metres.
uniform float unit = 0.025;
uniform bool untextured = false;
uniform bool nearest = false;
// Two texels. The first has the fog's colour, and in alpha the share of the sky that shows through.
// The second has the share of a colour that is lost at the eye; the density for distance and for
// squared distance, in map units; and 0 if lightmapped faces are fogged in Half-Life's three
// passes.
uniform sampler2D fog_texture : filter_nearest, repeat_disable, hint_default_black;
// The fog of saved scenes that have no `fog_texture`.
uniform vec3 fog_color = vec3(0.0);
uniform float fog_density = 0.0;
#ifdef READS_SCREEN
uniform sampler2D screen : hint_screen_texture, filter_nearest;
#endif

vec3 to_linear(vec3 shown) {
	return mix(shown / 12.92, pow((shown + 0.055) / 1.055, vec3(2.4)), step(0.04045, shown));
}

vec3 to_shown(vec3 linear) {
	return mix(linear * 12.92, 1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, linear));
}

// Compatibility decodes a colour by a cubic and encodes it by a power, and the two disagree in the
// darks. Newton's method finds what comes out as `shown`.
vec3 for_compatibility(vec3 shown) {
	vec3 wanted = pow((shown + 0.055) / 1.055, vec3(2.4));
	vec3 x = max(shown, 0.03);
	for (int i = 0; i < 2; i++) {
		x -= (x * (x * (x * 0.305306 + 0.682171) + 0.012523) - wanted) / (x * (x * 0.915918 + 1.364342) + 0.012523);
	}
	return x;
}

vec4 texel_of(sampler2D picture, vec2 place) {
	if (!nearest) {
		return texture(picture, place);
	}
	vec2 size = vec2(textureSize(picture, 0));
	return textureGrad(picture, (floor(place * size) + 0.5) / size, dFdx(place), dFdy(place));
}

vec3 color_of_fog() {
	return texelFetch(fog_texture, ivec2(0, 0), 0).rgb + fog_color;
}

// The share of a colour that the fog leaves.
float kept_at(float depth) {
	vec3 fog = texelFetch(fog_texture, ivec2(1, 0), 0).rgb;
	float units = depth / unit;
	return (1.0 - fog.x) * exp(-units * (fog.y + units * (fog.z + fog_density * fog_density)));
}

// The games do not fog what they add.
vec3 fogged(vec3 color, float depth) {
#ifdef ADDED
	return color;
#else
	return mix(color_of_fog(), color, kept_at(depth));
#endif
}

// Converts an sRGB colour and its alpha to the EMISSION and ALPHA that make Godot display it
// unchanged.
vec4 emitted(vec3 color, float alpha, bool is_compatibility, vec2 on_screen) {
	color = clamp(color, 0.0, 1.0);
	if (is_compatibility) {
		return vec4(for_compatibility(color), alpha);
	}
#ifdef READS_SCREEN
	// The other renderers blend in linear light. Work out the games' sRGB blend over the opaque
	// scene, and then the linear colour that gives the same result.
	vec3 behind = max(textureLod(screen, on_screen, 0.0).rgb, 1e-6);
#ifdef ADDED
	return vec4(to_linear(to_shown(behind) + color * alpha) - behind, 1.0);
#else
	vec3 result = to_linear(mix(to_shown(behind), color, alpha));
	vec3 ratios = result / behind;
	float passes = min(1.0 - alpha, min(ratios.r, min(ratios.g, ratios.b)));
	return vec4((result - behind * passes) / max(1.0 - passes, 1e-4), 1.0 - passes);
#endif
#else
	return vec4(to_linear(color), alpha);
#endif
}

// Combines a texel's alpha with the tint's.
float alpha_of(float own) {
#if defined(BLENDED)
	return own * tint.a;
#elif defined(ADDED)
	return adds_by_alpha ? own * tint.a : tint.a;
#else
	return 1.0;
#endif
}

// The ALBEDO for Godot's own lights, which add to the map's light.
vec3 albedo_of(vec3 texel, bool is_compatibility) {
#ifdef ADDED
	return vec3(0.0);
#else
	return is_compatibility ? texel : to_linear(texel);
#endif
}

// A depth bias: moves a surface slightly nearer than those of a lower slot, without moving it on
// the screen.
mat4 lifted(mat4 to_view, float slot) {
	float scale = 1.0 - slot * 1e-4;
	return mat4(vec4(scale, 0.0, 0.0, 0.0), vec4(0.0, scale, 0.0, 0.0), vec4(0.0, 0.0, scale, 0.0), vec4(0.0, 0.0, 0.0, 1.0)) * to_view;
}

// Converts from a map's axes to Godot's, or back.
vec3 swapped(vec3 v) {
	return vec3(-v.x, v.z, v.y);
}
