#include <regex>

#include "classes.h"

namespace leafcast::godot {
namespace {

/// A Path drops the slashes after `res:`, and messages are made from those.
std::string as_godot_spells_it(const std::string& message) {
    static const std::regex scheme(R"(\b(res|user):/*)");
    return Variant(std::regex_replace(printable(message), scheme, "$1://")).as<std::string>();
}

void log(GDExtensionInterfacePrintError print, std::string_view subject,
         const std::string& message) {
    print(as_godot_spells_it(formatted("{}: {}", subject, message)).c_str(), "leafcast",
          as_godot_spells_it(std::string(subject)).c_str(), 0, 0);
}

/// The metadata with the names of a node's children that we made. A copy of the node has it too.
constexpr const char* kBuilt = "_built";

/// Frees a node. One in a tree may be emitting a signal, such as the one that asks for the next
/// map, so it is freed later, and gives up its name and metadata now.
void retire(const Variant& node) {
    if (!node.ask("is_inside_tree")) {
        node.call("free");
        return;
    }
    node.call("set_name", "Retired");
    node.call("remove_meta", "entity");
    node.call("remove_meta", "entity_number");
    node.call("queue_free");
}

Error error_of(Code code) {
    if (code == Code::CannotRead) return Error::FileCantOpen;
    const bool is_foreign = code == Code::WrongKind || code == Code::UnsupportedVersion;
    return is_foreign ? Error::FileUnrecognized : Error::FileCorrupt;
}

}  // namespace

void guarded(std::string_view what, const std::function<void()>& work) {
    try {
        work();
    } catch (const Diagnostic& refusal) {
        log(engine.print_error, what, refusal.message);
    } catch (const std::exception& fault) {
        log(engine.print_error, what, fault.what());
    }
}

void warn(std::string_view subject, const std::string& message) {
    log(engine.print_warning, subject, message);
}

Error Instance::try_to(const std::string& path, const std::function<void(Warnings&)>& work) {
    Warnings warnings;
    const Result<void> outcome = attempt([&] { work(warnings); });
    for (const Diagnostic& warning : warnings) warn(path, warning.message);
    error_message_ = outcome ? "" : as_godot_spells_it(outcome.error().message);
    if (outcome) return Error::Ok;
    // The model importer skips a file of only textures or sequences, so this is not logged.
    if (outcome.error().code == Code::OnlyACompanion) return Error::Skip;
    log(engine.print_error, path, outcome.error().message);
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
        if (own.ask("has_node", name)) retire(own.call("get_node", name));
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

}  // namespace leafcast::godot
