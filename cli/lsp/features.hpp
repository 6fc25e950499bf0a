// The requests about a document. Each has a file of its own, or shares one with its like.
#pragma once

#include "cli/lsp/library.hpp"

namespace tabook::lsp {

struct Query {
    const Json& params;
    Library& library;
    const Analysis& book;
    std::uint32_t file;

    [[nodiscard]] Place cursor() const { return place_at(book.sources(), file, params.at("position")); }
    /// All of the file, unless it has a `range`.
    [[nodiscard]] Place stretch() const {
        if (!params.contains("range")) return Place{file}.part(0, book.sources()[file].text().size());
        const Place start = place_at(book.sources(), file, params["range"].at("start"));
        return start.through(std::max(start, place_at(book.sources(), file, params["range"].at("end"))));
    }
    [[nodiscard]] std::string uri(Place place) const { return library.uri_for(book.sources()[place.file].path()); }
    [[nodiscard]] Json range(Place place) const { return range_of(book.sources(), place); }
    [[nodiscard]] Json location(Place place) const { return {{"uri", uri(place)}, {"range", range(place)}}; }
};

/// Whether they overlap, or one begins where the other ends.
inline bool touches(Place a, Place b) { return a.file == b.file && a.offset <= b.end() && b.offset <= a.end(); }

Json completion(const Query& query);
Json hover(const Query& query);

// navigation.cpp
Json definition(const Query& query);
Json references(const Query& query);
Json document_symbols(const Query& query);
/// tabook's own: all passages of the book, with their numbers and counts of words.
Json outline(const Query& query);

// actions.cpp
std::vector<Fix> fixes_for(const Analysis& book, const Diagnostic& fault);
Json code_actions(const Query& query);
Json prepare_rename(const Query& query);
Json rename(const Query& query);

// colours.cpp
Json colour_legend();
Json colours(const Query& query);

// diagnostics.cpp
/// The protocol's diagnostics for each of the book's files, by its URI.
std::map<std::string, Json> diagnostics_of(const Analysis& book, const Library& library);

} // namespace tabook::lsp
