#pragma once

#include "batch.h"
#include "site.h"

namespace leafcast::cli {

/// A page for each input, with only its name and where it comes from. An input gets the page that
/// it had before: one of the same file, or else of its name in a game folder of the same name. No
/// other page is replaced.
std::vector<Page> name_pages(std::span<const Input> inputs,
                             const std::map<std::string, Page>& earlier);

/// Drops each input that is the same file as an earlier one.
std::vector<Input> each_once(std::vector<Input> inputs);

}  // namespace leafcast::cli
