shader_type spatial;
#define ADDED
#include "parts/sprite.gdshaderinc"
