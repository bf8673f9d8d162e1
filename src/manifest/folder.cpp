#include "manifest/folder.hpp"

#include <fmt/core.h>

#include <array>

#include "manifest/header.hpp"

namespace thenar {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::string_view, 10> kPictureEndings = {".bmp", ".jpeg", ".jpg", ".pgm",  ".png",
                                                              ".pnm", ".ppm",  ".tif", ".tiff", ".webp"};

bool is_named_as_picture(const fs::path& file) {
  return std::ranges::count(kPictureEndings, as_column_name(file.extension())) > 0;
}

// `names` leads from the manifest's folder to the one listed.
void add_pictures(Manifest& manifest, const fs::path& within, const std::vector<std::string>& names) {
  std::vector<fs::directory_entry> entries(fs::directory_iterator(manifest.folder / within), {});
  std::ranges::sort(entries);
  for (const fs::directory_entry& entry : entries) {
    const std::string name = entry.path().filename();
    const bool is_folder = entry.is_directory();
    if (name.starts_with('.') || (!is_folder && !is_named_as_picture(name))) continue;
    const std::string path = within / name;
    if (is_folder ? names.size() == 2 : names.empty()) {
      throw manifest.fault(0, fmt::format("{} is out of place; lay pictures out as HAND/PICTURE or "
                                          "HAND/SESSION/PICTURE, or list them in a manifest",
                                          path));
    }
    std::vector<std::string> cells = names;
    if (is_folder) {
      cells.push_back(name);
      add_pictures(manifest, path, cells);
    } else {
      cells.resize(2);
      manifest.add({0, cells[0], cells[1], {path}, {cells[0], cells[1], path}});
    }
  }
}

}  // namespace

Manifest list_folder(const fs::path& folder, PictureKind pictures) {
  Manifest manifest{folder, folder, {"hand", "session", column_name_of(pictures)}, {pictures}};
  try {
    add_pictures(manifest, {}, {});
  } catch (const fs::filesystem_error& error) {
    throw fault_in(error.path1().string(), 0, "cannot read the folder: " + error.code().message(),
                   ErrorCode::unreadable_file);
  }
  if (manifest.rows.empty())
    throw manifest.fault(0,
                         "the folder holds neither manifest.csv nor a subfolder of pictures for each hand");
  return manifest;
}

}  // namespace thenar
