shader_type spatial;
#define MASKED
#define LIT_BY_GODOT
#include "parts/model.gdshaderinc"
