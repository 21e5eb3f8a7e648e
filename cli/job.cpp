#include "euler/cli/job.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>

#include "euler/cli/output.hpp"
#include "euler/gpu/diagnosis.hpp"
#include "euler/host/host_info.hpp"
#include "euler/runner/ranks/launcher.hpp"
#include "euler/runner/route.hpp"

namespace euler::cli {
namespace {

void with_ranks(const std::function<void(Ranks*)>& command) {
  const int launched = launched_processes();
  if (launched <= 1) return command(nullptr);
  std::unique_ptr<Ranks> ranks = join_ranks(launched);
  try {
    command(ranks.get());
  } catch (...) {
    // An orderly end would wait for ranks that may be dead. The abort is put off until the program
    // exits, by when the error has been printed.
    on_exit([](int code, void* job) { static_cast<Ranks*>(job)->abort(code); }, ranks.release());
    throw;
  }
}

// The rank's own card and its share of the CPUs, where the user has named neither.
DeviceChoice choice_for_rank(const DeviceArguments& arguments, const Placement& placement) {
  DeviceChoice choice = arguments.choice();
  if (!arguments.threads && std::getenv("OMP_NUM_THREADS") == nullptr)
    choice.threads =
        min(placement.cpus,
            max(static_cast<int>(min<u64>(cores_by_quota(), 1024)) / placement.local_ranks, 1));
  choice.sharers = placement.local_ranks;
  if (!choice.others.empty())
    throw BadInput("under MPI each rank has one device, so --device cannot be a list");
  if (choice.kind != DeviceChoice::Kind::cpu && choice.ordinal == DeviceChoice::every_card)
    choice.ordinal = placement.local_rank % std::max(gpu::inspect_platform().cards, 1);
  return choice;
}

// Notes that the launcher keeps the ranks to a small part of the machine.
void note_idle_cpus(const Ranks* ranks, const Observer& observer) {
  // Only Open MPI binds unasked. Our parent is then mpirun or its daemon, which is not bound.
  if (std::getenv("OMPI_COMM_WORLD_SIZE") == nullptr) return;
  const auto open = static_cast<int>(allowed_cpus(getppid()).count());
  const int used = ranks == nullptr ? static_cast<int>(allowed_cpus().count())
                                    : ranks->placement().cpus * ranks->placement().local_ranks;
  if (2 * used <= open) {
    observer.note(fmt::format(
        "the job is bound to {} of this machine's {} CPUs; mpirun --bind-to none gives it all",
        used, open));
  }
}

void assist(const SearchArguments& arguments, const std::function<std::vector<Task>()>& make_tasks,
            Ranks& ranks) {
  std::vector<Task> tasks;
  DeviceChoice choice{.kind = DeviceChoice::Kind::cpu};
  std::shared_ptr<void> prepared;
  try {
    choice = choice_for_rank(arguments.device, ranks.placement());
    tasks = make_tasks();
    prepared = prepare_audits(*tasks.front().problem, tasks.front().options, choice.threads);
  } catch (const BadInput&) {
    tasks.clear();  // rank 0 prints this error, or hears that our arguments are not its own
  }
  follow(ranks, tasks, choice);
}

}  // namespace

void take_part(const SearchArguments& arguments,
               const std::function<std::vector<Task>()>& make_tasks, const Lead& lead, Ranks* ranks,
               const Observer& observer) {
  if (ranks != nullptr && ranks->placement().rank > 0) return assist(arguments, make_tasks, *ranks);
  // Bad input is refused before the GPU is started.
  const std::vector<Task> tasks = make_tasks();
  const DeviceChoice choice = ranks == nullptr
                                  ? choice_for(tasks, arguments.device.choice())
                                  : choice_for_rank(arguments.device, ranks->placement());
  const std::shared_ptr<void> prepared =
      prepare_audits(*tasks.front().problem, tasks.front().options, choice.threads);
  Machine machine(choice, observer);
  if (!machine.device().is_gpu() && !arguments.device.threads && !arguments.no_mpi)
    note_idle_cpus(ranks, observer);
  if (is_in_slurm_shell() && !arguments.no_mpi &&
      std::string(std::getenv("SLURM_STEP_NUM_TASKS")) != "1")
    observer.note(
        "this is the shell of srun --pty, so the run works alone; start it with mpirun to share "
        "it");
  lead(tasks, machine, ranks);
  if (ranks != nullptr) dismiss(*ranks);
}

void run_job(const SearchArguments& arguments, const std::function<std::vector<Task>()>& make_tasks,
             const Lead& lead) {
  std::signal(SIGXFSZ, SIG_IGN);  // a limit on file size is then a failed save, not a crash
  const auto command = [&](Ranks* ranks) {
    take_part(arguments, make_tasks, lead, ranks, console_observer());
  };
  if (arguments.no_mpi) return command(nullptr);
  with_ranks(command);
}

}  // namespace euler::cli
