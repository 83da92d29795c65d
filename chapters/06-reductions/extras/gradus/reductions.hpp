// All of chapter 06, and the tensors beneath it.
#pragma once

#include <gradus/autograd.hpp>
#include <gradus/probability.hpp>
#include <gradus/reduce.hpp>
