shader_type spatial;
#define MASKED
#include "parts/model.gdshaderinc"
