#include <mpi.h>

#include <chrono>
#include <numeric>
#include <thread>

#include "app/chains/network.h"

namespace harrier {
namespace {

class MpiNetwork final : public Network {
 public:
  MpiNetwork() {
    MPI_Init(nullptr, nullptr);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &size_);
  }
  ~MpiNetwork() override { MPI_Finalize(); }

  int rank() const override { return rank_; }

  std::vector<std::string> all_gather(const std::string& message) override {
    const int length = static_cast<int>(message.size());
    std::vector<int> lengths(size_);
    MPI_Request request{};
    MPI_Iallgather(&length, 1, MPI_INT, lengths.data(), 1, MPI_INT, MPI_COMM_WORLD, &request);
    // MPI's own wait spins, and a rank may wait for hours on a core that another's chain could use.
    for (int done = 0, polls = 0; MPI_Test(&request, &done, MPI_STATUS_IGNORE) == MPI_SUCCESS && done == 0;) {
      polls = std::min(polls + 1, 10'000);
      std::this_thread::sleep_for(std::chrono::microseconds(polls));
    }
    std::vector<int> starts(size_ + 1);
    std::partial_sum(lengths.begin(), lengths.end(), starts.begin() + 1);
    std::string all(starts.back(), '\0');
    MPI_Allgatherv(message.data(), length, MPI_CHAR, all.data(), lengths.data(), starts.data(), MPI_CHAR,
                   MPI_COMM_WORLD);
    std::vector<std::string> messages(size_);
    for (int rank = 0; rank < size_; ++rank) messages[rank] = all.substr(starts[rank], lengths[rank]);
    return messages;
  }

 private:
  int rank_ = 0;
  int size_ = 1;
};

}  // namespace
}  // namespace harrier

harrier::Network* harrier_start_network() { return new harrier::MpiNetwork; }
