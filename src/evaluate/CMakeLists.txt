target_sources(thenar PRIVATE
  assessment.cpp describe.cpp evaluate.cpp folder.cpp groups.cpp header.cpp import_scores.cpp manifest.cpp pairing.cpp
  presentations.cpp regions.cpp roles.cpp score_file.cpp standings.cpp suspects.cpp tally.cpp
  report/data_url.cpp report/page.cpp report/plots.cpp)
