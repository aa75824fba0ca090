// Beams, particles and debris. The vertex colour holds their light, and their render amount in
// alpha.
#include "common.gdshaderinc"

render_mode unshaded, cull_disabled;

uniform sampler2D albedo_texture : filter_linear_mipmap, hint_default_white;
uniform bool clamped = false;
uniform float fogs = 1.0;

void vertex() {
	MODELVIEW_MATRIX = lifted(MODELVIEW_MATRIX, 1.0);
}

void fragment() {
	vec2 edge = 0.5 / vec2(textureSize(albedo_texture, 0));
	vec4 texel = texel_of(albedo_texture, clamped ? clamp(UV, edge, 1.0 - edge) : UV);
	if (texel.a < alpha_scissor_threshold) {
		discard;
	}
	vec3 color = texel.rgb * COLOR.rgb;
#ifdef ADDED
	color *= mix(1.0, kept_at(-VERTEX.z), fogs);
#endif
	vec4 result = emitted(fogged(color, -VERTEX.z), alpha_of(texel.a) * COLOR.a, OUTPUT_IS_SRGB, SCREEN_UV);
	ALBEDO = result.rgb;
#ifdef TRANSLUCENT
	ALPHA = result.a;
#endif
}
