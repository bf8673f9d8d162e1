target_sources(thenar PRIVATE location.cpp sqlite.cpp sqlite_store.cpp sqlite_transaction.cpp store.cpp
  postgres/connection.cpp postgres/history.cpp postgres/pool.cpp postgres/store.cpp postgres/transaction.cpp)

find_package(SQLite3 REQUIRED)
target_link_libraries(thenar PRIVATE SQLite::SQLite3)

# Only its header: the library is loaded when a URL is first opened. Version 14 brought pipelines.
pkg_check_modules(libpq REQUIRED libpq>=14)
target_include_directories(thenar SYSTEM PRIVATE ${libpq_INCLUDE_DIRS})
