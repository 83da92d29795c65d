// All of chapter 12, and the chapters beneath it.
#pragma once

#include <gradus/atomic_file.hpp>
#include <gradus/checkpoint.hpp>
#include <gradus/csv.hpp>
#include <gradus/formats.hpp>
#include <gradus/training.hpp>
