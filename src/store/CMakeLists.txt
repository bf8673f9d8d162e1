target_sources(thenar PRIVATE sqlite.cpp sqlite_store.cpp sqlite_transaction.cpp store.cpp)

find_package(SQLite3 REQUIRED)
target_link_libraries(thenar PRIVATE SQLite::SQLite3)
