// An editor's definitions of a game's entity classes: what they look like, and their keys.
#pragma once

#include <functional>
#include <map>

#include "leafcast/formats/entities.h"

namespace leafcast {

/// The classes that one or more `.fgd` files define.
class ClassDefaults {
public:
    /// Is called with the name in each `@include`, and should pass that file to read().
    using Include = std::function<void(std::string_view name)>;

    /// Adds a file's classes to those that are not there yet. It reads Hammer's and J.A.C.K.'s
    /// `studio("path")` and `sprite("path")`, and TrenchBroom's `model(...)`. Returns a message,
    /// with its line, for each thing that affects a class's look and that it did not understand.
    std::vector<std::string> read(std::string_view text, const Include& include = {});

    /// Returns the keys among `model`, `skin`, `body`, `sequence`, `frame` and `scale` that the
    /// entity's class or its bases give it; or nothing, if there is no such class.
    [[nodiscard]] std::optional<Entity> of(const Entity& entity) const;

    struct Key {
        std::string type;                    ///< in lower case
        std::optional<std::string> usual{};  ///< its default value
    };
    using Keys = std::map<std::string, Key>;

    /// Returns the keys that a class and its bases define.
    [[nodiscard]] Keys keys_of(std::string_view class_name) const;

    /// One branch of a `model(...)`.
    struct Look {
        std::string key, test, value;  ///< its condition: none if the key is empty
        Entity fixed;                  ///< keys with constant values
        Entity from_keys;              ///< keys whose values name the entity's own key to copy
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
