// Registers a C++ class with Godot's ClassDB.
#pragma once

#include <functional>
#include <optional>

#include "leafcast/base/diagnostics.h"
#include "variant.h"

namespace leafcast::godot {

/// Godot's own numbers.
enum class Error : int64_t {
    Ok = 0,
    FileCantOpen = 12,
    FileUnrecognized = 15,
    FileCorrupt = 16,
    Skip = 45
};

/// Results of these types are Variants, and say what they hold.
struct Array : Variant {};
struct Dictionary : Variant {};
struct Object : Variant {};

/// What every class of ours has.
class Instance {
public:
    /// Why the last load or build failed.
    [[nodiscard]] std::string get_error_message() const { return error_message_; }
    [[nodiscard]] Variant self() const { return Variant::of_object(object); }

    GDExtensionObjectPtr object = nullptr;

protected:
    /// Runs `work(warnings)`, which may refuse(), and tells Godot's log how that went.
    Error try_to(const std::string& path, const std::function<void(Warnings&)>& work);

    /// For a node: takes the children and metadata that `fill(root)` makes, in place of those that
    /// the last call made. They are whole before they enter a tree, and none does if it throws.
    void rebuild(const std::function<void(const Variant&)>& fill) const;

private:
    std::string error_message_;
};

struct Method {
    struct Argument {
        std::string name;
        Type type;
    };

    std::string name;
    std::vector<Argument> arguments;
    std::optional<Type> result;
    std::string result_class;
    std::function<Variant(void* instance, std::span<const Variant>)> run;
};

void register_class(const char* name, const char* parent,
                    const GDExtensionClassCreationInfo3& info);
void register_method(const char* class_name, Method method);
void register_property(const char* class_name, const std::string& name, Type type);
void unregister_classes();

template <class T>
constexpr Type type_of() {
    if constexpr (Plain<T>) return kPlainType<T>;
    if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) return GDEXTENSION_VARIANT_TYPE_INT;
    if constexpr (std::is_floating_point_v<T>) return GDEXTENSION_VARIANT_TYPE_FLOAT;
    if constexpr (std::is_same_v<T, std::string>) return GDEXTENSION_VARIANT_TYPE_STRING;
    if constexpr (std::is_same_v<T, Array>) return GDEXTENSION_VARIANT_TYPE_ARRAY;
    if constexpr (std::is_same_v<T, Dictionary>) return GDEXTENSION_VARIANT_TYPE_DICTIONARY;
    if constexpr (std::is_same_v<T, std::vector<uint8_t>>)
        return GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY;
    if constexpr (std::is_same_v<T, std::vector<int32_t>>)
        return GDEXTENSION_VARIANT_TYPE_PACKED_INT32_ARRAY;
    if constexpr (std::is_same_v<T, std::vector<std::string>>)
        return GDEXTENSION_VARIANT_TYPE_PACKED_STRING_ARRAY;
    return GDEXTENSION_VARIANT_TYPE_OBJECT;
}

/// `Self` is an Instance with a kName and a kParent.
template <class Self>
class Class {
public:
    Class() {
        GDExtensionClassCreationInfo3 info{};
        info.is_exposed = 1;
        info.create_instance_func = [](void* /*data*/) {
            auto* instance = new Self();  // Godot owns it
            instance->object = engine.classdb_construct_object(StringName(Self::kParent).get());
            engine.object_set_instance(instance->object, StringName(Self::kName).get(), instance);
            return instance->object;
        };
        info.free_instance_func = [](void* /*data*/, void* instance) {
            delete static_cast<Self*>(instance);
        };
        register_class(Self::kName, Self::kParent, info);
        method("get_error_message", &Instance::get_error_message);
    }

    /// `signature` is the name and those of the arguments, with spaces between.
    template <class Owner, class Out, class... In>
    Class& method(std::string_view signature, Out (Owner::*member)(In...),
                  const char* result_class = "") {
        return add<Out, std::decay_t<In>...>(signature, member, result_class);
    }
    template <class Owner, class Out, class... In>
    Class& method(std::string_view signature, Out (Owner::*member)(In...) const,
                  const char* result_class = "") {
        return add<Out, std::decay_t<In>...>(signature, member, result_class);
    }

    /// With its set_ and get_ methods. `members` lead from an instance down to it.
    template <class... Members>
    Class& property(const std::string& name, Members... members) {
        const auto field = [members...](Self & self) -> auto& {
            return (self.*....*members);
        };
        using T = std::decay_t<decltype(field(std::declval<Self&>()))>;
        add<void, T>(
            "set_" + name + " value", [field](Self& self, const T& value) { field(self) = value; },
            "");
        add<T>("get_" + name, field, "");
        register_property(Self::kName, name, type_of<T>());
        return *this;
    }

private:
    template <class Out, class... In, class Function>
    Class& add(std::string_view signature, Function function, const char* result_class) {
        const std::vector<std::string_view> words = split(signature, " ");
        [[maybe_unused]] size_t word = 0;
        Method method{std::string(words[0]),
                      {{std::string(words.at(++word)), type_of<In>()}...},
                      {},
                      std::is_same_v<Out, Error> ? "Error" : result_class,
                      {}};
        if constexpr (!std::is_void_v<Out>) method.result = type_of<Out>();
        method.run = [function](void* instance, [[maybe_unused]] std::span<const Variant> args) {
            const auto invoke = [&]<size_t... kIndex>(std::index_sequence<kIndex...> /*indices*/) {
                return std::invoke(function, *static_cast<Self*>(instance),
                                   args[kIndex].template as<In>()...);
            };
            if constexpr (std::is_void_v<Out>) {
                invoke(std::index_sequence_for<In...>());
                return Variant();
            } else if constexpr (std::is_enum_v<Out>) {
                return Variant(static_cast<int64_t>(invoke(std::index_sequence_for<In...>())));
            } else {
                return Variant(invoke(std::index_sequence_for<In...>()));
            }
        };
        register_method(Self::kName, std::move(method));
        return *this;
    }
};

void register_bsp();
void register_models();
void register_visibility();
void register_wad();

}  // namespace leafcast::godot
