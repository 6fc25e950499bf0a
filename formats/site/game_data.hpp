// A book's game as JSON for the site's script. The script gets what the sheet shows every reader, and a page its own
// steps. What must be found has a keyed mark for its id, and its name stands only on the pages that give it.
// What a sealed site may not show to everyone goes in parcels, which templates/site/script/game/parcel.js opens.
#pragma once

#include "formats/compose/job.hpp"
#include "formats/site/disclosure.hpp"
#include "formats/site/plan.hpp"

#include <nlohmann/json_fwd.hpp>

#include <set>

namespace tabook {

/// What the script calls a variable. Its first character says what kind it is, unless it is a score or a talent.
std::string site_id(const rules::Program& program, int variable, const Marks& names);

class GameData {
  public:
    using Href = std::function<std::string(std::size_t section)>;

    GameData(const Job& job, const FileNames& names, const SitePlan& plan, Href href);

    /// Whether the site needs the game's script at all.
    static bool is_needed(const Book& book) { return book.game || book.has_forms || !book.settings.dice.empty(); }

    [[nodiscard]] std::string of_book() const;
    [[nodiscard]] std::string of_section(std::size_t index) const;

  private:
    using Json = nlohmann::ordered_json;

    [[nodiscard]] Json json_of(const rules::Amount& amount) const;
    [[nodiscard]] Json json_of(const rules::Step& step, bool hides_target) const;
    /// Without what ties it to its place in some code.
    [[nodiscard]] Json content_of(const rules::Step& step) const;
    [[nodiscard]] std::string mark_of(const rules::Step& step, const std::set<int>& causes) const;
    /// Without the secret ways, where answers lead, and what is withheld.
    [[nodiscard]] Json steps_of(const rules::Code& code) const;
    [[nodiscard]] Json json_of(const rules::Use& use) const;
    [[nodiscard]] std::string table_mark(int table) const;
    /// Adds to `tables` those that any amount within `json` reads.
    void gather_tables(const Json& json, Json& tables) const;
    void gather_gains(const rules::Step& step, std::set<int>& gained) const;
    void gather_gains(const rules::Code& code, std::set<int>& gained) const;
    [[nodiscard]] Json names_of(const std::set<int>& variables, bool in_the_open) const;
    [[nodiscard]] Json variables(const std::set<int>& which) const;
    [[nodiscard]] Json hand_written_names(const std::set<int>& variables) const;
    [[nodiscard]] Json kinds() const;
    /// For each of them that has a kind: its size, its bonus, and then its kinds.
    [[nodiscard]] Json gear_of(const std::set<int>& variables) const;
    /// Whether this code can note that variable's number.
    [[nodiscard]] bool notes(const rules::Code& code, int noted) const;
    /// Empty if the page has nothing to hand over.
    [[nodiscard]] Json parcel_of(std::size_t section) const;
    [[nodiscard]] Json parcels() const;
    [[nodiscard]] const std::string& id(int variable) const { return ids_[static_cast<std::size_t>(variable)]; }

    const Job& job_;
    const rules::Program& program_;
    const FileNames& names_;
    const SitePlan& plan_;
    Href href_;
    std::vector<std::string> ids_;
    std::map<std::string, int> tables_; // by their marks
    Disclosure disclosure_;
    std::set<std::string> open_tables_;
};

} // namespace tabook
