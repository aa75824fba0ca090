#include "classes.h"

#include <list>

namespace leafcast::godot {
namespace {

// Godot keeps pointers to the methods for as long as the classes are registered.
std::list<Method> methods;
std::vector<const char*> class_names;

void log_error(const std::string& message) {
    engine.print_error(Variant(message).as<std::string>().c_str(), "leafcast", "", 0, 0);
}

/// With the storage that Godot's record points to.
struct Description {
    static constexpr uint32_t kStoredAndShown = 6;
    static constexpr uint32_t kIsEnum = 1U << 16U;

    Description(Type type, const std::string& own_name, const std::string& own_class)
        : name(own_name),
          class_name(own_class),
          info{type, name.get(), class_name.get(),
               0,    hint.get(), kStoredAndShown | (own_class == "Error" ? kIsEnum : 0)} {}

    StringName name, class_name;
    Bare hint{GDEXTENSION_VARIANT_TYPE_STRING, ""};
    GDExtensionPropertyInfo info;
};

void dispatch(void* data, void* instance, const GDExtensionConstVariantPtr* given,
              GDExtensionInt count, GDExtensionVariantPtr result, GDExtensionCallError* error) {
    const Method& method = *static_cast<const Method*>(data);
    const auto wanted = static_cast<int32_t>(method.arguments.size());
    if (count != wanted) {
        *error = {count < wanted ? GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS
                                 : GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS,
                  0, wanted};
        return;
    }
    // Nothing may unwind into the engine.
    try {
        std::vector<Variant> args;
        for (const Method::Argument& argument : method.arguments) {
            const auto& value = *static_cast<const Variant*>(given[args.size()]);
            if (engine.variant_can_convert_strict(value.type(), argument.type) == 0) {
                *error = {GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT,
                          static_cast<int32_t>(args.size()), argument.type};
                return;
            }
            args.push_back(value.converted(argument.type));
        }
        if (method.result) *static_cast<Variant*>(result) = Variant::empty(*method.result);
        *static_cast<Variant*>(result) = method.run(instance, args);
    } catch (const Diagnostic& refusal) {
        log_error(formatted("{}: {}", method.name, printable(refusal.message)));
    } catch (const std::exception& fault) {
        log_error(formatted("{}: {}", method.name, printable(fault.what())));
    }
}

/// The metadata with the names of a node's children that we made. A copy of the node has it too.
constexpr const char* kBuilt = "_built";

/// In a tree it may be in the middle of a signal, such as the one that asks for the next map.
void retire(const Variant& node) {
    if (!node.call("is_inside_tree").as<bool>()) {
        node.call("free");
        return;
    }
    node.call("set_name", "Retired");
    node.call("remove_meta", "entity");
    node.call("queue_free");
}

Error error_of(Code code) {
    if (code == Code::CannotRead) return Error::FileCantOpen;
    const bool is_foreign = code == Code::WrongKind || code == Code::UnsupportedVersion;
    return is_foreign ? Error::FileUnrecognized : Error::FileCorrupt;
}

}  // namespace

Error Instance::try_to(const std::string& path, const std::function<void(Warnings&)>& work) {
    Warnings warnings;
    const Result<void> outcome = attempt([&] { work(warnings); });
    for (const Diagnostic& warning : warnings)
        engine.print_warning(
            Variant(printable(path + ": " + warning.message)).as<std::string>().c_str(), "leafcast",
            "", 0, 0);
    error_message_ = outcome ? "" : printable(outcome.error().message);
    if (outcome) return Error::Ok;
    // An importer passes over these, and asks for the message if it must.
    if (outcome.error().code == Code::OnlyACompanion) return Error::Skip;
    log_error(printable(path) + ": " + error_message_);
    return error_of(outcome.error().code);
}

void Instance::rebuild(const std::function<void(const Variant&)>& fill) const {
    const Variant holder = make("Node3D");
    try {
        fill(holder);
    } catch (...) {
        holder.call("free");
        throw;
    }
    const Variant own = self();
    for (const Variant& name : items_of(own.call("get_meta", kBuilt, array_of()))) {
        if (own.call("has_node", name).as<bool>()) retire(own.call("get_node", name));
    }
    const Variant built = array_of();
    for (const Variant& key : items_of(holder.call("get_meta_list")))
        own.call("set_meta", key, holder.call("get_meta", key));
    for (const Variant& child : items_of(holder.call("get_children"))) {
        holder.call("remove_child", child);
        own.call("add_child", child, true);
        built.call("append", child.call("get_name").as<std::string>());
    }
    own.call("set_meta", kBuilt, built);
    holder.call("free");
}

void register_class(const char* name, const char* parent,
                    const GDExtensionClassCreationInfo3& info) {
    engine.classdb_register_extension_class3(engine.library, StringName(name).get(),
                                             StringName(parent).get(), &info);
    class_names.push_back(name);
}

void register_method(const char* class_name, Method method) {
    Method& kept = methods.emplace_back(std::move(method));
    std::list<Description> descriptions;
    std::vector<GDExtensionPropertyInfo> arguments;
    for (const Method::Argument& argument : kept.arguments)
        arguments.push_back(descriptions.emplace_back(argument.type, argument.name, "").info);
    std::vector<GDExtensionClassMethodArgumentMetadata> metadata(arguments.size());
    Description result(kept.result.value_or(GDEXTENSION_VARIANT_TYPE_NIL), "", kept.result_class);
    StringName name(kept.name);

    GDExtensionClassMethodInfo info{};
    info.name = name.get();
    info.method_userdata = &kept;
    info.call_func = dispatch;
    // Godot calls any other kind with raw pointers, through a second function for each signature.
    info.method_flags = GDEXTENSION_METHOD_FLAG_NORMAL | GDEXTENSION_METHOD_FLAG_VARARG;
    info.has_return_value = kept.result ? 1 : 0;
    info.return_value_info = &result.info;
    info.argument_count = static_cast<uint32_t>(arguments.size());
    info.arguments_info = arguments.data();
    info.arguments_metadata = metadata.data();
    engine.classdb_register_extension_class_method(engine.library, StringName(class_name).get(),
                                                   &info);
}

void register_property(const char* class_name, const std::string& name, Type type) {
    const Description property(type, name, "");
    engine.classdb_register_extension_class_property(
        engine.library, StringName(class_name).get(), &property.info,
        StringName("set_" + name).get(), StringName("get_" + name).get());
}

void unregister_classes() {
    for (; !class_names.empty(); class_names.pop_back())
        engine.classdb_unregister_extension_class(engine.library,
                                                  StringName(class_names.back()).get());
    methods.clear();
    forget_loaded();
}

}  // namespace leafcast::godot

#ifdef _WIN32
#define LEAFCAST_EXPORT __declspec(dllexport)
#else
#define LEAFCAST_EXPORT __attribute__((visibility("default")))
#endif

extern "C" LEAFCAST_EXPORT GDExtensionBool leafcast_start(GDExtensionInterfaceGetProcAddress find,
                                                          GDExtensionClassLibraryPtr library,
                                                          GDExtensionInitialization* steps) {
    using namespace leafcast::godot;
    steps->minimum_initialization_level = GDEXTENSION_INITIALIZATION_SCENE;
    steps->initialize = [](void* /*data*/, GDExtensionInitializationLevel level) {
        if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
        register_wad();
        register_models();
        register_bsp();
        register_visibility();
    };
    steps->deinitialize = [](void* /*data*/, GDExtensionInitializationLevel level) {
        if (level == GDEXTENSION_INITIALIZATION_SCENE) unregister_classes();
    };
    return engine.connect(find, library) ? 1 : 0;
}
