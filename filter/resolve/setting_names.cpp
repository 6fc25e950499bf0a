#include "filter/resolve/setting_names.hpp"

namespace tabook::draft {

std::vector<Place> places_of(const std::vector<std::string>& values, Place first, const Sources& sources) {
    constexpr std::size_t reach = 1000; // from one value to the next
    std::vector<Place> places;
    for (const std::string& value : values) {
        const Place place = sources.find_word(first.part(0, reach), value.substr(value.starts_with('#') ? 1 : 0));
        places.push_back(place);
        if (place.known()) first = place.after();
    }
    return places;
}

void note_settings(Book& book, LinkTargets& targets, const Sources& sources) {
    const Settings& settings = book.settings;
    for (const Place place : places_of(settings.demo_until, settings.place_of("demo-until"), sources))
        targets.note_use(targets.find(sources.text_at(place)), sources.text_at(place), place);
    const std::map<std::string_view, std::vector<std::string>> files{
        {"cover", {settings.cover}}, {"back-cover", {settings.printing.back_cover}}, {"css", settings.css},
        {"theme", {settings.theme}}, {"fillers", {settings.look.fillers}},           {"lock", {settings.lock}}};
    for (const auto& [name, values] : files)
        for (const Place place : places_of(values, settings.place_of(name), sources))
            book.mentions.add({Mention::Kind::file, std::string(sources.text_at(place)), place});
}

} // namespace tabook::draft
