#include "seccomp.hpp"

#if defined(__linux__) && (defined(__x86_64__) || defined(__aarch64__))

#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include <cerrno>
#include <cstddef>
#include <vector>

namespace tutor {

std::string childless_filter() {
  std::vector<sock_filter> code;
  const auto load = [&](unsigned at) { code.push_back({BPF_LD | BPF_W | BPF_ABS, 0, 0, at}); };
  const auto answer_if = [&](int test, unsigned value, bool holds, unsigned answer) {
    code.push_back({static_cast<__u16>(BPF_JMP | test), !holds, holds, value});
    code.push_back({BPF_RET, 0, 0, answer});
  };
  constexpr unsigned refuse = SECCOMP_RET_ERRNO | EPERM;
#ifdef __x86_64__
  constexpr unsigned processor = AUDIT_ARCH_X86_64;
  const auto refused = {SYS_socket, SYS_fork, SYS_vfork};
#else
  constexpr unsigned processor = AUDIT_ARCH_AARCH64;
  const auto refused = {SYS_socket};
#endif
  load(offsetof(seccomp_data, arch));
  answer_if(BPF_JEQ, processor, false, refuse);
  load(offsetof(seccomp_data, nr));
  answer_if(BPF_JGE, 0x40000000, true, refuse);  // the same calls under their x32 numbers
  for (const unsigned call : refused) answer_if(BPF_JEQ, call, true, refuse);
  // A filter cannot read clone3's flags. Told that there is none, the C library uses clone.
  answer_if(BPF_JEQ, SYS_clone3, true, SECCOMP_RET_ERRNO | ENOSYS);
  answer_if(BPF_JEQ, SYS_clone, false, SECCOMP_RET_ALLOW);
  load(offsetof(seccomp_data, args));
  answer_if(BPF_JSET, CLONE_THREAD, false, refuse);
  code.push_back({BPF_RET, 0, 0, SECCOMP_RET_ALLOW});
  return {reinterpret_cast<const char*>(code.data()), code.size() * sizeof(sock_filter)};
}

bool become_childless() {
  std::string code = childless_filter();
  const sock_fprog filter = {static_cast<unsigned short>(code.size() / sizeof(sock_filter)),
                             reinterpret_cast<sock_filter*>(code.data())};
  return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
         prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0;
}

}  // namespace tutor

#else

std::string tutor::childless_filter() { return ""; }
bool tutor::become_childless() { return false; }

#endif
