// A cube in a group, a lamp and a path of three stops that goes to and fro, as each editor would
// save them.
#pragma once

#include "leafcast/base/bytes.h"

namespace leafcast::test {

Buffer small_jmf();
Buffer small_rmf();

}  // namespace leafcast::test
