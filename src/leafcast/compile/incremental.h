// What a compile can take from the last one.
#pragma once

#include "leafcast/compile/plan.h"

namespace leafcast::compiler {

/// Sums of all that goes into each part of a map. A map keeps them in its worldspawn.
struct Fingerprints {
    std::string shape;  ///< its trees, faces and vis, but for what the entities' places fill
    std::string light;

    /// None if another tool has since changed anything in the file but its entities.
    static Fingerprints in(const Bsp& bsp, Bytes file);
    void put_in(Entity& worldspawn, Bytes file) const;
    friend bool operator==(const Fingerprints&, const Fingerprints&) = default;
};

/// Sums values that have no padding.
class Digest {
public:
    template <class... Values>
    void add(const Values&... values) {
        (append(bytes_, values), ...);
    }

    template <class Values>
    void add_all(const Values& values) {
        const auto bytes = std::as_bytes(std::span(values));
        add(bytes.size());
        const auto* first = reinterpret_cast<const uint8_t*>(bytes.data());
        bytes_.insert(bytes_.end(), first, first + bytes.size());
    }

    void add_shape(const Plan& plan);
    [[nodiscard]] std::string sum() const;

private:
    Buffer bytes_;
};

/// Whether the plan's entities would leave open just what is open in a map of the same shape, in
/// every hull. In doubt, they would not.
bool fills_alike(const Plan& plan, const Bsp& earlier);

}  // namespace leafcast::compiler
