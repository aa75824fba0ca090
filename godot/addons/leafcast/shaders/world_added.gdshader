shader_type spatial;
#define ADDED
#include "parts/world.gdshaderinc"
