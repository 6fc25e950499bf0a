// Earlier versions of a book's files: whole copies in `.tabook/versions/FILE/`, each named by its time in UTC.
//
// The newest is always what was last saved or seen. A save takes the place of one from the same few minutes, unless
// much has been cut. After a day only the last of each hour stays, and after a month the last of each day.
#pragma once

#include "filter/base/source.hpp"

namespace tabook {

class Versions {
  public:
    /// `name` is the file's path from the book's folder.
    Versions(const fs::path& book_folder, const fs::path& name);

    /// Their names, such as "2031-05-17T09-30-00.000Z", the newest first.
    [[nodiscard]] std::vector<std::string> list() const;
    /// Throws a Failure if there is no such version.
    [[nodiscard]] std::string read(const std::string& version) const;
    /// As a version that no save replaces, unless the newest is the same.
    void keep(const std::string& bytes);
    void keep_save(const std::string& before, const std::string& after);

  private:
    std::string add(const std::string& bytes);
    void thin_out() const;

    fs::path folder_;
    // The saves that the next may replace.
    std::string last_;
    std::string longest_;
    std::size_t longest_size_ = 0;
};

} // namespace tabook
