# A search that fails names one library, and not its package. So say first what apt would have to install.
# It is no error, since the libraries may come from elsewhere.
function(name_missing_packages)
  file(READ ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../scripts/setup.sh setup)
  string(REGEX MATCH "program_packages=\\(([^)]*)\\)" listed "${setup}")
  separate_arguments(wanted UNIX_COMMAND "${CMAKE_MATCH_1}")
  list(REMOVE_ITEM wanted cmake ninja-build)
  if(SKBUILD AND Python_INCLUDE_DIR MATCHES "^/usr/include/")
    list(APPEND wanted python3-dev)
  endif()

  execute_process(COMMAND dpkg-query --show [[--showformat=${Package} ${db:Status-Status}\n]] ${wanted}
    OUTPUT_VARIABLE states ERROR_QUIET RESULT_VARIABLE outcome)
  foreach(package IN LISTS wanted)
    string(FIND "\n${states}" "\n${package} installed" place)
    if(place EQUAL -1)
      string(APPEND missing " ${package}")
    endif()
  endforeach()
  if(NOT outcome MATCHES "^[0-9]+$")
    message(STATUS "Thenar needs this system's equivalents of these Debian packages:${missing}")
  elseif(missing)
    message(NOTICE "Thenar needs packages that are not installed. If the build fails, run:\n"
      "  sudo apt-get install${missing}\n")
  endif()
endfunction()

if(NOT CMAKE_TOOLCHAIN_FILE)
  name_missing_packages()
endif()
