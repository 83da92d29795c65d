// All of chapter 01.
#pragma once

#include <gradus/array.hpp>
#include <gradus/array_slots.hpp>
#include <gradus/create.hpp>
#include <gradus/literal.hpp>
#include <gradus/random.hpp>
