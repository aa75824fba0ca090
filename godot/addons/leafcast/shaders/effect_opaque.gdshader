shader_type spatial;
#define OPAQUE
#include "parts/effect.gdshaderinc"
