shader_type spatial;
#define OPAQUE
#include "parts/sprite.gdshaderinc"
