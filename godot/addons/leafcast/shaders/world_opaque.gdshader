shader_type spatial;
#define OPAQUE
#include "parts/world.gdshaderinc"
