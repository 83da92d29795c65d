// All of chapter 03, and the chapters before it.
#pragma once

#include <gradus/broadcast.hpp>
#include <gradus/elementwise.hpp>
#include <gradus/fold.hpp>
#include <gradus/matmul.hpp>
#include <gradus/with_numbers.hpp>
