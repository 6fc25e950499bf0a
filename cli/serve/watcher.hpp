// Notices when files change, come or go.
#pragma once

#include "filter/base/source.hpp"

#include <map>

namespace tabook {

/// It changes when the file does. It goes by the path, so that an editor that saves by renaming is seen too.
std::string stamp_of(const fs::path& path);

class Watcher {
  public:
    /// From now on it watches these. `since` is when the caller began to read them: a change after that counts.
    void watch(const std::set<fs::path>& paths, fs::file_time_type since);
    /// Returns once something has changed and come to rest.
    void wait();

  private:
    std::map<fs::path, std::string> stamps_;
};

} // namespace tabook
