// The program, run as a user runs it.
#pragma once

#include <sys/wait.h>

#include "leafcast/formats/picture.h"
#include "support/pictures.h"
#include "support/plain_bsp.h"

namespace leafcast::test {

/// LEAFCAST_COMMAND names another build for the tests to run, such as that for Windows under Wine.
inline const char* leafcast_program() {
    const char* other = std::getenv("LEAFCAST_COMMAND");
    return other ? other : LEAFCAST_PROGRAM;
}

struct Outcome {
    int status;
    std::string out, errors;
};

inline Outcome run_in(const TemporaryFolder& folder, const std::string& arguments,
                      const char* program = leafcast_program()) {
    const TemporaryFolder logs;
    const int status =
        std::system(formatted("cd '{0}' && '{1}' {2} >'{3}/out' 2>'{3}/errors'",
                              folder.path.string(), program, arguments, logs.path.string())
                        .c_str());
    return {WEXITSTATUS(status), text_of_file(logs.path / "out"),
            text_of_file(logs.path / "errors")};
}

class Cli : public testing::Test {
protected:
    Cli() { folder.write("a.bsp", TestMap().bytes()); }

    [[nodiscard]] Outcome run(const std::string& arguments) const {
        return run_in(folder, arguments);
    }
    [[nodiscard]] Image picture(const Path& name) const {
        return read_picture(read_file(folder.path / name)).value();
    }

    TemporaryFolder folder;
};

}  // namespace leafcast::test
