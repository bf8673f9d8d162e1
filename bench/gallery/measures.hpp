#pragma once

#include <chrono>
#include <filesystem>

namespace thenar::bench {

/// Gives FOLDER/`name`.db, under FOLDER/key, at least so many made-up people.
std::filesystem::path filled_gallery(const std::filesystem::path& folder, std::size_t name,
                                     std::size_t people);

/// Times a gallery of so many templates, which is kept in `folder` for the next run. If there is a manifest,
/// some of its hands are enrolled among the made-up ones, and searched for.
void race_gallery(const std::filesystem::path& folder, std::size_t templates,
                  const std::filesystem::path& manifest);

/// Times the enrolment of so many made-up people from a manifest.
void time_bulk_enrolment(const std::filesystem::path& folder, std::size_t people);

/// Counts the people of a manifest whom the shortlist and the thresholds would lose.
void measure_shortlist(const std::filesystem::path& manifest);

/// Counts false matches when every crop of a manifest has the same scratches or pattern.
void measure_faulty_sensors(const std::filesystem::path& folder, const std::filesystem::path& manifest);

template <typename Work>
double seconds_for(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace thenar::bench
