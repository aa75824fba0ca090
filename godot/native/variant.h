// Godot's values, over its C interface. Everything in the engine is called by name, so one library
// serves every version from 4.3 on.
#pragma once

#include <gdextension_interface.h>

#include <array>
#include <functional>
#include <glm/gtc/quaternion.hpp>
#include <span>
#include <string>
#include <vector>

#include "leafcast/geometry/vector.h"

namespace leafcast::godot {

// clang-format off
#define LEAFCAST_ENGINE_CALLS(X) \
    X(VariantNewNil, variant_new_nil) \
    X(VariantNewCopy, variant_new_copy) \
    X(VariantDestroy, variant_destroy) \
    X(VariantConstruct, variant_construct) \
    X(VariantCall, variant_call) \
    X(VariantSet, variant_set) \
    X(VariantGet, variant_get) \
    X(VariantSetNamed, variant_set_named) \
    X(VariantGetNamed, variant_get_named) \
    X(VariantBooleanize, variant_booleanize) \
    X(VariantGetType, variant_get_type) \
    X(VariantGetTypeName, variant_get_type_name) \
    X(VariantCanConvertStrict, variant_can_convert_strict) \
    X(GetVariantFromTypeConstructor, get_variant_from_type_constructor) \
    X(GetVariantToTypeConstructor, get_variant_to_type_constructor) \
    X(VariantGetPtrDestructor, variant_get_ptr_destructor) \
    X(StringNewWithUtf8CharsAndLen2, string_new_with_utf8_chars_and_len2) \
    X(StringToUtf8Chars, string_to_utf8_chars) \
    X(StringNameNewWithUtf8Chars, string_name_new_with_utf8_chars) \
    X(PackedByteArrayOperatorIndex, packed_byte_array_operator_index) \
    X(PackedInt32ArrayOperatorIndex, packed_int32_array_operator_index) \
    X(PackedFloat32ArrayOperatorIndex, packed_float32_array_operator_index) \
    X(PackedVector2ArrayOperatorIndex, packed_vector2_array_operator_index) \
    X(PackedVector3ArrayOperatorIndex, packed_vector3_array_operator_index) \
    X(PackedColorArrayOperatorIndex, packed_color_array_operator_index) \
    X(PackedByteArrayOperatorIndexConst, packed_byte_array_operator_index_const) \
    X(PackedInt32ArrayOperatorIndexConst, packed_int32_array_operator_index_const) \
    X(PackedFloat32ArrayOperatorIndexConst, packed_float32_array_operator_index_const) \
    X(GlobalGetSingleton, global_get_singleton) \
    X(PrintError, print_error) \
    X(PrintWarning, print_warning) \
    X(ObjectSetInstance, object_set_instance) \
    X(ObjectGetInstanceId, object_get_instance_id) \
    X(ObjectGetInstanceFromId, object_get_instance_from_id) \
    X(ClassdbRegisterExtensionClassSignal, classdb_register_extension_class_signal) \
    X(ClassdbRegisterExtensionClassIntegerConstant, classdb_register_extension_class_integer_constant) \
    X(ClassdbRegisterExtensionClassMethod, classdb_register_extension_class_method) \
    X(ClassdbRegisterExtensionClassProperty, classdb_register_extension_class_property) \
    X(ClassdbUnregisterExtensionClass, classdb_unregister_extension_class)
// clang-format on

struct Engine {
// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares
#define LEAFCAST_MEMBER(Kind, name) GDExtensionInterface##Kind name = nullptr;
    LEAFCAST_ENGINE_CALLS(LEAFCAST_MEMBER)
#undef LEAFCAST_MEMBER
    GDExtensionClassLibraryPtr library = nullptr;
    GDExtensionInterfaceGetProcAddress find = nullptr;

    /// False if the engine lacks one of the calls.
    bool connect(GDExtensionInterfaceGetProcAddress finder, GDExtensionClassLibraryPtr own);
};

inline Engine engine;

using Type = GDExtensionVariantType;

/// A String, StringName or packed array that is not in a Variant.
class Bare {
public:
    /// The caller has the engine construct it.
    explicit Bare(Type type) : type_(type) {}
    Bare(Type type, const std::string& text);
    ~Bare() { engine.variant_get_ptr_destructor(type_)(get()); }
    Bare(const Bare&) = delete;
    Bare& operator=(const Bare&) = delete;

    void* get() { return words_.data(); }

private:
    Type type_;
    std::array<void*, 2> words_{};
};

struct StringName : Bare {
    explicit StringName(const std::string& text)
        : Bare(GDEXTENSION_VARIANT_TYPE_STRING_NAME, text) {}
};

/// The name of a method or a property. It is a literal, so Godot need look it up only once.
class Name {
public:
    template <size_t kSize>
    // NOLINTNEXTLINE(google-explicit-constructor)
    Name(const char (&literal)[kSize]) : text(literal) {}

    [[nodiscard]] const void* get() const;

    const char* text;
};

struct Transform3D {
    std::array<vec3, 3> rows;
    vec3 origin;
};

struct Aabb {
    vec3 position, size;
};

struct Rect2 {
    vec2 position, size;
};

struct Color {
    vec4 value;
};

/// The Variant type of a C++ type that Godot lays out in the same way; NIL for any other.
template <class T>
inline constexpr Type kPlainType = GDEXTENSION_VARIANT_TYPE_NIL;
template <>
inline constexpr Type kPlainType<bool> = GDEXTENSION_VARIANT_TYPE_BOOL;
template <>
inline constexpr Type kPlainType<int64_t> = GDEXTENSION_VARIANT_TYPE_INT;
template <>
inline constexpr Type kPlainType<double> = GDEXTENSION_VARIANT_TYPE_FLOAT;
template <>
inline constexpr Type kPlainType<vec2> = GDEXTENSION_VARIANT_TYPE_VECTOR2;
template <>
inline constexpr Type kPlainType<glm::ivec2> = GDEXTENSION_VARIANT_TYPE_VECTOR2I;
template <>
inline constexpr Type kPlainType<vec3> = GDEXTENSION_VARIANT_TYPE_VECTOR3;
template <>
inline constexpr Type kPlainType<glm::ivec3> = GDEXTENSION_VARIANT_TYPE_VECTOR3I;
template <>
inline constexpr Type kPlainType<vec4> = GDEXTENSION_VARIANT_TYPE_VECTOR4;
template <>
inline constexpr Type kPlainType<Aabb> = GDEXTENSION_VARIANT_TYPE_AABB;
template <>
inline constexpr Type kPlainType<Transform3D> = GDEXTENSION_VARIANT_TYPE_TRANSFORM3D;

template <>
inline constexpr Type kPlainType<glm::mat4> = GDEXTENSION_VARIANT_TYPE_PROJECTION;
template <>
inline constexpr Type kPlainType<Rect2> = GDEXTENSION_VARIANT_TYPE_RECT2;
template <>
inline constexpr Type kPlainType<Color> = GDEXTENSION_VARIANT_TYPE_COLOR;

template <class T>
concept Plain = kPlainType<T>
!= GDEXTENSION_VARIANT_TYPE_NIL;

/// A Godot Variant. A call that the engine refuses throws std::runtime_error.
class Variant {
public:
    // NOLINTBEGIN(google-explicit-constructor): any value may be passed to the engine
    Variant() { engine.variant_new_nil(get()); }
    Variant(const Variant& other) { engine.variant_new_copy(get(), other.get()); }
    template <Plain T>
    Variant(T value) {
        engine.get_variant_from_type_constructor(kPlainType<T>)(get(), &value);
    }
    template <class Number>
    requires(std::is_arithmetic_v<Number> && !Plain<Number>) Variant(Number value)
        : Variant(
              static_cast<std::conditional_t<std::is_integral_v<Number>, int64_t, double>>(value)) {
    }
    /// Bytes that are not UTF-8 become U+FFFD.
    Variant(std::string_view text);
    Variant(const std::string& text) : Variant(std::string_view(text)) {}
    Variant(const char* text) : Variant(std::string_view(text)) {}
    Variant(const std::vector<uint8_t>& values);
    Variant(const std::vector<int32_t>& values);
    Variant(const std::vector<float>& values);
    Variant(const std::vector<vec2>& values);
    Variant(const std::vector<vec3>& values);
    /// Becomes a PackedColorArray.
    Variant(const std::vector<vec4>& values);
    Variant(const std::vector<std::string>& values);
    // NOLINTEND(google-explicit-constructor)
    Variant& operator=(const Variant& other);
    ~Variant() { engine.variant_destroy(get()); }

    static Variant of_object(GDExtensionObjectPtr object);
    static Variant empty(Type type);
    /// A PackedByteArray that `fill` writes in place, all of it.
    static Variant of_bytes(size_t count, const std::function<void(std::span<uint8_t>)>& fill);

    [[nodiscard]] Type type() const { return engine.variant_get_type(get()); }
    /// True for nil, and for a null object.
    [[nodiscard]] bool is_nil() const {
        const Type own = type();
        return own == GDEXTENSION_VARIANT_TYPE_NIL ||
               (own == GDEXTENSION_VARIANT_TYPE_OBJECT && engine.variant_booleanize(get()) == 0);
    }
    [[nodiscard]] Variant converted(Type type) const;

    /// Converts to a plain type, text, a kind of Variant, or a vector of bytes, int32_t or floats.
    template <class T>
    [[nodiscard]] T as() const {
        T value{};
        if constexpr (Plain<T>) {
            engine.get_variant_to_type_constructor(kPlainType<T>)(&value, get());
        } else if constexpr (std::is_arithmetic_v<T>) {
            value =
                static_cast<T>(as<std::conditional_t<std::is_integral_v<T>, int64_t, double>>());
        } else if constexpr (std::is_base_of_v<Variant, T>) {
            value = T{*this};
        } else {
            read(value);
        }
        return value;
    }

    template <class... Args>
    Variant call(Name method,
                 const Args&... args) const {  // NOLINT(modernize-use-nodiscard)
        const std::array<Variant, sizeof...(Args)> values{Variant(args)...};
        return call_with(method, values);
    }
    /// Calls a method that returns a bool.
    template <class... Args>
    [[nodiscard]] bool ask(Name method, const Args&... args) const {
        return call(method, args...).template as<bool>();
    }
    /// Sets an object's property.
    const Variant& set(Name property, const Variant& value) const;
    Variant operator[](Name property) const;
    /// Sets a dictionary's key, an array's element, or a property whose name is not a literal.
    const Variant& put(const Variant& key, const Variant& value) const;
    [[nodiscard]] Variant at(const Variant& key) const;

    [[nodiscard]] void* get() const { return const_cast<uint64_t*>(words_.data()); }

private:
    Variant call_with(Name method, std::span<const Variant> args) const;
    template <class Fill>
    void pack(Type type, size_t count, const Fill& fill);
    template <class T, class Index>
    void pack(Type type, Index index, const std::vector<T>& values);
    template <class T, class Index>
    void unpack(Type type, Index index, std::vector<T>& values) const;
    void read(std::string& text) const;
    void read(std::vector<uint8_t>& values) const;
    void read(std::vector<int32_t>& values) const;
    void read(std::vector<float>& values) const;

    std::array<uint64_t, 3> words_{};
};

/// A weak reference to an object that a user may free at any time.
class Weak {
public:
    Weak() = default;
    explicit Weak(const Variant& object);

    /// The object, or nil once it has been freed.
    [[nodiscard]] Variant get() const {
        GDExtensionObjectPtr object = engine.object_get_instance_from_id(id_);
        return object ? Variant::of_object(object) : Variant();
    }
    [[nodiscard]] bool is_there() const {
        return engine.object_get_instance_from_id(id_) != nullptr;
    }
    /// Calls `use(object)` if it is there.
    template <class Use>
    void with(Use use) const {
        if (const Variant object = get(); !object.is_nil()) use(object);
    }
    friend bool operator==(const Weak&, const Weak&) = default;

private:
    GDObjectInstanceID id_ = 0;
};

Variant array_of(std::span<const Variant> values = {});
std::vector<Variant> items_of(const Variant& array);
Variant dictionary_of(std::initializer_list<std::pair<Variant, Variant>> entries = {});
Variant singleton(Name name);

/// A node belongs to the caller until it has a parent.
Variant make(Name class_name);
Variant add_node(const Variant& parent, Name class_name, std::string_view name);
/// A node that is not present is hidden, not processed, and out of the physics world.
void set_present(const Variant& node, bool is_present);
/// The node at a relative path, or nil.
Variant child_of(const Variant& node, std::string_view path);
/// An object's metadata of that key, or nil.
Variant meta_of(const Variant& object, std::string_view key);
/// Loads and caches one of the add-on's resources, by its path below the add-on's folder.
Variant load(std::string_view path);
/// Empties the caches of resources and names, which must happen before the engine stops.
void forget_loaded();
/// `script` is the name of one in the add-on's `runtime` folder, without its extension.
Variant add_script_node(const Variant& parent, Name class_name, std::string_view name,
                        std::string_view script);

}  // namespace leafcast::godot
