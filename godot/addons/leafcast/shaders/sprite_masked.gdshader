shader_type spatial;
#define MASKED
#include "parts/sprite.gdshaderinc"
