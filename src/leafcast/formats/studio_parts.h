// The parts of the studio reader. These functions refuse().
#pragma once

#include "leafcast/core/limits.h"
#include "leafcast/formats/model_file.h"
#include "leafcast/geometry/transform.h"

namespace leafcast {

class Losses;

/// Records of one size, which a count and an offset place in the file.
class StudioTable {
public:
    StudioTable(Bytes file, uint32_t count, uint32_t offset, size_t stride, uint32_t limit,
                std::string_view what);
    /// For a table that drawing does not need: it is empty if its count or offset is junk.
    static StudioTable if_sound(ByteReader& fields, Bytes file, size_t stride, uint32_t limit,
                                std::string_view what, Losses& losses);
    /// Reads the count and then the offset.
    static StudioTable at(ByteReader& fields, Bytes file, size_t stride, uint32_t limit,
                          std::string_view what);

    [[nodiscard]] uint32_t count() const { return count_; }
    ByteReader operator[](size_t index) const {
        return {bytes_.subspan(index * stride_, stride_), what_};
    }

private:
    Bytes bytes_;
    uint32_t count_;
    size_t stride_;
    std::string_view what_;
};

/// How many more bytes a model's meshes, textures and tracks may be read from. Without it a small
/// file could name the same ones without end.
class Allowance {
public:
    void add_file(Bytes file) { bytes_ += limits::kReuse * uint64_t{file.size()}; }
    void spend(uint64_t bytes, std::string_view what);

private:
    uint64_t bytes_ = 0;
};

/// Collects the damaged records that a model is shown without, for one warning.
class Losses {
public:
    /// Does the work, and notes it if that fails. Only a limit still refuses. Returns whether it
    /// was done.
    template <class Work>
    bool spare(Work&& work) {
        const Result<void> outcome = attempt(std::forward<Work>(work));
        if (!outcome && outcome.error().code == Code::OverLimit) throw Diagnostic(outcome.error());
        if (!outcome) note(outcome.error().message);
        return outcome.has_value();
    }
    void note(std::string cause) {
        if (count_++ == 0) first_ = std::move(cause);
    }
    void tell(const std::string& stem, Warnings& warnings) const;

private:
    std::string first_;
    size_t count_ = 0;
};

/// From an offset to the file's end.
ByteReader reader_at(Bytes file, uint32_t offset, std::string_view what);

/// Reads the body parts, once the bones are read. Xash's weighted models keep their points in the
/// model's space, and `pose_to_bone` then has a matrix for each bone; it is empty for others.
void read_studio_bodies(Bytes file, const StudioTable& parts,
                        std::span<const Transform> pose_to_bone, ModelFile& model,
                        Allowance& allowance, Losses& losses);

/// Checks a sequence's tracks, which start at `offset` in its group's file, and copies them.
void read_studio_motion(Bytes file, uint32_t offset, Sequence& sequence,
                        ModelTables<Vector>& tables, Allowance& allowance);

}  // namespace leafcast
