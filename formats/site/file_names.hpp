// The names of a site's files. The page that an answer opens is the check of that answer:
//     name = prefix + base36(first 12 bytes of SHA-256(salt + answer) XOR correction) + ".html"
// All other names come from a hash that is keyed with the book's secret. In a sealed site the hash of an answer is a
// slow one, and it names only a sealed relay or reply.
#pragma once

#include "filter/model/book.hpp"
#include "formats/bytes/digest.hpp"

#include <functional>
#include <set>

namespace tabook {

/// The file that one spelling opens.
struct Door {
    const Answer* answer;
    const Spelling* spelling;
    std::string compared;
    std::string file{}; // its section's own page, a relay to that, or a reply
    std::string key{};  // that opens the file, in a sealed site
};

struct RiddleNames {
    std::string salt{};
    std::string correction{}; // 12 bytes
    std::vector<Door> doors{};
};

/// What the book's secret keys. It is quick to make, where the names of a sealed site's doors are not.
class Marks {
  public:
    explicit Marks(const Book& book);

    /// A short sign for something, from which nothing can be learnt of it.
    [[nodiscard]] std::string mark(std::string_view purpose, std::string_view name) const;

  protected:
    /// 32 bytes that only the holder of the secret can work out.
    [[nodiscard]] std::string keyed(std::string_view purpose, std::string_view name) const;

  private:
    std::string key_;
};

class FileNames : public Marks {
  public:
    explicit FileNames(
        const Book& book, const std::function<void(double)>& progress = [](double) {});

    [[nodiscard]] const std::string& section(std::size_t index) const { return sections_[index]; }
    [[nodiscard]] std::string matter(const Matter& matter) const;
    /// A file that is no page.
    [[nodiscard]] std::string file(std::string_view name, std::string_view extension) const;
    /// What opens a sealed page.
    [[nodiscard]] std::string key(std::string_view page) const { return keyed("key", page); }
    /// What a number that is typed in this section is hashed with.
    [[nodiscard]] std::string number_salt(std::string_view section) const {
        return hex(keyed("numbers", section).substr(0, 12));
    }
    [[nodiscard]] std::string page(std::string_view hash) const;
    /// By section.
    [[nodiscard]] const std::map<std::size_t, RiddleNames>& riddles() const { return riddles_; }

  private:
    void list_doors(const Section& section, RiddleNames& names) const;
    void name_doors(const Section& section, RiddleNames& names);
    void name_sealed_doors(const std::function<void(double)>& progress);

    const Settings& settings_;
    std::vector<std::string> hashes_; // of the sections that an answer has named
    std::set<std::string> taken_;
    std::vector<std::string> sections_;
    std::map<std::size_t, RiddleNames> riddles_;
};

} // namespace tabook
