#include "filter/model/turn_phrases.hpp"

#include "filter/base/limits.hpp"
#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"

#include <algorithm>
#include <array>

namespace tabook {
namespace {

/// A phrase is a verb, perhaps adverbs, a preposition, and perhaps a noun. A word that ends in `*` is a stem.
struct Language {
    std::string_view code;
    std::string_view verbs;
    std::string_view adverbs;
    std::string_view prepositions;
    std::string_view nouns;
};

constexpr std::array languages{
    Language{
        "en",
        "turn turning go going proceed proceeding return returning continue continuing move jump head flip skip read",
        "immediately now back straight directly instead at once on ahead forward over quickly first then again right "
        "away",
        "to at with from", "section paragraph para page entry number reference passage no nr chapter"},
    Language{"cs", "otoč* obrať* jdi jděte přejd* pokračuj* vrať* vraťte nalistuj*",
             "se ihned hned nyní zpět zpátky rovnou dál", "na k odkazem", "odkaz* odstav* číslo č stranu oddíl*"},
    Language{"de", "weiter lies lest lesen geh* blätter* kehr* spring* zurück fahr* schlag*",
             "sie du sofort jetzt nun zurück weiter dann bitte fort direkt", "bei zu zum zur nach mit auf",
             "abschnitt absatz paragraph paragraf seite nummer nr kapitel"},
    Language{"es", "pasa* pase* ve vete vaya* vuelv* volver regres* dirígete diríjase continú* sigue ir",
             "inmediatamente ahora directamente ya rápidamente entonces", "a al en",
             "la el número sección párrafo página apartado nº"},
    Language{"fr",
             "rendez-vous rends-toi rendre rendant allez va aller retourn* passe* reportez-vous revenez continuez",
             "immédiatement maintenant alors directement vite aussitôt ensuite", "au à en",
             "la paragraphe section page numéro n nº chapitre"},
    Language{"it", "vai va andate andare andando torna* passa* prosegui* continua*",
             "subito immediatamente ora direttamente invece allora", "a al all alla",
             "paragrafo sezione pagina numero n"},
    Language{"pl", "przejdź* przechodz* idź* wróć* wracaj* udaj* patrz",
             "się natychmiast teraz od razu prosto z powrotem", "do na pod",
             "paragraf* sekcj* stron* numer* nr akapit*"},
    Language{"pt", "vá vai ir volt* passe passa* siga segue avance prossiga regress*",
             "imediatamente já agora diretamente directamente logo então", "para a à ao",
             "a o seção secção parágrafo página número referência item nº"},
    Language{"ru", "перейд* переход* иди* отправляй* верн* возвращай* обрат* ступай*",
             "сразу немедленно теперь же назад", "на к в", "параграф* раздел* страниц* номер* пункт* глав*"},
    Language{"sv", "gå går vänd* bläddra* fortsätt* återvänd* hoppa* läs",
             "genast omedelbart nu tillbaka vidare direkt då annars du dig i stället istället", "till på vid",
             "avsnitt* paragraf* sida sidan nummer nr stycke*"},
};

/// The words that go on with a sentence after a section's number.
constexpr std::string_view connectives =
    "if or and when to for instead now otherwise unless but then at once immediately "
    "pokud nebo a jinak jestli* oder wenn und falls sonst weiter zurück si o y para ou et sinon pour se e altrimenti "
    "oppure per jeśli jeżeli lub albo i aby если или и иначе чтобы om eller och annars för";

bool is_one_of(std::string_view word, std::string_view words) {
    for (std::size_t star = words.find('*'); star != npos; star = words.find('*', star + 1))
        if (const std::size_t start = words.rfind(' ', star) + 1; word.starts_with(words.substr(start, star - start)))
            return true;
    return among(word, words);
}

struct Word {
    std::string text;
    std::size_t start;
};

/// The last few words of a clause, the last first.
std::vector<Word> last_words(std::string_view text) {
    constexpr std::size_t most = 7;
    std::vector<Word> words;
    const auto drop_while = [&](auto wanted) {
        for (char32_t c = 0; (c = last_code_point(text)) != 0 && wanted(c);)
            text.remove_suffix(std::min(utf8(c).size(), text.size()));
    };
    // The last word may be cut short, as "no." and "all'" are.
    drop_while([](char32_t c) { return std::u32string_view(U" \n\t\u00a0\u202f.'’§#°№:").find(c) != npos; });
    while (words.size() < most) {
        const std::string_view whole = text;
        drop_while([](char32_t c) { return is_letter(c) || c == '-'; });
        if (text.size() == whole.size()) break;
        words.push_back({lower_case(whole.substr(text.size())), text.size()});
        drop_while([](char32_t c) { return c == ' ' || c == '\n' || c == 0xA0; });
    }
    return words;
}

} // namespace

std::optional<Turn> turn_before(std::string_view text) {
    const std::vector<Word> words = last_words(text);
    const bool full_stop = trim(text).ends_with('.');
    if (words.empty() || (full_stop && !among(words[0].text, "no nr n č para"))) return std::nullopt;
    if (among(words[0].text, "goto turnto")) return Turn{words[0].start};
    for (const Language& language : languages) {
        const auto is = [&](std::size_t at, std::string_view list) {
            return at < words.size() && is_one_of(words[at].text, list);
        };
        for (std::size_t nouns = 0; nouns == 0 || is(nouns - 1, language.nouns); ++nouns) {
            if (!is(nouns, language.prepositions)) continue;
            for (std::size_t verb = nouns + 1; verb == nouns + 1 || is(verb - 1, language.adverbs); ++verb)
                if (is(verb, language.verbs))
                    return Turn{words[verb].start, nouns > 0 && words[0].text.size() > 2, language.code};
        }
    }
    return std::nullopt;
}

bool is_word_for_section(std::string_view word) {
    const std::string folded = lower_case(word.substr(0, word.find('.')));
    return among(folded, "§ # №") ||
           (!among(folded, "la el a o") && std::ranges::any_of(languages, [&](const Language& language) {
               return is_one_of(folded, language.nouns);
           }));
}

int number_in_heading(std::string_view text) {
    const std::size_t start = text.find_first_of("0123456789");
    if (start == npos) return 0;
    const std::string_view word = trim(text.substr(0, start));
    if (!word.empty() && !is_word_for_section(word)) return 0;
    const std::size_t end = text.find_last_not_of(".:) ") + 1;
    const auto number = parse_integer(text.substr(start, end - start));
    return number && *number <= limits::section_number ? static_cast<int>(*number) : 0;
}

bool ends_number(std::string_view text) {
    if (text.size() > 1 && contains(".,:/", text.substr(0, 1)) && is_digit(text[1])) return false;
    if (text.starts_with('%') || text.starts_with("°")) return false;
    const std::u32string rest = code_points(trim(text.substr(0, 40)));
    const std::u32string word(rest.begin(), std::ranges::find_if_not(rest, is_letter));
    if (word.empty()) return true;
    return !is_alpha(text[0]) &&
           ((text[0] == '\n' && is_capital(word[0])) || is_one_of(lower_case(utf8(word)), connectives));
}

} // namespace tabook
