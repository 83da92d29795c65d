// All of chapter 05, and the arrays and ops beneath it.
#pragma once

#include <gradus/gradcheck.hpp>
#include <gradus/modes.hpp>
#include <gradus/record.hpp>
#include <gradus/tensor_ops.hpp>
