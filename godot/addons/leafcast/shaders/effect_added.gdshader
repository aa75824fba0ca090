shader_type spatial;
#define ADDED
#include "parts/effect.gdshaderinc"
