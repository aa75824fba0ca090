shader_type spatial;
#define BLENDED
#include "parts/world.gdshaderinc"
