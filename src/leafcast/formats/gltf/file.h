// A parsed glTF file. tinygltf checks few of its indices, so all go through here. These refuse().
#pragma once

#include <tiny_gltf.h>

#include <set>

#include "leafcast/formats/model_file.h"

namespace leafcast::gltf_in {

/// The elements of an accessor, each of `width` numbers.
struct Elements {
    size_t width = 0;
    std::vector<double> numbers;

    [[nodiscard]] size_t size() const { return width == 0 ? 0 : numbers.size() / width; }
    /// The first four numbers of an element, with `otherwise` for those that it lacks.
    [[nodiscard]] vec4 at(size_t index, vec4 otherwise = vec4(0)) const;
};

class GltfFile {
public:
    GltfFile(Bytes file, const ReadNamed& read_named);

    template <class Record>
    static const Record& at(const std::vector<Record>& table, int index, std::string_view what) {
        if (index < 0 || static_cast<size_t>(index) >= table.size())
            refuse(Code::BadIndex, "it refers to {} {}, but has {}", what, index, table.size());
        return table[static_cast<size_t>(index)];
    }

    /// Reads an accessor. Its numbers are all finite, and normalised integers are scaled to 1.
    Elements elements(int accessor, size_t least_width);

    /// An image's encoded bytes, of a PNG or a JPEG. They are empty if its file was not found.
    [[nodiscard]] Bytes image_bytes(int image) const;

    [[nodiscard]] std::string why_no_image(int image) const;

    /// One of an object's custom properties. True is 1.
    std::optional<float> extra_number(const tinygltf::Value& extras, const std::string& name);

    tinygltf::Model model;
    /// What was met that will not be shown, by name.
    std::set<std::string> unsupported;
    uint32_t primitives_read = 0;
    uint64_t triangles_read = 0;

private:
    [[nodiscard]] Bytes view_bytes(int view, size_t offset) const;

    uint64_t numbers_read_ = 0;
    /// For each external file that gave no bytes, in order, the reason.
    std::vector<std::string> unread_;
};

/// Makes a vector of a list of `count` numbers. A list of any other length gives `otherwise`.
vec4 vector_of(const std::vector<double>& numbers, size_t count, vec4 otherwise);

/// Narrows a number to a float, and refuses NaN or one that is past the limit on coordinates.
float checked(double number);

}  // namespace leafcast::gltf_in
