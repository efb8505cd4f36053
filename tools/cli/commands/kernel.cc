#include <algorithm>

#include "cli/command.h"
#include "cli/kernel_arguments.h"
#include "cli/table.h"

namespace sheaf::cli {
namespace {

std::string_view name_of(ParameterRole role) {
  return std::array{"scalar", "input", "output", "unsupported"}[std::size_t(role)];
}

Json kernel_json(const KernelDescription& kernel) {
  const auto parameter = [](const KernelParameter& p) {
    return Json{{"name", p.name}, {"type", p.declared_type}, {"role", name_of(p.role)}};
  };
  return {{"name", kernel.name}, {"parameters", array_of(kernel.parameters, parameter)}};
}

void print_kernels(Session& session, const std::vector<KernelDescription>& kernels) {
  std::string text;
  for (const KernelDescription& kernel : kernels) {
    Table table("lll");
    for (const KernelParameter& p : kernel.parameters) {
      table.add({p.name, p.declared_type, std::string(name_of(p.role))});
    }
    text += kernel.name + '\n' + table.text("  ");
  }
  session.print(array_of(kernels, kernel_json), text);
}

const KernelDescription& find(const std::vector<KernelDescription>& kernels,
                              const std::string& name) {
  const auto found = std::ranges::find(kernels, name, &KernelDescription::name);
  if (found != kernels.end()) return *found;
  std::vector<std::string_view> names(kernels.size());
  std::ranges::transform(kernels, names.begin(), &KernelDescription::name);
  throw Error(ErrorCode::not_found, fmt::format("the program has no kernel '{}'; it has {}", name,
                                                names.empty() ? "none" : joined(names, ", ")));
}

void print_outputs(Session& session, const KernelDescription& kernel,
                   const std::vector<HostVector>& outputs) {
  Json json = Json::object();
  std::string text;
  auto output = outputs.begin();
  for (const KernelParameter& parameter : kernel.parameters) {
    if (parameter.role != ParameterRole::output) continue;
    json[parameter.name] = json_of(*output);
    text += with_commas(*output++) + '\n';
  }
  session.print(json, text);
}

}  // namespace

void kernel_command(const Run& run) {
  Syntax syntax{"kernel", "Describe an OpenCL program of your own, or run one of its kernels",
                "It prints each output vector on a line. The kernel runs once for each element of "
                "the shortest vector, whose length also fills a last integer that you leave out.",
                "sheaf kernel vectors.cl add 1,2,3 4,5,6"};
  std::string url;
  std::optional<std::string> name;
  std::vector<std::string> values;
  std::optional<std::size_t> work_size;
  syntax.argument(any_text("URL", url), "opencl://PLATFORM:DEVICE/path/file.cl, or a plain path.")
      .value.kind = Value::Kind::file;
  syntax.argument(any_text("NAME", name), "The kernel to run.").required = false;
  Argument& vectors = syntax.argument(
      {"VECTOR", [&](const std::string& text) { values.push_back(text); }},
      "1,2,3 for a vector, or a number for a scalar. Leave out the outputs, which start as "
      "zeros, or give every parameter, with _ for zeros.");
  vectors.required = false;
  vectors.repeats = true;
  syntax.option("--work-size", whole("N", work_size), "Run the kernel N times instead.");

  run(syntax, [&](Session& session) {
    const std::string& device = session.settings().open.device;
    const Program program =
        device.empty() ? Program::open(url) : Program::open(url, KernelQueue::open(device));
    session.name_device(session.timed("start device", [&] { return program.queue().device(); }));
    const std::string passed_over = program.queue().passed_over();
    if (!passed_over.empty()) session.console().notice(passed_over);
    const auto kernels = session.timed("load program", [&] { return program.kernels(); });
    if (!name) return print_kernels(session, kernels);

    const KernelDescription& kernel = find(kernels, *name);
    const auto outputs = session.timed("kernel " + kernel.name, [&] {
      return program.submit(kernel.name, arguments_for(kernel, values), work_size).get();
    });
    print_outputs(session, kernel, outputs);
  });
}

}  // namespace sheaf::cli
