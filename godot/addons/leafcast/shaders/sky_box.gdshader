shader_type spatial;
#define OPAQUE
#include "parts/sky.gdshaderinc"
