target_sources(thenar PRIVATE
  assessment.cpp describe.cpp evaluate.cpp groups.cpp import_scores.cpp pairing.cpp regions.cpp roles.cpp
  score_file.cpp standings.cpp suspects.cpp tally.cpp report/data_url.cpp report/page.cpp report/plots.cpp)
