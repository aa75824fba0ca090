#include "leafcast/formats/gltf/file.h"

#include "leafcast/core/limits.h"
#include "leafcast/formats/gltf/tidy.h"

namespace leafcast::gltf_in {
namespace {

/// Files come only from `read_named`, and so only from the game's folders.
tinygltf::FsCallbacks files_by(const ReadNamed& read_named) {
    tinygltf::FsCallbacks files{};
    files.user_data = const_cast<ReadNamed*>(&read_named);
    files.FileExists = [](const std::string& /*name*/, void* /*read*/) { return true; };
    files.ExpandFilePath = [](const std::string& name, void* /*read*/) { return name; };
    files.ReadWholeFile = [](Buffer* out, std::string* error, const std::string& name, void* read) {
        Result<Buffer> bytes = (*static_cast<const ReadNamed*>(read))(name);
        bytes ? void(*out = std::move(*bytes)) : void(*error = bytes.error().message);
        return bytes.has_value();
    };
    // Later versions of tinygltf also ask for a size.
    [](auto& later) {
        if constexpr (requires { later.GetFileSizeInBytes; }) {
            later.WriteWholeFile = [](auto...) { return false; };
            later.GetFileSizeInBytes = [](size_t* size, auto...) { return *size = 1, true; };
        }
    }(files);
    return files;
}

/// Images are decoded only if a material shows them.
bool keep_encoded(tinygltf::Image* image, int /*index*/, std::string* /*error*/,
                  std::string* /*warning*/, int /*width*/, int /*height*/,
                  const unsigned char* bytes, int size, void* /*user*/) {
    if (image->bufferView < 0) image->image.assign(bytes, bytes + size);
    return true;
}

template <class Stored>
double read_as(ByteReader& in, bool normalised) {
    const double value = in.read<Stored>();
    return normalised ? std::max(value / std::numeric_limits<Stored>::max(), -1.0) : value;
}

double read_number(ByteReader& in, int type, bool normalised) {
    switch (type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE: return read_as<int8_t>(in, normalised);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return read_as<uint8_t>(in, normalised);
    case TINYGLTF_COMPONENT_TYPE_SHORT: return read_as<int16_t>(in, normalised);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return read_as<uint16_t>(in, normalised);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: return read_as<uint32_t>(in, normalised);
    case TINYGLTF_COMPONENT_TYPE_FLOAT: {
        const auto number = in.read<float>();
        return std::isnan(number) ? number : checked(number);
    }
    default: refuse(Code::BadValue, "an accessor has numbers of the unknown type {}", type);
    }
}

Bytes from(Bytes bytes, size_t offset) {
    if (offset > bytes.size())
        refuse(Code::Truncated, "cut short or damaged: an offset is past its buffer");
    return bytes.subspan(offset);
}

}  // namespace

float checked(double number) {
    if (!(std::abs(number) <= limits::kCoordinate))
        refuse(Code::BadValue, "it has the number {}: the limit is {} either way", number,
               limits::kCoordinate);
    return static_cast<float>(number);
}

vec4 vector_of(const std::vector<double>& numbers, size_t count, vec4 otherwise) {
    for (size_t i = 0; i < count && numbers.size() == count; ++i)
        otherwise[static_cast<int>(i)] = checked(numbers[i]);
    return otherwise;
}

vec4 Elements::at(size_t index, vec4 otherwise) const {
    for (size_t i = 0; i < std::min<size_t>(width, 4); ++i)
        otherwise[static_cast<int>(i)] = static_cast<float>(numbers[index * width + i]);
    return otherwise;
}

GltfFile::GltfFile(Bytes file, const ReadNamed& read_named) {
    const Tidied tidy = tidied(file);
    const Buffer& bytes = tidy.file;
    size_t files_read = 0;
    const ReadNamed read_noting = [&](const std::string& name) {
        Result<Buffer> contents = read_named(name);
        if (const size_t number = files_read++; contents && number < tidy.buffer_lengths.size())
            contents->resize(std::min(contents->size(), tidy.buffer_lengths[number]));
        if (!contents || contents->empty())
            unread_.push_back(contents ? "it is empty" : contents.error().message);
        return contents;
    };
    tinygltf::TinyGLTF parser;
    parser.SetFsCallbacks(files_by(read_noting));
    parser.SetImageLoader(keep_encoded, nullptr);
    std::string error;
    std::string warning;  // of a missing image, which is told of where it is used
    const bool parsed =
        as_text(bytes).starts_with("glTF")
            ? parser.LoadBinaryFromMemory(&model, &error, &warning, bytes.data(), size_of(bytes))
            : parser.LoadASCIIFromString(&model, &error, &warning, as_text(bytes).data(),
                                         size_of(bytes), "");
    if (!parsed)
        refuse(Code::BadValue, "it is not sound glTF: {:.300}", joined(split(error, "\n"), "; "));
    for (const std::string& name : model.extensionsUsed) {
        if (!is_understood(name)) unsupported.insert(name.substr(0, 64));
    }
}

Bytes GltfFile::view_bytes(int view, size_t offset) const {
    const tinygltf::BufferView& record = at(model.bufferViews, view, "buffer view");
    const Bytes rest = from(at(model.buffers, record.buffer, "buffer").data, record.byteOffset);
    return from(rest.first(std::min(record.byteLength, rest.size())), offset);
}

Bytes GltfFile::image_bytes(int image) const {
    const tinygltf::Image& record = at(model.images, image, "image");
    return record.bufferView >= 0 ? view_bytes(record.bufferView, 0) : Bytes(record.image);
}

std::string GltfFile::why_no_image(int image) const {
    // tinygltf reads them in turn, and stops at a buffer that it cannot read.
    const auto earlier = static_cast<size_t>(std::count_if(
        model.images.begin(), model.images.begin() + image,
        [](const tinygltf::Image& each) { return each.image.empty() && !each.uri.empty(); }));
    return earlier < unread_.size() ? unread_[earlier] : "it is empty";
}

Elements GltfFile::elements(int accessor, size_t least_width) {
    const tinygltf::Accessor& record = at(model.accessors, accessor, "accessor");
    const int width = tinygltf::GetNumComponentsInType(static_cast<uint32_t>(record.type));
    if (width < static_cast<int>(least_width))
        refuse(Code::BadValue, "accessor {} has too few numbers in each element", accessor);
    Elements found{static_cast<size_t>(width), {}};
    check_limit(record.count, 3 * uint64_t{limits::kRigTriangles} / (found.width > 4 ? 64 : 1),
                "elements in an accessor");
    check_limit(numbers_read_ += record.count * found.width, limits::kRigNumbers, "numbers in use");
    found.numbers.resize(record.count * found.width);
    const auto read_element = [&](ByteReader& in, size_t index) {
        for (double& number : std::span(found.numbers).subspan(index * found.width, found.width)) {
            number = read_number(in, record.componentType, record.normalized);
            if (!std::isnan(number)) continue;
            number = 0;
            unsupported.insert("numbers that are NaN, which count as 0");
        }
    };
    if (record.bufferView >= 0) {
        const Bytes bytes = view_bytes(record.bufferView, record.byteOffset);
        const size_t stride = at(model.bufferViews, record.bufferView, "buffer view").byteStride;
        ByteReader in(bytes, "an accessor");
        for (size_t i = 0; i < record.count; ++i) {
            if (stride != 0) in = {from(bytes, i * stride), "an accessor"};
            read_element(in, i);
        }
    }
    if (!record.sparse.isSparse) return found;
    const auto& sparse = record.sparse;
    ByteReader places(
        view_bytes(sparse.indices.bufferView, static_cast<size_t>(sparse.indices.byteOffset)),
        "a sparse accessor");
    ByteReader values(
        view_bytes(sparse.values.bufferView, static_cast<size_t>(sparse.values.byteOffset)),
        "a sparse accessor");
    for (size_t i = 0; i < std::min(static_cast<size_t>(sparse.count), record.count); ++i) {
        const double place = read_number(places, sparse.indices.componentType, false);
        if (!(place >= 0) || place >= static_cast<double>(record.count))
            refuse(Code::BadIndex, "accessor {} changes an element that it lacks", accessor);
        read_element(values, static_cast<size_t>(place));
    }
    return found;
}

std::optional<float> GltfFile::extra_number(const tinygltf::Value& extras,
                                            const std::string& name) {
    if (!extras.Has(name)) return std::nullopt;
    const tinygltf::Value& value = extras.Get(name);
    if (value.IsBool()) return value.Get<bool>() ? 1.0F : 0.0F;
    if (value.IsNumber()) return checked(value.GetNumberAsDouble());
    // Other programs have properties of the same names.
    unsupported.insert(formatted("the custom property {}, which is not a number", name));
    return std::nullopt;
}

}  // namespace leafcast::gltf_in
