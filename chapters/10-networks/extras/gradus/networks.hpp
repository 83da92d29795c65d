// All of chapter 10, and the chapters beneath it.
#pragma once

#include <gradus/functional.hpp>
#include <gradus/indexing.hpp>
#include <gradus/init.hpp>
#include <gradus/layers.hpp>
#include <gradus/losses.hpp>
#include <gradus/reductions.hpp>
