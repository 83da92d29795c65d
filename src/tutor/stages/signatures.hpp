// Finding out which name a library lacks, where the compiler would give a page about it.
#pragma once

#include "strings.hpp"

namespace tutor::stages {

// A source that uses each of the signatures once, just as it is written.
std::string source_that_uses(const Strings& signatures);

// The signature that the compiler's first error about that source blames, or else nothing.
std::string signature_at_fault(const Strings& signatures, const std::string& first_error);

}  // namespace tutor::stages
