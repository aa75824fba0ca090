// A Sprite3D that turns as the games' do. A GLOW shows over everything while its centre is in sight.
#include "common.gdshaderinc"

render_mode unshaded, cull_disabled;
#ifdef GLOW
render_mode depth_test_disabled;
uniform sampler2D depths : hint_depth_texture, filter_nearest, repeat_disable;
#endif

uniform sampler2D albedo_texture : filter_linear_mipmap, repeat_disable, hint_default_white;
uniform sampler2D glow_texture : filter_linear_mipmap, repeat_disable, hint_default_black;
// For a cross-fade: the previous frame, and the current frame's weight.
uniform sampler2D last_texture : filter_linear_mipmap, repeat_disable, hint_default_black;
uniform float faded = 1.0;
// How the sprite turns, as its file numbers it: see GoldSrcSPR's constants.
uniform float facing = 2.0;
uniform float roll = 0.0;
// Above 0 for a glow that keeps its size on the screen, and dims with distance.
uniform float swells = 0.0;

varying flat vec3 centre;

void vertex() {
	centre = MODELVIEW_MATRIX[3].xyz;
	int kind = int(facing);
	vec3 right = vec3(cos(roll), sin(roll), 0.0);
	vec3 up = vec3(-sin(roll), cos(roll), 0.0);
	if (kind < 2) {
		up = VIEW_MATRIX[1].xyz;
		right = normalize(cross(kind == 0 ? vec3(0.0, 0.0, -1.0) : centre, up));
	}
	if (kind != 3) {
		MODELVIEW_MATRIX[0] = vec4(right * length(MODEL_MATRIX[0].xyz), 0.0);
		MODELVIEW_MATRIX[1] = vec4(up * length(MODEL_MATRIX[1].xyz), 0.0);
	}
	if (swells > 0.0) {
		float range = length(centre) / unit;
		VERTEX *= range / 200.0;
		COLOR.a *= clamp(19000.0 / max(range * range, 1.0), 0.05, 1.0);
	}
	MODELVIEW_MATRIX = lifted(MODELVIEW_MATRIX, 8.0);
}

void fragment() {
	vec4 texel = texel_of(albedo_texture, UV);
	if (faded < 1.0) {
		texel = mix(texel_of(last_texture, UV), texel, faded);
	}
#ifdef GLOW
	vec4 on_screen = PROJECTION_MATRIX * vec4(centre, 1.0);
	float depth = textureLod(depths, on_screen.xy / on_screen.w * 0.5 + 0.5, 0.0).r;
	vec4 wall = INV_PROJECTION_MATRIX * vec4(0.0, 0.0, OUTPUT_IS_SRGB ? depth * 2.0 - 1.0 : depth, 1.0);
	if (wall.z / wall.w > centre.z + 8.0 * unit || max(abs(on_screen.x), abs(on_screen.y)) > on_screen.w) {
		discard;
	}
#endif
	if (texel.a < alpha_scissor_threshold) {
		discard;
	}
	vec3 color = (texel.rgb * tint.rgb + texel_of(glow_texture, UV).rgb) * COLOR.rgb;
	vec4 result = emitted(fogged(color, -VERTEX.z), alpha_of(texel.a) * COLOR.a, OUTPUT_IS_SRGB, SCREEN_UV);
	ALBEDO = result.rgb;
#ifdef TRANSLUCENT
	ALPHA = result.a;
#endif
}
