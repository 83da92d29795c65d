// A student's code shares a process with the tests, and so could forge their report. Work that uses
// what a forgery needs is held until a teacher has read it.
#pragma once

#include "marking/assignment.hpp"

namespace tutor {

// The first such name in `text` that its starter does not have too, if there is one.
std::string suspect_name(const std::string& text, const std::string& starter);

// "strides.cpp uses getenv", if the work is to be held.
std::string reason_to_hold(const Assignment& assignment, const Files& sources);

}  // namespace tutor
