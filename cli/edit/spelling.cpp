#include "cli/edit/spelling.hpp"

#include "cli/output/delivery.hpp"
#include "filter/base/limits.hpp"
#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"
#include "formats/compose/dictionaries.hpp"

#include <hunspell.hxx>

namespace tabook {
namespace {

/// Where the word at `at` ends. It may have apostrophes within it.
std::size_t end_of_word(std::string_view text, std::size_t at) {
    std::size_t end = at;
    for (bool after_letter = false; at < text.size();) {
        const char32_t c = next_code_point(text, at);
        const bool is_part = is_word_character(c);
        if (!is_part && !(after_letter && (c == U'’' || c == '\''))) break;
        after_letter = is_part;
        if (is_part) end = at;
    }
    return end;
}

/// As words in capitals mostly are foes, scores and codewords, and those with digits dice.
bool is_exempt(const std::string& word) { return upper_case(word) == word || std::ranges::any_of(word, is_digit); }

} // namespace

Speller::Speller(const fs::path& book_folder) : own_path_(book_folder / ".tabook/words.txt") {
    if (!fs::is_regular_file(fs::symlink_status(own_path_))) return;
    const std::string text = read_file(own_path_, limits::source_bytes);
    for (const std::string_view word : split_words(text)) own_.emplace(word);
}

Speller::~Speller() = default;

bool Speller::load(const Project& project) {
    if (language_ != project.book.settings.lang) {
        language_ = project.book.settings.lang;
        const fs::path words = find_dictionary(language_, "hunspell/", project.data_folders);
        const fs::path affixes = fs::path(words).replace_extension(".aff");
        dictionary_ = words.empty() ? nullptr : std::make_unique<Hunspell>(affixes.c_str(), words.c_str());
        encoding_ = dictionary_ && dictionary_->get_dict_encoding() != "UTF-8" ? dictionary_->get_dict_encoding() : "";
    }
    return dictionary_ != nullptr;
}

bool Speller::knows(const std::string& word) const {
    const std::string plain = replace_all(word, "’", "'");
    if (own_.contains(word) || own_.contains(lower_case(word)) || own_.contains(plain.substr(0, plain.find('\''))))
        return true;
    const auto spelt = SavedFile("", encoding_).encoded(plain);
    return spelt && dictionary_->spell(*spelt);
}

lsp::Json Speller::misspelt(const lsp::Query& query) {
    lsp::Json ranges = lsp::Json::array();
    if (!query.book.project) return nullptr;
    const std::lock_guard lock(mutex_);
    if (!load(*query.book.project)) return {{"dictionary", false}, {"ranges", ranges}};
    const Place stretch = query.stretch();
    for (const Text* run : prose_of(query.book.project->book)) {
        if (!lsp::touches(run->place(), stretch)) continue;
        for (std::size_t at = 0; at < run->text.size();) {
            const std::size_t end = end_of_word(run->text, at);
            if (end == at) {
                next_code_point(run->text, at);
                continue;
            }
            const Text word = run->part(at, end - at);
            if (word.place().known() && !is_exempt(word.text) && !knows(word.text))
                ranges.push_back(query.range(word.place()));
            at = end;
        }
    }
    return {{"dictionary", true}, {"ranges", std::move(ranges)}};
}

lsp::Json Speller::suggestions(const lsp::Query& query) {
    lsp::Json words = lsp::Json::array();
    const std::lock_guard lock(mutex_);
    const auto spelt = SavedFile("", encoding_).encoded(query.params.at("word").get<std::string>());
    if (dictionary_ && spelt)
        for (const std::string& word : dictionary_->suggest(*spelt)) words.push_back(decoded(word, encoding_));
    return words;
}

void Speller::learn(const std::string& word) {
    if (word.empty() || end_of_word(word, 0) != word.size()) throw Failure(quote(word) + " is not one word");
    if (!lies_within(own_path_, own_path_.parent_path().parent_path()))
        throw Failure(own_path_.string() + " leads out of the book's folder");
    const std::lock_guard lock(mutex_);
    own_.insert(nfc(word));
    write_whole(own_path_, join({own_.begin(), own_.end()}, "\n") + '\n');
}

} // namespace tabook
