// Registers a C++ class with Godot's ClassDB.
#pragma once

#include <algorithm>
#include <functional>
#include <list>

#include "leafcast/base/diagnostics.h"
#include "variant.h"

namespace leafcast::godot {

/// The values of Godot's Error enumeration that the add-on returns.
enum class Error : int64_t {
    Ok = 0,
    FileCantOpen = 12,
    FileUnrecognized = 15,
    FileCorrupt = 16,
    Skip = 45
};

template <size_t kSize>
struct ClassName {
    // NOLINTNEXTLINE(google-explicit-constructor)
    constexpr ClassName(const char (&literal)[kSize]) { std::copy_n(literal, kSize, letters); }

    char letters[kSize]{};
};

// Variants whose C++ type tells ClassDB what they hold.
struct Array : Variant {};
struct Dictionary : Variant {};
template <ClassName kName>
struct Object : Variant {
    static constexpr const char* kClass = kName.letters;
};

/// Runs `work`, and logs any exception that it throws, since none may unwind into the engine.
void guarded(std::string_view what, const std::function<void()>& work);

/// Writes a warning to Godot's log.
void warn(std::string_view subject, const std::string& message);

/// The base of every class that the add-on registers.
class Instance {
public:
    /// Why the last load or build failed.
    [[nodiscard]] std::string get_error_message() const { return error_message_; }
    [[nodiscard]] Variant self() const { return Variant::of_object(object); }

    GDExtensionObjectPtr object = nullptr;

protected:
    /// Runs `work(warnings)`, which may refuse(), and tells Godot's log how that went.
    Error try_to(const std::string& path, const std::function<void(Warnings&)>& work);

    /// Replaces this node's children and metadata from the last call with those that `fill(root)`
    /// makes. The new nodes are complete before they enter a tree. If `fill` throws, nothing
    /// changes.
    void rebuild(const std::function<void(const Variant&)>& fill) const;

private:
    std::string error_message_;
};

/// An argument, a result or a property.
struct Field {
    std::string name;
    Type type = GDEXTENSION_VARIANT_TYPE_NIL;
    std::string_view class_name{};  ///< of an object, or of an enumeration
};

template <class T>
Field field_of(std::string_view name = "") {
    const auto with = [&](Type type, std::string_view class_name = "") {
        return Field{std::string(name), type, class_name};
    };
    if constexpr (std::is_void_v<T>)
        return with(GDEXTENSION_VARIANT_TYPE_NIL);
    else if constexpr (Plain<T>)
        return with(kPlainType<T>);
    else if constexpr (std::is_same_v<T, Error>)
        return with(GDEXTENSION_VARIANT_TYPE_INT, "Error");
    else if constexpr (std::is_integral_v<T>)
        return with(GDEXTENSION_VARIANT_TYPE_INT);
    else if constexpr (std::is_floating_point_v<T>)
        return with(GDEXTENSION_VARIANT_TYPE_FLOAT);
    else if constexpr (std::is_same_v<T, Array>)
        return with(GDEXTENSION_VARIANT_TYPE_ARRAY);
    else if constexpr (std::is_same_v<T, Dictionary>)
        return with(GDEXTENSION_VARIANT_TYPE_DICTIONARY);
    else if constexpr (std::is_base_of_v<Variant, T>)
        return with(GDEXTENSION_VARIANT_TYPE_OBJECT, T::kClass);
    else
        return with(Variant(T()).type());
}

/// A method, a signal, a property or a constant. `help` is in the BBCode of Godot's class
/// reference.
struct Member {
    Field own;  ///< its name, and the type of its result or value
    std::string_view help;
    std::vector<Field> arguments{};
    std::function<Variant(void* instance, std::span<const Variant>)> run{};
    int64_t value = 0;
};

/// Godot keeps pointers to its members for as long as it is registered.
struct ClassRecord {
    const char* name;
    const char* parent;
    std::string_view help;
    void* (*create)(GDExtensionObjectPtr object);
    GDExtensionClassFreeInstance free;
    GDExtensionClassNotification2 notify = nullptr;
    std::list<Member> methods{}, signals{}, properties{}, constants{};
};

ClassRecord& register_class(ClassRecord record);
void register_method(ClassRecord& record, Member method);
void register_signal(ClassRecord& record, Member signal);
/// The property's set_ and get_ methods must already be registered.
void register_property(ClassRecord& record, Member property);
void register_constant(ClassRecord& record, Member constant);

/// A class's page of the editor's help.
std::string help_page_of(const ClassRecord& record);

/// Registers `Self`, an Instance with a kName and a kParent, and optionally a notify(what). A
/// `signature` is the member's name and then its arguments' names, separated by spaces.
template <class Self>
class Class {
public:
    explicit Class(std::string_view help) : record_(register_class(record_of(help))) {
        method("get_error_message", &Instance::get_error_message,
               "Returns why the last load or build failed, or an empty string if it succeeded.");
    }

    template <class Owner, class Out, class... In>
    Class& method(std::string_view signature, Out (Owner::*member)(In...), std::string_view help) {
        return add<Out, std::decay_t<In>...>(signature, member, help);
    }
    template <class Owner, class Out, class... In>
    Class& method(std::string_view signature, Out (Owner::*member)(In...) const,
                  std::string_view help) {
        return add<Out, std::decay_t<In>...>(signature, member, help);
    }

    /// Adds a property and its set_ and get_ methods. `members` is the chain of member pointers
    /// from an instance to the value.
    template <class... Members>
    Class& property(const std::string& name, std::string_view help, Members... members) {
        const auto field = [members...](Self & self) -> auto& {
            return (self.*....*members);
        };
        using T = std::decay_t<decltype(field(std::declval<Self&>()))>;
        return accessed(
            name, help, [field](Self& self, const T& value) { field(self) = value; }, field);
    }
    template <class Set, class Get>
    Class& accessed(const std::string& name, std::string_view help, Set set, Get get) {
        using T = std::decay_t<std::invoke_result_t<Get, Self&>>;
        add<void, T>("set_" + name + " value", set, "");
        add<T>("get_" + name, get, "");
        register_property(record_, {field_of<T>(name), help});
        return *this;
    }

    template <class... In>
    Class& signal(std::string_view signature, std::string_view help) {
        register_signal(record_, member_of<void, In...>(signature, help));
        return *this;
    }

    Class& constant(std::string_view name, int64_t value, std::string_view help) {
        register_constant(record_, {.own = field_of<int64_t>(name), .help = help, .value = value});
        return *this;
    }

private:
    static ClassRecord record_of(std::string_view help) {
        ClassRecord record{
            Self::kName, Self::kParent, help,
            [](GDExtensionObjectPtr object) -> void* {
                auto* instance = new Self();  // Godot owns it
                instance->object = object;
                return instance;
            },
            [](void* /*data*/, void* instance) { delete static_cast<Self*>(instance); }};
        if constexpr (requires(Self & self) { self.notify(0); }) {
            record.notify = [](void* instance, int32_t what, GDExtensionBool /*reversed*/) {
                guarded(Self::kName, [&] { static_cast<Self*>(instance)->notify(what); });
            };
        }
        return record;
    }

    template <class Out, class... In>
    static Member member_of(std::string_view signature, std::string_view help) {
        const std::vector<std::string_view> words = split(signature, " ");
        [[maybe_unused]] size_t word = 0;
        return {field_of<Out>(words[0]), help, {field_of<In>(words.at(++word))...}};
    }

    template <class Out, class... In, class Function>
    Class& add(std::string_view signature, Function function, std::string_view help) {
        Member method = member_of<Out, In...>(signature, help);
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
        register_method(record_, std::move(method));
        return *this;
    }

    ClassRecord& record_;
};

void register_bsp();
void register_level();
void register_models();
void register_session();
void register_visibility();
void register_wad();

}  // namespace leafcast::godot
