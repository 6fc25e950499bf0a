#include "cli/lsp/server.hpp"

#include "filter/base/text.hpp"

namespace tabook::lsp {
namespace {

enum class Fault {
    parse = -32700,
    invalid_request = -32600,
    no_method = -32601,
    invalid_params = -32602,
    failed = -32803
};

Json refusal(const Json& id, Fault code, const std::string& message) {
    return {{"jsonrpc", "2.0"}, {"id", id}, {"error", {{"code", static_cast<int>(code)}, {"message", message}}}};
}

std::string uri_in(const Json& params) { return params.at("textDocument").at("uri").get<std::string>(); }

} // namespace

Server::Server(ProjectRequest book)
    : library_(std::move(book)), features_{{"textDocument/completion", completion},
                                           {"textDocument/hover", hover},
                                           {"textDocument/definition", definition},
                                           {"textDocument/references", references},
                                           {"textDocument/documentSymbol", document_symbols},
                                           {"textDocument/codeAction", code_actions},
                                           {"textDocument/prepareRename", prepare_rename},
                                           {"textDocument/rename", lsp::rename},
                                           {"textDocument/semanticTokens/full", colours},
                                           {"textDocument/semanticTokens/range", colours},
                                           {"tabook/outline", outline}} {}

Json Server::initialise(const Json& params) {
    constexpr int incremental = 2;
    if (params.contains("rootUri") && params["rootUri"].is_string())
        library_.set_root(path_of(params["rootUri"].get<std::string>()));
    return {{"serverInfo", {{"name", "tabook"}}},
            {"capabilities",
             {{"textDocumentSync", {{"openClose", true}, {"change", incremental}, {"save", true}}},
              {"completionProvider", {{"triggerCharacters", {"[", "{", "#", ".", "="}}}},
              {"hoverProvider", true},
              {"definitionProvider", true},
              {"referencesProvider", true},
              {"documentSymbolProvider", true},
              {"codeActionProvider", true},
              {"renameProvider", {{"prepareProvider", true}}},
              {"semanticTokensProvider", {{"legend", colour_legend()}, {"full", true}, {"range", true}}}}}};
}

void Server::notice(const std::string& method, const Json& params) {
    const auto version = [&] {
        const Json given = params["textDocument"].value("version", Json());
        return given.is_number_integer() ? std::optional(given.get<int>()) : std::nullopt;
    };
    if (method == "exit") has_exited_ = true;
    if (among(method, "textDocument/didSave workspace/didChangeWatchedFiles")) library_.forget_disk();
    if (!among(method, "textDocument/didOpen textDocument/didChange textDocument/didClose")) return;
    const std::string uri = uri_in(params);
    if (method.ends_with("Open")) library_.open(uri, params["textDocument"].at("text").get<std::string>(), version());
    if (method.ends_with("Change")) library_.change(uri, params.at("contentChanges"), version());
    if (method.ends_with("Close")) library_.close(uri);
}

Json Server::answer(const Feature& feature, const Json& params) {
    const fs::path path = path_of(uri_in(params));
    const Analysis* book = path.empty() ? nullptr : library_.book_of(path);
    const auto file = book != nullptr ? book->file_of(path) : std::nullopt;
    return file ? feature({params, library_, *book, *file}) : Json();
}

std::optional<Json> Server::take(const Json& message) {
    if (message.is_discarded()) return refusal(nullptr, Fault::parse, "this is not JSON");
    if (message.is_object() && !message.contains("method") && (message.contains("result") || message.contains("error")))
        return std::nullopt;
    const Json id = message.is_object() ? message.value("id", Json()) : Json();
    if (!message.is_object() || !message.value("method", Json()).is_string())
        return refusal(id, Fault::invalid_request, "this message has no method");
    const std::string method = message["method"];
    const Json nothing = Json::object();
    const Json& params = message.contains("params") ? message["params"] : nothing;
    Json reply{{"jsonrpc", "2.0"}, {"id", id}, {"result", nullptr}};
    try {
        if (id.is_null())
            notice(method, params);
        else if (method == "initialize")
            reply["result"] = initialise(params);
        else if (features_.contains(method))
            reply["result"] = answer(features_.at(method), params);
        else if (method != "shutdown") // for which there is nothing to do
            reply = refusal(id, Fault::no_method, "tabook has no " + method);
    } catch (const Json::exception& error) {
        reply = refusal(id, Fault::invalid_params, error.what());
    } catch (const Refusal& refused) {
        reply = refusal(id, Fault::failed, cat(refused.diagnostic.message, "; ", refused.diagnostic.hint));
    } catch (const std::exception& error) {
        reply = refusal(id, Fault::failed, replace_all(error.what(), "\n", "; "));
    }
    return id.is_null() ? std::nullopt : std::optional(std::move(reply));
}

std::vector<Json> Server::news() {
    if (!library_.take_news()) return {};
    std::map<std::string, Json> all;
    try {
        for (const Analysis* book : library_.books()) all.merge(diagnostics_of(*book, library_));
    } catch (const fs::filesystem_error&) {
        return {}; // a folder has become unreadable; the next change tries again
    }
    std::set<std::string> uris = std::exchange(published_, {});
    uris.merge(library_.open_uris());
    for (const auto& [uri, list] : all) published_.insert(uri);
    uris.insert(published_.begin(), published_.end());
    std::vector<Json> messages;
    for (const std::string& uri : uris) {
        Json params{{"uri", uri}, {"diagnostics", all.contains(uri) ? std::move(all[uri]) : Json::array()}};
        if (const auto version = library_.version_of(uri)) params["version"] = *version;
        messages.push_back(
            {{"jsonrpc", "2.0"}, {"method", "textDocument/publishDiagnostics"}, {"params", std::move(params)}});
    }
    return messages;
}

} // namespace tabook::lsp
