# Run by the build, with `files`, `allowed` and `converter` set. See layers.cmake.
cmake_minimum_required(VERSION 3.21)

foreach(file ${files})
  file(STRINGS ${file} lines REGEX "^[ \t]*#[ \t]*include")
  foreach(line ${lines})
    string(REGEX REPLACE "^[^\"<]*[\"<]([^\">]*).*" "\\1" header "${line}")
    string(REGEX MATCH "^[^/]*/" layer "${header}")
    # A path with ".." could reach any layer.
    if(header MATCHES "[.][.]/" OR EXISTS ${converter}/${header} OR EXISTS ${converter}/include/${header})
      if(header MATCHES "[.][.]/" OR NOT (header IN_LIST allowed OR layer IN_LIST allowed))
        message(SEND_ERROR "${file} includes ${header}, which is in no layer below it; see converter/CMakeLists.txt")
      endif()
    endif()
  endforeach()
endforeach()
