#include "importers/twine/pictures.hpp"

#include "filter/assets/resolver.hpp"

namespace tabook::twine {

const std::string& Pictures::fault_of(const std::string& address) {
    const auto [entry, fresh] = faults_.try_emplace(address);
    std::string& fault = entry->second;
    if (!fresh || address.starts_with("http://") || address.starts_with("https://")) return fault;
    const bool embedded = address.starts_with("data:");
    std::error_code unknown;
    if (!embedded && !(fs::is_regular_file(folder_ / address, unknown) && lies_within(folder_ / address, folder_)))
        return fault = "is not beside the new book";
    std::vector<Asset> assets;
    const Sources none;
    Diagnostics complaints;
    AssetResolver resolver(assets, none, {folder_}, nullptr, complaints);
    if (!resolver.image(embedded ? address : fs::absolute(folder_ / address).string(), {}) || complaints.has_errors())
        fault = "is no picture that tabook can read";
    return fault;
}

} // namespace tabook::twine
