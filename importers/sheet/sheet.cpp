#include "importers/sheet/sheet.hpp"

#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"
#include "filter/game/tokens.hpp"
#include "filter/prose/vocabulary.hpp"
#include "importers/sheet/evidence.hpp"

#include <yaml-cpp/yaml.h>

namespace tabook {
namespace {

std::vector<std::string> keys_of(const YAML::Node& map) {
    std::vector<std::string> keys;
    for (const auto& entry : map) keys.push_back(entry.first.Scalar());
    return keys;
}

YAML::Node sheet_of(std::string_view starter) {
    const std::size_t start = starter.find("\nsheet:");
    return YAML::Load(std::string(starter.substr(start, starter.find("\n---", start) - start)))["sheet"];
}

YAML::Node on_one_line(YAML::Node node) {
    node.SetStyle(YAML::EmitterStyle::Flow);
    return node;
}

bool is_same_name(std::string_view a, std::string_view b) { return letters_of(nfd(a)) == letters_of(nfd(b)); }

class Fitter {
  public:
    Fitter(YAML::Node& sheet, const Book& book) : sheet_(sheet), vocabulary_(book) {}

    /// All that only the starter's story needs.
    void strip() {
        for (const char* key : {"codewords", "talents", "points"}) sheet_.remove(key);
        const YAML::Node items = YAML::Clone(std::as_const(sheet_)["items"]);
        sheet_.remove("items");
        const std::string rest = YAML::Dump(sheet_);
        const auto words = prose::words_of(rest);
        for (const auto& item : items)
            if (std::ranges::count(words, item.first.Scalar()) > 0) sheet_["items"][item.first.Scalar()] = item.second;
        for (const std::string_view word : words) taken_.emplace(word);
        // They are in English, and the book has words of its own for each call.
        for (auto rule : std::as_const(sheet_)["rules"])
            if (!rule.second["with"]) rule.second.remove("say");
    }

    void fit(const Evidence& evidence) {
        if (!evidence.foe_scores.empty()) name_foe_scores(evidence.foe_scores);
        if (!evidence.luck.empty() && has_score("luck")) rename("luck", upper_case(evidence.luck));
        fit_counted("gold", evidence.money);
        fit_counted("meals", evidence.meals);
        for (const std::string& name : evidence.scores)
            if (key_named(name).empty())
                sheet_["scores"][fresh_key(name)] = on_one_line(YAML::Node(std::map{std::pair("name", name)}));
        if (std::as_const(sheet_)["rules"] && sheet_["rules"]["try_luck"]) fit_tests(evidence);
        std::set<std::string> things;
        for (const std::string& name : evidence.items)
            if (key_named(name).empty() && things.insert(key_for(name)).second) sheet_["items"][fresh_key(name)] = name;
        for (const std::string& name : evidence.codewords) sheet_["codewords"][fresh_key(name)] = name;
    }

  private:
    [[nodiscard]] bool has_score(const std::string& key) const {
        const YAML::Node scores = std::as_const(sheet_)["scores"];
        return scores && scores[key];
    }

    /// Of the score with this name, or nothing.
    [[nodiscard]] std::string key_named(const std::string& name) const {
        for (const auto& score : std::as_const(sheet_)["scores"])
            if (is_same_name(score.second["name"].Scalar(), name)) return score.first.Scalar();
        return {};
    }

    /// Its words, without an article.
    std::string key_for(const std::string& name) {
        const std::string lower = lower_case(name);
        const std::vector<std::string_view> words = prose::words_of(lower);
        const bool has_article =
            words.size() > 1 && vocabulary_.look_up(std::span(words).first(1)).first.is(prose::Role::article);
        return join({words.begin() + (has_article ? 1 : 0), words.end()}, "_");
    }

    std::string fresh_key(const std::string& name) {
        const std::string stem = draft::is_rule_name(key_for(name)) ? key_for(name) : "thing";
        std::string key = stem;
        for (int count = 2; !taken_.insert(key).second; ++count) key = cat(stem, '_', count);
        return key;
    }

    void rename(const std::string& key, const std::string& name) {
        if (!is_same_name(sheet_["scores"][key]["name"].Scalar(), name)) sheet_["scores"][key]["name"] = name;
    }

    /// The hero's scores of the same keys get these names too.
    void name_foe_scores(const std::vector<std::string>& names) {
        YAML::Node foe = sheet_["fight"]["foe"];
        const std::vector<std::string> keys = keys_of(foe);
        const auto is_known = [&](const std::string& name) {
            return std::ranges::any_of(keys,
                                       [&](const std::string& key) { return is_same_name(foe[key].Scalar(), name); });
        };
        if (std::ranges::all_of(names, is_known)) return;
        for (std::size_t i = 0; i < keys.size(); ++i) {
            foe[keys[i]] = names[i];
            if (has_score(keys[i])) rename(keys[i], names[i]);
        }
    }

    /// If the vocabulary has it without an s.
    std::string singular_of(const std::string& plural) {
        const std::size_t end = plural.ends_with('s') ? plural.size() - 1 : plural.find("s ");
        if (end == npos) return plural;
        const std::string singular = std::string(plural).erase(end, 1);
        const std::vector<std::string_view> words = prose::words_of(singular);
        const auto [meaning, size] = vocabulary_.look_up(words);
        return size == words.size() && meaning.is(prose::Role::money, prose::Role::meal) ? singular : plural;
    }

    /// A hero has none of it, unless the text says so.
    void fit_counted(const std::string& key, const Evidence::Counted& names) {
        if (names.many.empty()) {
            if (has_score(key)) sheet_["scores"].remove(key);
            return;
        }
        taken_.insert(key);
        YAML::Node score = sheet_["scores"][key];
        score["name"] = on_one_line(
            YAML::Node(std::vector{names.one == names.many ? singular_of(names.many) : names.one, names.many}));
        score.remove("start");
        score.remove("max");
        on_one_line(score);
    }

    /// A score is tested as luck is, but is none the lower for it. The test of luck stays only if the text has one.
    void fit_tests(const Evidence& evidence) {
        for (const std::string& name : evidence.tested)
            if (const std::string key = key_named(name); !key.empty() && key != "luck")
                sheet_["rules"]["test_" + key]["do"] = cat("let passed = 2d6 <= ", key);
        if (evidence.luck.empty()) sheet_["rules"].remove("try_luck");
        if (sheet_["rules"].size() == 0) sheet_.remove("rules");
    }

    YAML::Node& sheet_;
    prose::Vocabulary vocabulary_;
    std::set<std::string> taken_{"roll", "round", "first", "target", "fight", "veteran", "passed"};
};

} // namespace

std::vector<std::string> add_deaths(Imported& made, std::string_view starter) {
    const auto is_section = [](const Node& block) {
        return block.is<Heading>() && block.as<Heading>()->level == 1 &&
               (!block.as<Heading>()->attributes.id.empty() || block.children.size() == 1);
    };
    const YAML::Node sheet = sheet_of(starter);
    std::vector<std::string> names;
    for (const auto& score : sheet["scores"]) {
        if (!score.second["zero"]) continue;
        const std::string name = score.second["zero"].Scalar();
        // Before the last section, so that it is in the story and not among the matter.
        const auto last = std::ranges::find_if(made.blocks.rbegin(), made.blocks.rend(), is_section);
        made.blocks.insert(std::prev(last.base()), section_heading(name, {}, {.classes = {"death"}}));
        int highest = 0;
        for (const auto& [section, number] : made.numbers) highest = std::max(highest, number);
        if (highest > 0) made.numbers.emplace_back(name, highest + 1);
        ++made.sections;
        names.push_back(name);
    }
    return names;
}

FittedSheet::FittedSheet(std::string_view starter, const Book& book)
    : sheet_(std::make_unique<YAML::Node>(sheet_of(starter))) {
    const YAML::Node fight = std::as_const(*sheet_)["fight"];
    Fitter fitter(*sheet_, book);
    fitter.strip();
    fitter.fit(evidence_in(book, fight ? fight["foe"].size() : 0));
}

FittedSheet::~FittedSheet() = default;

void FittedSheet::take_starts(const Book& book, Diagnostics& diagnostics) {
    const std::map<std::string, std::string> starts = starts_in(book);
    std::vector<std::string> guessed;
    for (const int variable : book.game->program.variables_of(rules::Variable::Kind::score)) {
        const std::string& key = book.game->variable(variable).key;
        YAML::Node score = (*sheet_)["scores"][key];
        if (starts.contains(key))
            score["start"] = starts.at(key);
        else
            guessed.push_back(
                cat(book.game->entry(variable).general_name(), " at ", score["start"].as<std::string>("0")));
    }
    for (const int variable : book.game->program.variables_of(rules::Variable::Kind::item)) {
        const std::string& key = book.game->variable(variable).key;
        if (!starts.contains(key)) continue;
        YAML::Node item = (*sheet_)["items"][key];
        if (item.IsScalar()) item = on_one_line(YAML::Node(std::map{std::pair("name", item.Scalar())}));
        item["start"] = starts.at(key);
    }
    if (!guessed.empty())
        diagnostics.add(Problem::import_doubt, {},
                        "no starting value was found in the text, so the sheet begins " + join(guessed, ", "),
                        "correct `start` in the front matter");
}

std::string FittedSheet::yaml() const {
    YAML::Node front;
    front["sheet"] = sheet_->size() == 0 ? on_one_line(*sheet_) : *sheet_;
    return YAML::Dump(front) + '\n';
}

} // namespace tabook
