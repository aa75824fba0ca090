shader_type spatial;
#define BLENDED
#include "parts/model.gdshaderinc"
