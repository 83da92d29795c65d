// Training that counts the pairs once, and from then on only corrects the counts.
#include <algorithm>
#include <gradus/heartbeat.hpp>
#include <gradus/merges.hpp>
#include <set>

namespace gradus {
namespace {

class PairCensus {
 public:
  explicit PairCensus(const std::vector<CountedWord>& words) {
    for (const CountedWord& word : words) {
      heartbeat_();
      chain_.append(word.ids);
      weights_.resize(chain_.places(), word.count);
    }
    for (int64_t place = 0; place < chain_.places(); ++place) tally(place, +1);
  }

  // The commonest pair and its count, which is 0 if no pair is left.
  std::pair<TokenPair, int64_t> commonest() {
    for (const TokenPair& pair : std::exchange(changed_, {})) {
      Entry& entry = entries_[pair];
      ranking_.erase({-entry.ranked_count, pair});
      entry.ranked_count = entry.count;
      ranking_.emplace(-entry.count, pair);
    }
    if (ranking_.empty()) return {};
    return {ranking_.begin()->second, -ranking_.begin()->first};
  }

  void merge(TokenPair pair, int64_t id) {
    std::vector<int64_t> places = std::exchange(entries_[pair].places, {});
    std::sort(places.begin(), places.end());  // in "aaa", the left pair wins
    for (const int64_t place : places) {
      if (chain_.pair_at(place) != pair) continue;
      // In w x y z, joining x and y ends three pairs and starts two.
      tally(chain_.before(place), -1);
      tally(place, -1);
      tally(chain_.after(place), -1);
      chain_.join(place, id);
      tally(chain_.before(place), +1);
      tally(place, +1);
    }
  }

 private:
  // Counts the pair at `place` in (+1) or out (-1).
  void tally(int64_t place, int sign) {
    heartbeat_();
    const TokenPair pair = chain_.pair_at(place);
    if (pair.first == TokenChain::none) return;
    Entry& entry = entries_[pair];
    if (entry.count == entry.ranked_count) changed_.push_back(pair);
    entry.count += sign * weights_[place];
    if (sign > 0) entry.places.push_back(place);
  }

  struct Entry {
    int64_t count = 0;
    int64_t ranked_count = 0;     // what `ranking_` believes
    std::vector<int64_t> places;  // where the pair is, or once was
  };

  TokenChain chain_;
  std::vector<int64_t> weights_;  // for each place, how often the text has its word
  PairMap<Entry> entries_;
  std::set<std::pair<int64_t, TokenPair>> ranking_;  // by minus the count: the commonest is first
  std::vector<TokenPair> changed_;                   // since `ranking_` was brought up to date
  detail::Heartbeat heartbeat_;
};

}  // namespace

void learn_merges(const std::vector<CountedWord>& words, int64_t first_id, int64_t end_id,
                  FunctionRef<void(TokenPair, int64_t)> learnt) {
  PairCensus census(words);
  for (int64_t id = first_id; id < end_id; ++id) {
    const auto [pair, count] = census.commonest();
    if (count < 2) return;
    census.merge(pair, id);
    learnt(pair, count);
  }
}

}  // namespace gradus
