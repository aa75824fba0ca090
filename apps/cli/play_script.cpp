#include "play_script.h"

#include <charconv>

#include "leafcast/core/limits.h"
#include "leafcast/formats/text_file.h"

namespace leafcast::cli {
namespace {

using Verb = ScriptStep::Verb;
using Arguments = std::span<const std::string_view>;

float number_in(std::string_view word) {
    const std::string_view digits = word.substr(word.starts_with('+') ? 1 : 0);
    float number = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
    if (error != std::errc() || end != digits.data() + digits.size() ||
        !(std::abs(number) <= limits::kCoordinate))
        refuse(Code::BadValue, "'{:.40}' is not a number within {} of 0", word,
               limits::kCoordinate);
    return number;
}

void expect(bool holds, std::string_view form) {
    if (!holds) refuse(Code::BadValue, "expected `{}`", form);
}

vec3 numbers_in(Arguments arguments, size_t count, std::string_view form) {
    expect(arguments.size() == count, form);
    vec3 numbers(0);
    for (size_t i = 0; i < count; ++i) numbers[static_cast<int>(i)] = number_in(arguments[i]);
    return numbers;
}

void press(std::string_view key, Controls& controls) {
    constexpr std::string_view kKeys = "forward back left right jump crouch use";
    const std::string name = lower_case(key);
    if (!is_among(name, kKeys))
        refuse(Code::BadValue, "'{:.40}' is not a key: they are {}", key, kKeys);
    controls.move += vec3(int{name == "forward"} - int{name == "back"},
                          int{name == "left"} - int{name == "right"}, 0);
    controls.jump |= name == "jump";
    controls.crouch |= name == "crouch";
    controls.use |= name == "use";
}

ScriptStep step_of(std::string_view word, Arguments arguments) {
    const std::string verb = lower_case(word);
    ScriptStep step;
    if (verb == "at" || verb == "face") {
        step.verb = verb == "at" ? Verb::At : Verb::Face;
        step.numbers = verb == "at" ? numbers_in(arguments, 3, "at X Y Z")
                                    : numbers_in(arguments, 2, "face PITCH YAW");
    } else if (verb == "wait" || verb == "hold") {
        verb == "wait" ? expect(arguments.size() == 1, "wait SECONDS")
                       : expect(arguments.size() > 1, "hold KEY... SECONDS");
        for (const std::string_view key : arguments.first(arguments.size() - 1))
            press(key, step.controls);
        step.numbers.x = number_in(arguments.back());
        if (step.numbers.x < 0) refuse(Code::BadValue, "a time cannot be below 0");
    } else if (is_among(verb, "fire save load")) {
        step.verb = verb == "fire" ? Verb::Fire : verb == "save" ? Verb::Save : Verb::Load;
        expect(arguments.size() == 1 && !arguments[0].empty(),
               verb + (verb == "fire" ? " NAME" : " FILE"));
        step.name = arguments[0];
    } else {
        refuse(Code::BadValue,
               "'{:.40}' is not a step: they are at, face, wait, hold, fire, save and load", word);
    }
    return step;
}

}  // namespace

Result<std::vector<ScriptStep>> read_play_script(std::string_view text) {
    return attempt([&] {
        std::vector<ScriptStep> steps;
        double seconds = 0;
        for (TextLine& line : lines_of(text)) {
            line.words.erase(
                std::ranges::find_if(line.words,
                                     [](std::string_view word) { return word.starts_with('#'); }),
                line.words.end());
            if (line.words.empty()) continue;
            const Result<void> outcome = attempt([&] {
                ScriptStep& step =
                    steps.emplace_back(step_of(line.words[0], Arguments(line.words).subspan(1)));
                step.line = line.number;
                if (step.verb == Verb::Hold && (seconds += step.numbers.x) > limits::kScriptSeconds)
                    refuse(Code::OverLimit, "a script may run for {} seconds at most",
                           limits::kScriptSeconds);
            });
            if (!outcome)
                refuse(outcome.error().code, "line {}: {}", line.number, outcome.error().message);
        }
        return steps;
    });
}

}  // namespace leafcast::cli
