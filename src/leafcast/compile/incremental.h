// What a compile can take from the last one.
#pragma once

#include "leafcast/base/digest.h"
#include "leafcast/compile/plan.h"

namespace leafcast::compiler {

/// Digests of all that goes into each part of a map. A map keeps all but `stage` in its worldspawn.
struct Fingerprints {
    std::string shape;  ///< its trees, faces and vis, apart from the filling of its outside
    std::string seeds;  ///< the entities' places, which decide that filling; or kUnfilled
    std::string stage;  ///< what LightNotes depend on
    std::string light;  ///< that, and all else that goes into its light

    static constexpr std::string_view kUnfilled = "-";

    /// Reads those that a map holds. They are empty if another tool has since changed anything in
    /// the file but its entities.
    static Fingerprints in(const Bsp& bsp, Bytes file);
    void put_in(Entity& worldspawn, Bytes file) const;
};

/// Adds to a digest all in the plan that the map's trees and faces depend on.
void add_shape(const Plan& plan, Digest& digest);

/// Whether the plan's entities would leave open just what is open in a map of the same shape, in
/// every hull. In doubt, they would not.
bool fills_alike(const Plan& plan, const Bsp& earlier);

}  // namespace leafcast::compiler
