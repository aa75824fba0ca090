// Options whose text is checked as it is stored, with an error that says what was expected.
#pragma once

#include <CLI/CLI.hpp>
#include <optional>
#include <span>

#include "leafcast/base/numbers.h"
#include "leafcast/core/limits.h"
#include "leafcast/render/renderer.h"
#include "leafcast/system/disk/disk.h"

namespace leafcast::cli {

/// Checks that an option names a folder; a file, which may be a pipe; or with no type, either.
inline CLI::Validator is_there(std::optional<FileType> wanted = {}) {
    const auto fault_of = [wanted](const std::string& name) {
        const FileType type = type_behind(name).value_or(FileType::Absent);
        const bool wants_a_folder = wanted == FileType::Folder;
        if (type != FileType::Absent && (!wanted || wants_a_folder == (type == FileType::Folder)))
            return std::string();
        return formatted("there is no {} {}",
                         !wanted          ? "file or folder"
                         : wants_a_folder ? "folder"
                                          : "file",
                         name);
    };
    return {fault_of, ""};
}

/// `store` takes the text and says whether it was of the `wanted` form.
template <class Store>
CLI::Option* add_parsed(CLI::App& command, const std::string& name, const std::string& form,
                        const std::string& wanted, const std::string& help, Store store) {
    const auto parse = [=](const std::string& text) {
        if (!store(text))
            throw CLI::ValidationError(name, formatted("expected {}, not '{}'", wanted, text));
    };
    return command.add_option_function<std::string>(name, parse, help)->type_name(form);
}

template <class Target, class Number>
CLI::Option* add_number(CLI::App& command, const std::string& name, const std::string& form,
                        Target& target, Number least, Number most, const std::string& help) {
    return add_parsed(command, name, form, formatted("a number from {} to {}", least, most), help,
                      [=, &target](const std::string& text) {
                          const auto numbers = parse_numbers(text, " ", 1, least, most);
                          if (numbers) target = numbers->front();
                          return numbers.has_value();
                      });
}

inline CLI::Option* add_vector(CLI::App& command, const std::string& name, const std::string& form,
                               std::optional<vec3>& target, const std::string& help) {
    const std::string wanted = formatted("{}, each within {} of 0", form, limits::kCoordinate);
    return add_parsed(command, name, form, wanted, help, [&target](const std::string& text) {
        const auto numbers =
            parse_numbers(text, ", ", 3, -limits::kCoordinate, limits::kCoordinate);
        if (numbers) target = vec3((*numbers)[0], (*numbers)[1], (*numbers)[2]);
        return numbers.has_value();
    });
}

inline void add_size(CLI::App& command, RenderSettings& picture, const std::string& help) {
    const std::string sizes = formatted("WIDTHxHEIGHT, up to {} a side and {} pixels",
                                        limits::kPictureSide, limits::kPicturePixels);
    add_parsed(command, "--size", "WxH", sizes, help, [&](const std::string& text) {
        const auto size = parse_numbers(text, "xX", 2, 1U, limits::kPictureSide);
        if (!size) return false;
        picture.width = size->front();
        picture.height = size->back();
        return uint64_t{size->front()} * size->back() <= limits::kPicturePixels;
    });
}

/// An option that takes one of `names`, which are in the enumeration's order.
template <class Enum, class Target>
CLI::Option* add_choice(CLI::App& command, const std::string& name, Target& target,
                        const std::vector<std::string>& names, const std::string& help) {
    return add_parsed(command, name, joined(names, "|"), joined(names, " or "), help,
                      [=, &target](const std::string& text) {
                          const auto found = std::ranges::find(names, text);
                          if (found != names.end())
                              target = static_cast<Enum>(found - names.begin());
                          return found != names.end();
                      });
}

using Words = std::vector<std::pair<std::string, std::function<void()>>>;

/// An option that takes any of the words, with commas between or by being repeated, and calls the
/// action of each.
inline void add_words(CLI::App& command, const std::string& name, const Words& words,
                      const std::string& help) {
    std::vector<std::string> names;
    for (const auto& [word, action] : words) names.push_back(word);
    const std::string all = joined(names, ",");
    add_parsed(command, name, "LIST", "some of " + all, help + " any of " + all,
               [=](const std::string& text) {
                   return std::ranges::all_of(split(text, ","), [&](std::string_view word) {
                       const auto found = std::ranges::find(words, word, &Words::value_type::first);
                       if (found != words.end()) found->second();
                       return found != words.end();
                   });
               })
        ->expected(1)
        ->multi_option_policy(CLI::MultiOptionPolicy::Join)
        ->delimiter(',');
}

/// An option that takes as many numbers as `target` holds, or fewer.
inline void add_list(CLI::App& command, const std::string& name, const std::string& form,
                     std::span<float> target, float least, float most, const std::string& help) {
    const std::string wanted =
        formatted("up to {} numbers from {} to {}", target.size(), least, most);
    add_parsed(command, name, form, wanted, help, [=](const std::string& text) {
        const auto numbers =
            parse_numbers(text, ",", std::min(split(text, ",").size(), target.size()), least, most);
        if (numbers) std::ranges::copy(*numbers, target.begin());
        return numbers.has_value();
    });
}

}  // namespace leafcast::cli
