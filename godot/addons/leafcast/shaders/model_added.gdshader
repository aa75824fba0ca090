shader_type spatial;
#define ADDED
#include "parts/model.gdshaderinc"
