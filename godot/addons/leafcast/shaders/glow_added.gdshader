shader_type spatial;
#define ADDED
#define GLOW
#include "parts/sprite.gdshaderinc"
