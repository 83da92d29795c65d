- name: buffer_pool
  title: Keep buffers for the next step
  minutes: 20
  points: 15
  files: [gradus/buffer_pool.cpp]
  tests: [BufferPool]
  needs: []
  task: |
    Write size_class and Pool::take, which gradus/gpu_device.hpp describes.
  hints:
    - (n + step - 1) / step * step rounds n up to a multiple of step.
    - spare_[size] is a list of buffers. Hand out its last, and take that off the list.
    - Put Buffer(size) in a try block. In the catch, spare_.clear() lets go of them all.
  mistakes:
    - what: rounds down
      replace: (bytes + step - 1) / step
      with: bytes / step
      says: Round up
    - what: leaves the buffer on the list
      replace: spare.pop_back();
      with: ""
      says: off the list
    - what: does not wait for queued work to let go
      replace: "    wait();\n"
      with: ""
      says: wait(), and try again

- name: two_copies
  title: Which side has the newest numbers
  minutes: 15
  points: 15
  files: [gradus/card_keeper.cpp]
  tests: [CardKeeper]
  needs: [buffer_pool]
  task: |
    Write the four events of CardKeeper, which gradus/gpu_device.hpp describes. Its newest_ is
    Newest::host, Newest::card or Newest::both.
  hints:
    - A side must be given a copy only if the other side alone has the newest numbers.
    - A copy makes it `both`. A write makes it the side that writes.
    - before_write begins by doing all that before_read does.
  mistakes:
    - what: does not fetch before a write
      replace: "  before_read(memory);\n  newest_ = Newest::host;"
      with: "  newest_ = Newest::host;\n  before_read(memory);"
      says: it needs the newest numbers too
    - what: downloads at every read
      replace: "  download();\n  newest_ = Newest::both;"
      with: "  download();"
      says: both sides have the newest
    - what: takes a read for a write
      replace: "  download();\n  newest_ = Newest::both;"
      with: "  download();\n  newest_ = Newest::host;"
      says: Reading changes nothing

- name: pieces
  title: Halve it until it fits
  minutes: 20
  points: 15
  files: [gradus/cut_to_fit.cpp]
  tests: [Pieces]
  needs: []
  task: |
    Write span_of and cut_to_fit, which gradus/pieces.hpp describes. The choice of axis is given.
  hints:
    - A view of one element has a span of 1, and each axis adds its reach.
    - Copy the piece, narrow each view of the copy, move its start, and call cut_to_fit on it.
  mistakes:
    - what: counts only one end
      replace: int64_t span = 1;
      with: int64_t span = 0;
      says: Count both ends
    - what: sets the start and does not add to it
      replace: += begin
      with: = begin
      says: add to it
    - what: loses the last of an odd extent
      replace: go_on_with(extent / 2, extent);
      with: go_on_with(extent / 2, extent / 2 * 2);
      says: Leave nothing out

- name: links
  title: One thread for each row of the table
  minutes: 15
  points: 10
  files: [gradus/link_indices.cpp]
  tests: [Links]
  needs: []
  task: |
    Write link_equal_indices, which gradus/pieces.hpp describes. For {7, 2, 7} it gives
    {7, 2, 1,  2, -1, 1,  7, -1, 0}.
  hints:
    - Give each new entry a link of -1. A later entry may overwrite that.
    - If the index was last seen at place p, then element 3 * p + 1 becomes this place.
  mistakes:
    - what: links every place from the first
      replace: last->second = i;
      with: ""
      says: from the latest place
    - what: marks every place as a first
      replace: "is_first ? 1 : 0"
      with: "1"
      says: Only the first place

- name: online_softmax
  title: Attention, one key at a time
  minutes: 20
  points: 20
  files: [gradus/attend_tiles.comp]
  tests: [OneKeyAtATime]
  needs: [two_copies, buffer_pool, pieces]
  task: |
    Write the heart of attention's shader: the step that takes in one more key. Before the first
    key, the peak is the lowest of all floats, and the total and the mixture are 0.
  hints:
    - Find the new peak first. This key's weight is exp(score - that).
    - Every earlier weight must be multiplied by exp(old peak - new peak), which is often 1.
  mistakes:
    - what: shrinks the mixture and not the total
      replace: total * fade
      with: total
      says: Both the total and the mixture
    - what: takes the latest score for the peak
      replace: max(peak, score)
      with: score
      says: and not the latest
