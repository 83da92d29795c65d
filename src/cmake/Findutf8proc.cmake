include("${CMAKE_CURRENT_LIST_DIR}/find_plain_library.cmake")
gradus_find_plain_library(utf8proc utf8proc::utf8proc utf8proc.h utf8proc)
