// tabook [build]: makes the editions, and writes them only when all are whole.
#include "cli/commands/commands.hpp"
#include "cli/commands/formats.hpp"
#include "cli/commands/opening.hpp"
#include "cli/output/delivery.hpp"
#include "cli/platform/progress.hpp"
#include "filter/base/suggest.hpp"
#include "filter/base/text.hpp"
#include "formats/numbering/numbering.hpp"

#include <algorithm>

namespace tabook {
namespace {

struct Order {
    const Format* format;
    fs::path path; // a folder to put it in, unless `named`
    bool named = false;
    Files files{};
};

[[noreturn]] void refuse_output(const std::string& output) {
    std::vector<std::string> endings;
    for (const Format* format : formats_of(Verb::build))
        if (format->ending.starts_with('.')) endings.emplace_back(format->ending);
    throw Failure(cat("tabook makes no file like ", output, "\nit writes ", in_words(endings, "and"),
                      "; for others: pandoc --filter tabook-pandoc BOOK.md -o ", shell_word(output)));
}

/// What --format says, or else what the output's name implies.
std::string format_name(const Options& options) {
    const std::vector<std::string> names = format_names(Verb::build);
    std::string name = options.value("format");
    if (std::ranges::count(names, name) > 0) return name;
    if (options.has("format")) {
        const Format* meant = format_of_output(Verb::build, "book." + name);
        throw Failure(cat("there is no format ", quote(name), '\n',
                          meant != nullptr ? cat("did you mean --format=", meant->name, " -o book.", name, "?")
                                           : Suggester(names).hint(name, "the formats are " + join(names, ", "))));
    }
    const std::string output = options.value("output");
    if (const Format* named = format_of_output(Verb::build, output)) return std::string(named->name);
    if (output.empty())
        throw Failure(options.arguments.empty()
                          ? "no book was named\nstart one with `tabook new my-book`, or see tabook --help"
                          : "no format was named\nadd --format=" + in_words(names, "or"));
    if (output == "-") return "markdown";
    if (fs::path(output).has_extension() && !fs::is_directory(output)) refuse_output(output);
    return "site";
}

/// What the command line asks for.
std::vector<Order> take_orders(const Options& options) {
    const std::string output = options.value("output");
    const std::string name = format_name(options);
    const bool all = name == all_formats;
    for (const Format* format : formats_of(Verb::build))
        if (format->name == name && format->suits(output)) return {{format, output, true}};
    if (format_of_output(Verb::build, output) != nullptr)
        throw Failure(cat(output, " is not a name for --format=", name, '\n',
                          all || name == "site" ? "-o names a folder here" : "change its ending"));
    if (name == "cover" && fs::path(output).has_extension() && !fs::is_directory(output))
        throw Failure(cat(output, " is not a name for a cover, which is a PDF\nchange its ending"));

    const bool folder = output.empty() || all || output.ends_with('/') || fs::is_directory(output);
    std::vector<Order> orders;
    for (const Format* format : formats_of(Verb::build)) {
        if (all ? format->use != Format::Use::in_all : format->name != name || format->use == Format::Use::by_name)
            continue;
        if (output == "-" && format->is_folder())
            throw Failure("a site is many files, and cannot go to standard output\nname a folder with -o");
        if (output.empty() && format->use == Format::Use::printed) return {{format, "-", true}};
        if (!output.empty() && !all && (format->is_folder() || !folder)) return {{format, output, true}};
        orders.push_back({format, output});
    }
    return orders;
}

std::string size_of(const Order& order) {
    if (order.format->is_folder()) return count_of(order.files.size(), "file");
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
        if (order.format->name == "print") check_holes(job.book, job.numbers, workspace.diagnostics);
        if (!order.named) order.path /= cat(project.stem, order.format->ending);
        order.files = std::get<MakeEdition>(order.format->make)(job, options, report);
    }
    if (report.blocked()) return report.say("nothing was written");

    std::vector<std::string> sizes;
    Delivery delivery(project.inputs_and_lock());
    for (Order& order : orders) {
        sizes.push_back(size_of(order) + (project.book.settings.proof && order.format->name != "site"
                                              ? "; a proof, with the answers"
                                          : !project.book.settings.demo_until.empty() ? "; a free sample"
                                                                                      : ""));
        if (order.format->is_folder())
            delivery.site(order.path, order.files, project.book.settings, options.has("force"));
        else
            for (File& file : order.files) {
                const bool kept = &file != order.files.data();
                delivery.file(kept ? fs::path(file.name) : order.path, std::move(file.bytes), kept);
            }
    }
    delivery.commit();
    for (std::size_t i = 0; i < orders.size(); ++i) report.wrote(orders[i].path, orders[i].format->name, sizes[i]);
}

} // namespace tabook
