// All of chapter 09, and Part I beneath it.
#pragma once

#include <gradus/autograd.hpp>
#include <gradus/derivatives.hpp>
#include <gradus/join.hpp>
#include <gradus/softplus.hpp>
