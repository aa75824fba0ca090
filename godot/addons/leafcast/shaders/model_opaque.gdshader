shader_type spatial;
#define OPAQUE
#include "parts/model.gdshaderinc"
