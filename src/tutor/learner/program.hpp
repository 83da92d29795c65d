// What a file of a learner's own is built with, going by the headers that it includes.
#pragma once

#include "exercises/manifest.hpp"

namespace tutor::learner {

struct Ingredients {
  Chapters linked;    // the headers' chapters, all that those build on, and what makes them faster
  Strings with_demo;  // the chapters whose demos' helpers it includes
  Strings with_practice;  // and those whose practice/ headers it does
};

// The chapter `home` is linked in any case.
Ingredients ingredients_of(const Course& course, const std::filesystem::path& file,
                           const Chapter& home);

// Builds their objects. The manifest's demo is the helpers alone, with no main.
Manifest manifest_for(const Course& course, const Ingredients& ingredients);

// The source of an install_kernels() for them.
std::string kernels_source(const Ingredients& ingredients);

}  // namespace tutor::learner
