#include "classes.h"

namespace leafcast::godot {
namespace {

std::string type_attributes(const Field& field) {
    if (field.class_name == "Error") return R"(type="int" enum="Error")";
    if (!field.class_name.empty()) return formatted(R"(type="{}")", field.class_name);
    if (field.type == GDEXTENSION_VARIANT_TYPE_NIL) return R"(type="void")";
    Bare text(GDEXTENSION_VARIANT_TYPE_STRING);
    engine.variant_get_type_name(field.type, text.get());
    Variant name;
    engine.get_variant_from_type_constructor(GDEXTENSION_VARIANT_TYPE_STRING)(name.get(),
                                                                              text.get());
    return formatted(R"(type="{}")", name.as<std::string>());
}

std::string escaped(std::string_view help) {
    return Variant(help).call("xml_escape").as<std::string>();
}

/// Those with no help are the accessors of properties.
std::string callables_of(const std::list<Member>& members, std::string_view tag) {
    std::string xml;
    for (const Member& member : members) {
        if (member.help.empty()) continue;
        xml += formatted(R"(<{} name="{}"><return {}/>)", tag, member.own.name,
                         type_attributes(member.own));
        for (size_t i = 0; i < member.arguments.size(); ++i)
            xml += formatted(R"(<param index="{}" name="{}" {}/>)", i, member.arguments[i].name,
                             type_attributes(member.arguments[i]));
        xml += formatted("<description>{}</description></{}>", escaped(member.help), tag);
    }
    return formatted("<{0}s>{1}</{0}s>", tag, xml);
}

}  // namespace

std::string help_page_of(const ClassRecord& record) {
    std::string xml = formatted(
        R"(<class name="{}" inherits="{}"><brief_description>{}</brief_description><description>{}</description>)",
        record.name, record.parent, escaped(record.help.substr(0, record.help.find('.') + 1)),
        escaped(record.help));
    xml += callables_of(record.methods, "method") + callables_of(record.signals, "signal") +
           "<members>";
    for (const Member& each : record.properties)
        xml += formatted(R"(<member name="{0}" {1} setter="set_{0}" getter="get_{0}">{2}</member>)",
                         each.own.name, type_attributes(each.own), escaped(each.help));
    xml += "</members><constants>";
    for (const Member& each : record.constants)
        xml += formatted(R"(<constant name="{}" value="{}">{}</constant>)", each.own.name,
                         each.value, escaped(each.help));
    return xml + "</constants></class>";
}

}  // namespace leafcast::godot
