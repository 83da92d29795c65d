// All of chapter 11, and the chapters beneath it.
#pragma once

#include <gradus/clip.hpp>
#include <gradus/dataset.hpp>
#include <gradus/loss_curves.hpp>
#include <gradus/networks.hpp>
#include <gradus/optimizer.hpp>
#include <gradus/progress.hpp>
#include <gradus/schedule.hpp>
