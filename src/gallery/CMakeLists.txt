target_sources(thenar PRIVATE
  application.cpp changes.cpp cohort.cpp gallery.cpp id.cpp index.cpp judge.cpp recognise.cpp record.cpp
  roster.cpp shelf.cpp upkeep.cpp vault.cpp walks.cpp)
