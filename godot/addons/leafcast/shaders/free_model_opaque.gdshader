shader_type spatial;
#define OPAQUE
#define LIT_BY_GODOT
#include "parts/model.gdshaderinc"
