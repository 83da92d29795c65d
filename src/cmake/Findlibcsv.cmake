include("${CMAKE_CURRENT_LIST_DIR}/find_plain_library.cmake")
gradus_find_plain_library(libcsv libcsv::libcsv csv.h csv)
