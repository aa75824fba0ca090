#include "leafcast/formats/bsp_skeleton.h"

#include "leafcast/formats/bsp_lumps.h"

namespace leafcast {
namespace {

/// A lump that is kept, and where each of its records names faces.
struct KeptLump {
    size_t slot;  ///< in the header
    Bytes bytes;
    size_t stride = 1;
    size_t faces_at = 0;
    size_t faces_bytes = 0;
};

}  // namespace

Result<Buffer> skeleton_of(Bytes map) {
    return attempt([&] {
        constexpr size_t kHeaderBytes = 4 + 15 * 8;
        Warnings ignored;
        const BspLumps lumps = find_bsp_lumps(map, ignored);
        const BspLayout layout(lumps.format);
        const size_t pair = 2 * layout.index_bytes;  // of children, or a first face and a count
        const KeptLump kept[] = {
            {1, lumps.planes},
            {4, lumps.vis},
            {5, lumps.nodes, layout.node_bytes, 4 + pair + layout.bounds_bytes, pair},
            {9, lumps.clip_nodes},
            {10, lumps.leaves, layout.leaf_bytes, 8 + layout.bounds_bytes, pair},
            {14, lumps.models, BspLayout::kModelBytes, 56, 8}};

        Buffer file(map.begin(), map.begin() + 4);
        file.resize(kHeaderBytes);
        // The mark that allows wide clip nodes, with a version that has no more lumps.
        if (lumps.format == BspFormat::Bsp30Ext)
            file.insert(file.end(), {'X', 'A', 'S', 'H', 0, 0, 0, 0});
        for (const KeptLump& lump : kept) {
            const std::array entry{static_cast<uint32_t>(file.size()),
                                   static_cast<uint32_t>(lump.bytes.size())};
            std::memcpy(&file[4 + 8 * lump.slot], entry.data(), sizeof(entry));
            file.insert(file.end(), lump.bytes.begin(), lump.bytes.end());
            for (size_t record = entry[0];
                 lump.faces_bytes > 0 && record + lump.stride <= file.size(); record += lump.stride)
                std::memset(&file[record + lump.faces_at], 0, lump.faces_bytes);
            file.resize((file.size() + 3) / 4 * 4);
        }
        return file;
    });
}

}  // namespace leafcast
