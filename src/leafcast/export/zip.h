#pragma once

#include "leafcast/base/bytes.h"

namespace leafcast {

/// Compresses bytes to a zlib stream, which has a checksum of its own.
Buffer deflated(Bytes bytes);

/// Makes a ZIP in memory. The same files give the same bytes. It may refuse().
class ZipWriter {
public:
    /// The name has `/` between its parts.
    void add(std::string_view name, Bytes bytes);
    Buffer finish() &&;

private:
    Buffer entries_, directory_;
    uint16_t count_ = 0;
};

}  // namespace leafcast
