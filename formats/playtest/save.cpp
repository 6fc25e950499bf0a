#include "formats/playtest/save.hpp"

#include "filter/base/unicode.hpp"
#include "formats/site/file_names.hpp"
#include "formats/site/ownership.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace tabook::playtest {
namespace {

using Json = nlohmann::json;

constexpr std::size_t largest_save = 50'000'000;

/// As clean as a source's own text.
std::string text_in(const Json& value) {
    return std::string(trim(nfc(printable(value.get_ref<const std::string&>()))));
}

std::string on_one_line(std::string_view text) {
    std::string line;
    for (const std::string_view word : split_words(text)) append(line, line.empty() ? "" : " ", word);
    return line;
}

/// Empty if there is no such key.
std::string line_at(const Json& object, const char* key) {
    return object.contains(key) ? on_one_line(text_in(object.at(key))) : "";
}

const Json::array_t& list_in(const Json& value) { return value.get_ref<const Json::array_t&>(); }
const Json::object_t& entries_in(const Json& value) { return value.get_ref<const Json::object_t&>(); }

class SectionFinder {
  public:
    explicit SectionFinder(const Book& book) : book_(book) {
        for (std::size_t i = 0; i < book.sections.size(); ++i)
            by_mark_[section_mark(book.settings, book.sections[i].first_name())] = i;
    }

    /// What a draft says of a page.
    Where sighted(const Json& sighting) {
        const auto found = by_mark_.find(text_in(sighting.at("section")));
        return found != by_mark_.end() ? Where{found->second} : labelled(line_at(sighting, "label"));
    }

    /// For a save from a site that was no draft.
    Where paged(const std::string& page, const std::string& label) {
        if (by_page_.empty()) {
            const FileNames names(book_);
            for (std::size_t i = 0; i < book_.sections.size(); ++i) by_page_[names.section(i)] = i;
        }
        const auto found = by_page_.find(page);
        return found != by_page_.end() ? Where{found->second} : labelled(label);
    }

  private:
    /// A book without a lock keeps no `was`. A label is a section's title, or its first words and an ellipsis.
    Where labelled(const std::string& label) {
        if (const auto known = by_label_.find(label); known != by_label_.end()) return known->second;
        constexpr std::string_view ellipsis = "…";
        if (openings_.empty())
            for (const Section& section : book_.sections)
                openings_.emplace_back(on_one_line(plain_text(section.title)), on_one_line(plain_text(section.body)));
        const std::string words = label.ends_with(ellipsis) ? label.substr(0, label.size() - ellipsis.size()) : "";
        std::vector<std::size_t> fitting;
        for (std::size_t i = 0; i < openings_.size(); ++i)
            if (const auto& [title, body] = openings_[i];
                title.empty() ? !words.empty() && body.starts_with(words) : title == label)
                fitting.push_back(i);
        return by_label_[label] = fitting.size() == 1 ? Where{fitting[0]} : Where{.label = label};
    }

    const Book& book_;
    std::map<std::string, std::size_t> by_mark_;
    std::map<std::string, std::size_t> by_page_;
    std::map<std::string, Where> by_label_;
    Pairs openings_; // each section's title and text
};

/// Throws the library's exception where a part is missing or of the wrong kind.
class SaveReader {
  public:
    explicit SaveReader(SectionFinder& finder) : finder_(finder) {}

    Save read(const Json& file) && {
        if (file.contains("playtest")) read_feedback(file.at("playtest"));
        for (const Json& each : list_in(file.at("playthroughs")))
            save_.playthroughs[text_in(each.at("id"))] = playthrough(each);
        for (const Json& page : list_in(file.at("endings"))) where(text_in(page), "");
        for (const auto& [page, place] : pages_)
            if (place.known()) save_.seen.insert(place.section);
        return std::move(save_);
    }

  private:
    void read_feedback(const Json& feedback) {
        save_.tester = line_at(feedback, "tester");
        for (const auto& [page, sighting] : entries_in(feedback.at("pages"))) pages_[page] = finder_.sighted(sighting);
        for (const Json& each : list_in(feedback.at("comments")))
            if (std::string text = text_in(each.at("text")); !text.empty())
                save_.comments.push_back({text_in(each.at("id")), finder_.sighted(each),
                                          each.contains("tester") ? line_at(each, "tester") : save_.tester,
                                          line_at(each, "draft"), std::move(text)});
    }

    const Where& where(const std::string& page, const std::string& label) {
        if (!pages_.contains(page)) pages_[page] = finder_.paged(page, label);
        return pages_[page];
    }

    Playthrough playthrough(const Json& saved) {
        Playthrough play{.updated = saved.at("updated").get<double>()};
        // The first format has one path, whose steps have no ids.
        const bool is_path = saved.at("format") == 1;
        for (const Json& step : list_in(saved.at(is_path ? "path" : "steps"))) {
            const std::string parent = is_path ? play.at : text_in(step.at("parent"));
            play.at = is_path ? cat(play.steps.size()) : text_in(step.at("id"));
            play.steps[play.at] = {parent, where(text_in(step.at("page")), line_at(step, "label")),
                                   step.contains("ending") && step.at("ending") == true};
        }
        if (const std::string at = line_at(saved, "at"); play.steps.contains(at)) play.at = at;
        for (const auto& [page, guesses] : entries_in(saved.at("guesses")))
            for (const Json& guess : list_in(guesses))
                play.guesses.emplace(where(page, ""), on_one_line(lower_case(text_in(guess))));
        return play;
    }

    SectionFinder& finder_;
    std::map<std::string, Where> pages_;
    Save save_;
};

Save read_save(const fs::path& path, const Book& book, SectionFinder& finder) {
    const auto refusal = [&](std::string_view why, std::string_view hint) {
        return Failure(cat(path.string(), ' ', why, ", so nothing was merged\n", hint));
    };
    constexpr std::string_view export_again = "ask the playtester to export it again, or leave the file out";
    const std::string bytes = read_file(path, largest_save);
    if (bytes.size() > largest_save) throw refusal("is too large for a saved game", "leave the file out");
    try {
        const Json file = Json::parse(bytes);
        if (!file.contains("book") || !file.contains("playthroughs"))
            throw refusal("is not a saved game", "give only files that were exported from the book's site");
        if (text_in(file.at("book")) != book_mark(book.settings))
            throw refusal("was saved in another book",
                          "if this book's identifier, title or author has changed since the draft, give the old one "
                          "with a flag such as --title; otherwise leave the file out");
        if (const Json& format = file.at("format"); format != 1 && format != 2)
            throw refusal("has a format that this tabook does not know", "merge it with the tabook that made the site");
        Save save = SaveReader(finder).read(file);
        save.file = path;
        return save;
    } catch (const Json::parse_error& error) {
        throw refusal(error.byte > bytes.size() ? "is cut short" : cat("is damaged at byte ", error.byte),
                      export_again);
    } catch (const Json::exception&) {
        throw refusal("is damaged: a part of it is missing or of the wrong kind", export_again);
    }
}

} // namespace

std::vector<Save> read_saves(const std::vector<fs::path>& files, const Book& book) {
    SectionFinder finder(book);
    std::vector<Save> named;
    std::vector<Save> nameless;
    for (const fs::path& file : files) {
        Save save = read_save(file, book, finder);
        (save.tester.empty() ? nameless : named).push_back(std::move(save));
    }
    std::ranges::move(nameless, std::back_inserter(named));
    return named;
}

} // namespace tabook::playtest
