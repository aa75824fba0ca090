shader_type spatial;
#define MASKED
#include "parts/world.gdshaderinc"
