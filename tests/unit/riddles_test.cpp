#include "filter/base/text.hpp"
#include "filter/checks/strays.hpp"
#include "filter/model/answer.hpp"
#include "filter/read/read.hpp"
#include "formats/bytes/digest.hpp"
#include "formats/compose/paper_riddles.hpp"
#include "formats/numbering/numbering.hpp"
#include "formats/site/file_names.hpp"
#include "shuffler/random.hpp"
#include "tests/unit/catch.hpp"

#include <algorithm>

namespace tabook {
namespace {

constexpr std::uint64_t riddle_seeds = 150;

Book read(const std::string& text) {
    Sources sources;
    sources.emplace_back("book.md", SavedFile(text));
    Diagnostics diagnostics;
    const Manuscript manuscript = read_settings(sources, {Place{0}.part(0, text.size())}, "book", {}, diagnostics);
    Book book = read_book(manuscript, sources, {}, diagnostics);
    REQUIRE_FALSE(diagnostics.has_errors());
    return book;
}

/// All riddles draw on the same few words and sections, so that forks, joins and shared answers abound.
Book random_book(std::uint64_t seed) {
    Random random(seed);
    std::vector<std::string> words{"ash", "Elm", "yew", "rowan", "Scots pine", "épicéa", "7", "106", "oak", "lime"};
    const std::size_t sections = 4 + random.below(40);
    std::string text;
    for (std::size_t i = 0; i < sections; ++i) {
        append(text, "# s", i, "\n\n");
        if (i > 0 && random.below(3) != 0) continue;
        random.shuffle(words);
        text += "```riddle\n";
        if (random.below(3) == 0) append(text, words.back(), " -> \"Nearly.\"\n");
        for (std::size_t line = 0, lines = 1 + random.below(3); line < lines; ++line)
            append(text, words[2 * line], random.below(2) == 0 ? " | " + words[2 * line + 1] : "", " -> s",
                   (i + 1 + random.below(3)) % sections, '\n');
        text += "```\n\n";
    }
    return read(text);
}

/// What the browser works out.
std::string page_for(const RiddleNames& riddle, std::string_view typed) {
    std::string hash = sha256(riddle.salt + normalise_answer(typed, false)).substr(0, 12);
    for (std::size_t i = 0; i < hash.size(); ++i) hash[i] = static_cast<char>(hash[i] ^ riddle.correction[i]);
    return cat("ta_", base36(hash), ".html");
}

/// Where the one mark from this riddle sends a reader who does the sum.
std::size_t follow(const PaperPlan& plan, const PaperRiddle& riddle, const Numbers& numbers, long long sum) {
    long long total = sum + riddle.constant.value_or(0);
    while (riddle.wraps && total > plan.top) total -= plan.top;
    const auto landing = static_cast<std::size_t>(std::ranges::find(numbers, total) - numbers.begin());
    REQUIRE(landing < numbers.size());
    REQUIRE(landing != riddle.section);
    REQUIRE(std::ranges::count(plan.marks[landing], riddle.section, &Mark::from) == 1);
    return std::ranges::find(plan.marks[landing], riddle.section, &Mark::from)->to;
}

} // namespace

TEST_CASE("a salt and an answer name a page") {
    const auto page = [](std::string_view more) {
        const Book book = read(cat("# a\n```riddle\nsalt: Jezebellah\nBrazil -> b\n", more, "```\n# b\n"));
        return std::string(FileNames(book).section(1));
    };
    CHECK(page("") == "ta_2ckqx3h7thfxmxas6rt.html");
    CHECK(page("match: exact\n") == "ta_12ma6iz1vimp3b58eau.html");
}

TEST_CASE("an answer gains a spelling in plain letters, and keeps its page") {
    using Spellings = std::pair<const char*, const char*>;
    for (const auto& [answer, typed] : {Spellings{"Łódź", "Lodz"},
                                        {"Tromsø", "Tromso"},
                                        {"cœur", "coeur"},
                                        {"Đà Nẵng", "Da Nang"},
                                        {"Diyarbakır", "DIYARBAKIR"}}) {
        const Book book = read(cat("# a\n```riddle\n", answer, " -> b\n```\n# b\n"));
        const FileNames names(book);
        const RiddleNames& riddle = names.riddles().at(0);
        REQUIRE(riddle.doors.size() == 2);
        CHECK(page_for(riddle, answer) == names.section(1));
        CHECK(page_for(riddle, typed) == riddle.doors[1].file);
    }
    const Book apart = read("# a\n```riddle\nsø -> b\nso -> c\n```\n# b\n# c\n");
    CHECK(FileNames(apart).riddles().at(0).doors.size() == 2);
}

TEST_CASE("a marker that is left in the text draws a warning") {
    Book book = read("# a\n");
    book.sections[0].body = only({Paragraph{}, only(text_node("x \uFDD2"))});
    book.sections[0].place = {};
    Diagnostics diagnostics;
    check_strays(book, {}, diagnostics);
    CHECK(diagnostics.count(Severity::warning) == 1);
}

TEST_CASE("on the site every answer reaches its target, and no other riddle's") {
    for (std::uint64_t seed = 0; seed < riddle_seeds; ++seed) {
        CAPTURE(seed);
        const Book book = random_book(seed);
        const FileNames names(book);
        std::map<std::string, std::size_t> leads; // npos for a reply
        for (std::size_t i = 0; i < book.sections.size(); ++i) REQUIRE(leads.emplace(names.section(i), i).second);
        for (const auto& [section, riddle] : names.riddles())
            for (const Door& door : riddle.doors) {
                const std::size_t target = door.answer->reply ? npos : door.answer->target;
                REQUIRE(page_for(riddle, door.spelling->text) == door.file);
                REQUIRE(leads.emplace(door.file, target).first->second == target);
            }
        for (const auto& [section, riddle] : names.riddles()) {
            std::set<std::string> opened;
            for (const auto& other : names.riddles())
                for (const Door& door : other.second.doors)
                    if (leads.contains(page_for(riddle, door.spelling->text))) opened.insert(door.spelling->text);
            std::set<std::string> accepted;
            for (const Answer& answer : riddle_in(book.sections[section], Edition::site)->answers)
                for (const Spelling& spelling : answer.spellings) accepted.insert(spelling.text);
            REQUIRE(opened == accepted);
        }
    }
}

TEST_CASE("on paper every answer's sum reaches a mark that leads to its target") {
    std::size_t riddles = 0;
    std::size_t summed = 0;
    for (std::uint64_t seed = 0; seed < riddle_seeds; ++seed) {
        CAPTURE(seed);
        const Book book = random_book(seed);
        Diagnostics diagnostics;
        const Numbers numbers = deal(deck_of(book), {});
        const Wording wording(book.settings, diagnostics);
        const Theme theme;
        const PaperPlan plan = plan_riddles({book, Sources{}, numbers, wording, theme, diagnostics}, Edition::print);
        riddles += plan.riddles.size();
        for (const PaperRiddle& riddle : plan.riddles) {
            if (!riddle.constant) continue;
            ++summed;
            for (const Answer& answer : riddle_in(book.sections[riddle.section], Edition::print)->answers)
                for (const Spelling& spelling : answer.spellings)
                    if (!answer.reply)
                        REQUIRE(follow(plan, riddle, numbers,
                                       letter_sum(spelling.text, wording.alphabet(), riddle.twice).value_or(0)) ==
                                answer.target);
        }
    }
    CHECK(summed * 4 > riddles * 3);
}

TEST_CASE("on paper no answer is passed on from the victory, wherever that lies") {
    constexpr int sections = 30;
    for (int victory = 2; victory < sections; ++victory) {
        std::string text = "# s0\n\n```riddle\ntide | the tide -> s1\n```\n\n";
        for (int i = 1; i < sections; ++i) append(text, "# s", i, i == victory ? " {.victory}" : "", "\n\n");
        const Book book = read(text);
        Diagnostics diagnostics;
        const Wording wording(book.settings, diagnostics);
        const PaperPlan plan =
            plan_riddles({book, Sources{}, deal(deck_of(book), {}), wording, Theme{}, diagnostics}, Edition::print);
        CAPTURE(victory);
        REQUIRE(plan.riddles.at(0).constant);
        CHECK(plan.marks.at(static_cast<std::size_t>(victory)).empty());
    }
}

} // namespace tabook
