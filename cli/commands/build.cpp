// tabook [build]: makes the editions, and writes them only when all are whole.
#include "cli/commands/commands.hpp"
#include "cli/commands/opening.hpp"
#include "cli/output/delivery.hpp"
#include "cli/output/spoilers.hpp"
#include "cli/platform/progress.hpp"
#include "filter/base/suggest.hpp"
#include "filter/base/text.hpp"
#include "formats/epub/epub.hpp"
#include "formats/markdown/markdown.hpp"
#include "formats/numbering/numbering.hpp"
#include "formats/page/printers.hpp"
#include "formats/pdf/layout/tuning.hpp"
#include "formats/pdf/write/pdf.hpp"
#include "formats/print/print_html.hpp"
#include "formats/site/site.hpp"

#include <algorithm>
#include <array>

namespace tabook {
namespace {

constexpr std::string_view format_names = "site epub print cover markdown all";

/// One thing that a build can write: a folder of files, or one file.
struct Product {
    std::string_view format;
    std::string_view ending; // of its default name, and of an output that asks for it
    Files (*make)(const Job&, const Options&, Report&);

    [[nodiscard]] bool is_folder() const { return !contains(ending, "."); }
};

Files one(std::string bytes) {
    Files files(1);
    files[0].bytes = std::move(bytes);
    return files;
}

void report_pages(const Job& job, const MeasuredBook& book, bool verbose, Report& report) {
    Score result = score(book, relations_of(job.book), job.numbers);
    constexpr int fewest_pages = 16; // below this, no numbering can part all that belongs apart
    const bool too_short = result.pages < fewest_pages;
    if (job.book.settings.press) result.pages = press_page_count(result.pages, job.book.settings);
    if (verbose) list_spoilers(job, job.numbers, result, [](const Relation&) { return ""; });
    const std::vector<bool> fixed = fixed_sections(deck_of(job.book), job.numbers);
    const bool settled = std::ranges::count(fixed, false) < 2 || !job.book.settings.demo_until.empty();
    report.say(describe(result) + (settled                   ? ""
                                   : result.spoilers.empty() ? "; `tabook tune` compares this with other numberings"
                                   : too_short
                                       ? "; once the book is longer, `tabook tune --write` can improve both"
                                       : "; `tabook tune --write` may improve both, and --verbose lists the spoilers"));
    report.record("print", facts_of(result));
}

Files pdf(const Job& job, const Options& options, Report& report) {
    Pdf made = make_pdf(job);
    if (!job.book.settings.proof) report_pages(job, made.measured, options.has("verbose"), report);
    return one(std::move(made.bytes));
}

Files cover(const Job& job, const Options& /*options*/, Report& report) {
    Cover made = make_cover(job);
    report.say(cat("the spine of ", made.pages, " pages is ", decimal(made.spine / inch, 3), "in (",
                   decimal(made.spine / inch * 25.4, 1), " mm)"));
    report.record("cover", {{"pages", made.pages}, {"spine-inches", made.spine / inch}});
    return one(std::move(made.bytes));
}

constexpr std::array products{
    Product{"site", "-site", [](const Job& job, const Options&, Report&) { return make_site(job); }},
    Product{"site", ".zip", [](const Job& job, const Options&, Report&) { return one(make_site_zip(job)); }},
    Product{"epub", ".epub", [](const Job& job, const Options&, Report&) { return one(make_epub(job)); }},
    Product{"print", ".pdf", pdf},
    Product{"print", ".html", [](const Job& job, const Options&, Report&) { return one(make_print_html(job)); }},
    Product{"cover", "-cover.pdf", cover},
    Product{"markdown", ".md", [](const Job& job, const Options&, Report&) { return one(make_markdown(job)); }},
};

struct Order {
    const Product* product;
    fs::path path; // a folder to put it in, unless `named`
    bool named = false;
    Files files{};
};

const Product* product_named_by(const std::string& output) {
    std::string ending = ascii_lower(output.substr(std::min(output.rfind('.'), output.size())));
    if (ending == ".markdown") ending = ".md";
    if (ending == ".htm") ending = ".html";
    const auto* found = std::ranges::find(products, ending, &Product::ending);
    return found == products.end() ? nullptr : found;
}

std::string format_of(const Options& options, const Product* named) {
    std::string format = options.value("format");
    const std::string output = options.value("output");
    if (!options.has("format")) {
        if (named != nullptr) return std::string(named->format);
        if (output == "-") return "markdown";
        if (!output.empty() && (output.ends_with('/') || !fs::path(output).has_extension() || fs::is_directory(output)))
            return "site";
        if (!output.empty())
            throw Failure(cat(
                "tabook makes no file like ", output,
                "\nit writes .epub, .pdf, .html, .md and .zip; for others: pandoc --filter tabook-pandoc BOOK.md -o ",
                shell_word(output)));
        throw Failure(options.arguments.empty()
                          ? "no book was named\nstart one with `tabook new my-book`, or see tabook --help"
                          : "no format was named\nadd --format=site, epub, print, cover, markdown or all");
    }
    if (!among(format, format_names))
        throw Failure(cat("there is no format ", quote(format), '\n',
                          among(format, "pdf html")
                              ? cat("did you mean --format=print -o book.", format, "?")
                              : suggest_among(format_names)
                                    .hint(format, cat("the formats are ", replace_all(format_names, " ", ", ")))));
    return format;
}

/// What the command line asks for.
std::vector<Order> take_orders(const Options& options) {
    const std::string output = options.value("output");
    const Product* named = product_named_by(output);
    const std::string format = format_of(options, named);
    if (format == "cover" && named != nullptr && named->ending == ".pdf")
        named = std::ranges::find(products, format, &Product::format);
    if (format == "cover" && named == nullptr && fs::path(output).has_extension() && !fs::is_directory(output))
        throw Failure(cat(output, " is not a name for a cover, which is a PDF\nchange its ending"));
    if (named != nullptr && named->format != format)
        throw Failure(cat(output, " is not a name for --format=", format, '\n',
                          format == "all" || format == "site" ? "-o names a folder here" : "change its ending"));
    if (named != nullptr) return {{named, output, true}};

    const bool folder = output.empty() || format == "all" || output.ends_with('/') || fs::is_directory(output);
    std::vector<Order> orders;
    for (const Product& product : products) {
        if (format == "all" ? among(product.format, "markdown cover") : product.format != format) continue;
        if (product.ending == ".zip") continue; // made only when named
        if (output == "-" && (product.is_folder() || format == "all"))
            throw Failure("a site is many files, and cannot go to standard output\nname a folder with -o");
        if (format == "markdown" && output.empty()) return {{&product, "-", true}};
        if (!output.empty() && format != "all" && (product.is_folder() || !folder)) return {{&product, output, true}};
        orders.push_back({&product, output});
    }
    return orders;
}

std::string size_of(const Order& order) {
    if (order.product->is_folder()) return count_of(order.files.size(), "file");
    const auto kilobytes = static_cast<double>(order.files[0].bytes.size()) / 1000;
    return kilobytes < 1000 ? decimal(std::max(kilobytes, 1.0), 0) + " kB" : decimal(kilobytes / 1000, 1) + " MB";
}

} // namespace

void build(const Options& options, Workspace& workspace, Report& report) {
    std::vector<Order> orders = take_orders(options);
    const Project project = open_project(options, workspace, report);
    if (workspace.diagnostics.has_errors()) return;
    Job job = project.job(workspace);
    job.progress = progress_line("deriving keys", !report.json);
    for (Order& order : orders) {
        if (!order.named) order.path /= cat(project.stem, order.product->ending);
        order.files = order.product->make(job, options, report);
    }
    if (report.blocked()) return report.say("nothing was written");

    std::vector<std::string> sizes;
    Delivery delivery(project.inputs_and_lock());
    for (Order& order : orders) {
        sizes.push_back(size_of(order) + (project.book.settings.proof && order.product->format != "site"
                                              ? "; a proof, with the answers"
                                          : !project.book.settings.demo_until.empty() ? "; a free sample"
                                                                                      : ""));
        if (order.product->is_folder())
            delivery.site(order.path, order.files, project.book.settings, options.has("force"));
        else
            delivery.file(order.path, std::move(order.files[0].bytes));
    }
    delivery.commit();
    for (std::size_t i = 0; i < orders.size(); ++i) report.wrote(orders[i].path, orders[i].product->format, sizes[i]);
}

} // namespace tabook
