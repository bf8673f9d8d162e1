#include "manifest/manifest.hpp"

#include "support/scratch_folder.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) try {
  static const thenar::test::ScratchFolder folder;
  const auto manifest =
      thenar::Manifest::read(folder.write("manifest.csv", {reinterpret_cast<const char*>(data), size}));
  if (manifest.rows.empty() || manifest.columns.empty()) std::abort();
  for (const auto& row : manifest.rows) {
    if (row.key().empty() || row.hand_index >= manifest.hands || row.person_index >= manifest.people ||
        row.files.size() != manifest.columns.size() || row.cells.size() != manifest.names.size())
      std::abort();
  }
  return 0;
} catch (const thenar::Error&) {
  return 0;
}
