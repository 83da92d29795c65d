// The library under test. Through this file it is included only once, so it needs no guard itself.
#pragma once

#include <mine.hpp>

#include "checks.hpp"
