#include "variant.h"

#include <cstring>
#include <map>
#include <mutex>
#include <stdexcept>
#include <unordered_map>

#include "leafcast/base/text.h"
#include "leafcast/base/valid_text.h"

namespace leafcast::godot {
namespace {

// Godot would drop a script or shader with its last user, and compile it again for the next map.
std::map<std::string, Variant> loaded;
std::mutex loaded_mutex;

std::unordered_map<const char*, StringName> known_names;
std::mutex names_mutex;

/// The add-on's folder, wherever the user has put it.
std::string addon_folder() {
    for (const Variant& each :
         items_of(singleton("GDExtensionManager").call("get_loaded_extensions"))) {
        if (const auto path = each.as<std::string>(); path.ends_with("/leafcast.gdextension"))
            return path.substr(0, path.rfind('/'));
    }
    throw std::runtime_error("Godot does not know of leafcast.gdextension");
}

}  // namespace

bool Engine::connect(GDExtensionInterfaceGetProcAddress finder, GDExtensionClassLibraryPtr own) {
    find = finder;
    library = own;
    bool has_all = true;
#define LEAFCAST_FIND(Kind, name) \
    has_all &= ((name) = reinterpret_cast<GDExtensionInterface##Kind>(find(#name))) != nullptr;
    LEAFCAST_ENGINE_CALLS(LEAFCAST_FIND)
#undef LEAFCAST_FIND
    return has_all;
}

const void* Name::get() const {
    const std::scoped_lock lock(names_mutex);
    return known_names.try_emplace(text, text).first->second.get();
}

Weak::Weak(const Variant& object) {
    if (object.is_nil()) return;
    GDExtensionObjectPtr pointer = nullptr;
    engine.get_variant_to_type_constructor(GDEXTENSION_VARIANT_TYPE_OBJECT)(&pointer, object.get());
    id_ = engine.object_get_instance_id(pointer);
}

Bare::Bare(Type type, const std::string& text) : type_(type) {
    if (type == GDEXTENSION_VARIANT_TYPE_STRING_NAME) {
        engine.string_name_new_with_utf8_chars(get(), text.c_str());
    } else {
        engine.string_new_with_utf8_chars_and_len2(get(), text.data(), std::ssize(text));
    }
}

Variant::Variant(std::string_view text) {
    Bare string(GDEXTENSION_VARIANT_TYPE_STRING, valid_text(text));
    engine.get_variant_from_type_constructor(GDEXTENSION_VARIANT_TYPE_STRING)(get(), string.get());
}

template <class Fill>
void Variant::pack(Type type, size_t count, const Fill& fill) {
    Bare array(type);
    {
        // This must be gone before the array is written, or that would copy it.
        const Variant sized = empty(type);
        sized.call("resize", count);
        engine.get_variant_to_type_constructor(type)(array.get(), sized.get());
    }
    if (count > 0) fill(array.get());
    engine.get_variant_from_type_constructor(type)(get(), array.get());
}

template <class T, class Index>
void Variant::pack(Type type, Index index, const std::vector<T>& values) {
    pack(type, values.size(), [&](void* array) {
        std::memcpy(index(array, 0), values.data(), values.size() * sizeof(T));
    });
}

Variant Variant::of_bytes(size_t count, const std::function<void(std::span<uint8_t>)>& fill) {
    Variant bytes;
    bytes.pack(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY, count, [&](void* array) {
        fill({engine.packed_byte_array_operator_index(array, 0), count});
    });
    return bytes;
}

template <class T, class Index>
void Variant::unpack(Type type, Index index, std::vector<T>& values) const {
    values.resize(call("size").as<size_t>());
    Bare array(type);
    engine.get_variant_to_type_constructor(type)(array.get(), get());
    if (!values.empty())
        std::memcpy(values.data(), index(array.get(), 0), values.size() * sizeof(T));
}

Variant::Variant(const std::vector<uint8_t>& values) {
    pack(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY, engine.packed_byte_array_operator_index,
         values);
}

Variant::Variant(const std::vector<int32_t>& values) {
    pack(GDEXTENSION_VARIANT_TYPE_PACKED_INT32_ARRAY, engine.packed_int32_array_operator_index,
         values);
}

Variant::Variant(const std::vector<float>& values) {
    pack(GDEXTENSION_VARIANT_TYPE_PACKED_FLOAT32_ARRAY, engine.packed_float32_array_operator_index,
         values);
}

Variant::Variant(const std::vector<vec2>& values) {
    pack(GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR2_ARRAY, engine.packed_vector2_array_operator_index,
         values);
}

Variant::Variant(const std::vector<vec3>& values) {
    pack(GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR3_ARRAY, engine.packed_vector3_array_operator_index,
         values);
}

Variant::Variant(const std::vector<vec4>& values) {
    pack(GDEXTENSION_VARIANT_TYPE_PACKED_COLOR_ARRAY, engine.packed_color_array_operator_index,
         values);
}

Variant::Variant(const std::vector<std::string>& values)
    : Variant(empty(GDEXTENSION_VARIANT_TYPE_PACKED_STRING_ARRAY)) {
    for (const std::string& value : values) call("append", value);
}

Variant& Variant::operator=(const Variant& other) {
    Variant copy(other);
    std::swap(words_, copy.words_);
    return *this;
}

Variant Variant::of_object(GDExtensionObjectPtr object) {
    Variant value;
    engine.get_variant_from_type_constructor(GDEXTENSION_VARIANT_TYPE_OBJECT)(value.get(), &object);
    return value;
}

Variant Variant::empty(Type type) {
    Variant value;
    GDExtensionCallError error{};
    engine.variant_construct(type, value.get(), nullptr, 0, &error);
    return value;
}

Variant Variant::converted(Type type) const {
    if (type == this->type() || type == GDEXTENSION_VARIANT_TYPE_OBJECT) return *this;
    Variant value;
    GDExtensionCallError error{};
    const void* source = get();
    engine.variant_construct(type, value.get(), &source, 1, &error);
    return value;
}

void Variant::read(std::string& text) const {
    Bare string(GDEXTENSION_VARIANT_TYPE_STRING);
    engine.get_variant_to_type_constructor(GDEXTENSION_VARIANT_TYPE_STRING)(
        string.get(), converted(GDEXTENSION_VARIANT_TYPE_STRING).get());
    text.resize(static_cast<size_t>(engine.string_to_utf8_chars(string.get(), nullptr, 0)));
    engine.string_to_utf8_chars(string.get(), text.data(), std::ssize(text));
}

void Variant::read(std::vector<uint8_t>& values) const {
    unpack(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY,
           engine.packed_byte_array_operator_index_const, values);
}

void Variant::read(std::vector<int32_t>& values) const {
    unpack(GDEXTENSION_VARIANT_TYPE_PACKED_INT32_ARRAY,
           engine.packed_int32_array_operator_index_const, values);
}

void Variant::read(std::vector<float>& values) const {
    unpack(GDEXTENSION_VARIANT_TYPE_PACKED_FLOAT32_ARRAY,
           engine.packed_float32_array_operator_index_const, values);
}

Variant Variant::call_with(Name method, std::span<const Variant> args) const {
    std::array<const void*, 8> pointers{};
    for (size_t i = 0; i < args.size(); ++i) pointers.at(i) = args[i].get();
    Variant result;
    GDExtensionCallError error{};
    engine.variant_call(get(), method.get(), pointers.data(), std::ssize(args), result.get(),
                        &error);
    if (error.error != GDEXTENSION_CALL_OK)
        throw std::runtime_error(formatted("Godot refused a call of {}()", method.text));
    return result;
}

const Variant& Variant::set(Name property, const Variant& value) const {
    GDExtensionBool done = 0;
    engine.variant_set_named(get(), property.get(), value.get(), &done);
    if (done == 0) throw std::runtime_error(formatted("Godot refused to set {}", property.text));
    return *this;
}

Variant Variant::operator[](Name property) const {
    Variant value;
    GDExtensionBool found = 0;
    engine.variant_get_named(get(), property.get(), value.get(), &found);
    return value;
}

const Variant& Variant::put(const Variant& key, const Variant& value) const {
    GDExtensionBool done = 0;
    engine.variant_set(get(), key.get(), value.get(), &done);
    if (done == 0) throw std::runtime_error("Godot refused to set " + key.as<std::string>());
    return *this;
}

Variant Variant::at(const Variant& key) const {
    Variant value;
    GDExtensionBool found = 0;
    engine.variant_get(get(), key.get(), value.get(), &found);
    return value;
}

Variant array_of(std::span<const Variant> values) {
    Variant array = Variant::empty(GDEXTENSION_VARIANT_TYPE_ARRAY);
    for (const Variant& value : values) array.call("append", value);
    return array;
}

std::vector<Variant> items_of(const Variant& array) {
    std::vector<Variant> items(array.call("size").as<size_t>());
    for (size_t i = 0; i < items.size(); ++i) items[i] = array.at(i);
    return items;
}

Variant dictionary_of(std::initializer_list<std::pair<Variant, Variant>> entries) {
    Variant dictionary = Variant::empty(GDEXTENSION_VARIANT_TYPE_DICTIONARY);
    for (const auto& [key, value] : entries) dictionary.put(key, value);
    return dictionary;
}

Variant singleton(Name name) {
    return Variant::of_object(engine.global_get_singleton(name.get()));
}

Variant make(Name class_name) {
    Variant name;
    engine.get_variant_from_type_constructor(GDEXTENSION_VARIANT_TYPE_STRING_NAME)(
        name.get(), const_cast<void*>(class_name.get()));
    return singleton("ClassDB").call("instantiate", name);
}

Variant add_node(const Variant& parent, Name class_name, std::string_view name) {
    Variant node = make(class_name);
    node.call("set_name", name.empty() ? "unnamed" : name);
    parent.call("add_child", node, true);
    return node;
}

void set_present(const Variant& node, bool is_present) {
    constexpr int kInherits = 0;
    constexpr int kDisabled = 4;
    node.set("visible", is_present).set("process_mode", is_present ? kInherits : kDisabled);
}

Variant child_of(const Variant& node, std::string_view path) {
    return node.call("get_node_or_null", path);
}

Variant meta_of(const Variant& object, std::string_view key) {
    const Variant name = Variant(key).converted(GDEXTENSION_VARIANT_TYPE_STRING_NAME);
    return object.ask("has_meta", name) ? object.call("get_meta", name) : Variant();
}

Variant load(std::string_view path) {
    const std::string key(path);
    if (const std::scoped_lock lock(loaded_mutex); loaded.contains(key)) return loaded[key];
    Variant resource =
        singleton("ResourceLoader").call("load", formatted("{}/{}", addon_folder(), path));
    if (resource.is_nil()) throw std::runtime_error("the add-on lacks " + key);
    const std::scoped_lock lock(loaded_mutex);
    return loaded[key] = resource;
}

void forget_loaded() {
    loaded.clear();
    known_names.clear();
}

Variant add_script_node(const Variant& parent, Name class_name, std::string_view name,
                        std::string_view script) {
    // The node gets its script before it enters a tree, so that the script's _ready() is called.
    const Variant code = load(formatted("runtime/{}.gd", script));
    Variant node = make(class_name);
    node.call("set_name", name);
    node.call("set_script", code);
    parent.call("add_child", node, true);
    return node;
}

}  // namespace leafcast::godot
