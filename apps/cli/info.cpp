#include <algorithm>

#include "batch.h"
#include "describe.h"
#include "request/run_files.h"

namespace leafcast::cli {
namespace {

std::string text_of(const Json& value) {
    if (value.is_string()) return printable(value.get<std::string>());
    if (!value.is_array()) return value.dump();
    std::string list;
    for (const Json& each : value) list += (list.empty() ? "" : ", ") + text_of(each);
    return list;
}

bool is_table(const Json& value) {
    return value.is_array() && !value.empty() && value[0].is_object();
}

/// One numbered line for each object: its name, then the rest of what it says.
void print_table(const Json& rows) {
    for (size_t i = 0; i < rows.size(); ++i) {
        std::vector<std::string> parts;
        for (const auto& [key, value] : rows[i].items()) {
            if (key == "name" || value == false || value.empty()) continue;
            parts.push_back(value == true ? key
                                          : formatted("{} {}", key,
                                                      is_table(value) ? std::to_string(value.size())
                                                                      : text_of(value)));
        }
        const std::string name =
            rows[i].contains("name") ? formatted("{:<24} ", text_of(rows[i]["name"])) : "";
        print_to(stdout, "  {:>5}  {}{}\n", i, name, joined(parts, "; "));
    }
}

void print_text(const Json& facts) {
    print_to(stdout, "{}\n", text_of(facts["path"]));
    for (const auto& [key, value] : facts.items()) {
        std::string label = key;
        std::ranges::replace(label, '_', ' ');
        if (is_table(value)) {
            print_to(stdout, "  {}\n", label);
            print_table(value);
        } else if (key != "path" && !text_of(value).empty()) {
            print_to(stdout, "  {:<18} {}\n", label, text_of(value));
        }
    }
}

}  // namespace

int info(const Request& request) {
    std::vector<Json> described(request.inputs.size());
    const RunFiles disk(request);
    std::vector<Input> inputs(request.inputs.size());
    for (size_t i = 0; i < inputs.size(); ++i) inputs[i].file = request.inputs[i];
    const int status = for_each_input(
        inputs, 1,
        [&](size_t i, Warnings& warnings) {
            GameFiles files = disk.open(inputs[i].file, warnings);
            Json facts{{"path", inputs[i].file.string()}};
            describe(files, facts, warnings);
            described[i] = std::move(facts);
        },
        [&](size_t i) {
            if (!request.json && !described[i].is_null()) print_text(described[i]);
        });
    std::erase(described, Json());
    if (request.json && request.inputs.size() > 1) print_json(described);
    if (request.json && request.inputs.size() == 1 && !described.empty()) print_json(described[0]);
    return status;
}

}  // namespace leafcast::cli
