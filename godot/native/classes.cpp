#include "classes.h"

namespace leafcast::godot {
namespace {

std::list<ClassRecord> records;

template <class Function>
Function engine_call(const char* name) {
    return reinterpret_cast<Function>(engine.find(name));
}

/// A GDExtensionPropertyInfo, with the strings that it points to.
struct Description {
    static constexpr uint32_t kStoredAndShown = 6;
    static constexpr uint32_t kIsEnum = 1U << 16U;
    static constexpr uint32_t kPicksANode = 34;

    explicit Description(const Field& field, bool is_property = false)
        : name(field.name),
          class_name(std::string(field.class_name)),
          hint(GDEXTENSION_VARIANT_TYPE_STRING, std::string(is_property ? field.class_name : "")),
          info{field.type,
               name.get(),
               class_name.get(),
               is_property && field.type == GDEXTENSION_VARIANT_TYPE_OBJECT ? kPicksANode : 0,
               hint.get(),
               kStoredAndShown | (field.class_name == "Error" ? kIsEnum : 0)} {}

    StringName name, class_name;
    Bare hint;
    GDExtensionPropertyInfo info;
};

struct Arguments {
    explicit Arguments(const Member& member) {
        for (const Field& field : member.arguments)
            infos.push_back(descriptions.emplace_back(field).info);
    }

    std::list<Description> descriptions;
    std::vector<GDExtensionPropertyInfo> infos;
};

Variant result_of(const Member& method, void* instance, std::span<const Variant> args) {
    Variant result = Variant::empty(method.own.type);
    guarded(method.own.name, [&] { result = method.run(instance, args); });
    return result;
}

bool suits(const Variant& value, const Field& field) {
    if (field.type != GDEXTENSION_VARIANT_TYPE_OBJECT)
        return engine.variant_can_convert_strict(value.type(), field.type) != 0;
    return value.is_nil() ||
           (value.type() == field.type && value.ask("is_class", field.class_name));
}

void call_with_variants(void* data, void* instance, const GDExtensionConstVariantPtr* given,
                        GDExtensionInt count, GDExtensionVariantPtr result,
                        GDExtensionCallError* error) {
    const Member& method = *static_cast<const Member*>(data);
    const auto wanted = static_cast<int32_t>(method.arguments.size());
    if (count != wanted) {
        *error = {count < wanted ? GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS
                                 : GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS,
                  0, wanted};
        return;
    }
    std::vector<Variant> args;
    for (const Field& argument : method.arguments) {
        const auto& value = *static_cast<const Variant*>(given[args.size()]);
        if (!suits(value, argument)) {
            *error = {GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT, static_cast<int32_t>(args.size()),
                      argument.type};
            return;
        }
        args.push_back(value.converted(argument.type));
    }
    *static_cast<Variant*>(result) = result_of(method, instance, args);
}

/// The calling convention that statically typed scripts use.
void call_with_pointers(void* data, void* instance, const GDExtensionConstTypePtr* given,
                        GDExtensionTypePtr result) {
    const Member& method = *static_cast<const Member*>(data);
    std::vector<Variant> args(method.arguments.size());
    for (size_t i = 0; i < args.size(); ++i)
        engine.get_variant_from_type_constructor(method.arguments[i].type)(
            args[i].get(), const_cast<void*>(given[i]));
    const Variant value = result_of(method, instance, args);
    if (method.own.type == GDEXTENSION_VARIANT_TYPE_NIL) return;
    if (const auto destroy = engine.variant_get_ptr_destructor(method.own.type)) destroy(result);
    engine.get_variant_to_type_constructor(method.own.type)(result, value.get());
}

GDExtensionObjectPtr create_object(const ClassRecord& record, const char* construct) {
    GDExtensionObjectPtr object = engine_call<GDExtensionInterfaceClassdbConstructObject>(
        construct)(StringName(record.parent).get());
    engine.object_set_instance(object, StringName(record.name).get(), record.create(object));
    return object;
}

template <class Register, class Info, class Create>
void register_by(Register add, Info info, ClassRecord& record, Create create) {
    info.is_exposed = 1;
    info.class_userdata = &record;
    info.create_instance_func = create;
    info.recreate_instance_func = [](void* data, GDExtensionObjectPtr object) {
        return static_cast<const ClassRecord*>(data)->create(object);
    };
    info.free_instance_func = record.free;
    info.notification_func = record.notify;
    add(engine.library, StringName(record.name).get(), StringName(record.parent).get(), &info);
}

void start(void* /*data*/, GDExtensionInitializationLevel level) {
    if (level == GDEXTENSION_INITIALIZATION_SCENE) {
        register_wad();
        register_models();
        register_bsp();
        register_visibility();
        register_level();
        register_session();
    } else if (level == GDEXTENSION_INITIALIZATION_EDITOR) {
        const auto add_help = engine_call<GDExtensionsInterfaceEditorHelpLoadXmlFromUtf8Chars>(
            "editor_help_load_xml_from_utf8_chars");
        for (const ClassRecord& record : records) add_help(help_page_of(record).c_str());
    }
}

void stop(void* /*data*/, GDExtensionInitializationLevel level) {
    if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
    for (; !records.empty(); records.pop_back())
        engine.classdb_unregister_extension_class(engine.library,
                                                  StringName(records.back().name).get());
    forget_loaded();
}

}  // namespace

ClassRecord& register_class(ClassRecord record) {
    ClassRecord& kept = records.emplace_back(std::move(record));
    if (const auto add = engine_call<GDExtensionInterfaceClassdbRegisterExtensionClass3>(
            "classdb_register_extension_class3")) {
        register_by(add, GDExtensionClassCreationInfo3(), kept, [](void* data) {
            return create_object(*static_cast<const ClassRecord*>(data),
                                 "classdb_construct_object");
        });
        return kept;
    }
    // An engine that is built without its deprecated calls has only the later versions.
    auto add = engine_call<GDExtensionInterfaceClassdbRegisterExtensionClass4>(
        "classdb_register_extension_class5");
    if (!add) add = engine_call<decltype(add)>("classdb_register_extension_class4");
    register_by(
        add, GDExtensionClassCreationInfo4(), kept, [](void* data, GDExtensionBool notifies) {
            constexpr int kPostInitialize = 0;
            GDExtensionObjectPtr object =
                create_object(*static_cast<const ClassRecord*>(data), "classdb_construct_object2");
            // A Variant would take the first reference to a counted object, and free it.
            if (notifies != 0 &&
                std::string_view(static_cast<const ClassRecord*>(data)->parent).starts_with("Node"))
                Variant::of_object(object).call("notification", kPostInitialize);
            return object;
        });
    return kept;
}

void register_method(ClassRecord& record, Member method) {
    Member& kept = record.methods.emplace_back(std::move(method));
    Arguments arguments(kept);
    std::vector<GDExtensionClassMethodArgumentMetadata> metadata(kept.arguments.size());
    Description result({"", kept.own.type, kept.own.class_name});
    StringName name(kept.own.name);

    GDExtensionClassMethodInfo info{};
    info.name = name.get();
    info.method_userdata = &kept;
    info.call_func = call_with_variants;
    info.ptrcall_func = call_with_pointers;
    // Only a Variant says whether an object is reference-counted, and Godot always calls a vararg
    // method with Variants.
    const bool has_objects =
        kept.own.type == GDEXTENSION_VARIANT_TYPE_OBJECT ||
        std::ranges::count(kept.arguments, GDEXTENSION_VARIANT_TYPE_OBJECT, &Field::type) > 0;
    info.method_flags =
        GDEXTENSION_METHOD_FLAG_NORMAL | (has_objects ? GDEXTENSION_METHOD_FLAG_VARARG : 0);
    info.has_return_value = kept.own.type != GDEXTENSION_VARIANT_TYPE_NIL ? 1 : 0;
    info.return_value_info = &result.info;
    info.argument_count = static_cast<uint32_t>(kept.arguments.size());
    info.arguments_info = arguments.infos.data();
    info.arguments_metadata = metadata.data();
    engine.classdb_register_extension_class_method(engine.library, StringName(record.name).get(),
                                                   &info);
}

void register_signal(ClassRecord& record, Member signal) {
    const Member& kept = record.signals.emplace_back(std::move(signal));
    const Arguments arguments(kept);
    engine.classdb_register_extension_class_signal(
        engine.library, StringName(record.name).get(), StringName(kept.own.name).get(),
        arguments.infos.data(), std::ssize(arguments.infos));
}

void register_property(ClassRecord& record, Member property) {
    const Field& field = record.properties.emplace_back(std::move(property)).own;
    const Description description(field, true);
    engine.classdb_register_extension_class_property(
        engine.library, StringName(record.name).get(), &description.info,
        StringName("set_" + field.name).get(), StringName("get_" + field.name).get());
}

void register_constant(ClassRecord& record, Member constant) {
    const Member& kept = record.constants.emplace_back(std::move(constant));
    engine.classdb_register_extension_class_integer_constant(
        engine.library, StringName(record.name).get(), StringName("").get(),
        StringName(kept.own.name).get(), kept.value, 0);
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
    steps->initialize = start;
    steps->deinitialize = stop;
    return engine.connect(find, library) ? 1 : 0;
}
