shader_type spatial;
#define MASKED
#include "parts/effect.gdshaderinc"
