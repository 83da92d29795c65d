// All of chapter 08, and Part I beneath it.
#pragma once

#include <gradus/join.hpp>
#include <gradus/masks.hpp>
#include <gradus/select.hpp>
#include <gradus/sort.hpp>
#include <gradus/subscript.hpp>
