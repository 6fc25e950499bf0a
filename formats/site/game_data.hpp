// A book's game as JSON for the site's script. The script gets what the sheet shows every reader, and a page its own
// steps. What must be found has a keyed mark for its id, and its name stands only on the pages that give it.
#pragma once

#include "formats/compose/job.hpp"
#include "formats/site/file_names.hpp"

#include <nlohmann/json_fwd.hpp>

#include <set>

namespace tabook {

/// What the script calls a variable. Its first character says what kind it is, unless it is a score or a talent.
std::string site_id(const rules::Program& program, int variable, const FileNames& names);

class GameData {
  public:
    using Href = std::function<std::string(std::size_t section)>;

    GameData(const Job& job, const FileNames& names, Href href);

    /// Whether the site needs the game's script at all.
    static bool is_needed(const Book& book) { return book.game || book.has_forms || !book.settings.dice.empty(); }

    [[nodiscard]] std::string of_book() const;
    [[nodiscard]] std::string of_section(std::size_t index) const;

  private:
    using Json = nlohmann::ordered_json;

    [[nodiscard]] Json json_of(const rules::Amount& amount) const;
    [[nodiscard]] Json json_of(const rules::Step& step, bool hides_target) const;
    /// Without the secret ways, and without where answers lead.
    [[nodiscard]] Json steps_of(const rules::Code& code) const;
    void gather_gains(const rules::Code& code, std::set<int>& gained) const;
    [[nodiscard]] Json names_of(const std::set<int>& variables) const;
    [[nodiscard]] Json variables() const;
    [[nodiscard]] Json hand_written_names() const;
    [[nodiscard]] const std::string& id(int variable) const { return ids_[static_cast<std::size_t>(variable)]; }

    const Job& job_;
    const rules::Program& program_;
    Href href_;
    std::vector<std::string> ids_;
};

} // namespace tabook
