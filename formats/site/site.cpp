#include "formats/site/site.hpp"

#include "filter/graph.hpp"
#include "filter/raw_html.hpp"
#include "filter/text.hpp"
#include "formats/digest.hpp"
#include "formats/html/render.hpp"
#include "formats/metadata.hpp"
#include "formats/site/names.hpp"
#include "formats/site/ownership.hpp"
#include "formats/site/script.hpp"

#include <algorithm>

namespace tabook {
namespace {

constexpr Editions on_the_site{static_cast<unsigned>(Edition::site)};

class SiteMaker {
  public:
    explicit SiteMaker(const Job& job)
        : job_(job), book_(job.book), settings_(book_.settings), names_(book_), render_(job.theme, shared_values()) {
        style_.href = [this](const Target& target) { return href(target); };
        style_.image = [this](std::size_t asset) { return publish(asset); };
        style_.riddle = [this](std::size_t section) { return riddle(section); };
    }

    Files run() && {
        std::vector<Chapter> chapters = compose(job_, Edition::site);
        for (const Chapter& chapter : chapters)
            if (!chapter.is_section() && book_.is_back(book_.matter[chapter.self.index]))
                back_matter_.push_back({{"href", page_of(chapter.self)}, {"text", plain_text(chapter.title)}});
        // The chapters of each page: matter stands on the entry page or above the first section of its part.
        std::map<std::string, std::vector<Chapter*>> pages;
        for (Chapter& chapter : chapters) pages[page_of(chapter.self)].push_back(&chapter);
        const std::vector<Chapter*> front = pages[settings_.entry_page];
        pages.erase(settings_.entry_page);

        for (const auto& [name, parts] : pages) add_page(name, parts);
        for (const auto& [section, riddle] : names_.riddles()) add_doors(riddle);
        files_.push_back(
            {names_.file("style", "css"), cat(job_.theme.file("html/book.css"), job_.theme.file("site/style.css"))});
        files_.push_back({names_.file("script", "js"), script()});
        files_.push_back({std::string(not_found_page), render_("site/404.html")});
        add_entry_page(front);
        return std::move(files_);
    }

  private:
    [[nodiscard]] Values shared_values() const {
        Values values = book_values(job_);
        values.insert(values.end(), {{"owner", owner_tag(settings_)},
                                     {"entry", settings_.entry_page},
                                     {"style", names_.file("style", "css")},
                                     {"script", names_.file("script", "js")}});
        return values;
    }

    [[nodiscard]] std::string script() const {
        Values phrases;
        for (const auto& [key, phrase] : job_.wording.phrases())
            if (key.starts_with("site-")) phrases.emplace_back(key.substr(5), phrase);
        return site_script(job_.theme, {{"mark", book_mark(settings_)},
                                        {"prefix", settings_.prefix},
                                        {"entry", settings_.entry_page},
                                        {"say", phrases}});
    }

    [[nodiscard]] std::string page_of(const Target& target) const {
        if (target.kind == Target::Kind::section) return names_.section(target.index);
        const Matter& matter = book_.matter[target.index];
        return book_.is_front(matter)  ? settings_.entry_page
               : book_.is_back(matter) ? names_.matter(matter)
                                       : names_.section(matter.before);
    }

    std::string href(const Target& target) {
        if (target.kind == Target::Kind::asset) return publish(target.index);
        const std::string page = page_of(target);
        const bool front = page == settings_.entry_page;
        const std::string fragment = target.anchor != 0 ? anchor_id(target.anchor)
                                     : front            ? id_of(target, job_.numbers)
                                                        : "";
        return fragment.empty() ? page : cat(page == page_ ? "" : page, '#', fragment);
    }

    /// Only what some page shows is published.
    std::string publish(std::size_t index) {
        const Asset& asset = book_.assets[index];
        const auto [entry, fresh] = published_.try_emplace(index);
        if (fresh) files_.push_back({entry->second = names_.file(asset.name, asset.extension), asset.bytes});
        return entry->second;
    }

    std::string riddle(std::size_t section) {
        const Riddle& riddle = *book_.sections[section].riddle;
        const RiddleNames& names = names_.riddles().at(section);
        std::vector<Values> hints;
        for (const std::string& hint : riddle.hints) hints.push_back({{"hint", hint}, {"first", hints.empty()}});
        return render_("site/riddle.html", {{"salt", names.salt},
                                            {"correction", base36(names.correction)},
                                            {"exact", riddle.exact},
                                            {"hints", hints}});
    }

    std::vector<Values> articles(const std::vector<Chapter*>& chapters) {
        std::vector<Values> values;
        values.reserve(chapters.size());
        for (Chapter* chapter : chapters) values.push_back(chapter_values(std::move(*chapter), job_, style_));
        return values;
    }

    void add(const std::string& name, std::string_view kind, std::string content) {
        std::string html = render_("site/page.html", {{"page", name},
                                                      {"kind", std::string(kind)},
                                                      {"is-entry", kind == "entry"},
                                                      {"content", std::move(content)}});
        files_.push_back({name, std::move(html)});
    }

    void add_page(const std::string& name, const std::vector<Chapter*>& chapters) {
        page_ = name;
        const Chapter& own = *chapters.back();
        const bool ends = own.is_section() && is_ending(book_, book_.sections[own.self.index], on_the_site);
        const std::string_view kind = ends ? "ending" : own.is_section() ? "section" : "matter";
        add(name, kind,
            render_("site/section.html", {{"chapters", articles(chapters)},
                                          {"ends", ends},
                                          {"back-matter", ends ? back_matter_ : std::vector<Values>{}}}));
    }

    void add_doors(const RiddleNames& riddle) {
        for (const Door& door : riddle.doors) {
            if (door.answer->reply)
                add(door.file, "reply", render_("site/reply.html", {{"reply", *door.answer->reply}}));
            else if (const std::string& target = names_.section(door.answer->target); door.file != target)
                files_.push_back({door.file, render_("site/relay.html", {{"page", door.file}, {"target", target}})});
        }
    }

    void add_entry_page(const std::vector<Chapter*>& front) {
        page_ = settings_.entry_page;
        style_.top_heading = 2;
        add(page_, "entry",
            render_("site/entry.html", {{"cover", book_.cover ? publish(*book_.cover) : ""},
                                        {"start", names_.section(book_.start)},
                                        {"has-chapters", !front.empty()},
                                        {"chapters", articles(front)}}));
    }

    const Job& job_;
    const Book& book_;
    const Settings& settings_;
    SiteNames names_;
    Renderer render_;
    HtmlStyle style_;
    Files files_;
    std::map<std::size_t, std::string> published_;
    std::vector<Values> back_matter_;
    std::string page_; // the one being made
};

} // namespace

void check_site(const Job& job) {
    const auto has_riddle = [](const Section& section) { return riddle_in(section, Edition::site) != nullptr; };
    if (const auto first = std::ranges::find_if(job.book.sections, has_riddle);
        first != job.book.sections.end() && job.book.settings.secret.empty())
        job.diagnostics.add(Problem::no_secret, first->riddle->place,
                            "without a secret, page names are easier to work out, and change whenever an answer does",
                            cat("before you publish, add this line to the front matter:  secret: ", fresh_secret()));
}

Files make_site(const Job& job) {
    check_site(job);
    return SiteMaker(job).run();
}

} // namespace tabook
