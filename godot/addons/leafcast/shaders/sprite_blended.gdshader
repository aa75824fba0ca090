shader_type spatial;
#define BLENDED
#include "parts/sprite.gdshaderinc"
