#include "filter/base/attributes.hpp"
#include "filter/base/text.hpp"
#include "filter/model/answer.hpp"
#include "formats/compose/paper_riddles.hpp"
#include "formats/compose/wording.hpp"
#include "tests/unit/catch.hpp"

#include <nlohmann/json.hpp>

#include <cmath>

namespace tabook {

TEST_CASE("attributes are read as Pandoc reads them") {
    const Attributes read =
        parse_attributes(R"({ #mill .ending - number=50 apart="weir pond" })").value_or(Attributes{});
    CHECK(read.id == "mill");
    CHECK(read.classes == std::vector<std::string>{"ending", "unnumbered"});
    CHECK(read.pairs == Pairs{{"number", "50"}, {"apart", "weir pond"}});
    CHECK(parse_attributes("{apart=“a b”}").value_or(Attributes{}).pairs == Pairs{{"apart", "a b"}});
}

TEST_CASE("other text in braces is no attributes") {
    for (const char* text : {"{}", "{mill}", "{#}", "{#mill", "{number = 5}", "{apart=\"a}", "{{#mill}}"}) {
        CAPTURE(text);
        CHECK_FALSE(parse_attributes(text));
    }
}

TEST_CASE("lengths come to points") {
    for (const char* inch : {"1in", "72pt", "2.54cm", "2,54 CM", "25.4mm", "96px"}) {
        CAPTURE(inch);
        CHECK(std::abs(parse_length(inch).value_or(0) - 72) < 1e-9);
    }
    for (const char* text : {"", "12", "cm", "-1cm", "1.2.3cm", "3 furlongs"}) {
        CAPTURE(text);
        CHECK_FALSE(parse_length(text));
    }
    CHECK(parse_length("12", "pt") == 12);
    CHECK(parse_extent("80%").value_or(Extent{}).percent);
    CHECK(parse_extent("100").value_or(Extent{}).value == 75);
}

TEST_CASE("an answer's sum is that of its letters, or its number") {
    constexpr std::u32string_view english = U"abcdefghijklmnopqrstuvwxyz";
    CHECK(letter_sum("Cab", english) == 6);
    CHECK(letter_sum("a bee's", english) == 32);
    CHECK(letter_sum("Åb", english) == 3);
    CHECK(letter_sum("Åb", U"abcdefghijklmnopqrstuvwxyzåäö") == 29);
    CHECK(letter_sum("ß", english) == 38);
    CHECK(letter_sum("1,066", english) == 1066);
    for (const char* answer : {"3rd", "-5", "3.14", "🔑", "C++", "да", "?"}) {
        CAPTURE(answer);
        CHECK_FALSE(letter_sum(answer, english));
    }
}

TEST_CASE("answers are normalised as in the browser") {
    const auto vectors = nlohmann::json::parse(read_file(TABOOK_TEST_DATA "/answers.json", 100'000));
    REQUIRE_FALSE(vectors.empty());
    for (const auto& vector : vectors)
        for (const auto& each : vector.at("typed")) {
            const auto typed = each.get<std::string>();
            CAPTURE(typed);
            CHECK(normalise_answer(typed, vector.value("exact", false)) == vector.at("normal").get<std::string>());
        }
}

} // namespace tabook
