#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace leafcast {

/// Gives each name once, in any letter case. One that is asked for again gets -2, -3...
class UniqueNames {
public:
    /// Reserves a name that will be asked for, so that no numbered name takes it first.
    void expect(std::string_view name);
    std::string take(std::string_view name);

private:
    std::set<std::string> expected_, taken_;
    std::map<std::string, int> last_numbers_;
};

/// Makes a name from inside a file safe as a file's name on any system, once an extension is added.
/// A star becomes `#`, as in the games' tools, and whatever else is not safe becomes `_`.
std::string safe_file_name(std::string_view name);

/// The same for each, with no two alike.
std::vector<std::string> safe_file_names(std::vector<std::string> names);

}  // namespace leafcast
