file(GLOB debian_folders /usr/lib/postgresql/*/bin)
list(SORT debian_folders COMPARE NATURAL ORDER DESCENDING)
find_path(THENAR_POSTGRES_PROGRAMS initdb HINTS ${debian_folders} PATHS ENV PATH REQUIRED
  DOC "The folder of PostgreSQL's server programs")
add_library(thenar_postgres_support INTERFACE)
target_compile_definitions(thenar_postgres_support INTERFACE
  THENAR_POSTGRES_PROGRAMS="${THENAR_POSTGRES_PROGRAMS}" THENAR_POSTGRES_SEED="${CMAKE_CURRENT_BINARY_DIR}/seed")
target_link_libraries(thenar_tests PRIVATE thenar_postgres_support)

# The suites that do not care where the gallery is, once more, in one process that keeps one server.
set(suites AnyStore.* BulkEnrolment.* GalleryRules.* GalleryThreads.* GalleryCommands.EnrolVerify*
  GuardedGallery.ARevoked* GuardedGallery.ACode* GuardedGallery.Five* GuardedGallery.Misses*
  GuardedGallery.Retention* GuardedGallery.Tokens*)
list(JOIN suites : filter)
add_test(NAME TheSameOnPostgres COMMAND thenar_tests --gtest_filter=${filter})
set_tests_properties(TheSameOnPostgres PROPERTIES ENVIRONMENT THENAR_TEST_ON_POSTGRES=1 COST 10)

add_subdirectory(${PROJECT_SOURCE_DIR}/bench/cluster cluster)
add_dependencies(thenar_tests thenar_cluster_bench)
add_test(NAME Cluster.LosesNothingThroughFaults COMMAND thenar_cluster_bench faults 3)
add_test(NAME Cluster.EnrolsARacingHandOnceAndSharesItsRules COMMAND thenar_cluster_bench races 10)
