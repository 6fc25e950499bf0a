// Whether the new book will be able to show a story's pictures.
#pragma once

#include "filter/base/source.hpp"

#include <map>

namespace tabook::twine {

class Pictures {
  public:
    /// `folder` is where the book is to be saved.
    explicit Pictures(fs::path folder) : folder_(std::move(folder)) {}

    /// What is wrong with it, completing the sentence "... which"; empty if nothing is.
    const std::string& fault_of(const std::string& address);

  private:
    fs::path folder_;
    std::map<std::string, std::string> faults_;
};

} // namespace tabook::twine
