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
    /// So that no other name is numbered into this one before it is asked for.
    void expect(std::string_view name);
    std::string take(std::string_view name);

private:
    std::set<std::string> expected_, taken_;
    std::map<std::string, int> last_numbers_;
};

/// A name from inside a file, as one that is a plain file's on any system once an extension is
/// added. A star becomes `#`, as in the games' tools, and whatever else is not safe becomes `_`.
std::string safe_file_name(std::string_view name);

/// The same for each, with no two alike.
std::vector<std::string> safe_file_names(std::vector<std::string> names);

}  // namespace leafcast
