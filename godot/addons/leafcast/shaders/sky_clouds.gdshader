shader_type spatial;
#define OPAQUE
#define CLOUDS
#include "parts/sky.gdshaderinc"
