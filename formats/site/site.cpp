#include "formats/site/site.hpp"

#include "filter/base/text.hpp"
#include "filter/model/graph.hpp"
#include "formats/bytes/digest.hpp"
#include "formats/bytes/zip.hpp"
#include "formats/compose/adventure_sheet.hpp"
#include "formats/compose/metadata.hpp"
#include "formats/html/look.hpp"
#include "formats/html/render.hpp"
#include "formats/images/convert.hpp"
#include "formats/site/game_data.hpp"
#include "formats/site/ownership.hpp"
#include "formats/site/plan.hpp"
#include "formats/site/script.hpp"
#include "formats/site/seal.hpp"
#include "formats/site/secret_doors.hpp"

#include <algorithm>

namespace tabook {
namespace {

class SiteMaker {
  public:
    explicit SiteMaker(const Job& job)
        : job_(job), book_(job.book), settings_(book_.settings), names_(book_, job.progress), plan_(job, names_),
          game_(job, names_, plan_,
                [this](std::size_t section) {
                    return section < book_.sections.size()
                               ? href({Target::Kind::section, section})
                               : address_of(book_.crossings[section - book_.sections.size()]);
                }),
          render_(job.theme, with_own_files()) {
        style_.href = [this](const Target& target) { return href(target); };
        style_.image = [this](std::size_t asset) { return publish(asset); };
        style_.riddle = [this](std::size_t section, std::size_t /*index*/) { return riddle(section); };
    }

    Files run() && {
        // Open pages come first: a file that one of them shows is published, and any other stays inside its sealed
        // page.
        File entry = entry_page();
        for (const bool sealed : {false, true})
            for (auto& [name, page] : plan_.pages)
                if (page.sealed == sealed) add_page(name, page);
        for (const auto& [section, riddle] : names_.riddles())
            for (const Door& door : riddle.doors) add_door(door, section);
        for (const SecretDoor& door : secret_doors(job_, names_)) add_relay(door.file, door.key, door.target);
        files_.push_back({std::string(not_found_page), render_("site/404.html")});
        files_.push_back(std::move(entry));
        return std::move(files_);
    }

  private:
    /// Names it by its bytes, so that no cache can pair a page with the style or script of another edition.
    std::string add_own_file(std::string bytes, std::string_view extension) {
        std::string name = names_.file(sha256(bytes), extension);
        own_files_ += name;
        files_.push_back({name, std::move(bytes)});
        return name;
    }

    /// Adds the style sheet and the scripts, and returns the variables that all templates share.
    Values with_own_files() {
        Values values = book_values(job_);
        values.insert(values.end(), {{"owner", owner_tag(settings_)},
                                     {"entry", settings_.entry_page},
                                     {"start", names_.section(book_.start)},
                                     {"has-rules", !plan_.front.empty()}});
        const AssetAddress address = [this](std::size_t asset) { return publish(asset); };
        const std::string style =
            cat(job_.game_style(), job_.theme.style("site/style.css"),
                plays_ || secret_ways_ ? job_.theme.style("site/game.css") : "",
                takes_comments_ ? job_.theme.style("site/playtest.css") : "", look_style(job_, Edition::site));
        values.emplace_back("style", add_own_file(job_.theme.style_sheet(style, address), "css"));
        values.emplace_back("script", std::string()); // the menu is part of it
        const std::string menu = Renderer(job_.theme, values)("site/menu.html");
        values.pop_back();
        // A file of its own, so that no mistake in it can stop the book's script.
        const Theme::Own* custom = job_.theme.own("site/custom.js");
        const std::string custom_name = custom != nullptr ? add_own_file(custom->text, "js") : "";
        values.emplace_back("script", add_own_file(script(menu, custom_name), "js"));
        return values;
    }

    /// What tells an ending from the others, even when its page is renamed. It gives no page away.
    [[nodiscard]] std::string ending_mark(const SitePage& page) const {
        return names_.mark("ending", book_.sections[page.chapters.back().self.index].first_name());
    }

    [[nodiscard]] std::string script(const std::string& menu, const std::string& custom) const {
        Values phrases;
        for (const auto& [key, phrase] : job_.wording.phrases())
            if (key.starts_with("site-"))
                phrases.emplace_back(key.substr(5), phrase);
            else if ((plays_ && (key.starts_with("game-") || among(key, "close sheet-start rule-size rule-bonus"))) ||
                     (secret_ways_ && key == "number-wrong"))
                phrases.emplace_back(key, phrase);
        // In the order of the source, by which the script knows one that has been renamed.
        std::map<std::size_t, std::string> by_section;
        for (const auto& [name, page] : plan_.pages)
            if (page.ending) by_section[page.chapters.back().self.index] = ending_mark(page);
        std::vector<std::string> endings;
        endings.reserve(by_section.size());
        for (const auto& [section, mark] : by_section) endings.push_back(mark);
        std::string numbering;
        for (std::size_t i = 0; i < book_.sections.size(); ++i)
            append(numbering, book_.sections[i].first_name(), ' ', label_of(job_, i), '\n');
        Values entries;
        for (const std::size_t start : starts_of(book_))
            if (book_.sections[start].entry)
                entries.emplace_back(section_mark(settings_, book_.sections[start].first_name()),
                                     names_.section(start));
        return site_script(job_,
                           {{"mark", book_mark(settings_)},
                            {"prefix", settings_.prefix},
                            {"entry", settings_.entry_page},
                            {"start", names_.section(book_.start)},
                            {"entries", entries},
                            {"numbering", names_.mark("numbering", numbering)},
                            {"endings", cat(endings.size())},
                            {"endingMarks", join(endings, " ")},
                            {"rounds", settings_.seal ? cat(settings_.seal_rounds) : ""},
                            {"menu", menu},
                            {"custom", custom},
                            {"say", phrases}},
                           {plays_ ? game_.of_book() : "", secret_ways_, takes_comments_});
    }

    /// Only a sealed page links to another, so a key is never in the open.
    std::string href(const Target& target) {
        if (target.kind == Target::Kind::asset) return publish(target.index);
        const std::string page = plan_.page_of(target);
        const bool front = page == settings_.entry_page;
        const std::string anchor = target.anchor != 0 ? anchor_id(target.anchor)
                                   : front            ? id_of(target, job_.numbers)
                                                      : "";
        if (page == page_ && !anchor.empty()) return '#' + anchor;
        if (plan_.is_sealed(target))
            return cat(page, "#k=", key_text(names_.key(page)), anchor.empty() ? "" : '&' + anchor);
        return anchor.empty() ? page : cat(page, '#', anchor);
    }

    /// Only what some page shows is published.
    std::string publish(std::size_t index) {
        if (const auto known = published_.find(index); known != published_.end()) return known->second;
        Asset asset = for_screens(book_.assets[index], job_.diagnostics);
        if (sealing_) return data_url(asset);
        files_.push_back({names_.file(asset.name, asset.extension), std::move(asset.bytes)});
        return published_[index] = files_.back().name;
    }

    /// As plain text and as HTML.
    Values remark_values(const std::string& name, const Remark& remark, std::size_t section) {
        const Nodes nodes = Worder(job_, Edition::site)(remark.inlines);
        return {{name, plain_text(nodes)},
                {name + "-html", html_of(nodes, {Target::Kind::section, section}, job_, style_)}};
    }

    std::string riddle(std::size_t section) {
        const Riddle& riddle = *riddle_in(book_.sections[section], Edition::site);
        const RiddleNames& names = names_.riddles().at(section);
        std::vector<Values> hints;
        for (const Remark& hint : riddle.hints) {
            Values values = remark_values("hint", hint, section);
            values.emplace_back("first", hints.empty());
            hints.push_back(std::move(values));
        }
        return render_("site/riddle.html", {{"salt", names.salt},
                                            {"correction", base36(names.correction)},
                                            {"exact", riddle.exact},
                                            {"hints", hints}});
    }

    std::vector<Values> articles(std::vector<Chapter>& chapters) {
        std::vector<Values> values;
        values.reserve(chapters.size());
        for (Chapter& chapter : chapters) values.push_back(chapter_values(std::move(chapter), job_, style_));
        return values;
    }

    /// With a key, the page's kind and content are sealed.
    File page(const std::string& name, std::string kind, std::string content, const std::string& key = "",
              const std::string& preview = "") {
        if (!key.empty()) {
            content = render_("site/sealed.html", {{"text", base64(seal(key, cat(kind, '\n', content)))}});
            kind = "sealed";
        }
        // By its stamp, a page that has been open or cached for long knows that the host has a newer one.
        content += render_("site/stamp.html", {{"stamp", hex(sha256(own_files_ + content).substr(0, 6))}});
        return {name, render_("site/page.html", {{"page", name},
                                                 {"is-entry", kind == "entry"},
                                                 {"kind", kind},
                                                 {"preview", preview},
                                                 {"content", std::move(content)}})};
    }

    void add_page(const std::string& name, SitePage& planned) {
        page_ = name;
        sealing_ = planned.sealed;
        const char* kind = planned.ending ? "ending" : planned.chapters.back().is_section() ? "section" : "matter";
        std::vector<Values> back_matter;
        if (planned.ending)
            for (const Listed& each : plan_.back_matter)
                back_matter.push_back({{"href", href(each.target)}, {"text", each.text}});
        const Target last = planned.chapters.back().self;
        const Section* section = last.kind == Target::Kind::section ? &book_.sections[last.index] : nullptr;
        std::string content =
            render_("site/section.html", {{"chapters", articles(planned.chapters)},
                                          {"ends", planned.ending},
                                          {"closing", section != nullptr ? closing_of(job_, *section) : ""},
                                          {"back-matter", back_matter}});
        if (section != nullptr && secret_ways_)
            content += render_("site/numbers.html", {{"salt", names_.number_salt(section->first_name())}});
        if (section != nullptr && takes_comments_)
            content += render_("site/playtest.html", {{"section", section_mark(settings_, section->first_name())}});
        if (section != nullptr && plays_)
            content += render_("site/rules.html", {{"json", game_.of_section(last.index)}});
        if (planned.ending) {
            const bool won = section != nullptr && section->fate == Section::Fate::victory;
            content += render_("site/data.html", {{"json", to_json({{"ending", ending_mark(planned)}, {"won", won}})}});
        }
        files_.push_back(page(name, kind, std::move(content), sealing_ ? names_.key(name) : ""));
    }

    void add_door(const Door& door, std::size_t section) {
        if (!door.answer->reply) return add_relay(door.file, door.key, door.answer->target);
        page_ = door.file;
        sealing_ = !door.key.empty();
        files_.push_back(page(door.file, "reply",
                              render_("site/reply.html", remark_values("reply", *door.answer->reply, section)),
                              door.key));
    }

    void add_relay(const std::string& file, const std::string& key, std::size_t section) {
        page_ = file;
        const std::string target = href({Target::Kind::section, section});
        if (file == target) return;
        std::string onward = render_("site/onward.html", {{"target", target}});
        files_.push_back(!key.empty() ? page(file, "relay", std::move(onward), key)
                                      : File{file, render_("site/relay.html",
                                                           {{"page", file}, {"target", target}, {"content", onward}})});
    }

    /// Link previews want a whole address, and show no SVG.
    std::string preview(std::string cover) {
        if (cover.empty() || settings_.url.empty()) return cover;
        if (const Asset& asset = book_.assets[*book_.cover]; asset.image->format == ImageFormat::svg) {
            File bitmap = common_bitmap(asset);
            cover = names_.file("preview", bitmap.name);
            files_.push_back({cover, std::move(bitmap.bytes)});
        }
        const std::string& url = settings_.url;
        return cat(url.ends_with(".html") ? url.substr(0, url.rfind('/')) : url, url.ends_with('/') ? "" : "/", cover);
    }

    File entry_page() {
        page_ = settings_.entry_page;
        const std::string cover = book_.cover ? publish(*book_.cover) : "";
        style_.top_heading = 2;
        std::vector<Values> blurb;
        for (const Node& paragraph : book_.description)
            blurb.push_back({{"text", plain_text(paragraph.children)},
                             {"html", html_of(paragraph.children, {Target::Kind::matter}, job_, style_)}});
        std::string content =
            render_("site/entry.html",
                    {{"cover", cover},
                     {"blurb", blurb},
                     {"imprint", html_of(imprint_of(job_, Edition::site), {Target::Kind::matter}, job_, style_)},
                     {"chapters", articles(plan_.front)}});
        if (book_.game && !has_sheet_place(book_, Edition::site))
            content += html_of(adventure_sheet(job_, Edition::site), {Target::Kind::appendix, sheet}, job_, style_);
        style_.top_heading = 1;
        return page(page_, "entry", std::move(content), "", preview(cover));
    }

    const Job& job_;
    const Book& book_;
    const Settings& settings_;
    FileNames names_;
    SitePlan plan_;
    bool plays_ = GameData::is_needed(book_) && !job_.theme.has_first_script();
    bool secret_ways_ = has_secret_ways(book_) && !job_.theme.has_first_script();
    bool takes_comments_ = !settings_.draft.empty() && !job_.theme.has_first_script();
    Files files_;
    std::map<std::size_t, std::string> published_;
    std::string own_files_; // the names of the style sheet and the script
    std::string page_;      // the one being made
    bool sealing_ = false;
    GameData game_;
    Renderer render_;
    HtmlStyle style_;
};

} // namespace

void check_site(const Job& job) {
    constexpr std::size_t shortest_secret = 16;
    const Settings& settings = job.book.settings;
    const auto advice = [](std::string_view when) {
        return cat(when, " this line to the front matter:  secret: ", fresh_secret());
    };
    if (settings.seal && settings.secret.empty())
        throw Refusal{{Problem::bad_setting, settings.place_of("seal"), "a sealed site needs a secret", advice("add")}};
    if (settings.seal && settings.secret.size() < shortest_secret)
        job.diagnostics.add(Problem::weak_secret, settings.place_of("secret"),
                            "whoever guesses this short secret can open every sealed page",
                            advice("before you publish, remove it and add"));
    if (job.theme.has_first_script() && (job.book.game || !settings.dice.empty() || has_secret_ways(job.book)))
        job.diagnostics.add(Problem::old_theme, settings.place_of("theme"),
                            "this theme changes the script in site/js/, which plays no rules, dice or secret ways",
                            "move your changes to site/custom.js, and delete site/js/");
    for (const Crossing& crossing : job.book.crossings)
        if (crossing.book->url.empty())
            job.diagnostics.add(
                Problem::hidden_target, crossing.place,
                cat(quote(crossing.book->title), " has no `url`, so the site shows this link as mere words"),
                "give that book the address of its site, as in url: https://example.org/two/");
    const auto has_riddle = [](const Section& section) { return riddle_in(section, Edition::site) != nullptr; };
    if (const auto first = std::ranges::find_if(job.book.sections, has_riddle);
        first != job.book.sections.end() && settings.secret.empty())
        job.diagnostics.add(Problem::no_secret, riddle_in(*first, Edition::site)->place,
                            "without a secret, page names are easier to work out, and change whenever an answer does",
                            advice("before you publish, add"));
}

Files make_site(const Job& job) {
    check_site(job);
    return SiteMaker(job).run();
}

std::string make_site_zip(const Job& job) {
    constexpr std::size_t most_files = 1000;
    const Files files = make_site(job);
    if (files.size() > most_files)
        job.diagnostics.add(Problem::host_rule, {},
                            cat("the site has ", count_of(files.size(), "file"), ", and itch.io takes at most 1,000"),
                            "ask itch.io to raise the limit for this project, or publish the folder elsewhere");
    if (files.back().name != "index.html")
        job.diagnostics.add(Problem::host_rule, job.book.settings.place_of("entry-page"),
                            "itch.io looks for an entry page named index.html",
                            "build the archive with --entry-page=index.html");
    return zip_files(files);
}

} // namespace tabook
