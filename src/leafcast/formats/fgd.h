// An editor's definitions of a game's entity classes: what they look like, and their keys.
#pragma once

#include <functional>
#include <map>

#include "leafcast/formats/entities.h"

namespace leafcast {

class ClassDefaults {
public:
    /// Is given the name in each `@include`, and is to read() that file.
    using Include = std::function<void(std::string_view name)>;

    /// Adds a file's classes to those that are not there yet. It reads Hammer's and J.A.C.K.'s
    /// `studio("path")` and `sprite("path")`, and TrenchBroom's `model(...)`. Returns what it did
    /// not understand, of what bears on a class's look, each with its line.
    std::vector<std::string> read(std::string_view text, const Include& include = {});

    /// Those of `model`, `skin`, `body`, `sequence`, `frame` and `scale` that the entity's class or
    /// its bases give it. None if there is no such class.
    [[nodiscard]] std::optional<Entity> of(const Entity& entity) const;

    struct Key {
        std::string type;  ///< in lower case
        std::optional<std::string> usual{};
    };
    using Keys = std::map<std::string, Key>;

    /// Of a class and its bases.
    [[nodiscard]] Keys keys_of(std::string_view class_name) const;

    /// One branch of a `model(...)`.
    struct Look {
        std::string key, test, value;  ///< its condition: none if the key is empty
        Entity fixed;
        Entity from_keys;  ///< the entity's own key that gives each
    };

    struct Class {
        std::vector<std::string> bases;
        std::vector<Look> looks;  ///< the first that fits counts
        Entity defaults;
        Keys keys;
    };

private:
    /// Calls `visit(class)` for its bases, and then for it.
    template <class Visit>
    void with_bases(const std::string& name, int& steps, const Visit& visit) const;

    std::map<std::string, Class> classes_;  ///< by name in lower case
};

}  // namespace leafcast
