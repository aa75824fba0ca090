shader_type spatial;
#define BLENDED
#include "parts/effect.gdshaderinc"
