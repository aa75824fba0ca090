// The subcommands. Each returns the program's exit status.
#pragma once

#include "request/request.h"

namespace leafcast::cli {

int render(const Request& request);
int info(const Request& request);
int check(const Request& request);
int export_files(const Request& request);
int compile(const Request& request);
int cook_file(const Request& request);
int bench(const Request& request);
int play(const Request& asked);
int publish(const Request& request);

}  // namespace leafcast::cli
